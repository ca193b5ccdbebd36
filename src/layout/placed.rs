//! The things on a page while it is being cut, and the bands in which they stand.

use kurbo::Rect;

use super::line::{PageLine, lines_of};
use super::sheet::PlacedFigure;
use super::word::PlacedWord;

/// In ems. A wider gap across the page is more than the space between two lines.
pub(super) const CLEAR_GAP: f64 = 1.2;

pub(super) enum PagePart {
    Word(PlacedWord),
    Figure(Box<PlacedFigure>),
    Rule,
}

pub(super) struct Placed {
    pub(super) bounds: Rect,
    pub(super) part: PagePart,
}

/// What stands side by side, with no gap across the page between any of it.
pub(super) type Band = Vec<Placed>;

impl Placed {
    pub(super) fn order(&self) -> Option<usize> {
        match &self.part {
            PagePart::Word(word) => Some(word.order),
            PagePart::Figure(figure) => Some(figure.order),
            PagePart::Rule => None,
        }
    }

    pub(super) fn word(&self) -> Option<&PlacedWord> {
        if let PagePart::Word(word) = &self.part { Some(word) } else { None }
    }

    pub(super) fn is_figure(&self) -> bool {
        matches!(self.part, PagePart::Figure(_))
    }
}

pub(super) fn bounds_of<'a>(all: impl IntoIterator<Item = &'a Placed>) -> Rect {
    all.into_iter()
        .map(|placed| placed.bounds)
        .reduce(|one, other| one.union(other))
        .unwrap_or_default()
}

pub(super) fn lines_in<'a>(all: impl IntoIterator<Item = &'a Placed>) -> Vec<PageLine> {
    lines_of(all.into_iter().filter_map(Placed::word).cloned().collect())
}

/// From the top.
pub(super) fn bands(mut all: Vec<Placed>) -> Vec<Band> {
    /// In points. Lines that are set solid may overlap by this much.
    const OVERLAP: f64 = 0.5;
    all.sort_by(|one, other| one.bounds.y0.total_cmp(&other.bounds.y0));
    let (mut bands, mut bottom): (Vec<Band>, f64) = (Vec::new(), f64::MIN);
    for placed in all {
        let starts_band = placed.bounds.y0 >= bottom - OVERLAP;
        bottom = bottom.max(placed.bounds.y1);
        match bands.last_mut() {
            Some(band) if !starts_band => band.push(placed),
            _ => bands.push(vec![placed]),
        }
    }
    bands
}

/// The free height between two bands, in points.
pub(super) fn gap_between(above: &Band, below: &Band) -> f64 {
    bounds_of(below).y0 - bounds_of(above).y1
}
