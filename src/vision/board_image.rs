//! What is kept of a picture of a board.

use shakmaty::{Color, Square};

use super::coordinates::Coordinates;
use super::grid;
use super::picture::Bitmap;
use super::pixels::{difference, luma};
use super::tile::Tile;

/// A highlight darker than this could hide a black man.
const MIN_HIGHLIGHT: f32 = 50.0;
/// A square that differs this much from its fellows is highlighted.
const HIGHLIGHT: f32 = 24.0;

/// What is on one square.
#[derive(Clone, Debug)]
pub(super) enum SquareContent {
    Empty,
    /// Blacked out, so that it may or may not be empty.
    Hidden,
    Something(Box<Tile>),
}

/// The squares and coordinates of a board, in at most 1.3 kB a man and 8 kB besides.
#[derive(Clone, Debug)]
pub(crate) struct BoardImage {
    /// Row by row from the top left. An index into this is called a place.
    pub(super) squares: [SquareContent; 64],
    pub(super) coordinates: Coordinates,
    /// Whether the top left square is light. If not, the board may be lying on its side.
    pub(super) upright: bool,
    /// Whether the picture shows exactly one board of eight by eight squares, all in view.
    pub(super) whole: bool,
}

impl Bitmap {
    /// Whether [`Bitmap::board`] would find one, in about a third of the time.
    pub(crate) fn is_board(&self) -> bool {
        grid::find(&self.0).is_some()
    }

    /// The board in this picture, even if it is partly hidden or one of several.
    pub(crate) fn board(&self) -> Option<BoardImage> {
        let found = grid::find(&self.0)?;
        let squares = std::array::from_fn(|place| {
            let usual = found.checker.colours[(place / 8 + place % 8) % 2];
            let dark =
                |ground| luma(ground) < MIN_HIGHLIGHT && difference(ground, usual) > HIGHLIGHT;
            match Tile::cut(&self.0, found.grid, place, usual) {
                (_, Some(tile)) => SquareContent::Something(Box::new(tile)),
                (ground, None) if dark(ground) => SquareContent::Hidden,
                (_, None) => SquareContent::Empty,
            }
        });
        let empty = |place: usize| matches!(squares[place], SquareContent::Empty);
        Some(BoardImage {
            coordinates: Coordinates::find(&self.0, found.grid, empty),
            upright: found.checker.upright(),
            whole: found.checker.whole && !found.several,
            squares,
        })
    }
}

impl BoardImage {
    pub(super) fn tile(&self, place: usize) -> Option<&Tile> {
        match &self.squares[place] {
            SquareContent::Something(tile) => Some(tile),
            SquareContent::Empty | SquareContent::Hidden => None,
        }
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, &Tile)> {
        (0..64).filter_map(|place| Some((place, self.tile(place)?)))
    }

    /// Whether both boards are seen from the same side, if their coordinates tell.
    pub(super) fn same_side(&self, other: &Self) -> Option<bool> {
        self.coordinates.same_side(&other.coordinates).filter(|_| self.upright == other.upright)
    }
}

/// The square at a place, for the player at the bottom of the picture.
pub(super) fn square(place: usize, viewpoint: Color) -> Square {
    let square = Square::ALL[place];
    viewpoint.fold_wb(square.flip_vertical(), square.flip_horizontal())
}
