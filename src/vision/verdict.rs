//! What goes into reading a book's pictures, and what comes out.

use shakmaty::{Bitboard, Board, Color};

use super::board_image::BoardImage;

/// One picture of a board, with the position that the book gives for it, if any.
#[derive(Clone, Debug)]
pub(crate) struct BookPicture {
    pub(crate) image: BoardImage,
    pub(crate) label: Option<KnownPosition>,
}

/// The position that a picture is said to show.
#[derive(Clone, Debug)]
pub(crate) struct KnownPosition {
    pub(crate) board: Board,
    /// The player at the bottom of the picture. Inferred if not given.
    pub(crate) viewpoint: Option<Color>,
}

/// What was made of a book's pictures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// One for each diagram, in the same order.
    pub(crate) verdicts: Vec<Verdict>,
    /// The unread pictures most worth labelling, best first.
    pub(crate) suggestions: Vec<Suggestion>,
}

/// What was made of one picture. A viewpoint is the player at the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// No label; every square and the viewpoint are clear.
    Read { board: Board, viewpoint: Color, evidence: ViewEvidence },
    /// No label, and no position.
    Doubtful(Doubt),
    /// Every square agrees with the label, as far as the book's labels can check one another.
    Confirmed { viewpoint: Color },
    /// These squares differ from the label. `seen` has the men that were recognised.
    Contradicted { squares: Bitboard, seen: Board, viewpoint: Color },
    /// Nothing contradicts the label, but not all of the picture could be read.
    Unconfirmed(Doubt),
}

/// Why a picture could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The board is cropped, partly hidden, larger than eight by eight, or one of several.
    NotOneBoard,
    /// No labelled picture has men in this style.
    NoExamples,
    /// These squares hold a mark or an unseen man. Without a viewpoint they are named from White's.
    Squares { squares: Bitboard, viewpoint: Option<Color> },
    /// Every man is clear, but not which way up the board is.
    Orientation,
}

/// How the viewpoint of a picture is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewEvidence {
    /// Its coordinates match those of a known picture.
    Coordinates,
    /// The other way up, several pawns of both sides would have passed one another.
    Pawns,
    /// It has no coordinates, and all such pictures with a known viewpoint have this one.
    Habit,
}

/// A picture worth labelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Suggestion {
    /// Its index among the diagrams.
    pub(crate) picture: usize,
    /// About how many other pictures become readable with this label and those before it.
    pub(crate) unlocks: usize,
}
