//! What the text after a diagram says that it is for.

use super::events::{Event, RunEvent};
use crate::chess::Ply;

/// How many events after a diagram are asked what it is for.
pub(super) const LOOKAHEAD: usize = 400;

/// The runs before the next heading, and with `stops_at_boards` before the next diagram or picture.
pub(super) fn runs_ahead(
    ahead: &[Event],
    stops_at_boards: bool,
) -> impl Iterator<Item = &RunEvent> {
    let goes_on = move |event: &&Event| match event {
        Event::Heading { .. } | Event::Game(_) => false,
        Event::Diagram { .. } | Event::Guess { .. } | Event::Picture => !stops_at_boards,
        _ => true,
    };
    ahead
        .iter()
        .take(LOOKAHEAD)
        .take_while(goes_on)
        .filter_map(|event| if let Event::Run(run) = event { Some(run) } else { None })
}

/// The ply at which the moves after a diagram start. That is the first main move, unless a side
/// line numbered from 1 leads up to it. With no main move, it is the earliest of any.
pub(super) fn expected_ply(ahead: &[Event]) -> Option<Ply> {
    let mut earliest: Option<(Ply, Ply)> = None;
    for run in runs_ahead(ahead, true) {
        let Some(start) = run.start.filter(|_| !run.is_threat) else { continue };
        if run.is_main() {
            let leads_up = |(first, end): &(Ply, Ply)| first.number() == 1 && start <= end.plus(2);
            return Some(earliest.filter(leads_up).map_or(start, |(first, _)| first.min(start)));
        }
        let end = start.plus(run.plies.len());
        earliest =
            Some(earliest.map_or((start, end), |(first, last)| (first.min(start), last.max(end))));
    }
    earliest.map(|(first, _)| first)
}
