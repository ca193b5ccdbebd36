//! Decides what stands on each square of a book, and which squares stay in doubt.

use std::collections::HashSet;

use shakmaty::{Board, Color};

use super::board_image::BoardImage;
use super::clusters::{Cluster, clusters};
use super::naming::{Name, RELATED, Votes, likeness_to_models, name_clusters};
use super::network::{CONTENTS, Occupant, square};

/// The next best name must cost this much more.
const MARGIN: f32 = 2.5;

/// What a given position puts on each place.
pub(super) type GivenSquares = [Occupant; 64];

#[derive(Debug, Clone)]
pub(super) struct SeenBoard {
    /// The likeliest men, as from White's side.
    pub(super) board: Board,
    /// Each place that is in doubt, with its cluster.
    pub(super) doubts: Vec<(usize, usize)>,
}

pub(super) fn see_boards(
    images: &[&BoardImage],
    labels: &[Option<GivenSquares>],
) -> Vec<SeenBoard> {
    let clusters = clusters(images);
    let votes: Vec<Votes> = clusters.iter().map(|cluster| votes(cluster, labels)).collect();
    let names = name_clusters(&clusters, &votes, images.len());
    let mut are_sure: Vec<bool> =
        (0..clusters.len()).map(|index| is_sure(index, &clusters, &names, &votes[index])).collect();
    doubt_unknown_typefaces(&mut are_sure, &clusters, &names, &votes);
    let mut boards = vec![SeenBoard { board: Board::empty(), doubts: Vec::new() }; images.len()];
    for (index, ((cluster, name), is_sure)) in clusters.iter().zip(&names).zip(are_sure).enumerate()
    {
        for &(board, place) in &cluster.spots {
            name.occupant
                .man()
                .into_iter()
                .for_each(|man| boards[board].board.set_piece_at(square(place, Color::White), man));
            boards[board].doubts.extend((!is_sure).then_some((place, index)));
        }
    }
    boards
}

fn is_sure(index: usize, clusters: &[Cluster], names: &[Name], votes: &Votes) -> bool {
    /// With less than this from the network, a few squares are not named by the rules of
    /// chess alone.
    const SOME_CHANCE: f32 = 0.3;
    const FEW: usize = 3;
    let (cluster, Name { occupant, margin }) = (&clusters[index], names[index]);
    let given = votes[occupant.0];
    let likeness = likeness_to_models(index, clusters, names);
    if given * 2 < votes.iter().sum() {
        return false;
    }
    if occupant.man().is_none() {
        // A stain is "something else" too, but unlike a strange man it may pass for an
        // empty square.
        let men = &likeness[1..Occupant::OTHER.0];
        let is_stain = cluster.chances[0] > 0.1
            && men.iter().any(Option::is_some)
            && men.iter().all(|own| *own < Some(RELATED));
        return is_stain || occupant != Occupant::OTHER && margin >= MARGIN;
    }
    let own = likeness[occupant.0];
    let is_nearest = own.is_some() && likeness.iter().all(|other| *other <= own);
    let is_stranger = own.is_some_and(|own| own < RELATED) && cluster.chances[occupant.0] < 0.9;
    let is_unsupported = cluster.spots.len() < FEW
        && given == 0
        && (is_stranger || cluster.chances[occupant.0] < SOME_CHANCE && !is_nearest);
    margin >= MARGIN && !is_unsupported
}

/// Where the network gives many squares a name that chess denies, it does not know their typeface.
/// Its names for the other men of their boards are then no better, though nothing contradicts them.
fn doubt_unknown_typefaces(
    are_sure: &mut [bool],
    clusters: &[Cluster],
    names: &[Name],
    votes: &[Votes],
) {
    const MANY: usize = 5;
    let is_denied = |(cluster, name): &(&Cluster, &Name)| {
        cluster.spots.len() >= MANY
            && name.occupant.man().is_none()
            && cluster.chances[0] + cluster.chances[Occupant::OTHER.0] < 0.5
    };
    let boards: HashSet<usize> = clusters
        .iter()
        .zip(names)
        .filter(is_denied)
        .flat_map(|(cluster, _)| &cluster.spots)
        .map(|spot| spot.0)
        .collect();
    for (index, cluster) in clusters.iter().enumerate().filter(|(index, _)| {
        names[*index].occupant.man().is_some() && votes[*index] == [0; CONTENTS]
    }) {
        are_sure[index] &= cluster.spots.iter().filter(|spot| boards.contains(&spot.0)).count() * 4
            < cluster.spots.len();
    }
}

fn votes(cluster: &Cluster, labels: &[Option<GivenSquares>]) -> Votes {
    let mut votes = [0; CONTENTS];
    cluster
        .spots
        .iter()
        .filter_map(|&(board, place)| labels[board].map(|label| label[place]))
        .for_each(|given| votes[given.0] += 1);
    votes
}
