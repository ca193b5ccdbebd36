//! Decides what stands on each square of a book, and which squares stay in doubt.

use shakmaty::{Board, Color};

use super::board_image::{BoardImage, square};
use super::clusters::{Cluster, clusters};
use super::naming::{Name, Occupant, Votes, name_clusters};
use super::network::{CONTENTS, likeness};

/// The next best name must cost this much more.
const MARGIN: f32 = 2.5;

/// What a given position puts on each place.
pub(super) type Label = [Occupant; 64];

#[derive(Debug, Clone)]
pub(super) struct SeenBoard {
    /// The likeliest men, as from White's side.
    pub(super) board: Board,
    /// Each place that is in doubt, with its cluster.
    pub(super) doubts: Vec<(usize, usize)>,
}

pub(super) fn see_boards(images: &[&BoardImage], labels: &[Option<Label>]) -> Vec<SeenBoard> {
    let clusters = clusters(images);
    let votes: Vec<Votes> = clusters.iter().map(|cluster| votes(cluster, labels)).collect();
    let names = name_clusters(&clusters, &votes, images.len());
    let mut boards = vec![SeenBoard { board: Board::empty(), doubts: Vec::new() }; images.len()];
    for (index, (cluster, name)) in clusters.iter().zip(&names).enumerate() {
        if std::env::var("DBG").is_ok() {
 let own: Vec<f32> = cluster.spots.iter().map(|&(b,p)| images[b].squares[p].chances[name.occupant.0]).collect();
 let ch = |o: Occupant| o.man().map_or(if o.0 == 0 {'.'} else {'?'}, |m| m.char());
 eprintln!("C {index} n={} {} margin={:.1} mean={:.2} min={:.2}", own.len(), ch(name.occupant), name.margin, cluster.chances[name.occupant.0], own.iter().copied().fold(1.0,f32::min));
 for &(b,p) in &cluster.spots { let s=&images[b].squares[p];
  let rival = clusters.iter().zip(&names).filter(|(_, n)| n.occupant != name.occupant).map(|(c,_)| likeness(&c.centre,&s.features)).fold(0.0,f32::max);
  let top = (0..CONTENTS).max_by(|a,b| s.chances[*a].total_cmp(&s.chances[*b])).unwrap_or(0);
  eprintln!("S {b} {p} {index} {} {} {:.1} {:.3} {:.3} {:.3} {} {:.2}", own.len(), ch(name.occupant), name.margin, s.chances[name.occupant.0], likeness(&cluster.centre,&s.features), rival, ch(Occupant(top)), cluster.chances[name.occupant.0]); }
}
let is_sure = name.margin >= MARGIN && name.occupant != Occupant::OTHER;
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

fn votes(cluster: &Cluster, labels: &[Option<Label>]) -> Votes {
    let mut votes = [0; CONTENTS];
    cluster
        .spots
        .iter()
        .filter_map(|&(board, place)| labels[board].map(|label| label[place]))
        .for_each(|given| votes[given.0] += 1);
    votes
}
