//! Undoes the layout of print: gives boards their captions, and mends the sentences that they
//! interrupt.

use super::manuscript::Manuscript;
use super::names::leading_name;
use crate::book::{Block, Diagram, DiagramName, Inline, plain_text};
use crate::words::{Cue, word_after};

/// A line shorter than this was not wrapped, but broken on purpose.
const SHORT_LINE: usize = 48;

pub(super) fn join_loose_captions(manuscript: &mut Manuscript) {
    let (blocks, is_typed) = (&mut manuscript.blocks, manuscript.is_typed);
    let caption_of = |block: &Block| {
        let text = plain_text(block.inlines());
        (matches!(block, Block::Paragraph(..))
            && text.len() < SHORT_LINE
            && leading_name(&text).is_some()
            && !Cue::Solution.is(word_after(&text, 0)))
        .then(|| text.replacen("Diag.", "Diagram", 1))
    };
    let mut tidied: Vec<Block> = Vec::with_capacity(blocks.len());
    for mut block in std::mem::take(blocks) {
        match (&mut tidied[..], &mut block) {
            ([.., Block::Diagram(diagram)], below)
                if let Some(caption) = caption_of(below)
                    && may_have_under_it(diagram, &caption) =>
            {
                diagram.add_caption(&caption)
            }
            ([.., above], Block::Diagram(diagram)) if let Some(caption) = caption_of(above) => {
                diagram.add_caption(&caption);
                *above = block;
            }
            ([.., Block::Paragraph(_, start), Block::Diagram(_)], Block::Paragraph(_, end))
                if is_unfinished(start)
                    && !is_indented(end)
                    && (is_typed || plain_text(end).starts_with(char::is_lowercase)) =>
            {
                start.push(Inline::Space);
                start.append(end);
            }
            _ => tidied.push(block),
        }
    }
    *blocks = tidied;
}

/// Under the diagram that "Exercise 3" has introduced, "Exercise 4" is the title of the next.
fn may_have_under_it(diagram: &Diagram, caption: &str) -> bool {
    let is_of_next = match (leading_name(caption), diagram.introduced_as) {
        (Some(DiagramName::Problem(number)), Some(own)) => number != own,
        _ => false,
    };
    diagram.caption.is_none() && !is_of_next
}

fn is_unfinished(paragraph: &[Inline]) -> bool {
    let text = plain_text(paragraph);
    !is_indented(paragraph)
        && text.ends_with(|last: char| last.is_lowercase() || last == ',')
        && text.len() > SHORT_LINE / 2
}

fn is_indented(paragraph: &[Inline]) -> bool {
    paragraph
        .iter()
        .find(|inline| !inline.is_marker())
        .is_some_and(|first| first.own_text().trim_start_matches('\n').starts_with("   "))
}
