//! Text that is set as a grid of square glyphs, and so is really a picture.

use super::inline::DocPicture;
use crate::span::{Span, first_overlapping};

#[derive(Debug)]
pub(crate) struct Facsimile {
    /// How the text looks. It has the span of the text.
    pub(crate) picture: DocPicture,
    pub(crate) overlay: GridOverlay,
}

/// What is drawn over a grid.
#[derive(Debug, Default)]
pub(crate) struct GridOverlay {
    pub(crate) marks: Vec<GridMark>,
    /// Whether there are also shapes whose squares are not clear, such as a ring drawn by hand.
    pub(crate) has_more: bool,
}

/// A line that is drawn over a grid, or a shape on one square of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GridMark {
    /// A column and a row, from the upper left.
    pub(crate) from: [usize; 2],
    pub(crate) to: [usize; 2],
    pub(crate) colour: [u8; 3],
}

impl Facsimile {
    pub(crate) fn at(all: &[Self], span: Span) -> Option<&Self> {
        Some(&all[first_overlapping(all, span, |own| own.picture.span)?])
    }
}
