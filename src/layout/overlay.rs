//! The arrows and marks that are drawn over a board of glyphs.

use std::collections::HashMap;
use std::ops::Range;

use kurbo::{Affine, Point, Rect};

use super::marks::{Graphic, GraphicKind, PAPER};
use crate::document::{GridMark, GridOverlay};

/// A colour that fills this many squares is that of the board itself.
const MANY_SQUARES: usize = 16;
/// The rest are in squares.
const BOARD: Rect = Rect::new(0.0, 0.0, 8.0, 8.0);
/// A shorter shape is a speck, and a longer one a frame, a background or a line between squares.
const LENGTHS: Range<f64> = 0.05..7.8;
/// A mark on one square is in this range of sizes, and this near its middle.
const MARK_SIZES: Range<f64> = 0.6..1.2;
const MARK_OFFSET: f64 = 0.1;
/// An arrow ends this near the middle of its squares.
const ARROW_OFFSET: f64 = 0.4;
/// A shorter shaft shows no direction.
const SHORTEST_SHAFT: f64 = 0.15;
/// Its head is smaller than the first of these, and within the second of the end of its shaft.
const LARGEST_HEAD: f64 = 0.8;
const HEAD_GAP: f64 = 0.1;

/// `corner` is the upper left one of the squares, and `pitch` the side of each.
pub(super) fn overlay_of(graphics: &[Graphic], corner: Point, pitch: f64) -> GridOverlay {
    let to_squares = Affine::scale(pitch.recip()) * Affine::translate(-corner.to_vec2());
    let placed = graphics.iter().map(|graphic| transformed(graphic, to_squares)).collect();
    let (heads, shapes): (Vec<_>, Vec<_>) =
        without_board(placed).into_iter().partition(may_be_head);
    let mut overlay = GridOverlay::default();
    let mut is_used = vec![false; heads.len()];
    for shape in &shapes {
        let ends = match shape.kind {
            GraphicKind::Stroke(start, end) => arrow(start, end, &heads, &mut is_used),
            _ => marked_square(shape),
        };
        add(&mut overlay, shape, ends);
    }
    for (head, _) in heads.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        add(&mut overlay, head, marked_square(head));
    }
    overlay.marks.dedup_by_key(|mark| (mark.from, mark.to));
    overlay
}

/// `ends` are the squares that a shape marks, if that is clear.
fn add(overlay: &mut GridOverlay, shape: &Graphic, ends: Option<[Point; 2]>) {
    match ends.map(|ends| ends.map(|point| [point.x as usize, point.y as usize])) {
        Some([from, to]) => overlay.marks.push(GridMark { from, to, colour: shape.colour }),
        // A white patch only clears the way for a glyph.
        None if shape.colour == PAPER => {}
        None => overlay.has_more = true,
    }
}

fn transformed(graphic: &Graphic, transform: Affine) -> Graphic {
    let kind = match graphic.kind {
        GraphicKind::Stroke(start, end) => GraphicKind::Stroke(transform * start, transform * end),
        ref other => other.clone(),
    };
    Graphic { bounds: transform.transform_rect_bbox(graphic.bounds), kind, ..*graphic }
}

/// Leaves out the frame and the colours of the squares.
fn without_board(mut graphics: Vec<Graphic>) -> Vec<Graphic> {
    let is_area = |graphic: &Graphic| matches!(graphic.kind, GraphicKind::Area);
    let mut uses: HashMap<[u8; 3], usize> = HashMap::new();
    for area in graphics.iter().filter(|graphic| is_area(graphic)) {
        *uses.entry(area.colour).or_default() += 1;
    }
    graphics.retain(|graphic| {
        BOARD.contains(graphic.bounds.center())
            && LENGTHS.contains(&graphic.bounds.size().max_side())
            && !(is_area(graphic) && uses[&graphic.colour] >= MANY_SQUARES)
    });
    graphics
}

fn may_be_head(graphic: &Graphic) -> bool {
    graphic.segments > 1 && graphic.bounds.size().max_side() < LARGEST_HEAD
}

/// How far a point is from the middle of its square, across or down.
fn off_centre(point: Point) -> f64 {
    let offset = point - point.floor();
    (offset.x - 0.5).abs().max((offset.y - 0.5).abs())
}

fn marked_square(shape: &Graphic) -> Option<[Point; 2]> {
    let (size, middle) = (shape.bounds.size(), shape.bounds.center());
    let is_mark = !matches!(shape.kind, GraphicKind::Stroke(..))
        && size.min_side() > MARK_SIZES.start
        && size.max_side() < MARK_SIZES.end
        && off_centre(middle) < MARK_OFFSET;
    is_mark.then_some([middle; 2])
}

/// The tail and the tip of the arrow with this shaft. The shaft stops short of the tip, and that
/// of an arrow to the next square may not even leave its own.
fn arrow(start: Point, end: Point, heads: &[Graphic], is_used: &mut [bool]) -> Option<[Point; 2]> {
    let mut ends = [start, end];
    // A line may have been drawn from its head to its tail.
    for (tail, neck) in [(start, end), (end, start)] {
        let direction = (neck - tail).normalize();
        let is_at_neck = |index: &usize| {
            let head = heads[*index].bounds;
            head.inflate(HEAD_GAP, HEAD_GAP).contains(neck)
                && head.center().distance(neck) <= head.center().distance(tail)
        };
        let own: Vec<usize> = (0..heads.len()).filter(is_at_neck).collect();
        let Some(&first) = own.first() else { continue };
        let Rect { x0, y0, x1, y1 } = heads[first].bounds;
        let corners = [(x0, y0), (x0, y1), (x1, y0), (x1, y1)].map(Point::from);
        let length = corners.iter().map(|&own| (own - neck).dot(direction)).fold(0.0, f64::max);
        ends = [tail, neck + direction * length];
        for index in own {
            is_used[index] = true;
        }
        break;
    }
    let is_clear = ends.iter().all(|&own| BOARD.contains(own) && off_centre(own) < ARROW_OFFSET);
    let has_direction = start.distance(end) > SHORTEST_SHAFT;
    (is_clear && has_direction && ends[0].floor() != ends[1].floor()).then_some(ends)
}
