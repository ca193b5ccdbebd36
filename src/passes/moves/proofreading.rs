//! What the moves show of a diagram, and what a diagram shows of the moves.

use shakmaty::{Board, Chess, Position as _};

use super::anchor::BoardId;
use super::certainty::CONVINCING_PLIES;
use super::scene::Scene;
use super::tree::{NodeId, Tree};
use crate::book::{Diagram, Provenance, mismatch};
use crate::chess::{GivenPosition, Ply, differing_squares};
use crate::diagnostic::Finding;
use crate::vision::{Doubt, Verdict};

/// A diagram with at most this many wrong squares is a misprint of the game's position.
const NEAR_MISS: usize = 4;

/// How many half-moves late a diagram may come.
const LATE_PLIES: usize = 8;

/// How far after a diagram the line that it shows is looked for.
const LATER_NODES: usize = 4000;

/// A diagram that is nearly the position of its game.
#[derive(Debug)]
pub(super) struct NearMiss {
    replayed: Box<GivenPosition>,
    /// Where a move or two, or a pass, would lead to it, the first node that may turn out to show it.
    unless_reached_from: Option<NodeId>,
}

#[derive(Debug, Clone)]
pub(super) enum DiagramInference {
    /// The moves lead to it. That proves a reading of its picture only if none of them is a guess.
    Replayed { position: Box<GivenPosition>, is_proof: bool },
    /// The moves go on from it with this ply.
    Ply(Ply),
    /// The moves lead to this position, which it nearly is.
    NearMiss(Box<GivenPosition>),
}

impl DiagramInference {
    pub(super) fn replayed(tree: &Tree, id: NodeId) -> Self {
        let node = &tree[id];
        let position = GivenPosition::from(&node.board);
        // With no right left, it does not matter which there were at the start.
        let castling_known = node.is_exact || position.setup.castling_rights.is_empty();
        Self::Replayed {
            position: Box::new(GivenPosition { castling_known, ..position }),
            is_proof: tree.is_reached_by_text(id),
        }
    }

    /// Completes a diagram, without overruling its source.
    pub(super) fn apply(self, diagram: &mut Diagram) -> Option<Finding> {
        match self {
            Self::Replayed { position, is_proof } => {
                if is_proof && diagram.provenance.is_unchecked() {
                    let guesses = diagram.verdict().map(Verdict::guesses).unwrap_or_default();
                    guesses
                        .iter()
                        .filter(|guess| guess.board == *position.board())
                        .for_each(|guess| diagram.take_reading(guess));
                    diagram.provenance = Provenance::Confirmed;
                }
                if diagram.is_pending
                    || !diagram.position.turn_known
                    || !diagram.position.castling_known
                {
                    (diagram.position, diagram.is_pending) = (*position, false);
                }
            }
            Self::NearMiss(replayed)
                if diagram.provenance == Provenance::Read
                    && diagram.position.board() != replayed.board() =>
            {
                let doubt =
                    Doubt::Moves(differing_squares(diagram.position.board(), replayed.board()));
                let verdict = diagram.picture.as_mut()?.verdict.as_deref_mut()?;
                *verdict = Verdict::Unread(verdict.reading()?.clone(), doubt);
                diagram.is_pending = true;
            }
            Self::Ply(ply) if !diagram.position.turn_known => {
                let position = &mut diagram.position;
                position.set_turn(ply.side());
                if ply.number() > 1 {
                    position.set_number(ply.number());
                }
            }
            Self::NearMiss(replayed) => {
                return mismatch(
                    diagram.at(),
                    "this diagram",
                    &diagram.position,
                    "the position after the moves before it",
                    &replayed,
                );
            }
            _ => {}
        }
        None
    }
}

impl Scene {
    fn shows(&self, id: BoardId, node: NodeId) -> bool {
        let (position, board) = (&self.boards.all[id].position, &self.tree[node].board);
        board.board() == position.board()
            && position.turn().is_none_or(|side| side == board.turn())
            && self.tree[node].ply != Ply::default()
    }

    fn note_shown(&mut self, id: BoardId, node: NodeId) {
        (self.boards.all[id].shows, self.boards.all[id].is_used) = (Some(node), true);
    }

    /// Looks for a diagram's position among the last moves, and keeps only the readings that reach it.
    pub(super) fn find_on_lines(&mut self, id: BoardId) -> bool {
        for line in self.main.into_iter().chain(self.asides.clone().into_iter().rev()) {
            let reach = if Some(line) == self.main {
                LATE_PLIES
            } else {
                self.lines[line].end.since(self.lines[line].start).unwrap_or(0)
            };
            if self.confirm_by(id, line, reach) {
                return true;
            }
        }
        false
    }

    /// Whether the last moves of the main line, just as they are written, lead to these men.
    pub(super) fn has_reached(&self, board: &Board) -> bool {
        let ends = self.main_line().into_iter().flat_map(|main| &main.readings);
        let mut recent = ends.flat_map(|&end| self.tree.ancestry(end).take(LATE_PLIES));
        recent.any(|node| {
            self.tree[node].board.board() == board && self.tree.is_reached_by_text(node)
        })
    }

    /// A diagram may also come before the moves that lead to it.
    pub(super) fn find_diagrams_ahead(&mut self, line: usize, plies: usize) {
        for id in self.boards.in_view.clone() {
            if !self.boards.all[id].is_used {
                self.confirm_by(id, line, plies);
            }
        }
    }

    fn confirm_by(&mut self, id: BoardId, line: usize, reach: usize) -> bool {
        let meeting =
            |end: NodeId| self.tree.ancestry(end).take(reach).find(|&node| self.shows(id, node));
        let (readings, nodes): (Vec<NodeId>, Vec<NodeId>) =
            self.lines[line].readings.iter().filter_map(|&end| Some((end, meeting(end)?))).unzip();

        let Some(&node) = nodes.iter().max_by_key(|&&node| self.tree[node].ply) else {
            return false;
        };
        let had_moved = self.tree[node].ply > self.lines[line].start;
        self.note_shown(id, node);
        if had_moved {
            self.lines[line].confirm(readings);
        }
        true
    }

    /// The position that the moves have just led to, if a diagram seems a misprint of it. `is_within_game`
    /// is whether the main line goes on from that very position.
    pub(super) fn near_miss(&self, id: BoardId, is_within_game: bool) -> Option<NearMiss> {
        let position = &self.boards.all[id].position;
        let main = self
            .near_main()
            .map(|main| &self.lines[main])
            .filter(|main| main.is_certain() && main.proven_plies() > 0)?;
        let differing = |end: &NodeId| {
            differing_squares(self.tree[*end].board.board(), position.board()).count()
        };
        let end = main.readings.iter().copied().min_by_key(differing)?;
        let board = &self.tree[end].board;
        // With few men, two different examples are as alike as a misprint.
        let is_near = differing(&end) <= NEAR_MISS.min(board.board().occupied().count() / 4);
        let is_numbered_otherwise = position.number_known
            && position.ply().number() > 1
            && position.ply() != Ply::of(board);
        let is_new = !self.boards.is_repeat(id) && !self.boards.has_unused();
        if !is_near || !is_new || is_numbered_otherwise {
            return None;
        }
        let may_be_meant = differing(&end) == 0 || is_ahead(board, position, 2);
        (!may_be_meant || is_within_game).then(|| NearMiss {
            replayed: Box::new(board.into()),
            unless_reached_from: may_be_meant.then(|| self.tree.next_id()),
        })
    }

    /// What a near miss comes to, now that the moves after its diagram are known.
    pub(super) fn judge(&self, id: BoardId, near_miss: NearMiss) -> Option<DiagramInference> {
        let is_meant = |first: NodeId| {
            let mut later = (first..self.tree.next_id()).take(LATER_NODES);
            later.any(|node| self.shows(id, node) && self.tree.is_reached_by_text(node))
                || self.boards.all[id].is_used
        };
        (!near_miss.unless_reached_from.is_some_and(is_meant))
            .then_some(DiagramInference::NearMiss(near_miss.replayed))
    }

    /// The ply of each diagram from which proven moves start, where they all give it one side.
    pub(super) fn plies_of_diagrams(&self) -> Vec<Option<Ply>> {
        // For each diagram, the plies at which lines may start there, and whether they surely do.
        let mut starts: Vec<Vec<(Ply, bool)>> = vec![Vec::new(); self.boards.all.len()];
        for line in self.lines.iter().filter(|line| line.proven_plies() > 0 && !line.is_threat) {
            let roots = line.at(&self.tree, line.start).unwrap_or_default();
            let is_sure =
                roots.len() == 1 && (line.is_certain() || line.proven_plies() >= CONVINCING_PLIES);
            for owner in roots.into_iter().filter_map(|root| self.boards.owner(&self.tree, root)) {
                starts[owner].push((line.start, is_sure));
            }
        }
        let agreed = |starts: Vec<(Ply, bool)>| {
            let (ply, _) = *starts.iter().find(|(_, is_sure)| *is_sure)?;
            starts.iter().all(|(other, _)| other.side() == ply.side()).then_some(ply)
        };
        starts.into_iter().map(agreed).collect()
    }
}

/// Whether `position` arises within `plies` moves, which the text may give in words.
fn is_ahead(board: &Chess, position: &GivenPosition, plies: usize) -> bool {
    plies > 0
        && board.legal_moves().into_iter().any(|chosen| {
            let mut after = board.clone();
            after.play_unchecked(chosen);
            after.board() == position.board()
                && position.turn().is_none_or(|side| side == after.turn())
                || is_ahead(&after, position, plies - 1)
        })
}
