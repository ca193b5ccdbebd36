//! What goes into reading a book's pictures, and what comes out.

use shakmaty::{Bitboard, Board, Color, Piece};

use super::board_image::BoardImage;
use super::picture::PictureError;
use crate::chess::Mark;

/// One picture of a board, with what the book says of it.
#[derive(Debug)]
pub(crate) struct BookPicture {
    pub(crate) image: BoardImage,
    pub(crate) given: Option<Board>,
    /// The player at the bottom.
    pub(crate) view: Option<Color>,
}

/// What was made of one picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    Undecodable(PictureError),
    /// A board that is cropped, larger than eight by eight, or one of several.
    NotOneBoard,
    /// It came with a position, from which it surely differs on these squares.
    Compared(Reading, Bitboard),
    Read(Reading),
    /// The best guess, which must not be used without other evidence.
    Unread(Reading, Doubt),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) board: Board,
    /// The player at the bottom.
    pub(crate) view: Color,
    /// Whether that is only taken from the book's other pictures.
    pub(crate) is_view_assumed: bool,
    pub(crate) highlights: Vec<Mark>,
    /// Whether arrows, dots or the like are drawn on it.
    pub(crate) is_drawn_on: bool,
}

/// Why a picture of a board is not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Any chequered pattern would pass for an empty board.
    NoMen,
    /// What stands on these squares is unclear. With a position for this picture, about so many
    /// others could be read, if it is the best one to ask for.
    Squares { squares: Bitboard, unlocks: Option<usize> },
    /// It has fairy men on these squares, or the words beside it say that it has some.
    FairyMen(Bitboard),
    /// Its men are clear, but no game has such men.
    Impossible,
    /// Its men are clear, but not which way up it is.
    Viewpoint,
    /// The moves before it lead to a position that differs on these squares.
    Moves(Bitboard),
    /// The moves after it need this man, and it seems to have none.
    Lacks(Piece),
}

impl Verdict {
    pub(crate) fn reading(&self) -> Option<&Reading> {
        match self {
            Self::Read(reading) | Self::Unread(reading, _) => Some(reading),
            _ => None,
        }
    }

    /// Whether arrows, dots or the like are drawn on it.
    pub(crate) fn is_drawn_on(&self) -> bool {
        match self {
            Self::Read(reading) | Self::Unread(reading, _) | Self::Compared(reading, _) => {
                reading.is_drawn_on
            }
            _ => false,
        }
    }

    pub(crate) fn has_fairy_men(&self) -> bool {
        matches!(self, Self::Unread(_, Doubt::FairyMen(_)))
    }

    /// What a doubtful picture most likely shows, from either side.
    pub(crate) fn guesses(&self) -> Vec<Reading> {
        match self {
            Self::Unread(_, Doubt::FairyMen(_)) => Vec::new(),
            Self::Unread(reading, _) => vec![reading.clone(), reading.turned()],
            _ => Vec::new(),
        }
    }
}

impl Reading {
    /// The same picture, taken as seen from the other side.
    pub(crate) fn turned(&self) -> Self {
        let mut turned = Self { view: !self.view, ..self.clone() };
        turned.board.rotate_180();
        turned.highlights.iter_mut().for_each(|mark| *mark = mark.turned());
        turned
    }
}
