//! Tries a run at the starts that the table gives it, and adds it to a line.

use shakmaty::{Color, Position as _};
use smallvec::SmallVec;

use super::games::{Basis, Objection};
use super::line::{Attempt, CONVINCING_PLIES, LineId, Proof, Readings, TextLine, closest, only};
use super::outline::{Event, Intent, MoveRun, Prominence, Sight, Tie};
use super::scene::{Last, LineIds, Moment, Scene};
use super::starts::{Query, RULES, Start, Starts};
use super::tree::NodeId;
use crate::book::MoveId;
use crate::chess::{GivenPosition, Ply};

/// How many events ahead the next run of the main line, or the next diagram, is looked for.
const LOOKAHEAD: usize = 200;

/// What one row of the table has made of a run.
struct Trial {
    /// The index of the row.
    rank: usize,
    /// The starts from which the run gets furthest, each with how far that is.
    attempts: SmallVec<[(Start, Attempt); 1]>,
    fit: Fit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fit {
    Whole,
    /// A move of the run is illegal from every start.
    Part,
    /// One of the starts is a position that is not known.
    Unknown,
}

impl Trial {
    fn basis(&self) -> Basis {
        RULES[self.rank].basis
    }

    fn reach(&self) -> usize {
        self.attempts.first().map_or(0, |(_, attempt)| attempt.reach)
    }

    /// What the run owes, given the likeliest of the starts that are left.
    fn proof(&self) -> Proof {
        let is_all_fallback = self.attempts.iter().all(|(start, _)| start.is_fallback());
        let likeliest =
            self.attempts.iter().filter(|(start, _)| is_all_fallback || !start.is_fallback());
        // A rival that is only a guess asks for no proof of its own. It keeps the board in doubt.
        let is_guess = |start: &Start| start.is_guess || start.proof == Proof::Continuation;
        let starts = likeliest.map(|(start, _)| start);
        let of_others = starts.clone().filter(|start| !is_guess(start)).map(|own| own.proof).max();
        of_others.or(starts.map(|own| own.proof).min()).unwrap_or(Proof::Continuation)
    }

    fn is_proven(&self) -> bool {
        self.fit == Fit::Whole && self.attempts[0].1.support.pays(self.proof())
    }
}

/// `later` are the events after the run.
pub(super) fn place(scene: &mut Scene<'_>, run: &MoveRun, later: &[Event]) {
    let reply = reply_after_dots(scene, run);
    let run = reply.as_ref().unwrap_or(run);
    let query = query(scene, run, later);
    turn_diagram_if_need_be(scene, run);
    let trial = match run.number {
        Some(number) => try_numbered(scene, query, u32::from(number)),
        None => try_rows(scene, query, None),
    };
    let basis = trial.as_ref().map_or(Basis::Nothing, Trial::basis);
    let objection = match trial.as_ref().map(|trial| trial.fit) {
        _ if run.number.is_none() => Objection::NoNumber,
        None => Objection::NoPosition,
        Some(Fit::Unknown) => Objection::UnknownPosition,
        Some(Fit::Part) => Objection::Misfit,
        Some(Fit::Whole) => Objection::Unproven,
    };
    let mut side = stated_side(scene, run);
    for id in run.ids() {
        let ruling = &mut scene.rulings[id.0 as usize];
        ruling.basis = basis;
        ruling.objection = Some(objection);
        ruling.side = side;
        side = side.map(|side| !side);
    }
    if basis == Basis::Pin && trial.as_ref().is_some_and(|trial| trial.fit == Fit::Unknown) {
        scene.rulings[run.moves.start as usize].objection = Some(Objection::VoidPin);
    }
    let lines = match (run.number, trial) {
        (Some(number), trial) => {
            let ply = Ply::new(u32::from(number), run.side.unwrap_or(Color::White));
            let line = add_numbered(scene, query, ply, trial);
            scene.line_mut(line).is_numbered = true;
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
    let (Some(number), &[id]) = (run.number, &scene.new_diagrams()[..]) else { return };
    let (Some(turned), Some(position)) = (scene.boards.turned(id), scene.boards.position(id))
    else {
        return;
    };
    let ply = Ply::new(u32::from(number), run.side.unwrap_or(Color::White));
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
    let is_whites = run.number.is_some() && !may_be_blacks(scene, run);
    run.side
        .or(is_whites.then_some(Color::White))
        .filter(|&side| !scene.flow.view.is_helpmate() && !has_other_turn(side))
}

/// Whether the book or the words allow that a move with a plain number is Black's.
fn may_be_blacks(scene: &Scene<'_>, run: &MoveRun) -> bool {
    scene.player.habits.numbers_both_sides || run.lead.side == Some(Color::Black)
}

fn query<'a>(scene: &Scene<'_>, run: &'a MoveRun, later: &[Event]) -> Query<'a> {
    let (mut main_resumes, mut next_diagram_is_close) = (None, false);
    let (mut paragraphs, mut depth) = (0, 0_usize);
    for event in later.iter().take(LOOKAHEAD) {
        match event {
            Event::Heading { .. } | Event::Title | Event::Topic(_) => break,
            Event::Paragraph { .. } => paragraphs += 1,
            Event::Open(..) => depth += 1,
            Event::Close => depth = depth.saturating_sub(1),
            Event::Diagram(_) => next_diagram_is_close |= paragraphs <= 1,
            Event::Run(next) if depth == 0 && stands_out(scene, next) => {
                main_resumes = next
                    .number
                    .map(|number| Ply::new(u32::from(number), next.side.unwrap_or(Color::White)));
                break;
            }
            _ => {}
        }
    }
    // A square bracket that was never closed ends where the game goes on.
    let is_enclosed = scene.innermost_bracket().is_some() && run.prominence != Prominence::Alone;
    Query {
        run,
        is_main: stands_out(scene, run)
            && !is_enclosed
            && !is_plain_step_back(scene, run)
            && !is_digression(scene, run, main_resumes),
        main_resumes,
        next_diagram_is_close,
    }
}

/// If the game then goes on where it stopped, a run with another number is not of its main line,
/// however it is printed. It may be a quoted game, or a caption such as "Position after 5... Nd4".
fn is_digression(scene: &Scene<'_>, run: &MoveRun, main_resumes: Option<Ply>) -> bool {
    let (Some(main), Some(number)) = (scene.near_main(), run.number) else { return false };
    let due = scene.line(main).end;
    let ply = Ply::new(number.into(), run.side.unwrap_or(Color::White));
    let may_be_due = ply == due || run.side.is_none() && ply.next() == due;
    // After `3... a6` and `3... Nf6`, each on a line of its own, `4. O-O` may go on with either.
    let is_rival = ply.plus(run.len()) == due && run.prominence != Prominence::InSentence;
    // In the row `69. Q x Kt  59. Q-Q5`, the second number is that of Black's move.
    let may_be_misnumbered = scene.player.habits.numbers_both_sides
        && run.len() == 1
        && run.side.is_none()
        && due.side().is_white();
    main_resumes == Some(due)
        && !may_be_due
        && !may_be_misnumbered
        && ply != Ply::default()
        && !is_rival
        && !scene.flow.is_over
        && scene.new_diagrams().is_empty()
}

/// After a bold `2. Nf3 Nc6`, a plain `2... d6` is a note, even on a line of its own.
fn is_plain_step_back(scene: &Scene<'_>, run: &MoveRun) -> bool {
    let (Some(main), Some(number)) = (scene.near_main(), run.number) else { return false };
    let ply = Ply::new(number.into(), run.side.unwrap_or(Color::White));
    scene.flow.is_bold
        && !scene.flow.is_over
        && !run.is_bold
        && run.prominence == Prominence::Alone
        && scene.new_diagrams().is_empty()
        && !(run.side.is_none() && may_be_blacks(scene, run))
        && (Ply::default().next()..scene.line(main).end).contains(&ply)
}

/// Whether a run is printed as this book prints its main lines.
fn stands_out(scene: &Scene<'_>, run: &MoveRun) -> bool {
    match run.prominence {
        Prominence::Heading => true,
        Prominence::Alone => run.is_bold || !scene.player.habits.main_is_bold,
        Prominence::InSentence => run.is_bold && (run.number.is_some() || run.side.is_some()),
        Prominence::Remark => false,
    }
}

/// `12. Nf6` with no dots and no reply is White's move, unless the book or the words allow Black's.
fn try_numbered(scene: &mut Scene<'_>, query: Query<'_>, number: u32) -> Option<Trial> {
    let [white, black] = [Color::White, Color::Black].map(|side| Ply::new(number, side));
    if let Some(side) = query.run.side {
        return try_rows(scene, query, Some(Ply::new(number, side)));
    }
    let as_white = try_rows(scene, query, Some(white));
    // In `1. Kt-R2` and then `2. K-B7`, either Black's move is missing or this is it.
    let lacks_reply =
        query.is_main && query.run.len() == 1 && query.main_resumes == Some(black.next());
    let is_old_style = query
        .run
        .ids()
        .filter_map(|id| scene.player.printed(id))
        .any(|own| own.written.is_old_style());
    let is_open = may_be_blacks(scene, query.run) || lacks_reply && is_old_style;
    let is_blacks_turn =
        query.is_main && scene.flow.main.is_some_and(|main| scene.line(main).end == black);
    let fits = |trial: &Option<Trial>| trial.as_ref().is_some_and(|own| own.fit != Fit::Part);
    if fits(&as_white) && !is_open && !is_blacks_turn {
        return as_white;
    }
    let as_black = try_rows(scene, query, Some(black)).filter(|trial| trial.fit != Fit::Part);
    match (as_white, as_black) {
        (Some(white), Some(black)) if white.fit != Fit::Part && white.rank <= black.rank => {
            // Either side could play it, and the same row offers it to both.
            let fit = if white.rank == black.rank { Fit::Unknown } else { white.fit };
            Some(Trial { fit, ..white })
        }
        // A misprint of White's move may happen to be legal for Black.
        (Some(white), Some(black))
            if !is_open && white.rank < black.rank && white.proof() == Proof::Given =>
        {
            Some(white)
        }
        (_, Some(mut black)) if black.fit == Fit::Whole => {
            // One move does not show that a book which writes `8... Bxc5` has left out the dots.
            let is_lone_remark = !query.is_main && query.run.len() == 1;
            let least = if is_lone_remark { Proof::Long } else { Proof::Telling };
            for (start, _) in black
                .attempts
                .iter_mut()
                .filter(|(start, _)| !is_open && start.proof > Proof::Given)
            {
                start.proof = start.proof.max(least);
            }
            Some(black)
        }
        (white, black) => black.filter(|_| is_blacks_turn).or(white),
    }
}

/// Goes down the table. `ply` is that of the run's first move, if it has a number.
fn try_rows(scene: &mut Scene<'_>, query: Query<'_>, ply: Option<Ply>) -> Option<Trial> {
    let mut owner: Option<Trial> = None;
    for (rank, rule) in RULES.iter().enumerate() {
        let is_unknown = owner.as_ref().is_some_and(|owner| owner.fit == Fit::Unknown);
        let is_after_gap = owner.as_ref().is_some_and(|owner| owner.basis() == Basis::Gap);
        // Nothing but its number ties the run to a line, and it goes on with no lost game.
        let is_adrift = owner.as_ref().is_some_and(|owner| owner.basis() == Basis::LinesInPlay)
            && scene
                .near_main()
                .is_none_or(|main| scene.title.is_none() || scene.line(main).is_certain());
        let may_overrule = [Basis::Opening, Basis::Misnumbered].contains(&rule.basis)
            || rule.basis == Basis::EarlierOpening && is_adrift
            || is_after_gap && rule.basis == Basis::EarlierGame;
        if is_unknown && !may_overrule {
            continue;
        }
        let mut starts = match ply {
            Some(ply) => (rule.numbered)(scene, query, ply),
            None => (rule.unnumbered)(scene, query),
        };
        starts.retain(|start| {
            query.run.side.is_none_or(|side| side == start.ply.side()) || start.readings.is_empty()
        });
        if starts.is_empty() {
            continue;
        }
        let mut trial = try_starts(scene, query, rank, starts);
        let Some(earlier) = &owner else {
            let is_final = trial.fit == Fit::Whole && trial.is_proven() && rule.basis != Basis::Gap
                || [Basis::Pin, Basis::Doubt].contains(&rule.basis);
            if is_final {
                return Some(trial);
            }
            owner = Some(trial);
            continue;
        };
        if rule.basis == Basis::Misnumbered && trial.fit == Fit::Whole {
            return Some(trial);
        }
        // Among so many boards, a few moves and a misprint may well fit one by chance.
        let is_far_fetched = [Basis::EarlierOpening, Basis::UnspokenMove].contains(&rule.basis);
        if is_far_fetched
            && query.run.len() < 2 * usize::from(CONVINCING_PLIES)
            && (trial.fit != Fit::Whole || has_one_misprint(scene, query, earlier))
        {
            continue;
        }
        // The text points elsewhere, so the run must prove much more to belong here.
        let least = if rule.basis == Basis::EarlierGame && query.is_main {
            Proof::Fits
        } else {
            Proof::Long
        };
        for (start, _) in
            trial.attempts.iter_mut().filter(|(start, _)| start.proof != Proof::Continuation)
        {
            start.proof = start.proof.max(least);
        }
        let is_better = match (earlier.fit, trial.fit) {
            (Fit::Whole, _) | (_, Fit::Unknown) => false,
            (_, Fit::Whole) => {
                trial.is_proven()
                    || earlier.fit == Fit::Part
                        && earlier.proof() > Proof::Given
                        && earlier.reach() == 0
            }
            (_, Fit::Part) => {
                // An illegal move speaks against this start too, so twice as many must fit.
                earlier.fit == Fit::Part
                    && trial.reach() >= earlier.reach() + 2 * usize::from(CONVINCING_PLIES)
            }
        };
        if is_better {
            owner = Some(trial);
        }
    }
    owner
}

/// Whether the run would fit where `trial` has tried it, if one of its moves were another.
fn has_one_misprint(scene: &mut Scene<'_>, query: Query<'_>, trial: &Trial) -> bool {
    let mut rest = query.run.ids().skip(trial.reach());
    let Some(misprint) = rest.next().filter(|_| trial.fit == Fit::Part) else { return false };
    let after = query.run.len() - trial.reach() - 1;
    trial.attempts.iter().any(|(_, attempt)| {
        let guesses = scene.player.play_any(&attempt.readings, Some(misprint));
        scene.player.attempt(guesses, rest.clone(), false).reach == after
    })
}

fn try_starts(scene: &mut Scene<'_>, query: Query<'_>, rank: usize, starts: Starts) -> Trial {
    let mut attempts = SmallVec::<[(Start, Attempt); 1]>::new();
    if let Some(unknown) = starts.iter().find(|start| start.readings.is_empty()) {
        let attempt = scene.player.attempt(Readings::new(), std::iter::empty(), false);
        attempts.push((unknown.clone(), attempt));
        return Trial { rank, attempts, fit: Fit::Unknown };
    }
    // One legal move does not tell what an unknown symbol means, or even that it is a move.
    let is_lone_riddle = query.run.len() == 1
        && !query.is_main
        && query.run.ids().any(|id| {
            scene.player.printed(id).is_some_and(|own| scene.player.habits.written(own).is_none())
        });
    for mut start in starts {
        if is_lone_riddle {
            start.proof = start.proof.max(Proof::Long);
        }
        // Two lines may share the position, as a variation does with its game.
        if attempts.iter().all(|(other, _)| other.readings != start.readings) {
            let attempt =
                scene.player.attempt(start.readings.clone(), query.run.ids(), query.is_main);
            attempts.push((start, attempt));
        }
    }
    let reach = attempts.iter().map(|(_, attempt)| attempt.reach).max().unwrap_or(0);
    let is_whole = reach == query.run.len();
    // A run that fits nowhere is repaired where it most likely belongs.
    let is_near_enough = |(start, attempt): &(Start, Attempt)| {
        !start.is_fallback() && attempt.reach + usize::from(CONVINCING_PLIES) > reach
    };
    if !is_whole && attempts.iter().any(is_near_enough) {
        attempts.retain(|(start, _)| !start.is_fallback());
    }
    let reach = attempts.iter().map(|(_, attempt)| attempt.reach).max().unwrap_or(0);
    attempts.retain(|(_, attempt)| attempt.reach == reach);
    Trial { rank, attempts, fit: if is_whole { Fit::Whole } else { Fit::Part } }
}

/// Whether a run that does not stand out is the main line all the same, as in a book of studies.
fn is_plain_main(scene: &Scene<'_>, query: Query<'_>, start: &Start) -> bool {
    let (run, flow) = (query.run, &scene.flow);
    if run.prominence == Prominence::Remark
        || run.lead.is_threat
        || scene.innermost_bracket().is_some()
    {
        return false;
    }
    let is_set_apart = run.prominence == Prominence::Alone;
    // A paragraph that starts with a whole opening starts a game, whatever else it goes on to say.
    let opens_game = start.ply == Ply::default()
        && run.lead.tie == Tie::First
        && run.lead.is_bare_choice
        && run.len() >= 2 * usize::from(CONVINCING_PLIES)
        && flow.enclosures.is_empty()
        && (flow.main.is_none() || flow.is_over || !scene.new_diagrams().is_empty());
    if opens_game {
        return true;
    }
    match (start.diagram, start.continues) {
        (Some(diagram), _) => {
            scene.boards.is_new(diagram)
                && !run.lead.is_supposed
                && (is_set_apart
                    || flow.main.is_none()
                    || start.ply.number() == 1
                        && (flow.is_plain || flow.is_over || scene.near_main().is_none()))
        }
        (None, Some(line)) if scene.line(line).is_main && flow.enclosures.is_empty() => {
            let is_plain = flow.is_plain || flow.main != Some(line);
            !flow.is_over
                && !run.lead.is_supposed
                && (is_set_apart
                    || is_plain && flow.asides.is_empty()
                    || is_plain && run.lead.tie == Tie::Apart)
        }
        (None, _) => {
            start.ply == Ply::default()
                && flow.main.is_none()
                && !run.lead.is_supposed
                && (is_set_apart || scene.title.is_some())
        }
    }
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

/// Move number `reach` of the run is illegal. It is taken for any move, and those after it must
/// then bear out one of them.
fn repair(scene: &mut Scene<'_>, query: Query<'_>, id: LineId, mut reach: usize, is_main: bool) {
    /// Moves that are missing between a diagram and its text would show within so many half-moves.
    const PLIES_TO_TRUST_A_NUMBER: usize = 16;
    const MOST_READINGS_TO_REPAIR: usize = 8;
    let (run, first_ply) =
        (query.run, scene.line(id).end.minus(query.run.len()).unwrap_or_default());
    // `1. Ra7` is no misprint in an opening. It belongs to a position that the text does not give.
    let is_from_usual_position = first_ply == Ply::default()
        && scene
            .line(id)
            .readings
            .iter()
            .all(|own| scene.player.tree.is_from_initial_position(own.node));
    let line = scene.line_mut(id);
    let is_start_in_doubt = is_from_usual_position && reach < 2
        || line.assumes_ply
            && first_ply.plus(reach).since(line.start) < Some(PLIES_TO_TRUST_A_NUMBER);
    let is_sure =
        line.owes == Proof::Given || is_main && line.support.pays(line.owes.max(Proof::Long));
    let mut reports = is_sure && !is_start_in_doubt;
    if reports {
        line.prove();
    } else if is_start_in_doubt {
        line.proven.clear();
    } else if line.support.plies() < CONVINCING_PLIES && !is_main {
        line.readings.clear();
    }
    while let Some(misprint) = run.ids().nth(reach) {
        let readings = std::mem::take(&mut scene.line_mut(id).readings);
        let objection =
            if reports { Objection::Slip(first_ply.plus(reach)) } else { Objection::Misfit };
        scene.rulings[misprint.0 as usize].objection = Some(objection);
        if let (true, Some(before)) = (reports && is_main, readings.first()) {
            note_absent_mover(scene, before.node, misprint);
        }
        for later in run.ids().skip(reach + 1) {
            scene.rulings[later.0 as usize].objection = Some(Objection::AfterLoss);
        }
        // A second misprint before the first is settled is rather a sign of some other game, unless
        // the game has been sure until then, or a machine has read it.
        let is_hopeless = closest(&readings).count() > MOST_READINGS_TO_REPAIR
            && !scene.line(id).support.pays(Proof::Long)
            && (!is_main || scene.line(id).proven.is_empty())
            && !scene.player.has_recognised(run.ids());
        let guesses = match is_hopeless {
            true => Readings::new(),
            false => scene.player.play_any(&readings, Some(misprint)),
        };
        let attempt = scene.player.attempt(guesses, run.ids().skip(reach + 1), is_main);
        let line = scene.line_mut(id);
        line.first_unproven.get_or_insert(misprint);
        line.owes = Proof::AfterMisprint;
        line.support = attempt.support;
        line.readings = attempt.readings;
        if line.readings.is_empty() {
            return;
        }
        reach += 1 + attempt.reach;
        line.settle_debt();
        reports = line.is_certain();
    }
}

/// `2... Qd8+` on a board with no black queen may be no misprint, but show a misread picture.
fn note_absent_mover(scene: &mut Scene<'_>, before: NodeId, misprint: MoveId) {
    let written = scene.player.printed(misprint).and_then(|own| scene.player.habits.written(own));
    let Some(role) = written.and_then(|own| own.mover()) else { return };
    let board = scene.player.state(before).board;
    let man = role.of(board.turn());
    if board.board().by_piece(man).is_empty() {
        scene.boards.note_mover(scene.player.tree.root_of(before), man);
    }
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
    let is_taken = !line.proven.is_empty()
        || is_main
        || !line.readings.is_empty() && start.proof <= Proof::Telling;
    let Some(diagram) = start.diagram.filter(|_| is_taken) else { return };
    scene.boards.use_mut(diagram).started.get_or_insert(start.ply);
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
