//! Every position that the moves may have reached. A node holds only its move, and a board is made
//! by playing the moves that lead to it.

use std::num::NonZeroU32;

use shakmaty::{Bitboard, Board, Chess, Move, Position as _};
use smallvec::SmallVec;

use crate::book::MoveId;
use crate::chess::{GivenPosition, Origins, Ply, after_passing};

/// Nodes count from 1, so that having none takes no room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Edge {
    /// The index of its position among the roots.
    Root(u32),
    Move(NodeId, Move),
    /// The other side is to move, as for a threat.
    Pass(NodeId),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    pub(super) edge: Edge,
    /// The ply of the next move as the text counts it, which need not be the board's own.
    pub(super) ply: Ply,
    /// The token that its move stands for, or [`Node::NO_TOKEN`].
    token: MoveId,
    /// A digest of where the men stand, so that a diagram is looked for without any board.
    men: u16,
    /// Whether its move only stands in for one that is missing, misprinted or unreadable.
    pub(super) is_guess: bool,
}

impl Node {
    const NO_TOKEN: MoveId = MoveId(u32::MAX);

    pub(super) fn token(&self) -> Option<MoveId> {
        (self.token != Self::NO_TOKEN).then_some(self.token)
    }

    pub(super) fn parent(&self) -> Option<NodeId> {
        match self.edge {
            Edge::Root(_) => None,
            Edge::Move(parent, _) | Edge::Pass(parent) => Some(parent),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct State {
    pub(super) board: Chess,
    pub(super) origins: Origins,
}

impl State {
    #[inline]
    pub(super) fn after(&self, chosen: Move) -> Self {
        let mut after = self.clone();
        after.play(chosen);
        after
    }

    fn play(&mut self, chosen: Move) {
        self.origins = self.origins.after(chosen, self.board.turn());
        self.board.play_unchecked(chosen);
    }
}

#[derive(Debug)]
struct Root {
    board: Chess,
    /// Whether its castling rights are known, and not just those that its men might have.
    is_exact: bool,
}

impl Root {
    fn is_same_as(&self, other: &Self) -> bool {
        let counts = |root: &Self| (root.board.halfmoves(), root.board.fullmoves(), root.is_exact);
        self.board == other.board && counts(self) == counts(other)
    }
}

/// A new root shares its position with one of so many before it, if it can.
const RECENT_ROOTS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    roots: Vec<Root>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

/// Longer than any game. It keeps a text of endless legal moves linear.
pub(super) const LONGEST_GAME: usize = 1200;

impl Tree {
    /// A tree that will seldom have to grow, since that takes room for a second copy of it.
    pub(super) fn with_room_for(moves: usize, diagrams: usize) -> Self {
        Self { nodes: Vec::with_capacity(4 * moves), roots: Vec::with_capacity(2 * diagrams) }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    fn add(&mut self, edge: Edge, ply: Ply, token: Option<MoveId>, board: &Chess) -> NodeId {
        let (token, men) = (token.unwrap_or(Node::NO_TOKEN), digest(board.board()));
        self.nodes.push(Node { edge, ply, token, men, is_guess: false });
        NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32 - 1))
    }

    pub(super) fn add_root(&mut self, board: Chess, ply: Ply, is_exact: bool) -> NodeId {
        let root = Root { board, is_exact };
        // Every line that is numbered from 1 is tried on the initial position, so it comes often.
        let mut recent = (0..self.roots.len()).rev().take(RECENT_ROOTS);
        let index = recent.find(|&index| self.roots[index].is_same_as(&root));
        let id =
            self.add(Edge::Root(index.unwrap_or(self.roots.len()) as u32), ply, None, &root.board);
        if index.is_none() {
            self.roots.push(root);
        }
        id
    }

    /// `after` is the board that `chosen` leads to.
    pub(super) fn add_child(
        &mut self,
        parent: NodeId,
        chosen: Move,
        after: &Chess,
        token: Option<MoveId>,
        is_guess: bool,
    ) -> NodeId {
        let id = self.add(Edge::Move(parent, chosen), self[parent].ply.next(), token, after);
        self.nodes[id.index()].is_guess = is_guess;
        id
    }

    /// `after` is the board with the other side to move.
    pub(super) fn add_pass(&mut self, parent: NodeId, after: &Chess) -> NodeId {
        self.add(Edge::Pass(parent), self[parent].ply.next(), None, after)
    }

    /// `node`, and then each node before it.
    pub(super) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent())
    }

    pub(super) fn root_of(&self, node: NodeId) -> NodeId {
        self.ancestry(node).last().unwrap_or(node)
    }

    pub(super) fn is_from_initial_position(&self, node: NodeId) -> bool {
        let Edge::Root(index) = self[self.root_of(node)].edge else { return false };
        self.roots[index as usize].board == Chess::new()
    }

    /// The node at `ply` on the way to `end`.
    pub(super) fn at(&self, end: NodeId, ply: Ply) -> Option<NodeId> {
        self.ancestry(end).find(|&node| self[node].ply <= ply).filter(|&node| self[node].ply == ply)
    }

    /// The move that is made at `ply` on the way to `end`.
    pub(super) fn move_at(&self, end: NodeId, ply: Ply) -> Option<Move> {
        match self[self.at(end, ply.next())?].edge {
            Edge::Move(_, chosen) => Some(chosen),
            Edge::Root(_) | Edge::Pass(_) => None,
        }
    }

    /// The nodes on the way to `end` that may have these men.
    pub(super) fn like(&self, end: NodeId, men: &Board) -> impl Iterator<Item = NodeId> {
        let wanted = digest(men);
        self.ancestry(end).filter(move |&node| self[node].men == wanted)
    }

    /// The position at `node`, as a diagram would give it.
    pub(super) fn position(&self, node: NodeId, board: &Chess) -> GivenPosition {
        let is_exact = match self[self.root_of(node)].edge {
            Edge::Root(index) => self.roots[index as usize].is_exact,
            _ => false,
        };
        let position = GivenPosition::from(board);
        // With no right left, it does not matter which there were at the start.
        let castling_known = is_exact || position.setup.castling_rights.is_empty();
        GivenPosition { castling_known, ..position }
    }
}

fn digest(men: &Board) -> u16 {
    /// Multiplying by a large odd number mixes every square into the top bits.
    const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
    let parts: [Bitboard; 4] = [men.occupied(), men.white(), men.pawns(), men.sliders()];
    let mixed =
        parts.iter().fold(0, |sum: u64, part| (sum.rotate_left(23) ^ part.0).wrapping_mul(MIXER));
    (mixed >> 48) as u16
}

/// The boards that were last made. The next that is wanted is nearly always one move on from one.
#[derive(Debug)]
pub(super) struct BoardCache {
    slots: Vec<Option<(NodeId, State)>>,
    /// The bits of a node's index that give its slot.
    mask: usize,
}

impl BoardCache {
    /// Has room for all readings of a line, and for those after their next move.
    pub(super) fn for_readings() -> Self {
        Self { slots: Vec::new(), mask: 4096 - 1 }
    }

    /// Has room for the moves that a side line is likely to branch from.
    pub(super) fn for_replaying() -> Self {
        Self { slots: Vec::new(), mask: 256 - 1 }
    }

    fn get(&self, node: NodeId) -> Option<&State> {
        let (own, state) = self.slots.get(node.index() & self.mask)?.as_ref()?;
        (*own == node).then_some(state)
    }

    #[inline]
    pub(super) fn keep(&mut self, node: NodeId, state: State) {
        let slot = node.index() & self.mask;
        if self.slots.len() <= slot {
            self.slots.resize((slot + 1).next_power_of_two(), None);
        }
        self.slots[slot] = Some((node, state));
    }

    #[inline]
    pub(super) fn state(&mut self, tree: &Tree, node: NodeId) -> State {
        match self.get(node) {
            Some(state) => state.clone(),
            None => self.replay(tree, node),
        }
    }

    /// Plays the moves from the nearest board that is known.
    fn replay(&mut self, tree: &Tree, node: NodeId) -> State {
        let (mut way, mut known) = (SmallVec::<[NodeId; 32]>::new(), node);
        let mut state = loop {
            match (self.get(known), tree[known].edge) {
                (Some(state), _) => break state.clone(),
                (None, Edge::Root(index)) => {
                    let board = tree.roots[index as usize].board.clone();
                    break State { origins: Origins::of(board.board()), board };
                }
                (None, Edge::Move(parent, _) | Edge::Pass(parent)) => {
                    way.push(known);
                    known = parent;
                }
            }
        };
        for &step in way.iter().rev() {
            match tree[step].edge {
                Edge::Move(_, chosen) => state.play(chosen),
                _ => state.board = after_passing(&state.board).unwrap_or(state.board),
            }
        }
        if !way.is_empty() {
            self.keep(node, state.clone());
        }
        state
    }
}
