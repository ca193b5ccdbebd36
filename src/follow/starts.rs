//! The one table of where a run may start. It looks at the structure of the text, and never at
//! whether a move is legal.
//!
//! The first row that offers any start owns the run. Only if the run is illegal at all of them do
//! later rows get a turn, and the run must then prove much more. `tests/specs/starts.md` has an
//! example for each row.

use shakmaty::{Chess, Color};
use smallvec::SmallVec;

use super::games::Basis;
use super::line::{FALLBACK, LineId, Proof, Readings, closest, only};
use super::outline::{MoveRun, Pin, Prominence, Tie};
use super::scene::{Distance, EnclosureKind, Moment, Scene};
use crate::book::DiagramId;
use crate::chess::Ply;

/// A run, with what has been made of its look.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) run: &'a MoveRun,
    /// Whether it stands out as the main line does.
    pub(super) is_main: bool,
    /// The ply of the next run that stands out so, if that is of the same game.
    pub(super) main_resumes: Option<Ply>,
    /// Whether a diagram comes within the next paragraphs, with no heading before it.
    pub(super) next_diagram_is_close: bool,
}

/// A place at which a run may start.
#[derive(Debug, Clone)]
pub(super) struct Start {
    pub(super) ply: Ply,
    /// None, if the position there is not known.
    pub(super) readings: Readings,
    /// What the run must then show.
    pub(super) proof: Proof,
    /// The line at whose very end it is.
    pub(super) continues: Option<LineId>,
    pub(super) diagram: Option<DiagramId>,
}

pub(super) type Starts = SmallVec<[Start; 2]>;

impl Start {
    fn new(ply: Ply, readings: Readings, proof: Proof) -> Self {
        Self { ply, readings, proof, continues: None, diagram: None }
    }

    fn unknown(ply: Ply) -> Self {
        Self::new(ply, Readings::new(), Proof::Fits)
    }

    /// The same start, to count only once all likelier ones have failed.
    fn into_fallback(mut self) -> Self {
        for reading in &mut self.readings {
            reading.penalty = reading.penalty.saturating_add(FALLBACK);
        }
        self
    }

    pub(super) fn is_fallback(&self) -> bool {
        closest(&self.readings).any(|reading| reading.penalty >= FALLBACK)
    }
}

pub(super) struct Rule {
    pub(super) basis: Basis,
    /// Where it lets a run start at a ply that the run's number gives.
    pub(super) numbered: fn(&mut Scene<'_>, Query<'_>, Ply) -> Starts,
    /// Where it lets a run start that has no number.
    pub(super) unnumbered: fn(&mut Scene<'_>, Query<'_>) -> Starts,
}

const fn rule(
    basis: Basis,
    numbered: fn(&mut Scene<'_>, Query<'_>, Ply) -> Starts,
    unnumbered: fn(&mut Scene<'_>, Query<'_>) -> Starts,
) -> Rule {
    Rule { basis, numbered, unnumbered }
}

pub(super) const RULES: [Rule; 17] = [
    rule(Basis::Pin, pinned, pinned_unnumbered),
    rule(Basis::Doubt, in_doubt, in_doubt_unnumbered),
    rule(Basis::NamedDiagram, named_diagram, needs_number),
    rule(Basis::SideToMove, side_to_move, needs_number),
    rule(Basis::Threat, threat, threat_unnumbered),
    rule(Basis::Sentence, same_sentence, same_sentence_unnumbered),
    rule(Basis::Enclosure, enclosure, enclosure_unnumbered),
    rule(Basis::NewDiagram, new_diagram, new_diagram_unnumbered),
    rule(Basis::MainLine, main_line, main_line_unnumbered),
    rule(Basis::Gap, after_gap, needs_number),
    rule(Basis::FirstMove, first_move, needs_number),
    rule(Basis::LinesInPlay, lines_in_play, needs_number),
    rule(Basis::Moment, needs_none, this_moment),
    rule(Basis::EarlierGame, earlier_game, needs_number),
    rule(Basis::Opening, opening, opening_unnumbered),
    rule(Basis::NearbyDiagram, nearby_diagram, needs_number),
    rule(Basis::Misnumbered, misnumbered, needs_number),
];

fn needs_number(_: &mut Scene<'_>, _: Query<'_>) -> Starts {
    Starts::new()
}

fn needs_none(_: &mut Scene<'_>, _: Query<'_>, _: Ply) -> Starts {
    Starts::new()
}

/// The start at `ply` on a line, if the line has that ply.
fn on_line(scene: &Scene<'_>, id: LineId, ply: Ply, proof: Proof) -> Option<Start> {
    let line = scene.line(id);
    let readings = line.at(&scene.player.tree, ply)?;
    Some(Start { continues: (line.end == ply).then_some(id), ..Start::new(ply, readings, proof) })
}

/// A side line has only the plies after its own first move to offer.
fn on_asides(scene: &Scene<'_>, asides: &[LineId], ply: Ply) -> Starts {
    let covering = asides.iter().filter(|&&id| scene.line(id).start < ply);
    // A move with no number is only a guess, unless this run comes straight after it.
    let is_old_guess = |id: LineId| {
        scene.line(id).owes == Proof::Continuation && !scene.flow.last.lines.contains(&id)
    };
    covering
        .filter_map(|&id| {
            on_line(scene, id, ply, if is_old_guess(id) { Proof::Long } else { Proof::Fits })
        })
        .collect()
}

fn on_diagram(scene: &mut Scene<'_>, id: DiagramId, ply: Ply, proof: Proof) -> Option<Start> {
    let node = scene.boards.start(id, ply, &mut scene.player.tree)?;
    Some(Start { diagram: Some(id), ..Start::new(ply, only(node), proof) })
}

/// The further the main line is, the more a run must prove to branch from it. A new chapter may go
/// on with a game (`21. Rd1`), but `5. Nf3` in it is not a variation of that game.
fn on_main(scene: &Scene<'_>, ply: Ply) -> Option<Start> {
    let proof = match scene.flow.distance {
        Distance::Near => Proof::Fits,
        Distance::Heading => Proof::Telling,
        Distance::Chapter => return None,
    };
    on_line(scene, scene.flow.main?, ply, proof)
}

/// The same start after any one move, for a half-move that the text does not give.
fn after_any_move(scene: &mut Scene<'_>, start: Start) -> Start {
    let readings = scene.player.play_any(&start.readings, None);
    Start { ply: start.ply.next(), readings, ..start }
}

fn initial_position(scene: &mut Scene<'_>, proof: Proof) -> Start {
    let root = scene.player.tree.add_root(Chess::new(), Ply::default(), true);
    Start::new(Ply::default(), only(root), proof)
}

/// `<!-- rotnbook:from Diagram 12 -->`
fn pinned(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    match scene.pin {
        None => return starts,
        Some(Pin::Name(name)) => {
            for id in scene.boards.named(*name) {
                let root = scene.boards.root(id, ply, &mut scene.player.tree);
                let pinned = root.map(|root| Start::new(ply, only(root), Proof::Given));
                starts.extend(on_diagram(scene, id, ply, Proof::Given).or(pinned));
            }
        }
        Some(Pin::Position(position)) => {
            let mut position = position.clone();
            position.set_turn(ply.side());
            position.set_number(ply.number());
            let root = position
                .playable()
                .map(|own| scene.player.tree.add_root(own, ply, position.castling_known));
            starts.extend(root.map(|root| Start::new(ply, only(root), Proof::Given)));
        }
    }
    if starts.is_empty() {
        starts.push(Start::unknown(ply));
    }
    starts
}

fn pinned_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let stated = match scene.pin {
        None => return Starts::new(),
        Some(Pin::Position(position)) => position.turn_known.then(|| position.ply()),
        Some(Pin::Name(name)) => {
            let first = scene.boards.named(*name).first().copied();
            first
                .and_then(|id| scene.boards.turn(id, &scene.player.tree))
                .map(|side| Ply::new(1, side))
        }
    };
    let both = [Color::White, Color::Black].map(|side| Ply::new(1, side));
    let plies = stated.as_ref().map_or(&both[..], std::slice::from_ref);
    plies.iter().flat_map(|&ply| pinned(scene, query, ply)).collect()
}

/// "Without the pawn on h3, 1... g6 draws." Only the game's next move brings the position back.
fn in_doubt(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let goes_on = query.is_main && !main_line(scene, query, ply).is_empty();
    let is_in_doubt = query.run.has_doubtful_number
        || scene.flow.view.is_helpmate()
        || scene.flow.is_changed && !goes_on;
    is_in_doubt.then(|| Start::unknown(ply)).into_iter().collect()
}

fn in_doubt_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    in_doubt(scene, Query { is_main: false, ..query }, Ply::default())
}

/// "In Diagram 12, 1. Ra7 wins."
fn named_diagram(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    let named = query.run.lead.mention.map(|name| scene.boards.named(name)).unwrap_or_default();
    for &id in &named {
        match scene.boards.position(id) {
            None if ply.number() == 1 => starts.push(Start::unknown(ply)),
            _ if scene.boards.assumes(id, ply) => {
                starts.extend(on_diagram(scene, id, ply, Proof::Telling))
            }
            _ if scene.boards.is_new(id) && named.len() == 1 => {
                starts.extend(on_diagram(scene, id, ply, Proof::Given))
            }
            _ => starts.extend(on_diagram(scene, id, ply, Proof::Fits)),
        }
    }
    starts
}

/// "With Black to move, 1... Kd8 draws", whoever has the move in the diagram.
fn side_to_move(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    if scene.flow.view.to_move != Some(ply.side()) || ply.number() > 1 {
        return starts;
    }
    for id in scene.flow.view.diagrams.clone() {
        if scene.boards.turn(id, &scene.player.tree) == Some(!ply.side()) {
            let root = scene.boards.root(id, ply, &mut scene.player.tree);
            starts.extend(root.map(|root| Start::new(ply, only(root), Proof::Fits)));
        }
    }
    starts
}

/// The place after which a threat is made.
fn threatening_moment(scene: &Scene<'_>, query: Query<'_>) -> Option<Moment> {
    match (&scene.flow.last.lines[..], query.run.lead.tie) {
        (&[last], Tie::Close | Tie::SameSentence) => Some(scene.end_of(last)),
        (_, Tie::Close | Tie::SameSentence | Tie::Alternative) => None,
        _ if query.run.lead.is_supposed || !scene.new_diagrams().is_empty() => None,
        _ => {
            let first_aside = scene.flow.enclosures.last().map_or(0, |inner| inner.first_aside);
            let has_strayed =
                scene.flow.asides[first_aside..].iter().any(|&id| scene.line(id).is_certain());
            scene.focus().filter(|_| !has_strayed)
        }
    }
}

/// "3. Qh5 threatens 4. Qxf7#." The other side passes.
fn threat(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let lead = query.run.lead;
    let Some(moment) = threatening_moment(scene, query).filter(|_| lead.is_threat) else {
        return Starts::new();
    };
    // The side to move does not threaten. "The threat was" means some moment before the reply.
    if moment.ply == ply && lead.tie != Tie::Close {
        return smallvec::smallvec![Start::unknown(ply)];
    }
    let before = on_line(scene, moment.line, moment.ply, Proof::Fits);
    let Some(before) = before.filter(|_| moment.ply.next() == ply) else { return Starts::new() };
    smallvec::smallvec![Start::new(ply, scene.player.pass(&before.readings), Proof::Fits)]
}

fn threat_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let lead = query.run.lead;
    if !lead.is_threat {
        return Starts::new();
    }
    let moment = threatening_moment(scene, query)
        .filter(|moment| !lead.is_past && lead.side != Some(moment.ply.side()));
    match moment {
        Some(moment) => threat(scene, query, moment.ply.next()),
        None => smallvec::smallvec![Start::unknown(Ply::default())],
    }
}

/// "12. Nf3 is met by 12... e4", "12. Nf3 and 13. Ne5", and "12. Nf3 e4 or 12... Nc6".
fn same_sentence(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let (lead, mut starts) = (query.run.lead, Starts::new());
    let is_tied = matches!(lead.tie, Tie::Close | Tie::SameSentence | Tie::Alternative);
    if query.is_main || !is_tied && !lead.follows_words {
        return starts;
    }
    for id in scene.flow.last.lines.clone() {
        let line = scene.line(id);
        if is_tied && ply == line.end
            || lead.tie == Tie::Alternative && (line.start..line.end).contains(&ply)
        {
            starts.extend(on_line(scene, id, ply, Proof::Fits));
        } else if is_tied && ply == line.end.next() && line.owes != Proof::Continuation {
            let end = on_line(scene, id, line.end, Proof::Fits)
                .map(|own| Start { continues: None, ..own });
            starts.extend(end.map(|end| after_any_move(scene, end)));
        }
    }
    // A move in words, or one that could not be placed, has taken the place of the one before.
    let follows_unknown =
        lead.follows_words || lead.tie == Tie::Close && scene.flow.last.is_unplaced;
    if starts.is_empty()
        && follows_unknown
        && let (Some(focus), Some(before)) = (scene.focus(), ply.minus(1))
        && (focus.ply == ply || focus.ply == before)
        && let Some(start) = on_line(scene, focus.line, before, Proof::Fits)
    {
        return smallvec::smallvec![after_any_move(scene, Start { continues: None, ..start })];
    }
    // After many words or with a move left out, the sentence may have turned back to the game.
    let may_have_turned = lead.tie == Tie::SameSentence
        || starts.iter().any(|own| own.continues.is_none() && lead.tie == Tie::Close);
    if !starts.is_empty() && may_have_turned && scene.flow.enclosures.is_empty() {
        let main = on_main(scene, ply)
            .filter(|_| scene.flow.main.is_some_and(|main| !scene.flow.last.lines.contains(&main)));
        starts.extend(main);
    }
    starts
}

/// "12. Nf3 is met by Bg4", and "12. Nf3 or Nc3".
fn same_sentence_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let (lead, mut starts) = (query.run.lead, Starts::new());
    for &id in &scene.flow.last.lines {
        let line = scene.line(id);
        let is_guessed = line.owes == Proof::Continuation;
        match lead.tie {
            Tie::Close | Tie::SameSentence => {
                let is_sure = lead.is_answer && !is_guessed && lead.side != Some(!line.end.side());
                starts.extend(on_line(
                    scene,
                    id,
                    line.end,
                    if is_sure { Proof::Fits } else { Proof::Continuation },
                ));
            }
            Tie::Alternative => {
                let last_move = line.end.minus(1).filter(|&ply| ply >= line.start);
                let proof = if is_guessed || !lead.is_bare_choice {
                    Proof::Continuation
                } else {
                    Proof::Fits
                };
                starts.extend(last_move.and_then(|ply| on_line(scene, id, ply, proof)));
                if last_move != Some(line.start) {
                    starts.extend(
                        on_line(scene, id, line.start, Proof::Continuation)
                            .filter(|_| !line.is_main),
                    );
                }
            }
            Tie::First | Tie::Apart => {}
        }
    }
    starts
}

/// "12. Nf3 (12. Nc3 e4)", "b) 12. Nc3" and the note "i) 12. Nc3" to "12. Nf3/i".
fn enclosure(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let Some(inner) = scene.flow.enclosures.last().filter(|_| !query.is_main) else {
        return Starts::new();
    };
    let own = &scene.flow.asides[inner.first_aside.min(scene.flow.asides.len())..];
    let mut starts = on_asides(scene, own, ply);
    let is_bracket = matches!(inner.kind, EnclosureKind::Bracket(_));
    // A variation in brackets goes on past any remark, however many sentences that has.
    if is_bracket && starts.iter().any(|start| start.continues.is_some()) {
        starts.retain(|start| start.continues.is_some());
        return starts;
    }
    // It is about the move before it, or about the reply. Any other ply is a matter of the game.
    let is_at_hand = |parent: &&Moment| parent.ply == ply || parent.ply == ply.next();
    let at_hand = inner.parents.iter().filter(is_at_hand);
    let parents: Starts =
        at_hand.filter_map(|parent| on_line(scene, parent.line, ply, Proof::Fits)).collect();
    if is_bracket && !starts.is_empty() && parents.is_empty() {
        return starts;
    }
    if !parents.is_empty() && inner.is_attached {
        starts.extend(parents);
    } else if inner.is_attached && (inner.kind == EnclosureKind::Note || is_bracket) {
        let earlier =
            inner.parents.iter().filter_map(|parent| on_line(scene, parent.line, ply, Proof::Fits));
        starts.extend(earlier);
    } else {
        starts.clear();
    }
    starts
}

/// "6. Ng6+ Kf5 (Kf3)", and the note "i) Ka8" to "2... Kb8/i".
fn enclosure_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let mut starts = Starts::new();
    let lead = query.run.lead;
    let is_first_word = lead.is_bare_choice && scene.flow.last.lines.is_empty();
    let Some(inner) = scene.flow.enclosures.last().filter(|_| is_first_word) else { return starts };
    // A page may break a long variation between a move and its reply.
    if let Some(&own) = scene.flow.asides.iter().skip(inner.first_aside).next_back() {
        let end = scene.line(own).end;
        let is_reply = end.side().is_black() && scene.innermost_bracket().is_some();
        let reply = on_line(scene, own, end, Proof::Fits).filter(|_| is_reply);
        return smallvec::smallvec![reply.unwrap_or(Start::unknown(end))];
    }
    for parent in inner.parents.iter().filter(|_| inner.is_attached) {
        let instead =
            parent.ply.minus(1).and_then(|ply| on_line(scene, parent.line, ply, Proof::Fits));
        starts.extend(instead);
        starts.extend(on_line(scene, parent.line, parent.ply, Proof::Continuation));
    }
    starts
}

/// Moves under a new diagram start from it. With a later number, it may also be only an
/// illustration, past which the game goes on.
fn new_diagram(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    let is_first = ply == Ply::default();
    let is_in_game =
        scene.near_main().is_some_and(|main| ply <= scene.line(main).end && ply.number() > 1);
    if scene.flow.view.has_picture
        && !is_in_game
        && on_asides(scene, &scene.flow.asides, ply).is_empty()
    {
        return smallvec::smallvec![Start::unknown(ply)];
    }
    let new = scene.new_diagrams();
    // A diagram within a game that has been lost shows its last move, and not an earlier one.
    let last_known = scene.near_main().map(|main| scene.line(main).end);
    let is_behind = last_known.is_some_and(|end| ply < query.main_resumes.unwrap_or(end).max(end))
        && ply.number() > 1
        && !scene.flow.is_over
        && !query.is_main;
    for &id in new.iter().filter(|_| !query.run.lead.is_threat) {
        if is_behind && scene.boards.assumes(id, ply) {
            continue;
        }
        let proof = match (new.len(), scene.boards.assumes(id, ply)) {
            (1, false) => Proof::Given,
            // The solution of a problem starts with White's move, which may have been missed.
            (_, true)
                if scene.boards.use_of(id).is_problem && scene.flow.view.to_move.is_none() =>
            {
                Proof::Long
            }
            (1, true) if query.is_main || ply.number() == 1 => Proof::Fits,
            _ => Proof::Telling,
        };
        starts.extend(on_diagram(scene, id, ply, proof));
    }
    if starts.is_empty() {
        return starts;
    }
    if is_first {
        starts.push(initial_position(scene, Proof::Opening).into_fallback());
    } else if query.is_main {
        starts.extend(
            main_line(scene, query, ply).into_iter().filter(|own| !own.readings.is_empty()),
        );
    } else {
        starts.extend(
            lines_in_play(scene, query, ply).into_iter().filter(|own| !own.readings.is_empty()),
        );
    }
    starts
}

/// "The key is Ra6", or `Ra8#` alone under its diagram.
fn new_diagram_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let (run, mut starts) = (query.run, Starts::new());
    if scene.flow.view.has_picture && scene.near_main().is_none() {
        return smallvec::smallvec![Start::unknown(Ply::default())];
    }
    let mates =
        run.ids().filter_map(|id| scene.player.printed(id)).any(|own| own.written.claims_mate());
    let is_alone = run.prominence == Prominence::Alone;
    for id in scene.new_diagrams() {
        let stipulated = scene.boards.use_of(id).is_problem.then_some(Color::White);
        let turn =
            scene.boards.turn(id, &scene.player.tree).or(scene.flow.view.to_move).or(stipulated);
        let is_sure =
            turn.is_some() && (mates || is_alone || run.lead.is_key) || run.len() >= LINE_PLIES;
        let number = scene.boards.position(id).map_or(1, |own| own.ply().number());
        for side in Color::ALL.into_iter().filter(|&side| turn.is_none_or(|turn| turn == side)) {
            let proof = if is_sure { Proof::Fits } else { Proof::Continuation };
            starts.extend(on_diagram(scene, id, Ply::new(number, side), proof));
        }
    }
    starts
}

/// So many moves in a row with no number are a line of play, and not a list or a plan.
const LINE_PLIES: usize = 3;

/// A run that stands out goes on with the main line, if it has the next number.
fn main_line(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let proof = if scene.flow.distance == Distance::Near { Proof::Given } else { Proof::Fits };
    let main = scene
        .flow
        .main
        .filter(|&main| query.is_main && !scene.flow.is_over && scene.line(main).end == ply);
    let Some(start) = main.and_then(|main| on_line(scene, main, ply, proof)) else {
        return Starts::new();
    };
    // After `3... a6` and `3... Nf6`, each on a line of its own, `4. O-O` may go on with either.
    let root_of =
        |start: &Start| start.readings.first().map(|own| scene.player.tree.root_of(own.node));
    let others = scene.earlier.iter().filter(|&&id| scene.line(id).end == ply);
    let others = others.filter_map(|&id| on_line(scene, id, ply, proof));
    let mut starts: Starts = others
        .filter(|other| root_of(other).is_some() && root_of(other) == root_of(&start))
        .collect();
    starts.insert(0, start);
    starts
}

/// A reply that has a line to itself.
fn main_line_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let Some(main) = scene.near_main() else { return Starts::new() };
    let mut starts = main_line(scene, query, scene.line(main).end);
    for start in &mut starts {
        start.proof = Proof::Fits;
    }
    starts
}

/// The main line goes on after moves that only a sentence gives, or that are missing.
fn after_gap(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    /// Beyond this, the moves are more likely of some other game.
    const LONGEST_GAP: usize = 6;
    let mut starts = Starts::new();
    let Some(main) = scene.flow.main.filter(|_| query.is_main && !scene.flow.is_over) else {
        return starts;
    };
    let end = scene.line(main).end;
    let Some(gap) = ply.since(end).filter(|&gap| gap > 0) else { return starts };
    for &id in &scene.flow.asides {
        let line = scene.line(id);
        if line.start >= end && line.end == ply && (!line.is_supposed || gap > 2) {
            starts.extend(on_line(scene, id, ply, Proof::Fits));
        }
    }
    if !starts.is_empty() || gap > LONGEST_GAP || scene.flow.distance > Distance::Near {
        return starts;
    }
    let proof = if gap == 1 { Proof::Fits } else { Proof::AfterMisprint };
    let mut start = on_line(scene, main, end, proof).filter(|_| gap <= 2);
    for _ in 0..gap {
        start = start.map(|start| after_any_move(scene, start));
    }
    starts.push(start.unwrap_or(Start { continues: Some(main), ..Start::unknown(ply) }));
    starts
}

/// Move 1 starts from the diagram in view, from the start of the game, or from the usual position.
fn first_move(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    if ply.number() > 1 {
        return starts;
    }
    for id in scene.flow.view.diagrams.clone() {
        starts.extend(on_diagram(scene, id, ply, Proof::Fits));
    }
    // After a pinned `1. Kb6`, the `1. Kc6?` of its note may well be of the same position.
    let pinned = scene.flow.asides.iter().filter(|&&id| scene.line(id).is_pinned);
    starts.extend(pinned.filter_map(|&id| on_line(scene, id, ply, Proof::Fits)));
    if ply != Ply::default() {
        // `1... e5` is more likely a reply in a line that has been given.
        let replies = lines_in_play(scene, query, ply);
        if !replies.is_empty() && !starts.is_empty() {
            starts.extend(replies);
        }
        return starts;
    }
    let game = scene.near_main().and_then(|main| on_line(scene, main, ply, Proof::Fits));
    let is_usual = |scene: &mut Scene<'_>, start: &Start| {
        start.readings.iter().any(|reading| scene.player.state(reading.node).board == Chess::new())
    };
    let mut has_usual = false;
    if let Some(game) = game.filter(|game| starts.iter().all(|own| own.readings != game.readings)) {
        has_usual = is_usual(scene, &game);
        // A second main line from the usual position is another game.
        if !query.is_main || !has_usual && !game.readings.is_empty() {
            starts.push(game);
        }
    }
    if !has_usual || query.is_main {
        let is_only_place = starts.is_empty() || has_usual;
        let proof = match (is_only_place, query.is_main) {
            (true, true) => Proof::Given,
            (true, false) => Proof::Fits,
            (false, _) => Proof::Opening,
        };
        let usual = initial_position(scene, proof);
        // Under a diagram from an opening, a remark about `1. e4` may have left that diagram.
        let is_in_opening =
            !query.is_main && scene.flow.view.diagrams.iter().any(|&id| is_crowded(scene, id));
        starts.push(if is_only_place || is_in_opening { usual } else { usual.into_fallback() });
    }
    starts.extend(floating_diagrams(scene, query, ply));
    starts
}

/// Whether a diagram has so many men that it is probably of an opening.
fn is_crowded(scene: &Scene<'_>, id: DiagramId) -> bool {
    const MOST_MEN_LATER: usize = 24;
    scene.boards.position(id).is_some_and(|own| own.board().occupied().count() > MOST_MEN_LATER)
}

/// The rivals of a first move's start: the next diagram, and under "Solutions" those that wait.
fn floating_diagrams(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    if let Some(id) = scene.boards.ahead().next().filter(|_| query.next_diagram_is_close) {
        let start = on_diagram(scene, id, ply, Proof::Long);
        // A crowded board is most likely the result of the opening that is being given.
        let is_rival = !is_crowded(scene, id) && scene.flow.view.diagrams.is_empty();
        starts.extend(start.map(|start| if is_rival { start } else { start.into_fallback() }));
    }
    if scene.is_in_solutions && scene.flow.view.diagrams.is_empty() {
        for id in scene.boards.waiting().collect::<Vec<_>>() {
            starts.extend(on_diagram(scene, id, ply, Proof::Long));
        }
    }
    starts
}

/// With no clearer sign, every line in play that has this ply may be meant.
fn lines_in_play(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    // After the result of a game that was only quoted, the main line is that of the one before.
    let resumes = |&id: &LineId| scene.line(id).end == ply;
    if query.is_main && scene.flow.is_over && scene.earlier.iter().any(resumes) {
        return Starts::new();
    }
    let mut starts = on_asides(scene, &scene.flow.asides, ply);
    let main =
        on_main(scene, ply).filter(|_| starts.is_empty() || scene.flow.distance == Distance::Near);
    // Where moves of the game are missing, a note to those may be meant.
    let main_end = scene.near_main().map(|main| scene.line(main).end);
    let is_in_gap =
        main_end.is_some_and(|end| end < ply && query.main_resumes.is_some_and(|next| end < next));
    if is_in_gap && query.run.lead.tie == Tie::First {
        return smallvec::smallvec![Start::unknown(ply)];
    }
    starts.extend(main);
    starts
}

/// "Nf3 was better", and "If BxN; QxP+, KxQ; R-R3+": the last move or the next is meant.
fn this_moment(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let (run, lead, mut starts) = (query.run, query.run.lead, Starts::new());
    let Some(focus) = scene.focus() else { return starts };
    let is_line = run.len() >= LINE_PLIES;
    let is_opening_word = lead.tie == Tie::First || lead.tie == Tie::Apart;
    let proof = |is_sure: bool| {
        if is_sure && is_opening_word || is_line { Proof::Fits } else { Proof::Continuation }
    };
    let supposed = if lead.is_supposed && is_opening_word && !lead.is_past {
        Proof::Telling
    } else {
        proof(false)
    };
    let instead = focus
        .ply
        .minus(1)
        .and_then(|ply| on_line(scene, focus.line, ply, proof(lead.is_preferred).min(supposed)));
    let earlier =
        focus.ply.minus(2).and_then(|ply| on_line(scene, focus.line, ply, Proof::Continuation));
    let next = on_line(scene, focus.line, focus.ply, proof(false).min(supposed));
    starts.extend([instead, earlier].into_iter().flatten());
    if let Some(next) = next.filter(|_| !(lead.is_preferred && lead.is_past)) {
        let passed = scene.player.pass(&next.readings);
        if !passed.is_empty() && !lead.is_preferred {
            starts.push(Start::new(focus.ply.next(), passed, Proof::Continuation));
        }
        starts.push(next);
    }
    // In "Bc4 is stronger. Nf6 is then met by 4. d3", the reply may be to the move just named.
    for &id in
        scene.flow.last.lines.iter().filter(|&&id| scene.line(id).owes == Proof::Continuation)
    {
        starts.extend(on_line(scene, id, scene.line(id).end, Proof::Continuation));
    }
    // In "(19. Bc1 is worth a try. d5 20. Bxc4)", the bracket's own line may have the reply.
    let first_own = scene.innermost_bracket().map_or(usize::MAX, |inner| inner.first_aside);
    if let Some(&own) = scene.flow.asides.iter().skip(first_own).next_back() {
        starts.extend(on_line(scene, own, scene.line(own).end, proof(false)));
    }
    starts
}

/// A game goes on after another has been quoted, or after the diagrams of other studies.
fn earlier_game(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    // A scan may lose the first moves of a game, and its next may fit an earlier one by chance.
    let is_recognised = scene.player.has_recognised(query.run.ids());
    let is_likely = query.is_main && scene.flow.main.is_some();
    let proof = if is_likely && !is_recognised { Proof::Fits } else { Proof::Long };
    let goes_on = scene.earlier.iter().filter(|&&id| scene.line(id).end == ply);
    let mut starts: Starts = goes_on.filter_map(|&id| on_line(scene, id, ply, proof)).collect();
    if starts.is_empty() && scene.flow.distance < Distance::Chapter {
        starts.extend(scene.earlier.last().and_then(|&id| on_line(scene, id, ply, Proof::Long)));
    }
    starts
}

/// An opening may be quoted anywhere.
fn opening(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    (ply == Ply::default()).then(|| initial_position(scene, Proof::Opening)).into_iter().collect()
}

fn opening_unnumbered(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let is_long = query.run.len() >= usize::from(super::line::CONVINCING_PLIES);
    if is_long { opening(scene, query, Ply::default()) } else { Starts::new() }
}

/// A solution may be printed far from its diagram, with no name to tie them.
fn nearby_diagram(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    if scene
        .near_main()
        .is_some_and(|main| (2..=scene.line(main).end.number()).contains(&ply.number()))
    {
        return Starts::new();
    }
    let near: Vec<DiagramId> = scene.boards.waiting().chain(scene.boards.ahead()).collect();
    let mut starts = Starts::new();
    for id in near {
        let is_sure_ply = !scene.boards.assumes(id, ply) || ply.number() == 1;
        starts.extend(on_diagram(
            scene,
            id,
            ply,
            if is_sure_ply { Proof::Long } else { Proof::AfterMisprint },
        ));
    }
    starts
}

/// `13. Nf3` between moves 11 and 13 is move 12.
fn misnumbered(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let Some(main) = scene.near_main().filter(|_| query.is_main) else { return Starts::new() };
    let end = scene.line(main).end;
    let due_next = end.plus(query.run.len());
    let proof = match query.main_resumes {
        _ if end.side() != ply.side() || end == ply => return Starts::new(),
        Some(next) if next == due_next => Proof::Fits,
        // In the row `69. Q x Kt  59. Q-Q5`, the second number may be that of Black's move.
        Some(next) if next.number() == due_next.number() => Proof::Long,
        _ => return Starts::new(),
    };
    on_line(scene, main, end, proof).into_iter().collect()
}
