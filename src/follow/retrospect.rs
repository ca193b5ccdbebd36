//! "Position after 23. Qd1" and "Black has just played 23... Qd8" tell how a diagram came about.
//! They start no line, so that the moves after them are still played from that diagram.

use shakmaty::{Color, Role};

use super::games::Basis;
use super::outline::{MoveRun, Prominence};
use super::scene::Scene;
use super::trials::{Fit, Trial};
use crate::chess::{Form, GivenPosition};

/// Whether `run`, which has fared as `trial` says, rather ends at the new diagram in view.
pub(super) fn leads_to_diagram(scene: &Scene<'_>, run: &MoveRun, trial: Option<&Trial>) -> bool {
    if run.number.is_none()
        || !matches!(run.prominence, Prominence::InSentence | Prominence::Remark)
    {
        return false;
    }
    let [id] = scene.new_diagrams()[..] else { return false };
    let Some(position) = scene.boards.position(id) else { return false };
    let has_no_place = trial.is_none_or(|trial| match trial.basis() {
        Basis::NewDiagram => trial.fit == Fit::Part && trial.reach() == 0,
        Basis::NearbyDiagram => !trial.is_proven() && !arrives_at(scene, trial, position),
        _ => false,
    });
    has_no_place && shows_last_move(scene, run, position) == Some(true)
}

/// A move that leads from one diagram to the next can be played after all.
fn arrives_at(scene: &Scene<'_>, trial: &Trial, position: &GivenPosition) -> bool {
    let mut ends = trial.attempts.iter().flat_map(|(_, attempt)| &attempt.readings);
    ends.any(|end| scene.player.tree.like(end.node, position.board()).next().is_some())
}

/// Whether the diagram has the man of the run's last move on the square that it goes to.
fn shows_last_move(scene: &Scene<'_>, run: &MoveRun, position: &GivenPosition) -> Option<bool> {
    let first = run.side.unwrap_or(Color::White);
    let mover = if run.len().is_multiple_of(2) { !first } else { first };
    let written = scene.player.habits.written(scene.player.printed(run.ids().last()?)?)?;
    let Form::Algebraic(last) = written.form else { return None };
    let man = last.promotion.or(last.role).unwrap_or(Role::Pawn).of(mover);
    Some(position.board().piece_at(last.to) == Some(man) && position.turn() != Some(mover))
}
