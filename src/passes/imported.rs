//! What `import` leaves in a manuscript, so that it is built and proofread as the original was.

use super::manuscript::Manuscript;
use super::pictures::Positions;
use crate::book::{Block, Diagram, Provenance, Shown, walk_mut};

/// The copy of the PDF that a manuscript was made from. It is hidden, and so is no chapter.
pub(crate) const ORIGINAL_PDF: &str = ".original.pdf";

/// The same for a folder of scanned pages.
pub(crate) const ORIGINAL_PAGES: &str = ".original";

/// The first line of a file whose first heading is meant to be below the top level.
pub(crate) const SUBCHAPTER_MARK: &str = "<!-- rotnbook:subchapter -->";

const DEEPEST_HEADING: u8 = 6;

/// The passes have given the first heading of each file the top level.
pub(super) fn lower_subchapter(manuscript: &mut Manuscript) {
    let Some(text) = manuscript.sources.first().text.strip_prefix(SUBCHAPTER_MARK) else { return };
    let first_heading = text.lines().find(|line| line.starts_with('#')).unwrap_or_default();
    let marks = first_heading.bytes().take_while(|&byte| byte == b'#');
    let steps = marks.take(DEEPEST_HEADING.into()).skip(1).count() as u8;
    walk_mut(&mut manuscript.blocks, &mut |block| {
        if let Block::Heading(heading) = block {
            heading.level = DEEPEST_HEADING.min(heading.level + steps);
        }
    });
}

/// Takes the position out of each fence that only repeats what was once read from its picture.
/// The reader of pictures learns from every position that it is given, and must not learn from
/// its own guesses.
pub(super) fn withhold_readings(blocks: &mut [Block], positions: &Positions) -> Vec<Shown> {
    let mut withheld = Vec::new();
    each_fenced_reading(blocks, positions, |diagram| {
        withheld.push(std::mem::replace(&mut diagram.shown, Shown::Guesses));
    });
    withheld
}

pub(super) fn restore_readings(blocks: &mut [Block], positions: &Positions, withheld: Vec<Shown>) {
    if withheld.is_empty() {
        return;
    }
    let mut withheld = withheld.into_iter();
    each_fenced_reading(blocks, positions, |diagram| {
        if let Some(shown) = withheld.next() {
            diagram.shown = shown;
        }
    });
}

fn each_fenced_reading(
    blocks: &mut [Block],
    positions: &Positions,
    mut visit: impl FnMut(&mut Diagram),
) {
    walk_mut(blocks, &mut |block| {
        if let Block::Diagram(diagram) = block
            && diagram.provenance == Provenance::Listed
            && diagram.picture.as_ref().is_some_and(|own| positions.diagram(&own.key).is_none())
        {
            visit(diagram);
        }
    });
}
