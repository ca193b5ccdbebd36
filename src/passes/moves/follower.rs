//! Follows a game through a text: along its main line, into asides and back.
//!
//! A run of moves is tried from every position that its number allows. A move gets a meaning only
//! if all readings that survive the later moves and diagrams agree on it.

use std::ops::Range;

use shakmaty::Chess;

use super::diagrams::Shown;
use super::tree::{NodeId, Tree};
use crate::book::Meaning;
use crate::chess::{Ply, Written};

/// A run this long is most unlikely to be legal from the wrong position.
pub(super) const CONVINCING_PLIES: usize = 4;

/// A run of moves as the follower sees it.
#[derive(Debug)]
pub(super) struct RunLine<'a> {
    pub(super) moves: &'a [Written],
    /// The index of its first move among all moves of the text.
    pub(super) first_slot: usize,
    pub(super) start: Option<Ply>,
    pub(super) starts_black: bool,
}

impl RunLine<'_> {
    pub(super) fn is_long(&self) -> bool {
        self.moves.len() >= CONVINCING_PLIES
    }

    /// Whether it says enough that few positions could fit it.
    pub(super) fn is_telling(&self) -> bool {
        self.is_long() || self.moves.iter().any(|written| written.suffix.is_some())
    }
}

/// A move that does not fit where it surely belongs.
#[derive(Debug)]
pub(super) struct Slip {
    pub(super) slot: usize,
    pub(super) ply: Ply,
}

#[derive(Debug, Default)]
pub(super) struct Follower {
    pub(super) tree: Tree,
    /// The meaning of each move, by its slot.
    pub(super) meanings: Vec<Option<Box<Meaning>>>,
    pub(super) slips: Vec<Slip>,
    /// Where each reading of the main line ends. Empty while it is lost.
    pub(super) tips: Vec<NodeId>,
    /// The slots of the last main moves, which wait for the readings to thin out.
    pub(super) pending: Vec<usize>,
    /// Whether the main line rests on an assumption that it has yet to bear out: that it starts
    /// from the usual position, or that a misprint hides just one move.
    pub(super) is_unproven: bool,
    /// The ends of lines that were the main line, to which the text may return.
    pub(super) rivals: Vec<NodeId>,
    /// The positions of the asides since the last main move.
    pub(super) note: Vec<NodeId>,
    /// The end of the last aside, if it has only one.
    pub(super) aside_end: Option<NodeId>,
    /// The plies of those asides that could not be followed.
    pub(super) blind: Vec<Range<Ply>>,
    /// Older nodes come from before a heading or a new diagram, and may be of another game.
    pub(super) fresh_from: NodeId,
    /// Whether a diagram or picture has been seen from which moves may be numbered anew.
    pub(super) start_is_doubtful: bool,
    /// Whether the last picture came after moves, which it may be taken to illustrate.
    pub(super) picture_is_explained: bool,
    pub(super) shown: Shown,
}

impl Follower {
    /// Notes a heading, after which the text may be about something else.
    pub(super) fn heading(&mut self) {
        self.fresh_from = self.tree.next_id();
        // Only a picture or diagram that no moves account for may have its solution further on.
        self.start_is_doubtful &= !self.picture_is_explained || self.shown.last_is_unused();
        self.shown.heading();
        self.blind.clear();
    }

    /// Notes a picture that may show any position.
    pub(super) fn picture(&mut self) {
        // Under a new heading, moves after it go on from it and not from the last game.
        if self.tips.iter().all(|&tip| tip < self.fresh_from) {
            self.commit();
            (self.tips, self.rivals) = Default::default();
        }
        self.picture_is_explained =
            !self.is_unproven && self.tips.iter().any(|&tip| tip >= self.fresh_from);
        self.start_is_doubtful = true;
        self.shown.picture();
    }

    /// Makes the main line end at `tips`, as a game or a diagram has shown.
    pub(super) fn settle_on(&mut self, tips: Vec<NodeId>) {
        self.commit();
        self.tips = tips;
        (self.is_unproven, self.fresh_from) = (false, self.fresh_from.min(self.root_of_main()));
        self.end_note();
    }

    /// Narrows the main line to those of its readings that a diagram confirms.
    pub(super) fn confirm(&mut self, tips: Vec<NodeId>) {
        (self.tips, self.is_unproven) = (tips, false);
        self.commit();
    }

    pub(super) fn is_proven(&self) -> bool {
        !self.is_unproven
    }

    pub(super) fn root_of_main(&self) -> NodeId {
        self.tips
            .iter()
            .filter_map(|&tip| self.tree.ancestry(tip).last())
            .min()
            .unwrap_or(self.tree.next_id())
    }

    pub(super) fn end_note(&mut self) {
        self.note.clear();
        self.blind.clear();
        self.aside_end = None;
    }

    /// Gives the waiting main moves what meaning they have by now.
    pub(super) fn commit(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        if !self.is_unproven {
            self.record(&self.tips.clone(), &pending);
        }
    }

    pub(super) fn record(&mut self, ends: &[NodeId], slots: &[usize]) {
        for (&slot, meaning) in slots.iter().zip(self.tree.agreed(ends, slots.len())) {
            self.meanings.resize(self.meanings.len().max(slot + 1), None);
            self.meanings[slot] = meaning;
        }
    }

    pub(super) fn at_ply(&self, nodes: &[NodeId], ply: Ply) -> Vec<NodeId> {
        nodes.iter().copied().filter(|&node| self.tree[node].ply == ply).collect()
    }

    /// The positions at `ply` on the way to `ends`.
    pub(super) fn before(&self, ends: &[NodeId], ply: Ply) -> Vec<NodeId> {
        let on_way = |&end| self.tree.ancestry(end).find(|&node| self.tree[node].ply <= ply);
        self.at_ply(&ends.iter().filter_map(on_way).collect::<Vec<_>>(), ply)
    }

    pub(super) fn start_anchor(&mut self, ply: Ply) -> Vec<NodeId> {
        Vec::from_iter((ply == Ply::default()).then(|| self.tree.plant(Chess::new(), ply)))
    }
}
