//! Where a run may start whose number gives its ply.

use shakmaty::Chess;

use super::start::{
    Query, Start, Starts, after_any_move, after_pass, initial_position, on_asides, on_diagram,
    on_line, on_main,
};
use crate::book::DiagramId;
use crate::chess::Ply;
use crate::follow::line::{CONVINCING_PLIES, LineId, Proof, only};
use crate::follow::outline::{Pin, Tie};
use crate::follow::scene::{Distance, EnclosureKind, Moment, Scene};

/// `<!-- rotnbook:from Diagram 12 -->`
pub(super) fn pinned(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    match &scene.pin {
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

/// "Without the pawn on h3, 1... g6 draws." Only the game's next move brings the position back.
pub(super) fn in_doubt(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let goes_on = query.is_main && !main_line(scene, query, ply).is_empty();
    // "1. d4 d5 2. c4 e6 ends in a similar position" needs no diagram to start from.
    let is_opening = query.run.number == Some(1) && scene.flow.view.diagrams.is_empty();
    let is_changed = scene.flow.is_changed || query.run.lead.is_of_other_position && !is_opening;
    let is_in_doubt =
        query.run.has_doubtful_number || scene.flow.view.is_helpmate() || is_changed && !goes_on;
    is_in_doubt.then(|| Start::unknown(ply)).into_iter().collect()
}

/// "In Diagram 12, 1. Ra7 wins."
pub(super) fn named_diagram(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
pub(super) fn side_to_move(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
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
pub(super) fn threatening_moment(scene: &Scene<'_>, query: Query<'_>) -> Option<Moment> {
    match (&scene.flow.last.lines[..], query.run.lead.tie) {
        (&[last], Tie::Close | Tie::SameSentence) => Some(scene.end_of(last)),
        (_, Tie::Close | Tie::SameSentence | Tie::Alternative) => None,
        _ if query.run.lead.is_supposed || !scene.new_diagrams().is_empty() => None,
        _ => {
            let has_strayed = scene.own_asides().iter().any(|&id| scene.line(id).is_certain());
            scene.focus().filter(|_| !has_strayed)
        }
    }
}

/// "3. Qh5 threatens 4. Qxf7#." The other side passes.
pub(super) fn threat(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let lead = query.run.lead;
    let Some(moment) = threatening_moment(scene, query).filter(|_| lead.is_threat) else {
        return Starts::new();
    };
    // The side to move does not threaten. "The threat was" means the moment before the reply.
    if moment.ply == ply && lead.tie != Tie::Close {
        let before = ply.minus(1).and_then(|last| on_line(scene, moment.line, last, Proof::Fits));
        let passed = before.filter(|_| lead.is_past).and_then(|own| after_pass(scene, &own));
        return smallvec::smallvec![passed.unwrap_or(Start::unknown(ply))];
    }
    let before = on_line(scene, moment.line, moment.ply, Proof::Fits);
    let Some(before) = before.filter(|_| moment.ply.next() == ply) else { return Starts::new() };
    smallvec::smallvec![Start::new(ply, scene.player.pass(&before.readings), Proof::Fits)]
}

/// "12. Nf3 is met by 12... e4", "12. Nf3 and 13. Ne5", and "12. Nf3 e4 or 12... Nc6".
pub(super) fn same_sentence(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
        } else if is_tied && ply == line.end.next() && !line.is_guess() {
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

/// "12. Nf3 (12. Nc3 e4)", "b) 12. Nc3" and the note "i) 12. Nc3" to "12. Nf3/i".
pub(super) fn enclosure(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let Some(inner) = scene.flow.enclosures.last().filter(|_| !query.is_main) else {
        return Starts::new();
    };
    let mut starts = on_asides(scene, scene.own_asides(), ply);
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

/// Moves under a new diagram start from it. With a later number, it may also be only an
/// illustration, past which the game goes on.
pub(super) fn new_diagram(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
    if new.iter().any(|&id| scene.boards.assumes(id, ply))
        && let Some(start) = away_from_diagram(scene, query, ply)
    {
        return smallvec::smallvec![start];
    }
    // A diagram within a game that has been lost shows its last move, and not an earlier one.
    let last_known = scene.near_main().map(|main| scene.line(main).end);
    let is_behind = last_known.is_some_and(|end| ply < query.main_resumes.unwrap_or(end).max(end))
        && ply.number() > 1
        && !scene.flow.is_over
        && !query.is_main;
    for &id in new.iter().filter(|_| !query.run.lead.is_threat) {
        // The `14. hxg4` under exercise 3 is not a note to the `45. g6` under exercise 2.
        let is_next_exercise = scene.boards.has_problem_number(id) && scene.is_in_fragment();
        if is_behind && !is_next_exercise && scene.boards.assumes(id, ply) {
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

/// "Much later came 25. h3 h6" is not played on the diagram above it, however well it fits, and nor
/// is the `26. a3` that goes on from it.
fn away_from_diagram(scene: &Scene<'_>, query: Query<'_>, ply: Ply) -> Option<Start> {
    let earlier = scene.flow.view.stray_line.filter(|&id| scene.line(id).start < ply);
    let goes_on = earlier.and_then(|id| on_line(scene, id, ply, Proof::Fits));
    goes_on.or(query.run.lead.is_moves_away.then(|| Start::unknown(ply)))
}

/// A run that stands out goes on with the main line, if it has the next number.
pub(super) fn main_line(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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

/// The main line goes on after moves that only a sentence gives, or that are missing.
pub(super) fn after_gap(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
pub(super) fn first_move(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
    if scene.solutions.is_open() && scene.flow.view.diagrams.is_empty() {
        for id in scene.boards.waiting().collect::<Vec<_>>() {
            starts.extend(on_diagram(scene, id, ply, Proof::Long));
        }
    }
    starts
}

/// With no clearer sign, every line in play that has this ply may be meant.
pub(super) fn lines_in_play(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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

/// A game goes on after another has been quoted, or after the diagrams of other studies.
pub(super) fn earlier_game(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
pub(super) fn opening(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    (ply == Ply::default()).then(|| initial_position(scene, Proof::Opening)).into_iter().collect()
}

/// A chapter on openings gives `1. e4 e6 2. d4 d5` once, and starts many lines with move 3.
pub(super) fn earlier_opening(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
    /// A line that starts later than this move is rather of some game.
    const LAST_NUMBER: u32 = 10;
    const MOST_LINES: usize = 256;
    let mut starts = Starts::new();
    if !(2..=LAST_NUMBER).contains(&ply.number()) {
        return starts;
    }
    let lines = (scene.first_line_of_part..scene.lines.len()).rev().take(MOST_LINES);
    for id in lines.map(|index| LineId(index as u32)) {
        let line = scene.line(id);
        if line.start >= ply || !line.is_certain() {
            continue;
        }
        let start = on_line(scene, id, ply, Proof::Opening);
        starts.extend(start.filter(|start| start.is_from_initial_position(scene)));
    }
    if starts.is_empty() {
        return starts;
    }
    // The opening that is meant may have been given only as a diagram.
    for id in scene.boards.near().collect::<Vec<_>>() {
        if scene.boards.is_within_reach(id, ply) {
            starts.extend(on_diagram(scene, id, ply, Proof::Opening));
        }
    }
    starts.into_iter().map(|start| Start { continues: None, diagram: None, ..start }).collect()
}

/// In "If he takes the knight, the game goes 13. Qh5 g6 14. Qh6 f5", some move comes first that is
/// not the game's. Every legal move is tried in its place.
pub(super) fn after_unspoken_move(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
    let mut starts = Starts::new();
    let is_long = query.run.len() >= usize::from(CONVINCING_PLIES);
    let Some(before) = ply.minus(1).filter(|_| is_long && !query.is_main) else { return starts };
    let focus = scene.focus().filter(|focus| before <= focus.ply && focus.ply <= ply.next());
    let asides = scene.flow.asides.iter().copied().filter(|&id| scene.line(id).start < before);
    for id in asides.chain(focus.map(|focus| focus.line)).collect::<Vec<_>>() {
        let start = on_line(scene, id, before, Proof::Long).filter(|own| own.readings.len() == 1);
        starts.extend(start.map(|own| after_any_move(scene, Start { continues: None, ..own })));
    }
    starts
}

/// A solution may be printed far from its diagram, with no name to tie them.
pub(super) fn nearby_diagram(scene: &mut Scene<'_>, _: Query<'_>, ply: Ply) -> Starts {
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
pub(super) fn misnumbered(scene: &mut Scene<'_>, query: Query<'_>, ply: Ply) -> Starts {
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
