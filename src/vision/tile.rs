//! One square of a picture, and how unlike two squares are.

use std::array::from_fn;

use image::RgbImage;

use super::grid::Grid;
use super::pixels::{Colour, difference, luma, median_colour, resample};

/// Tiles nearer than this show the same man. Different men measure 0.1 and up.
pub(super) const SAME_MAN: f32 = 0.06;
/// Tiles further apart than this are not one man in one style, however poor the picture.
pub(super) const SAME_STYLE: f32 = 0.12;

/// A tile has this many cells each way.
const SIDE: usize = 20;
const CELLS: usize = SIDE * SIDE;
/// The share of a square left out on each side, where neighbours and ruled lines bleed in.
const INSET: f32 = 0.06;
/// The blur, in cells, that hides differences in size and compression.
const BLUR: f32 = 0.65;
/// Corners of this many cells each way are ignored, because coordinates may be printed there.
const CORNER: usize = 5;
/// The middle of a square leaves out this many cells on each side.
const RIM: usize = 3;
/// A square is empty if nothing in its middle is this much lighter or darker than the ground.
const EMPTY: f32 = 22.0;
/// The same for hue alone, which JPEG smears further.
const EMPTY_HUE: f32 = 48.0;
/// A cell this near the ground's brightness may be bare ground.
const BARE: f32 = 10.0;
/// Differences in brightness up to this are noise.
const NOISE: f32 = 3.0;
/// How far, in cells, an outline may have moved by rounding to whole pixels.
const JITTER: f32 = 0.55;
/// How far beyond black and white a sharpened or compressed edge would have reached.
const OVERSHOOT: (f32, f32) = (8.0, 40.0);

/// A tile with fewer cells of bare ground than this may hold only grain or hatching.
const MIN_OUTSIDE: usize = 30;

/// A square with something on it, in grey.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    brightness: [u8; CELLS],
    /// The most ground that can show through each cell, out of 255. Exactly 255 outside the man.
    sheer: [u8; CELLS],
    /// How much each cell may differ without that meaning anything.
    slack: [u8; CELLS],
    ground: f32,
    /// How much the man stands out, as a sum of squared differences.
    ink: f32,
    /// Whether there is no smooth ground around the ink.
    grainy: bool,
}

impl Tile {
    /// Cuts out a square. Gives its ground colour, and a tile unless it is empty.
    ///
    /// `usual` is the colour that the square has unless it is highlighted.
    pub(super) fn cut(
        image: &RgbImage,
        grid: Grid,
        place: usize,
        usual: Colour,
    ) -> (Colour, Option<Self>) {
        let (column, row) = ((place % 8) as f32, (place / 8) as f32);
        let across = grid.x.span(column + INSET, column + 1.0 - INSET, SIDE);
        let down = grid.y.span(row + INSET, row + 1.0 - INSET, SIDE);
        let colours = resample(image, across, down, BLUR);
        let ground = ground(&colours, usual);
        let mut middle = (0..CELLS).filter(|&cell| depth(cell) >= RIM && !in_corner(cell));
        let occupied = middle.any(|cell| {
            (luma(colours[cell]) - luma(ground)).abs() >= EMPTY
                || difference(colours[cell], ground) >= EMPTY_HUE
        });
        let tile = occupied.then(|| Self::new(&from_fn(|cell| luma(colours[cell])), luma(ground)));
        (ground, tile)
    }

    fn new(cells: &[f32; CELLS], ground: f32) -> Self {
        let outside = outside(cells, ground);
        let sheer = |cell: usize| {
            let over_black = (cells[cell] + OVERSHOOT.0) / (ground + OVERSHOOT.0);
            let white = 255.0 + OVERSHOOT.1;
            let over_white = (white - cells[cell]) / (white - ground);
            if outside[cell] { u8::MAX } else { (254.0 * over_black.min(over_white)) as u8 }
        };
        let slack = |cell: usize| {
            let steps = neighbours(cell).map(|other| (cells[other] - cells[cell]).abs());
            let slope = steps.into_iter().fold(0.0, f32::max);
            if in_corner(cell) { u8::MAX } else { (NOISE + JITTER * slope) as u8 }
        };
        let counted = || (0..CELLS).filter(|&cell| !in_corner(cell)).map(|cell| cells[cell]);
        let spread = |from: f32| counted().map(|value| (value - from).powi(2)).sum::<f32>();
        let mean = counted().sum::<f32>() / counted().count() as f32;
        // On a hatched square the ground is a poor guess, and the hatching would pass for ink.
        let ink = spread(ground).min(2.0 * spread(mean)).max(1.0);
        Self {
            brightness: cells.map(|value| (value + 0.5) as u8),
            sheer: from_fn(sheer),
            slack: from_fn(slack),
            ground,
            ink,
            grainy: outside.iter().filter(|&&bare| bare).count() < MIN_OUTSIDE,
        }
    }

    /// The brightness of the square under the man.
    pub(super) fn ground(&self) -> f32 {
        self.ground
    }

    /// The brightness of the man's body, which tells White's men from Black's.
    pub(super) fn tone(&self) -> f32 {
        let rows = self.brightness.chunks_exact(SIDE).take(SIDE * 4 / 5).skip(SIDE * 2 / 5);
        let body = rows.flat_map(|row| &row[SIDE * 2 / 5..SIDE * 3 / 5]);
        body.clone().map(|&value| f32::from(value)).sum::<f32>() / body.count() as f32
    }

    /// How unlike two tiles are, as a share of their ink; 0 for the same man.
    ///
    /// A change of ground may move each cell by as much of it as can show through there, and
    /// must move the cells outside the man by all of it. Only the rest counts, which is how a man
    /// seen on a light square is known on a dark or highlighted one.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let (dark, light) = if self.ground <= other.ground { (self, other) } else { (other, self) };
        let shift = (light.ground - dark.ground + 0.5) as u16;
        // Whole numbers let the compiler work on many cells at once.
        let error = (0..CELLS).map(|cell| {
            let (a, b) = (dark.sheer[cell], light.sheer[cell]);
            let (least, most) = if a.max(b) == u8::MAX {
                (shift as i16, shift as i16)
            } else {
                (0, ((shift * u16::from(a.min(b))) >> 8) as i16)
            };
            let change = i16::from(light.brightness[cell]) - i16::from(dark.brightness[cell]);
            let slack = i16::from(dark.slack[cell].min(light.slack[cell]));
            let excess = i32::from(((least - change).max(change - most) - slack).max(0));
            excess * excess
        });
        // Measured against a man's ink, the faint grain of an empty square would be near him.
        let fainter = if self.ink <= other.ink { self } else { other };
        let ink = if fainter.grainy { 2.0 * fainter.ink } else { self.ink + other.ink };
        (error.sum::<i32>() as f32 / ink).sqrt()
    }
}

/// The colour of the square, from the cells around its edge.
fn ground(colours: &[Colour], usual: Colour) -> Colour {
    // The bottom rows are left out, because a man's base may fill them.
    let edge = (0..CELLS - 2 * SIDE).filter(|&cell| depth(cell) <= 1);
    let edge: Vec<Colour> = edge.map(|cell| colours[cell]).collect();
    // A large queen covers most of the edge, so a little of the usual colour is enough.
    let plain: Vec<Colour> =
        edge.iter().copied().filter(|&cell| difference(cell, usual) < EMPTY).collect();
    median_colour(if 5 * plain.len() >= edge.len() { &plain } else { &edge })
}

/// The cells that can be reached from the left or right without coming near the man.
fn outside(cells: &[f32; CELLS], ground: f32) -> [bool; CELLS] {
    // A dark outline and a light body can blur to the ground's brightness, but not for long.
    let bare =
        |&cell: &usize| neighbours(cell).iter().all(|&near| (cells[near] - ground).abs() < BARE);
    let mut outside = [false; CELLS];
    for start in (0..CELLS).step_by(SIDE) {
        let row = || start..start + SIDE;
        for cell in row().take_while(bare).chain(row().rev().take_while(bare)) {
            outside[cell] = true;
        }
    }
    outside
}

/// The cell and the four beside it, of which the cell stands in for any beyond the edge.
fn neighbours(cell: usize) -> [usize; 5] {
    let (x, y) = (cell % SIDE, cell / SIDE);
    [
        cell,
        cell - usize::from(x > 0),
        cell + usize::from(x < SIDE - 1),
        cell - SIDE * usize::from(y > 0),
        cell + SIDE * usize::from(y < SIDE - 1),
    ]
}

/// How many cells lie between this one and the nearest side, and the nearest of top and bottom.
fn depths(cell: usize) -> (usize, usize) {
    let (x, y) = (cell % SIDE, cell / SIDE);
    (x.min(SIDE - 1 - x), y.min(SIDE - 1 - y))
}

fn depth(cell: usize) -> usize {
    let (x, y) = depths(cell);
    x.min(y)
}

fn in_corner(cell: usize) -> bool {
    let (x, y) = depths(cell);
    x.max(y) < CORNER
}
