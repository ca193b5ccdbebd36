//! What stands where a move is due, and cannot be read. It keeps its place in the line, so that
//! the next move is not played on the board before it.

use std::ops::Range;

use crate::chess::is_private_symbol;
use crate::words::{BOUNDARY, is_space};

/// The word at `at`, if it is like a damaged move: `nf3`, `Rel`, `Nf33`, or a glyph that was lost.
pub(super) fn damaged_move(text: &str, at: usize) -> Option<Range<usize>> {
    const LONGEST: usize = 8;
    let window = &text[at..text.floor_char_boundary(at + 4 * LONGEST)];
    let word = window.split(|symbol| is_space(symbol) || "()[]{},;".contains(symbol)).next()?;
    let word = word.trim_end_matches(['.', '!', '?', ':']);
    let bytes = word.trim_end_matches(['+', '#']).as_bytes();
    let has_square =
        bytes.windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_digit());
    // Scanning turns the digit 1 into a letter.
    let has_misread_rank = match bytes {
        [b'K' | b'Q' | b'R' | b'B' | b'N', middle @ .., b'a'..=b'h', b'l' | b'I'] => {
            matches!(middle, [] | [b'x'])
        }
        _ => false,
    };
    let has_lost_glyph = word.contains(is_private_symbol) && !has_letters_in_a_row(bytes, 2);
    let is_damaged = (has_square && !has_letters_in_a_row(bytes, 5)
        || has_misread_rank
        || has_lost_glyph)
        && !word.starts_with(|first: char| first.is_ascii_digit() || first.is_ascii_punctuation())
        && !word.contains(['-', '/', '.', '_'])
        && word.chars().count() <= LONGEST;
    is_damaged.then_some(at..at + word.len())
}

fn has_letters_in_a_row(word: &[u8], count: usize) -> bool {
    word.windows(count).any(|part| part.iter().all(u8::is_ascii_alphabetic))
}

/// A cell with more bytes than this holds no move.
pub(super) const LONGEST_CELL: usize = 24;

/// The cell or column at `at`, if what it holds seems meant as a move.
pub(super) fn damaged_cell(text: &str, at: usize) -> Option<Range<usize>> {
    let window = &text[at..text.floor_char_boundary(at + LONGEST_CELL + 2)];
    let ends = [window.find([BOUNDARY, '\t']), window.find("  ")];
    let length = ends.into_iter().flatten().min().unwrap_or(text.len() - at);
    let cell = text[at..at + length].trim_end();
    let names_man = cell.starts_with(['K', 'Q', 'R', 'B', 'N', 'P'])
        && !cell[1..].trim_start_matches('t').starts_with(char::is_lowercase);
    let has_square = !cell.contains(' ')
        && cell
            .as_bytes()
            .windows(2)
            .any(|two| two[0].is_ascii_alphabetic() && two[1].is_ascii_digit());
    (cell.len() <= LONGEST_CELL && (names_man || has_square)).then_some(at..at + cell.len())
}
