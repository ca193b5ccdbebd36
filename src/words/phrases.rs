//! Phrases that say something of a position: who is to move, what is asked, or that it is changed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use serde::Deserialize;
use shakmaty::Color;

use super::around::word_after;
use super::cues::Cues;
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
        PHRASE_LISTS
            .iter()
            .filter_map(|list| list.get(&self))
            .any(|all| all.split(", ").any(|own| own == text))
    }
}

/// One way to say a phrase.
struct Spelling {
    kind: Phrase,
    /// All of it, or what comes before its `{man}`.
    head: &'static str,
    /// What comes after its `{man}`, if it has one.
    tail: Option<&'static str>,
}

impl Spelling {
    /// Where it ends, if `text` has its head before `at` and the rest of it from there.
    fn end_in(&self, text: &str, mut at: usize) -> Option<usize> {
        if let Some(tail) = self.tail {
            // `{man}` stands for the name of any man, with or without its colour before it.
            let mut word = word_after(text, at);
            if Cues::of(word).side().is_some() {
                at += word.len() + 1;
                word = word_after(text.get(at..)?, 0);
            }
            Cues::of(word).role()?;
            at += word.len();
            text.get(at..at + tail.len()).filter(|own| own.eq_ignore_ascii_case(tail))?;
            at += tail.len();
        }
        (!text[at..].starts_with(char::is_alphabetic)).then_some(at)
    }
}

/// Each phrase in `text`, with its offset. Of two that overlap, the earlier and longer one counts.
pub(crate) fn phrases_in(text: &str) -> Vec<(usize, Phrase)> {
    static SEARCH: LazyLock<(Option<AhoCorasick>, Vec<Spelling>)> = LazyLock::new(|| {
        let mut spellings = Vec::new();
        for (&kind, all) in PHRASE_LISTS.iter().flatten() {
            spellings.extend(all.split(", ").map(|phrase| match phrase.split_once("{man}") {
                Some((head, tail)) => Spelling { kind, head, tail: Some(tail) },
                None => Spelling { kind, head: phrase, tail: None },
            }));
        }
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).prefilter(false);
        (builder.build(spellings.iter().map(|own| own.head)).ok(), spellings)
    });
    let (Some(search), spellings) = &*SEARCH else { return Vec::new() };
    let unwrapped = text.contains('\n').then(|| text.replace('\n', " "));
    let text = unwrapped.as_deref().unwrap_or(text);
    let mut found = Vec::new();
    for head in search.find_overlapping_iter(text) {
        let spelling = &spellings[head.pattern()];
        if !text[..head.start()].ends_with(char::is_alphanumeric)
            && let Some(end) = spelling.end_in(text, head.end())
        {
            found.push((head.start(), Reverse(end), spelling.kind));
        }
    }
    found.sort();
    found.dedup_by(|(start, ..), (_, Reverse(earlier_end), _)| start < earlier_end);
    found.into_iter().map(|(start, _, kind)| (start, kind)).collect()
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
