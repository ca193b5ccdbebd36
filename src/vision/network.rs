//! The network that looks at one square at a time. `training/` makes it.

use shakmaty::{Color, Piece, Role, Square};

use super::inference::Inference;
use crate::error::Result;

/// The side of a square as the network sees it, in pixels.
pub(super) const TILE: usize = 32;
/// Nothing; White's pawn, knight, bishop, rook, queen and king; Black's; and something else.
pub(super) const CONTENTS: usize = 14;
/// None, the digits 1 to 8, and the letters a to h.
const COORDINATES: usize = 17;

const STEPS: [[isize; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

/// The square at a place, with `view` at the bottom.
pub(super) fn square(place: usize, view: Color) -> Square {
    let square = Square::ALL[place].flip_vertical();
    view.fold_wb(square, square.rotate_180())
}

/// What a square holds, as an index into the network's chances.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Occupant(pub(super) usize);

impl Occupant {
    pub(super) const OTHER: Self = Self(CONTENTS - 1);

    pub(super) fn of(man: Option<Piece>) -> Self {
        Self(man.map_or(0, |man| man.role as usize + man.color.fold_wb(0, 6)))
    }

    pub(super) fn man(self) -> Option<Piece> {
        let index = self.0.checked_sub(1).filter(|_| self != Self::OTHER)?;
        Some(Role::ALL[index % 6].of(Color::from_white(index < 6)))
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..CONTENTS).map(Self)
    }
}

pub(crate) struct Network(Inference);

/// What the network makes of one square.
#[derive(Debug, Clone)]
pub(super) struct SquareScores {
    /// How likely each content is.
    pub(super) chances: [f32; CONTENTS],
    /// The more this is above zero, the likelier an arrow, a dot or the like is drawn on it.
    pub(super) marking: f32,
    /// How likely it is to show each coordinate.
    coordinates: [f32; COORDINATES],
    /// A vector of length 1. Squares that look alike have much the same.
    pub(super) features: Vec<f32>,
}

impl SquareScores {
    fn blank() -> Self {
        let first = |index| f32::from(index == 0);
        Self {
            chances: std::array::from_fn(first),
            marking: 0.0,
            coordinates: std::array::from_fn(first),
            features: Vec::new(),
        }
    }

    fn blend(&mut self, others: &[Self]) {
        let count = others.len() as f32 + 1.0;
        self.chances = std::array::from_fn(|index| {
            others.iter().fold(self.chances[index], |sum, other| sum + other.chances[index]) / count
        });
        let sum = |(index, own): (usize, &f32)| {
            others.iter().fold(*own, |sum, other| sum + other.features[index])
        };
        self.features = unit(&self.features.iter().enumerate().map(sum).collect::<Vec<_>>());
    }

    /// How likely it is to show this digit or letter as a coordinate.
    pub(super) fn shows(&self, symbol: char) -> f32 {
        "12345678abcdefgh".find(symbol).map_or(0.0, |index| self.coordinates[index + 1])
    }
}

impl Network {
    pub(crate) fn load() -> Result<Self> {
        Inference::load().map(Self)
    }

    /// `pixels` has one square after another, from -1 for black to 1 for white.
    ///
    /// A square of which it is unsure is looked at again, moved by a pixel in each direction. What
    /// it then sees in all of them is the man, and the rest is the grain of the paper.
    pub(super) fn look(&self, pixels: &[f32]) -> Result<Vec<SquareScores>> {
        const SURE: f32 = 0.95;
        let tiles = || pixels.chunks(TILE * TILE);
        let mut inked = self
            .run(tiles().filter(|tile| !is_blank(tile)).collect::<Vec<_>>().concat())?
            .into_iter();
        let mut all: Vec<SquareScores> = tiles()
            .map(|tile| {
                (!is_blank(tile))
                    .then(|| inked.next())
                    .flatten()
                    .unwrap_or_else(SquareScores::blank)
            })
            .collect();
        let unsure: Vec<usize> = (0..64)
            .filter(|&place| all[place].chances.iter().all(|&chance| chance < SURE))
            .collect();
        let moved = unsure.iter().flat_map(|place| {
            STEPS.iter().flat_map(move |&step| moved(&pixels[place * TILE * TILE..], step))
        });
        for (&place, looks) in unsure.iter().zip(self.run(moved.collect())?.chunks(STEPS.len())) {
            all[place].blend(looks);
        }
        Ok(all)
    }

    pub(super) fn run(&self, pixels: Vec<f32>) -> Result<Vec<SquareScores>> {
        let count = pixels.len() / (TILE * TILE);
        if count == 0 {
            return Ok(Vec::new());
        }
        let (scores, features) = self.0.run([count, 1, TILE, TILE], pixels)?;
        let width = features.len() / count;
        let of_square = |(scores, features): (&[f32], &[f32])| SquareScores {
            chances: softmax(scores),
            marking: scores[CONTENTS],
            coordinates: softmax(&scores[CONTENTS + 1..]),
            features: unit(features),
        };
        Ok(scores
            .chunks(CONTENTS + 1 + COORDINATES)
            .zip(features.chunks(width))
            .map(of_square)
            .collect())
    }
}

/// A third or more of all squares are one even colour, but for their edges, and need no network.
fn is_blank(tile: &[f32]) -> bool {
    const EDGE: usize = 3;
    let inner =
        tile.chunks(TILE).take(TILE - EDGE).skip(EDGE).flat_map(|row| &row[EDGE..TILE - EDGE]);
    let (darkest, lightest) = inner
        .fold((f32::MAX, f32::MIN), |(least, most), &pixel| (least.min(pixel), most.max(pixel)));
    lightest - darkest < 0.2
}

fn moved(tile: &[f32], [right, down]: [isize; 2]) -> impl Iterator<Item = f32> {
    let from = |at: usize, step: isize| at.saturating_add_signed(-step).min(TILE - 1);
    (0..TILE * TILE)
        .map(move |index| tile[from(index / TILE, down) * TILE + from(index % TILE, right)])
}

/// The chances that the first scores stand for.
fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let highest = scores[..N].iter().copied().fold(f32::MIN, f32::max);
    let weights: [f32; N] = std::array::from_fn(|index| (scores[index] - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The cosine of the angle between two vectors of length 1.
pub(super) fn likeness(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

pub(super) fn unit(vector: &[f32]) -> Vec<f32> {
    let length = likeness(vector, vector).sqrt().max(f32::EPSILON);
    vector.iter().map(|value| value / length).collect()
}
