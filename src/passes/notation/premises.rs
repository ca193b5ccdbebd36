//! "With the king on e6, 1. Kd2 wins." Such a sentence may describe the board or change it, and
//! only the board can tell which.

use shakmaty::{Color, Role, Square};

use super::lead::sentence_ends;
use crate::follow::Premise;
use crate::source::DIGITS;
use crate::words::{Cue, Cues, words};

/// As in "With only the black".
const WORDS_BEFORE_MAN: usize = 4;

/// What each sentence of `text` starts by supposing, with the offset of that sentence.
pub(super) fn premises(text: &str) -> impl Iterator<Item = (usize, Premise)> {
    // Most paragraphs of prose name no square, and their sentences need no closer look.
    let last = last_square(text).unwrap_or(0);
    let starts = [0].into_iter().chain(sentence_ends(text)).take_while(move |&at| at < last);
    starts.flat_map(|at| premises_of(&text[at..]).into_iter().map(move |premise| (at, premise)))
}

/// The offset of the last square that stands after a word, as the `e6` of "on e6" does.
fn last_square(text: &str) -> Option<usize> {
    let (bytes, mut last) = (text.as_bytes(), None);
    DIGITS.each_in(bytes, |at| {
        if matches!(bytes[..at], [.., b'a'..=b'z', b' ' | b'\n', b'a'..=b'h']) {
            last = Some(at - 1);
        }
    });
    last
}

fn premises_of(sentence: &str) -> Vec<Premise> {
    let mut found = Vec::new();
    let sentence = sentence.trim_start();
    if !sentence.starts_with(char::is_uppercase) {
        return found;
    }
    let mut rest = words(sentence);
    // "But with" and "However, with" start as "With" does.
    let opening = rest.next().unwrap_or_default();
    let mut word = Cues::of(opening);
    if word.has(Cue::Alternative) || sentence[opening.len()..].starts_with(',') {
        word = Cues::of(rest.next().unwrap_or_default());
    }
    let mut has_more = word.has(Cue::Condition) || word.has(Cue::Supposing);
    while has_more && let Some(premise) = man_on_square(&mut rest) {
        found.push(premise);
        has_more = rest.next().is_some_and(|next| Cue::Joining.is(next));
    }
    found
}

/// Reads "the black king on e6", or "il Re nero in e6".
fn man_on_square<'a>(rest: &mut impl Iterator<Item = &'a str>) -> Option<Premise> {
    let (mut role, mut side): (Option<Role>, Option<Color>) = (None, None);
    for _ in 0..WORDS_BEFORE_MAN {
        let word = rest.next().filter(|word| word.chars().all(char::is_alphabetic))?;
        let cues = Cues::of(word);
        role = cues.role();
        if role.is_some() {
            break;
        }
        // Only the word just before the man gives its colour.
        side = cues.side();
    }
    let mut link = Cues::of(rest.next()?);
    while link.has(Cue::Standing) || link.side().is_some() {
        side = link.side().or(side);
        link = Cues::of(rest.next()?);
    }
    // "If the knight takes on d4" tells of a move instead.
    let square: Square = rest.next().filter(|_| link.has(Cue::Preposition))?.parse().ok()?;
    Some(Premise { role: role?, side, square })
}
