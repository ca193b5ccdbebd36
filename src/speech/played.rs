//! Moves that are played on a board.

use shakmaty::san::{San, Suffix};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, Move, Position as _, Role, Square, attacks};

use super::move_forms::MoveKind;
use super::pack::MoveWords;
use super::template::push_any;
use super::{MoveStyle, Register, Slot, Speaker, capitalise};
use crate::chess::role_index;

/// Room for the words of nearly any move.
pub(crate) const MOVE_BYTES: usize = 96;

/// A legal move with all that is needed to speak it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Played<'a> {
    pub(crate) before: &'a Chess,
    pub(crate) chosen: Move,
    /// Worked out from the board, never taken from the source.
    suffix: Option<Suffix>,
}

impl<'a> Played<'a> {
    pub(crate) fn new(before: &'a Chess, chosen: Move) -> Self {
        let mut after = before.clone();
        after.play_unchecked(chosen);
        Self::leading_to(&after, before, chosen)
    }

    /// For a caller that has played the move already.
    pub(crate) fn leading_to(after: &Chess, before: &'a Chess, chosen: Move) -> Self {
        let suffix = after.is_check().then(|| {
            if !can_flee(after) && after.legal_moves().is_empty() {
                Suffix::Checkmate
            } else {
                Suffix::Check
            }
        });
        Self { before, chosen, suffix }
    }

    pub(crate) fn uci(self) -> UciMove {
        let is_castle = self.chosen.is_castle();
        self.chosen.to_uci(if is_castle {
            self.before.castles().mode()
        } else {
            CastlingMode::Standard
        })
    }
}

/// Whether the king of the side to move has a safe square, as he has after most checks.
fn can_flee(position: &Chess) -> bool {
    let (board, side) = (position.board(), position.turn());
    let Some(king) = board.king_of(side) else { return false };
    let occupied = board.occupied().without(king);
    let mut squares = (attacks::king_attacks(king) & !position.us()).into_iter();
    squares.any(|square| board.attacks_to(square, !side, occupied).is_empty())
}

/// When a style names the square that a man comes from.
#[derive(Debug, Clone, Copy)]
pub(super) enum OriginRule {
    Always,
    UnlessOnlyMan,
    IfAmbiguous,
}

impl OriginRule {
    fn is_named(self, Played { before, chosen, .. }: Played<'_>) -> bool {
        match self {
            Self::Always => true,
            Self::UnlessOnlyMan => before.our(chosen.role()).more_than_one(),
            Self::IfAmbiguous => before
                .san_candidates(chosen.role(), chosen.to())
                .iter()
                .any(|other| other.from() != chosen.from()),
        }
    }
}

impl Speaker {
    pub(crate) fn write_played(&self, out: &mut String, played: Played<'_>, register: Register) {
        if self.keeps_notation() {
            return self.write_san(out, played);
        }
        if register == Register::Phrase {
            return self.write_in_style(out, played, register);
        }
        let start = out.len();
        match (self.moves == MoveStyle::Abridged).then(|| self.only_of_its_sort(played)).flatten() {
            Some(words) => out.push_str(words),
            None => self.write_in_style(out, played, register),
        }
        push_any(out, &self.style.end);
        capitalise(out, start);
    }

    pub(crate) fn played(&self, before: &Chess, chosen: Move, register: Register) -> String {
        let mut words = String::with_capacity(MOVE_BYTES);
        self.write_played(&mut words, Played::new(before, chosen), register);
        words
    }

    fn write_in_style(&self, out: &mut String, played: Played<'_>, register: Register) {
        let (style, origin) = match register {
            Register::Sentence => (self.style, self.origin),
            Register::Phrase => (&self.pack.moves.phrase, OriginRule::Always),
        };
        let (chosen, side) = (played.chosen, played.before.turn());
        if let Some(wing) = chosen.castling_side() {
            out.push_str(&style.castles[self.party(side)][usize::from(wing.is_queen_side())]);
            return style.write_ending(out, None, played.suffix);
        }
        let kind = MoveKind { register, side, chosen, names_origin: origin.is_named(played) };
        let make = || kind.form(style, self.party(side), self.party(!side));
        let to = chosen.to();
        let from = chosen.from().unwrap_or(to);
        self.forms.get_or_make(kind, make).write(out, |slot, out| {
            let square = match slot {
                Slot::From => from,
                Slot::To => to,
                // The pawn that is taken en passant.
                _ => Square::from_coords(to.file(), from.rank()),
            };
            self.write_styled_square(out, square, style, side);
        });
        style.write_ending(out, chosen.promotion(), played.suffix);
    }

    #[inline]
    fn write_styled_square(
        &self,
        out: &mut String,
        square: Square,
        style: &MoveWords,
        mover: Color,
    ) {
        let Some(names) = &style.squares else { return self.write_square(out, square) };
        names.name.write(out, |slot, out| match slot {
            Slot::File => out.push_str(&names.files[square.file() as usize]),
            _ => out.push_str(&names.ranks[mover.relative_rank(square.rank()) as usize]),
        });
    }

    /// "White checks" and the like, where no other legal move would fit those words.
    fn only_of_its_sort(&self, played: Played<'_>) -> Option<&'static str> {
        let only = &self.pack.moves.only;
        let is_only = |fits: fn(Played<'_>) -> bool| {
            let fits_too = |other: &&Move| fits(Played::new(played.before, **other));
            fits(played) && played.before.legal_moves().iter().filter(fits_too).count() == 1
        };
        let words = if played.suffix == Some(Suffix::Checkmate) {
            // No other short form may hide a mate.
            is_only(|m| m.suffix == Some(Suffix::Checkmate)).then_some(&only.checkmates)?
        } else if is_only(|m| m.suffix.is_some()) {
            &only.checks
        } else if is_only(|m| m.chosen.is_castle()) {
            &only.castles
        } else {
            is_only(|m| m.chosen.is_capture()).then_some(&only.captures)?
        };
        Some(&words[self.party(played.before.turn())])
    }

    fn write_san(&self, out: &mut String, played: Played<'_>) {
        let letter = |symbol: char| match Role::from_char(symbol) {
            Some(role) if symbol.is_ascii_uppercase() => {
                self.letters().alphabet()[role_index(role)].into()
            }
            _ => symbol,
        };
        out.extend(San::from_move(played.before, played.chosen).to_string().chars().map(letter));
        out.extend(played.suffix.map(Suffix::char));
    }
}

impl MoveWords {
    #[inline]
    pub(super) fn write_ending(
        &self,
        out: &mut String,
        promotion: Option<Role>,
        suffix: Option<Suffix>,
    ) {
        // The list of promotions has no king.
        let promoted =
            promotion.and_then(|role| self.promotion.get(role_index(role).checked_sub(1)?));
        if let Some(words) = promoted {
            out.push_str(words);
        }
        match suffix {
            Some(Suffix::Check) => out.push_str(&self.check),
            Some(Suffix::Checkmate) => out.push_str(&self.checkmate),
            None => {}
        }
    }
}
