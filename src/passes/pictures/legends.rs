//! Boards that the words beside them show to have fairy men.

use shakmaty::Bitboard;

use crate::book::{Block, Provenance, plain_text};
use crate::vision::{Doubt, Verdict};
use crate::words::{Cue, words};

/// A legend is among so many paragraphs under its board, none of which has more bytes than this.
const LEGEND_LINES: usize = 3;
const LONGEST_LINE: usize = 80;

/// Takes back what was read in each picture whose caption or legend names a fairy man. A condition
/// such as Circe is no evidence, since it is mostly played with ordinary men.
pub(in crate::passes) fn withdraw_fairy_boards(blocks: &mut [Block]) {
    for index in 0..blocks.len() {
        for children in blocks[index].children_mut() {
            withdraw_fairy_boards(children);
        }
        if is_said_to_have_fairies(blocks, index)
            && let Block::Diagram(diagram) = &mut blocks[index]
            && !diagram.verdict().is_some_and(Verdict::has_fairy_men)
        {
            diagram.withdraw_reading(Doubt::FairyMen(Bitboard::EMPTY));
        }
    }
}

fn is_said_to_have_fairies(blocks: &[Block], index: usize) -> bool {
    let Block::Diagram(diagram) = &blocks[index] else { return false };
    if diagram.provenance != Provenance::Read {
        return false;
    }
    let caption = diagram.caption.as_deref().unwrap_or_default();
    // "The grasshopper" may be the title of an ordinary board, so the picture must agree.
    let has_unclear_man =
        matches!(diagram.verdict(), Some(Verdict::Unread(_, Doubt::Squares { .. })));
    if is_legend(caption) || has_unclear_man && words(caption).any(|word| Cue::FairyMan.is(word)) {
        return true;
    }
    // Under a row of boards, a legend may be that of any.
    if matches!(blocks[..index].last(), Some(Block::Diagram(_))) {
        return false;
    }
    blocks[index + 1..]
        .iter()
        .take(LEGEND_LINES)
        .take_while(|block| matches!(block, Block::Paragraph(..)))
        .map(|block| plain_text(block.inlines()))
        .take_while(|text| text.len() <= LONGEST_LINE)
        .any(|text| is_legend(&text))
}

/// As in `Q = Grasshopper`. In `b) Qa1 = Grasshopper`, only the twin of the problem has one.
fn is_legend(text: &str) -> bool {
    let is_twin = matches!(text.as_bytes(), [b'b'..=b'z', b')', ..]);
    let names_fairy = |after: &str| words(after).next().is_some_and(|word| Cue::FairyMan.is(word));
    !is_twin && text.split("= ").skip(1).any(names_fairy)
}
