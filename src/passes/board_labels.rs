//! Old books print "BLACK." above a board and "WHITE." below it. The description says as much, and
//! a listener would take those words for the side to move.

use shakmaty::Color;

use super::labels::opening_words;
use crate::book::{Block, Inline};
use crate::words::Cues;

/// How many blocks from its board such a word may stand. Numbers round the board come between.
const REACH: usize = 2;

pub(super) fn remove(blocks: &mut Vec<Block>) {
    let mut labels = Vec::new();
    for index in 0..blocks.len() {
        for inner in blocks[index].children_mut() {
            remove(inner);
        }
        let Some(bottom) = side_at_bottom(&blocks[index]) else { continue };
        let names = |side: Color| {
            let blocks = &*blocks;
            move |at: &usize| blocks.get(*at).and_then(side_named) == Some(side)
        };
        let above = (index.saturating_sub(REACH)..index).rfind(names(!bottom));
        let below = (index + 1..=index + REACH).find(names(bottom));
        if let (Some(above), Some(below)) = (above, below) {
            labels.extend([above, below]);
        }
    }
    labels.sort_unstable();
    labels.dedup();
    for &index in labels.iter().rev() {
        let Some(content) = blocks[index].inlines_mut() else { continue };
        // The start of a print page may stand in the same paragraph.
        content.retain(Inline::is_marker);
        if content.is_empty() {
            blocks.remove(index);
        }
    }
}

/// From which side a board is seen, if the block is one. A picture is taken to be seen as usual.
fn side_at_bottom(block: &Block) -> Option<Color> {
    match block {
        Block::Diagram(diagram) => Some(diagram.view),
        Block::Paragraph(_, content) if matches!(content[..], [Inline::Picture(_)]) => {
            Some(Color::White)
        }
        _ => None,
    }
}

/// The side whose name is all that a paragraph says.
fn side_named(block: &Block) -> Option<Color> {
    let Block::Paragraph(_, content) = block else { return None };
    Cues::of(opening_words(content).trim_end_matches('.')).side()
}
