//! The words between two runs, which tie the second to the first or part it from it.

use super::events::Tie;
use super::names::names_in;
use super::words::{is_space, word_after};
use crate::book::DiagramName;
use crate::passes::cues::Cue;

/// What lies between the last run at one depth of brackets and the place that has been reached.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Gap {
    has_run: bool,
    words: usize,
    has_alternative: bool,
    has_stop: bool,
    pub(super) is_supposed: bool,
    pub(super) mention: Option<DiagramName>,
}

impl Gap {
    /// The gap that starts after the next run.
    pub(super) fn after_run(self) -> Self {
        Self { has_run: true, mention: self.mention, ..Self::default() }
    }

    pub(super) fn add(&mut self, text: &str) {
        let stop = text.rmatch_indices(['.', '!', '?']).map(|(at, _)| at + 1).find(|&end| {
            let after = text[end..].trim_start_matches(['"', '”', ')']);
            after.starts_with(is_space)
                && !after.trim_start().starts_with(char::is_lowercase)
                && !text[..end].ends_with("Diag.")
                && !text[..end].ends_with("No.")
        });
        if stop.is_some() {
            (self.has_stop, self.mention) = (true, None);
        }
        let sentence = &text[stop.unwrap_or(0)..];
        self.is_supposed =
            Cue::Supposing.is(word_after(sentence, 0)) && sentence.contains([',', ':']);
        for word in sentence
            .split(|symbol: char| !symbol.is_alphabetic())
            .filter(|word| !word.is_empty())
            .take(FEW_WORDS + 1)
        {
            self.words += 1;
            self.has_alternative |= Cue::Alternative.is(word);
        }
        if sentence.contains(|symbol: char| symbol.is_ascii_digit()) {
            self.mention = names_in(sentence).last().map(|(_, name)| name).or(self.mention);
        }
    }

    pub(super) fn tie(self) -> Tie {
        match self {
            Self { has_run: false, .. } => Tie::First,
            Self { has_stop: true, .. } => Tie::Apart,
            Self { has_alternative: true, words: ..=2, .. } => Tie::Alternative,
            Self { has_alternative: false, words: ..=FEW_WORDS, .. } => Tie::Close,
            _ => Tie::SameSentence,
        }
    }
}

/// After more words than this, a sentence may have turned back to the game.
const FEW_WORDS: usize = 6;
