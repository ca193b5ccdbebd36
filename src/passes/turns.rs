//! Whose move it is and from which side a board is seen, where only the text beside it says so.

use shakmaty::Color;

use crate::book::{Block, Diagram, OriginKind, Provenance, Shown, plain_text};
use crate::chess::{GivenPosition, side_name};
use crate::diagnostic::{Code, Finding};
use crate::vision::{Verdict, view_by_pawns};
use crate::words::{Cue, Phrase, phrases_in, words};

/// A longer paragraph may be about some other position.
const LONGEST_CAPTION: usize = 60;
/// A sentence this short says no more than whose move it is.
const BARE_SENTENCE: usize = 24;
const LONGEST_SERIES: usize = 200;

/// Gives a placement the side to move that its caption, or a short line beside it, names. A
/// position that has the other side to move is reported.
pub(super) fn take_from_text(blocks: &mut [Block], findings: &mut Vec<Finding>) {
    for index in 0..blocks.len() {
        if is_said_to_be_turned(blocks, index)
            && let Block::Diagram(diagram) = &mut blocks[index]
        {
            turn_round(diagram);
        }
        let Block::Diagram(diagram) = &blocks[index] else { continue };
        let Some(position) =
            diagram.position().filter(|_| diagram.origin(OriginKind::Rotn).is_none())
        else {
            continue;
        };
        let own = position.turn();
        // A longer line beside a known side to move more likely supposes the other.
        let longest = if own.is_some() { BARE_SENTENCE } else { LONGEST_CAPTION };
        let around = || match [-1, 1].map(|step| side_named_beside(blocks, index, step, longest)) {
            [Some(above), Some(below)] if above != below => None,
            [above, below] => above.or(below),
        };
        let side = diagram.caption.as_deref().and_then(side_named_in).or_else(around);
        let (Some(side), Block::Diagram(diagram)) = (side, &mut blocks[index]) else { continue };
        match own {
            None if let Some(position) = diagram.position_mut() => position.set_turn(side),
            Some(own) if own != side => {
                let message = format!(
                    "the position has {} to move, and the text beside it has {}",
                    side_name(own),
                    side_name(side)
                );
                findings.push(Finding::new(
                    diagram.at(),
                    Code::PositionMismatch,
                    message,
                    "correct whichever is wrong",
                ));
            }
            _ => {}
        }
    }
}

/// Whether nothing in a board itself shows that White is at its bottom.
pub(super) fn is_view_assumed(diagram: &Diagram) -> bool {
    let is_shown_by_board = match diagram.verdict().and_then(Verdict::reading) {
        Some(reading) => diagram.provenance != Provenance::Read || !reading.is_view_assumed,
        None => diagram.origins.iter().any(|origin| origin.kind != OriginKind::TextBoard),
    };
    let Some(position) = diagram.position().filter(|_| !diagram.origins.is_empty()) else {
        return false;
    };
    diagram.view.is_white() && !is_shown_by_board && view_by_pawns(position.board()).is_none()
}

/// Takes a diagram as seen from the other side.
pub(super) fn turn_round(diagram: &mut Diagram) {
    let Some(position) = diagram.position() else { return };
    let (mut board, turn) = (position.board().clone(), position.turn());
    board.rotate_180();
    let mut turned = GivenPosition::from_placement(board);
    if let Some(side) = turn {
        turned.set_turn(side);
    }
    diagram.shown = Shown::Position(turned);
    diagram.view = !diagram.view;
    for mark in &mut diagram.marks {
        *mark = mark.turned();
    }
}

/// Whether the caption of the diagram at `index`, or a paragraph that is next to no other diagram,
/// says that it is seen from Black's side.
fn is_said_to_be_turned(blocks: &[Block], index: usize) -> bool {
    let Block::Diagram(diagram) = &blocks[index] else { return false };
    let says_so =
        |text: &str| phrases_in(text).iter().any(|(_, phrase)| *phrase == Phrase::FromBlack);
    let beside = |step: isize| {
        let neighbour = index.checked_add_signed(step).and_then(|at| blocks.get(at));
        // Between two diagrams, a paragraph announces the second.
        (step < 0 || next_diagram(blocks, index, step).is_none())
            && neighbour.is_some_and(|block| {
                matches!(block, Block::Paragraph(..)) && says_so(&plain_text(block.inlines()))
            })
    };
    is_view_assumed(diagram)
        && (diagram.caption.as_deref().is_some_and(says_so) || beside(-1) || beside(1))
}

/// The side named in the line above the diagram at `index`, with a `step` of -1, or in that below.
fn side_named_beside(blocks: &[Block], index: usize, step: isize, longest: usize) -> Option<Color> {
    let neighbour = blocks
        .get(index.checked_add_signed(step)?)
        .filter(|block| step < 0 || matches!(block, Block::Paragraph(..)))?;
    let text = plain_text(neighbour.inlines());
    // A paragraph after a diagram may start with a sentence that says no more than that.
    let first =
        text.split_inclusive(". ").next().filter(|first| step > 0 && first.len() <= BARE_SENTENCE);
    let side = side_named_in(if text.len() > longest { first? } else { &text })?;
    let is_ours = if matches!(neighbour, Block::Heading(_)) || text.ends_with(':') {
        step < 0
    } else {
        // A line between two diagrams could belong to either, unless the series of them has such a
        // line at one end only.
        next_diagram(blocks, index, step).is_none()
            || has_line_at_end(blocks, index, step) && !has_line_at_end(blocks, index, -step)
    };
    is_ours.then_some(side)
}

/// The diagram beyond the line beside the one at `index`.
fn next_diagram(blocks: &[Block], index: usize, step: isize) -> Option<usize> {
    index
        .checked_add_signed(2 * step)
        .filter(|&next| matches!(blocks.get(next), Some(Block::Diagram(_))))
}

/// Whether a series of diagrams and lines ends, in the direction of `step`,
/// with a line that names a side.
fn has_line_at_end(blocks: &[Block], index: usize, step: isize) -> bool {
    let series = std::iter::successors(Some(index), |&at| next_diagram(blocks, at, step));
    let end = series.take(LONGEST_SERIES).last().unwrap_or(index);
    let line = end.checked_add_signed(step).and_then(|at| blocks.get(at));
    // The end of a very long series is out of reach, and may have one.
    next_diagram(blocks, end, step).is_some()
        || line.is_some_and(|line| side_named_in(&plain_text(line.inlines())).is_some())
}

/// The side that `text` says is to move, if it names only one.
fn side_named_in(text: &str) -> Option<Color> {
    let mut sides = phrases_in(text).into_iter().filter_map(|(_, phrase)| phrase.side_to_move());
    let first = sides.next()?;
    // "If it were Black to move" and "Black to move would lose" suppose the other side.
    let supposes = |word| Cue::Supposing.is(word) || Cue::Unreal.is(word);
    (sides.all(|other| other == first) && !words(text).any(supposes)).then_some(first)
}
