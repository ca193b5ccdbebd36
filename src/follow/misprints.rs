//! Carries a line on past a move that cannot be played.

use shakmaty::Position as _;

use super::games::Objection;
use super::line::{CONVINCING_PLIES, LineId, Proof, Readings, closest};
use super::scene::Scene;
use super::starts::Query;
use super::tree::NodeId;
use crate::book::MoveId;
use crate::chess::Ply;

/// Move number `reach` of the run is illegal. It is taken for any move, and those after it must
/// then bear out one of them.
pub(super) fn repair(
    scene: &mut Scene<'_>,
    query: Query<'_>,
    id: LineId,
    mut reach: usize,
    is_main: bool,
) {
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
