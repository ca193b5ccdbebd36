//! Where the text stands: in which game, bracket or note, and under which diagram.

use shakmaty::{Board, Color, Position as _};
use smallvec::SmallVec;

use super::boards::Boards;
use super::games::{Habits, Ruling};
use super::introduced::IntroducedExercises;
use super::line::{LineId, Player, Readings, TextLine, closest, only};
use super::outline::{
    Bracket, Ending, Event, GivenStep, Intent, LineLabel, Marker, Outline, OutlineDiagram, Pin,
    Premise, Sight, Stipulation, Tie, Topic,
};
use super::solutions_scope::SolutionsScope;
use super::tree::{NodeId, Tree};
use crate::book::{DiagramId, DiagramName, MoveId};
use crate::chess::{Outcome, Ply, differing_squares};

/// How many side lines, earlier games and open markers are kept in mind.
pub(super) const MOST_ASIDES: usize = 64;
const MOST_EARLIER: usize = 4;
const MOST_MARKERS: usize = 512;

/// A diagram with at most this many wrong squares is a misprint of the game's position.
const NEAR_MISS: usize = 4;

pub(super) type LineIds = SmallVec<[LineId; 2]>;

/// A place in a line: the position in which the move at this ply is to be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment {
    pub(super) line: LineId,
    pub(super) ply: Ply,
}

/// What the text has passed since the last move of the main line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    #[default]
    Near,
    Heading,
    Chapter,
}

/// A bracket, a labelled variation or a note, whose moves branch from the line outside it.
#[derive(Debug)]
pub(super) struct Enclosure {
    pub(super) kind: EnclosureKind,
    /// The places that it may be about.
    pub(super) parents: SmallVec<[Moment; 2]>,
    /// Whether nothing but those can be meant.
    pub(super) is_attached: bool,
    /// The index among the side lines of the first that is its own.
    pub(super) first_aside: usize,
    outer_last: Last,
    outer_is_changed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum EnclosureKind {
    Bracket(Bracket),
    Labelled(LineLabel),
    Note,
}

/// The last run at this depth of brackets.
#[derive(Debug, Clone, Default)]
pub(super) struct Last {
    /// A run with no number may stand in several lines, or in none.
    pub(super) lines: LineIds,
    pub(super) is_unplaced: bool,
    pub(super) is_numbered: bool,
    pub(super) moves: usize,
    pub(super) intent: Intent,
}

/// The game that the text is in. A footnote or a variation of a PGN has one of its own for a while.
#[derive(Debug, Default)]
pub(super) struct GameFlow {
    pub(super) main: Option<LineId>,
    pub(super) distance: Distance,
    /// Whether the main line has had its result.
    pub(super) is_over: bool,
    /// Whether the main line is set like any other text, so that a sentence may go on with it.
    pub(super) is_plain: bool,
    /// Whether the last run of the main line was in bold.
    pub(super) is_bold: bool,
    /// How many paragraphs have started since the last move of the main line.
    pub(super) paragraphs: usize,
    /// The side lines since the last move of the main line.
    pub(super) asides: Vec<LineId>,
    pub(super) enclosures: Vec<Enclosure>,
    pub(super) last: Last,
    pub(super) view: View,
    /// Whether words have changed the position since the last diagram or move of the main line.
    pub(super) is_changed: bool,
    /// Whether the next game may lack a man. Words have given odds, or have changed the position
    /// between its title and its first move.
    pub(super) is_at_odds: bool,
}

/// The diagrams that the text is about. There are several if nothing tells them apart.
#[derive(Debug, Default)]
pub(super) struct View {
    pub(super) diagrams: SmallVec<[DiagramId; 2]>,
    /// Whether a picture with no position has come since the last move of the main line.
    pub(super) has_picture: bool,
    /// The side that the words have just given the move.
    pub(super) to_move: Option<Color>,
    /// The last line that the words have set at another time, or in another position.
    pub(super) stray_line: Option<LineId>,
    /// A stipulation that is waiting for its diagram, or that holds for those in view.
    stipulation: Option<Stipulation>,
    is_stipulation_spent: bool,
}

impl View {
    pub(super) fn is_helpmate(&self) -> bool {
        matches!(self.stipulation, Some(Stipulation::Helpmate | Stipulation::Helpmates))
    }
}

pub(super) struct Scene<'a> {
    pub(super) player: Player,
    pub(super) boards: Boards<'a>,
    introduced: IntroducedExercises,
    pub(super) lines: Vec<TextLine>,
    /// The index of the first line since the last chapter, title or end of a game.
    pub(super) first_line_of_part: usize,
    /// For each move, what is known before the end: its basis, and any objection that is final.
    pub(super) rulings: Vec<Ruling>,
    /// The line and the ply of each move that a marker may stand at.
    pub(super) last_run: Vec<(MoveId, Moment)>,
    pub(super) flow: GameFlow,
    /// The flows that a footnote or a given variation has interrupted.
    interrupted: Vec<GameFlow>,
    /// Main lines that the text has left, and may come back to.
    pub(super) earlier: Vec<LineId>,
    /// The calls of notes that have yet to come.
    markers: Vec<(Marker, Option<Moment>)>,
    pub(super) pin: Option<Pin>,
    pub(super) solutions: SolutionsScope,
    /// How many titles there have been, and the one whose game has not ended.
    titles: u32,
    pub(super) title: Option<u32>,
}

impl<'a> Scene<'a> {
    /// It has room for as many moves and runs as `outline` has room for.
    pub(super) fn new(outline: &Outline, diagrams: &'a [OutlineDiagram], habits: Habits) -> Self {
        let moves = outline.moves.capacity();
        Self {
            player: Player::new(Tree::with_room_for(moves, diagrams.len()), habits),
            boards: Boards::new(diagrams),
            introduced: IntroducedExercises::default(),
            lines: Vec::with_capacity(outline.runs.capacity()),
            first_line_of_part: 0,
            rulings: Vec::with_capacity(moves),
            last_run: Vec::new(),
            flow: GameFlow::default(),
            interrupted: Vec::new(),
            earlier: Vec::new(),
            markers: Vec::new(),
            pin: None,
            solutions: SolutionsScope::default(),
            titles: 0,
            title: None,
        }
    }

    pub(super) fn line(&self, id: LineId) -> &TextLine {
        &self.lines[id.0 as usize]
    }

    pub(super) fn line_mut(&mut self, id: LineId) -> &mut TextLine {
        &mut self.lines[id.0 as usize]
    }

    pub(super) fn add_line(&mut self, line: TextLine) -> LineId {
        self.lines.push(line);
        LineId(self.lines.len() as u32 - 1)
    }

    pub(super) fn end_of(&self, line: LineId) -> Moment {
        Moment { line, ply: self.line(line).end }
    }

    /// The main line, unless a heading lies between it and here.
    pub(super) fn near_main(&self) -> Option<LineId> {
        self.flow.main.filter(|_| self.flow.distance == Distance::Near)
    }

    /// The place that a remark here is about.
    pub(super) fn focus(&self) -> Option<Moment> {
        match self.flow.enclosures.last().map(|inner| &inner.parents[..]) {
            Some(&[only]) => Some(only),
            Some([_, _, ..]) => None,
            _ => self.near_main().map(|main| self.end_of(main)),
        }
    }

    /// The side lines of the innermost bracket or note, or else all of them.
    pub(super) fn own_asides(&self) -> &[LineId] {
        let first = self.flow.enclosures.last().map_or(0, |inner| inner.first_aside);
        self.flow.asides.get(first..).unwrap_or_default()
    }

    /// The diagrams in view that no moves have led to or started from.
    pub(super) fn new_diagrams(&self) -> SmallVec<[DiagramId; 2]> {
        self.flow.view.diagrams.iter().copied().filter(|&id| self.boards.is_new(id)).collect()
    }

    /// Makes `id` the main line, or notes that the main line has gone on.
    pub(super) fn make_main(&mut self, id: LineId) {
        if self.flow.main != Some(id) {
            self.leave_game();
            self.earlier.retain(|&own| own != id);
        }
        let view = std::mem::take(&mut self.flow.view);
        let view = View { has_picture: false, ..view };
        self.flow =
            GameFlow { main: Some(id), is_plain: self.flow.is_plain, view, ..GameFlow::default() };
        self.line_mut(id).is_main = true;
    }

    pub(super) fn add_aside(&mut self, id: LineId) {
        if self.flow.asides.len() >= MOST_ASIDES && self.flow.enclosures.is_empty() {
            self.flow.asides.remove(0);
        }
        if self.flow.asides.len() < 2 * MOST_ASIDES && !self.flow.asides.contains(&id) {
            self.flow.asides.push(id);
        }
    }

    fn leave_game(&mut self) {
        if let Some(main) = self.flow.main.take().filter(|_| !self.flow.is_over) {
            self.earlier.push(main);
            if self.earlier.len() > MOST_EARLIER {
                self.earlier.remove(0);
            }
        }
    }

    /// Takes in any event but a run.
    pub(super) fn note(&mut self, event: &Event) {
        match event {
            Event::Run(_) => {}
            Event::Heading { is_chapter, is_solutions } => self.heading(*is_chapter, *is_solutions),
            Event::Title => {
                self.flow = GameFlow::default();
                self.earlier.clear();
                self.first_line_of_part = self.lines.len();
                self.title = Some(self.titles);
                self.titles += 1;
            }
            Event::Paragraph { label, goes_on } => self.paragraph(*label, *goes_on),
            Event::Open(bracket, tie) => self.open(*bracket, *tie),
            Event::Close => {
                if self.innermost_bracket().is_some() {
                    self.close();
                }
            }
            Event::Diagram(id) => self.diagram(*id),
            Event::Picture => self.picture(),
            Event::Topic(topic) => {
                let introduced = self.introduced.note_paragraph(topic.name);
                let named = self.boards.named(topic.name);
                self.topic(*topic, if named.is_empty() { introduced } else { named });
            }
            Event::Ordinal(topic) => {
                let introduced = self.introduced.note_paragraph(topic.name);
                if !introduced.is_empty() || self.boards.is_next_introduced_as(topic.name) {
                    self.topic(*topic, introduced);
                }
            }
            Event::SolutionsLine { is_plural } => {
                if *is_plural {
                    self.solutions.note_line();
                }
                self.introduced.set_solving(true);
            }
            Event::NoteCall(call) => self.marker(call.marker, call.after),
            Event::FootnoteStart(number) => {
                let parents = self.take_markers(Marker::Footnote(*number));
                let main = parents.first().map(|moment| moment.line);
                let outer =
                    std::mem::replace(&mut self.flow, GameFlow { main, ..GameFlow::default() });
                self.interrupted.push(outer);
                self.enclose(EnclosureKind::Note, parents, true);
            }
            Event::FootnoteEnd => self.flow = self.interrupted.pop().unwrap_or_default(),
            Event::Pin(pin) => self.pin = Some(Pin::clone(pin)),
            Event::Change => {
                self.flow.is_changed = true;
                self.flow.is_at_odds |= self.title.is_some() && self.flow.main.is_none();
            }
            Event::Premise(premise) => self.flow.is_changed |= self.denies(*premise),
            Event::Odds => {
                self.flow.is_changed = true;
                self.flow.is_at_odds = true;
            }
            Event::ToMove(side) => self.flow.view.to_move = Some(*side),
            Event::Stipulation(stipulation) => self.stipulate(*stipulation),
            Event::Ending(ending) => self.end_game(*ending),
            Event::Given(step) => self.given(step),
        }
    }

    /// Whether the text has positions in view, and `premise` holds in none of them.
    fn denies(&mut self, premise: Premise) -> bool {
        let diagrams = self.flow.view.diagrams.iter().filter_map(|&id| self.boards.position(id));
        let mut holds: Vec<bool> = diagrams.map(|own| premise.holds_on(own.board())).collect();
        let lines =
            self.focus().map(|focus| focus.line).into_iter().chain(self.flow.asides.clone());
        for line in lines {
            if let Some(end) = self.line(line).readings.first() {
                holds.push(premise.holds_on(self.player.state(end.node).board.board()));
            }
        }
        !holds.is_empty() && !holds.contains(&true)
    }

    fn heading(&mut self, is_chapter: bool, is_solutions: bool) {
        self.solutions.note_heading(is_solutions);
        self.introduced.set_solving(is_solutions);
        if is_chapter {
            self.first_line_of_part = self.lines.len();
        }
        let GameFlow { main, distance, is_over, is_plain, mut view, .. } =
            std::mem::take(&mut self.flow);
        // "Solution" under the only open problem is still about it.
        let is_only_problem = self.boards.waiting().count() == 1;
        if !(is_solutions && is_only_problem) {
            view.diagrams.clear();
            view.to_move = None;
        }
        if !is_solutions && (is_chapter || view.stipulation != Some(Stipulation::Helpmates)) {
            view.stipulation = None;
        }
        view.has_picture &= is_solutions;
        let distance = distance.max(if is_chapter { Distance::Chapter } else { Distance::Heading });
        self.flow = GameFlow { main, distance, is_over, is_plain, view, ..GameFlow::default() };
    }

    fn paragraph(&mut self, label: Option<LineLabel>, goes_on: bool) {
        if goes_on {
            return;
        }
        self.flow.paragraphs += 1;
        let ends_here = |inner: &Enclosure| match inner.kind {
            EnclosureKind::Bracket(bracket) => bracket == Bracket::Round || label.is_some(),
            EnclosureKind::Labelled(_) | EnclosureKind::Note => false,
        };
        if let Some(index) = self.flow.enclosures.iter().position(ends_here) {
            while self.flow.enclosures.len() > index {
                self.close();
            }
        }
        if let Some(label) = label {
            self.labelled(label);
        }
        self.flow.last = Last::default();
    }

    /// Opens the note or the variation that a paragraph's label starts.
    fn labelled(&mut self, label: LineLabel) {
        let called_at = self.take_markers(Marker::Printed(label));
        if !called_at.is_empty() {
            self.flow.asides.clear();
            self.flow.enclosures.clear();
            self.flow.is_changed = false;
            return self.enclose(EnclosureKind::Note, called_at, true);
        }
        let label_of = |inner: &Enclosure| match inner.kind {
            EnclosureKind::Labelled(own) => Some(own),
            _ => None,
        };
        let sibling = (self.flow.enclosures.iter()).rposition(|inner| {
            label_of(inner).is_some_and(|own| label.is_sibling_of(&own) && !label.is_under(&own))
        });
        if let Some(index) = sibling {
            while self.flow.enclosures.len() > index + 1 {
                self.close();
            }
            let Some(closed) = self.close() else { return };
            return self.enclose(
                EnclosureKind::Labelled(label),
                closed.parents,
                closed.is_attached,
            );
        }
        // The first of its list branches from the line that has just been given, or from the game.
        let last = self.flow.last.lines.iter().chain(self.flow.asides.last()).next();
        let mut parents: SmallVec<_> = last.map(|&line| self.end_of(line)).into_iter().collect();
        let is_nested =
            self.flow.enclosures.last().and_then(label_of).is_some_and(|own| label.is_under(&own));
        parents.extend(self.focus().filter(|focus| !is_nested && !parents.contains(focus)));
        self.enclose(EnclosureKind::Labelled(label), parents, true);
    }

    pub(super) fn innermost_bracket(&self) -> Option<&Enclosure> {
        self.flow.enclosures.last().filter(|inner| matches!(inner.kind, EnclosureKind::Bracket(_)))
    }

    fn open(&mut self, bracket: Bracket, tie: Tie) {
        let mut parents: SmallVec<_> =
            self.flow.last.lines.iter().map(|&line| self.end_of(line)).collect();
        let is_attached = match tie {
            Tie::Close => !parents.is_empty(),
            Tie::First => true,
            _ => false,
        };
        if tie == Tie::First || parents.is_empty() {
            parents = self.focus().into_iter().collect();
        }
        self.enclose(EnclosureKind::Bracket(bracket), parents, is_attached);
    }

    fn enclose(&mut self, kind: EnclosureKind, parents: SmallVec<[Moment; 2]>, is_attached: bool) {
        // A text of nothing but opening brackets must not grow without end.
        if self.flow.enclosures.len() > crate::limits::NESTING {
            self.flow.enclosures.remove(0);
        }
        self.flow.enclosures.push(Enclosure {
            kind,
            parents,
            is_attached,
            first_aside: self.flow.asides.len(),
            outer_last: std::mem::take(&mut self.flow.last),
            outer_is_changed: self.flow.is_changed,
        });
    }

    fn close(&mut self) -> Option<Enclosure> {
        let mut closed = self.flow.enclosures.pop()?;
        self.flow.asides.truncate(closed.first_aside);
        self.flow.last = std::mem::take(&mut closed.outer_last);
        self.flow.is_changed = closed.outer_is_changed;
        Some(closed)
    }

    fn marker(&mut self, marker: Marker, after: Option<MoveId>) {
        let at_move =
            self.last_run.iter().find(|(id, _)| Some(*id) == after).map(|(_, moment)| *moment);
        let is_known_place = after.is_none() && !self.flow.is_changed;
        let moment = at_move.or(self.focus().filter(|_| is_known_place));
        if self.markers.len() >= MOST_MARKERS {
            self.markers.remove(0);
        }
        self.markers.push((marker, moment));
    }

    /// The places at which `marker` has been called. The notes of several games may come together.
    fn take_markers(&mut self, marker: Marker) -> SmallVec<[Moment; 2]> {
        let calls = self.markers.extract_if(.., |(own, _)| *own == marker);
        let mut moments: SmallVec<_> = calls.filter_map(|(_, moment)| moment).collect();
        moments.reverse();
        moments.truncate(if matches!(marker, Marker::Footnote(_)) { 1 } else { MOST_EARLIER });
        moments
    }

    fn picture(&mut self) {
        self.turn_to(SmallVec::new());
        self.flow.view.has_picture = true;
    }

    /// The text leaves the diagrams that were in view.
    fn turn_to(&mut self, diagrams: SmallVec<[DiagramId; 2]>) {
        // After a heading, a picture or a diagram starts something new.
        if self.flow.distance > Distance::Near {
            self.leave_game();
        }
        let view = &mut self.flow.view;
        if view.is_stipulation_spent && view.stipulation != Some(Stipulation::Helpmates) {
            view.stipulation = None;
        }
        view.is_stipulation_spent = view.stipulation.is_some();
        view.diagrams = diagrams;
        view.has_picture = false;
        view.stray_line = None;
        self.flow.is_changed = false;
    }

    /// Brings the lines that have started from a diagram back into play, so that the solution
    /// `3. Rxd7` can go on from the "After 1. Qg5 g6 2. Ne7+ Kg7" of its exercise.
    fn take_up_lines_of(&mut self, id: DiagramId) {
        for line in self.boards.use_of(id).lines.clone() {
            if self.flow.main.is_none() && self.earlier.contains(&line) {
                self.earlier.retain(|&own| own != line);
                self.flow.main = Some(line);
                self.flow.is_plain = true;
            } else {
                self.add_aside(line);
            }
        }
    }

    /// Whether the text is in a game whose first moves it has not given.
    pub(super) fn is_in_fragment(&self) -> bool {
        self.near_main().is_some_and(|main| self.line(main).start.number() > 1)
    }

    /// `named` are the diagrams that it may mean.
    fn topic(&mut self, Topic { name, leads_to_move }: Topic, named: Vec<DiagramId>) {
        if named.iter().any(|id| self.flow.view.diagrams.contains(id)) && !self.solutions.is_open()
        {
            return;
        }
        // A paragraph may name the diagram above it, which has no name of its own.
        let unnamed = self
            .flow
            .view
            .diagrams
            .iter()
            .filter(|&&id| self.boards.is_new(id) && !self.boards.is_named(id));
        let named = if named.is_empty() && !self.solutions.is_open() {
            unnamed.copied().collect()
        } else {
            named
        };
        let is_pictured = named.is_empty() && self.flow.view.has_picture;
        // "Diagram 21 shows" may stand within a game. "Problem 21" is something else.
        if !matches!(name, DiagramName::Diagram(_)) {
            self.leave_game();
            self.flow =
                GameFlow { view: std::mem::take(&mut self.flow.view), ..GameFlow::default() };
            self.title = None;
            // Words before the move, as in "g6 was better, and if 2. g4", may leave those lines.
            if leads_to_move && let [only] = named[..] {
                self.take_up_lines_of(only);
            }
        } else if named.is_empty() {
            // The text has a diagram that we lack.
            self.flow.view.has_picture = true;
            return;
        }
        self.flow.view.to_move = None;
        self.flow.view.is_stipulation_spent &=
            self.flow.view.stipulation == Some(Stipulation::Direct);
        let has_picture = is_pictured || named.iter().any(|&id| self.boards.position(id).is_none());
        self.turn_to(named.into_iter().collect());
        self.flow.view.is_stipulation_spent = false;
        self.flow.view.has_picture = has_picture;
    }

    fn stipulate(&mut self, stipulation: Stipulation) {
        let new = self.new_diagrams();
        for &id in &new {
            match stipulation {
                Stipulation::Direct => self.boards.use_mut(id).is_problem = true,
                Stipulation::Helpmate => self.boards.use_mut(id).is_helpmate = true,
                Stipulation::Helpmates => {}
            }
        }
        if self.flow.view.stipulation != Some(Stipulation::Helpmates)
            || stipulation == Stipulation::Direct
        {
            self.flow.view.stipulation = Some(stipulation);
            self.flow.view.is_stipulation_spent = false;
        }
    }

    fn diagram(&mut self, id: DiagramId) {
        self.boards.pass(id);
        self.solutions.note_diagram();
        if let Some(number) = self.boards.introduced_as(id) {
            self.introduced.add_diagram(number, id);
        }
        // A diagram that has floated into its own solution changes nothing.
        if self.boards.use_of(id).started.is_some() {
            return;
        }
        let turned = self.boards.turned(id);
        let is_explained = match self.boards.sight(id) {
            Sight::AfterMoves => return self.mark(id),
            Sight::Guesses(boards) => {
                let main = self.flow.main;
                if !boards
                    .iter()
                    .any(|men| main.is_some_and(|main| self.confirm(id, men, None, main)))
                {
                    return self.picture();
                }
                true
            }
            Sight::Position(position) => {
                let lines = self.flow.main.iter().chain(self.flow.asides.iter().rev());
                let lines: Vec<LineId> = lines.copied().collect();
                let mut is_reached = |men: &Board| {
                    lines.iter().any(|&line| self.confirm(id, men, position.turn(), line))
                };
                let is_shown = is_reached(position.board());
                let is_turned = !is_shown && turned.is_some_and(|own| is_reached(own.board()));
                self.boards.use_mut(id).is_turned = is_turned;
                is_shown || is_turned || self.note_near_miss(id)
            }
        };
        if is_explained {
            self.flow.distance = Distance::Near;
        }
        // Diagrams side by side are rivals, unless a name tells them apart.
        let mut diagrams = self.new_diagrams();
        diagrams.retain(|other| *other != id && !is_explained && !self.boards.is_named(id));
        diagrams.truncate(MOST_EARLIER);
        diagrams.insert(0, id);
        self.turn_to(diagrams);
    }

    /// `[#]` shows the end of the line that has just been given.
    fn mark(&mut self, id: DiagramId) {
        let line = self.flow.last.lines.first().copied().or(self.near_main());
        let readings = line.filter(|_| !self.flow.is_changed).map(|line| &self.line(line).readings);
        let nodes =
            readings.into_iter().flat_map(|all| closest(all)).map(|reading| reading.node).collect();
        self.boards.use_mut(id).shows = nodes;
    }

    /// Looks for a diagram's men on a line, and keeps only the readings that pass through them.
    pub(super) fn confirm(
        &mut self,
        id: DiagramId,
        men: &Board,
        turn: Option<Color>,
        line: LineId,
    ) -> bool {
        let mut meetings: Vec<(_, NodeId)> = Vec::new();
        for reading in self.line(line).readings.clone() {
            let alike: SmallVec<[NodeId; 2]> = self.player.tree.like(reading.node, men).collect();
            let shown = alike.into_iter().find(|&node| {
                let board = self.player.state(node).board;
                self.player.tree[node].parent().is_some()
                    && board.board() == men
                    && turn.is_none_or(|side| side == board.turn())
            });
            meetings.extend(shown.map(|node| (reading, node)));
        }
        let tree = &self.player.tree;
        let Some(node) = meetings.iter().map(|(_, node)| *node).max_by_key(|&node| tree[node].ply)
        else {
            return false;
        };
        let ply = tree[node].ply;
        let proven_ply = self.line(line).proven.first().map(|reading| tree[reading.node].ply);
        self.boards.use_mut(id).shows = smallvec::smallvec![node];
        let line = self.line_mut(line);
        if ply > line.start {
            line.readings = meetings.into_iter().map(|(reading, _)| reading).collect();
            line.assumes_ply = false;
            if line.owes == super::line::Proof::Given
                || proven_ply.is_none_or(|proven| ply > proven)
            {
                line.prove();
            }
        }
        true
    }

    /// Whether a diagram seems a misprint of the position that the main line has just reached.
    fn note_near_miss(&mut self, id: DiagramId) -> bool {
        let (Some(main), Some(position)) = (self.near_main(), self.boards.position(id)) else {
            return false;
        };
        let line = self.line(main);
        let end =
            closest(&line.readings).next().filter(|_| line.is_certain() && line.end > line.start);
        let Some(end) = end.map(|reading| reading.node) else { return false };
        let board = self.player.state(end).board;
        // With few men, two different examples are as alike as a misprint.
        let is_near = differing_squares(board.board(), position.board()).count()
            <= NEAR_MISS.min(board.board().occupied().count() / 4);
        let is_numbered_otherwise = position.number_known
            && position.ply().number() > 1
            && position.ply() != self.player.tree[end].ply;
        if !is_near || is_numbered_otherwise || !self.new_diagrams().is_empty() {
            return false;
        }
        // The text may give a move or two in words, or go on to them after the diagram.
        if is_ahead(&board, position.board(), 2) {
            self.boards.use_mut(id).is_ahead_of = Some(end);
            return false;
        }
        self.boards.use_mut(id).nearly_shows = Some(end);
        true
    }

    fn end_game(&mut self, ending: Ending) {
        let Some(main) = self.near_main() else { return };
        let is_about_main = self.flow.last.lines.iter().all(|&line| line == main);
        if !is_about_main || !self.flow.enclosures.is_empty() || self.flow.is_over {
            return;
        }
        let line = self.line_mut(main);
        line.outcome = match ending {
            Ending::Result(outcome) => Some(outcome),
            Ending::Resignation => Some(Outcome::Win(!line.end.side())),
            Ending::Unspecified => None,
        };
        self.flow.is_over = true;
        self.first_line_of_part = self.lines.len();
    }

    fn given(&mut self, step: &GivenStep) {
        let readings =
            self.flow.main.map(|main| self.line(main).readings.clone()).unwrap_or_default();
        let next = match step {
            GivenStep::Start(board) => {
                let ply = board.as_deref().map(Ply::of).unwrap_or_default();
                let root =
                    board.as_deref().map(|own| self.player.tree.add_root(own.clone(), ply, true));
                self.title = None;
                self.flow.view = View::default();
                return self.start_given(ply, root.map(only).unwrap_or_default());
            }
            GivenStep::VariationStart => {
                let end = self.flow.main.map(|main| self.line(main).end).unwrap_or_default();
                let ply = end.minus(1).unwrap_or_default();
                let before =
                    self.flow.main.and_then(|main| self.line(main).at(&self.player.tree, ply));
                self.interrupted.push(std::mem::take(&mut self.flow));
                return self.start_given(ply, before.unwrap_or_default());
            }
            GivenStep::VariationEnd => {
                return self.flow = self.interrupted.pop().unwrap_or_default();
            }
            GivenStep::Move(chosen) => self.player.play_given(&readings, *chosen),
            GivenStep::Pass => self.player.pass(&readings),
            GivenStep::Unplayed => Readings::new(),
        };
        let Some(main) = self.flow.main else { return };
        self.make_main(main);
        let line = self.line_mut(main);
        line.readings = next;
        line.end = line.end.next();
        line.prove();
    }

    fn start_given(&mut self, ply: Ply, readings: Readings) {
        let mut line = TextLine::new(ply, readings);
        line.prove();
        let id = self.add_line(line);
        self.flow.is_plain = false;
        self.make_main(id);
    }
}

/// Whether `men` arise within `plies` moves.
fn is_ahead(board: &shakmaty::Chess, men: &Board, plies: usize) -> bool {
    plies > 0
        && board.legal_moves().into_iter().any(|chosen| {
            let mut after = board.clone();
            after.play_unchecked(chosen);
            after.board() == men || is_ahead(&after, men, plies - 1)
        })
}
