//! Runs inside sentences, which branch off and leave the main line where it is.

use super::follower::{CONVINCING_PLIES, Follower, RunLine, Slip};
use super::tree::{NodeId, Readings};
use crate::chess::Ply;

/// How many positions of the current note are remembered.
const NOTE_MEMORY: usize = 400;

impl Follower {
    pub(super) fn is_blind(&self, ply: Ply) -> bool {
        self.blind.iter().any(|plies| plies.start < ply && ply <= plies.end)
    }

    /// Notes a numbered run that cannot be followed, as later ones may go on from it.
    pub(super) fn skip(&mut self, line: &RunLine<'_>) {
        self.aside_end = None;
        if let Some(ply) = line.start {
            self.blind.drain(..self.blind.len().saturating_sub(NOTE_MEMORY));
            self.blind.push(ply..ply.plus(line.moves.len()));
        }
    }

    /// A numbered run inside a sentence.
    pub(super) fn aside(&mut self, line: &RunLine<'_>) {
        let Some(ply) = line.start else { return };
        let main = if self.is_unproven {
            Vec::new()
        } else {
            [self.before(&self.tips, ply), self.before(&self.rivals, ply)].concat()
        };
        let (mut near, stale): (Vec<NodeId>, Vec<NodeId>) = main
            .into_iter()
            .chain(self.at_ply(&self.note, ply))
            .partition(|&node| node >= self.fresh_from);
        near.extend(self.shown.fresh_anchors(&mut self.tree, ply));
        let start = self.start_anchor(ply);
        let mut far = self.shown.older_anchors(&mut self.tree, line);
        far.extend(stale.into_iter().filter(|_| line.is_long()));
        if !self.start_is_doubtful && near.is_empty() {
            near.extend(start);
        } else if line.is_long() {
            far.extend(start);
        } else if self.tree.read(&start, line.moves, true).length == line.moves.len() {
            // It may as well be the name of an opening.
            far.clear();
        }

        let mut readings = self.tree.read(&near, line.moves, true);
        if readings.length < line.moves.len()
            && let whole = self.tree.read(&far, line.moves, true)
            && whole.length == line.moves.len()
        {
            readings = whole;
        }
        let is_whole = readings.length == line.moves.len();
        let is_trusted = readings.length >= CONVINCING_PLIES
            || is_whole
                && !self.is_blind(ply)
                && readings.ends.iter().any(|&end| !self.tree.is_penalised(end, readings.length));
        if !is_trusted {
            return self.skip(line);
        }
        let Readings { ends, length } = readings;
        self.record(&ends, &Vec::from_iter(line.first_slot..line.first_slot + length));
        let anchors: Vec<NodeId> =
            ends.iter().filter_map(|&end| self.tree.ancestry(end).nth(length)).collect();
        self.shown.note_use(&self.tree, &anchors);
        for &end in &ends {
            self.note.extend(self.tree.ancestry(end).take(length + 1));
        }
        self.note.drain(..self.note.len().saturating_sub(NOTE_MEMORY));
        self.aside_end = ends.first().copied().filter(|_| ends.len() == 1);
        if !is_whole {
            self.slips.push(Slip { slot: line.first_slot + length, ply: ply.plus(length) });
            self.skip(&RunLine {
                start: Some(ply.plus(length)),
                moves: &line.moves[length..],
                ..*line
            });
        }
    }
}
