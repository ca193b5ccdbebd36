//! How good a book is.

use std::collections::BTreeMap;

use crate::book::Tally;
use crate::diagnostic::Code;

/// What has become of the diagrams and moves of a book, or of one of its files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Diagrams whose position the source gives: as text, in a chess font, or by its moves.
    pub diagrams_given: usize,
    /// Diagrams that were read from a picture, and that the moves before them lead to.
    pub diagrams_confirmed: usize,
    /// Diagrams that were read from a picture, and that nothing has confirmed.
    pub diagrams_read: usize,
    /// Diagrams that could not be read, and pictures with neither a position nor a description.
    pub diagrams_missing: usize,
    /// Moves that were played on a board.
    pub moves_played: usize,
    /// Moves that are spoken as their notation has them, with no board.
    pub moves_spoken: usize,
    /// What stands where a move must be, or looks like a numbered move,
    /// and is left as it was written.
    pub moves_raw: usize,
    /// How many diagnostics of each kind were reported.
    pub diagnostics: BTreeMap<Code, usize>,
}

impl Coverage {
    pub(crate) fn add(&mut self, tally: &Tally) {
        self.diagrams_given += tally.diagrams - tally.confirmed - tally.unchecked;
        self.diagrams_confirmed += tally.confirmed;
        self.diagrams_read += tally.unchecked;
        self.diagrams_missing += tally.undescribed + tally.unreadable;
        self.moves_played += tally.played;
        self.moves_spoken += tally.spoken;
        self.moves_raw += tally.raw;
    }
}
