//! The one table of where a run may start. It looks at the structure of the text, and never at
//! whether a move is legal.
//!
//! The first row that offers any start owns the run. Only if the run is illegal at all of them do
//! later rows get a turn, and the run must then prove much more. `tests/specs/starts.md` has an
//! example for each row.

mod numbered;
mod start;
mod unnumbered;

pub(super) use start::{Query, Start, Starts};

use super::games::Basis;
use super::scene::Scene;
use crate::chess::Ply;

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

pub(super) const RULES: [Rule; 19] = [
    rule(Basis::Pin, numbered::pinned, unnumbered::pinned),
    rule(Basis::Doubt, numbered::in_doubt, unnumbered::in_doubt),
    rule(Basis::NamedDiagram, numbered::named_diagram, needs_number),
    rule(Basis::SideToMove, numbered::side_to_move, needs_number),
    rule(Basis::Threat, numbered::threat, unnumbered::threat),
    rule(Basis::Sentence, numbered::same_sentence, unnumbered::same_sentence),
    rule(Basis::Enclosure, numbered::enclosure, unnumbered::enclosure),
    rule(Basis::NewDiagram, numbered::new_diagram, unnumbered::new_diagram),
    rule(Basis::MainLine, numbered::main_line, unnumbered::main_line),
    rule(Basis::Gap, numbered::after_gap, needs_number),
    rule(Basis::FirstMove, numbered::first_move, needs_number),
    rule(Basis::LinesInPlay, numbered::lines_in_play, needs_number),
    rule(Basis::Moment, needs_none, unnumbered::this_moment),
    rule(Basis::EarlierGame, numbered::earlier_game, needs_number),
    rule(Basis::Opening, numbered::opening, unnumbered::opening),
    rule(Basis::EarlierOpening, numbered::earlier_opening, needs_number),
    rule(Basis::NearbyDiagram, numbered::nearby_diagram, needs_number),
    rule(Basis::Misnumbered, numbered::misnumbered, needs_number),
    rule(Basis::UnspokenMove, numbered::after_unspoken_move, needs_number),
];

fn needs_number(_: &mut Scene<'_>, _: Query<'_>) -> Starts {
    Starts::new()
}

fn needs_none(_: &mut Scene<'_>, _: Query<'_>, _: Ply) -> Starts {
    Starts::new()
}
