//! Phrases that say something of a position: who is to move, what is asked, or that it is changed.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use serde::Deserialize;
use shakmaty::Color;

use super::cues::{CUE_LISTS, Cue, MEN};
use super::lists::{WordList, word_lists};

/// Commas part the phrases of a kind.
static PHRASE_LISTS: LazyLock<Vec<WordList<Phrase>>> = LazyLock::new(|| word_lists("phrases"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phrase {
    WhiteToMove,
    BlackToMove,
    /// "Mate in", in a problem.
    MateIn,
    HelpmateIn,
    /// What follows is about another position than the one that is shown.
    Change,
    /// The board is shown with Black at the bottom.
    FromBlack,
    /// The heading of a table of contents.
    Contents,
}

impl Phrase {
    /// Whether it tells the reader what to solve.
    pub(crate) fn sets_task(self) -> bool {
        self.side_to_move().is_some() || matches!(self, Self::MateIn | Self::HelpmateIn)
    }

    pub(crate) fn side_to_move(self) -> Option<Color> {
        match self {
            Self::WhiteToMove => Some(Color::White),
            Self::BlackToMove => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether `text` is this phrase and no more, but for a full stop.
    pub(crate) fn is_all_of(self, text: &str) -> bool {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        (0..PHRASE_LISTS.len()).any(|language| spellings(language, self).contains(&text))
    }
}

/// Each phrase in `text`, with its offset.
pub(crate) fn phrases_in(text: &str) -> Vec<(usize, Phrase)> {
    static SEARCH: LazyLock<(Option<AhoCorasick>, Vec<Phrase>)> = LazyLock::new(|| {
        let (mut patterns, mut kinds) = (Vec::new(), Vec::new());
        for (language, list) in PHRASE_LISTS.iter().enumerate() {
            for &kind in list.keys() {
                patterns.extend(spellings(language, kind));
                kinds.resize(patterns.len(), kind);
            }
        }
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        (builder.build(patterns).ok(), kinds)
    });
    let (Some(search), kinds) = &*SEARCH else { return Vec::new() };
    let unwrapped = text.contains('\n').then(|| text.replace('\n', " "));
    let text = unwrapped.as_deref().unwrap_or(text);
    let is_whole = |found: &aho_corasick::Match| {
        !text[..found.start()].ends_with(char::is_alphanumeric)
            && !text[found.end()..].starts_with(char::is_alphabetic)
    };
    let found = search.find_iter(text).filter(is_whole);
    found.map(|found| (found.start(), kinds[found.pattern()])).collect()
}

/// `{man}` stands for the name of any man, with or without its colour before it.
fn spellings(language: usize, kind: Phrase) -> Vec<String> {
    let words = |cue: Cue| CUE_LISTS[language].get(&cue).into_iter().flat_map(|all| all.split(' '));
    let mut found = Vec::new();
    for phrase in PHRASE_LISTS[language].get(&kind).into_iter().flat_map(|all| all.split(", ")) {
        if !phrase.contains("{man}") {
            found.push(phrase.to_owned());
            continue;
        }
        for man in MEN.into_iter().flat_map(words) {
            found.push(phrase.replace("{man}", man));
            for side in words(Cue::White).chain(words(Cue::Black)) {
                found.push(phrase.replace("{man}", &format!("{side} {man}")));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_phrase() {
        super::super::lists::assert_complete(&PHRASE_LISTS, Phrase::Contents as usize + 1);
    }

    #[test]
    fn phrases_are_whole_words_in_any_case_and_may_be_wrapped() {
        assert_eq!(phrases_in("With BLACK to\nmove, no."), [(5, Phrase::BlackToMove)]);
        assert_eq!(phrases_in("Without the white pawn"), [(0, Phrase::Change)]);
        assert_eq!(phrases_in("An intimate introduction"), []);
    }
}
