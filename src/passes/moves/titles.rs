//! Titles that name a game, and so end the one before, even if it had no result.

use super::words::words;
use crate::passes::cues::{Cue, Cues};

/// A line that is longer than this is a sentence.
const LONGEST_TITLE: usize = 120;

/// Whether `title` is like "Game 12", "Tal vs Smyslov" or "Tal – Smyslov, Bled 1959".
pub(super) fn names_a_game(title: &str) -> bool {
    title.len() <= LONGEST_TITLE
        && (numbers_a_game(title) || names_two_players(title))
        && !words(title).any(|word| Cue::Continued.is(word))
}

fn numbers_a_game(title: &str) -> bool {
    let mut words = words(title).filter(|word| !Cue::Number.is(word));
    words.next().is_some_and(|word| Cue::Game.is(word))
        && words.next().is_some_and(|word| word.parse::<u32>().is_ok())
}

fn names_two_players(title: &str) -> bool {
    // With no year beside it, a hyphen may be that of an opening's name.
    let has_year = words(title).any(|word| word.len() == 4 && word.parse::<u32>().is_ok());
    let title = title.replace(|symbol| "–—".contains(symbol) || symbol == '-' && has_year, " - ");
    let parts: Vec<&str> = title.split_whitespace().collect();
    // "Bishop vs Knight" and "White – The Plan" may stand within a game.
    let is_name = |part: &str| {
        let cues = Cues::of(words(part).next().unwrap_or_default());
        let is_topic = cues.has(Cue::Idea)
            || cues.has(Cue::Article)
            || cues.role().is_some()
            || cues.side().is_some();
        part.starts_with(char::is_uppercase) && !is_topic
    };
    parts.array_windows().any(|[white, between, black]| {
        (*between == "-" || Cue::Versus.is(between.trim_end_matches('.')))
            && (is_name(white) || white.ends_with(')'))
            && is_name(black)
    })
}
