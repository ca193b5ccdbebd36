//! Where a text has got to: its main line, the side lines since, and the open brackets and labels.

use super::anchor::LineId;
use super::boards::Boards;
use super::certainty::TextLine;
use super::events::RunEvent;
use super::tree::Tree;
use crate::chess::{Ply, Written};

/// How many side lines, and how many former main lines, are remembered.
const MOST_LINES: usize = 64;

/// What has come between the main line and here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    #[default]
    Near,
    /// A heading.
    Section,
    /// A diagram or picture of something else.
    Far,
}

/// The last run at one depth of brackets.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum LastRun {
    #[default]
    None,
    Line(LineId),
    /// It had no number, so nothing is known of what follows from it.
    Unnumbered,
}

impl LastRun {
    pub(super) fn line(self) -> Option<LineId> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Bracket {
    pub(super) outer: LastRun,
    /// Whether it follows that run closely enough to be about it.
    pub(super) is_attached: bool,
    /// Side lines with this id or a later one are inside it.
    pub(super) first_line: LineId,
}

/// A labelled variation, by the line of its first run and that of its last.
#[derive(Debug)]
struct Labelled {
    label: String,
    first: LineId,
    last: LineId,
}

#[derive(Debug, Default)]
pub(super) struct Scene {
    pub(super) tree: Tree,
    pub(super) lines: Vec<TextLine>,
    pub(super) boards: Boards,
    pub(super) main: Option<LineId>,
    pub(super) distance: Distance,
    /// Whether the game has had its result, after which any more of its moves are analysis.
    pub(super) is_over: bool,
    /// Whether a chapter has begun since its last move. That may go on with it, but not go back in it.
    pub(super) is_in_earlier_chapter: bool,
    /// Lines that were the main line, and to which the text may return. The latest is last.
    pub(super) former: Vec<LineId>,
    /// The side lines since the last main move.
    pub(super) asides: Vec<LineId>,
    pub(super) last: LastRun,
    pub(super) brackets: Vec<Bracket>,
    /// The moves with no number that this paragraph has named since its last main move.
    pub(super) suggested: Vec<Written>,
    /// The label of this paragraph.
    pub(super) label: Option<String>,
    labelled: Vec<Labelled>,
}

impl Scene {
    pub(super) fn main_line(&self) -> Option<&TextLine> {
        self.main.map(|id| &self.lines[id])
    }

    pub(super) fn near_main(&self) -> Option<LineId> {
        self.main.filter(|_| self.distance == Distance::Near)
    }

    /// Whether moves from `start` come after the game's result, and take up no other game.
    pub(super) fn is_analysis(&self, start: Option<Ply>) -> bool {
        self.is_over
            && self.distance == Distance::Near
            && !self.boards.has_unused()
            && start != Some(Ply::default())
            && self.former.iter().all(|&line| Some(self.lines[line].end) != start)
    }

    pub(super) fn add_line(&mut self, line: TextLine) -> LineId {
        self.lines.push(line);
        self.lines.len() - 1
    }

    /// Notes something after which the text may be about another game.
    pub(super) fn move_away(&mut self, distance: Distance) {
        self.distance = self.distance.max(distance);
        self.asides.clear();
        self.former.clear();
    }

    pub(super) fn heading(&mut self, is_chapter: bool) {
        self.move_away(Distance::Section);
        self.is_in_earlier_chapter |= is_chapter;
        if is_chapter && self.is_over {
            self.leave_game();
        }
    }

    /// Notes something after which the text is surely about another.
    pub(super) fn leave_game(&mut self) {
        self.move_away(Distance::Far);
        self.main = None;
    }

    /// `is_new_game` is whether the text will not come back to the main line that it replaces.
    pub(super) fn make_main(&mut self, line: LineId, is_new_game: bool) {
        self.former.extend(self.near_main().filter(|&old| old != line && !self.is_over));
        self.former.retain(|&old| old != line && !is_new_game);
        self.former.drain(..self.former.len().saturating_sub(MOST_LINES));
        self.labelled.retain(|_| !is_new_game);
        self.suggested.clear();
        self.asides.clear();
        self.is_in_earlier_chapter = false;
        (self.main, self.distance, self.is_over) = (Some(line), Distance::Near, false);
    }

    pub(super) fn add_aside(&mut self, line: LineId) {
        if self.asides.len() >= MOST_LINES {
            self.asides.remove(0);
        }
        self.asides.push(line);
    }

    pub(super) fn note_unnumbered(&mut self, run: &RunEvent) {
        self.last = LastRun::Unnumbered;
        let first = run.plies.first().copied().flatten().filter(|_| !run.is_threat);
        self.suggested.extend(first.map(|(written, _)| written));
        self.suggested.drain(..self.suggested.len().saturating_sub(MOST_LINES));
    }

    /// Notes the line of the latest run.
    pub(super) fn reach(&mut self, line: LineId) {
        let is_first =
            matches!(std::mem::replace(&mut self.last, LastRun::Line(line)), LastRun::None);
        let Some(label) = self.label.as_ref().filter(|_| self.brackets.is_empty()) else { return };
        match self.labelled.last_mut().filter(|open| !is_first && open.label == *label) {
            Some(open) => open.last = line,
            None => {
                self.labelled.retain(|old| !old.label.starts_with(label));
                self.labelled.drain(..self.labelled.len().saturating_sub(4 * MOST_LINES));
                self.labelled.push(Labelled { label: label.clone(), first: line, last: line });
            }
        }
    }

    /// The line that this paragraph's label puts it under, or beside. `B21` goes on from `B2`.
    pub(super) fn line_of_label(&self, ply: Ply) -> Option<LineId> {
        let label = self.label.as_ref()?;
        let mut parents: Vec<&Labelled> = self
            .labelled
            .iter()
            .filter(|old| old.label != *label && label.starts_with(&old.label))
            .collect();
        parents.sort_by_key(|parent| (self.lines[parent.last].end == ply, parent.label.len()));
        let is_sibling = |old: &&Labelled| {
            old.label.len() == label.len()
                && old.label < *label
                && self.lines[old.first].start == ply
        };
        parents
            .last()
            .map(|parent| parent.last)
            .or_else(|| self.labelled.iter().rfind(is_sibling).map(|sibling| sibling.first))
    }

    pub(super) fn close_bracket(&mut self) {
        if let Some(bracket) = self.brackets.pop() {
            self.last = bracket.outer;
            self.asides.retain(|&line| line < bracket.first_line || !bracket.is_attached);
        }
    }
}
