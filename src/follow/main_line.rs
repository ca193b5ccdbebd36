//! Tells the runs of a game's main line from its notes.

use super::line::CONVINCING_PLIES;
use super::outline::{Event, Later, MoveRun, Prominence, Tie};
use super::scene::Scene;
use super::starts::{Query, Start};
use super::trials::may_be_blacks;
use crate::chess::Ply;

/// How many events ahead the next run of the main line, or the next diagram, is looked for.
/// Nothing is looked for beyond a heading, as the follower may not yet have been given that.
const LOOKAHEAD: usize = 200;

pub(super) fn query<'a>(scene: &Scene<'_>, run: &'a MoveRun, later: Later<'_>) -> Query<'a> {
    let (mut main_resumes, mut next_diagram_is_close) = (None, false);
    let (mut paragraphs, mut depth) = (0, 0_usize);
    for event in later.events.iter().take(LOOKAHEAD) {
        match event {
            Event::Heading { .. } | Event::Title | Event::Topic(_) => break,
            Event::Paragraph { .. } => paragraphs += 1,
            Event::Open(..) => depth += 1,
            Event::Close => depth = depth.saturating_sub(1),
            Event::Diagram(_) => next_diagram_is_close |= paragraphs <= 1,
            Event::Run(index) if depth == 0 && stands_out(scene, &later.runs[*index]) => {
                main_resumes = later.runs[*index].ply();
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
    let (Some(main), Some(ply)) = (scene.near_main(), run.ply()) else { return false };
    let due = scene.line(main).end;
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
    let (Some(main), Some(ply)) = (scene.near_main(), run.ply()) else { return false };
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

/// Whether a run that does not stand out is the main line all the same, as in a book of studies.
pub(super) fn is_plain_main(scene: &Scene<'_>, query: Query<'_>, start: &Start) -> bool {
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
