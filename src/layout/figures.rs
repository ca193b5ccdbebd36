//! Gathers the shapes and images of a page into figures,
//! and tells those from rules and backgrounds.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Rect;

use super::fault::SheetFault;
use super::marks::{Graphic, GraphicKind, PAPER};
use super::word::{KERNING, PlacedWord};
use crate::document::symbol_for;

/// These are in points. A smaller drawing is a sign or an ornament, and so is a smaller image.
const SMALLEST_DRAWING: f64 = 36.0;
const SMALLEST_IMAGE: f64 = 20.0;
const THICKEST_RULE: f64 = 1.5;
/// Shapes this near each other are parts of one thing.
const TOUCHING: f64 = 1.0;
/// A drawing of fewer shapes, and of fewer lines and curves, is a frame or a box.
const FEWEST_SHAPES: usize = 12;
const FEWEST_SEGMENTS: usize = 60;
/// A shape with more lines than a rectangle may be a letter.
const SEGMENTS_OF_RECTANGLE: usize = 5;
/// With this many such shapes that belong to nothing,
/// a page has text that was turned into outlines.
const FEWEST_OUTLINES: usize = 20;
/// A shape that holds more words than this is behind text. A picture may have a stamp or a title
/// on it, and so is behind text only with more than the second.
const MOST_WORDS: usize = 4;
const MOST_WORDS_ON_PICTURE: usize = 40;
/// Bounds the work on a page of scattered dots.
const MOST_GROUPS: usize = 2000;

#[derive(Debug)]
pub(super) struct GraphicGroup {
    pub(super) bounds: Rect,
    pub(super) order: usize,
    /// The file of its image, if it is that and no more.
    pub(super) file: Option<Arc<[u8]>>,
    shapes: usize,
    /// Of the shapes that are no plain lines or rectangles.
    segments: usize,
    images: usize,
    identity: u32,
}

impl GraphicGroup {
    fn of(graphic: &Graphic) -> Self {
        let is_plain = graphic.segments <= SEGMENTS_OF_RECTANGLE
            && !matches!(graphic.kind, GraphicKind::Curved);
        Self {
            bounds: graphic.bounds,
            order: graphic.order,
            file: if let GraphicKind::Image(file) = &graphic.kind { file.clone() } else { None },
            shapes: 1,
            segments: if is_plain { 0 } else { graphic.segments },
            images: usize::from(graphic.is_image()),
            identity: graphic.identity,
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.order = self.order.min(other.order);
        self.file = None;
        self.shapes += other.shapes;
        self.segments += other.segments;
        self.images += other.images;
        self.identity = self.identity.wrapping_add(other.identity);
    }

    /// Whether it is about as high as a letter of `word`, and level with it.
    fn fits_line_of(&self, word: &PlacedWord) -> bool {
        /// In ems.
        const HEIGHTS: Range<f64> = 0.5..1.8;
        HEIGHTS.contains(&(self.bounds.height() / word.size))
            && (word.bounds().center().y - self.bounds.center().y).abs() < word.size / 2.0
    }

    fn is_figure(&self, words: &[PlacedWord]) -> bool {
        let size = self.bounds.size();
        if self.images > 0 {
            return size.min_side() >= SMALLEST_IMAGE;
        }
        // A title in outlines is wide and low.
        let is_intricate = self.segments >= FEWEST_SEGMENTS && size.max_side() >= SMALLEST_DRAWING;
        (is_intricate || size.min_side() >= SMALLEST_DRAWING && self.shapes >= FEWEST_SHAPES)
            && words_in(self.bounds, words) <= MOST_WORDS
    }
}

fn words_in(area: Rect, words: &[PlacedWord]) -> usize {
    words.iter().filter(|word| !word.is_one_sign() && area.contains(word.bounds().center())).count()
}

/// Returns the figures, which take the single signs in and around them out of `words`. A small
/// drawing that touches a word, or a small image among words, becomes a symbol.
pub(super) fn find_figures(
    graphics: &[Graphic],
    words: &mut Vec<PlacedWord>,
    faults: &mut Vec<SheetFault>,
) -> Vec<GraphicGroup> {
    let (mut figures, mut symbols, mut outlines) = (Vec::new(), Vec::new(), 0);
    for mut group in groups(graphics, words, faults) {
        let may_be_letter = group.images + group.segments > 0;
        if may_be_letter && let Some(symbol) = join_as_letter(&group, words) {
            symbols.push(symbol);
        } else if group.is_figure(words) {
            take_signs(&mut group, words);
            figures.push(group);
        } else if let Some(symbol) = join_as_word(&group, words) {
            symbols.push(symbol);
        } else if may_be_letter && group.bounds.height() < SMALLEST_DRAWING {
            outlines += group.shapes;
        }
    }
    words.append(&mut symbols);
    faults.extend((outlines >= FEWEST_OUTLINES).then_some(SheetFault::OutlinedText));
    figures
}

fn groups(
    graphics: &[Graphic],
    words: &[PlacedWord],
    faults: &mut Vec<SheetFault>,
) -> Vec<GraphicGroup> {
    let mut groups: Vec<GraphicGroup> = Vec::new();
    for graphic in graphics {
        let bounds = graphic.bounds;
        let is_large = bounds.size().min_side() >= SMALLEST_DRAWING;
        // Word shades each line of a paragraph by itself, be it only in white.
        let is_long = bounds.width() >= SMALLEST_DRAWING.max(2.0 * bounds.height());
        let is_paper = matches!(graphic.kind, GraphicKind::Area)
            && (graphic.colour == PAPER && (is_large || is_long)
                || is_long && graphic.is_opaque && words_in(bounds, words) > 0);
        let is_rule = bounds.height() < THICKEST_RULE && bounds.width() > SMALLEST_DRAWING;
        if is_paper || is_rule || groups.len() > MOST_GROUPS {
            continue;
        }
        let most_words = if graphic.is_image() { MOST_WORDS_ON_PICTURE } else { MOST_WORDS };
        if is_large && words_in(bounds, words) > most_words {
            if graphic.is_image() && !faults.contains(&SheetFault::PictureBehindText) {
                faults.push(SheetFault::PictureBehindText);
            }
            continue;
        }
        let mut group = GraphicGroup::of(graphic);
        let joins = |group: &GraphicGroup, other: &GraphicGroup| {
            other.bounds.overlaps(group.bounds.inflate(TOUCHING, TOUCHING))
                && !(is_large && are_two_pictures(graphic, other))
        };
        while let Some(index) = groups.iter().rposition(|other| joins(&group, other)) {
            group.absorb(&groups.remove(index));
        }
        groups.push(group);
    }
    groups
}

/// Two square pictures that touch are still two, but the strips of one picture are not square.
fn are_two_pictures(graphic: &Graphic, other: &GraphicGroup) -> bool {
    /// As shares of its area and of its height.
    const MOST_OVERLAP: f64 = 0.1;
    const NEARLY_SQUARE: f64 = 0.3;
    let bounds = graphic.bounds;
    graphic.is_image()
        && other.images > 0
        && bounds.intersect(other.bounds).area() < MOST_OVERLAP * bounds.area()
        && (bounds.aspect_ratio_width() - 1.0).abs() < NEARLY_SQUARE
}

/// Coordinates, and men that are characters, are a part of the picture.
fn take_signs(figure: &mut GraphicGroup, words: &mut Vec<PlacedWord>) {
    const FEWEST_IN_LINE: usize = 6;
    /// Coordinates stand within about a square of their board.
    const SHARE_OF_WIDTH: f64 = 0.1;
    let Rect { x0, y0, x1, y1 } = figure.bounds;
    let reach = figure.bounds.width() * SHARE_OF_WIDTH;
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
                figure.bounds = figure.bounds.union(sign.bounds());
                figure.file = None;
            }
        }
    }
}

/// The word that a drawing is, if it has the size of a letter and touches the text of a line.
fn join_as_letter(group: &GraphicGroup, words: &mut [PlacedWord]) -> Option<PlacedWord> {
    /// Both are in ems.
    const GAPS: Range<f64> = -0.1..0.25;
    const WIDEST: f64 = 1.8;
    let Rect { x0, x1, .. } = group.bounds;
    let is_in_line = |word: &PlacedWord| group.fits_line_of(word) && x1 - x0 < WIDEST * word.size;
    let text = symbol_for(&group.identity.to_le_bytes()).into();
    let follows =
        |word: &PlacedWord| is_in_line(word) && GAPS.contains(&((word.left - x1) / word.size));
    if let Some(next) = words.iter_mut().find(|word| follows(word)) {
        // The space of `2.♘f3 ♘c6` that the file draws before `c6` stands before the knight.
        let symbol = PlacedWord { text, left: x0, right: next.left, ..next.clone() };
        next.is_spaced = false;
        return Some(symbol);
    }
    let before = words
        .iter()
        .find(|word| is_in_line(word) && GAPS.contains(&((x0 - word.right) / word.size)))?;
    Some(PlacedWord { text, left: x0, right: x1, is_spaced: false, ..before.clone() })
}

/// The word that a small image is, if it stands in a line between spaces, as in `the ♘ is strong`.
fn join_as_word(group: &GraphicGroup, words: &[PlacedWord]) -> Option<PlacedWord> {
    /// In ems.
    const WIDEST_SPACE: f64 = 1.0;
    let Rect { x0, x1, .. } = group.bounds;
    let is_neighbour = |word: &&PlacedWord| {
        let gap = (word.left - x1).max(x0 - word.right) / word.size;
        group.images > 0 && group.fits_line_of(word) && (-KERNING..WIDEST_SPACE).contains(&gap)
    };
    let neighbour = words.iter().find(is_neighbour)?;
    let text = symbol_for(&group.identity.to_le_bytes()).into();
    Some(PlacedWord { text, left: x0, right: x1, is_spaced: false, ..neighbour.clone() })
}
