//! Gathers the shapes and images of a page into figures, and tells those from rules and backgrounds.

use std::sync::Arc;

use hayro::kurbo::Rect;

use super::content::{Graphic, GraphicKind};
use super::word::PlacedWord;

/// In points. Anything smaller is a sign or an ornament.
const SMALLEST_FIGURE: f64 = 36.0;
/// A drawing of fewer shapes is a frame or a box.
const FEWEST_SHAPES: usize = 12;
/// What holds more words than this is behind text.
const MOST_WORDS: usize = 4;
/// Bounds the work on a page of scattered dots.
const MOST_GROUPS: usize = 2000;

#[derive(Debug)]
pub(super) struct GraphicGroup {
    pub(super) bounds: Rect,
    pub(super) order: usize,
    /// The file of its image, if it is that and no more.
    pub(super) file: Option<Arc<[u8]>>,
    shapes: usize,
    curves: usize,
    images: usize,
}

impl GraphicGroup {
    fn absorb(&mut self, other: Self) {
        (self.bounds, self.order, self.file) =
            (self.bounds.union(other.bounds), self.order.min(other.order), None);
        self.shapes += other.shapes;
        self.curves += other.curves;
        self.images += other.images;
    }
}

fn words_in(area: Rect, words: &[PlacedWord]) -> usize {
    words.iter().filter(|word| !word.is_one_sign() && area.contains(word.bounds().center())).count()
}

/// Returns the figures, which take the single signs in and around them out of `words`. A small
/// drawing that touches a word may be a letter of it, and becomes U+FFFD.
pub(super) fn find_figures(graphics: &[Graphic], words: &mut Vec<PlacedWord>) -> Vec<GraphicGroup> {
    let mut figures = Vec::new();
    for mut group in groups(graphics, words) {
        let size = group.bounds.size();
        if size.min_side() >= SMALLEST_FIGURE
            && (group.images > 0 || group.shapes >= FEWEST_SHAPES)
            && words_in(group.bounds, words) <= MOST_WORDS
        {
            take_signs(&mut group, words);
            figures.push(group);
        } else if group.images + group.curves > 0 {
            words.extend(as_letter(&group, words));
        }
    }
    figures
}

fn groups(graphics: &[Graphic], words: &[PlacedWord]) -> Vec<GraphicGroup> {
    let mut groups: Vec<GraphicGroup> = Vec::new();
    for Graphic { bounds, kind, colour, order } in graphics {
        let is_large = bounds.size().min_side() >= SMALLEST_FIGURE;
        let is_paper = is_large && matches!(kind, GraphicKind::Area) && *colour == [255; 3];
        let is_rule = bounds.size().min_side() < 1.5 && bounds.width() > SMALLEST_FIGURE;
        if is_paper
            || is_rule
            || is_large && words_in(*bounds, words) > MOST_WORDS
            || groups.len() > MOST_GROUPS
        {
            continue;
        }
        let (file, images) =
            if let GraphicKind::Image(file) = kind { (file.clone(), 1) } else { (None, 0) };
        let curves = usize::from(matches!(kind, GraphicKind::Curved));
        let mut group =
            GraphicGroup { bounds: *bounds, order: *order, file, shapes: 1, curves, images };
        // Two whole pictures that touch are still two.
        let is_apart = |other: &GraphicGroup| {
            images > 0
                && is_large
                && other.images > 0
                && bounds.intersect(other.bounds).area() < 0.1 * bounds.area()
                && (bounds.aspect_ratio_width() - 1.0).abs() < 0.3
        };
        while let Some(index) = groups.iter().rposition(|other| {
            other.bounds.overlaps(group.bounds.inflate(1.0, 1.0)) && !is_apart(other)
        }) {
            group.absorb(groups.remove(index));
        }
        groups.push(group);
    }
    groups
}

/// Coordinates, and men that are characters, are a part of the picture.
fn take_signs(figure: &mut GraphicGroup, words: &mut Vec<PlacedWord>) {
    const FEWEST_IN_LINE: usize = 6;
    let Rect { x0, y0, x1, y1 } = figure.bounds;
    let reach = figure.bounds.width() / 10.0;
    let sides = [
        Rect::new(x0 - reach, y0, x0, y1),
        Rect::new(x1, y0, x1 + reach, y1),
        Rect::new(x0, y0 - reach, x1, y0),
        Rect::new(x0, y1, x1, y1 + reach),
    ];
    for (area, fewest) in
        [(figure.bounds, 0)].into_iter().chain(sides.map(|side| (side, FEWEST_IN_LINE)))
    {
        let is_there =
            |word: &PlacedWord| word.is_one_sign() && area.contains(word.bounds().center());
        if words.iter().filter(|word| is_there(word)).count() >= fewest
            && (fewest == 0 || words_in(area, words) == 0)
        {
            for sign in words.extract_if(.., |word| is_there(word)) {
                (figure.bounds, figure.file) = (figure.bounds.union(sign.bounds()), None);
            }
        }
    }
}

fn as_letter(group: &GraphicGroup, words: &[PlacedWord]) -> Option<PlacedWord> {
    let Rect { x0, x1, .. } = group.bounds;
    let is_next = |word: &&PlacedWord| {
        (-0.1..0.25).contains(&((word.left - x1) / word.size))
            && (0.5..1.8).contains(&(group.bounds.height() / word.size))
            && x1 - x0 < 1.8 * word.size
            && (word.bounds().center().y - group.bounds.center().y).abs() < word.size / 2.0
    };
    let next = words.iter().find(is_next)?;
    Some(PlacedWord {
        text: char::REPLACEMENT_CHARACTER.into(),
        left: x0,
        right: next.left,
        ..next.clone()
    })
}
