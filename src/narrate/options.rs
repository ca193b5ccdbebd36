//! The choices that hold for a whole book, and the moves that they make.

use std::sync::Arc;

use shakmaty::{Chess, Move};

use crate::chess::PlayedFen;
use crate::language::Direction;
use crate::rotn::Dialect;
use crate::script::SpokenMove;
use crate::speech::{MOVE_BYTES, Played, Register, Speaker};

/// How a whole book is narrated.
#[derive(Debug, Clone)]
pub(crate) struct NarrationOptions {
    pub(crate) speaker: Speaker,
    /// `None` leaves ROTN out.
    pub(crate) dialect: Option<Dialect>,
    pub(crate) has_solutions_at_end: bool,
    /// Whether moves and figures carry their FEN, for the explorable board.
    pub(crate) with_fens: bool,
    /// The primary language of the book and its direction, which no passage need repeat.
    pub(crate) language: String,
    pub(crate) direction: Direction,
}

impl NarrationOptions {
    /// A move that has been played on a board.
    pub(super) fn played(
        &self,
        before: &Chess,
        chosen: Move,
        after: &Chess,
        register: Register,
    ) -> SpokenMove {
        let played = Played::leading_to(after, before, chosen);
        let mut words = String::with_capacity(MOVE_BYTES);
        self.speaker.write_played(&mut words, played, register);
        SpokenMove { uci: Some(played.uci()), fen: self.fen(after), ..unplayed(words) }
    }

    pub(super) fn fen(&self, board: &Chess) -> Option<Arc<str>> {
        self.with_fens.then(|| PlayedFen::of(board).as_str().into())
    }
}

/// A move that has only words, and no board.
pub(super) fn unplayed(words: String) -> SpokenMove {
    SpokenMove { words, ..SpokenMove::default() }
}
