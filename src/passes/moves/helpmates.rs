//! The solution of a helpmate writes Black's move first, where any other text has White's.

use super::words::{word_before, words};
use crate::book::{NotationToken, NumberWording, Token};
use crate::passes::cues::{Cue, Cues};

/// A stipulation stands by itself or starts its paragraph.
const STIPULATION_BYTES: usize = 80;

/// Whether the text is about a helpmate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum HelpmateScope {
    #[default]
    Outside,
    /// A heading has said so of all the problems under it.
    Section,
    /// A stipulation has said so, and its diagram may be still to come.
    Stipulated,
    /// Its diagram or its moves have come, so the next diagram is another problem.
    Shown,
}

impl HelpmateScope {
    pub(super) fn after_text(self, text: &str, is_heading: bool) -> Self {
        let start = &text[..text.floor_char_boundary(STIPULATION_BYTES)];
        let heading_has = |cue: Cue| words(start).any(|word| cue.is(word));
        match stipulates_help(start) {
            Some(true) if self != Self::Section || is_heading => Self::Stipulated,
            Some(false) => Self::Outside,
            None if is_heading && heading_has(Cue::Helpmate) => Self::Section,
            // "Solution" and "Problem 3" are still about what was stipulated above them.
            None if is_heading && self != Self::Outside => {
                let is_same_topic = heading_has(Cue::Solution)
                    || self == Self::Section && heading_has(Cue::Problem);
                if is_same_topic { self } else { Self::Outside }
            }
            _ => self,
        }
    }

    pub(super) fn after_moves(self) -> Self {
        if self == Self::Stipulated { Self::Shown } else { self }
    }

    pub(super) fn after_diagram(self) -> Self {
        if self == Self::Shown { Self::Outside } else { self.after_moves() }
    }
}

/// Whether the first stipulation in `text` is like "h#2" or "Helpmate in 2", if it has one.
fn stipulates_help(text: &str) -> Option<bool> {
    let mut marks = memchr::memchr3_iter(b'#', "‡".as_bytes()[0], b'n', text.as_bytes());
    marks.find_map(|at| match text[at..].strip_prefix(['#', '‡', '≠']) {
        Some(moves) => {
            let word = word_before(text, at).to_lowercase();
            let is_stipulation =
                moves.trim_start().starts_with(|digit: char| digit.is_ascii_digit())
                    && ["h", "s", ""].contains(&word.as_str());
            is_stipulation.then(|| word == "h")
        }
        None if text[at..].starts_with("n ") => {
            let lead = text[..at].strip_suffix(" i").or(text[..at].strip_suffix(" e"))?;
            let cues = Cues::of(word_before(lead, lead.len()));
            (cues.has(Cue::Helpmate) || cues.has(Cue::Mate)).then(|| cues.has(Cue::Helpmate))
        }
        None => None,
    })
}

/// Keeps the words for a token from naming the side that its place would usually mean.
pub(super) fn omit_side(notation: &mut NotationToken) {
    notation.is_reply = false;
    if let Token::Number(_, wording) | Token::Ellipsis(wording) = &mut notation.token
        && *wording == NumberWording::WithSide
    {
        *wording = NumberWording::Plain;
    }
}
