//! What `import` leaves in a manuscript, so that it is built and proofread as the original was.

use crate::book::{Block, walk_mut};
use crate::passes::Manuscript;

/// The copy of the PDF that a manuscript was made from. It is hidden, and so is no chapter.
pub(crate) const ORIGINAL_PDF: &str = ".original.pdf";

/// The first line of a file whose headings stand under the last heading of the top level.
pub(crate) const SUBCHAPTER_MARK: &str = "<!-- rotnbook:subchapter -->";

const DEEPEST_HEADING: u8 = 6;

/// The passes have given the first heading of each file the top level.
pub(super) fn lower_subchapter(manuscript: &mut Manuscript) {
    if manuscript.sources.first().text.starts_with(SUBCHAPTER_MARK) {
        walk_mut(&mut manuscript.blocks, &mut |block| {
            if let Block::Heading(heading) = block {
                heading.level = DEEPEST_HEADING.min(heading.level + 1);
            }
        });
    }
}
