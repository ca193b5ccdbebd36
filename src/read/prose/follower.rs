//! Follows a game through a text: along its main line, into asides and back.
//!
//! A run of moves is tried from every position that its number allows. A move gets a meaning only
//! if all readings that survive the later moves and diagrams agree on it.

use std::ops::Range;

use shakmaty::Chess;

use super::diagrams::Shown;
use super::tree::{NodeId, Readings, Tree};
use crate::book::Meaning;
use crate::chess::{Ply, Written};

/// A run this long is most unlikely to be legal from the wrong position.
const CONVINCING_PLIES: usize = 4;

/// After a misprint, every move in its place is tried. What follows counts once a diagram confirms
/// it, or once it has gone on legally for this long.
const PLIES_AFTER_MISPRINT: usize = 8;

/// How many positions of the current note, and how many abandoned main lines, are remembered.
const NOTE_MEMORY: usize = 400;
const RIVAL_MEMORY: usize = 16;

/// A run of moves as the follower sees it.
#[derive(Debug)]
pub(super) struct Line<'a> {
    pub(super) moves: &'a [Written],
    /// The index of its first move among all moves of the text.
    pub(super) first_slot: usize,
    pub(super) start: Option<Ply>,
    pub(super) starts_black: bool,
}

impl Line<'_> {
    fn is_long(&self) -> bool {
        self.moves.len() >= CONVINCING_PLIES
    }

    /// Whether it says enough that few positions could fit it.
    fn is_telling(&self) -> bool {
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
    pub(super) meanings: Vec<Option<Meaning>>,
    pub(super) slips: Vec<Slip>,
    /// Where each reading of the main line ends. Empty while it is lost.
    pub(super) tips: Vec<NodeId>,
    /// The slots of the last main moves, which wait for the readings to thin out.
    pending: Vec<usize>,
    /// Whether the main line rests on an assumption that it has yet to bear out: that it starts
    /// from the usual position, or that a misprint hides just one move.
    is_unproven: bool,
    /// The ends of lines that were the main line, to which the text may return.
    rivals: Vec<NodeId>,
    /// The positions of the asides since the last main move.
    pub(super) note: Vec<NodeId>,
    /// The end of the last aside, if it has only one.
    pub(super) aside_end: Option<NodeId>,
    /// The plies of those asides that could not be followed.
    blind: Vec<Range<Ply>>,
    /// Older nodes come from before a heading or a new diagram, and may be of another game.
    pub(super) fresh_from: NodeId,
    /// Whether a diagram or picture has been seen from which moves may be numbered anew.
    pub(super) start_is_doubtful: bool,
    /// Whether the last picture came after moves, which it may be taken to illustrate.
    picture_is_explained: bool,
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

    fn root_of_main(&self) -> NodeId {
        self.tips
            .iter()
            .filter_map(|&tip| self.tree.ancestry(tip).last())
            .min()
            .unwrap_or(self.tree.next_id())
    }

    fn end_note(&mut self) {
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

    fn record(&mut self, ends: &[NodeId], slots: &[usize]) {
        for (&slot, meaning) in slots.iter().zip(self.tree.agreed(ends, slots.len())) {
            self.meanings.resize(self.meanings.len().max(slot + 1), None);
            self.meanings[slot] = meaning;
        }
    }

    fn at_ply(&self, nodes: &[NodeId], ply: Ply) -> Vec<NodeId> {
        nodes.iter().copied().filter(|&node| self.tree[node].ply == ply).collect()
    }

    /// The positions at `ply` on the way to `ends`.
    fn before(&self, ends: &[NodeId], ply: Ply) -> Vec<NodeId> {
        let on_way = |&end| self.tree.ancestry(end).find(|&node| self.tree[node].ply <= ply);
        self.at_ply(&ends.iter().filter_map(on_way).collect::<Vec<_>>(), ply)
    }

    fn start_anchor(&mut self, ply: Ply) -> Vec<NodeId> {
        Vec::from_iter((ply == Ply::default()).then(|| self.tree.plant(Chess::new(), ply)))
    }

    /// A run that stands by itself or in bold.
    pub(super) fn main_line(&mut self, line: &Line<'_>) {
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
        let nearest =
            [tips.clone(), self.at_ply(&self.rivals, ply), diagram, second_choice].concat();
        let mut readings = self.tree.read(&nearest, line.moves, false);
        if readings.length < line.moves.len() {
            // A misprint in the main line must not attach it to an aside that it happens to fit.
            let note = if tips.is_empty() { self.at_ply(&self.note, ply) } else { Vec::new() };
            let earlier =
                [self.before(&self.tips, ply), self.before(&self.rivals, ply), note].concat();
            let is_current = |&node: &NodeId| line.is_long() || node >= self.fresh_from;
            start.extend(earlier.into_iter().filter(is_current).filter(|_| !self.is_blind(ply)));
            start.extend(self.shown.older_anchors(&mut self.tree, ply, line.is_telling()));
            let others = self.tree.read(&start, line.moves, false);
            if others.length >= line.moves.len().min(2).max(readings.length + 1) {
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
    fn adopt(&mut self, line: &Line<'_>, readings: Readings, is_expected: bool) {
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
    fn go_on_after_misprint(&mut self, line: &Line<'_>, expected: Vec<NodeId>, misprint: usize) {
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
    fn unnumbered(&mut self, line: &Line<'_>) {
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

    fn is_blind(&self, ply: Ply) -> bool {
        self.blind.iter().any(|plies| plies.start < ply && ply <= plies.end)
    }

    /// Notes a numbered run that cannot be followed, as later ones may go on from it.
    pub(super) fn skip(&mut self, line: &Line<'_>) {
        self.aside_end = None;
        if let Some(ply) = line.start {
            self.blind.drain(..self.blind.len().saturating_sub(NOTE_MEMORY));
            self.blind.push(ply..ply.plus(line.moves.len()));
        }
    }

    /// A numbered run inside a sentence.
    pub(super) fn aside(&mut self, line: &Line<'_>) {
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
        let mut far = self.shown.older_anchors(&mut self.tree, ply, line.is_telling());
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
                && readings
                    .ends
                    .iter()
                    .any(|&end| !self.tree.takes_liberties(end, readings.length));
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
            self.skip(&Line {
                start: Some(ply.plus(length)),
                moves: &line.moves[length..],
                ..*line
            });
        }
    }
}
