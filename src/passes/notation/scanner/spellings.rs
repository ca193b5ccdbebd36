//! Spellings of a move that only the text around it tells from other things.

use crate::chess::{Form, Letters, Printed, is_private_symbol};
use crate::words::is_space;

/// More than any move has.
const LONGEST_MOVE: usize = 24;

/// `♘ f3`, in which the typesetter has left a gap after the man. Returns the move and its length.
pub(super) fn with_gap(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    // U+FFFD may stand for a whole move.
    let symbol =
        text.chars().next().filter(|first| !first.is_lowercase() && *first != '\u{fffd}')?;
    let rest = text[symbol.len_utf8()..].strip_prefix(' ')?;
    let joined = format!("{symbol}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&joined, letters)?;
    let names_man = matches!(printed.written.form, Form::Algebraic(own) if own.role.is_some());
    let is_known_letter = printed.is_known || !symbol.is_alphabetic();
    (names_man && is_known_letter && length > symbol.len_utf8()).then_some((printed, length + 1))
}

/// Castling as `00` or `000`, and its length. Anywhere but in a line of moves, that is a number.
pub(super) fn castling_in_zeros(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    let zeros = text.bytes().take_while(|&byte| byte == b'0').count();
    let usual = ["O-O", "O-O-O"].get(zeros.checked_sub(2)?)?;
    let rest = &text[zeros..];
    if matches!(rest.as_bytes(), [b'.' | b',' | b':', b'0'..=b'9', ..]) {
        return None;
    }
    let spelt = format!("{usual}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&spelt, letters)?;
    Some((printed, length.checked_sub(usual.len())? + zeros))
}

/// Some books put the sign of a capture last: `1. Bh6: gh6:; 2. Rh6:+`. `text` starts with the move
/// `printed`, which has this `length` without the colon. A colon that ends a clause is left alone.
pub(super) fn with_colon_after(
    text: &str,
    printed: Printed,
    length: usize,
    letters: Letters,
) -> (Printed, usize) {
    let unchanged = (printed, length);
    let Some(after) = text[length..].strip_prefix(':') else { return unchanged };
    let is_reply_next =
        after.strip_prefix(' ').is_some_and(|next| Printed::parse(next, letters).is_some());
    let joined =
        format!("{}{}", &text[..length], &after[..after.floor_char_boundary(LONGEST_MOVE)]);
    match Printed::parse(&joined, letters) {
        Some((mut whole, length))
            if is_reply_next || after.starts_with(['+', '#', ';', ',', '!', '?', ')']) =>
        {
            let Form::Algebraic(written) = &mut whole.written.form else { return unchanged };
            written.captures = true;
            (whole, length + 1)
        }
        _ => unchanged,
    }
}

/// The length of a recognised move with any specks that were read after it, as in `♘c3-d5~—s`.
/// Fails for `♘e7-£5`, in which `♘e7` is only the first half of a move.
pub(super) fn with_noise_after(text: &str, printed: Printed, length: usize) -> Option<usize> {
    const LONGEST_NOISE: usize = 3;
    let noise = text[length..].split(is_space).next().unwrap_or_default();
    let Form::Algebraic(written) = printed.written.form else { return Some(length) };
    let has_both_squares = written.file.is_some() && written.rank.is_some();
    // The `-f1` of `♘b1-d2-f1` is the next square of a manoeuvre.
    let is_noise = (2..=LONGEST_NOISE).contains(&noise.chars().count())
        && noise.starts_with(['-', '–', '—', '~', '×'])
        && noise.contains(char::is_alphanumeric)
        && !(has_both_squares && matches!(noise.as_bytes(), [b'-', b'a'..=b'h', b'1'..=b'8']));
    if !is_noise {
        return Some(length);
    }
    has_both_squares.then_some(length + noise.len())
}

/// The move that a machine has misread as the first word of `text`, and its length.
pub(super) fn misread_move(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    let word = text.split(|symbol| is_space(symbol) || ",;.!?)".contains(symbol)).next()?;
    let printed = with_look_alikes(word, letters)
        .or_else(|| with_look_alikes(&without_origin(word)?, letters))?;
    Some((printed, word.len()))
}

/// `♘f6` for `♘¢8-f6`. The man and where it goes are enough, if its first square is illegible.
fn without_origin(word: &str) -> Option<String> {
    const LONGEST_ORIGIN: usize = 3;
    let man = word.chars().next().filter(|&first| is_private_symbol(first))?;
    let (origin, target) = word[man.len_utf8()..].rsplit_once(['-', '–', '—'])?;
    (origin.chars().count() <= LONGEST_ORIGIN).then(|| format!("{man}{target}"))
}

/// The move that `word` is, if some of its signs are taken for others that look
/// like them: `hS` for `h5`, `Radi` for `Rad1`. Fails if that leaves more than one move.
fn with_look_alikes(word: &str, letters: Letters) -> Option<Printed> {
    /// What a sign may have been.
    /// An underscore stands for nothing, as when one stroke is read twice.
    const LOOK_ALIKES: [(&str, &str); 15] = [
        ("lIi|]", "1_"),
        ("Ss$", "5_"),
        ("B&", "8"),
        ("Zz", "2"),
        ("G", "6"),
        ("é", "6e"),
        ("T", "7"),
        ("£[{", "f"),
        ("C©", "c"),
        ("¢", "cg"),
        ("€", "e"),
        ("92", "g"),
        ("6", "b"),
        ("«×", "x"),
        ("H", "4"),
    ];
    const LONGEST: usize = 8;
    // `as` and `al` are words, though `a5` and `a1` look like them.
    let is_plain_word = word.chars().all(|own| own.is_ascii_lowercase());
    if !(2..=LONGEST).contains(&word.chars().count()) || is_plain_word {
        return None;
    }
    let mut spellings = vec![String::new()];
    for symbol in word.chars() {
        let rivals = LOOK_ALIKES
            .iter()
            .find(|(signs, _)| signs.contains(symbol))
            .map_or("", |(_, rivals)| rivals);
        let signs = || rivals.chars().chain([symbol]);
        spellings = spellings
            .iter()
            .flat_map(|start| signs().map(move |sign| format!("{start}{sign}")))
            .collect();
    }
    let whole = |spelling: String| {
        let spelling = spelling.replace('_', "");
        Printed::parse(&spelling, letters).filter(|(own, length)| {
            *length == spelling.len()
                && (own.is_known || !word.starts_with(char::is_alphabetic))
                && !is_pawn_leap(*own)
        })
    };
    let (shorter, as_long): (Vec<String>, Vec<String>) =
        spellings.into_iter().partition(|own| own.contains('_'));
    let readings: Vec<_> = as_long.into_iter().filter_map(whole).collect();
    let readings = if readings.is_empty() {
        shorter.into_iter().filter_map(whole).collect()
    } else {
        readings
    };
    let mut readings = readings.into_iter().map(|(printed, _)| printed);
    let first = readings.next()?;
    readings.all(|other| other == first).then_some(first)
}

/// Whether a pawn would change its file with no capture, as in `g2-c4`.
fn is_pawn_leap(printed: Printed) -> bool {
    let Form::Algebraic(written) = printed.written.form else { return false };
    let has_left_file = written.from().is_some_and(|from| from.file() != written.to.file());
    written.role.is_none() && !written.captures && has_left_file
}
