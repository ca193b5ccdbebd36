//! All that is drawn on a page, with where it is.

use std::sync::Arc;

use kurbo::{Point, Rect};

use crate::structure::RunLook;

pub(super) const PAPER: [u8; 3] = [255; 3];

#[derive(Debug, Default)]
pub(crate) struct Marks {
    pub(crate) bounds: Rect,
    /// In the order of drawing.
    pub(crate) letters: Vec<Letter>,
    pub(crate) looks: Vec<Arc<RunLook>>,
    pub(crate) graphics: Vec<Graphic>,
    /// Each area that is a link, with its address.
    pub(crate) links: Vec<(Rect, Arc<str>)>,
    /// Where the file states an order of reading: the index of a letter, and the place in that
    /// order of the letters from there on.
    pub(crate) ranks: Vec<(usize, usize)>,
}

/// One character in its place.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Letter {
    pub(crate) symbol: char,
    /// For a letter that is turned, these three are as on the page turned to read it.
    pub(crate) left: f64,
    pub(crate) right: f64,
    pub(crate) baseline: f64,
    pub(crate) size: f64,
    /// An index into the looks of its page.
    pub(crate) look: usize,
    /// By how many degrees its line is turned clockwise.
    pub(crate) degrees: i16,
    /// `None` if it leaves no ink, as in the text layer of a scan.
    pub(crate) colour: Option<[u8; 3]>,
}

#[derive(Debug, Clone)]
pub(crate) struct Graphic {
    pub(crate) bounds: Rect,
    pub(crate) kind: GraphicKind,
    pub(crate) colour: [u8; 3],
    /// Whether it hides all that was drawn within its bounds before.
    pub(crate) is_opaque: bool,
    /// How many lines and curves it has.
    pub(crate) segments: usize,
    /// The same for graphics that look the same, wherever they are and however large.
    pub(crate) identity: u32,
    /// How many letters were drawn before it.
    pub(crate) order: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum GraphicKind {
    Area,
    Outline,
    /// An open line, with its start and its end.
    Stroke(Point, Point),
    Curved,
    /// With its file, if that can go into a book as it is.
    Image(Option<Arc<[u8]>>),
}

impl Graphic {
    pub(crate) fn is_image(&self) -> bool {
        matches!(self.kind, GraphicKind::Image(_))
    }
}

impl Marks {
    /// Whether images cover so much of the page that it is most likely a scan.
    pub(crate) fn is_picture(&self) -> bool {
        const SHARE_OF_PAGE: f64 = 0.6;
        let images = self.graphics.iter().filter(|graphic| graphic.is_image());
        images.map(|image| image.bounds.area()).sum::<f64>() > SHARE_OF_PAGE * self.bounds.area()
    }

    /// The place in the order of reading of what is drawn after so many letters.
    pub(super) fn reading_rank(&self, order: usize) -> usize {
        let stated = &self.ranks[..self.ranks.partition_point(|(start, _)| *start <= order)];
        stated.last().map_or(0, |(_, rank)| rank * (self.letters.len() + 1)) + order
    }
}
