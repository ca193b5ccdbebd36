//! Makes diagrams of the pictures that have been read.

use super::hoist::{Fragment, Surroundings, hoist_diagrams, wrapped};
use crate::book::{Block, Diagram, Inline, Provenance, Shown};
use crate::passes::pictures::with_picture;
use crate::span::Span;
use crate::vision::{Doubt, Reading, Verdict};

/// A doubtful reading becomes a diagram that stays only if the moves lead to it.
/// Returns whether there was any reading.
pub(in crate::passes) fn place_readings(blocks: &mut Vec<Block>) -> bool {
    let mut has_any = false;
    for block in blocks.iter_mut() {
        for children in block.children_mut() {
            has_any |= place_readings(children);
        }
    }
    if !blocks.iter().any(has_reading) {
        return has_any;
    }
    let around =
        Surroundings { span: Span::NOWHERE, is_in_cell: false, is_html: false, is_heading: false };
    let expand = |block: Block| match (has_reading(&block), block) {
        (true, Block::Paragraph(_, content)) => hoist_diagrams(fragments(content), &around),
        (_, block) => vec![block],
    };
    *blocks = std::mem::take(blocks).into_iter().flat_map(expand).collect();
    true
}

fn has_reading(block: &Block) -> bool {
    let mut has_any = false;
    for inline in block.inlines() {
        inline.walk(&mut |inline| has_any |= reading(inline).is_some());
    }
    has_any
}

/// The reading of a picture, and whether it is doubtful.
fn reading(inline: &Inline) -> Option<(&Reading, bool)> {
    let Inline::Picture(picture) = inline else { return None };
    match picture.verdict.as_deref()? {
        Verdict::Read(reading) => Some((reading, false)),
        Verdict::Unread(reading, doubt) if *doubt != Doubt::NoMen => Some((reading, true)),
        _ => None,
    }
}

fn fragments(content: Vec<Inline>) -> Vec<Fragment> {
    let mut all = Vec::with_capacity(content.len());
    for mut inline in content {
        let diagram = reading(&inline).map(|(reading, is_doubtful)| {
            let mut diagram =
                Diagram { provenance: Provenance::Read, ..Diagram::showing(Shown::Guesses) };
            if !is_doubtful {
                diagram.take_reading(reading);
            }
            diagram
        });
        match (diagram, inline.children_mut().map(std::mem::take), inline) {
            (Some(diagram), _, Inline::Picture(picture)) => {
                all.push(Fragment::Blocks(vec![with_picture(diagram, picture).into()]))
            }
            (_, Some(children), wrapper) => all.append(&mut wrapped(wrapper, fragments(children))),
            (_, None, inline) => all.push(Fragment::Inline(inline)),
        }
    }
    all
}
