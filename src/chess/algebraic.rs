//! A move that names its target by file and rank.

use shakmaty::attacks::attacks;
use shakmaty::{Bitboard, Chess, Color, File, Move, MoveList, Position as _, Rank, Role, Square};

use super::letters::Letters;
use super::symbols::{CAPTURES, DASHES, file, piece, promotion, square, take, without_en_passant};

/// Short or long algebraic notation, or UCI.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Algebraic {
    pub(crate) role: Option<Role>,
    pub(crate) file: Option<File>,
    pub(crate) rank: Option<Rank>,
    pub(crate) captures: bool,
    /// The man taken, as in `BxNd5`.
    pub(crate) victim: Option<Role>,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
}

impl Algebraic {
    pub(super) fn parse(text: &str, letters: Letters) -> Option<(Self, &str)> {
        let (role, rest) =
            piece(text, letters).map_or((None, text), |(role, rest)| (Some(role), rest));
        let (mut file, mut rank, rest) = origin(rest, role);
        let captures = rest.starts_with(CAPTURES);
        let joined = rest.strip_prefix(CAPTURES).or_else(|| rest.strip_prefix(DASHES));
        // A line may end at the dash.
        let joined = joined.map(|rest| {
            rest.strip_prefix(['\n', ' ']).filter(|_| !captures && role.is_some()).unwrap_or(rest)
        });
        let named = joined
            .filter(|_| captures)
            .and_then(|rest| piece(rest, letters))
            .filter(|(_, rest)| square(rest).is_some());
        let (victim, joined) =
            named.map_or((None, joined), |(victim, rest)| (Some(victim), Some(rest)));
        // A dash joins a piece or a whole square to the target, as in `Nb-d2`. `a-b1` is no move.
        let may_join = captures || role.is_some() || file.is_some() == rank.is_some();
        let (to, captures, rest) = match square(joined.unwrap_or(rest)) {
            Some((to, rest))
                if (may_join || joined.is_none()) && (role.is_some() || file.is_some()) =>
            {
                (to, captures, rest)
            }
            _ => (Square::from_coords(file.take()?, rank.take()?), false, rest),
        };
        let is_pawn = role.is_none_or(|role| role == Role::Pawn);
        let promoted = promotion(rest, letters).filter(|_| {
            // Only UCI, which gives both squares, has the new piece in lower case.
            is_pawn && is_back_rank(to) && (rank.is_some() || !rest.starts_with(char::is_lowercase))
        });
        let (promotion, rest) = promoted.map_or((None, rest), |(role, rest)| (Some(role), rest));
        let rest = if is_pawn { without_en_passant(rest) } else { rest };
        Some((Self { role, file, rank, captures, victim, to, promotion }, rest))
    }

    pub(crate) fn from(&self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    /// Whether it gives both squares, and its man could go from one to the other on an empty board.
    pub(crate) fn has_possible_path(&self) -> bool {
        let Some(from) = self.from() else { return false };
        match self.role {
            None | Some(Role::Pawn) if self.captures => {
                from.file().distance(self.to.file()) == 1
                    && from.rank().distance(self.to.rank()) == 1
            }
            None | Some(Role::Pawn) => {
                from.file() == self.to.file() && (1..=2).contains(&from.distance(self.to))
            }
            Some(role) => attacks(from, role.of(Color::White), Bitboard::EMPTY).contains(self.to),
        }
    }

    fn mover(&self, board: &Chess) -> Role {
        self.role.or_else(|| board.board().role_at(self.from()?)).unwrap_or(Role::Pawn)
    }

    fn fits(&self, role: Role, candidate: &Move) -> bool {
        // A pawn named by no file stays on its own, unless the move says that it captures.
        let own_file = (role == Role::Pawn && !self.captures).then(|| self.to.file());
        candidate.promotion() == self.promotion
            && self.victim.is_none_or(|victim| candidate.capture() == Some(victim))
            && candidate.from().is_some_and(|from| {
                self.file.or(own_file).is_none_or(|file| file == from.file())
                    && self.rank.is_none_or(|rank| rank == from.rank())
            })
    }

    pub(super) fn candidates(&self, board: &Chess) -> MoveList {
        let role = self.mover(board);
        let mut moves = board.san_candidates(role, self.to);
        moves.retain(|candidate| self.fits(role, candidate));
        if moves.is_empty()
            && role == Role::King
            && self.from() == board.board().king_of(board.turn())
        {
            let lands_here = |m: &Move| {
                m.castling_side()
                    .is_some_and(|wing| m.to() == self.to || wing.king_to(board.turn()) == self.to)
            };
            moves.extend(board.legal_moves().into_iter().filter(lands_here));
        }
        moves
    }
}

/// The file and rank at the start of `text`. Those of a knight or a rook may be set off, as in
/// `N(b)d2`, `R(a1)-d1` and `N/bd7`. In a study, `K(b)c6` is a choice of two squares instead.
fn origin(text: &str, role: Option<Role>) -> (Option<File>, Option<Rank>, &str) {
    fn bare(text: &str) -> (Option<File>, Option<Rank>, &str) {
        let (file, rest) = file(text).map_or((None, text), |(file, rest)| (Some(file), rest));
        let (rank, rest) = take(rest, Rank::from_char);
        (file, rank, rest)
    }
    let is_one_of_two = matches!(role, Some(Role::Knight | Role::Rook));
    let Some(inner) = text.strip_prefix(['(', '/']).filter(|_| is_one_of_two) else {
        return bare(text);
    };
    let (file, rank, rest) = bare(inner);
    // In the solution of a problem, `R/fxe4` is a choice of two moves.
    let rest = match text.starts_with('(') {
        true => rest.strip_prefix(')'),
        false => Some(rest).filter(|rest| !rest.starts_with(CAPTURES)),
    };
    // With no target after it, `N(f3)` only says where a knight stands.
    let has_target = |rest: &&str| {
        square(rest.trim_start_matches(CAPTURES).trim_start_matches(DASHES)).is_some()
    };
    rest.filter(has_target).map_or((None, None, text), |rest| (file, rank, rest))
}

fn is_back_rank(square: Square) -> bool {
    matches!(square.rank(), Rank::First | Rank::Eighth)
}
