//! The words before a run, which tie it to the last one, suppose it, or call it a threat.

use crate::book::DiagramName;
use crate::follow::{Lead, Tie};
use crate::passes::names::names_in;
use crate::words::{Cue, Cues, clause_before, is_space, word_after, word_before, words};

/// After more words than this, a sentence may have turned back to the game.
const FEW_WORDS: usize = 6;

/// What lies between the last run at one depth of brackets and the place that has been reached.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Gap {
    has_run: bool,
    has_stop: bool,
    has_comma: bool,
    /// The rest are about the last sentence only.
    words: usize,
    cues: Cues,
    /// Whether it starts with a word such as "after".
    is_conditional: bool,
    follows_words: bool,
    mention: Option<DiagramName>,
}

impl Gap {
    /// The gap that starts after the next run.
    pub(super) fn after_run(self) -> Self {
        Self { has_run: true, mention: self.mention, ..Self::default() }
    }

    pub(super) fn add(&mut self, text: &str) {
        /// A word further back has no bearing on the run.
        const MOST_WORDS: usize = 12;
        let stop = text
            .rmatch_indices(['.', '!', '?'])
            .map(|(at, _)| at + 1)
            .find(|&end| ends_sentence(text, end));
        if stop.is_some() {
            *self = Self { has_run: self.has_run, has_stop: true, ..Self::default() };
        }
        let sentence = &text[stop.unwrap_or(0)..];
        self.has_comma |= sentence.contains([',', ';']);
        self.is_conditional |= self.words == 0 && Cue::Condition.is(word_after(sentence, 0));
        self.follows_words =
            Cue::Supposing.is(word_after(sentence, 0)) && sentence.contains([',', ':']);
        for word in words(sentence)
            .rev()
            .filter(|word| word.starts_with(char::is_alphabetic))
            .take(MOST_WORDS)
        {
            self.words += 1;
            self.cues = self.cues.with(Cues::of(word));
        }
        if sentence.contains(|symbol: char| symbol.is_ascii_digit()) {
            self.mention = names_in(sentence).last().map(|(_, name)| name).or(self.mention);
        }
    }

    pub(super) fn tie(self) -> Tie {
        match (self.cues.has(Cue::Alternative), self.words) {
            _ if !self.has_run => Tie::First,
            _ if self.has_stop => Tie::Apart,
            (true, ..=2) => Tie::Alternative,
            (false, ..=FEW_WORDS) => Tie::Close,
            _ => Tie::SameSentence,
        }
    }

    /// `before` and `after` are the text around the run.
    pub(super) fn lead(self, before: &str, after: &str) -> Lead {
        let before = before.trim_end().trim_end_matches(':');
        let clause = || clause_before(before, before.len()).map(Cues::of).take(self.words);
        let next_clause =
            after[..after.floor_char_boundary(48)].split(['.', ',', ';', '(', ')']).next();
        let mut next_words = words(next_clause.unwrap_or_default()).map(Cues::of);
        let [first, second, third] = [(); 3].map(|()| next_words.next().unwrap_or_default());
        // "Nf3 was better" and "21. Bxf5 was threatened" say it after the move.
        let predicate = if first.has(Cue::Verb) && !first.has(Cue::Alternative) {
            first.with(second).with(third)
        } else {
            Cues::default()
        };
        let near = clause().fold(predicate, Cues::with);
        let last_word = clause()
            .find(|cues| cues.has(Cue::Threat) || !cues.has(Cue::Joining))
            .unwrap_or_default();
        Lead {
            tie: self.tie(),
            is_threat: last_word.has(Cue::Threat)
                || predicate.has(Cue::Verb) && second.has(Cue::Threat),
            is_past: near.has(Cue::Past),
            is_supposed: self.is_conditional
                || self.cues.has(Cue::Supposing)
                || self.cues.has(Cue::Alternative),
            follows_words: self.follows_words,
            is_preferred: near.has(Cue::Preferred),
            is_answer: self.cues.has(Cue::Answer) || self.words == 0 && !self.has_comma,
            is_bare_choice: self.words == usize::from(self.cues.has(Cue::Alternative)),
            is_key: near.has(Cue::Key),
            side: clause().find_map(Cues::side),
            mention: self.mention,
        }
    }
}

/// Whether the mark before `end` ends a sentence, as that of "Diag. 3" does not.
fn ends_sentence(text: &str, end: usize) -> bool {
    let after = text[end..].trim_start_matches(['"', '”', ')']);
    let next = after.trim_start();
    let word = Cues::of(word_before(text, end - 1));
    let is_abbreviation =
        next.starts_with(char::is_numeric) && (word.has(Cue::Diagram) || word.has(Cue::Number));
    after.starts_with(is_space) && !next.starts_with(char::is_lowercase) && !is_abbreviation
}
