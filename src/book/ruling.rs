//! What was decided about a move in prose, and why.

use shakmaty::{Chess, Move};

use crate::chess::Ply;

#[derive(Debug, Clone)]
pub(crate) struct Ruling {
    /// Where its run was taken to start.
    pub(crate) basis: Basis,
    pub(crate) is_main: bool,
    pub(crate) starts_run: bool,
    pub(crate) meaning: Result<Meaning, Objection>,
    /// Present on the move at which the board loses the game.
    pub(crate) loss: Option<Loss>,
}

#[derive(Debug, Clone)]
pub(crate) struct Meaning {
    pub(crate) before: Chess,
    pub(crate) chosen: Move,
    /// False where the move is the same on several boards, of which `before` is only one.
    pub(crate) is_only_board: bool,
}

/// What in the text gives a run its position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Basis {
    #[default]
    Nothing,
    Start,
    Diagram,
    NamedDiagram,
    EarlierDiagram,
    Pin,
    MainLine,
    /// The main line, with moves missing in between.
    Gap,
    Variation,
    Bracket,
    Label,
    Threat,
    Several,
}

/// Why a move was not played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Objection {
    #[default]
    NoNumber,
    /// Nothing in the text has a position with its number.
    NoPosition,
    /// Its list numbers every item 1, so it may be a first move or a later one.
    DoubtfulNumber,
    /// It solves a helpmate, in which Black's move is written first.
    Helpmate,
    /// It may start from a picture, or after a move that was not followed or is only in words.
    UnknownPosition,
    /// It does not fit where its run may start, which may be the wrong place.
    Misfit,
    /// It does not fit where it surely belongs, at this ply.
    Slip(Ply),
    /// Moves are missing before it, from this ply on.
    Missing(Ply),
    /// A move before it was not followed.
    AfterLoss,
    /// Too few legal moves bear out a doubtful start or a misprint.
    Unproven,
    Ambiguous,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Loss {
    /// The ply at which a diagram picks the game up again, if one does.
    pub(crate) resumes: Option<Ply>,
}
