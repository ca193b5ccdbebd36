//! "With the king on e6, 1. Kd2 wins." Such a sentence may describe the board or change it, and
//! only the board can tell which.

use shakmaty::{Role, Square};

use super::lead::sentence_ends;
use crate::words::{Cue, Cues, words};

/// As in "But with the black" and "If only his".
const WORDS_BEFORE_MAN: usize = 4;

/// The man and the square that each sentence of `text` starts by supposing, with its offset.
pub(super) fn premises(text: &str) -> impl Iterator<Item = (usize, Role, Square)> {
    let starts = [0].into_iter().chain(sentence_ends(text));
    starts.filter_map(|at| premise(&text[at..]).map(|(role, square)| (at, role, square)))
}

fn premise(sentence: &str) -> Option<(Role, Square)> {
    if !sentence.trim_start().starts_with(char::is_uppercase) {
        return None;
    }
    let mut rest = words(sentence).map(|word| (word, Cues::of(word)));
    let (_, first) = rest.by_ref().take(2).find(|(_, cues)| !cues.has(Cue::Alternative))?;
    if !first.has(Cue::Condition) && !first.has(Cue::Supposing) {
        return None;
    }
    let mut subject = rest
        .by_ref()
        .take(WORDS_BEFORE_MAN)
        .take_while(|(word, _)| word.chars().all(char::is_alphabetic));
    let role = subject.find_map(|(_, cues)| cues.role())?;
    // "If the knight takes on d4" and "if the king goes to e6" tell of a move instead.
    let (_, link) = rest.find(|(_, cues)| !cues.has(Cue::Standing) && cues.side().is_none())?;
    let square = rest.next()?.0.parse().ok()?;
    link.has(Cue::Preposition).then_some((role, square))
}
