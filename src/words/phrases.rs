//! Phrases that say something of a position: who is to move, what is asked, or that it is changed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use shakmaty::Color;

use super::around::word_after;
use super::cues::Cues;
use super::lists::{WordList, word_lists};
use crate::source::ByteSet;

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
    /// Its sentence is about a position that the book does not show: "in a similar position".
    OtherPosition,
    /// The game that follows starts without some man: "at the odds of a knight".
    Odds,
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
    head: String,
    /// What comes after its `{man}`, if it has one.
    tail: Option<String>,
}

impl Spelling {
    /// Where it ends, if `text` has it at `start`.
    fn end_in(&self, text: &str, start: usize) -> Option<usize> {
        let mut at = end_of(&self.head, text, start)?;
        if let Some(tail) = &self.tail {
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

/// How many values [`opening_of`] has. There are far fewer phrases, so most words find none.
const OPENINGS: usize = 1 << 13;

/// What a phrase is looked up by, which is a digest of its first three bytes.
fn opening_of(bytes: &[u8]) -> Option<usize> {
    /// With these bits set, a capital is like its small letter, and in the third place, as in
    /// "if the", a line end is like a space.
    const IGNORED: u32 = 0x2a_20_20;
    /// Multiplying by a large odd number mixes every byte into the top bits.
    const MIXER: u32 = 0x9e37_79b1;
    let &[first, second, third] = bytes.first_chunk()?;
    let mixed = (u32::from_le_bytes([first, second, third, 0]) | IGNORED).wrapping_mul(MIXER);
    Some((mixed >> (u32::BITS - OPENINGS.ilog2())) as usize)
}

/// The spellings of every language.
struct Spellings {
    /// Whether any has this opening. Asking that is much quicker than looking one up.
    has_opening: [bool; OPENINGS],
    by_opening: HashMap<usize, Vec<Spelling>>,
}

impl Spellings {
    fn load() -> Self {
        let mut all = Self { has_opening: [false; OPENINGS], by_opening: HashMap::default() };
        for (&kind, phrases) in PHRASE_LISTS.iter().flatten() {
            for phrase in phrases.split(", ") {
                all.add(kind, phrase);
                // Typesetters and word processors curl the apostrophe of "from Black's side".
                if phrase.contains('\'') {
                    all.add(kind, &phrase.replace('\'', "’"));
                }
            }
        }
        all
    }

    fn add(&mut self, kind: Phrase, phrase: &str) {
        let (head, tail) =
            phrase.split_once("{man}").map_or((phrase, None), |(head, tail)| (head, Some(tail)));
        let opening = opening_of(head.as_bytes()).unwrap_or_default();
        let spelling = Spelling { kind, head: head.to_owned(), tail: tail.map(str::to_owned) };
        self.has_opening[opening] = true;
        self.by_opening.entry(opening).or_default().push(spelling);
    }

    /// The longest phrase that `text` has at `start`, and where it ends.
    #[inline]
    fn longest_at(&self, text: &str, start: usize) -> Option<(Reverse<usize>, Phrase)> {
        let bytes = text.as_bytes();
        let opening = opening_of(&bytes[start..]).filter(|&own| self.has_opening[own])?;
        // Phrases that start alike mostly end differently.
        let may_fit = |Spelling { head, .. }: &&Spelling| {
            bytes.get(start + head.len() - 1).copied().map(as_listed) == head.bytes().next_back()
        };
        let spellings = self.by_opening.get(&opening)?.iter().filter(may_fit);
        let longest =
            spellings.filter_map(|own| Some((Reverse(own.end_in(text, start)?), own.kind)));
        longest.min().filter(|_| !text[..start].ends_with(char::is_alphanumeric))
    }
}

/// Each phrase in `text`, with its offset. Of two that overlap, the earlier and longer one counts.
pub(crate) fn phrases_in(text: &str) -> Vec<(usize, Phrase)> {
    static SPELLINGS: LazyLock<Spellings> = LazyLock::new(Spellings::load);
    const NOT_LETTERS: ByteSet = ByteSet::of(b"").and(0..=b'@').and(b'['..=b'`').and(b'{'..=0xff);
    let (spellings, mut found, mut done) = (&*SPELLINGS, Vec::new(), 0);
    let mut look_at = |start: usize| {
        if let Some((Reverse(end), kind)) = spellings.longest_at(text, start)
            && start >= done
        {
            found.push((start, kind));
            done = end;
        }
    };
    look_at(0);
    NOT_LETTERS.each_in(text.as_bytes(), |before| look_at(before + 1));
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
        assert_eq!(phrases_in("Seen from Black’s side"), [(5, Phrase::FromBlack)]);
        assert_eq!(phrases_in("An intimate introduction"), []);
    }
}
