//! Rows of moves from a given game, which are nearly all of a collection.
//!
//! Their words stand in one string, and each move is a small value beside it. A row therefore needs
//! no allocation of its own, as a paragraph with its inlines would.

use std::sync::Arc;

use shakmaty::uci::UciMove;

use super::chart::ChartStop;
use super::inline::{ScriptInline, SpokenMove};

#[derive(Debug, Clone, Default)]
pub(crate) struct Score {
    words: String,
    pieces: Vec<ScorePiece>,
}

/// A stretch of the words of a score.
#[derive(Debug, Clone)]
pub(crate) struct ScorePiece {
    start: u32,
    end: u32,
    pub(crate) joint: ScoreJoint,
    pub(crate) kind: PieceKind,
}

/// What lies between a piece and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScoreJoint {
    NewRow,
    Space,
    Nothing,
}

#[derive(Debug, Clone)]
pub(crate) enum PieceKind {
    /// A number, a verdict or any other wording of our own.
    Words,
    /// What the source has in the place of a move.
    Quotation,
    /// With its UCI exactly when it was played on a board.
    Move(Option<UciMove>),
    /// A played move with the FEN after it and its place in its game, for the explorable board.
    ChartedMove(UciMove, Arc<str>, ChartStop),
}

impl Score {
    /// Has room for so many half-moves with their numbers.
    pub(crate) fn for_moves(count: usize) -> Self {
        const BYTES_A_MOVE: usize = 80;
        Self {
            words: String::with_capacity(count * BYTES_A_MOVE),
            pieces: Vec::with_capacity(count + count.div_ceil(2)),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Adds a piece, whose words `write` appends.
    #[inline]
    pub(crate) fn push(
        &mut self,
        joint: ScoreJoint,
        kind: PieceKind,
        write: impl FnOnce(&mut String),
    ) {
        let start = self.words.len() as u32;
        write(&mut self.words);
        let joint = if self.is_empty() { ScoreJoint::NewRow } else { joint };
        self.pieces.push(ScorePiece { start, end: self.words.len() as u32, joint, kind });
    }

    pub(crate) fn ends_with_stop(&self) -> bool {
        self.pieces.last().is_some_and(|last| self.words_of(last).ends_with('.'))
    }

    /// Takes the full stop off a move at its end, so that a verdict such as "a good move" can join
    /// that sentence. Returns whether there was one.
    pub(crate) fn remove_stop_after_move(&mut self) -> bool {
        if !self.ends_with_stop() {
            return false;
        }
        match &mut self.pieces[..] {
            [.., last] if last.is_move() => last.end -= 1,
            [.., before, stop] if before.is_move() && stop.end - stop.start == 1 => {
                self.pieces.pop();
            }
            _ => return false,
        }
        self.words.pop().is_some()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[ScorePiece]> {
        self.pieces.chunk_by(|_, next| next.joint != ScoreJoint::NewRow)
    }

    #[inline]
    pub(crate) fn words_of(&self, piece: &ScorePiece) -> &str {
        &self.words[piece.start as usize..piece.end as usize]
    }

    /// One of its rows as running text, for a writer that has no use for the short form.
    pub(crate) fn inlines(&self, row: &[ScorePiece]) -> Vec<ScriptInline> {
        let mut inlines = Vec::with_capacity(2 * row.len());
        for piece in row {
            if piece.joint == ScoreJoint::Space {
                inlines.push(ScriptInline::Space);
            }
            let words = self.words_of(piece);
            let spoken = |uci| SpokenMove { words: words.into(), uci, ..SpokenMove::default() };
            inlines.push(match &piece.kind {
                PieceKind::Words => ScriptInline::words(words),
                PieceKind::Quotation => ScriptInline::text(words),
                PieceKind::Move(uci) => ScriptInline::Move(spoken(*uci)),
                PieceKind::ChartedMove(uci, fen, stop) => ScriptInline::Move(SpokenMove {
                    fen: Some(Arc::clone(fen)),
                    stop: Some(*stop),
                    ..spoken(Some(*uci))
                }),
            });
        }
        inlines
    }
}

impl ScorePiece {
    fn is_move(&self) -> bool {
        matches!(self.kind, PieceKind::Move(_) | PieceKind::ChartedMove(..))
    }
}
