//! Phrases that say something of a position: who is to move, what is asked, or that it is changed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use foldhash::HashMap;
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
    /// Where it ends, if `text` has it at `start`.
    fn end_in(&self, text: &str, start: usize) -> Option<usize> {
        let mut at = end_of(self.head, text, start)?;
        if let Some(tail) = self.tail {
            // `{man}` stands for the name of any man, with or without its colour before it.
            let mut word = word_after(text, at);
            if Cues::of(word).side().is_some() {
                at += word.len() + 1;
                word = word_after(text.get(at..)?, 0);
            }
            Cues::of(word).role()?;
            at = end_of(tail, text, at + word.len())?;
        }
        (!text[at..].starts_with(char::is_alphabetic)).then_some(at)
    }
}

/// A phrase may be wrapped, and may have capitals.
fn as_listed(byte: u8) -> u8 {
    if byte == b'\n' { b' ' } else { byte.to_ascii_lowercase() }
}

/// Where `words` end, if `text` has them at `start`.
fn end_of(words: &str, text: &str, start: usize) -> Option<usize> {
    let own = text.get(start..start + words.len())?;
    own.bytes().map(as_listed).eq(words.bytes()).then_some(start + words.len())
}

/// What a phrase is looked up by, which is made of its first three bytes.
fn opening_of(bytes: &[u8]) -> Option<u32> {
    /// With these bits set, a capital is like its small letter, and in the third place, as in
    /// "if the", a line end is like a space.
    const IGNORED: u32 = 0x2a_20_20;
    let &[first, second, third] = bytes.first_chunk()?;
    Some(u32::from_le_bytes([first, second, third, 0]) | IGNORED)
}

/// Each phrase in `text`, with its offset. Of two that overlap, the earlier and longer one counts.
pub(crate) fn phrases_in(text: &str) -> Vec<(usize, Phrase)> {
    static SPELLINGS: LazyLock<HashMap<u32, Vec<Spelling>>> = LazyLock::new(|| {
        let mut spellings: HashMap<u32, Vec<Spelling>> = HashMap::default();
        for (&kind, all) in PHRASE_LISTS.iter().flatten() {
            for phrase in all.split(", ") {
                let (head, tail) = phrase
                    .split_once("{man}")
                    .map_or((phrase, None), |(head, tail)| (head, Some(tail)));
                let opening = opening_of(head.as_bytes()).unwrap_or_default();
                spellings.entry(opening).or_default().push(Spelling { kind, head, tail });
            }
        }
        spellings
    });
    let (spellings, bytes) = (&*SPELLINGS, text.as_bytes());
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(opening) = bytes.get(start..).and_then(opening_of) {
        for spelling in spellings.get(&opening).map_or(&[][..], Vec::as_slice) {
            // Phrases that start alike mostly end differently.
            let last = bytes.get(start + spelling.head.len() - 1).copied().map(as_listed);
            if last == spelling.head.bytes().next_back()
                && let Some(end) = spelling.end_in(text, start)
                && !text[..start].ends_with(char::is_alphanumeric)
            {
                found.push((start, Reverse(end), spelling.kind));
            }
        }
        start += bytes[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count() + 1;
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
    fn every_phrase_is_found() {
        for (&kind, all) in PHRASE_LISTS.iter().flatten() {
            for phrase in all.split(", ") {
                let text = format!("So, {}.", phrase.replace("{man}", "pawn"));
                assert_eq!(phrases_in(&text), [(4, kind)], "{phrase}");
            }
        }
    }

    #[test]
    fn phrases_are_whole_words_in_any_case_and_may_be_wrapped() {
        assert_eq!(phrases_in("With BLACK to\nmove, no."), [(5, Phrase::BlackToMove)]);
        assert_eq!(phrases_in("Without the white pawn"), [(0, Phrase::Change)]);
        assert_eq!(phrases_in("An intimate introduction"), []);
    }
}
