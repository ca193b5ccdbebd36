//! Follows a text through its events, and rules on each of its moves.

use std::collections::HashMap;

use shakmaty::Chess;
use shakmaty::san::Suffix;

use super::anchor::{Anchor, BoardId, LineId, Standing};
use super::certainty::{CONVINCING_PLIES, Proof, TextLine, fits};
use super::events::{Event, Pin, RunEvent, Tie};
use super::lookahead::{LOOKAHEAD, expected_ply, runs_ahead};
use super::names::NamedPositions;
use super::proofreading::Learnt;
use super::scene::{Bracket, Distance, LastRun, Scene};
use super::tree::NodeId;
use crate::book::{Basis, DiagramName, Loss, Objection, Ruling};
use crate::chess::{GivenPosition, Ply};

/// A name that means more diagrams than this says too little.
const MOST_NAMESAKES: usize = 32;

/// What following a text has shown.
pub(super) struct Conclusions {
    /// For each move, by its slot.
    pub(super) rulings: Vec<Ruling>,
    /// The moves that the author should check, by slot.
    pub(super) faults: HashMap<usize, Objection>,
    /// For diagrams, by index.
    pub(super) learnt: HashMap<usize, Learnt>,
}

pub(super) struct Follower<'a> {
    pub(super) scene: Scene,
    named: &'a NamedPositions,
    /// PGN gives its own variations, so its comments are held to their numbers.
    is_comment: bool,
    found: Conclusions,
    /// The board of each diagram of the text, by its index.
    own_boards: HashMap<usize, BoardId>,
    /// Each main line that was lost after a fault, with the slot of that fault.
    losses: HashMap<LineId, usize>,
}

impl<'a> Follower<'a> {
    pub(super) fn new(named: &'a NamedPositions, slots: usize, is_comment: bool) -> Self {
        let ruling = Ruling {
            basis: Basis::Nothing,
            is_main: false,
            starts_run: false,
            meaning: Err(Objection::NoNumber),
            loss: None,
        };
        let found = Conclusions {
            rulings: vec![ruling; slots],
            faults: HashMap::new(),
            learnt: HashMap::new(),
        };
        Self {
            scene: Scene::default(),
            named,
            is_comment,
            found,
            own_boards: HashMap::new(),
            losses: HashMap::new(),
        }
    }

    /// Makes the main line end at `node`, as a game from PGN shows. With none, it has no board.
    pub(super) fn resume_at(&mut self, node: Option<NodeId>) {
        let scene = &mut self.scene;
        let ply = node.map(|node| scene.tree[node].ply).unwrap_or_default();
        let line = scene.add_line(TextLine::new(ply, Vec::from_iter(node), Proof::Given, true));
        scene.make_main(line, true);
        match node {
            Some(_) => {
                scene.boards.show(Vec::new(), true);
                scene.boards.game_began();
            }
            None => scene.boards.show_picture(false),
        }
    }

    pub(super) fn follow(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Diagram { index, position, .. } = event {
                self.own_boards
                    .insert(*index, self.scene.boards.add((**position).clone(), Some(*index)));
            }
        }
        let mut outside_note = None;
        for (count, event) in (1..).zip(events) {
            let (scene, ahead) = (&mut self.scene, &events[count..]);
            match event {
                Event::Heading { is_solutions } => {
                    scene.move_away(Distance::Section);
                    scene.boards.heading(*is_solutions);
                }
                Event::Paragraph(label) => {
                    (scene.last, scene.label) = (LastRun::None, label.clone());
                    scene.suggested.clear();
                    scene.brackets.clear();
                }
                Event::Diagram { index, is_named, .. } => self.diagram(*index, *is_named, ahead),
                Event::Mark { index, follows_aside } => self.mark(*index, *follows_aside),
                Event::Guess { index, boards, is_named } => {
                    match boards.iter().find(|board| scene.has_reached(board)) {
                        Some(board) => {
                            let position = GivenPosition::from_placement(board.clone());
                            self.own_boards
                                .insert(*index, scene.boards.add(position, Some(*index)));
                            self.diagram(*index, *is_named, ahead);
                        }
                        None => self.picture(ahead),
                    }
                }
                Event::Picture => self.picture(ahead),
                Event::Topic(name) => self.topic(*name, ahead),
                Event::Game(game) => {
                    let end = game.as_deref().map(|(start, moves)| {
                        let root = scene.tree.plant(start.clone(), Ply::of(start), true);
                        moves.iter().fold(root, |node, &chosen| scene.tree.grow(node, chosen))
                    });
                    self.resume_at(end);
                }
                Event::Open(tie) => {
                    let outer = std::mem::take(&mut scene.last);
                    scene.brackets.push(Bracket {
                        outer,
                        is_attached: *tie == Tie::Close,
                        first_line: scene.lines.len(),
                    });
                }
                Event::Close => scene.close_bracket(),
                Event::NoteStart => {
                    outside_note = Some((
                        scene.last,
                        scene.brackets.clone(),
                        scene.asides.clone(),
                        scene.label.clone(),
                    ))
                }
                Event::NoteEnd => {
                    if let Some(outside) = outside_note.take() {
                        (scene.last, scene.brackets, scene.asides, scene.label) = outside;
                    }
                }
                Event::GameOver => scene.is_over = true,
                Event::Run(run) => self.run(run),
            }
        }
    }

    /// Whether the moves after a diagram or picture are those of the main line, if any come.
    fn main_goes_on(&self, ahead: &[Event]) -> Option<bool> {
        let end = self.scene.main_line().map(|main| main.end);
        let next = runs_ahead(ahead, false).find_map(|run| run.start.filter(|_| run.is_main()))?;
        Some(end.is_some_and(|end| end.number() > 1 && next.since(end).is_some_and(|gap| gap <= 1)))
    }

    fn diagram(&mut self, index: usize, is_named: bool, ahead: &[Event]) {
        let id = self.own_boards[&index];
        self.scene.boards.all[id].expected = expected_ply(ahead);
        if self.scene.find_on_lines(id) {
            self.scene.distance = Distance::Near;
        } else if let Some(near_miss) = self.scene.near_miss(id) {
            self.found.learnt.insert(index, near_miss);
        } else if self.main_goes_on(ahead) != Some(true)
            || !self.scene.main_line().is_some_and(TextLine::is_certain)
        {
            self.scene.move_away(Distance::Far);
        }
        self.scene.boards.show(vec![id], is_named);
    }

    fn picture(&mut self, ahead: &[Event]) {
        let starts_anew = expected_ply(ahead).is_some_and(|ply| ply.number() == 1);
        let is_in_game =
            self.scene.near_main().is_some() && self.main_goes_on(ahead).unwrap_or(!starts_anew);
        if !is_in_game {
            self.scene.move_away(Distance::Far);
        }
        let is_followed = self.scene.main_line().is_some_and(TextLine::is_certain);
        self.scene.boards.show_picture(is_in_game && is_followed);
    }

    fn boards_named(&mut self, name: DiagramName) -> Vec<BoardId> {
        let positions = Some(self.named.find(name))
            .filter(|all| all.len() <= MOST_NAMESAKES)
            .unwrap_or_default();
        positions.into_iter().map(|position| self.scene.boards.with_position(position)).collect()
    }

    fn topic(&mut self, name: DiagramName, ahead: &[Event]) {
        let mut boards = self.boards_named(name);
        let comes_next = |id: &BoardId| {
            let next = ahead.iter().take(LOOKAHEAD).find(|event| {
                matches!(event, Event::Diagram { .. } | Event::Heading { .. } | Event::Run(_))
            });
            matches!(next, Some(Event::Diagram { position, .. }) if **position == self.scene.boards.all[*id].position)
        };
        let is_in_view = |id: &BoardId| {
            self.scene.boards.in_view.iter().any(|&own| {
                self.scene.boards.all[own].position == self.scene.boards.all[*id].position
            })
        };
        if boards.iter().any(|id| comes_next(id) || is_in_view(id)) {
            return;
        }
        if boards.is_empty() {
            return self.picture(ahead);
        }
        if self.main_goes_on(ahead) != Some(true) {
            self.scene.move_away(Distance::Far);
            for &id in &boards {
                let board = &mut self.scene.boards.all[id];
                (board.is_used, board.expected) =
                    (false, board.expected.filter(|_| board.is_used).or(expected_ply(ahead)));
            }
            boards.dedup();
            self.scene.boards.show(boards, true);
        }
    }

    fn mark(&mut self, index: usize, follows_aside: bool) {
        let scene = &self.scene;
        let aside = scene.asides.last().copied();
        let line = if follows_aside { aside } else { scene.near_main().or(aside) };
        let line = line.map(|line| &scene.lines[line]).filter(|line| line.is_certain());
        let end = line.and_then(|line| scene.tree.only(&line.readings));
        self.found.learnt.extend(end.map(|end| (index, Learnt::replayed(&scene.tree, end))));
    }

    fn run(&mut self, run: &RunEvent) {
        let is_main = run.is_main() && !self.scene.is_analysis(run.start);
        let placed = match (self.given_anchors(run, is_main), run.start) {
            (Some(placed), _) => Some(placed),

            (None, Some(ply)) => {
                let mut anchors = if is_main {
                    self.scene.main_anchors(run, ply)
                } else {
                    self.scene.aside_anchors(run, ply)
                };
                self.add_named_rivals(&mut anchors, run, ply);
                Some((ply, anchors))
            }
            (None, None) => {
                self.unnumbered_anchor(run, is_main).map(|(ply, anchor)| (ply, vec![anchor]))
            }
        };
        run.slots().take(1).for_each(|slot| self.found.rulings[slot].starts_run = true);
        let Some((ply, anchors)) = placed else { return self.scene.note_unnumbered(run) };
        let anchor = self.choose(anchors, run, is_main);
        let basis = anchor.as_ref().map_or(Basis::Nothing, |anchor| anchor.basis);
        run.slots().for_each(|slot| {
            (self.found.rulings[slot].basis, self.found.rulings[slot].is_main) = (basis, is_main)
        });
        let board = anchor.as_ref().and_then(|anchor| anchor.board);
        let line = self.line_from(anchor, ply, is_main, run);
        self.extend(line, run, is_main);

        let scene = &mut self.scene;
        scene.lines[line].is_threat |= run.is_threat && board.is_some();
        if let Some(id) = board.filter(|_| !scene.lines[line].readings.is_empty() && !run.is_threat)
        {
            scene.boards.all[id].is_used = true;
            scene.boards.all[id].expected.get_or_insert(ply);
        }
        if is_main {
            let lost = scene.main.filter(|&old| {
                old != line
                    && board.is_some()
                    && scene.lines[old].end <= ply
                    && ply <= scene.lines[old].end.plus(2)
            });
            if let Some(&slot) = lost.and_then(|old| self.losses.get(&old)) {
                self.found.rulings[slot].loss = Some(Loss { resumes: Some(ply) });
            }
            // A whole game may be quoted in a note to one that has not ended.
            let is_new_game =
                board.is_some() || basis == Basis::Pin || basis == Basis::Start && scene.is_over;
            scene.make_main(line, is_new_game);
            scene.find_diagrams_ahead(line, run.plies.len());
            if scene.lines[line].is_certain()
                && scene.lines[line].start == Ply::default()
                && board.is_none()
            {
                scene.boards.game_began();
            }
        } else {
            scene.add_aside(line);
        }
        scene.reach(line);
    }

    /// Where the author's pin, or a name in its sentence, puts a run.
    fn given_anchors(&mut self, run: &RunEvent, is_main: bool) -> Option<(Ply, Vec<Anchor>)> {
        let (boards, basis) = match (run.pin.as_deref(), run.mention) {
            (Some(Pin::Position(position)), _) => {
                (vec![self.scene.boards.add(position.clone(), None)], Basis::Pin)
            }
            (Some(Pin::Name(name)), _) => (self.boards_named(*name), Basis::Pin),
            (None, Some(name))
                if run.start.is_some_and(|ply| ply.number() == 1)
                    && !self.goes_on_in_paragraph(run) =>
            {
                (self.boards_named(name), Basis::NamedDiagram)
            }
            _ => return None,
        };
        let Scene { tree, boards: all, .. } = &mut self.scene;
        let own_ply = || {
            let position = &all.all[*boards.first()?].position;
            let side = position.turn().or(run.starts_black.then_some(shakmaty::Color::Black))?;
            Some(Ply::new(position.ply().number(), side))
        };
        let ply = run.start.or_else(own_ply)?;
        let mut anchors = Vec::new();
        for id in boards {
            let expected = all.all[id].expected.take();
            let anchor = all.anchor(tree, id, ply, is_main);
            all.all[id].expected = expected;
            anchors.extend(anchor.map(|anchor| Anchor {
                basis,
                proof: if basis == Basis::Pin { Proof::Given } else { Proof::Fits },
                ..anchor
            }));
        }
        // The name may be that of a picture, or of the position that an opening leads to.
        if basis == Basis::NamedDiagram && ply == Ply::default() {
            anchors.push(all.start_anchor(tree, is_main, true));
        }
        Some((ply, anchors))
    }

    /// Moves that would start from the diagram in view may as well be about another that the
    /// text has just named.
    fn add_named_rivals(&mut self, anchors: &mut Vec<Anchor>, run: &RunEvent, ply: Ply) {
        if anchors.iter().all(|anchor| anchor.basis != Basis::Diagram) {
            return;
        }
        for &name in &run.named_before {
            for id in self.boards_named(name) {
                if self.scene.boards.all[id].is_used {
                    continue;
                }
                let Scene { tree, boards, .. } = &mut self.scene;
                let rival = boards
                    .anchor(tree, id, ply, false)
                    .filter(|own| !own.nodes.is_empty() && !boards.in_view.contains(&id));
                anchors.extend(rival.map(|anchor| Anchor { standing: Standing::Rival, ..anchor }));
            }
        }
    }

    fn goes_on_in_paragraph(&self, run: &RunEvent) -> bool {
        self.scene.last.line().is_some_and(|last| Some(self.scene.lines[last].end) == run.start)
    }

    /// A run with no number is placed only where all of it fits, and only one place is possible.
    fn unnumbered_anchor(&mut self, run: &RunEvent, is_main: bool) -> Option<(Ply, Anchor)> {
        let scene = &mut self.scene;
        let mates = run
            .plies
            .last()
            .copied()
            .flatten()
            .is_some_and(|(last, _)| last.suffix == Some(Suffix::Checkmate));
        let diagram = match scene.boards.in_view[..] {
            [only] if scene.boards.has_unused() => Some(only),
            _ => None,
        };
        let likeliest = match (diagram, scene.near_main()) {
            _ if run.is_threat && !self.is_comment => self.unnumbered_threat(run),
            (Some(id), _) if is_main || mates && matches!(scene.last, LastRun::None) => {
                let position = &scene.boards.all[id].position;
                position
                    .turn()
                    .map(|_| position.ply())
                    .and_then(|ply| scene.boards.anchor(&mut scene.tree, id, ply, false))
            }
            (None, Some(main)) if is_main => Some(Anchor {
                line: Some(main),
                ..Anchor::new(Basis::MainLine, scene.lines[main].readings.clone(), Proof::Fits)
            }),
            _ => None,
        };
        let tree = &mut self.scene.tree;
        let start = (run.plies.len() >= CONVINCING_PLIES && !self.is_comment).then(|| {
            Anchor::new(
                Basis::Start,
                vec![tree.plant(Chess::new(), Ply::default(), true)],
                Proof::Opening,
            )
        });
        likeliest.into_iter().chain(start).find_map(|anchor| {
            let ply = tree[*anchor.nodes.first()?].ply;
            ((ply.side().is_black() || !run.starts_black)
                && fits(tree, &anchor.nodes, &run.plies, false))
            .then_some((ply, anchor))
        })
    }

    /// A threat that the side to move could play as well says too little about whose it is.
    fn unnumbered_threat(&mut self, run: &RunEvent) -> Option<Anchor> {
        let anchor = self.scene.threatened(run).filter(|_| run.plies.len() == 1)?;
        let tree = &mut self.scene.tree;
        let unpassed = Vec::from_iter(tree.after_pass(anchor.nodes[0]));
        (!fits(tree, &unpassed, &run.plies, false)).then_some(anchor)
    }

    /// Joins the anchors that the run does not contradict. With none, it is the likeliest that fails.
    fn choose(
        &mut self,
        mut anchors: Vec<Anchor>,
        run: &RunEvent,
        is_main: bool,
    ) -> Option<Anchor> {
        if anchors.len() <= 1 {
            return anchors.pop();
        }
        if let Some(unknown) = anchors
            .iter()
            .position(|anchor| anchor.nodes.is_empty() && anchor.standing == Standing::Equal)
        {
            return Some(anchors.swap_remove(unknown));
        }
        let tree = &mut self.scene.tree;
        let (fitting, others): (Vec<Anchor>, Vec<Anchor>) =
            anchors.into_iter().partition(|anchor| fits(tree, &anchor.nodes, &run.plies, is_main));
        let has_equal = fitting.iter().any(|anchor| anchor.standing == Standing::Equal);
        let excluded = if has_equal { Standing::Fallback } else { Standing::Rival };
        let join = |joined: Anchor, other: Anchor| {
            let is_new = |node: &&NodeId| {
                joined.nodes.iter().all(|&own| tree[own].board != tree[**node].board)
            };
            let new: Vec<NodeId> = other.nodes.iter().filter(is_new).copied().collect();
            let proof = joined.proof.min(other.proof);
            if new.is_empty() {
                Anchor { proof, ..joined }
            } else {
                Anchor::new(Basis::Several, [joined.nodes, new].concat(), proof)
            }
        };
        let counted = fitting.into_iter().filter(|anchor| anchor.standing != excluded);
        counted.reduce(join).or_else(|| others.into_iter().next())
    }

    /// The line that a run from `anchor` belongs to.
    fn line_from(
        &mut self,
        anchor: Option<Anchor>,
        ply: Ply,
        is_main: bool,
        run: &RunEvent,
    ) -> LineId {
        let scene = &mut self.scene;
        let Some(anchor) = anchor else {
            return scene.add_line(TextLine::unanchored(ply, Objection::NoPosition));
        };
        let first_slot = run.slots().next();
        let before = anchor.line.or(scene.near_main().filter(|_| anchor.basis == Basis::Gap));
        let missing = before
            .map(|id| &scene.lines[id])
            .filter(|line| line.is_certain() && ply.since(line.end) > Some(1));
        let fault =
            missing.zip(first_slot).map(|(line, slot)| (slot, Objection::Missing(line.end)));
        self.found.faults.extend(fault);
        let Some(id) = anchor.line else {
            return scene.add_line(TextLine::new(ply, anchor.nodes, anchor.proof, is_main));
        };
        let line = &mut scene.lines[id];
        match ply.since(line.end) {
            Some(gap @ 0..=1) => {
                line.extend(&mut scene.tree, &[None][..gap], |_, _| {});
                line.doubt(anchor.proof);
            }
            _ => {
                line.lose(ply);
                self.losses.extend(fault.map(|(slot, _)| (id, slot)));
            }
        }
        id
    }

    fn extend(&mut self, id: LineId, run: &RunEvent, is_main: bool) {
        let (line, found) = (&mut self.scene.lines[id], &mut self.found);
        line.extend(&mut self.scene.tree, &run.plies, |slot, objection| {
            found.rulings[slot].meaning = Err(objection);
            found
                .faults
                .extend(matches!(objection, Objection::Slip(_)).then_some((slot, objection)));
        });
        match line.slip.filter(|_| is_main) {
            Some(slot) => drop(self.losses.insert(id, slot)),
            None if line.is_certain() => drop(self.losses.remove(&id)),
            None => {}
        }
    }

    pub(super) fn finish(self) -> Conclusions {
        let Self { scene, mut found, losses, .. } = self;
        for (id, line) in scene.lines.iter().enumerate() {
            for (slot, meaning) in line.meanings(&scene.tree) {
                if meaning.is_ok() || !found.faults.contains_key(&slot) {
                    found.rulings[slot].meaning = meaning;
                }
            }
            // A reader need not be told of a move or two at the very end.
            let unproven = line.end.since(line.start.plus(line.proven_plies())).unwrap_or(0);
            if let Some(&slot) = losses.get(&id) {
                let loss = &mut found.rulings[slot].loss;
                *loss =
                    loss.or(Some(Loss { resumes: None })).filter(|_| unproven >= CONVINCING_PLIES);
            }
        }
        for (board, ply) in scene.boards.all.iter().zip(scene.plies_of_diagrams()) {
            let learnt = board
                .shows
                .map(|node| Learnt::replayed(&scene.tree, node))
                .or(ply.map(Learnt::Ply));
            if let Some((index, learnt)) = board.index.zip(learnt) {
                found.learnt.entry(index).or_insert(learnt);
            }
        }
        found
    }
}
