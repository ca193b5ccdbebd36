//! Follows a text through its events, and rules on each of its moves.

use foldhash::HashMap;

use super::anchor::{Anchor, BoardId, LineId};
use super::certainty::{CONVINCING_PLIES, Proof, TextLine};
use super::conclusions::Conclusions;
use super::events::{Event, RunEvent, Tie};
use super::lookahead::{LOOKAHEAD, expected_ply, runs_ahead};
use super::names::NamedPositions;
use super::proofreading::{DiagramInference, NearMiss};
use super::scene::{Bracket, Distance, LastRun, Scene};
use super::tree::NodeId;
use crate::book::{Basis, DiagramName, Loss, Objection, Ruling};
use crate::chess::{GivenPosition, Ply};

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
    /// Each with the index and the board of its diagram.
    near_misses: Vec<(usize, BoardId, NearMiss)>,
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
            faults: HashMap::default(),
            inferences: HashMap::default(),
        };
        Self {
            scene: Scene::default(),
            named,
            is_comment,
            found,
            own_boards: HashMap::default(),
            losses: HashMap::default(),
            near_misses: Vec::new(),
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
                Event::Heading { is_solutions, is_chapter } => {
                    scene.heading(*is_chapter);
                    scene.boards.heading(*is_solutions);
                }
                Event::NewGame => scene.leave_game(),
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
                        let root = scene.tree.add_root(start.clone(), Ply::of(start), true);
                        moves.iter().fold(root, |node, &chosen| scene.tree.add_child(node, chosen))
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

    /// Whether the next main move has the very number that the main line has reached.
    fn is_next_move_ahead(&self, ahead: &[Event]) -> bool {
        let next = runs_ahead(ahead, false).find(|run| run.is_main()).and_then(|run| run.start);
        self.scene.main_line().is_some_and(|main| main.end.number() > 1 && Some(main.end) == next)
    }

    fn diagram(&mut self, index: usize, is_named: bool, ahead: &[Event]) {
        let id = self.own_boards[&index];
        self.scene.boards.all[id].expected = expected_ply(ahead);
        if self.scene.find_on_lines(id) {
            self.scene.distance = Distance::Near;
        } else if let Some(near_miss) = self.scene.near_miss(id, self.is_next_move_ahead(ahead)) {
            self.near_misses.push((index, id, near_miss));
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

    fn topic(&mut self, name: DiagramName, ahead: &[Event]) {
        let mut boards = self.scene.boards_named(name, self.named);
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
        self.found
            .inferences
            .extend(end.map(|end| (index, DiagramInference::replayed(&scene.tree, end))));
    }

    fn run(&mut self, run: &RunEvent) {
        let is_main = run.is_main() && !self.scene.is_analysis(run.start);
        run.slots().take(1).for_each(|slot| self.found.rulings[slot].starts_run = true);
        if let Some(objection) = run.objection {
            run.slots().for_each(|slot| self.found.rulings[slot].meaning = Err(objection));
            self.scene.leave_game();
            return self.scene.note_unnumbered(run);
        }
        let Some((ply, anchor)) = self.scene.place(run, is_main, self.named, self.is_comment)
        else {
            return self.scene.note_unnumbered(run);
        };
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
            // A text that goes back over its game under a new heading may still go on with that game.
            if basis == Basis::MainLine {
                scene.distance = Distance::Near;
            }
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
        let Self { scene, mut found, losses, near_misses, .. } = self;
        for (index, id, near_miss) in near_misses {
            found.inferences.extend(scene.judge(id, near_miss).map(|inference| (index, inference)));
        }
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
            let inference = board
                .shows
                .map(|node| DiagramInference::replayed(&scene.tree, node))
                .or(ply.map(DiagramInference::Ply));
            if let Some((index, inference)) = board.index.zip(inference) {
                found.inferences.entry(index).or_insert(inference);
            }
        }
        found
    }
}
