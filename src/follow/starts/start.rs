//! A place at which a run may start, and the ways to make one of a line or a diagram.

use shakmaty::Chess;
use smallvec::SmallVec;

use crate::book::DiagramId;
use crate::chess::Ply;
use crate::follow::line::{FALLBACK, LineId, Proof, Readings, closest, only};
use crate::follow::outline::MoveRun;
use crate::follow::scene::{Distance, Scene};

/// A run, with what has been made of its look.
#[derive(Clone, Copy)]
pub(in crate::follow) struct Query<'a> {
    pub(in crate::follow) run: &'a MoveRun,
    /// Whether it stands out as the main line does.
    pub(in crate::follow) is_main: bool,
    /// The ply of the next run that stands out so, if that is of the same game.
    pub(in crate::follow) main_resumes: Option<Ply>,
    /// Whether a diagram comes within the next paragraphs, with no heading before it.
    pub(in crate::follow) next_diagram_is_close: bool,
}

/// A place at which a run may start.
#[derive(Debug, Clone)]
pub(in crate::follow) struct Start {
    pub(in crate::follow) ply: Ply,
    /// None, if the position there is not known.
    pub(in crate::follow) readings: Readings,
    /// What the run must then show.
    pub(in crate::follow) proof: Proof,
    /// The line at whose very end it is.
    pub(in crate::follow) continues: Option<LineId>,
    pub(in crate::follow) diagram: Option<DiagramId>,
    /// Whether it comes after a move with no number that was not played.
    pub(in crate::follow) is_guess: bool,
}

pub(in crate::follow) type Starts = SmallVec<[Start; 2]>;

impl Start {
    pub(super) fn new(ply: Ply, readings: Readings, proof: Proof) -> Self {
        Self { ply, readings, proof, continues: None, diagram: None, is_guess: false }
    }

    pub(super) fn unknown(ply: Ply) -> Self {
        Self::new(ply, Readings::new(), Proof::Fits)
    }

    /// The same start, to count only once all likelier ones have failed.
    pub(super) fn into_fallback(mut self) -> Self {
        for reading in &mut self.readings {
            reading.penalty = reading.penalty.saturating_add(FALLBACK);
        }
        self
    }

    /// Whether its line has begun with all men on their usual squares.
    pub(in crate::follow) fn is_from_initial_position(&self, scene: &Scene<'_>) -> bool {
        self.readings
            .first()
            .is_some_and(|own| scene.player.tree.is_from_initial_position(own.node))
    }

    pub(in crate::follow) fn is_fallback(&self) -> bool {
        closest(&self.readings).any(|reading| reading.penalty >= FALLBACK)
    }
}

/// The start at `ply` on a line, if the line has that ply.
pub(super) fn on_line(scene: &Scene<'_>, id: LineId, ply: Ply, proof: Proof) -> Option<Start> {
    let line = scene.line(id);
    let readings = line.at(&scene.player.tree, ply)?;
    Some(Start { continues: (line.end == ply).then_some(id), ..Start::new(ply, readings, proof) })
}

/// A side line has only the plies after its own first move to offer.
pub(super) fn on_asides(scene: &Scene<'_>, asides: &[LineId], ply: Ply) -> Starts {
    let covering = asides.iter().filter(|&&id| scene.line(id).start < ply);
    // A move with no number is only a guess, unless this run comes straight after it.
    let is_old_guess =
        |id: LineId| scene.line(id).is_guess() && !scene.flow.last.lines.contains(&id);
    let on_aside = |&id: &LineId| {
        let is_guess = is_old_guess(id);
        let start = on_line(scene, id, ply, if is_guess { Proof::Long } else { Proof::Fits })?;
        Some(Start { is_guess, ..start })
    };
    covering.filter_map(on_aside).collect()
}

pub(super) fn on_diagram(
    scene: &mut Scene<'_>,
    id: DiagramId,
    ply: Ply,
    proof: Proof,
) -> Option<Start> {
    let node = scene.boards.start(id, ply, &mut scene.player.tree)?;
    Some(Start { diagram: Some(id), ..Start::new(ply, only(node), proof) })
}

/// The further the main line is, the more a run must prove to branch from it. A new chapter may go
/// on with a game (`21. Rd1`), but `5. Nf3` in it is not a variation of that game.
pub(super) fn on_main(scene: &Scene<'_>, ply: Ply) -> Option<Start> {
    let proof = match scene.flow.distance {
        Distance::Near => Proof::Fits,
        Distance::Heading => Proof::Telling,
        Distance::Chapter => return None,
    };
    on_line(scene, scene.flow.main?, ply, proof)
}

/// The same start after any one move, for a half-move that the text does not give.
pub(super) fn after_any_move(scene: &mut Scene<'_>, start: Start) -> Start {
    let readings = scene.player.play_any(&start.readings, None);
    Start { ply: start.ply.next(), readings, ..start }
}

/// The same start with the other side to move, unless a king is in check.
pub(super) fn after_pass(scene: &mut Scene<'_>, start: &Start) -> Option<Start> {
    let readings = scene.player.pass(&start.readings);
    (!readings.is_empty()).then(|| Start::new(start.ply.next(), readings, start.proof))
}

pub(super) fn initial_position(scene: &mut Scene<'_>, proof: Proof) -> Start {
    let root = scene.player.tree.add_root(Chess::new(), Ply::default(), true);
    Start::new(Ply::default(), only(root), proof)
}
