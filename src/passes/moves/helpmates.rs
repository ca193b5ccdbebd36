//! The solution of a helpmate writes Black's move first, where any other text has White's.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{word_before, words};
use crate::book::{NotationToken, NumberWording, Token};
use crate::passes::cues::Cue;
use crate::pattern::pattern;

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
        static STIPULATION: LazyLock<Regex> = pattern!(r"[#‡≠] ?[1-9]| (?:in|en) ");
        let start = &text[..text.floor_char_boundary(STIPULATION_BYTES)];
        let asks_for_help = |found: regex::Match<'_>| {
            let word = word_before(start, found.start());
            let is_sign = !found.as_str().starts_with(' ');
            if Cue::Helpmate.is(word) || is_sign && word.eq_ignore_ascii_case("h") {
                return Some(true);
            }
            (Cue::Mate.is(word) || is_sign && ["", "s"].contains(&word)).then_some(false)
        };
        match STIPULATION.find_iter(start).find_map(asks_for_help) {
            Some(true) if self != Self::Section || is_heading => Self::Stipulated,
            None if is_heading && words(start).any(|word| Cue::Helpmate.is(word)) => Self::Section,
            // "Problem 3" and "Solution" are still about what was stipulated above them.
            None if is_heading
                && !words(start).any(|word| {
                    Cue::Solution.is(word) || self == Self::Section && Cue::Problem.is(word)
                }) =>
            {
                Self::Outside
            }
            Some(false) => Self::Outside,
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

/// Keeps the words for a token from naming the side that its place would usually mean.
pub(super) fn omit_side(notation: &mut NotationToken) {
    notation.is_reply = false;
    if let Token::Number(_, wording) | Token::Ellipsis(wording) = &mut notation.token
        && *wording == NumberWording::WithSide
    {
        *wording = NumberWording::Plain;
    }
}
