//! Adds a run to the line that it starts or goes on with.

use shakmaty::Color;

use super::games::{Basis, Objection};
use super::line::{Attempt, CONVINCING_PLIES, LineId, Proof, Readings, TextLine, only};
use super::main_line::{is_plain_main, query};
use super::misprints::repair;
use super::outline::{Intent, Later, MoveRun, Sight};
use super::retrospect::diagram_led_to;
use super::scene::{Last, LineIds, MOST_ASIDES, Moment, Scene};
use super::starts::{Query, Start};
use super::trials::{Fit, Trial, may_be_blacks, try_numbered, try_rows};
use crate::book::MoveId;
use crate::chess::{GivenPosition, Ply};

pub(super) fn place(scene: &mut Scene<'_>, run: &MoveRun, later: Later<'_>) {
    let reply = reply_after_dots(scene, run);
    let run = reply.as_ref().unwrap_or(run);
    let query = query(scene, run, later);
    turn_diagram_if_need_be(scene, run);
    let trial = match run.number {
        Some(number) => try_numbered(scene, query, u32::from(number)),
        None => try_rows(scene, query, None),
    };
    let trial = trial.filter(|trial| !starts_before_its_diagram(scene, run, trial));
    if let Some(id) = diagram_led_to(scene, run, trial.as_ref()) {
        let own = scene.boards.use_mut(id);
        own.reached_at = own.reached_at.max(run.ply().map(|ply| ply.plus(run.len())));
        rule_on(scene, run, Basis::Retrospect, Objection::UnknownPosition);
        scene.last_run.clear();
        scene.flow.last = Last::default();
        return;
    }
    let basis = trial.as_ref().map_or(Basis::Nothing, Trial::basis);
    let objection = match trial.as_ref().map(|trial| trial.fit) {
        _ if run.number.is_none() => Objection::NoNumber,
        None => Objection::NoPosition,
        Some(Fit::Unknown) => Objection::UnknownPosition,
        Some(Fit::Part) => Objection::Misfit,
        Some(Fit::Whole) => Objection::Unproven,
    };
    rule_on(scene, run, basis, objection);
    if basis == Basis::Pin && trial.as_ref().is_some_and(|trial| trial.fit == Fit::Unknown) {
        scene.rulings[run.moves.start as usize].objection = Some(Objection::VoidPin);
    }
    let lines = match (run.ply(), trial) {
        (Some(ply), trial) => {
            let line = add_numbered(scene, query, ply, trial);
            scene.line_mut(line).is_numbered = true;
            if run.lead.is_moves_away || run.lead.is_of_other_position {
                scene.flow.view.stray_line = Some(line);
            }
            smallvec::smallvec![line]
        }
        (None, Some(trial)) if trial.fit == Fit::Whole => add_unnumbered(scene, query, trial),
        (None, _) => LineIds::new(),
    };
    scene.last_run.clear();
    if let [line] = lines[..] {
        let first = scene.line(line).end.minus(run.len()).unwrap_or_default();
        let moments = (1..).map(|count| Moment { line, ply: first.plus(count) });
        scene.last_run.extend(run.ids().zip(moments));
        for id in run.ids() {
            scene.rulings[id.0 as usize].is_main = scene.flow.main == Some(line);
        }
        find_diagrams_ahead(scene, line);
    }
    scene.flow.last = Last {
        is_unplaced: lines.is_empty(),
        is_numbered: run.number.is_some(),
        moves: run.len(),
        intent: run.lead.intent,
        lines,
    };
    scene.flow.view.to_move = None;
    scene.pin = None;
}

/// Stores for each move its side, the basis of its start, and why it is not played. The objection
/// is lifted at the end, if the move's line has been proven.
fn rule_on(scene: &mut Scene<'_>, run: &MoveRun, basis: Basis, objection: Objection) {
    let mut side = stated_side(scene, run);
    for id in run.ids() {
        let ruling = &mut scene.rulings[id.0 as usize];
        ruling.basis = basis;
        ruling.objection = Some(objection);
        ruling.side = side;
        side = side.map(|side| !side);
    }
}

/// The first moves of a game at odds may have no position. A diagram that they do not fit then
/// shows a later one, and is left for the moves that do.
fn starts_before_its_diagram(scene: &Scene<'_>, run: &MoveRun, trial: &Trial) -> bool {
    scene.flow.is_at_odds
        && run.number == Some(1)
        && trial.fit == Fit::Part
        && trial.reach() < usize::from(CONVINCING_PLIES)
}

/// A machine reads the dots of `5 ... Be7` as some word. If the game has had White's fifth move,
/// the run starts with Black's.
fn reply_after_dots(scene: &Scene<'_>, run: &MoveRun) -> Option<MoveRun> {
    let mut moves = run.ids().map(|id| scene.player.printed(id));
    let (None, Some(reply)) = (moves.next()?, moves.next()?) else { return None };
    let due = scene.line(scene.near_main()?).end;
    let is_reply_due =
        run.side == Some(Color::White) && due == Ply::new(run.number?.into(), Color::Black);
    (reply.is_recognised && is_reply_due).then(|| MoveRun {
        moves: run.moves.start + 1..run.moves.end,
        side: Some(Color::Black),
        ..*run
    })
}

/// A board that shows no side is taken as seen from Black's, if the first moves under it are
/// impossible from White's and bear out the other.
fn turn_diagram_if_need_be(scene: &mut Scene<'_>, run: &MoveRun) {
    let (Some(ply), &[id]) = (run.ply(), &scene.new_diagrams()[..]) else { return };
    let (Some(turned), Some(position)) = (scene.boards.turned(id), scene.boards.position(id))
    else {
        return;
    };
    let mut attempt_from = |position: &GivenPosition| {
        let mut position = position.clone();
        position.set_turn(ply.side());
        let root = position.playable().map(|board| scene.player.tree.add_root(board, ply, false));
        scene.player.attempt(root.map(only).unwrap_or_default(), run.ids(), false)
    };
    if run.len() > 1 && attempt_from(position).reach == 0 {
        let other = attempt_from(turned);
        if other.reach == run.len() && other.support.pays(Proof::Telling) {
            let own = scene.boards.use_mut(id);
            own.is_turned = !own.is_turned;
            own.roots.clear();
        }
    }
}

/// Who makes the run's first move, if the text says so and nothing puts that in doubt.
fn stated_side(scene: &Scene<'_>, run: &MoveRun) -> Option<Color> {
    let has_other_turn = |side: Color| {
        let turns =
            scene.new_diagrams().into_iter().map(|id| scene.boards.turn(id, &scene.player.tree));
        run.number == Some(1)
            && side.is_white()
            && turns.chain([scene.flow.view.to_move]).any(|turn| turn == Some(Color::Black))
    };
    let is_whites = run.number.is_some() && !may_be_blacks(scene, run) && !run.lead.suggests_black;
    run.side
        .or(is_whites.then_some(Color::White))
        .filter(|&side| !scene.flow.view.is_helpmate() && !has_other_turn(side))
}

/// `ply` is where the run stands if no row has a start for it.
fn add_numbered(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply, trial: Option<Trial>) -> LineId {
    let Some(trial) = trial else {
        let id = scene.add_line(TextLine::new(ply, Readings::new()));
        scene.line_mut(id).end = ply.plus(query.run.len());
        enter(scene, query, id, query.is_main);
        return id;
    };
    let start = trial.attempts[0].0.clone();
    let is_main = query.is_main || is_plain_main(scene, query, &start);
    let id = line_for(scene, query, &trial, is_main);
    let (proof, first) = (trial.proof(), MoveId(query.run.moves.start));
    let main_end = scene.flow.main.map(|main| scene.line(main).end);
    let line = scene.line_mut(id);
    let was_certain = line.owes == Proof::Given;
    if line.owes == Proof::Continuation {
        line.owes = Proof::Fits;
    }
    line.owe(proof);
    line.end = start.ply.plus(query.run.len());
    line.first_unproven.get_or_insert(first);
    if trial.fit == Fit::Unknown {
        line.readings.clear();
        line.owe(Proof::Fits);
    } else {
        line.support = line.support.and(trial.attempts[0].1.support);
        line.readings =
            trial.attempts.iter().flat_map(|(_, own)| own.readings.iter().copied()).collect();
    }
    match trial.fit {
        Fit::Whole => line.settle_debt(),
        Fit::Part => repair(scene, query, id, trial.reach(), is_main),
        Fit::Unknown => {}
    }
    if let Some(end) = main_end.filter(|_| {
        trial.basis() == Basis::Gap && start.continues == scene.flow.main && was_certain
    }) {
        scene.rulings[first.0 as usize].objection = Some(Objection::Missing(end));
    }
    note_diagrams(scene, &trial, id, is_main);
    enter(scene, query, id, is_main);
    id
}

/// The line that the run goes on with, or else a new one.
fn line_for(scene: &mut Scene<'_>, query: Query<'_>, trial: &Trial, is_main: bool) -> LineId {
    let start = &trial.attempts[0].0;
    // A side line from the end of the game leaves the game where it is, and one in a bracket does
    // the same for the line outside.
    let first_own = scene.flow.enclosures.last().map_or(0, |inner| inner.first_aside);
    let is_outside =
        |id: LineId| scene.flow.asides.iter().take(first_own).any(|&outer| outer == id);
    if let Some(id) = start.continues
        && trial.attempts.len() == 1
        && (is_main || !scene.line(id).is_main && !is_outside(id))
    {
        return id;
    }
    let mut line = TextLine::new(start.ply, Readings::new());
    line.is_supposed = query.run.lead.is_supposed || query.run.lead.is_threat;
    line.is_pinned = trial.basis() == Basis::Pin;
    line.assumes_ply = trial
        .attempts
        .iter()
        .all(|(own, _)| own.diagram.is_some_and(|id| scene.boards.assumes(id, own.ply)));
    scene.add_line(line)
}

/// Leaves out the starts that do not compete with those which the words point to: any at which
/// the run is the very same move, and those of the other side if the words name one.
fn drop_harmless_rivals(scene: &Scene<'_>, run: &MoveRun, trial: &mut Trial) {
    let is_meant = |start: &Start| start.proof < Proof::Continuation;
    if let Some(side) = run.lead.side.filter(|_| run.lead.intent != Intent::Unstated) {
        let attempts = &mut trial.attempts;
        if attempts.iter().any(|(start, _)| is_meant(start) && start.ply.side() == side) {
            attempts.retain(|(start, _)| start.ply.side() == side);
        }
    }
    let first_move = |start: &Start, attempt: &Attempt| {
        let tree = &scene.player.tree;
        let mut moves = attempt.readings.iter().map(|own| tree.move_at(own.node, start.ply));
        let first = moves.next()?;
        moves.all(|other| other == first).then_some(first?)
    };
    let meant = trial.attempts.iter().find(|(start, _)| is_meant(start));
    if let Some(meant) = meant.and_then(|(start, own)| first_move(start, own))
        && (trial.basis() == Basis::Moment || run.lead.intent.is_sequel())
    {
        trial
            .attempts
            .retain(|(start, own)| is_meant(start) || first_move(start, own) != Some(meant));
    }
}

/// A run with no number gets a line for each ply at which it fits. With several, none is played,
/// but a numbered move or a reply may yet go on from one of them.
fn add_unnumbered(scene: &mut Scene<'_>, query: Query<'_>, mut trial: Trial) -> LineIds {
    drop_harmless_rivals(scene, query.run, &mut trial);
    let is_said_of_words = matches!(trial.basis(), Basis::Moment | Basis::Sentence);
    let is_named_otherwise =
        |ply: Ply| is_said_of_words && query.run.lead.side == Some(!ply.side());
    let first_ply = trial.attempts[0].0.ply;
    let is_one_ply = trial.attempts.iter().all(|(start, _)| start.ply == first_ply);
    if is_one_ply && !is_named_otherwise(first_ply) && trial.is_proven() {
        return smallvec::smallvec![add_numbered(scene, query, first_ply, Some(trial))];
    }
    let mut lines = LineIds::new();
    for (start, attempt) in trial.attempts {
        if is_named_otherwise(start.ply) && query.run.lead.names_mover {
            continue;
        }
        let mut line = TextLine::new(start.ply, attempt.readings);
        line.end = start.ply.plus(query.run.len());
        line.owes = Proof::Continuation;
        line.support = attempt.support;
        line.is_supposed = true;
        line.is_hinted = start.proof == Proof::Fits;
        let id = scene.add_line(line);
        scene.add_aside(id);
        lines.push(id);
    }
    lines
}

/// Notes that a line has started from a diagram, if nothing else is left for it.
fn note_diagrams(scene: &mut Scene<'_>, trial: &Trial, id: LineId, is_main: bool) {
    let mut likeliest = trial
        .attempts
        .iter()
        .filter(|(start, _)| trial.attempts.len() == 1 || !start.is_fallback());
    let (Some((start, _)), None) = (likeliest.next(), likeliest.next()) else { return };
    let line = scene.line(id);
    // "Black has just played 35... Rc8" may fit a far diagram by chance. That diagram must stay
    // free for its own moves, which have other numbers.
    let may_be_chance = trial.basis() == Basis::NearbyDiagram && start.ply.number() > 1;
    let is_taken = !line.proven.is_empty()
        || is_main && !may_be_chance
        || !line.readings.is_empty() && start.proof <= Proof::Telling;
    let Some(diagram) = start.diagram.filter(|_| is_taken) else { return };
    let own = scene.boards.use_mut(diagram);
    own.started.get_or_insert(start.ply);
    if own.lines.len() < MOST_ASIDES {
        own.lines.push(id);
    }
    scene.flow.view.diagrams.clear();
    scene.flow.view.diagrams.push(diagram);
}

fn enter(scene: &mut Scene<'_>, query: Query<'_>, id: LineId, is_main: bool) {
    if !is_main {
        return scene.add_aside(id);
    }
    if scene.flow.main != Some(id) {
        scene.flow.is_plain = !query.is_main;
        // A title is that of one game, and not of another that starts after it.
        if scene.flow.is_over {
            scene.title = None;
        }
    }
    scene.make_main(id);
    // In a scan, bold type is only a guess.
    scene.flow.is_bold = query.run.is_bold && !scene.player.has_recognised(query.run.ids());
    let title = scene.title;
    let line = scene.line_mut(id);
    line.title = line.title.or(title);
}

/// A diagram may also come before the moves that lead to it.
fn find_diagrams_ahead(scene: &mut Scene<'_>, line: LineId) {
    for id in scene.new_diagrams() {
        if let Sight::Position(position) = scene.boards.sight(id) {
            scene.confirm(id, position.board(), position.turn(), line);
        }
    }
}
