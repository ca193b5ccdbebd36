//! Finds the lines between the squares, from the points where four squares meet.

use std::iter::successors;

use image::RgbImage;

use super::checker::Checker;
use super::pixels::{Interval, colour_at, median, shrink};

/// The search starts on a copy about this small, which is quick and evens out hatching.
const COARSE_SIDE: u32 = 140;
/// It goes on to finer copies, for a small board on a large page, up to this many pixels.
const FINE_PIXELS: u32 = 700_000;
/// Squares smaller than this, in pixels of the copy, are left to a finer copy.
const MIN_PITCH: f32 = 8.0;
/// How far from a crossing its four squares are sampled, in pixels of the copy.
const REACH: usize = 2;
/// Weaker crossings are noise. Stronger ones are capped, so black-and-white detail counts no more.
const CROSSING: std::ops::Range<u8> = 5..20;
/// How much wider than tall, or the reverse, a square may be.
const MAX_STRETCH: f32 = 1.25;
/// A second board must have this share of the first one's crossings.
const SECOND_BOARD: f32 = 0.25;

/// Nine evenly spaced lines along one axis, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    origin: f32,
    pub(super) pitch: f32,
}

impl Axis {
    /// The pixel position that lies `squares` from the board's first edge.
    pub(super) fn at(self, squares: f32) -> f32 {
        self.origin + squares * self.pitch
    }

    pub(super) fn span(self, from: f32, to: f32, cells: usize) -> Interval {
        let (from, to) = (self.at(from), self.at(to));
        Interval { from, to, cells }
    }

    fn scaled(self, factor: u32) -> Self {
        Self { origin: self.origin * factor as f32, pitch: self.pitch * factor as f32 }
    }
}

/// Where a board lies in its picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) x: Axis,
    pub(super) y: Axis,
}

/// What the search found.
pub(super) struct GridSearch {
    pub(super) grid: Grid,
    pub(super) checker: Checker,
    /// Whether the picture has another board beside this one.
    pub(super) several: bool,
}

/// Prefers a whole board at any scale to part of one.
pub(super) fn find(image: &RgbImage) -> Option<GridSearch> {
    let (width, height) = image.dimensions();
    let coarse = (width.min(height) / COARSE_SIDE).max(1);
    let finer = successors(Some(coarse), |factor| (*factor > 1).then_some(factor / 2)).take_while(
        |&factor| factor == coarse || (width / factor) * (height / factor) <= FINE_PIXELS,
    );
    let mut partial = None;
    // One copy coarser still is the last resort, for a small picture with dithered squares.
    for factor in finer.chain([coarse + 1]) {
        match find_at(image, factor) {
            Some(found) if found.checker.whole => return Some(found),
            found => partial = partial.or(found),
        }
    }
    partial
}

fn find_at(image: &RgbImage, factor: u32) -> Option<GridSearch> {
    let small = shrink(image, factor);
    let crossings = crossings(&small);
    let rough = fit(&small, &crossings)?;
    let checker = Checker::examine(&small, rough)?;
    let (x, y) = (rough.x.scaled(factor), rough.y.scaled(factor));
    let grid = Grid {
        x: refine(x, y, &checker, |along, across| colour_at(image, along, across)),
        y: refine(y, x, &checker, |along, across| colour_at(image, across, along)),
    };
    let within = |axis: Axis, at: usize| (axis.at(-0.5)..axis.at(8.5)).contains(&(at as f32));
    let (inside, outside): (Vec<_>, Vec<_>) = crossings
        .into_iter()
        .partition(|crossing| within(rough.x, crossing.x) && within(rough.y, crossing.y));
    let several = outside.len() as f32 > SECOND_BOARD * inside.len() as f32
        && fit(&small, &outside).is_some_and(|other| Checker::examine(&small, other).is_some());
    Some(GridSearch { grid, checker, several })
}

#[derive(Clone, Copy)]
struct Crossing {
    x: usize,
    y: usize,
    strength: f32,
}

/// The pixels whose diagonal neighbours agree across the pixel and differ around it.
fn crossings(image: &RgbImage) -> Vec<Crossing> {
    let line = 3 * image.width() as usize;
    let mut found = Vec::new();
    let mut strengths = vec![0_u8; line.saturating_sub(6 * REACH)];
    if strengths.is_empty() {
        return found;
    }
    let rows = || image.as_raw().chunks_exact(line);
    for (y, (above, below)) in (REACH..).zip(rows().zip(rows().skip(2 * REACH))) {
        let falling = above.iter().zip(&below[6 * REACH..]);
        let rising = below.iter().zip(&above[6 * REACH..]);
        for (strength, ((&a, &b), (&c, &d))) in strengths.iter_mut().zip(falling.zip(rising)) {
            let gap = a.min(b).saturating_sub(c.max(d)) | c.min(d).saturating_sub(a.max(b));
            *strength = gap.saturating_sub(a.abs_diff(b).max(c.abs_diff(d)));
        }
        for (x, channels) in (REACH..).zip(strengths.chunks_exact(3)) {
            let strength = channels[0].max(channels[1]).max(channels[2]);
            if strength >= CROSSING.start {
                found.push(Crossing { x, y, strength: f32::from(strength.min(CROSSING.end)) });
            }
        }
    }
    found
}

/// Fits each axis alone, then again to the crossings that lie on the other's lines.
fn fit(image: &RgbImage, crossings: &[Crossing]) -> Option<Grid> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let on = |axis: Axis, at: usize| {
        let line = ((at as f32 + 0.5 - axis.origin) / axis.pitch).round().clamp(1.0, 7.0);
        (axis.at(line) - at as f32 - 0.5).abs() <= REACH as f32
    };
    let near = |axis: Axis| (axis.pitch / MAX_STRETCH, axis.pitch * MAX_STRETCH);
    let any = (MIN_PITCH, width.min(height) as f32 / 8.0 * MAX_STRETCH);
    let all = || crossings.iter();
    let x = comb(width, any, all().map(|c| (c.x, c.strength)))?;
    let y = comb(height, near(x), all().filter(|c| on(x, c.x)).map(|c| (c.y, c.strength)))?;
    let x = comb(width, near(y), all().filter(|c| on(y, c.y)).map(|c| (c.x, c.strength)))?;
    Some(Grid { x, y })
}

/// The seven evenly spaced inner lines that meet the most crossings.
fn comb(
    length: usize,
    (min_pitch, max_pitch): (f32, f32),
    crossings: impl Iterator<Item = (usize, f32)>,
) -> Option<Axis> {
    let mut profile = vec![0.0_f32; length];
    for (at, strength) in crossings {
        for (sum, share) in profile[at - REACH..].iter_mut().zip([1.0, 2.0, 3.0, 2.0, 1.0]) {
            *sum += share * strength;
        }
    }
    // The root makes seven fair lines beat a few strong ones.
    profile.iter_mut().for_each(|sum| *sum = sum.sqrt());
    let (mut best, mut best_score) = (None, 0.0);
    let mut scores = Vec::new();
    for six_squares in (6.0 * min_pitch) as usize..=(6.0 * max_pitch) as usize {
        let pitch = six_squares as f32 / 6.0;
        // The outer squares must fit too, but for a sliver lost to cropping.
        let outer = (0.85 * pitch) as usize;
        scores.clear();
        scores.resize(length.saturating_sub(six_squares + 2 * outer), 0.0);
        if scores.is_empty() {
            break;
        }
        for line in 0..7 {
            let shifted = &profile[outer + (line * six_squares + 3) / 6..];
            scores.iter_mut().zip(shifted).for_each(|(score, sum)| *score += sum);
        }
        for (first, &score) in (outer..).zip(&scores) {
            if score > best_score {
                let origin = first as f32 + 0.5 - pitch;
                (best, best_score) = (Some(Axis { origin, pitch }), score);
            }
        }
    }
    best
}

/// Places the lines to a fraction of a pixel, by how much of a short run across each has either colour.
fn refine(
    axis: Axis,
    other: Axis,
    checker: &Checker,
    colour: impl Fn(f32, f32) -> Option<[f32; 3]>,
) -> Axis {
    let reach = (0.1 * axis.pitch).ceil().max(3.0);
    let edge = |line: usize, across: f32| {
        let start = (axis.at(line as f32) - reach).round();
        let run: Vec<f32> = (0..2 * reach as usize)
            .map(|step| colour(start + step as f32, other.at(across)).map(|c| checker.shade(c)))
            .collect::<Option<_>>()?;
        let (before, after) = (*run.first()?, *run.last()?);
        let plain = |shade: f32| shade.abs().min((shade - 1.0).abs()) < 0.25;
        // A ruled line between the squares is neither colour, and counts half for each.
        let share = |shade: &f32| match (shade - after) / (before - after) {
            share if (-0.3..1.3).contains(&share) => share,
            _ => 0.5,
        };
        (plain(before) && plain(after) && (before - after).abs() > 0.5)
            .then(|| start + run.iter().map(share).sum::<f32>())
    };
    let lines: Vec<(f32, f32)> = (1..8)
        .filter_map(|line| {
            let edges: Vec<f32> =
                (0..40).filter_map(|n| edge(line, 0.1 + 0.2 * n as f32)).collect();
            (edges.len() >= 4).then(|| (line as f32, median(edges)))
        })
        .collect();
    if lines.len() < 4 {
        return axis;
    }
    let mean =
        |of: &dyn Fn(&(f32, f32)) -> f32| lines.iter().map(of).sum::<f32>() / lines.len() as f32;
    let (line, at) = (mean(&|l| l.0), mean(&|l| l.1));
    let pitch = mean(&|l| (l.0 - line) * (l.1 - at)) / mean(&|l| (l.0 - line).powi(2));
    Axis { origin: at - line * pitch, pitch }
}
