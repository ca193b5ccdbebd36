//! All that is kept of a picture of a board.
//!
//! A *place* is a square as the picture has it, from 0 at the upper left to 63 at the lower right.

use shakmaty::Color;

use super::fairies::{StrangeMen, strange_men};
use super::grey::Grey;
use super::grid::{Grid, Search, search};
use super::highlights::highlights;
use super::network::{Network, SquareScores, TILE, square};
use super::picture::Bitmap;
use crate::chess::Hue;
use crate::error::Result;

/// What a picture turned out to be.
#[derive(Debug)]
pub(crate) enum BoardSearch {
    NoBoard,
    /// A board that is cropped, larger than eight by eight, or one of several.
    NotOneBoard,
    Board(BoardImage),
}

#[derive(Debug, Clone)]
pub(crate) struct BoardImage {
    /// One for each place.
    pub(super) squares: Vec<SquareScores>,
    /// The player at the bottom, if coordinates show it.
    pub(super) lettered_for: Option<Color>,
    pub(super) is_upright: bool,
    pub(super) highlights: Vec<(usize, Hue)>,
    pub(super) strange_men: StrangeMen,
}

/// Tells a board, or a part of one, from a photograph or a logo.
pub(crate) fn shows_board(picture: &Bitmap) -> bool {
    !matches!(search(&Grey::of(&picture.0)), Search::Nothing)
}

impl BoardImage {
    pub(crate) fn find(picture: Bitmap, network: &Network) -> Result<BoardSearch> {
        let grey = Grey::of(&picture.0);
        let grid = match search(&grey) {
            Search::Nothing => return Ok(BoardSearch::NoBoard),
            Search::NotOneBoard => return Ok(BoardSearch::NotOneBoard),
            Search::Found(grid) => grid,
        };
        let (highlights, pixels) = (highlights(&picture.0, &grid, grey.scale), tiles(&grey, &grid));
        // This thread takes on other pictures while it waits for the network.
        drop((picture, grey));
        let mut squares = network.look(&pixels)?;
        let lettered_for = side_by_coordinates(&squares);
        squares.truncate(64);
        Ok(BoardSearch::Board(Self {
            strange_men: strange_men(&pixels, &squares, network)?,
            squares,
            lettered_for,
            is_upright: grid.is_upright,
            highlights,
        }))
    }
}

/// The column and row of each place, and then of the margins left of the board and below it.
fn cells() -> impl Iterator<Item = (i8, i8)> {
    let board = (0..8).flat_map(|row| (0..8).map(move |column| (column, row)));
    board.chain((0..8).map(|row| (-1, row))).chain((0..8).map(|column| (column, 8)))
}

/// The pixels of every cell, with the board's ink as -1 and its paper as 1.
fn tiles(grey: &Grey, grid: &Grid) -> Vec<f32> {
    /// An empty board of two like colours must not be stretched to black and white.
    const LEAST_RANGE: f32 = 128.0;
    let size = grid.pitch() / TILE as f32;
    let within = |cell: i8, index: usize| f32::from(cell) + (index as f32 + 0.5) / TILE as f32;
    // A margin that the picture cuts off goes on as it is just inside, and not as its border.
    let inset = grid.pitch() / 12.0;
    let point = |column: i8, row: i8, x, y| {
        let [across, down] = grid.point(within(column, x), within(row, y));
        if column < 0 || row > 7 {
            [across.max(inset), down.min(grey.height as f32 - inset)]
        } else {
            [across, down]
        }
    };
    let mut pixels = Vec::with_capacity(80 * TILE * TILE);
    for (column, row) in cells() {
        for y in 0..TILE {
            pixels.extend((0..TILE).map(|x| grey.around(point(column, row, x, y), size)));
        }
    }
    let mut sample: Vec<f32> = pixels[..64 * TILE * TILE].iter().step_by(5).copied().collect();
    let (rare, last) = (sample.len() / 500, sample.len() - 1);
    let [ink, paper] =
        [rare, last - rare].map(|rank| *sample.select_nth_unstable_by(rank, f32::total_cmp).1);
    let range = (paper - ink).max(LEAST_RANGE);
    pixels
        .iter()
        .map(|lightness| (1.0 - 2.0 * (paper - lightness) / range).clamp(-1.0, 1.0))
        .collect()
}

fn side_by_coordinates(cells_seen: &[SquareScores]) -> Option<Color> {
    /// A coordinate that is read for certain counts for about 4.
    const ENOUGH: f32 = 14.0;
    const LEAST_CHANCE: f32 = 0.02;
    let evidence = |view: Color| -> f32 {
        let of_cell = |((column, row), seen): ((i8, i8), &SquareScores)| {
            let named = square((row.clamp(0, 7) * 8 + column.clamp(0, 7)) as usize, view);
            let rank = if (1..7).contains(&column) { 0.0 } else { seen.shows(named.rank().char()) };
            let file = if row < 7 { 0.0 } else { seen.shows(named.file().char()) };
            (1.0 + (rank + file) / LEAST_CHANCE).ln()
        };
        cells().zip(cells_seen).map(of_cell).sum()
    };
    Color::ALL.into_iter().find(|&view| evidence(view) >= ENOUGH + 1.5 * evidence(!view))
}
