//! Follows the moves of all sections as one text, so that a cut changes nothing.

use std::sync::Arc;

use super::parallel::map_in_order;
use super::unit::{SECTIONS_WITH_TOKENS, Section, Unit, UnitBody};
use crate::error::Result;
use crate::follow::{Follower, Games, GamesView, Offsets, Outline};
use crate::passes::{self, NotationStyle};
use crate::project::Project;

/// The project's threads outline the sections among `units`, while this one follows them.
pub(super) fn follow_sections(units: &mut [&mut Unit], project: &Project) -> Result<()> {
    let (mut diagrams, mut styles, mut whole_size) = (Vec::new(), Vec::new(), 0);
    for section in units.iter_mut().filter_map(|unit| section_of(unit)) {
        diagrams.extend(std::mem::take(&mut section.diagrams));
        styles.push(section.style);
        whole_size += section.size;
    }
    let book_style = NotationStyle::default().with_numbers_of(styles.iter());
    let mut follower = Follower::new(&diagrams, &project.men);
    let (mut offsets, mut size_so_far) = (Vec::new(), 0);
    let outline = |unit: &mut &mut Unit| {
        let size = section_of(unit).map_or(0, |section| section.size);
        (outline_of(unit, book_style), size)
    };
    map_in_order(&project.threads, units.iter_mut(), outline, |(part, size)| {
        // The share of the book that is done tells the follower how much room to reserve. A
        // section's size leaves out captions and the comments of games, so its moves count too.
        size_so_far += size.max("e4 ".len() * part.moves.len()).max(part.events.len());
        offsets.push(follower.add(part));
        if size_so_far < whole_size {
            follower.catch_up(whole_size / size_so_far.max(1));
        }
        Ok(())
    })?;
    hand_out(follower.finish(), units, offsets, project);
    Ok(())
}

/// The same for a section that is all there is, on this thread alone.
pub(super) fn follow_alone(unit: &mut Unit, project: &Project) {
    let Some(Section { blocks, style, .. }) = section_of(unit) else { return };
    let (diagrams, style) = (passes::outline_diagrams(blocks), *style);
    let mut follower = Follower::new(&diagrams, &project.men);
    let offsets = follower.add(outline_of(unit, style));
    hand_out(follower.finish(), &mut [unit], vec![offsets], project);
}

/// Gives each section its view of the games, and the first unit the notes on the book's notation.
fn hand_out(games: Games, units: &mut [&mut Unit], offsets: Vec<Offsets>, project: &Project) {
    if let Some(first) = units.first_mut() {
        first.findings.extend(passes::learnt_notation(&games, &project.men));
    }
    let games = Arc::new(games);
    for (unit, offsets) in units.iter_mut().zip(offsets) {
        if let Some(section) = section_of(unit) {
            section.games = GamesView { games: Arc::clone(&games), offsets };
        }
    }
}

fn outline_of(unit: &mut Unit, book_style: NotationStyle) -> Outline {
    let UnitBody::Section(Section { blocks, style, .. }) = &mut unit.body else {
        return Outline::default();
    };
    *style = style.with_numbers_of([book_style].iter());
    let blocks = if unit.index < SECTIONS_WITH_TOKENS { blocks } else { &mut blocks.clone() };
    passes::outline(blocks, unit.conventions, *style, &mut unit.findings)
}

fn section_of(unit: &mut Unit) -> Option<&mut Section> {
    if let UnitBody::Section(section) = &mut unit.body { Some(section) } else { None }
}
