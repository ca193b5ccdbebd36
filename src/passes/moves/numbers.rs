//! Move numbers as people write them.

use shakmaty::Color;

use super::words::{is_space, skip_space, word_before};
use crate::chess::Ply;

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
}

/// `12.`, `12...`, `12. ...`, `(12)` or a bare `12`.
pub(super) fn number(text: &str, at: usize) -> Option<MoveNumber> {
    let start = at + usize::from(text[at..].starts_with('('));
    let digits = start + text[start..].bytes().take(4).take_while(u8::is_ascii_digit).count();
    let number = text[start..digits].parse().ok().filter(|number| (1..1000).contains(number))?;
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
    // `(2) ..., K-h2` sets a comma after the move that it leaves out.
    let end = end + usize::from(count + more > 1 && text[end..].starts_with(','));
    count += more;
    let is_apart = count > 0 || is_bracketed || text[end..].starts_with(is_space);
    is_apart.then(|| MoveNumber {
        ply: Ply::new(number, Color::from_black(count > 1)),
        end,
        has_dots: count > 0 || is_bracketed,
    })
}
