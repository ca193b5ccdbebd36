//! The parts of a written move. Each function returns what it has read with the text that is left.

use shakmaty::san::Suffix;
use shakmaty::{File, Rank, Role, Square};

use super::letters::{Letters, cyrillic_man};
use super::{Annotation, KING_TO_PAWN};
use crate::words::Cues;

/// The last is Cyrillic.
pub(super) const CAPTURES: [char; 5] = ['x', ':', '×', 'X', 'х'];

pub(super) const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', '‐'];

/// Whether a character goes on with the word before it. Chinese and Japanese set no spaces, so
/// their characters do not.
pub(crate) fn is_word_part(symbol: char) -> bool {
    symbol.is_alphanumeric() && symbol < '\u{2e80}'
}

pub(super) fn take<T>(text: &str, read: impl Fn(char) -> Option<T>) -> (Option<T>, &str) {
    match text.as_bytes().first().filter(|byte| byte.is_ascii()).and_then(|&byte| read(byte.into()))
    {
        Some(value) => (Some(value), &text[1..]),
        None => (None, text),
    }
}

pub(super) fn square(text: &str) -> Option<(Square, &str)> {
    let (file, rest) = file(text)?;
    let (rank, rest) = take(rest, Rank::from_char);
    Some((Square::from_coords(file, rank?), rest))
}

/// Russian keyboards give Cyrillic letters that look like `a`, `c` and `e`. French problemists
/// write `ç` and `é`, so that nobody takes one for the other.
pub(super) fn file(text: &str) -> Option<(File, &str)> {
    const OTHER_LETTERS: [(char, File); 5] =
        [('а', File::A), ('с', File::C), ('е', File::E), ('ç', File::C), ('é', File::E)];
    match text.as_bytes() {
        [letter @ b'a'..=b'h', ..] => Some((File::new(u32::from(letter - b'a')), &text[1..])),
        [0x80..=0xff, ..] => OTHER_LETTERS
            .into_iter()
            .find_map(|(letter, file)| Some((file, text.strip_prefix(letter)?))),
        _ => None,
    }
}

/// The man that a figurine shows. ChessBase's font has its own six.
pub(crate) fn figurine(symbol: char) -> Option<Role> {
    let index = match symbol {
        '♔'..='♟' => (symbol as usize - '♔' as usize) % 6,
        '\u{e024}'..='\u{e029}' => symbol as usize - 0xe024,
        _ => return None,
    };
    Some(KING_TO_PAWN[index])
}

pub(crate) fn white_figurine(role: Role) -> char {
    ['♙', '♘', '♗', '♖', '♕', '♔'][role as usize - 1]
}

pub(super) fn piece(text: &str, letters: Letters) -> Option<(Role, &str)> {
    match *text.as_bytes().first()? {
        b'K' if text.starts_with("Kt") => Some((Role::Knight, &text[2..])),
        b'K' if letters == Letters::Russian && text.starts_with("Kp") => {
            Some((Role::King, &text[2..]))
        }
        b'K' if text.as_bytes().get(1) == Some(&0xd1)
            && let Some(king) = cyrillic_man(text) =>
        {
            Some(king)
        }
        letter @ b'A'..=b'Z' => Some((letters.mover(letter)?, &text[1..])),
        0xd0 => cyrillic_man(text),
        0x80.. => {
            let mut symbols = text.chars();
            let role = figurine(symbols.next()?)?;
            Some((role, symbols.as_str().trim_start_matches(['\u{fe0e}', '\u{fe0f}'])))
        }
        _ => None,
    }
}

/// `=Q`, `Q`, `(Q)`, `/Q`, or the `q` of UCI.
pub(super) fn promotion(text: &str, letters: Letters) -> Option<(Role, &str)> {
    if let Some(promoted) = promotion_in_words(text) {
        return Some(promoted);
    }
    let named = text.strip_prefix(['=', '(', '/']).unwrap_or(text);
    let (role, rest) = piece(named, letters).or_else(|| match take(named, Role::from_char) {
        (Some(role), rest) => Some((role, rest)),
        (None, _) => None,
    })?;
    let rest = if text.starts_with('(') { rest.strip_prefix(')')? } else { rest };
    (!matches!(role, Role::King | Role::Pawn)).then_some((role, rest))
}

/// The ` (Queen)` of `P-a8 (Queen)`.
pub(super) fn promotion_in_words(text: &str) -> Option<(Role, &str)> {
    let inner = text.trim_start_matches([' ', '\n']).strip_prefix('(')?;
    let end = inner.find(|symbol: char| !symbol.is_alphabetic())?;
    let role =
        Cues::of(&inner[..end]).role().filter(|role| !matches!(role, Role::King | Role::Pawn));
    Some((role?, inner[end..].strip_prefix(')')?))
}

/// Whether a move, as its author wrote it, says that it takes en passant.
pub(crate) fn says_en_passant(source: &str) -> bool {
    source
        .char_indices()
        .any(|(at, _)| at > 2 && without_en_passant(&source[at..]).len() < source.len() - at)
}

pub(super) fn without_en_passant(text: &str) -> &str {
    let spaced = text
        .strip_prefix(", ")
        .or_else(|| text.strip_prefix([' ', '\n', '\u{a0}']))
        .unwrap_or(text);
    if !matches!(
        spaced.as_bytes(),
        [b'e', b'.' | b'p' | b'n', ..] | [b'i', b'n', ..] | [b'(', b'e' | b'i', ..]
    ) {
        return text;
    }
    [
        "(e.p.)",
        "e.p.",
        "e. p.",
        "e.p",
        "ep",
        "en passant",
        "(en passant)",
        "in passing",
        "(in passing)",
    ]
    .iter()
    .find_map(|mark| spaced.strip_prefix(mark))
    .filter(|rest| !rest.starts_with(char::is_alphabetic))
    .unwrap_or(text)
}

/// The check or mate sign at the start of `text`. The plus of `+-` is none.
pub(super) fn suffix(text: &str) -> (Option<Suffix>, &str) {
    let is_evaluation = |text: &str| Annotation::parse(text).is_some();
    match text.as_bytes() {
        [b'#', ..] => (Some(Suffix::Checkmate), &text[1..]),
        [b'+', b'+', ..] if !is_evaluation(&text[1..]) => (Some(Suffix::Check), &text[2..]),
        [b'+'] | [b'+', b' ' | b'\n', ..] => (Some(Suffix::Check), without_en_passant(&text[1..])),
        [b'+', ..] if !is_evaluation(text) => (Some(Suffix::Check), &text[1..]),
        [b'c', b'h', ..] => (Some(Suffix::Check), &text[2..]),
        [0xe2, 0x80, 0xa0, ..] => (Some(Suffix::Check), &text['†'.len_utf8()..]),
        _ => (None, text),
    }
}
