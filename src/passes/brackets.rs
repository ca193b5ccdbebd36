//! A variation in square brackets may run over several paragraphs. They become one group, so that
//! the narrator sees both of its ends.

use crate::book::{Block, Inline};
use crate::structure::{Container, Grouping};

/// A bracket that stays open for more blocks than this has most likely lost its other half.
const MOST_BLOCKS: usize = 64;

pub(super) fn group(blocks: &mut Vec<Block>) {
    for inner in blocks.iter_mut().flat_map(Block::children_mut) {
        group(inner);
    }
    let opens_group =
        |index: usize| blocks_to_close(&blocks[index], &blocks[index + 1..]).is_some();
    if blocks.len() < 2 || !(0..blocks.len()).any(opens_group) {
        return;
    }
    let mut rest = std::mem::replace(blocks, Vec::with_capacity(blocks.len())).into_iter();
    while let Some(block) = rest.next() {
        let Some(count) = blocks_to_close(&block, rest.as_slice()) else {
            blocks.push(block);
            continue;
        };
        let mut members = vec![block];
        members.extend(rest.by_ref().take(count));
        blocks.push(Block::group(Grouping::Bracketed, members));
    }
}

/// How many of the `later` blocks it takes to close the brackets that `first` leaves open.
fn blocks_to_close(first: &Block, later: &[Block]) -> Option<usize> {
    if !matches!(first.inlines(), [Inline::Notated(_)]) || !matches!(first, Block::Paragraph(..)) {
        return None;
    }
    let mut depth = depth_after(first, 0);
    if depth == 0 {
        return None;
    }
    for (count, block) in (1..=MOST_BLOCKS).zip(later) {
        match block {
            Block::Paragraph(..) => depth = depth_after(block, depth),
            Block::Diagram(_) => {}
            Block::Container(inner) if !matches!(**inner, Container::Group(..)) => {}
            _ => return None,
        }
        if depth == 0 {
            return Some(count);
        }
    }
    None
}

fn depth_after(paragraph: &Block, mut depth: usize) -> usize {
    for inline in paragraph.inlines() {
        inline.walk(&mut |inline| {
            let Inline::Text(run) = inline else { return };
            let bytes = run.text.as_str().as_bytes();
            for at in memchr::memchr2_iter(b'[', b']', bytes) {
                depth = if bytes[at] == b'[' { depth + 1 } else { depth.saturating_sub(1) };
            }
        });
    }
    depth
}
