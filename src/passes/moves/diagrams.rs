//! What diagrams tell the follower, and what it tells them.

use std::collections::{HashSet, VecDeque};

use shakmaty::{Board, Color, Position as _};

use super::follower::{Follower, RunLine};
use super::tree::{NodeId, Tree};
use crate::chess::{GivenPosition, Ply, differing_squares};

/// How many diagrams may wait for solutions that are numbered from 1.
const MOST_WAITING: usize = 32;

/// A diagram with at most this many wrong squares is a misprint of the game's position.
const NEAR_MISS: usize = 4;

/// What the moves around a diagram have shown of it.
#[derive(Debug, Clone, Default)]
pub(super) enum Learnt {
    #[default]
    Nothing,
    /// The moves lead to it.
    Replayed(GivenPosition),
    /// The moves go on from it with this ply.
    Ply(Ply),
    /// Moves go on from it with either side.
    EitherSide,
    /// The moves lead to this position, which it nearly is.
    NearMiss(GivenPosition),
}

#[derive(Debug)]
struct Waiting {
    index: usize,
    position: GivenPosition,
    /// The nodes that have been made of it.
    anchors: Vec<NodeId>,
    is_used: bool,
    /// Whether nothing but text and other diagrams have come since.
    is_at_hand: bool,
    /// Whether a picture with no position has come since, to which later moves may belong.
    is_eclipsed: bool,
}

/// The diagrams that no moves have led to.
#[derive(Debug, Default)]
pub(super) struct Shown {
    /// For each diagram of the text, in order.
    pub(super) learnt: Vec<Learnt>,
    /// Every board shown so far. To show one again is no misprint.
    pub(super) boards: HashSet<Board>,
    waiting: VecDeque<Waiting>,
    /// Whether the text is still about the last of them.
    last_is_fresh: bool,
    /// Whether there has been no heading since then.
    last_is_near: bool,
}

impl Waiting {
    /// A node for the diagram, if moves numbered from `ply` may start there.
    fn anchor(&mut self, tree: &mut Tree, ply: Ply) -> Option<NodeId> {
        let own = self.position.ply().number();
        let number_fits = own == 1 || ply.number() == 1 || own == ply.number();
        if !number_fits || self.position.turn().is_some_and(|side| side != ply.side()) {
            return None;
        }
        if let Some(&known) = self.anchors.iter().find(|&&node| tree[node].ply == ply) {
            return Some(known);
        }
        let mut position = self.position.clone();
        position.set_turn(ply.side());
        position.set_number(ply.number().max(own));
        self.anchors.push(tree.plant(position.playable()?, ply));
        self.anchors.last().copied()
    }
}

impl Shown {
    pub(super) fn heading(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| waiting.is_at_hand = false);
        self.last_is_near = false;
        self.last_is_fresh &= self.waiting.back().is_some_and(|last| !last.is_used);
    }

    pub(super) fn picture(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| waiting.is_eclipsed = true);
        self.last_is_fresh = false;
    }

    fn fresh(&self) -> Option<&Waiting> {
        self.waiting.back().filter(|_| self.last_is_fresh && self.last_is_near)
    }

    pub(super) fn fresh_turn_is_known(&self) -> bool {
        self.fresh().is_some_and(|fresh| fresh.position.turn_known && !fresh.is_used)
    }

    /// The ply at the last diagram, if that is known and no moves have started there yet.
    pub(super) fn fresh_ply(&self) -> Option<Ply> {
        self.fresh().filter(|_| self.fresh_turn_is_known()).map(|fresh| fresh.position.ply())
    }

    /// The last diagram as the start of moves from `ply`. Once moves have started there, it keeps
    /// the number that they gave it.
    pub(super) fn fresh_anchors(&mut self, tree: &mut Tree, ply: Ply) -> Vec<NodeId> {
        let Some(fresh) = self.fresh() else { return Vec::new() };
        let is_renumbered = matches!(self.learnt[fresh.index], Learnt::Ply(known) if known.number() != ply.number());
        let fits = !fresh.is_used
            || ply.number() == 1
            || !is_renumbered && !matches!(self.learnt[fresh.index], Learnt::EitherSide);
        // Of diagrams that stand together, the text may mean any.
        let last = fresh.index;
        let is_meant = |waiting: &&mut Waiting| {
            if waiting.index == last { fits } else { waiting.is_at_hand && ply.number() == 1 }
        };
        self.waiting
            .iter_mut()
            .filter(is_meant)
            .filter_map(|waiting| waiting.anchor(tree, ply))
            .collect()
    }

    /// Earlier diagrams whose solution this may be. Among many, one may fit a few quiet moves by
    /// luck, so once the text has moved on from them, only telling moves reach them.
    pub(super) fn older_anchors(&mut self, tree: &mut Tree, line: &RunLine<'_>) -> Vec<NodeId> {
        let Some(ply) = line.start else { return Vec::new() };
        let last = self.waiting.back().filter(|_| self.last_is_fresh).map(|last| last.index);
        let may_start = |waiting: &&mut Waiting| {
            let is_telling = if waiting.is_eclipsed {
                line.is_long()
            } else {
                last.is_some() || line.is_telling()
            };
            let is_numbered_for_it = ply.number() == 1 || waiting.position.ply() == ply;
            !waiting.is_used && (Some(waiting.index) == last || is_telling && is_numbered_for_it)
        };
        self.waiting
            .iter_mut()
            .filter(may_start)
            .filter_map(|waiting| waiting.anchor(tree, ply))
            .collect()
    }

    pub(super) fn has_anchor_among(&self, nodes: &[NodeId]) -> bool {
        self.waiting
            .iter()
            .any(|waiting| waiting.anchors.iter().any(|anchor| nodes.contains(anchor)))
    }

    /// Learns from moves that start at `anchors`.
    pub(super) fn note_use(&mut self, tree: &Tree, anchors: &[NodeId]) {
        let Some(&first) = anchors.first() else { return };
        let is_source =
            |waiting: &&mut Waiting| anchors.iter().all(|anchor| waiting.anchors.contains(anchor));
        let Some(source) = self.waiting.iter_mut().rev().find(is_source) else {
            if self.has_anchor_among(anchors) {
                return;
            }
            // The moves went on from elsewhere, so the last diagram was only an illustration.
            return self.last_is_fresh &= self.waiting.back().is_some_and(|last| last.is_used);
        };
        source.is_used = true;
        let learnt = &mut self.learnt[source.index];
        match learnt {
            Learnt::Nothing => *learnt = Learnt::Ply(tree[first].ply),
            Learnt::Ply(known) if known.side() != tree[first].ply.side() => {
                *learnt = Learnt::EitherSide
            }
            _ => {}
        }
        self.waiting.iter_mut().for_each(|waiting| waiting.is_at_hand = false);
    }

    /// A diagram may come before the moves that lead to it. Looks for the last two in the `length`
    /// newest moves of each reading, and keeps only the readings that pass through one.
    pub(super) fn compare_with_line(&mut self, tree: &Tree, tips: &mut Vec<NodeId>, length: usize) {
        for waiting in self.waiting.iter_mut().rev().take(2).filter(|waiting| !waiting.is_used) {
            let meeting = |tip: NodeId| {
                tree.ancestry(tip).take(length).find(|&node| shows(&waiting.position, tree, node))
            };
            if let Some(node) = tips.iter().find_map(|&tip| meeting(tip)) {
                tips.retain(|&tip| meeting(tip).is_some());
                self.learnt[waiting.index] = Learnt::Replayed(position_at(tree, node));
                (waiting.is_used, self.last_is_fresh) = (true, false);
            }
        }
    }
}

fn shows(position: &GivenPosition, tree: &Tree, node: NodeId) -> bool {
    let board = &tree[node].board;
    board.board() == position.board()
        && position.turn().is_none_or(|side: Color| side == board.turn())
}

/// The position at `node`, numbered as the text numbers it.
fn position_at(tree: &Tree, node: NodeId) -> GivenPosition {
    GivenPosition::from(&tree[node].board)
}

impl Follower {
    /// Notes a diagram mark, which stands for the position after the moves so far.
    pub(super) fn mark(&mut self, follows_aside: bool) {
        let main = self.tree.distinct(self.tree.strictest(&self.tips));
        let main = main
            .first()
            .copied()
            .filter(|&tip| main.len() == 1 && tip >= self.fresh_from && self.is_proven());
        let node = if follows_aside {
            self.aside_end
        } else {
            main.or(self.aside_end.filter(|_| self.tips.is_empty()))
        };
        self.shown.learnt.push(
            node.map_or(Learnt::Nothing, |node| Learnt::Replayed(position_at(&self.tree, node))),
        );
    }

    pub(super) fn diagram(&mut self, position: &GivenPosition) {
        let matching: Vec<NodeId> =
            self.tips.iter().copied().filter(|&tip| shows(position, &self.tree, tip)).collect();
        // A diagram may also come a few moves late, or show the position in a note.
        let recent = self.tips.iter().flat_map(|&tip| self.tree.ancestry(tip).take(8));
        let earlier = recent
            .chain(self.note.iter().rev().copied())
            .find(|&node| node >= self.fresh_from && shows(position, &self.tree, node));
        let met = matching
            .first()
            .copied()
            .or(earlier)
            .filter(|&node| self.tree[node].ply != Ply::default());
        if let Some(node) = met {
            self.shown.boards.insert(position.board().clone());
            self.shown.learnt.push(Learnt::Replayed(position_at(&self.tree, node)));
            self.shown.last_is_fresh = false;
            if !matching.is_empty() {
                self.confirm(matching);
            }
            return;
        }
        let is_new = self.shown.boards.insert(position.board().clone());
        let near_miss = is_new.then(|| self.near_miss(position)).flatten();
        if near_miss.is_none() {
            self.fresh_from = self.tree.next_id();
            self.start_is_doubtful = *position.board() != Board::new();
        }
        let shown = &mut self.shown;
        shown.waiting.retain(|waiting| !waiting.is_used);
        shown.waiting.drain(..shown.waiting.len().saturating_sub(MOST_WAITING));
        shown.waiting.push_back(Waiting {
            index: shown.learnt.len(),
            position: position.clone(),
            anchors: Vec::new(),
            is_used: false,
            is_at_hand: true,
            is_eclipsed: false,
        });
        shown.learnt.push(near_miss.map_or(Learnt::Nothing, Learnt::NearMiss));
        (shown.last_is_fresh, shown.last_is_near) = (true, true);
    }

    /// The position that the moves have just led to, if `position` seems a misprint of it.
    fn near_miss(&self, position: &GivenPosition) -> Option<GivenPosition> {
        let tip = *self.tips.iter().min_by_key(|&&tip| {
            differing_squares(self.tree[tip].board.board(), position.board()).count()
        })?;
        if tip < self.fresh_from || !self.is_proven() || self.shown.has_unused_fresh() {
            return None;
        }
        let board = &self.tree[tip].board;
        let differing = differing_squares(board.board(), position.board()).count();
        // With few men, two different examples are as alike as a misprint.
        let is_near =
            (1..=NEAR_MISS.min(board.board().occupied().count() / 4)).contains(&differing);
        let is_numbered_otherwise = position.number_known
            && position.ply().number() > 1
            && position.ply() != Ply::of(board);
        (is_near && !is_numbered_otherwise && !is_ahead(board, position, 2))
            .then(|| position_at(&self.tree, tip))
    }
}

impl Shown {
    pub(super) fn last_is_unused(&self) -> bool {
        self.last_is_fresh && self.waiting.back().is_some_and(|last| !last.is_used)
    }

    fn has_unused_fresh(&self) -> bool {
        self.fresh().is_some_and(|fresh| !fresh.is_used)
    }
}

/// Whether `position` arises within `plies` moves, which the text may give in words.
fn is_ahead(board: &shakmaty::Chess, position: &GivenPosition, plies: usize) -> bool {
    plies > 0
        && board.legal_moves().into_iter().any(|chosen| {
            let mut after = board.clone();
            after.play_unchecked(chosen);
            after.board() == position.board()
                && position.turn().is_none_or(|side| side == after.turn())
                || is_ahead(&after, position, plies - 1)
        })
}
