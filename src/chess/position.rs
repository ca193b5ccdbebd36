//! A position as a diagram gives it: perhaps illegal, perhaps with parts left unsaid.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, File, FromSetup,
    Position as _, PositionErrorKinds as Kinds, Setup, Square, attacks,
};

use super::{Ply, WHITE_THEN_BLACK, side_name};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GivenPosition {
    /// What is not known has its usual value: White to move, move 1, castling where possible.
    pub(crate) setup: Setup,
    pub(crate) turn_known: bool,
    pub(crate) castling_known: bool,
    pub(crate) number_known: bool,
}

impl From<Setup> for GivenPosition {
    fn from(setup: Setup) -> Self {
        Self { setup, turn_known: true, castling_known: true, number_known: true }
    }
}

impl From<&Chess> for GivenPosition {
    fn from(board: &Chess) -> Self {
        board.to_setup(EnPassantMode::PseudoLegal).into()
    }
}

impl GivenPosition {
    /// A position of which only the men are known.
    pub(crate) fn from_placement(board: Board) -> Self {
        let castling_rights = home_rooks(&board);
        Self {
            setup: Setup { board, castling_rights, ..Setup::empty() },
            turn_known: false,
            castling_known: castling_rights.is_empty(),
            number_known: false,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.setup.board
    }

    pub(crate) fn turn(&self) -> Option<Color> {
        self.turn_known.then_some(self.setup.turn)
    }

    pub(crate) fn set_turn(&mut self, side: Color) {
        self.setup.turn = side;
        self.turn_known = true;
    }

    pub(crate) fn ply(&self) -> Ply {
        Ply::new(self.setup.fullmoves.get(), self.setup.turn)
    }

    pub(crate) fn set_number(&mut self, number: u32) {
        self.setup.fullmoves = NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN);
        self.number_known = true;
    }

    /// How much is known, to pick the fullest account of one position.
    pub(crate) fn fullness(&self) -> usize {
        [self.turn_known, self.castling_known, self.number_known].map(usize::from).iter().sum()
    }

    /// Settles an unknown side to move where only one side can be to move.
    pub(crate) fn infer_turn(&mut self) {
        if self.turn_known {
            return;
        }
        match WHITE_THEN_BLACK.map(|side| self.is_attacked(side)) {
            [true, false] => self.set_turn(Color::White),
            [false, true] => self.set_turn(Color::Black),
            _ if self.setup.board == Board::new() => *self = Setup::initial().into(),
            _ => {}
        }
    }

    /// Whether the king of `side` is in check.
    pub(crate) fn is_attacked(&self, side: Color) -> bool {
        let board = self.board();
        board
            .king_of(side)
            .is_some_and(|king| board.attacks_to(king, !side, board.occupied()).any())
    }

    /// The position as one on which moves can be played, if it is close enough to legal.
    pub(crate) fn playable(&self) -> Option<Chess> {
        Chess::from_setup(self.setup.clone(), castling_mode(&self.setup))
            .or_else(|error| error.ignore_invalid_castling_rights())
            .or_else(|error| error.ignore_invalid_ep_square())
            .or_else(|error| error.ignore_too_much_material())
            .or_else(|error| error.ignore_impossible_check())
            .ok()
    }

    /// The castling rights that a king and rook on the board could use.
    pub(crate) fn usable_rights(&self) -> Bitboard {
        let mode = castling_mode(&self.setup);
        shakmaty::Castles::from_setup(&self.setup, mode)
            .unwrap_or_else(|kept| kept)
            .castling_rights()
    }

    /// Whether castling is possible with a king or rook away from its usual square.
    pub(crate) fn has_chess960_rights(&self) -> bool {
        let unusual = self.setup.castling_rights & !home_rooks(self.board());
        unusual.any() && (unusual & self.usable_rights()).any()
    }

    /// The pawn that may be taken en passant and the pawns beside it. Pins are ignored.
    pub(crate) fn en_passant(&self) -> Option<(Square, Bitboard)> {
        let (passed, side, board) = (self.setup.ep_square?, self.setup.turn, self.board());
        let victim = passed.offset(side.fold_wb(-8, 8))?;
        let capturers = attacks::pawn_attacks(!side, passed) & board.by_piece(side.pawn());
        let is_real = passed.rank() == side.relative_rank(shakmaty::Rank::Sixth)
            && board.piece_at(victim) == Some((!side).pawn())
            && !board.occupied().contains(passed);
        (is_real && capturers.any()).then_some((victim, capturers))
    }

    /// Why no game can reach this position, if none can.
    pub(crate) fn flaw(&self) -> Option<String> {
        let flaw = flaw_of(self.setup.clone())?;
        // With no known side to move, a position is sound if it is for either side.
        if !self.turn_known {
            flaw_of(self.setup.clone().into_swapped_turn())?;
        }
        Some(flaw)
    }
}

/// Most positions are told at a glance, and detection is a tenth of the work of converting one.
fn castling_mode(setup: &Setup) -> CastlingMode {
    let is_king_at_home = |side: Color| {
        let home = Square::from_coords(File::E, side.backrank());
        (setup.castling_rights & side.backrank()).is_empty()
            || setup.board.king_of(side) == Some(home)
    };
    if setup.castling_rights.is_subset(Bitboard::CORNERS)
        && Color::ALL.into_iter().all(is_king_at_home)
    {
        CastlingMode::Standard
    } else {
        CastlingMode::detect(setup)
    }
}

fn flaw_of(setup: Setup) -> Option<String> {
    let (mode, waiting) = (castling_mode(&setup), side_name(!setup.turn));
    let kinds = Chess::from_setup(setup, mode).err()?.kinds();
    let waiting_in_check = format!("{waiting} is in check but is not to move");
    let causes = [
        (Kinds::EMPTY_BOARD, "the board is empty"),
        (Kinds::MISSING_KING, "a king is missing"),
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or eighth rank"),
        (Kinds::OPPOSITE_CHECK, &waiting_in_check),
        (Kinds::TOO_MUCH_MATERIAL, "a side has more men than its pawns could have become"),
        (Kinds::INVALID_CASTLING_RIGHTS, "a castling right has no king and rook to use it"),
        (Kinds::INVALID_EP_SQUARE, "no pawn has just passed the en passant square"),
        (Kinds::IMPOSSIBLE_CHECK, "no last move could have given this check"),
    ];
    causes.iter().find(|(kind, _)| kinds.contains(*kind)).map(|(_, cause)| (*cause).to_owned())
}

/// The square of the rook on that wing, if it and its king are both on their home squares.
pub(crate) fn home_rook(board: &Board, side: Color, wing: CastlingSide) -> Option<Square> {
    let file = if wing.is_king_side() { File::H } else { File::A };
    let [king, rook] = [File::E, file].map(|file| Square::from_coords(file, side.backrank()));
    (board.by_piece(side.king()).contains(king) && board.by_piece(side.rook()).contains(rook))
        .then_some(rook)
}

fn home_rooks(board: &Board) -> Bitboard {
    let of_side = |side| CastlingSide::ALL.map(|wing| home_rook(board, side, wing));
    WHITE_THEN_BLACK.into_iter().flat_map(of_side).flatten().collect()
}

/// The squares that hold something different on the two boards.
pub(crate) fn differing_squares(one: &Board, other: &Board) -> Bitboard {
    let colours = (one.white() ^ other.white()) | (one.black() ^ other.black());
    shakmaty::Role::ALL
        .iter()
        .fold(colours, |all, &role| all | (one.by_role(role) ^ other.by_role(role)))
}
