//! Names a diagram after the paragraph that introduces it, such as "Exercise 3. Black has just
//! castled, and…", however long that is.
//!
//! Some books print that paragraph under its diagram. One paragraph cannot show which way a book
//! does it, but a series can: it starts with a paragraph, and ends with a diagram.

use super::labels::{leading_label, opening_words};
use super::names::{leading_name, may_start_with_name};
use crate::book::{Block, DiagramName, Inline};
use crate::words::{Cue, word_after};

/// A line such as "White to move" may stand between a diagram and the paragraph under it.
const BLOCKS_ABOVE: usize = 2;

/// A paragraph that starts with the name of a problem, and what comes before the next.
struct Introduction {
    number: u32,
    is_under_board: bool,
    /// The index of each diagram or picture.
    boards: Vec<usize>,
}

pub(super) fn name_introduced_diagrams(blocks: &mut [Block]) {
    for series in
        introductions(blocks).chunk_by(|own, next| next.number.checked_sub(1) == Some(own.number))
    {
        let [first, _, ..] = series else { continue };
        if first.is_under_board || !series.iter().all(|own| fits_its_boards(own, blocks)) {
            continue;
        }
        for introduction in series {
            // Of several, any may be the problem, and the rest may illustrate it.
            if let [only] = introduction.boards[..]
                && let Block::Diagram(diagram) = &mut blocks[only]
            {
                diagram.names = vec![DiagramName::Problem(introduction.number)];
            }
        }
    }
}

fn introductions(blocks: &[Block]) -> Vec<Introduction> {
    let mut all: Vec<Introduction> = Vec::new();
    let mut is_open = false;
    for (index, block) in blocks.iter().enumerate() {
        if matches!(block, Block::Heading(_)) {
            is_open = false;
        } else if matches!(block, Block::Paragraph(..)) && may_start_with_name(block.inlines()) {
            let text = opening_words(block.inlines());
            if Cue::Solution.is(word_after(&text, 0)) {
                is_open = false;
            } else if let Some((_, DiagramName::Problem(number))) = leading_label(&text) {
                let above = blocks[..index].iter().rev().filter(|block| !block.is_marker());
                let above = above.take_while(|block| !matches!(block, Block::Heading(_)));
                let is_under_board = above.take(BLOCKS_ABOVE).any(is_board);
                all.push(Introduction { number, is_under_board, boards: Vec::new() });
                is_open = true;
            }
        }
        if is_open
            && is_board(block)
            && let Some(last) = all.last_mut()
        {
            last.boards.push(index);
        }
    }
    all
}

/// A picture that has not been read may be a board too.
fn is_board(block: &Block) -> bool {
    let mut is_board = false;
    block.walk(&mut |block| {
        is_board |= matches!(block, Block::Diagram(_) | Block::Unreadable(_))
            || block.inlines().iter().any(|inline| matches!(inline, Inline::Picture(_)));
    });
    is_board
}

/// If a board is missing, or has the number of another problem, it has floated away from its text,
/// and so may the others of the series.
fn fits_its_boards(introduction: &Introduction, blocks: &[Block]) -> bool {
    let is_of_other_problem = |&index: &usize| {
        let Block::Diagram(diagram) = &blocks[index] else { return false };
        let name = diagram.caption.as_deref().and_then(leading_name);
        matches!(name, Some(DiagramName::Problem(number)) if number != introduction.number)
    };
    !introduction.boards.is_empty() && !introduction.boards.iter().any(is_of_other_problem)
}
