//! Chess itself: positions whether legal or not, moves as they are written, and annotations.

mod algebraic;
mod annotation;
mod descriptive;
mod detect;
mod fen;
mod letters;
mod marks;
mod origins;
mod parse;
mod plain;
mod played_fen;
mod position;
mod printed;
mod symbols;
mod usual_fen;
mod vague;
mod written;

pub(crate) use algebraic::Algebraic;
pub(crate) use annotation::{Annotation, Outcome};
pub(crate) use descriptive::{Descriptive, FileName, Man, NamedPlace, SquareName, place};
pub(crate) use detect::{fen_length, looks_like_pgn};
pub(crate) use fen::placement_length;
pub(crate) use letters::{Evidence, Letters};
pub(crate) use marks::{Hue, Mark};
pub(crate) use origins::Origins;
pub(crate) use plain::plain_move;
pub(crate) use played_fen::PlayedFen;
pub(crate) use position::{GivenPosition, differing_squares, home_rook};
pub(crate) use printed::{Printed, is_private_symbol};
pub(crate) use symbols::{figurine, is_word_part, says_en_passant, white_figurine};
pub(crate) use vague::Vague;
pub(crate) use written::{Form, Written};

use shakmaty::{Chess, Color, EnPassantMode, FromSetup, Move, Position as _, Role, Square};

/// The order in which men are listed, in ROTN and in descriptions alike.
pub(crate) const KING_TO_PAWN: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

pub(crate) const WHITE_THEN_BLACK: [Color; 2] = [Color::White, Color::Black];

/// Where `role` stands in [`KING_TO_PAWN`].
pub(crate) fn role_index(role: Role) -> usize {
    Role::King as usize - role as usize
}

/// The squares by file, and within a file by rank.
pub(crate) fn by_file(squares: shakmaty::Bitboard) -> impl Iterator<Item = Square> {
    squares.flip_diagonal().into_iter().map(Square::flip_diagonal)
}

/// `White` or `Black`, for messages.
pub(crate) fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// `queen` and the like, for messages.
pub(crate) fn role_name(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

/// A move's place in a game, counted in half-moves from White's first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct Ply(u32);

impl Ply {
    pub(crate) fn new(number: u32, side: Color) -> Self {
        Self(number.clamp(1, u32::MAX / 4) * 2 - side.fold_wb(2, 1))
    }

    /// The ply that is to be played on `board`.
    pub(crate) fn of(board: &Chess) -> Self {
        Self::new(board.fullmoves().get(), board.turn())
    }

    pub(crate) fn number(self) -> u32 {
        self.0 / 2 + 1
    }

    pub(crate) fn side(self) -> Color {
        Color::from_white(self.0.is_multiple_of(2))
    }

    pub(crate) fn next(self) -> Self {
        self.plus(1)
    }

    /// The ply so many half-moves earlier, if a game has one.
    pub(crate) fn minus(self, plies: usize) -> Option<Self> {
        self.0.checked_sub(u32::try_from(plies).ok()?).map(Self)
    }

    /// How many half-moves it comes after `earlier`, unless it comes before.
    pub(crate) fn since(self, earlier: Self) -> Option<usize> {
        self.0.checked_sub(earlier.0).map(|plies| plies as usize)
    }

    pub(crate) fn plus(self, plies: usize) -> Self {
        Self(self.0.saturating_add(u32::try_from(plies).unwrap_or(u32::MAX)))
    }
}

/// Plays moves that may have numbers. Returns them with the board that they lead to, or the
/// first word that is not exactly one legal move.
pub(crate) fn replay<'a>(
    mut board: Chess,
    words: impl Iterator<Item = &'a str>,
    letters: Letters,
) -> Result<(Vec<Move>, Chess), &'a str> {
    let mut played = Vec::new();
    for word in words {
        let numberless = word.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
        let text = numberless.map_or(word, |(_, text)| text.trim_start_matches('.'));
        if text.is_empty() {
            continue;
        }
        let (written, _) = Written::parse(text, letters)
            .or_else(|| Written::parse(text, Letters::English))
            .ok_or(word)?;
        let [only] = written.candidates(&board, &Origins::default())[..] else { return Err(word) };
        board.play_unchecked(only);
        played.push(only);
    }
    Ok((played, board))
}

/// The board after a null move, which a side in check cannot make.
pub(crate) fn after_passing(board: &Chess) -> Option<Chess> {
    let mut setup = board.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn.is_black()));
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.swap_turn();
    Chess::from_setup(setup, board.castles().mode())
        .or_else(|error| error.ignore_too_much_material())
        .ok()
}
