//! Moves that do not name their square: `Q. checks`, `K moves`, `c7xN`, `exd`.

use shakmaty::{Chess, File, MoveList, Position as _, Role, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Vague {
    pub(crate) role: Role,
    pub(crate) from: Option<Square>,
    /// The files from which and to which a pawn captures.
    pub(crate) files: Option<(File, File)>,
    pub(crate) captures: bool,
    pub(crate) victim: Option<Role>,
    pub(crate) promotion: Option<Role>,
}

impl Vague {
    /// Any move of this kind of man.
    pub(super) fn of(role: Role) -> Self {
        Self { role, from: None, files: None, captures: false, victim: None, promotion: None }
    }

    pub(super) fn candidates(&self, board: &Chess) -> MoveList {
        let mut moves = board.legal_moves();
        moves.retain(|candidate| {
            candidate.role() == self.role
                && !candidate.is_castle()
                && self.from.is_none_or(|from| candidate.from() == Some(from))
                && self.files.is_none_or(|(from, to)| {
                    candidate.from().map(Square::file) == Some(from) && candidate.to().file() == to
                })
                && (candidate.is_capture() || !self.captures)
                && self.victim.is_none_or(|victim| candidate.capture() == Some(victim))
                && self.promotion.is_none_or(|role| candidate.promotion() == Some(role))
        });
        moves
    }
}
