//! The diagrams and pictures of a text: which are in view, and where moves may start from them.

use std::collections::VecDeque;

use foldhash::HashMap;
use shakmaty::{Board, Chess, Position as _};

use super::anchor::{Anchor, BoardId, Standing};
use super::certainty::Proof;
use super::tree::{NodeId, Tree};
use crate::book::Basis;
use crate::chess::{GivenPosition, Ply, differing_squares};

/// How many diagrams may wait for solutions that do not name them.
const MOST_WAITING: usize = 32;

#[derive(Debug)]
pub(super) struct ShownBoard {
    pub(super) position: GivenPosition,
    /// Its index among the diagrams of this text, unless it is elsewhere in the book.
    pub(super) index: Option<usize>,
    /// The nodes that have been made of it.
    roots: Vec<NodeId>,
    /// The ply of the moves that the text goes on with.
    pub(super) expected: Option<Ply>,
    /// Whether moves have started from it, or have led to it.
    pub(super) is_used: bool,
    /// The position of a line that it shows.
    pub(super) shows: Option<NodeId>,
}

#[derive(Debug, Default)]
pub(super) struct Boards {
    pub(super) all: Vec<ShownBoard>,
    by_men: HashMap<Board, Vec<BoardId>>,
    /// The diagrams that the text is now about. There are several only if one name means them all.
    pub(super) in_view: Vec<BoardId>,
    /// Unused ones just before those, with nothing to say that the text has left them.
    beside: Vec<BoardId>,
    /// Unused ones from further back.
    waiting: VecDeque<BoardId>,
    /// Whether a whole game has come since, and no heading of solutions has turned back to them.
    waiting_is_stale: bool,
    /// Whether a picture with no position is in view, or waits for its moves like those diagrams.
    pub(super) has_picture: bool,
    picture_waits: bool,
    /// Whether that picture stands within a game, which it may be taken to show.
    pub(super) picture_is_explained: bool,
}

impl Boards {
    pub(super) fn add(&mut self, position: GivenPosition, index: Option<usize>) -> BoardId {
        self.by_men.entry(position.board().clone()).or_default().push(self.all.len());
        self.all.push(ShownBoard {
            position,
            index,
            roots: Vec::new(),
            expected: None,
            is_used: false,
            shows: None,
        });
        self.all.len() - 1
    }

    /// The diagram with this position, which is added if only another part of the book has it.
    pub(super) fn with_position(&mut self, position: &GivenPosition) -> BoardId {
        let alike = self.by_men.get(position.board()).into_iter().flatten();
        match alike.copied().filter(|&id| self.all[id].position == *position).collect::<Vec<_>>()[..]
        {
            [only] => only,
            _ => self.add(position.clone(), None),
        }
    }

    /// Whether an earlier diagram has the same men.
    pub(super) fn is_repeat(&self, id: BoardId) -> bool {
        self.by_men[self.all[id].position.board()].first() != Some(&id)
    }

    /// Turns to `boards`. `is_clean_break` is whether a name or heading parts them from the last.
    pub(super) fn show(&mut self, boards: Vec<BoardId>, is_clean_break: bool) {
        self.beside.append(&mut self.in_view);
        self.beside.retain(|id| !self.all[*id].is_used && !boards.contains(id));
        let kept = if is_clean_break { 0 } else { MOST_WAITING };
        let left = self.beside.len().saturating_sub(kept);
        self.waiting_is_stale &= left == 0;
        self.waiting.extend(self.beside.drain(..left));
        self.waiting.retain(|id| !self.all[*id].is_used && !boards.contains(id));
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
        self.picture_waits |= self.has_picture && !self.picture_is_explained;
        (self.in_view, self.has_picture) = (boards, false);
    }

    pub(super) fn show_picture(&mut self, is_explained: bool) {
        self.show(Vec::new(), true);
        (self.has_picture, self.picture_is_explained) = (true, is_explained);
    }

    pub(super) fn heading(&mut self, is_solutions: bool) {
        self.waiting_is_stale &= !is_solutions;
        // "Solution" under the only open problem is still about it.
        if !(is_solutions && self.has_unused() && self.beside.is_empty() && self.waiting.is_empty())
        {
            self.show(Vec::new(), true);
        }
    }

    /// A game from the usual start has been proven, so the text has left what was waiting for moves.
    pub(super) fn game_began(&mut self) {
        (self.picture_waits, self.picture_is_explained) = (false, true);
        self.waiting_is_stale = true;
    }

    pub(super) fn has_unused(&self) -> bool {
        self.in_view.iter().any(|&id| !self.all[id].is_used)
    }

    /// The diagram that `node` was made of.
    pub(super) fn owner(&self, tree: &Tree, node: NodeId) -> Option<BoardId> {
        self.by_men
            .get(tree[node].board.board())?
            .iter()
            .copied()
            .find(|&id| self.all[id].roots.contains(&node))
    }

    /// A diagram as the start of moves from `ply`, unless what is known of it rules that out.
    pub(super) fn anchor(
        &mut self,
        tree: &mut Tree,
        id: BoardId,
        ply: Ply,
        is_main: bool,
    ) -> Option<Anchor> {
        let board = &mut self.all[id];
        let own = board.position.ply().number();
        let turn = board.shows.map(|node| tree[node].board.turn()).or(board.position.turn());
        let is_numbered = ply.number() == 1 || ply.number() == own;
        if turn.is_some_and(|side| side != ply.side())
            || !is_numbered && (own > 1 || board.expected.is_some_and(|expected| expected != ply))
        {
            return None;
        }
        let proof = match (is_numbered, is_main) {
            _ if board.shows.is_some() => Proof::Telling,
            (true, true) if turn.is_some() => Proof::Given,
            (true, _) => Proof::Fits,
            // The author counts from some other diagram, so this may not be the first move.
            (false, _) if !could_arise(board.position.board(), ply) => Proof::Long,
            (false, true) => Proof::Fits,
            (false, false) if board.is_used => Proof::Fits,
            (false, false) => Proof::Telling,
        };
        let known = board.roots.iter().copied().find(|&root| tree[root].ply == ply);
        let root = known.or_else(|| {
            let root = match board.shows {
                Some(node) => tree.renumbered(node, ply),
                None => {
                    let mut position = board.position.clone();
                    position.set_turn(ply.side());
                    position.set_number(ply.number().max(own));
                    tree.add_root(position.playable()?, ply, position.castling_known)
                }
            };
            board.roots.push(root);
            Some(root)
        });
        Some(Anchor { board: Some(id), ..Anchor::new(Basis::Diagram, Vec::from_iter(root), proof) })
    }

    /// The diagrams in view as anchors, with those beside them as rivals.
    pub(super) fn anchors_in_view(
        &mut self,
        tree: &mut Tree,
        ply: Ply,
        is_main: bool,
    ) -> Vec<Anchor> {
        let mut anchors: Vec<Anchor> = self
            .in_view
            .clone()
            .into_iter()
            .filter_map(|id| self.anchor(tree, id, ply, is_main))
            .collect();
        if !anchors.is_empty() && ply.number() == 1 && self.has_unused() {
            let rivals = self
                .beside
                .clone()
                .into_iter()
                .filter_map(|id| self.anchor(tree, id, ply, is_main));
            anchors.extend(rivals.map(|anchor| Anchor { standing: Standing::Rival, ..anchor }));
        }
        anchors
    }

    /// With no diagram in view, those that still wait for a solution.
    pub(super) fn waiting_anchors(&mut self, tree: &mut Tree, ply: Ply) -> Vec<Anchor> {
        let proof =
            if self.has_picture || self.picture_waits { Proof::Long } else { Proof::Telling };
        let is_meant = |id: &BoardId| {
            self.in_view.is_empty()
                && !self.waiting_is_stale
                && !self.all[*id].is_used
                && (ply.number() == 1 || self.all[*id].position.ply() == ply)
        };
        let meant: Vec<BoardId> = self.waiting.iter().copied().filter(is_meant).collect();
        let anchors = meant.into_iter().filter_map(|id| self.anchor(tree, id, ply, false));
        anchors
            .filter(|anchor| !anchor.nodes.is_empty())
            .map(|anchor| Anchor { basis: Basis::EarlierDiagram, proof, ..anchor })
            .collect()
    }

    /// The usual starting position. `has_other` is whether the text has some other in view.
    pub(super) fn start_anchor(&self, tree: &mut Tree, is_main: bool, has_other: bool) -> Anchor {
        let has_other = has_other || self.in_view.iter().any(|&id| self.all[id].shows.is_none());
        let proof = match is_main {
            _ if has_other || self.has_picture || self.picture_waits => Proof::Opening,
            true => Proof::Begins,
            false => Proof::Fits,
        };
        let standing = if has_other { Standing::Fallback } else { Standing::Equal };
        Anchor {
            standing,
            ..Anchor::new(
                Basis::Start,
                vec![tree.add_root(Chess::new(), Ply::default(), true)],
                proof,
            )
        }
    }
}

/// Whether a game could have come to `board` by `ply`. A half-move changes two squares, and
/// castling, once for each side, two more.
fn could_arise(board: &Board, ply: Ply) -> bool {
    differing_squares(board, &Board::new()).count()
        <= 2 * ply.since(Ply::default()).unwrap_or(0) + 4
}
