//! What a person sees of the letters on a page: not those under a black bar or white on white,
//! and those with a line through them as struck out.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::marks::{Graphic, GraphicKind, Letter, Marks, PAPER};
use crate::structure::{RunLook, Style};

/// Colours that differ by no more than this in red, green and blue look the same.
const SAME_COLOUR: u8 = 10;
/// In points. Nobody can read smaller type.
const SMALLEST_TYPE: f64 = 1.0;
/// The middle of a small letter is so many ems above its baseline.
const MIDDLE: f64 = 0.3;
/// A cover hides a letter if it reaches so many ems above and below its middle.
const COVER_REACH: f64 = 0.2;
/// A line strikes a letter out if it is thinner than this, and this near its middle, in ems.
const STRIKE_REACH: f64 = 0.17;
/// In points. The page is cut into strips of this height, so that a letter meets few graphics.
const STRIP: f64 = 24.0;
/// Bounds the work on a page with a great many shapes in one strip.
const MOST_IN_STRIP: usize = 512;

/// What has become of a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Shown,
    Struck,
    /// Something is drawn over it, or it leaves no ink.
    Hidden,
    /// It has the colour of what is behind it. In a board, such a glyph may be the ground of a man.
    Blended,
}

pub(super) fn sights(marks: &Marks) -> Vec<Visibility> {
    let strip_of = |y: f64| (y.clamp(0.0, marks.bounds.y1.max(0.0)) / STRIP).min(1e3) as usize;
    let mut strips: Vec<Vec<&Graphic>> = vec![Vec::new(); strip_of(marks.bounds.y1) + 1];
    for graphic in &marks.graphics {
        for strip in &mut strips[strip_of(graphic.bounds.y0)..=strip_of(graphic.bounds.y1)] {
            if strip.len() < MOST_IN_STRIP {
                strip.push(graphic);
            }
        }
    }
    let sight = |(index, letter): (usize, &Letter)| {
        let near = if letter.degrees == 0 { &strips[strip_of(middle(letter).y)][..] } else { &[] };
        match sight_of(letter, index, near) {
            // The place of a turned letter is not known here,
            // and so neither is what lies behind it.
            Visibility::Blended if letter.degrees != 0 && !marks.graphics.is_empty() => {
                Visibility::Shown
            }
            Visibility::Blended if is_on_other_letter(letter, &marks.letters[..index]) => {
                Visibility::Shown
            }
            sight => sight,
        }
    };
    marks.letters.iter().enumerate().map(sight).collect()
}

fn middle(letter: &Letter) -> Point {
    Point::new(letter.left.midpoint(letter.right), letter.baseline - MIDDLE * letter.size)
}

/// `index` is the letter's place in the order of drawing.
fn sight_of(letter: &Letter, index: usize, near: &[&Graphic]) -> Visibility {
    let (centre, reach) = (middle(letter), COVER_REACH * letter.size);
    let core = Rect::new(centre.x, centre.y - reach, centre.x, centre.y + reach);
    let covers = |graphic: &&Graphic| {
        graphic.order > index && graphic.is_opaque && graphic.bounds.contains_rect(core)
    };
    if letter.size < SMALLEST_TYPE || near.iter().any(covers) {
        return Visibility::Hidden;
    }
    let is_under = |graphic: &&&Graphic| graphic.bounds.contains_rect(core);
    let Some(colour) = letter.colour else { return Visibility::Hidden };
    let is_filled = |graphic: &&&Graphic| {
        graphic.order <= index
            && !matches!(graphic.kind, GraphicKind::Outline | GraphicKind::Stroke(..))
    };
    let ground = match near.iter().filter(is_filled).rfind(is_under) {
        None => Some(PAPER),
        Some(area) => (area.is_opaque && !area.is_image()).then_some(area.colour),
    };
    if ground
        .is_some_and(|ground| (0..3).all(|part| ground[part].abs_diff(colour[part]) <= SAME_COLOUR))
    {
        return Visibility::Blended;
    }
    let strikes = |graphic: &&Graphic| {
        let (line, reach) = (graphic.bounds, STRIKE_REACH * letter.size);
        line.height() < reach
            && (line.center().y - centre.y).abs() < reach
            && (line.x0..line.x1).contains(&centre.x)
            && line.width() > MIDDLE * letter.size
            && graphic.colour != PAPER
            && !graphic.is_image()
    };
    if near.iter().any(strikes) { Visibility::Struck } else { Visibility::Shown }
}

/// A white digit may stand on a black disc that is a glyph.
fn is_on_other_letter(letter: &Letter, earlier: &[Letter]) -> bool {
    const LOOKED_AT: usize = 3;
    earlier.iter().rev().take(LOOKED_AT).any(|other| {
        other.colour != letter.colour
            && (other.left..other.right).contains(&middle(letter).x)
            && (other.baseline - letter.baseline).abs() < other.size / 2.0
            && !other.symbol.is_alphanumeric()
            && !other.symbol.is_whitespace()
    })
}

/// Gives the letters that are struck out a look that says so.
pub(super) fn mark_struck(marks: &mut Marks, sights: &[Visibility]) {
    let plain_looks = marks.looks.len();
    if sights.contains(&Visibility::Struck) {
        let struck =
            |look: &Arc<RunLook>| RunLook { other: Some(Style::Deleted), ..(**look).clone() };
        let struck: Vec<_> = marks.looks.iter().map(struck).map(Arc::new).collect();
        marks.looks.extend(struck);
    }
    for (letter, sight) in marks.letters.iter_mut().zip(sights) {
        if *sight == Visibility::Struck {
            letter.look += plain_looks;
        }
    }
}
