//! Gathers the squares of a book that look alike.

use rayon::prelude::*;

use super::board_image::BoardImage;
use super::network::{CONTENTS, SquareScores, likeness, unit};

/// A square starts a cluster unless it is at least this like one that there is.
const ALIKE: f32 = 0.93;
/// Bounds the work on a book in which no two squares are alike.
const MOST_CLUSTERS: usize = 1000;
const ROUNDS: usize = 3;
/// A square that is this surely empty is in no cluster.
const SURELY_EMPTY: f32 = 0.97;

/// A square of a book: the index of its board, and its place there.
pub(super) type Spot = (usize, usize);

#[derive(Debug)]
pub(super) struct Cluster {
    /// In the order of the book.
    pub(super) spots: Vec<Spot>,
    /// The mean of its squares' features, with length 1.
    pub(super) centre: Vec<f32>,
    /// The mean of its squares' chances.
    pub(super) chances: [f32; CONTENTS],
}

pub(super) fn clusters(boards: &[&BoardImage]) -> Vec<Cluster> {
    let seen = |(board, place): Spot| -> &SquareScores { &boards[board].squares[place] };
    let all = (0..boards.len()).flat_map(|board| (0..64).map(move |place| (board, place)));
    let spots: Vec<Spot> = all.filter(|&spot| seen(spot).chances[0] < SURELY_EMPTY).collect();
    let mut centres: Vec<Vec<f32>> = Vec::new();
    for &spot in &spots {
        let features = &seen(spot).features;
        if centres.len() < MOST_CLUSTERS
            && centres.iter().all(|centre| likeness(centre, features) < ALIKE)
        {
            centres.push(features.clone());
        }
    }
    let mut clusters = Vec::new();
    for _ in 0..ROUNDS {
        let nearest = |&spot: &Spot| {
            let likenesses =
                centres.iter().map(|centre| likeness(centre, &seen(spot).features)).enumerate();
            likenesses.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
        };
        let mut members = vec![Vec::new(); centres.len()];
        for (index, &spot) in
            spots.par_iter().map(nearest).collect::<Vec<_>>().into_iter().zip(&spots)
        {
            members[index].push(spot);
        }
        clusters = members
            .into_iter()
            .filter(|spots| !spots.is_empty())
            .map(|spots| summarise(spots, &seen))
            .collect();
        centres = clusters.iter().map(|cluster| cluster.centre.clone()).collect();
    }
    clusters
}

fn summarise<'a>(spots: Vec<Spot>, seen: &impl Fn(Spot) -> &'a SquareScores) -> Cluster {
    let mean = |of: &dyn Fn(&SquareScores) -> f32| {
        spots.iter().map(|&spot| of(seen(spot))).sum::<f32>() / spots.len() as f32
    };
    let width = seen(spots[0]).features.len();
    let centre: Vec<f32> = (0..width).map(|index| mean(&|seen| seen.features[index])).collect();
    Cluster {
        centre: unit(&centre),
        chances: std::array::from_fn(|index| mean(&|seen| seen.chances[index])),
        spots,
    }
}
