//! Where in its source a block is.

use crate::book::{Block, Inline};
use crate::span::Span;

/// The first place in the source that a block or anything in it comes from.
pub(crate) fn first_place_in(block: &Block) -> Option<Span> {
    spans_in(block).into_iter().map(Span::before).min()
}

pub(crate) fn last_place_in(block: &Block) -> Option<Span> {
    spans_in(block).into_iter().map(Span::after).max()
}

fn spans_in(block: &Block) -> Vec<Span> {
    let mut places = Vec::new();
    block.walk(&mut |block| {
        match block {
            Block::Diagram(diagram) => places.push(diagram.at()),
            Block::Game(game) => places.extend(game.diagrams().iter().map(|own| own.at())),
            _ => {}
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| match inline {
                Inline::Text(run) => places.push(run.text.span()),
                Inline::Picture(picture) => places.push(picture.span),
                _ => {}
            });
        }
    });
    places.retain(|place| !place.is_nowhere());
    places
}
