//! Tells from their coordinates whether two boards are seen from the same side.
//!
//! No letter is recognised. Turning the board reverses each row of coordinates, so the difference
//! between the first and the last, the second and the last but one, and so on, changes its sign.
//! Frames and anything else that both cells share cancel out.

use std::array::from_fn;

use image::RgbImage;

use super::grid::Grid;
use super::pixels::{luma, median, resample};

/// The margin that is searched, in squares from the board's edge.
const MARGIN: (f32, f32) = (0.04, 0.79);
/// How many cells it has along one square, and away from the board.
const MARGIN_CELLS: (usize, usize) = (20, 15);
/// The part of a square's corner that is searched, in squares from its edges.
const CORNER: (f32, f32) = (0.03, 0.33);
const CORNER_CELLS: usize = 10;
/// The blur, in cells, that hides differences in size and compression.
const BLUR: f32 = 0.8;
/// A coordinate stands out from its ground by at least this much.
const MIN_INK: f32 = 16.0;
/// Ink that spreads over more of the margin beside a square is a caption or a rule.
const MAX_MARGIN_SPREAD: f32 = 0.65;
/// The same for a corner, which a coordinate nearly fills.
const MAX_CORNER_SPREAD: f32 = 0.95;
/// Two marks whose difference has less of their energy are the same ornament.
const MIN_DIFFERENCE: f32 = 0.04;
/// Fewer pairs than this may be chance.
const MIN_PAIRS: usize = 2;
/// The mean correlation that shows two sets of coordinates to be the same, or reversed.
const MIN_CORRELATION: f32 = 0.7;

/// The difference between two marks that swap places when the board is turned.
#[derive(Clone, Debug)]
struct Pair {
    /// Which row of marks, and which of its four pairs.
    slot: (usize, usize),
    /// Scaled to a length of 127.
    difference: Vec<i8>,
}

/// What is printed along the edges of a board.
#[derive(Clone, Debug)]
pub(super) struct Coordinates(Vec<Pair>);

/// One of the board's four edges.
#[derive(Clone, Copy)]
struct Edge<'a> {
    image: &'a RgbImage,
    grid: Grid,
    upright: bool,
    far: bool,
}

impl Coordinates {
    /// Looks in the margins, and in the corners of the outer squares that are `empty`.
    pub(super) fn find(image: &RgbImage, grid: Grid, empty: impl Fn(usize) -> bool) -> Self {
        let mut rows = Vec::new();
        for (upright, far) in [(true, false), (true, true), (false, false), (false, true)] {
            let edge = Edge { image, grid, upright, far };
            // Nothing hides a margin, so it must have nearly all its pairs.
            rows.push((edge.margin(), 3));
            for late in [false, true] {
                let mark = |n| empty(edge.place(n)).then(|| edge.corner(n, late)).flatten();
                rows.push((from_fn(mark), 1));
            }
        }
        let pairs = rows.iter().enumerate().flat_map(|(row, (marks, needed))| {
            let pair = |n: usize| {
                let difference = difference(marks[n].as_ref()?, marks[7 - n].as_ref()?)?;
                Some(Pair { slot: (row, n), difference })
            };
            let pairs: Vec<Pair> = (0..4).filter_map(pair).collect();
            if pairs.len() < *needed { Vec::new() } else { pairs }
        });
        Self(pairs.collect())
    }

    pub(super) fn present(&self) -> bool {
        self.0.len() >= MIN_PAIRS
    }

    /// Whether both boards are seen from the same side, if their coordinates are alike at all.
    pub(super) fn same_side(&self, other: &Self) -> Option<bool> {
        let correlation = |ours: &Pair| {
            let theirs = other.0.iter().find(|pair| pair.slot == ours.slot)?;
            let cells = ours.difference.iter().zip(&theirs.difference);
            let sum: i32 = cells.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
            Some(sum as f32 / (127.0 * 127.0))
        };
        let all: Vec<f32> = self.0.iter().filter_map(correlation).collect();
        let mean = all.iter().sum::<f32>() / all.len().max(1) as f32;
        let opposed = all.iter().any(|one| one * mean.signum() < -0.5 * MIN_CORRELATION);
        (all.len() >= MIN_PAIRS && mean.abs() >= MIN_CORRELATION && !opposed).then_some(mean > 0.0)
    }
}

impl Edge<'_> {
    /// The `n`th square along this edge.
    fn place(self, n: usize) -> usize {
        let line = if self.far { 7 } else { 0 };
        if self.upright { 8 * n + line } else { 8 * line + n }
    }

    /// The brightness of a patch, in lines parallel to the edge. `inward` is negative in the margin.
    fn patch(
        self,
        along: (f32, f32),
        inward: (f32, f32),
        (long, deep): (usize, usize),
    ) -> Vec<f32> {
        let Grid { x, y } = self.grid;
        let (from, to) = if self.far { (8.0 - inward.1, 8.0 - inward.0) } else { inward };
        if self.upright {
            let cells =
                resample(self.image, x.span(from, to, deep), y.span(along.0, along.1, long), BLUR);
            (0..long * deep).map(|n| luma(cells[n % long * deep + n / long])).collect()
        } else {
            let cells =
                resample(self.image, x.span(along.0, along.1, long), y.span(from, to, deep), BLUR);
            cells.into_iter().map(luma).collect()
        }
    }

    fn margin(self) -> [Option<Vec<f32>>; 8] {
        let (long, deep) = MARGIN_CELLS;
        let (axis, size) = if self.upright {
            (self.grid.x, self.image.width())
        } else {
            (self.grid.y, self.image.height())
        };
        let room = if self.far { size as f32 - axis.at(8.0) } else { axis.at(0.0) };
        // Without a margin, resampling would repeat the outer squares in its place.
        if room < 4.0 * MARGIN.0 * axis.pitch {
            return Default::default();
        }
        let strip = self.patch((0.0, 8.0), (-MARGIN.1, -MARGIN.0), (8 * long, deep));
        let lines = || strip.chunks_exact(8 * long);
        let grounds: Vec<f32> = lines().map(|line| median(line.iter().copied())).collect();
        from_fn(|n| {
            let ink = lines().zip(&grounds).flat_map(|(line, ground)| {
                line[n * long..][..long].iter().map(move |value| (value - ground).abs())
            });
            mark(ink.collect(), long, MAX_MARGIN_SPREAD)
        })
    }

    /// The first or, if `late`, the second outer corner of the `n`th square.
    fn corner(self, n: usize, late: bool) -> Option<Vec<f32>> {
        let start = n as f32 + if late { 1.0 - CORNER.1 } else { CORNER.0 };
        let along = (start, start + CORNER.1 - CORNER.0);
        let cells = self.patch(along, CORNER, (CORNER_CELLS, CORNER_CELLS));
        let ground = self.patch((n as f32 + 0.4, n as f32 + 0.6), (0.4, 0.6), (1, 1))[0];
        let ink = cells.iter().map(|value| (value - ground).abs());
        mark(ink.collect(), CORNER_CELLS, MAX_CORNER_SPREAD)
    }
}

/// The ink scaled to a peak of 1, if it could be a single character.
fn mark(ink: Vec<f32>, long: usize, max_spread: f32) -> Option<Vec<f32>> {
    let peak = ink.iter().copied().fold(0.0, f32::max);
    let inked = |value: &f32| *value > peak / 3.0;
    let columns: Vec<usize> =
        (0..long).filter(|&n| ink[n..].iter().step_by(long).any(inked)).collect();
    let single = (columns.last()? - columns.first()? + 1) as f32 <= max_spread * long as f32
        && !ink.chunks_exact(long).all(|line| line.iter().any(inked));
    (peak >= MIN_INK && single).then(|| ink.iter().map(|value| value / peak).collect())
}

fn difference(a: &[f32], b: &[f32]) -> Option<Vec<i8>> {
    let cells = || a.iter().zip(b).map(|(a, b)| a - b);
    let energy: f32 = cells().map(|value| value * value).sum();
    let both: f32 = a.iter().chain(b).map(|value| value * value).sum();
    let scale = 127.0 / energy.sqrt();
    (energy >= MIN_DIFFERENCE * both)
        .then(|| cells().map(|value| (value * scale).round() as i8).collect())
}
