//! Every position that a text's moves may have reached.

use shakmaty::{Chess, Move, Position as _, Role};

use crate::book::Meaning;
use crate::chess::{Origins, Ply, Written};

/// How many readings of one run are kept. With more, it is as good as unknown.
const MOST_READINGS: usize = 160;

/// Readings may cost this many nodes, and so many more for each move of the text. Past that, only
/// a couple are kept, so that time and memory stay linear whatever the text.
const FREE_NODES: usize = 100_000;
const NODES_PER_MOVE: usize = 4;

pub(super) type NodeId = usize;

#[derive(Debug)]
pub(super) struct Node {
    pub(super) board: Chess,
    origins: Origins,
    /// The number by which the text knows the next move, which need not be the board's own.
    pub(super) ply: Ply,
    /// The node before, and the move from there.
    parent: Option<(NodeId, Move)>,
    /// How often the way here takes `KR` for the rook that started as `QR`, or the like. Such a
    /// reading counts only when all stricter ones have failed.
    penalty: u8,
    /// Whether the move that leads here stands in for one that could not be read.
    is_guess: bool,
}

/// The ways to read a run, as far as any goes.
#[derive(Debug, Default)]
pub(super) struct Readings {
    /// Where each one ends.
    pub(super) ends: Vec<NodeId>,
    /// How many moves they cover.
    pub(super) length: usize,
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    moves_read: usize,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Tree {
    /// The id that the next node will get. Later nodes have greater ids.
    pub(super) fn next_id(&self) -> NodeId {
        self.nodes.len()
    }

    pub(super) fn plant(&mut self, board: Chess, ply: Ply) -> NodeId {
        self.nodes.push(Node {
            origins: Origins::of(board.board()),
            board,
            ply,
            parent: None,
            penalty: 0,
            is_guess: false,
        });
        self.nodes.len() - 1
    }

    /// Makes readings from `root` count only when all others have failed.
    pub(super) fn demote(&mut self, root: NodeId) {
        self.nodes[root].penalty += 1;
    }

    pub(super) fn grow(&mut self, parent: NodeId, chosen: Move) -> NodeId {
        let Node { board, origins, ply, penalty, .. } = &self.nodes[parent];
        let mut child = Node {
            board: board.clone(),
            origins: origins.after(chosen, board.turn()),
            ply: ply.next(),
            parent: Some((parent, chosen)),
            penalty: *penalty,
            is_guess: false,
        };
        child.board.play_unchecked(chosen);
        self.nodes.push(child);
        self.nodes.len() - 1
    }

    /// `node`, and then each node before it.
    pub(super) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        /// Longer than any game, and short enough to keep a long book linear.
        const LONGEST: usize = 600;
        std::iter::successors(Some(node), |&node| self.nodes[node].parent.map(|(parent, _)| parent))
            .take(LONGEST)
    }

    /// Whether the way to `node` has `plies` moves, and one that an endgame of kings and pawns
    /// could not share.
    pub(super) fn is_an_opening(&self, node: NodeId, plies: usize) -> bool {
        let moves = || self.ancestry(node).filter_map(|node| self.nodes[node].parent);
        moves().count() >= plies
            && moves().any(|(_, chosen)| !matches!(chosen.role(), Role::Pawn | Role::King))
    }

    /// Plays `moves` from each anchor in every way that is legal. When `is_strict`, a move must
    /// also capture and check as it says.
    pub(super) fn read(
        &mut self,
        anchors: &[NodeId],
        moves: &[Written],
        is_strict: bool,
    ) -> Readings {
        let mut readings = Readings { ends: self.distinct(anchors.to_vec()), length: 0 };
        self.moves_read += if anchors.is_empty() { 0 } else { moves.len() };
        for written in moves {
            let mut next = Vec::new();
            for &end in &readings.ends {
                let Node { board, origins, .. } = &self.nodes[end];
                if let Some(only) = written
                    .plain_meaning(board)
                    .filter(|&only| !is_strict || written.claims_hold(board, only))
                {
                    next.push(self.grow(end, only));
                    continue;
                }
                let strict = written.candidates(board, origins);
                let mut all = if written.names_a_wing() {
                    written.candidates(board, &Origins::default())
                } else {
                    strict.clone()
                };
                all.retain(|&mut chosen| !is_strict || written.claims_hold(board, chosen));
                for chosen in all {
                    let child = self.grow(end, chosen);
                    self.nodes[child].penalty =
                        self.nodes[end].penalty.saturating_add(u8::from(!strict.contains(&chosen)));
                    next.push(child);
                }
            }
            if next.len() > self.most_readings() {
                next = self.strictest(&next);
            }
            if next.is_empty() || next.len() > self.most_readings() {
                break;
            }
            readings = Readings { ends: next, length: readings.length + 1 };
        }
        readings
    }

    fn most_readings(&self) -> usize {
        if self.nodes.len() < FREE_NODES + NODES_PER_MOVE * self.moves_read {
            MOST_READINGS
        } else {
            2
        }
    }

    /// The position after every legal move from each of `ends`, unless those are too many.
    pub(super) fn any_move(&mut self, ends: &[NodeId]) -> Vec<NodeId> {
        let moves: Vec<(NodeId, Move)> = ends
            .iter()
            .flat_map(|&end| {
                self.nodes[end].board.legal_moves().into_iter().map(move |chosen| (end, chosen))
            })
            .collect();
        if moves.len() > self.most_readings() {
            return Vec::new();
        }
        let guess = |(end, chosen)| {
            let child = self.grow(end, chosen);
            self.nodes[child].is_guess = true;
            child
        };
        moves.into_iter().map(guess).collect()
    }

    pub(super) fn is_penalised(&self, node: NodeId, plies: usize) -> bool {
        self.ancestry(node)
            .nth(plies)
            .is_some_and(|anchor| self.nodes[anchor].penalty < self.nodes[node].penalty)
    }

    /// Those of `nodes` that take the fewest penalty.
    pub(super) fn strictest(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let fewest = nodes.iter().map(|&node| self.nodes[node].penalty).min();
        nodes.iter().copied().filter(|&node| Some(self.nodes[node].penalty) == fewest).collect()
    }

    /// How many moves have been played since the last that stands in for an unreadable one.
    pub(super) fn moves_since_guess(&self, node: NodeId) -> Option<usize> {
        self.ancestry(node).position(|node| self.nodes[node].is_guess)
    }

    /// `nodes` with one node for each position.
    pub(super) fn distinct(&self, mut nodes: Vec<NodeId>) -> Vec<NodeId> {
        nodes.sort_by_key(|&node| self.nodes[node].penalty);
        let mut index = 0;
        while let Some(&node) = nodes.get(index) {
            if nodes[..index]
                .iter()
                .any(|&earlier| self.nodes[earlier].board == self.nodes[node].board)
            {
                nodes.remove(index);
            } else {
                index += 1;
            }
        }
        nodes
    }

    /// The last `count` moves of some readings, in order. A move has a meaning only where all of
    /// them agree on it.
    pub(super) fn agreed(&self, ends: &[NodeId], count: usize) -> Vec<Option<Box<Meaning>>> {
        let mut nodes = self.strictest(ends);
        let mut meanings = Vec::with_capacity(count);
        for _ in 0..count {
            meanings.push(self.agreed_move(&nodes).map(Box::new));
            nodes.retain_mut(|node| {
                self.nodes[*node].parent.map(|(parent, _)| *node = parent).is_some()
            });
        }
        meanings.reverse();
        meanings
    }

    /// The move that leads to each of `nodes`, if it is the same for all and sounds the same.
    fn agreed_move(&self, nodes: &[NodeId]) -> Option<Meaning> {
        let (first, others) = nodes.split_first()?;
        let first = &self.nodes[*first];
        let (parent, chosen) = first.parent.filter(|_| !first.is_guess)?;
        let mut meaning =
            Meaning { before: self.nodes[parent].board.clone(), chosen, is_only_board: true };
        let ending = |node: &Node| (node.board.is_check(), node.board.is_checkmate());
        for other in others.iter().map(|&node| &self.nodes[node]) {
            let (parent, _) =
                other.parent.filter(|&(_, own)| own == chosen && ending(other) == ending(first))?;
            meaning.is_only_board &= self.nodes[parent].board == meaning.before;
        }
        Some(meaning)
    }
}
