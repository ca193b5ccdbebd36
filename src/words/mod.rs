//! The words that the program looks for in a text, and how it finds them. They are data, in one
//! file a language in `templates/cues`.
//!
//! A book may mix languages or name none, so the words of all languages count at once.

mod around;
mod cues;
mod lists;
mod ordinals;
mod phrases;

pub(crate) use crate::stand_ins::{BOUNDARY, OBSTACLE};
pub(crate) use around::{
    clause_before, is_alone, is_column_gap, is_numeral, is_space, skip_space, word_after,
    word_before, words,
};
pub(crate) use cues::{
    Cue, Cues, announces_solutions, is_division, is_solutions_heading, is_solutions_line,
};
pub(crate) use ordinals::ordinal;
pub(crate) use phrases::{Phrase, phrases_in};

/// Reads the lists now, and not when the first word is looked up.
pub(crate) fn load_lists() {
    Cues::of("");
    phrases_in("");
}
