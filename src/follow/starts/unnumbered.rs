//! Where a run with no number may start. Only the words around it say when it is played.

use shakmaty::Color;

use super::numbered;
use super::start::{Query, Start, Starts, after_any_move, after_pass, on_diagram, on_line};
use crate::chess::Ply;
use crate::follow::line::{CONVINCING_PLIES, LineId, Proof};
use crate::follow::outline::{Intent, Lead, Pin, Prominence, Tie};
use crate::follow::scene::{Moment, Scene};

/// So many moves in a row with no number are a line of play, and not a list or a plan.
const LINE_PLIES: usize = 3;

pub(super) fn pinned(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let stated = match &scene.pin {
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
    plies.iter().flat_map(|&ply| numbered::pinned(scene, query, ply)).collect()
}

pub(super) fn in_doubt(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    numbered::in_doubt(scene, Query { is_main: false, ..query }, Ply::default())
}

pub(super) fn threat(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let lead = query.run.lead;
    if !lead.is_threat {
        return Starts::new();
    }
    match numbered::threatening_moment(scene, query) {
        Some(moment)
            if !lead.is_past
                && lead.side != Some(moment.ply.side())
                && (lead.tie != Tie::SameSentence || scene.flow.last.is_numbered) =>
        {
            numbered::threat(scene, query, moment.ply.next())
        }
        // The row for the moment has the threat that the last move has met.
        Some(_) if lead.is_past && lead.intent == Intent::Prevented => Starts::new(),
        _ => smallvec::smallvec![Start::unknown(Ply::default())],
    }
}

/// "12. Nf3 is met by Bg4", "12. Nf3 followed by Ne5", and "12. Nf3 or Nc3".
pub(super) fn same_sentence(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let (lead, mut starts) = (query.run.lead, Starts::new());
    for id in scene.flow.last.lines.clone() {
        let is_sequel = lead.intent.is_sequel() && !lead.is_elsewhen && !scene.line(id).is_guess();
        match lead.tie {
            Tie::Close | Tie::SameSentence if is_sequel => starts.extend(sequel(scene, id, lead)),
            Tie::Close | Tie::SameSentence => starts.extend(reply(scene, id, lead)),
            Tie::Alternative => starts.extend(alternative(scene, id, lead)),
            Tie::First | Tie::Apart => {}
        }
    }
    starts
}

/// A start that the words point to needs only to fit. Any other is a rival to it, or a guess.
fn proof_if(is_meant: bool) -> Proof {
    if is_meant { Proof::Fits } else { Proof::Continuation }
}

fn reply(scene: &Scene<'_>, id: LineId, lead: Lead) -> Option<Start> {
    let line = scene.line(id);
    // In "Not Nf3, because of Bg4", the reply also shows which side's move Nf3 is.
    let is_line_meant = !line.is_guess() || line.is_hinted && !lead.is_elsewhen;
    // What answers a threat or a plan does so on a board that the text does not give.
    let is_answer = lead.intent == Intent::Answer && !line.starts_with_pass(&scene.player.tree);
    on_line(scene, id, line.end, proof_if(is_answer && is_line_meant))
}

/// The side that has just moved goes on, whatever the other has replied.
fn sequel(scene: &mut Scene<'_>, id: LineId, lead: Lead) -> Starts {
    let line = scene.line(id);
    let last_move = line.last_move();
    // After one move, a sequel is nearly always of the same side. After a line it may be of either.
    let is_after_line = scene.flow.last.moves > 1;
    let is_plan = lead.intent == Intent::FollowUp
        || matches!(scene.flow.last.intent, Intent::Answer | Intent::Instead | Intent::FollowUp)
        || line.starts_with_pass(&scene.player.tree);
    // "Nf3 and Nc3" may also offer a choice.
    let choice = last_move.and_then(|ply| on_line(scene, id, ply, Proof::Continuation));
    let mut starts: Starts = choice.into_iter().collect();
    let Some(reply) = on_line(scene, id, line.end, Proof::Fits) else { return starts };
    starts.push(after_any_move(scene, Start { continues: None, ..reply.clone() }));
    if is_after_line || !is_plan {
        starts.push(Start { proof: proof_if(is_after_line), ..reply });
    }
    starts
}

/// It replaces the last move of a line, or perhaps the first move of a side line.
fn alternative(scene: &Scene<'_>, id: LineId, lead: Lead) -> Starts {
    let line = scene.line(id);
    let proof = proof_if(lead.is_bare_choice && !line.is_guess());
    let last = line.last_move().and_then(|ply| on_line(scene, id, ply, proof));
    let mut starts: Starts = last.into_iter().collect();
    if line.last_move() != Some(line.start) && !line.is_main {
        starts.extend(on_line(scene, id, line.start, Proof::Continuation));
    }
    starts
}

/// "6. Ng6+ Kf5 (Kf3)", and the note "i) Ka8" to "2... Kb8/i".
pub(super) fn enclosure(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let mut starts = Starts::new();
    let lead = query.run.lead;
    let is_first_word = lead.is_bare_choice && scene.flow.last.lines.is_empty();
    let Some(inner) = scene.flow.enclosures.last().filter(|_| is_first_word) else { return starts };
    // A page may break a long variation between a move and its reply.
    if let Some(&own) = scene.own_asides().last() {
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

/// "The key is Ra6", or `Ra8#` alone under its diagram.
pub(super) fn new_diagram(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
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
            starts.extend(on_diagram(scene, id, Ply::new(number, side), proof_if(is_sure)));
        }
    }
    starts
}

/// A reply that has a line to itself.
pub(super) fn main_line(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let Some(main) = scene.near_main() else { return Starts::new() };
    let mut starts = numbered::main_line(scene, query, scene.line(main).end);
    for start in &mut starts {
        start.proof = Proof::Fits;
    }
    starts
}

/// "Nf3 was better", "to prevent Nf3", or a whole line such as "If BxN; QxP+, KxQ; R-R3+". The
/// words say which moment around the last move is meant, and the others are its rivals.
pub(super) fn this_moment(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let Some(focus) = scene.focus() else { return Starts::new() };
    let lead = query.run.lead;
    let intent = if is_about(scene, focus, lead) { lead.intent } else { Intent::Unstated };
    let is_line = query.run.len() >= LINE_PLIES;
    let mut starts = Starts::new();
    for (when, is_meant) in moments(intent, lead.is_past) {
        let is_meant = *is_meant || is_line && matches!(when, When::Instead | When::Next);
        starts.extend(when.start(scene, focus, proof_if(is_meant)));
    }
    starts.extend(after_side_line(scene, focus, intent, is_line));
    starts
}

/// A moment near the last move, which is `12. Nf3` in these examples.
#[derive(Debug, Clone, Copy)]
enum When {
    /// In the place of Black's move 11.
    Earlier,
    /// In the place of `12. Nf3`.
    Instead,
    /// Black's move 12.
    Next,
    /// Black's move 12, had White passed.
    Unanswered,
    /// White's move 13, if Black passes.
    Again,
}

impl When {
    fn start(self, scene: &mut Scene<'_>, focus: Moment, proof: Proof) -> Option<Start> {
        let back = match self {
            Self::Earlier => 2,
            Self::Instead | Self::Unanswered => 1,
            Self::Next | Self::Again => 0,
        };
        let start = on_line(scene, focus.line, focus.ply.minus(back)?, proof)?;
        match self {
            Self::Unanswered | Self::Again => after_pass(scene, &start),
            Self::Earlier | Self::Instead | Self::Next => Some(start),
        }
    }
}

/// The moments that are tried for an intent, each with whether it is meant or only a rival.
fn moments(intent: Intent, is_past: bool) -> &'static [(When, bool)] {
    use When::{Again, Earlier, Instead, Next, Unanswered};
    match intent {
        Intent::Instead if is_past => &[(Instead, true)],
        Intent::Instead => &[(Instead, true), (Earlier, false), (Next, false)],
        Intent::Supposed => &[(Instead, true), (Earlier, false), (Again, false), (Next, true)],
        Intent::Now => &[(Instead, false), (Earlier, false), (Again, true), (Next, true)],
        Intent::Intended => &[(Instead, false), (Again, true)],
        Intent::Prevented => &[(Unanswered, true), (Next, false)],
        Intent::Then => &[],
        _ => &[(Instead, false), (Earlier, false), (Again, false), (Next, false)],
    }
}

/// Whether the text is still at the last move, so that its words can be trusted to mean that.
fn is_about(scene: &Scene<'_>, focus: Moment, lead: Lead) -> bool {
    const MOST_PARAGRAPHS: usize = 2;
    // After a side line with numbers, only "was better" clearly goes back to the game. Not even
    // that does if the line may be the game's own next moves.
    let looks_back = lead.intent == Intent::Instead && lead.is_past;
    let has_strayed = scene.own_asides().iter().map(|&id| scene.line(id)).any(|line| {
        line.is_numbered && (!looks_back || line.start >= focus.ply && !line.is_supposed)
    });
    !lead.is_elsewhen
        && scene.flow.paragraphs <= MOST_PARAGRAPHS
        && (!has_strayed || lead.intent == Intent::Then)
        && (!scene.flow.last.is_unplaced || looks_back)
}

/// In "Bc4 is stronger. If then Nf6, 4. d3", the move answers the side line before it. Without
/// "then" it may do so as well, so the game's own moment is in doubt wherever the move fits there.
fn after_side_line(scene: &Scene<'_>, focus: Moment, intent: Intent, is_line: bool) -> Starts {
    let mut lines = scene.flow.last.lines.clone();
    lines.retain(|id| *id != focus.line);
    if lines.is_empty() {
        lines.extend(scene.own_asides().last().copied());
    }
    let proof = match intent {
        _ if is_line && scene.innermost_bracket().is_some() => Proof::Fits,
        Intent::Then if scene.flow.last.lines.len() == 1 => Proof::Fits,
        Intent::Instead | Intent::Unstated => Proof::Continuation,
        _ => Proof::Long,
    };
    let at_end = |id: LineId| {
        let line = scene.line(id);
        let proof = if line.is_guess() && !is_line { proof.max(Proof::Long) } else { proof };
        on_line(scene, id, line.end, proof)
            .filter(|start| !start.readings.is_empty() || proof == Proof::Long)
    };
    lines.into_iter().filter_map(at_end).collect()
}

pub(super) fn opening(scene: &mut Scene<'_>, query: Query<'_>) -> Starts {
    let is_long = query.run.len() >= usize::from(CONVINCING_PLIES);
    if is_long { numbered::opening(scene, query, Ply::default()) } else { Starts::new() }
}
