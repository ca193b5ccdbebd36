//! Every position that a text's moves may have reached.

use shakmaty::{Chess, Move, Position as _, Role};

use crate::book::Meaning;
use crate::chess::{Origins, Ply, Written, after_passing};

/// How many readings of one line are kept: enough for two unknown moves in a row.
const MOST_READINGS: usize = 1600;

/// Readings may cost this many nodes, and so many more for each move of the text. Past that, only
/// a few are kept, so that time and memory stay linear whatever the text.
const FREE_NODES: usize = 150_000;
const NODES_PER_MOVE: usize = 8;

pub(super) type NodeId = usize;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub(super) board: Chess,
    origins: Origins,
    /// The number by which the text knows the next move, which need not be the board's own.
    pub(super) ply: Ply,
    /// The node before, and the move from there.
    parent: Option<(NodeId, Move)>,
    /// How often the way here departs a little from the text, as by taking `KR` for the rook that
    /// started as `QR`. Such a reading counts only when all closer ones have failed.
    penalty: u8,
    /// Whether the move that leads here stands in for one that could not be read.
    is_guess: bool,
    /// Whether its castling rights are known, and not just those that its men might have.
    pub(super) is_exact: bool,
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
    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The id that the next node will have.
    pub(super) fn next_id(&self) -> NodeId {
        self.nodes.len()
    }

    pub(super) fn add_root(&mut self, board: Chess, ply: Ply, is_exact: bool) -> NodeId {
        let origins = Origins::of(board.board());
        self.add(Node { board, origins, ply, parent: None, penalty: 0, is_guess: false, is_exact })
    }

    pub(super) fn add_child(&mut self, parent: NodeId, chosen: Move) -> NodeId {
        let old = &self.nodes[parent];
        let origins = old.origins.after(chosen, old.board.turn());
        let mut child = Node {
            origins,
            ply: old.ply.next(),
            parent: Some((parent, chosen)),
            is_guess: false,
            ..old.clone()
        };
        child.board.play_unchecked(chosen);
        self.add(child)
    }

    /// The same position under another number.
    pub(super) fn renumbered(&mut self, node: NodeId, ply: Ply) -> NodeId {
        self.add(Node { ply, parent: None, ..self.nodes[node].clone() })
    }

    /// The position with the other side to move, from which a threat is played.
    pub(super) fn after_pass(&mut self, node: NodeId) -> Option<NodeId> {
        let old = self.nodes[node].clone();
        Some(self.add(Node {
            board: after_passing(&old.board)?,
            ply: old.ply.next(),
            parent: None,
            ..old
        }))
    }

    /// `node`, and then each node before it.
    pub(super) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        /// Longer than any game, and short enough to keep a long book linear.
        const LONGEST: usize = 600;
        std::iter::successors(Some(node), |&node| self.nodes[node].parent.map(|(parent, _)| parent))
            .take(LONGEST)
    }

    /// Whether moves lead to `node`, all of them as the text gives them.
    pub(super) fn is_reached_by_text(&self, node: NodeId) -> bool {
        self.nodes[node].parent.is_some()
            && self.ancestry(node).all(|node| !self.nodes[node].is_guess)
    }

    /// Whether the way to `node` has `plies` moves, and one that an endgame of kings and pawns
    /// could not share.
    pub(super) fn is_an_opening(&self, node: NodeId, plies: usize) -> bool {
        let moves = || self.ancestry(node).filter_map(|node| self.nodes[node].parent);
        moves().count() >= plies
            && moves().any(|(_, chosen)| !matches!(chosen.role(), Role::Pawn | Role::King))
    }

    /// The positions at `ply` on the way to `ends`.
    pub(super) fn at(&self, ends: &[NodeId], ply: Ply) -> Vec<NodeId> {
        let on_way = |end| self.ancestry(end).find(|&node| self.nodes[node].ply <= ply);
        let mut nodes: Vec<NodeId> = self
            .closest(ends)
            .into_iter()
            .filter_map(on_way)
            .filter(|&node| self.nodes[node].ply == ply)
            .collect();
        nodes.dedup();
        nodes
    }

    /// Plays `written` from each of `ends` in every way that the board does not deny. With
    /// `is_lenient`, a piece may be called by the wrong wing, and a capture may lack its sign.
    pub(super) fn play(
        &mut self,
        ends: &[NodeId],
        written: Written,
        is_lenient: bool,
    ) -> Vec<NodeId> {
        self.moves_read += 1;
        let mut next = Vec::with_capacity(ends.len());
        for &end in ends {
            let Node { board, origins, .. } = &self.nodes[end];
            if let Some(only) = written
                .plain_meaning(board)
                .filter(|&only| written.claims_hold(board, only) && !written.omits_capture(only))
            {
                next.push(self.add_child(end, only));
                continue;
            }
            let strict = written.candidates(board, origins);
            let is_exact =
                |chosen: Move| strict.contains(&chosen) && !written.omits_capture(chosen);
            let mut all = if is_lenient && written.names_a_wing() {
                written.candidates(board, &Origins::default())
            } else {
                strict.clone()
            };
            all.retain(|&mut chosen| {
                written.claims_hold(board, chosen) && (is_lenient || is_exact(chosen))
            });
            let by_place = written.candidates(board, &Origins::by_place(board.board()));
            for chosen in all {
                let child = self.add_child(end, chosen);
                self.penalise(child, !is_exact(chosen));
                self.penalise(child, !strict.contains(&chosen) && !by_place.contains(&chosen));
                next.push(child);
            }
        }
        self.bounded(next)
    }

    /// Whether `written` can be played at `node`, and then leads to none of `known`.
    pub(super) fn has_other_way(&self, node: NodeId, written: Written, known: &[NodeId]) -> bool {
        let Node { board, origins, .. } = &self.nodes[node];
        let mut moves = written.candidates(board, origins);
        moves.retain(|&mut chosen| written.claims_hold(board, chosen));
        let is_known = |chosen: &Move| {
            known.iter().any(|&next| self.nodes[next].parent.is_some_and(|(_, own)| own == *chosen))
        };
        !moves.is_empty() && !moves.iter().any(is_known)
    }

    /// Plays every legal move from each of `ends`. Where `misprint` would be legal but for its
    /// signs, it is the likeliest.
    pub(super) fn play_any(&mut self, ends: &[NodeId], misprint: Option<Written>) -> Vec<NodeId> {
        let mut next = Vec::new();
        for end in self.closest(ends) {
            let Node { board, origins, .. } = &self.nodes[end];
            let meant =
                misprint.map(|written| written.candidates(board, origins)).unwrap_or_default();
            for chosen in board.legal_moves() {
                let child = self.add_child(end, chosen);
                self.nodes[child].is_guess = !meant.contains(&chosen);
                self.penalise(child, misprint.is_some() && !meant.contains(&chosen));
                next.push(child);
            }
            if next.len() > self.most_readings() {
                return Vec::new();
            }
        }
        next
    }

    fn penalise(&mut self, node: NodeId, is_due: bool) {
        self.nodes[node].penalty = self.nodes[node].penalty.saturating_add(u8::from(is_due));
    }

    /// With too many readings, a line is as good as unknown.
    fn bounded(&self, readings: Vec<NodeId>) -> Vec<NodeId> {
        let readings =
            if readings.len() > self.most_readings() { self.closest(&readings) } else { readings };
        if readings.len() > self.most_readings() { Vec::new() } else { readings }
    }

    fn most_readings(&self) -> usize {
        if self.nodes.len() < FREE_NODES + NODES_PER_MOVE * self.moves_read {
            MOST_READINGS
        } else {
            4
        }
    }

    /// Those of `nodes` that keep closest to the text.
    pub(super) fn closest(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let least = nodes.iter().map(|&node| self.nodes[node].penalty).min();
        nodes.iter().copied().filter(|&node| Some(self.nodes[node].penalty) == least).collect()
    }

    /// The position at `nodes`, if they all have the same.
    pub(super) fn only(&self, nodes: &[NodeId]) -> Option<NodeId> {
        let nodes = self.closest(nodes);
        nodes.first().copied().filter(|&first| {
            nodes.iter().all(|&node| self.nodes[node].board == self.nodes[first].board)
        })
    }

    /// The last `count` moves of some readings, in order. A move has a meaning only where all of
    /// them agree on it.
    pub(super) fn agreed(&self, ends: &[NodeId], count: usize) -> Vec<Option<Meaning>> {
        let mut nodes = self.closest(ends);
        let mut meanings = Vec::with_capacity(count);
        for _ in 0..count {
            meanings.push(self.agreed_move(&nodes));
            nodes.retain_mut(|node| {
                self.nodes[*node].parent.map(|(parent, _)| *node = parent).is_some()
            });
            nodes.dedup();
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
            let (parent, _) = other.parent.filter(|&(_, own)| {
                own == chosen && !other.is_guess && ending(other) == ending(first)
            })?;
            meaning.is_only_board &= self.nodes[parent].board == meaning.before;
        }
        Some(meaning)
    }
}
