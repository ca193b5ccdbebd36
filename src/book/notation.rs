//! Chess notation in running text.

use std::ops::Range;

use shakmaty::{Role, Square};

use crate::chess::{Annotation, Man, Outcome, SquareName};

/// Names a move in prose. With it, the games of the book say on which board it was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MoveId(pub(crate) u32);

/// Names a diagram in prose, as [`MoveId`] does a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DiagramId(pub(crate) u32);

/// A token, and where it is in the [`Flat`](super::Flat) text of its paragraph.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lexeme {
    pub(crate) token: Token,
    start: u32,
    length: u16,
    pub(crate) starts_run: bool,
    /// Whether its line or cell holds nothing but moves.
    pub(crate) is_score: bool,
}

impl Lexeme {
    pub(crate) fn new(token: Token, range: Range<usize>) -> Self {
        let length = u16::try_from(range.len()).unwrap_or(0);
        Self { token, start: range.start as u32, length, starts_run: false, is_score: false }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    /// The part of it that lies in `cell`, with its range counted from the start of that.
    pub(crate) fn within(self, cell: Range<usize>) -> Self {
        let Range { start, end } = self.range();
        let token = if start < cell.start { Token::Remainder } else { self.token };
        let part =
            Self::new(token, start.saturating_sub(cell.start)..end.min(cell.end) - cell.start);
        Self { token, start: part.start, length: part.length, ..self }
    }

    pub(crate) fn move_id(self) -> Option<MoveId> {
        if let Token::Move(id) = self.token { Some(id) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u16),
    /// Dots with no number, which say that the next move is Black's.
    Ellipsis,
    /// Dots that only fill the place of a move yet to come, or the brace of a comment.
    Filler,
    /// The end of a token that has started in the cell before.
    Remainder,
    /// Whatever stands where a move is due, even if nothing of it can be read.
    Move(MoveId),
    /// A man called by its square, as in "the Bg2".
    ManOn(Role, Square),
    Annotation(Annotation),
    Outcome(Outcome),
    Figurine(Role),
    /// A further square of a manoeuvre.
    Waypoint(Square),
    /// The same in descriptive notation.
    NamedWaypoint(SquareName),
    /// A square in descriptive notation, such as `KB3`.
    Square(SquareName),
    /// A man in descriptive notation, such as `QBP`.
    Man(Man),
    /// The `/ii` or `(b)` that calls a note.
    NoteMark,
}
