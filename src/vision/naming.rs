//! Names clusters so that the network, the given positions and the rules of chess agree best.
//!
//! Every objection to a name is a cost, roughly the logarithm of how unlikely it makes the name.

use shakmaty::{Bitboard, Board, Color, Piece, Role};

use super::clusters::Cluster;
use super::network::{CONTENTS, Occupant, likeness, square};

/// However sure the network is, it may be wrong this often.
const LEAST_CHANCE: f32 = 0.002;
/// What one given position counts for. It takes two to overrule a network that is sure.
const GIVEN: f32 = 4.5;
/// The cost of what no game can lead to, of what few games do, and of a diagram with no kings.
const IMPOSSIBLE: f32 = 8.0;
const RARE: f32 = 2.5;
const KINGLESS: f32 = 1.0;
/// Clusters that are less alike than this say nothing of each other.
pub(super) const RELATED: f32 = 0.86;
const MOST_ROUNDS: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Name {
    pub(super) occupant: Occupant,
    /// By how much the next best name costs more.
    pub(super) margin: f32,
}

/// For each content, how many of a cluster's squares are given as that.
pub(super) type Votes = [usize; CONTENTS];

struct Namer<'a> {
    clusters: &'a [Cluster],
    /// For each cluster and name, the cost by the network and the given positions.
    costs: Vec<[f32; CONTENTS]>,
    names: Vec<Occupant>,
    /// Every board under those names, as from White's side. The rules are the same from Black's.
    boards: Vec<Board>,
}

pub(super) fn name_clusters(
    clusters: &[Cluster],
    votes: &[Votes],
    board_count: usize,
) -> Vec<Name> {
    let costs = |(cluster, votes): (&Cluster, &Votes)| {
        // The squares of a cluster share their errors, so ten are not ten witnesses.
        let weight = (cluster.spots.len() as f32).sqrt();
        std::array::from_fn(|name| {
            -weight
                * ((cluster.chances[name] + LEAST_CHANCE).ln()
                    + GIVEN * (votes[name] as f32).sqrt())
        })
    };
    let mut namer = Namer {
        clusters,
        costs: clusters.iter().zip(votes).map(costs).collect(),
        names: vec![Occupant(0); clusters.len()],
        boards: vec![Board::empty(); board_count],
    };
    for index in 0..clusters.len() {
        namer.rename(index, cheapest(namer.costs[index]).occupant);
    }
    let first = namer.settle();
    for (index, costs) in namer.costs.iter_mut().enumerate() {
        costs
            .iter_mut()
            .zip(costs_by_likeness(index, clusters, &first))
            .for_each(|(cost, more)| *cost += more);
    }
    let mut names = namer.settle();
    for man in Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|side| role.of(side))) {
        look_for_missing_man(man, clusters, votes, &mut names);
    }
    names
}

/// A book with many white queens has black ones too. If none is found while one name has gone to
/// two different shapes, the rarer shape is in doubt. It is the black queen if it is most like the
/// white one.
fn look_for_missing_man(man: Piece, clusters: &[Cluster], votes: &[Votes], names: &mut [Name]) {
    const MANY: usize = 10;
    const FEW: usize = 3;
    const SAME_SHAPE: f32 = 0.9;
    /// By so much it must be more like that man than like any other.
    const LEAD: f32 = 0.04;
    let size = |index: usize| clusters[index].spots.len();
    let alike = |one: usize, other: usize| likeness(&clusters[one].centre, &clusters[other].centre);
    let models = |side: Color| {
        Role::ALL.map(|role| {
            let named =
                (0..names.len()).filter(|&own| names[own].occupant.man() == Some(role.of(side)));
            named.max_by_key(|&own| size(own))
        })
    };
    let (own_side, other_side) = (models(man.color), models(!man.color));
    let place = |role: Role| role as usize - 1;
    let Some(twin) = other_side[place(man.role)] else { return };
    if own_side[place(man.role)].is_some() || size(twin) < MANY {
        return;
    }
    for (index, name) in names.iter_mut().enumerate() {
        let named = name.occupant.man().filter(|own| own.color == man.color);
        let Some(model) = named.and_then(|own| own_side[place(own.role)]) else { continue };
        if size(index) < FEW || votes[index] != [0; CONTENTS] || alike(index, model) >= SAME_SHAPE {
            continue;
        }
        let mut rivals = other_side.into_iter().flatten().filter(|&rival| rival != twin);
        if rivals.all(|rival| alike(index, rival) + LEAD < alike(index, twin)) {
            name.occupant = Occupant::of(Some(man));
        } else {
            name.margin = 0.0;
        }
    }
}

/// A blotted man is what the larger clusters are that look most like it, where those are certain.
fn costs_by_likeness(index: usize, clusters: &[Cluster], names: &[Name]) -> [f32; CONTENTS] {
    const COST: f32 = 60.0;
    let weight = (clusters[index].spots.len() as f32).sqrt();
    likeness_to_models(index, clusters, names)
        .map(|likeness| -COST * (likeness.unwrap_or(0.0) - RELATED).max(0.0) * weight)
}

/// For each name, how like a cluster is to the nearest much larger one that certainly has it.
pub(super) fn likeness_to_models(
    index: usize,
    clusters: &[Cluster],
    names: &[Name],
) -> [Option<f32>; CONTENTS] {
    const CERTAIN: f32 = 10.0;
    let (own, mut likest) = (&clusters[index], [None::<f32>; CONTENTS]);
    for (other, name) in clusters
        .iter()
        .zip(names)
        .filter(|(other, name)| name.margin >= CERTAIN && other.spots.len() > 2 * own.spots.len())
    {
        let best = &mut likest[name.occupant.0];
        *best = Some(likeness(&own.centre, &other.centre).max(best.unwrap_or(0.0)));
    }
    likest
}

fn cheapest(costs: [f32; CONTENTS]) -> Name {
    let mut order: Vec<Occupant> = Occupant::all().collect();
    order.sort_by(|one, other| costs[one.0].total_cmp(&costs[other.0]));
    Name { occupant: order[0], margin: costs[order[1].0] - costs[order[0].0] }
}

impl Namer<'_> {
    /// Renames clusters for as long as that lowers the cost.
    fn settle(&mut self) -> Vec<Name> {
        let mut largest_first: Vec<usize> = (0..self.clusters.len()).collect();
        largest_first.sort_by_key(|&index| std::cmp::Reverse(self.clusters[index].spots.len()));
        for _ in 0..MOST_ROUNDS {
            let before = self.names.clone();
            for &index in &largest_first {
                let best = self.best_name(index).occupant;
                self.rename(index, best);
            }
            self.try_exchanges();
            if self.names == before {
                break;
            }
        }
        (0..self.clusters.len()).map(|index| self.best_name(index)).collect()
    }

    fn rename(&mut self, index: usize, name: Occupant) {
        self.names[index] = name;
        for &(board, place) in &self.clusters[index].spots {
            match name.man() {
                Some(man) => self.boards[board].set_piece_at(square(place, Color::White), man),
                None => self.boards[board].discard_piece_at(square(place, Color::White)),
            }
        }
    }

    /// The best name for a cluster, while the others keep theirs.
    fn best_name(&mut self, index: usize) -> Name {
        let (own, mut costs) = (self.names[index], self.costs[index]);
        for name in Occupant::all() {
            self.rename(index, name);
            let boards = self.clusters[index].spots.chunk_by(|one, other| one.0 == other.0);
            costs[name.0] += boards.map(|spots| oddity(&self.boards[spots[0].0])).sum::<f32>();
        }
        self.rename(index, own);
        cheapest(costs)
    }

    /// Kings taken for queens and queens for kings can only be put right together.
    fn try_exchanges(&mut self) {
        let men = || Occupant::all().filter(|name| name.man().is_some());
        for (one, other) in men()
            .flat_map(|one| men().map(move |other| (one, other)))
            .filter(|(one, other)| one.0 < other.0)
        {
            let before = self.total_cost();
            self.exchange(one, other);
            if self.total_cost() >= before {
                self.exchange(one, other);
            }
        }
    }

    fn exchange(&mut self, one: Occupant, other: Occupant) {
        for index in 0..self.names.len() {
            match self.names[index] {
                own if own == one => self.rename(index, other),
                own if own == other => self.rename(index, one),
                _ => {}
            }
        }
    }

    fn total_cost(&self) -> f32 {
        let of_names = self.costs.iter().zip(&self.names).map(|(costs, name)| costs[name.0]);
        of_names.chain(self.boards.iter().map(oddity)).sum()
    }
}

/// The men of one side that only a promotion explains.
fn promoted(board: &Board, side: Color) -> usize {
    let beyond = |role: Role, squares: Bitboard, usual: usize| {
        (board.by_piece(role.of(side)) & squares).count().saturating_sub(usual)
    };
    beyond(Role::Queen, Bitboard::FULL, 1)
        + beyond(Role::Rook, Bitboard::FULL, 2)
        + beyond(Role::Knight, Bitboard::FULL, 2)
        + beyond(Role::Bishop, Bitboard::LIGHT_SQUARES, 1)
        + beyond(Role::Bishop, Bitboard::DARK_SQUARES, 1)
}

/// How many men there are that no game can lead to.
pub(super) fn impossible_men(board: &Board) -> usize {
    let of_side = |side: Color| {
        let count = |role: Role| board.by_piece(role.of(side)).count();
        count(Role::King).saturating_sub(1)
            + (count(Role::Pawn) + promoted(board, side)).saturating_sub(8)
    };
    (board.pawns() & Bitboard::BACKRANKS).count() + of_side(Color::White) + of_side(Color::Black)
}

/// A lesson may show a few men or all the pawns alone, but a whole position has both kings.
pub(super) fn lacks_king(board: &Board) -> bool {
    const MOST_IN_LESSON: usize = 16;
    board.kings().count() < 2 && board.occupied().count() > MOST_IN_LESSON
}

fn oddity(board: &Board) -> f32 {
    let of_kings = match Color::ALL.map(|side| board.by_piece(side.king()).any()) {
        [true, true] => 0.0,
        [false, false] => KINGLESS,
        _ => RARE,
    };
    let promotions = promoted(board, Color::White) + promoted(board, Color::Black);
    let faults = impossible_men(board) + usize::from(lacks_king(board));
    of_kings + RARE * promotions as f32 + IMPOSSIBLE * faults as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::network::unit;

    #[test]
    fn a_second_shape_of_black_bishop_is_the_queen_that_the_book_lacks() {
        // The features stand for a dark colour, a mitre and a crown.
        let shapes = [
            ('B', [0.0, 1.0, 0.0]),
            ('Q', [0.0, 0.0, 1.0]),
            ('b', [1.0, 1.0, 0.0]),
            ('b', [1.0, 0.0, 1.0]),
        ];
        let cluster = |(place, (letter, features)): (usize, (char, [f32; 3]))| {
            let mut chances = [0.0; CONTENTS];
            chances[Occupant::of(Piece::from_char(letter)).0] = 1.0;
            let spots = (0..20 - place).map(|board| (board, 24 + place)).collect();
            Cluster { spots, centre: unit(&features), chances }
        };
        let clusters: Vec<Cluster> = shapes.into_iter().enumerate().map(cluster).collect();
        let names = name_clusters(&clusters, &[[0; CONTENTS]; 4], 20);
        let letters: String =
            names.iter().filter_map(|name| Some(name.occupant.man()?.char())).collect();
        assert_eq!(letters, "BQbq");
    }
}
