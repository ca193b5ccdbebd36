//! The wing on which each piece started, which is how descriptive notation names it.

use shakmaty::{Bitboard, Board, CastlingSide, Color, Move, Role, Square};

use super::WHITE_THEN_BLACK;

/// The squares of pieces known to come from each wing. A piece in neither may be either.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Origins {
    king_side: Bitboard,
    queen_side: Bitboard,
}

impl Origins {
    /// What the board alone tells: a bishop keeps its colour, and two rooks or knights on their
    /// back rank are named by the order in which they stand.
    pub(crate) fn of(board: &Board) -> Self {
        let mut origins = Self::default();
        for side in WHITE_THEN_BLACK {
            let bishops = board.by_piece(side.bishop());
            let kings_colour = side.fold_wb(Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES);
            origins.king_side |= bishops & kings_colour;
            origins.queen_side |= bishops & !kings_colour;
            for role in [Role::Rook, Role::Knight] {
                let pair = board.by_piece(role.of(side)) & side.backrank();
                if let (2, Some(left), Some(right)) = (pair.count(), pair.first(), pair.last()) {
                    origins.queen_side.add(left);
                    origins.king_side.add(right);
                }
            }
        }
        origins
    }

    /// Two of a kind named by where they now stand, as an author who has lost track names them.
    pub(crate) fn by_place(board: &Board) -> Self {
        let mut origins = Self::default();
        for piece in WHITE_THEN_BLACK.into_iter().flat_map(|side| [side.rook(), side.knight()]) {
            let pair = board.by_piece(piece);
            let right_of =
                |square: Square| pair.into_iter().any(|other| other.file() < square.file());
            let left_of =
                |square: Square| pair.into_iter().any(|other| other.file() > square.file());
            origins.king_side.extend(pair.into_iter().filter(|&square| right_of(square)));
            origins.queen_side.extend(pair.into_iter().filter(|&square| left_of(square)));
        }
        origins
    }

    /// Whether the piece on `square` may have started on `wing`.
    pub(crate) fn allows(&self, square: Square, wing: CastlingSide) -> bool {
        !if wing.is_king_side() { self.queen_side } else { self.king_side }.contains(square)
    }

    pub(crate) fn after(mut self, played: Move, side: Color) -> Self {
        let (from, to) = match (played, played.castling_side()) {
            (Move::Castle { rook, .. }, Some(wing)) => (Some(rook), wing.rook_to(side)),
            _ => (played.from(), played.to()),
        };
        for squares in [&mut self.king_side, &mut self.queen_side] {
            let moved = from.is_some_and(|from| squares.remove(from));
            squares.set(to, moved);
        }
        self
    }
}
