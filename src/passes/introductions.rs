//! Finds the diagram that a paragraph introduces, such as "Exercise 3. Black has just castled,
//! and…", however long that paragraph is.
//!
//! Some books print it under its diagram. One paragraph cannot show which way a book does it, but a
//! series with consecutive numbers can: its first paragraph has no board above it, and every one
//! has a board after it.

use super::labels::{leading_label_or_ordinal, opening_words};
use super::names::{is_short, leading_name, may_start_with_name};
use crate::book::{Block, DiagramName, Inline, plain_text_of};
use crate::words::{Cue, is_solutions_heading, is_solutions_line, word_after};

/// A paragraph that starts with the label of a problem, and what comes before the next.
struct Introduction {
    number: u32,
    label: String,
    /// Whether nothing but short lines, such as "White to move", part it from a board above it.
    is_under_board: bool,
    /// The index of each diagram or picture after it.
    boards: Vec<usize>,
}

pub(super) fn mark_introduced_diagrams(blocks: &mut [Block]) {
    let is_next =
        |own: &Introduction, next: &Introduction| next.number.checked_sub(1) == Some(own.number);
    for series in introductions(blocks).chunk_by(is_next) {
        let [first, _, ..] = series else { continue };
        if first.is_under_board || !series.iter().all(|own| fits_its_boards(own, blocks)) {
            continue;
        }
        for introduction in series {
            // Of several, any may be the problem, and the rest may illustrate it.
            if let [only] = introduction.boards[..]
                && let Block::Diagram(diagram) = &mut blocks[only]
            {
                diagram.introduced_as = Some(introduction.number);
                diagram.label = Some(introduction.label.clone());
            }
        }
    }
}

/// Every paragraph that starts with the label of a problem, unless it is under "Solutions". There,
/// a diagram after "Exercise 3: 1. Ra8#" only illustrates the answer.
fn introductions(blocks: &[Block]) -> Vec<Introduction> {
    let mut all: Vec<Introduction> = Vec::new();
    let (mut is_open, mut is_in_solutions) = (false, false);
    for (index, block) in blocks.iter().enumerate() {
        if matches!(block, Block::Heading(_)) {
            is_open = false;
            is_in_solutions = is_solutions_heading(&plain_text_of(block.inlines()));
        } else if matches!(block, Block::Paragraph(..)) && may_start_with_name(block.inlines()) {
            let text = opening_words(block.inlines());
            is_in_solutions |= is_solutions_line(&text);
            if Cue::Solution.is(word_after(&text, 0)) {
                is_open = false;
            } else if let Some((label, DiagramName::Problem(number))) =
                leading_label_or_ordinal(&text)
                && !is_in_solutions
            {
                let (label, is_under_board) = (label.to_owned(), ends_with_board(&blocks[..index]));
                all.push(Introduction { number, label, is_under_board, boards: Vec::new() });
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

/// Whether the last of `blocks` is a board, but for short lines after it.
fn ends_with_board(blocks: &[Block]) -> bool {
    /// The caption, the players and the task of a board are no more lines than this.
    const MOST_LINES: usize = 8;
    let is_line = |block: &&Block| {
        matches!(block, Block::Paragraph(_, content) if is_short(content)) && !is_board(block)
    };
    blocks.iter().rev().take(MOST_LINES + 1).find(|block| !is_line(block)).is_some_and(is_board)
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
