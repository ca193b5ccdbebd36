//! Text that runs from right to left. A page shows its letters in the order of the eye, and a
//! document needs them in the order of speech.
//!
//! A page that is mostly such text is mirrored, so that its first column is on the left, and its
//! lines start there, like any other's.

use unicode_bidi::{BidiClass, bidi_class};

use super::sheet::Sheet;
use super::word::PlacedWord;

/// Whether a letter is written from right to left, unless it is no letter.
fn is_right_to_left(symbol: char) -> Option<bool> {
    match symbol {
        _ if symbol.is_ascii() => symbol.is_ascii_alphabetic().then_some(false),
        _ => match bidi_class(symbol) {
            BidiClass::R | BidiClass::AL => Some(true),
            BidiClass::L => Some(false),
            _ => None,
        },
    }
}

fn direction_of(word: &PlacedWord) -> Option<bool> {
    word.text.chars().find_map(is_right_to_left)
}

pub(super) fn mirror_if_right_to_left(sheet: &mut Sheet) {
    // Words with a digit are moves, which run from left to right in any book.
    let prose =
        sheet.words.iter().filter(|word| !word.text.contains(|own: char| own.is_ascii_digit()));
    let letters = prose.flat_map(|word| word.text.chars()).filter_map(is_right_to_left);
    if letters.map(|is_rtl| if is_rtl { 1 } else { -1 }).sum::<i64>() > 0 {
        let width = sheet.bounds.x1;
        sheet.move_across(|x| width - x);
        sheet.is_mirrored = true;
        for word in &mut sheet.words {
            word.is_spaced = false;
        }
    }
}

/// Puts the words of a line, and their letters, in the order in which they are spoken.
pub(crate) fn in_logical_order(words: &mut [PlacedWord], is_mirrored: bool) {
    if !is_mirrored && words.iter().all(|word| word.text.is_ascii()) {
        return;
    }
    for word in words.iter_mut() {
        let is_lone_sign = is_mirrored && !word.text.contains(char::is_alphanumeric);
        if direction_of(word) == Some(true) || is_lone_sign {
            word.text = reversed(&word.text);
        }
    }
    // A stretch that runs against its line, as `1. e4 e5` does in Hebrew, is turned round.
    let runs_against = |word: &PlacedWord| match direction_of(word) {
        Some(is_rtl) => is_rtl != is_mirrored,
        None => is_mirrored && word.text.contains(|own: char| own.is_ascii_digit()),
    };
    for stretch in words.split_mut(|word| direction_of(word) == Some(is_mirrored)) {
        let ends =
            stretch.iter().position(runs_against).zip(stretch.iter().rposition(runs_against));
        let Some((first, last)) = ends else { continue };
        let stretch = &mut stretch[first..=last];
        let mut spaces: Vec<bool> = stretch.iter().map(|word| word.is_spaced).collect();
        spaces[1..].reverse();
        stretch.reverse();
        for (word, is_spaced) in stretch.iter_mut().zip(spaces) {
            word.is_spaced = is_spaced;
        }
    }
}

/// Numbers keep the order of their digits, and a bracket faces the other way.
fn reversed(text: &str) -> String {
    let symbols: Vec<char> = text.chars().collect();
    let pieces =
        symbols.chunk_by(|one, next| one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric());
    let facing = |symbol: &char| match symbol {
        '(' => ')',
        ')' => '(',
        '[' => ']',
        ']' => '[',
        other => *other,
    };
    pieces.rev().flatten().map(facing).collect()
}
