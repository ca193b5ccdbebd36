//! What a paragraph says in words: its label, who is to move, what a problem asks, how a game ends.

use std::sync::LazyLock;

use regex::Regex;

use super::premises::premises;
use crate::book::DiagramName;
use crate::chess::Outcome;
use crate::follow::{Ending, Event, LineLabel, Stipulation, Topic};
use crate::passes::names::{leading_name, leading_ordinal};
use crate::pattern::pattern;
use crate::source::ByteSet;
use crate::words::{Cue, Cues, Phrase, announces_solutions, is_solutions_line, word_before, words};

/// A stipulation stands by itself or starts its paragraph.
const STIPULATION_BYTES: usize = 80;

/// The label with which a paragraph starts, and where it ends: `a)`, `(b2)`, `iv)`,
/// `B21.` or a dash.
pub(super) fn label_of(text: &str) -> Option<(LineLabel, usize)> {
    static LABEL: LazyLock<Regex> = pattern!(concat!(
        // `a)`, `(b2)` or `iv)`, before any text.
        r"^\s*(?:\(?([A-Za-z][0-9]{0,7}|[ivx]{2,5})\)\s",
        // `b2a)`, `B21.`, `a.` or a dash, only before a move number or dots.
        r"|(?:\(?([A-Za-z][0-9a-z]{1,7})\)|([A-H][0-9]{0,7})[.:]|([a-h])\.|([-–—]))",
        r" +[0-9.…])",
    ));
    let start = text.trim_start();
    let has_mark = start.bytes().take(10).any(|byte| b").:".contains(&byte))
        || start.starts_with(['-', '–', '—']);
    if !has_mark || start.starts_with(char::is_numeric) {
        return None;
    }
    let name = LABEL.captures(text)?.iter().skip(1).flatten().next()?;
    let end = name.end() + usize::from(text[name.end()..].starts_with([')', '.', ':']));
    Some((LineLabel::new(name.as_str()), end))
}

/// The event for a paragraph that starts with "Problem 7" or "Seventh problem", or is "Solutions:".
/// `first_run` is where its moves start, unless a bracket or a sign comes before them.
pub(super) fn subject(text: &str, first_run: Option<usize>) -> Option<Event> {
    /// "Exercise 3:" and "Second example:" have no more words than this.
    const LABEL_WORDS: usize = 2;
    let topic = |name| {
        let is_label = |at: usize| words(&text[..at]).nth(LABEL_WORDS).is_none();
        Topic { name, leads_to_move: first_run.is_some_and(is_label) }
    };
    if let Some((_, number)) = leading_ordinal(text.trim_start()) {
        Some(Event::Ordinal(topic(DiagramName::Problem(number))))
    } else if !text.starts_with(char::is_alphabetic) {
        None
    } else if is_solutions_line(text) {
        Some(Event::SolutionsLine { is_plural: announces_solutions(text) })
    } else {
        leading_name(text).map(|name| Event::Topic(topic(name)))
    }
}

/// The events that the phrases of a paragraph stand for, each with its offset.
pub(super) fn statements(
    text: &str,
    phrases: &[(usize, Phrase)],
    has_moves: bool,
    is_heading: bool,
) -> Vec<(usize, Event)> {
    let mut events = Vec::new();
    // Where something could not be read at all, moves may have been made.
    if text.trim() == "\u{fffd}" {
        events.push((0, Event::Change));
    }
    events.extend(other_position(text).map(|at| (at, Event::Change)));
    events.extend(premises(text).map(|(at, premise)| (at, Event::Premise(premise))));
    events.extend(
        stipulation(text, phrases, has_moves, is_heading).map(|own| (0, Event::Stipulation(own))),
    );
    for &(at, phrase) in phrases {
        match (phrase, phrase.side_to_move()) {
            (Phrase::Change, _) => events.push((at, Event::Change)),
            (Phrase::Odds, _) => events.push((at, Event::Odds)),
            (_, Some(side)) => events.push((at, Event::ToMove(side))),
            _ => {}
        }
    }
    events
}

/// Where the moves stop being those of the diagram as it stands: at a study that is given by its
/// code of men (`a2d4 0041.01 h8b6g1.c3`), or at the star of a problem's set play (`* 1... exf3`).
fn other_position(text: &str) -> Option<usize> {
    static SIGN: LazyLock<Regex> = pattern!(
        r"[a-h][1-8][a-h][1-8] [0-9]{4}\.[0-9]{2} \.?[a-h][1-8]|(?:^| )\* ?1 ?(?:\. ?\.\.|…)"
    );
    let bytes = text.as_bytes();
    let is_in_code = |at: usize| bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
    let mut marks = memchr::memchr2_iter(b'*', b'.', bytes);
    marks.find(|&at| bytes[at] == b'*' || is_in_code(at))?;
    SIGN.find(text).map(|sign| sign.start())
}

fn stipulation(
    text: &str,
    phrases: &[(usize, Phrase)],
    has_moves: bool,
    is_heading: bool,
) -> Option<Stipulation> {
    let start = &text[..text.floor_char_boundary(STIPULATION_BYTES)];
    let says = |phrase: Phrase| phrases.iter().any(|&(at, own)| own == phrase && at < start.len());
    let sign = stipulation_sign(start);
    if says(Phrase::HelpmateIn) || sign == Some(Stipulation::Helpmate) {
        return Some(Stipulation::Helpmate);
    }
    if is_heading && words(start).any(|word| Cue::Helpmate.is(word)) {
        return Some(Stipulation::Helpmates);
    }
    if has_moves || text.len() > STIPULATION_BYTES {
        return None;
    }
    // "White to move and win" may as well be said of move 34 of a game.
    let names_side = || {
        words(text).any(|word| Cues::of(word).side().is_some())
            || phrases.iter().any(|(_, own)| own.side_to_move().is_some())
    };
    let is_study = words(text)
        .next_back()
        .is_some_and(|last| last.starts_with(char::is_uppercase) && Cue::Goal.is(last));
    sign.or(((says(Phrase::MateIn) || is_study) && !names_side()).then_some(Stipulation::Direct))
}

/// `#2`, `s#3` or `h#2`.
fn stipulation_sign(text: &str) -> Option<Stipulation> {
    const MAY_START_SIGN: ByteSet = ByteSet::of(b"#\xe2");
    if !MAY_START_SIGN.is_any_in(text) {
        return None;
    }
    text.match_indices(['#', '‡', '≠']).find_map(|(at, sign)| {
        let has_count =
            text[at + sign.len()..].trim_start().starts_with(|next: char| next.is_ascii_digit());
        let letter = if text[..at].ends_with(' ') { "" } else { word_before(text, at) };
        match letter {
            "h" | "H" if has_count => Some(Stipulation::Helpmate),
            "s" | "S" | "z" | "Z" | "" if has_count => Some(Stipulation::Direct),
            _ => None,
        }
    })
}

/// "Resigns", "and White wins" and the like, which old scores give in the column of the move.
pub(super) fn ending_in(text: &str) -> Option<Ending> {
    const LONGEST: usize = 40;
    if text.is_empty() || text.len() >= LONGEST {
        return None;
    }
    let mut all = Cues::default();
    for cues in words(text).filter(|word| word.starts_with(char::is_alphabetic)).map(Cues::of) {
        let may_belong =
            [Cue::Ending, Cue::Joining, Cue::Article, Cue::Game].iter().any(|&cue| cues.has(cue));
        (may_belong || cues.side().is_some()).then_some(())?;
        all = all.with(cues);
    }
    all.has(Cue::Ending).then_some(match all.side() {
        _ if all.has(Cue::Drawn) => Ending::Result(Outcome::Draw),
        Some(side) if all.has(Cue::Resignation) => Ending::Result(Outcome::Win(!side)),
        Some(side) => Ending::Result(Outcome::Win(side)),
        None if all.has(Cue::Resignation) => Ending::Resignation,
        None => Ending::Unspecified,
    })
}
