//! When a move is certain. This is the only place that decides it.
//!
//! The structure of the text gives a run its anchors: the positions at which it may start. A
//! reading is one way to play the line from one of them. An illegal move, or a capture, check or
//! mate that the board denies, contradicts a reading. Then a move is played if
//!
//! 1. none of the anchors is a position that we do not know,
//! 2. the line has given the [`Proof`] that its anchor asks for, and
//! 3. every reading that nothing contradicts has the same move there.

use super::events::HalfMove;
use super::tree::{NodeId, Tree};
use crate::book::{Meaning, Objection};
use crate::chess::Ply;

/// A line this long is most unlikely to be legal from the wrong position.
pub(super) const CONVINCING_PLIES: usize = 4;

/// A misprint might have its cause in an earlier move, so much more must follow it.
const PLIES_AFTER_MISPRINT: usize = 8;

/// What a line must show before its moves count. The less the text says, the more that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// Nothing: the text leaves no doubt about the position.
    Given,
    /// Two legal half-moves, or a whole run of them.
    Begins,
    /// A whole run of legal moves, or a convincing number.
    Fits,
    /// A whole run with a check or mate that the board confirms, or a convincing number of moves.
    Telling,
    /// A convincing number of legal moves.
    Long,
    /// The same, and one of them is a move that an ending of kings and pawns could not share.
    Opening,
    /// Many legal moves after a misprint. A diagram of the position serves as well.
    AfterMisprint,
}

/// Some runs that go on from each other, with all their readings.
#[derive(Debug)]
pub(super) struct TextLine {
    pub(super) start: Ply,
    /// The ply after its last move, whether or not that was followed.
    pub(super) end: Ply,
    /// Where each reading ends. Empty once the line is lost.
    pub(super) readings: Vec<NodeId>,
    /// The moves that the readings cover.
    followed: Vec<HalfMove>,
    /// How many of those are proven, and where the readings ended then.
    proven: (usize, Vec<NodeId>),
    /// What is still to be shown, by the moves from this index on.
    owed: (Proof, usize),
    /// Why its moves are no longer followed.
    lost_for: Objection,
    /// The slot of a misprint from which the line has not recovered.
    pub(super) slip: Option<usize>,
    /// Whether it is what a side would play if it were its move.
    pub(super) is_threat: bool,
    is_main: bool,
}

impl TextLine {
    pub(super) fn new(start: Ply, anchors: Vec<NodeId>, proof: Proof, is_main: bool) -> Self {
        Self {
            start,
            end: start,
            proven: (0, if proof == Proof::Given { anchors.clone() } else { Vec::new() }),
            readings: anchors,
            followed: Vec::new(),
            owed: (proof, 0),
            lost_for: Objection::UnknownPosition,
            slip: None,
            is_threat: false,
            is_main,
        }
    }

    /// A line with no position to start from.
    pub(super) fn unanchored(start: Ply, cause: Objection) -> Self {
        Self { lost_for: cause, ..Self::new(start, Vec::new(), Proof::Given, false) }
    }

    /// Gives the line up, as the text has leapt to `ply`.
    pub(super) fn lose(&mut self, ply: Ply) {
        (self.readings, self.end, self.lost_for) = (Vec::new(), ply, Objection::AfterLoss);
    }

    /// Asks for at least `proof` of the moves to come.
    pub(super) fn doubt(&mut self, proof: Proof) {
        if proof > self.owed.0 {
            self.owed = (proof, self.followed.len());
        }
    }

    /// Adds a run, and tells `object` of each move that no reading covers.
    pub(super) fn extend(
        &mut self,
        tree: &mut Tree,
        run: &[HalfMove],
        mut object: impl FnMut(usize, Objection),
    ) {
        for &half_move in run {
            let ply = self.end;
            self.end = ply.next();
            if self.readings.is_empty() {
                half_move.into_iter().for_each(|(_, slot)| object(slot, self.lost_for));
                continue;
            }
            let mut next = match half_move {
                Some((written, _)) => tree.play(&self.readings, written, self.is_main),
                None => tree.play_any(&self.readings, None),
            };
            if let Some((written, slot)) = half_move.filter(|_| next.is_empty()) {
                if self.weigh(tree, false) {
                    object(slot, Objection::Slip(ply));
                    self.slip = Some(slot);
                    self.doubt(Proof::AfterMisprint);
                    next = tree.play_any(&self.readings, Some(written));
                } else {
                    object(slot, Objection::Misfit);
                }
            }
            self.lost_for = Objection::AfterLoss;
            self.followed.extend((!next.is_empty()).then_some(half_move));
            self.readings = next;
        }
        if !self.readings.is_empty() {
            self.weigh(tree, true);
        }
    }

    /// Accepts the moves so far if they give the proof that is owed.
    fn weigh(&mut self, tree: &Tree, is_run_whole: bool) -> bool {
        let (proof, evidence) = (self.owed.0, &self.followed[self.owed.1..]);
        let is_long = evidence.len() >= CONVINCING_PLIES;
        let is_proven = match proof {
            Proof::Given => true,
            Proof::Begins => is_run_whole || evidence.len() >= 2,
            Proof::Fits => is_run_whole || is_long,
            Proof::Telling => {
                is_long
                    || is_run_whole
                        && evidence.iter().flatten().any(|(written, _)| written.suffix.is_some())
            }
            Proof::Long => is_long,
            Proof::Opening => {
                self.readings.iter().any(|&end| tree.is_an_opening(end, CONVINCING_PLIES))
            }
            Proof::AfterMisprint => evidence.len() > PLIES_AFTER_MISPRINT,
        };
        if is_proven {
            self.confirm(self.readings.clone());
        }
        is_proven
    }

    /// Keeps only `readings`, which something outside the line has borne out.
    pub(super) fn confirm(&mut self, readings: Vec<NodeId>) {
        self.proven = (self.followed.len(), readings.clone());
        (self.readings, self.owed, self.slip) =
            (readings, (Proof::Given, self.followed.len()), None);
    }

    pub(super) fn proven_plies(&self) -> usize {
        self.proven.0
    }

    /// Whether all of it is followed and proven.
    pub(super) fn is_certain(&self) -> bool {
        !self.proven.1.is_empty() && self.start.plus(self.proven.0) == self.end
    }

    /// Its positions at `ply`: `None` if it has no such ply, and none if they are not known.
    pub(super) fn at(&self, tree: &Tree, ply: Ply) -> Option<Vec<NodeId>> {
        let nodes = tree.at(&self.proven.1, ply);
        (!nodes.is_empty() || self.start < ply && ply <= self.end).then_some(nodes)
    }

    /// The slot of each move that the readings cover, with its meaning if that is certain.
    pub(super) fn meanings(
        &self,
        tree: &Tree,
    ) -> impl Iterator<Item = (usize, Result<Meaning, Objection>)> {
        let agreed = tree
            .agreed(&self.proven.1, self.proven.0)
            .into_iter()
            .map(|meaning| meaning.ok_or(Objection::Ambiguous));
        let meanings = agreed.chain(std::iter::repeat_with(|| Err(Objection::Unproven)));
        self.followed
            .iter()
            .zip(meanings)
            .filter_map(|(half_move, meaning)| Some((half_move.as_ref()?.1, meaning)))
    }
}

/// Whether some reading from `anchors` covers all of `run`.
pub(super) fn fits(tree: &mut Tree, anchors: &[NodeId], run: &[HalfMove], is_main: bool) -> bool {
    let play = |readings: Vec<NodeId>, half_move: &HalfMove| {
        let next = match half_move {
            Some((written, _)) => tree.play(&readings, *written, is_main),
            None => tree.play_any(&readings, None),
        };
        (!next.is_empty()).then_some(next)
    };
    run.iter().try_fold(anchors.to_vec(), play).is_some()
}
