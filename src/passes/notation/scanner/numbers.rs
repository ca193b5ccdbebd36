//! Move numbers as people write them.

use shakmaty::Color;

use crate::book::Token;
use crate::chess::Ply;
use crate::words::{is_space, skip_space, word_before};

/// The end of the dots at `at`, and how many there are.
pub(super) fn dots(text: &str, mut at: usize) -> (usize, usize) {
    let mut count = 0;
    loop {
        let next = if count > 0 {
            skip_space(text, at)
        } else {
            at + usize::from(text[at..].starts_with(' '))
        };
        match text[next..].chars().next() {
            Some('.') => (at, count) = (next + 1, count + 1),
            Some('…') => (at, count) = (next + '…'.len_utf8(), count + 3),
            _ => return (at, count),
        }
    }
}

pub(super) struct MoveNumber {
    pub(super) ply: Ply,
    pub(super) end: usize,
    pub(super) has_dots: bool,
    /// `3.- Ab5` is White's move in Spanish, and `3. - a6` is Black's in German.
    pub(super) has_dash: bool,
}

impl MoveNumber {
    pub(super) fn token(&self) -> Token {
        Token::Number(self.ply.number() as u16)
    }

    /// Whether it is no part of `$12`, `#3`, `1,000`, `10:30`, the count of men `(8+11)` or an
    /// engine's `(+0.35)`. It starts at `at`.
    pub(super) fn may_start(&self, text: &str, at: usize) -> bool {
        match text.as_bytes()[..at] {
            [.., b'$' | b'#'] => false,
            [.., b'(', b'1'..=b'9', b'+'] | [.., b'(', b'1', b'0'..=b'9', b'+'] => false,
            [.., b'a'..=b'h', b'1'..=b'8', b',' | b':'] => self.has_dots,
            [.., b'0'..=b'9', b',' | b':'] => false,
            [.., b'0'..=b'9', b'.'] => text[..self.end].ends_with(['.', '…']),
            _ => true,
        }
    }
}

/// The offset of the closing bracket, if the one that opens at `at` holds nothing but digits.
pub(super) fn end_of_bracketed_digits(text: &str, at: usize) -> Option<usize> {
    let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let close = at + 1 + digits;
    (digits > 0 && text[close..].starts_with(')')).then_some(close)
}

/// Where the number starts in a word such as the `for29` of `for29...g5`. A PDF may lack the space.
pub(super) fn glued_number(word: &str, after: &str) -> Option<usize> {
    if !word.ends_with(|last: char| last.is_ascii_digit()) || !after.starts_with(['.', '…', ' '])
    {
        return None;
    }
    let letters = word.trim_end_matches(|last: char| last.is_ascii_digit());
    // `Pf3` and `ad5` end with a square.
    let may_be_move = letters.len() <= 3
        && word.len() == letters.len() + 1
        && letters.ends_with(|last| matches!(last, 'a'..='h'));
    (letters.len() >= 2
        && letters.chars().all(char::is_alphabetic)
        && (!may_be_move || dots(after, 0).1 > 1))
        .then_some(letters.len())
}

/// `12.`, `12...`, `12. ...`, `12.-`, `(12)` or a bare `12`.
pub(super) fn number(text: &str, at: usize) -> Option<MoveNumber> {
    if !matches!(text.as_bytes().get(at), Some(b'(' | b'l' | b'1'..=b'9')) {
        return None;
    }
    let start = at + usize::from(text[at..].starts_with('('));
    // Scanning turns the digit 1 into a letter, as in `l2. Nf3`.
    let is_misread = matches!(text.as_bytes()[start..], [b'l', b'0'..=b'9', b'.', ..]);
    let first_digit = start + usize::from(is_misread);
    let digits =
        first_digit + text[first_digit..].bytes().take(4).take_while(u8::is_ascii_digit).count();
    let number = text[first_digit..digits].parse::<u32>().ok()? + 10 * u32::from(is_misread);
    (1..1000).contains(&number).then_some(())?;
    // A closing bracket alone may end an aside, as in "(see game 2) Nf3".
    let is_bracketed = start > at
        || text[digits..].starts_with(") ")
            && !word_before(text, at).ends_with(char::is_alphabetic);
    let closed =
        if is_bracketed { text[digits..].starts_with(')').then_some(digits + 1)? } else { digits };
    let (end, mut count) = dots(text, closed);
    // After a bracket or a bare number, dots may be set off in the column of White's move.
    let (end, more) = if count == 0 { dots(text, skip_space(text, end)) } else { (end, 0) };
    let end = if count + more == 0 { closed } else { end };
    let dash = if count == 1 { dash_end(text, end) } else { None };
    let (end, more) = dash.map_or((end, more), |after| dots(text, after));
    // In `3.-, a6`, the comma shows that the dash stands for a move.
    let more = more + usize::from(dash.is_some() && text[end..].starts_with(','));
    // `(2) ..., K-h2` sets a comma after the move that it leaves out.
    let end = end + usize::from(count + more > 1 && text[end..].starts_with(','));
    count += more;
    // A scan loses the space of `12 B-Q3`.
    let is_old_move_next =
        matches!(text.as_bytes()[end..], [b'K' | b'Q' | b'R' | b'B' | b'P', b'-' | b't', ..]);
    let is_apart =
        count > 0 || is_old_move_next || is_bracketed || text[end..].starts_with(is_space);
    is_apart.then(|| MoveNumber {
        ply: Ply::new(number, Color::from_black(count > 1)),
        end,
        has_dots: count > 0 || is_bracketed,
        has_dash: dash.is_some(),
    })
}

/// The end of the dash that comes at `at`, or after a space there. `3. --` is a pass, and `3. -+`
/// an evaluation.
fn dash_end(text: &str, at: usize) -> Option<usize> {
    let start = at + usize::from(text[at..].starts_with(' '));
    let after = text[start..].strip_prefix(['-', '–', '—'])?;
    let is_whole =
        after.starts_with([' ', ',', '.', '…']) || after.starts_with(char::is_alphabetic);
    is_whole.then_some(text.len() - after.len())
}
