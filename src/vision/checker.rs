//! Decides whether a grid really covers a chequered board.

use image::RgbImage;

use super::grid::Grid;
use super::pixels::{Colour, colour_at, difference, luma, median_colour};

/// The least difference between the two square colours, in some channel.
const MIN_CONTRAST: f32 = 12.0;
/// How far a plain square may be from its colour, as a share of the contrast.
const PLAIN: f32 = 0.3;
/// Of the 112 pairs of neighbours, how many must be plain. Half a board, the rest hidden, has 52.
const MIN_PLAIN_PAIRS: usize = 32;
/// How many squares may have the wrong one of the two colours. A two-colour logo has about half.
const MAX_SWAPPED: usize = 10;
/// How far inside a square its colour is sampled: clear of both the neighbour and the man.
const INSET: f32 = 0.14;

/// The colours of a board's squares.
pub(super) struct Checker {
    /// The colour of the top left square, then the other.
    pub(super) colours: [Colour; 2],
    /// Whether there are exactly eight ranks and eight files, all in view.
    pub(super) whole: bool,
}

impl Checker {
    pub(super) fn examine(image: &RgbImage, grid: Grid) -> Option<Self> {
        // One more square on every side shows whether the board goes on.
        let squares: [[Option<Colour>; 10]; 10] = std::array::from_fn(|row| {
            std::array::from_fn(|column| ground(image, grid, column as f32 - 1.0, row as f32 - 1.0))
        });
        let places = || (1..9).flat_map(|row| (1..9).map(move |column| (row, column)));
        let colours = [0, 1].map(|parity| {
            let all: Vec<Colour> = places()
                .filter(|(row, column)| (row + column) % 2 == parity)
                .filter_map(|(row, column)| squares[row][column])
                .collect();
            median_colour(&all)
        });
        let contrast = difference(colours[0], colours[1]);
        if contrast < MIN_CONTRAST {
            return None;
        }
        let has = |row: usize, column: usize, parity: usize| {
            let near = |seen| difference(seen, colours[parity % 2]) < PLAIN * contrast;
            squares[row][column].is_some_and(near)
        };
        let plain = |row, column| has(row, column, row + column);
        let swapped = places().filter(|&(row, column)| has(row, column, row + column + 1));
        if swapped.count() > MAX_SWAPPED {
            return None;
        }
        let pairs =
            |plain: &dyn Fn(usize) -> bool| (1..8).filter(|&n| plain(n) && plain(n + 1)).count();
        let rows: [usize; 10] = std::array::from_fn(|row| pairs(&|column| plain(row, column)));
        let columns: [usize; 10] = std::array::from_fn(|column| pairs(&|row| plain(row, column)));
        if rows[1..9].iter().chain(&columns[1..9]).sum::<usize>() < MIN_PLAIN_PAIRS {
            return None;
        }
        // A margin has no plain pair, so a cropped board cannot pass one off as an empty rank.
        let whole = [rows, columns]
            .iter()
            .all(|lines| lines[1] > 0 && lines[8] > 0 && lines[0] < 3 && lines[9] < 3);
        Some(Self { colours, whole })
    }

    /// Where a colour lies between the top left square's (0) and the other (1).
    pub(super) fn shade(&self, colour: Colour) -> f32 {
        let [from, to] = self.colours;
        let along =
            |point: Colour| (0..3).map(|c| (point[c] - from[c]) * (to[c] - from[c])).sum::<f32>();
        along(colour) / along(to)
    }

    /// Whether the top left square is light, as it is from either player's side.
    pub(super) fn upright(&self) -> bool {
        luma(self.colours[0]) >= luma(self.colours[1])
    }
}

/// The colour of a square under its man, who is narrowest at the top.
fn ground(image: &RgbImage, grid: Grid, column: f32, row: f32) -> Option<Colour> {
    let samples: Vec<Colour> = [INSET, 0.25, 0.45, 0.65, 1.0 - INSET]
        .into_iter()
        .flat_map(|down| [(INSET, down), (1.0 - INSET, down)])
        .chain([(0.3, INSET), (0.7, INSET)])
        .filter_map(|(x, y)| colour_at(image, grid.x.at(column + x), grid.y.at(row + y)))
        .collect();
    (samples.len() > 8).then(|| median_colour(&samples))
}
