//! "Position after 23. Qd1" and "Black has just played 23... Qd8" tell how a diagram came about.
//! They start no line, so that the moves after them are still played from that diagram.

use shakmaty::Role;

use super::games::Basis;
use super::outline::{MoveRun, Prominence};
use super::scene::Scene;
use super::trials::{Fit, Trial};
use crate::book::DiagramId;
use crate::chess::{Form, GivenPosition};

/// The new diagram in view, if `run` ends there instead of starting there. `trial` is the best
/// start that has been found for the run.
pub(super) fn diagram_led_to(
    scene: &Scene<'_>,
    run: &MoveRun,
    trial: Option<&Trial>,
) -> Option<DiagramId> {
    let is_remark = matches!(run.prominence, Prominence::InSentence | Prominence::Remark);
    if run.number.is_none() || !is_remark {
        return None;
    }
    let [id] = scene.new_diagrams()[..] else { return None };
    let position = scene.boards.position(id)?;
    let has_no_place = trial.is_none_or(|trial| match trial.basis() {
        Basis::NewDiagram => trial.fit == Fit::Part && trial.reach() == 0,
        Basis::NearbyDiagram => !trial.is_proven() && !arrives_at(scene, trial, position),
        _ => false,
    });
    (has_no_place && shows_last_move(scene, run, position)?).then_some(id)
}

/// A move that leads from one diagram to the next can be played after all.
fn arrives_at(scene: &Scene<'_>, trial: &Trial, position: &GivenPosition) -> bool {
    let mut ends = trial.attempts.iter().flat_map(|(_, attempt)| &attempt.readings);
    ends.any(|end| scene.player.tree.like(end.node, position.board()).next().is_some())
}

/// Whether the diagram has the man of the run's last move on the square that it goes to.
fn shows_last_move(scene: &Scene<'_>, run: &MoveRun, position: &GivenPosition) -> Option<bool> {
    let mover = !run.ply()?.plus(run.len()).side();
    let written = scene.player.habits.written(scene.player.printed(run.ids().last()?)?)?;
    let Form::Algebraic(last) = written.form else { return None };
    let man = last.promotion.or(last.role).unwrap_or(Role::Pawn).of(mover);
    Some(position.board().piece_at(last.to) == Some(man) && position.turn() != Some(mover))
}
