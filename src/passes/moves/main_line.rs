//! Runs that stand by themselves, and so carry the game on.

use shakmaty::Chess;

use super::follower::{CONVINCING_PLIES, Follower, RunLine, Slip};
use super::tree::{NodeId, Readings};
use crate::chess::Ply;

/// After a misprint, every move in its place is tried. What follows counts once a diagram confirms
/// it, or once it has gone on legally for this long.
const PLIES_AFTER_MISPRINT: usize = 8;

/// How many abandoned main lines are remembered.
const RIVAL_MEMORY: usize = 16;

impl Follower {
    /// A run that stands by itself or in bold.
    pub(super) fn main_line(&mut self, line: &RunLine<'_>) {
        let Some(ply) = line.start else { return self.unnumbered(line) };
        if self
            .tips
            .first()
            .is_some_and(|&tip| tip >= self.fresh_from && self.tree[tip].ply.next() == ply)
            && self.at_ply(&self.note, ply).is_empty()
            && self.at_ply(&self.rivals, ply).is_empty()
        {
            self.pass_unread_move();
        }
        let tips = self.at_ply(&self.tips, ply);
        let diagram = self.shown.fresh_anchors(&mut self.tree, ply);
        let is_expected = tips.iter().any(|&tip| tip >= self.fresh_from || self.blind.is_empty())
            && !self.is_unproven
            || !diagram.is_empty() && self.shown.fresh_turn_is_known();
        // Moves under a diagram start from it, unless later ones show that a new game has begun.
        let mut start = self.start_anchor(ply);
        let second_choice =
            if diagram.is_empty() { Vec::new() } else { std::mem::take(&mut start) };
        second_choice.iter().for_each(|&root| self.tree.demote(root));
        // A misprint in the main line must not attach it to an aside that it happens to fit.
        let note = if tips.is_empty() { self.at_ply(&self.note, ply) } else { Vec::new() };
        let beside_diagram = if diagram.is_empty() { &[][..] } else { &note };
        let fresh_note =
            beside_diagram.iter().copied().filter(|&node| node >= self.fresh_from).collect();
        let nearest =
            [tips, self.at_ply(&self.rivals, ply), diagram, fresh_note, second_choice].concat();
        let mut readings = self.tree.read(&nearest, line.moves, false);
        if readings.length < line.moves.len() {
            let earlier =
                [self.before(&self.tips, ply), self.before(&self.rivals, ply), note].concat();
            let is_current = |&node: &NodeId| line.is_long() || node >= self.fresh_from;
            start.extend(earlier.into_iter().filter(is_current).filter(|_| !self.is_blind(ply)));
            start.extend(self.shown.older_anchors(&mut self.tree, line));
            let others = self.tree.read(&start, line.moves, false);
            // A few moves that fit an old position and then fail may as well never have been its.
            let is_opening = |&end: &NodeId| {
                self.tree
                    .ancestry(end)
                    .nth(others.length)
                    .is_some_and(|root| self.tree[root].board == Chess::new())
            };
            let enough = if others.ends.iter().all(is_opening) { 2 } else { CONVINCING_PLIES };
            if others.length >= line.moves.len().min(enough).max(readings.length + 1) {
                readings = others;
            }
        }
        if readings.length == 0 && !is_expected {
            // These moves are of some other game. Ours may yet go on, but nothing else leans on it.
            self.end_note();
            self.fresh_from = self.tree.next_id();
            return self.skip(line);
        }
        self.adopt(line, readings, is_expected);
    }

    /// Makes `readings` the main line.
    fn adopt(&mut self, line: &RunLine<'_>, readings: Readings, is_expected: bool) {
        let Readings { ends, length } = readings;
        let anchors: Vec<NodeId> =
            ends.iter().filter_map(|&end| self.tree.ancestry(end).nth(length)).collect();
        let is_start = |&anchor: &NodeId| self.tree[anchor].board == Chess::new();
        let is_from_start =
            length > 0 && anchors.iter().all(is_start) && !self.shown.has_anchor_among(&anchors);
        let goes_on = length > 0 && anchors.iter().all(|anchor| self.tips.contains(anchor));
        let fallback = line
            .start
            .filter(|_| is_expected)
            .map(|ply| self.at_ply(&self.tips, ply))
            .unwrap_or_default();
        if !goes_on {
            self.commit();
            let abandoned = std::mem::take(&mut self.tips);
            if is_from_start || self.shown.has_anchor_among(&anchors) {
                self.rivals.clear();
            } else if !self.is_unproven && !is_expected {
                self.rivals.extend(abandoned);
            }
            self.rivals.retain(|rival| !anchors.contains(rival));
            self.rivals.drain(..self.rivals.len().saturating_sub(RIVAL_MEMORY));
            self.is_unproven = is_from_start && self.start_is_doubtful;
        }
        self.end_note();
        if length > 0 {
            self.shown.note_use(&self.tree, &self.tree.strictest(&anchors));
            self.picture_is_explained |= !self.is_unproven;
            self.tips = ends;
            self.pending.extend(line.first_slot..line.first_slot + length);
            self.fresh_from = self.fresh_from.min(self.root_of_main());
            self.is_unproven = self.is_unproven && !self.is_borne_out();
            self.start_is_doubtful &= self.is_unproven || !is_from_start;
            self.shown.compare_with_line(&self.tree, &mut self.tips, length);
        }
        if length < line.moves.len() {
            if let Some(ply) =
                line.start.filter(|_| !self.is_unproven && (is_expected || length > 1))
            {
                self.slips.push(Slip { slot: line.first_slot + length, ply: ply.plus(length) });
            }
            self.go_on_after_misprint(line, fallback, length);
        } else if self.tips.len() == 1 && !self.is_unproven {
            self.commit();
        }
    }

    fn is_borne_out(&self) -> bool {
        self.tips.iter().any(|&tip| match self.tree.moves_since_guess(tip) {
            Some(plies) => plies >= PLIES_AFTER_MISPRINT,
            None => self.tree.is_an_opening(tip, CONVINCING_PLIES),
        })
    }

    /// Lets the main line go on with any move, where the text has one that cannot be read.
    fn pass_unread_move(&mut self) {
        self.commit();
        self.tips = if self.is_unproven {
            Vec::new()
        } else {
            self.tree.any_move(&self.tree.strictest(&self.tips))
        };
        self.is_unproven = !self.tips.is_empty();
    }

    /// Reads the moves after the one at `misprint`. `expected` is where the line should have
    /// started, if not even its first move could be played.
    fn go_on_after_misprint(&mut self, line: &RunLine<'_>, expected: Vec<NodeId>, misprint: usize) {
        if misprint == 0 {
            self.tips = expected;
        }
        self.pass_unread_move();
        let (rest, first_slot) = (&line.moves[misprint + 1..], line.first_slot + misprint + 1);
        let Readings { ends, length } = self.tree.read(&self.tips, rest, false);
        self.tips = if length == rest.len() { ends } else { Vec::new() };
        self.pending.extend((first_slot..first_slot + length).filter(|_| length == rest.len()));
        self.is_unproven = !self.tips.is_empty() && !self.is_borne_out();
    }

    /// A run with no number can only go on from where the main line is, or start a game.
    fn unnumbered(&mut self, line: &RunLine<'_>) {
        let fits = |ply: &Ply| !line.starts_black || ply.side().is_black();
        let next = self
            .tips
            .first()
            .filter(|&&tip| tip >= self.fresh_from)
            .map(|&tip| self.tree[tip].ply)
            .filter(fits);
        let anchors = match next {
            Some(_) => self.tips.clone(),
            None => self
                .shown
                .fresh_ply()
                .filter(fits)
                .map(|ply| self.shown.fresh_anchors(&mut self.tree, ply))
                .unwrap_or_default(),
        };
        let readings = self.tree.read(&anchors, line.moves, true);
        if readings.length == line.moves.len() {
            return self.adopt(line, readings, false);
        }
        let start = self.start_anchor(Ply::default());
        let readings = self.tree.read(&start, line.moves, true);
        if readings.length == line.moves.len() && readings.length >= CONVINCING_PLIES {
            self.adopt(line, readings, false);
        }
    }
}
