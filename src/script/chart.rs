//! How the moves of a game hang together, for the explorable board.

use crate::book::MoveId;

/// A game whose moves were given, as those of a PGN are. It comes after the blocks of that game.
#[derive(Debug, Clone, Default)]
pub(crate) struct GameChart {
    /// No other game in its part of the book has the same.
    pub(crate) key: usize,
    /// The FEN from which it starts.
    pub(crate) start: String,
    /// For each stop, the index of the one before it. The first stands for the start.
    pub(crate) stops: Vec<(usize, StopRank)>,
    /// Its result as a sentence.
    pub(crate) result: Option<String>,
    /// Whether its main line goes on with moves that have no board.
    pub(crate) is_lost: bool,
}

/// Of the moves from one position, stepping follows the first in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StopRank {
    Main,
    Variation,
    /// A move in a comment.
    Remark,
}

/// A position of a charted game.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ChartStop {
    game: u32,
    stop: u32,
}

impl ChartStop {
    pub(crate) fn new(game: usize, stop: usize) -> Self {
        Self { game: game as u32, stop: stop as u32 }
    }

    pub(crate) fn game(self) -> usize {
        self.game as usize
    }

    pub(crate) fn stop(self) -> usize {
        self.stop as usize
    }
}

/// What a diagram shows of the book's games.
#[derive(Debug, Clone, Copy)]
pub(crate) enum FigureTie {
    Charted(ChartStop),
    /// Moves in prose lead to it. They are near the move that comes next in the text.
    Reached(MoveId),
    /// Moves in prose start from it, no sooner than the one that comes next in the text.
    Starts(MoveId),
}
