//! The words before a run, which tie it to the last one, suppose it, or call it a threat.

use std::ops::Range;

use shakmaty::Color;
use smallvec::SmallVec;

use crate::book::DiagramName;
use crate::follow::{Intent, Lead, Tie};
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
    /// Whether the run before it was introduced by "if".
    follows_if: bool,
    mention: Option<DiagramName>,
}

impl Gap {
    /// The gap that starts after the next run.
    pub(super) fn after_run(self) -> Self {
        let follows_if = self.cues.has(Cue::Supposing);
        Self { has_run: true, follows_if, mention: self.mention, ..Self::default() }
    }

    pub(super) fn add(&mut self, text: &str) {
        /// A word further back has no bearing on the run.
        const MOST_WORDS: usize = 12;
        if text.is_empty() {
            self.follows_words = false;
            return;
        }
        let stop = sentence_ends(text).next_back();
        if stop.is_some() {
            *self = Self { has_run: self.has_run, has_stop: true, ..Self::default() };
        }
        let sentence = &text[stop.unwrap_or(0)..];
        self.has_comma |= sentence.contains([',', ';']);
        let first = Cues::of(word_after(sentence, 0));
        self.is_conditional |= self.words == 0 && first.has(Cue::Condition);
        self.follows_words = first.has(Cue::Supposing) && sentence.contains([',', ':']);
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

    /// `before` and `after` are the text around the run. Only a run with no number has an intent.
    pub(super) fn lead(self, before: &str, after: &str, is_numbered: bool) -> Lead {
        let before = before.trim_end().trim_end_matches(':');
        let mut clause = SmallVec::<[Cues; 12]>::new();
        if self.words > 0 {
            clause.extend(clause_before(before, before.len()).take(self.words).map(Cues::of));
        }
        let next_clause =
            after[..after.floor_char_boundary(48)].split(['.', ',', ';', '(', ')']).next();
        let next_words = words(next_clause.unwrap_or_default()).map(Cues::of);
        let mut next_words = next_words.skip_while(|word| word.has(Cue::AtOnce));
        let [first, second, third] = [(); 3].map(|()| next_words.next().unwrap_or_default());
        // "Nf3 was better" and "21. Bxf5 was threatened" say it after the move.
        let predicate = if first.has(Cue::Verb) && !first.has(Cue::Alternative) {
            first.with(second).with(third)
        } else {
            Cues::default()
        };
        let near = clause.iter().copied().fold(predicate, Cues::with);

        let mut lead = Lead {
            tie: self.tie(),
            is_threat: names_threat(&clause) || predicate.has(Cue::Verb) && second.has(Cue::Threat),
            // "Nf3 is threatened" is about the present, and "White threatened Nf3" is not.
            is_past: if second.has(Cue::Threat) { first } else { near }.has(Cue::Past),
            is_supposed: self.is_conditional
                || self.cues.has(Cue::Supposing)
                || self.cues.has(Cue::Alternative),
            follows_words: self.follows_words,
            intent: Intent::Unstated,
            is_elsewhen: false,
            // "Later, in the diagram, 25. h3" says that the diagram shows that later moment.
            is_moves_away: self.cues.has(Cue::MovesAway) && !self.cues.has(Cue::Diagram),
            is_of_other_position: false,
            is_bare_choice: self.words == usize::from(self.cues.has(Cue::Alternative)),
            is_key: near.has(Cue::Key),
            side: named_side(&clause),
            names_mover: clause
                .iter()
                .take_while(|word| is_transparent(**word))
                .any(|word| word.side().is_some()),
            suggests_black: false,
            mention: self.mention,
        };
        if !is_numbered {
            lead.intent = match lead.tie {
                Tie::First | Tie::Apart => self.opening_intent(&lead, &clause, near),
                Tie::Close | Tie::SameSentence | Tie::Alternative => self.later_intent(&clause),
            };
            lead.is_elsewhen = lead.intent != Intent::Unstated
                && (self.mention.is_some() || names_other_time(before, after));
        }
        lead
    }

    /// The intent of the first run in its sentence. `clause` has the words before it, last first,
    /// and `near` has those after it too.
    fn opening_intent(self, lead: &Lead, clause: &[Cues], near: Cues) -> Intent {
        let word = governing_word(clause).unwrap_or_default();
        let is_condition = word.has(Cue::Supposing) || self.is_conditional && self.words == 1;
        // "Had White played Nf3" may go back any number of moves.
        let is_condition = is_condition && !word.has(Cue::Past);
        // In "If he takes, Nf3 is best", a move in words has come first.
        if (self.cues.has(Cue::Supposing) || self.is_conditional) && !is_condition {
            return Intent::Unstated;
        }
        // Who prevents or intends something is not known if a side is named in another clause.
        let is_subject_clear = lead.side.is_some() || self.cues.side().is_none();
        if !is_subject_clear && (word.has(Cue::Preventing) || word.has(Cue::Intending)) {
            Intent::Unstated
        } else if lead.is_threat || word.has(Cue::Preventing) {
            Intent::Prevented
        } else if word.has(Cue::Intending) {
            Intent::Intended
        } else if near.has(Cue::Preferred) || word.has(Cue::Missed) {
            Intent::Instead
        } else if !is_condition && !word.has(Cue::Denial) && self.words > 0 {
            Intent::Unstated
        } else if near.has(Cue::Missed) {
            Intent::Instead
        } else if near.has(Cue::Then) {
            Intent::Then
        } else if near.has(Cue::Now) {
            Intent::Now
        } else {
            Intent::Supposed
        }
    }

    /// The intent of a run that comes after another in its sentence.
    fn later_intent(self, clause: &[Cues]) -> Intent {
        let has_only_clause = clause.len() == self.words;
        match governing_word(clause) {
            _ if clause.first().is_some_and(|word| word.has(Cue::Towards)) => Intent::Unstated,
            Some(word) if word.has(Cue::Answer) => Intent::Answer,
            Some(word) if word.has(Cue::Sequel) && has_only_clause => {
                // What "would be followed by" names is the reply.
                let is_open = word.has(Cue::Joining) || self.cues.has(Cue::Verb);
                if is_open { Intent::Sequel } else { Intent::FollowUp }
            }
            None if self.words == 0 && !self.has_comma => Intent::Answer,
            None if has_only_clause && self.follows_if => Intent::Answer,
            None if self.words == 0 => Intent::Sequel,
            _ => Intent::Unstated,
        }
    }
}

/// Whether a clause ends like "the threat is", or "threatens to win a piece by". The move after "he
/// ignores the threat with" or "he meets the threat by" is no threat.
fn names_threat(clause: &[Cues]) -> bool {
    let Some(index) = clause.iter().position(|word| word.has(Cue::Threat)) else { return false };
    let is_link =
        |word: &Cues| word.has(Cue::Joining) || word.has(Cue::Playing) && !word.has(Cue::Condition);
    let is_verb = index >= 2
        && clause[index - 1].has(Cue::Towards)
        && !clause.get(index + 1).is_some_and(|word| word.has(Cue::Article));
    clause[..index].iter().all(is_link) || is_verb && clause[0].has(Cue::Means)
}

/// Whose move the clause before it says that it is. In "Black must prevent Nf3", it is White's.
fn named_side(clause: &[Cues]) -> Option<Color> {
    let (index, side) =
        clause.iter().enumerate().find_map(|(at, word)| Some((at, word.side()?)))?;
    let is_prevented = clause[..index].iter().any(|word| word.has(Cue::Preventing));
    Some(if is_prevented { !side } else { side })
}

/// Whether a word leaves it to an earlier one to say when a move is made.
fn is_transparent(word: Cues) -> bool {
    word.side().is_some()
        || [Cue::Joining, Cue::Playing, Cue::Article, Cue::Means, Cue::Now, Cue::Then]
            .iter()
            .any(|&cue| word.has(cue))
}

/// The last word before a run that says when it is played: "because" in "because White plays Nf3".
fn governing_word(clause: &[Cues]) -> Option<Cues> {
    let is_link = |word: Cues| word.has(Cue::Answer) || word.has(Cue::Sequel);
    clause.iter().copied().find(|&word| is_link(word) || !is_transparent(word))
}

/// What the sentence of a run has before it and after it.
fn sentence_around<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    /// A longer sentence is looked at only so far on each side.
    const REACH: usize = 300;
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..];
    let after = &after[..after.floor_char_boundary(REACH)];
    let start = sentence_ends(before).next_back().unwrap_or(0);
    let end = sentence_ends(after).next().unwrap_or(after.len());
    (&before[start..], &after[..end])
}

/// Whether the offset `at` of `text` is in the same sentence as the run at `run`.
pub(super) fn is_in_sentence_of(run: &Range<usize>, text: &str, at: usize) -> bool {
    let (before, after) = sentence_around(&text[..run.start], &text[run.end..]);
    (run.start - before.len()..run.end + after.len()).contains(&at)
}

/// Whether a move with a plain number may be Black's, going by the text before and after it.
pub(super) fn suggests_black(before: &str, after: &str) -> bool {
    ends_with_loose_dots(before) || is_said_of_black(before, after)
}

/// In "if ...4. d5", Black's dots stand on the wrong side of the number. Dots that touch a word, as
/// in "and yet... 4. d5", are only a pause.
fn ends_with_loose_dots(text: &str) -> bool {
    let text = text.trim_end();
    let Some(words) = text.strip_suffix('…').or(text.strip_suffix("...")) else { return false };
    !words.ends_with(|last: char| last.is_alphanumeric() || ".…!?".contains(last))
}

/// Whether a move's own clause names Black, as that of "4. d5 was Black's best" does.
fn is_said_of_black(before: &str, after: &str) -> bool {
    let (before, after) = sentence_around(before, after);
    // In "After 4. d5 Black has no good move", the rest of the sentence is about the reply.
    if Cue::Condition.is(word_before(before, before.len())) {
        return false;
    }
    let ends_clause = |symbol: char| symbol.is_ascii_digit() || ",;:(".contains(symbol);
    let clause = words(after.split(ends_clause).next().unwrap_or_default());
    // In "4. d5 and Black is cramped", another clause starts at "and".
    let mut predicate = clause.take_while(|word| !Cue::Sequel.is(word));
    // As in "For Black, 4. d5 is best".
    let is_short_lead =
        words(before).nth(FEW_WORDS).is_none() && !before.contains(char::is_numeric);
    let is_black = |word| Cue::Black.is(word);
    predicate.any(is_black) || is_short_lead && words(before).any(is_black)
}

/// Whether the sentence around a run says "later", "often", "on move 5" or "his 19th".
fn names_other_time(before: &str, after: &str) -> bool {
    let (before, after) = sentence_around(before, after);
    let mut last = Cues::default();
    words(before).chain(words(after)).any(|word| {
        let follows_move = std::mem::replace(&mut last, Cues::of(word)).has(Cue::Move);
        let ending = word.trim_start_matches(|own: char| own.is_ascii_digit());
        let is_ordinal = ending.len() < word.len()
            && (follows_move || !ending.is_empty() && ending.chars().all(char::is_lowercase));
        is_ordinal || last.has(Cue::Elsewhen)
    })
}

/// The offset after each sentence of `text`.
pub(super) fn sentence_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let marks = memchr::memchr3_iter(b'.', b'!', b'?', text.as_bytes());
    marks.map(|at| at + 1).filter(|&end| ends_sentence(text, end))
}

/// Whether the mark before `end` ends a sentence, as that of "Diag. 3" does not.
fn ends_sentence(text: &str, end: usize) -> bool {
    let after = text[end..].trim_start_matches(['"', '”', ')']);
    let next = after.trim_start();
    let is_abbreviation = || {
        let word = Cues::of(word_before(text, end - 1));
        word.has(Cue::Diagram) || word.has(Cue::Number)
    };
    after.starts_with(is_space)
        && !next.starts_with(char::is_lowercase)
        && !(next.starts_with(char::is_numeric) && is_abbreviation())
}
