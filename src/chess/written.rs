//! A move as it is written, before any board gives it a meaning.

use shakmaty::san::Suffix;
use shakmaty::{CastlingSide, Chess, Move, MoveList, Position as _, Role, Square};

use super::algebraic::Algebraic;
use super::plain;
use super::{Descriptive, Origins, Vague};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) form: Form,
    /// The check or mate that the source claims.
    pub(crate) suffix: Option<Suffix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Algebraic(Algebraic),
    Descriptive(Descriptive),
    Vague(Vague),
    /// Old books write "Castles" without the wing.
    Castle(Option<CastlingSide>),
    Drop(Role, Square),

    Null,
}

impl Written {
    /// Whether it is only a square, like `e4`, and so may name a place.
    pub(crate) fn is_bare_square(&self) -> bool {
        let Form::Algebraic(written) = self.form else { return false };
        (written.role, written.file, written.promotion, self.suffix) == (None, None, None, None)
    }

    /// The man that moves, if the notation names one.
    pub(crate) fn mover(&self) -> Option<Role> {
        match self.form {
            Form::Algebraic(written) => written.role,
            Form::Descriptive(written) => Some(written.mover.role),
            Form::Vague(_) | Form::Castle(_) | Form::Drop(..) | Form::Null => None,
        }
    }

    pub(crate) fn claims_mate(&self) -> bool {
        self.suffix == Some(Suffix::Checkmate)
    }

    /// Whether it is in the notation of old English books.
    pub(crate) fn is_old_style(&self) -> bool {
        matches!(
            self.form,
            Form::Descriptive(_) | Form::Vague(Vague { files: None, .. }) | Form::Castle(None)
        )
    }

    /// Whether the notation says that the move captures.
    pub(crate) fn captures(&self) -> bool {
        match self.form {
            Form::Algebraic(written) => written.captures,
            Form::Descriptive(written) => written.captures(),
            Form::Vague(written) => written.captures,
            Form::Castle(_) | Form::Drop(..) | Form::Null => false,
        }
    }

    /// Every legal move that the notation can mean. A missing or false capture or check sign is
    /// forgiven here; callers that have less to go on can ask [`Self::claims_hold`] as well.
    pub(crate) fn candidates(&self, board: &Chess, origins: &Origins) -> MoveList {
        let mut moves = match self.form {
            Form::Algebraic(written) => written.candidates(board),
            Form::Descriptive(written) => written.candidates(board, origins),
            Form::Vague(written) => written.candidates(board),
            Form::Castle(Some(wing)) => board.castling_moves(wing),
            Form::Castle(None) => {
                board.legal_moves().into_iter().filter(|m| m.is_castle()).collect()
            }
            Form::Drop(..) | Form::Null => MoveList::new(),
        };
        // Writers leave out what a check, or the lack of one, already settles.
        if moves.len() > 1 && (self.suffix.is_some() || !matches!(self.form, Form::Vague(_))) {
            let fits = |m: &Move| gives_check(board, *m) == self.suffix.is_some();
            if moves.iter().any(fits) {
                moves.retain(|m| fits(m));
            }
        }
        moves
    }

    /// The move, where that is quickly told. Otherwise there are the [`Self::candidates`].
    pub(crate) fn plain_meaning(&self, board: &Chess) -> Option<Move> {
        let Form::Algebraic(written) = &self.form else { return None };
        plain::meaning(written, board)
    }

    /// Whether it is quickly told that there are no [`Self::candidates`].
    pub(crate) fn is_out_of_reach(&self, board: &Chess) -> bool {
        matches!(&self.form, Form::Algebraic(written) if plain::is_out_of_reach(written, board))
    }

    /// Whether `chosen` captures, checks and mates as the notation says.
    pub(crate) fn claims_hold(&self, board: &Chess, chosen: Move) -> bool {
        let ends_as_said = |suffix| {
            let mut after = board.clone();
            after.play_unchecked(chosen);
            if suffix == Suffix::Checkmate { after.is_checkmate() } else { after.is_check() }
        };
        (chosen.is_capture() || !self.captures()) && self.suffix.is_none_or(ends_as_said)
    }

    /// Whether `chosen` captures, though the notation would say so and does not.
    pub(crate) fn omits_capture(&self, chosen: Move) -> bool {
        let Form::Algebraic(written) = self.form else { return false };
        chosen.is_capture() && !written.captures && written.from().is_none()
    }
}

fn gives_check(board: &Chess, chosen: Move) -> bool {
    let mut after = board.clone();
    after.play_unchecked(chosen);
    after.is_check()
}
