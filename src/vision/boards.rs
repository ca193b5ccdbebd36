//! Finds every board in a picture that has several, or other things beside them.

use super::grey::Grey;
use super::grid::grids_in;
use super::picture::Bitmap;

/// A board's frame and coordinates lie within this many squares of it.
const MARGIN: f32 = 0.75;

/// The left, top, right and bottom edge of each whole board with its margin, in pixels, row by row.
pub(crate) fn board_areas(picture: &Bitmap) -> Vec<[u32; 4]> {
    let grey = Grey::of(&picture.0);
    let mut boards: Vec<[f32; 4]> = Vec::new();
    for grid in grids_in(&grey) {
        let corners = [(0.0, 0.0), (8.0, 0.0), (0.0, 8.0), (8.0, 8.0)]
            .map(|(column, row)| grid.point(column, row));
        let least =
            |axis: usize| corners.iter().map(|corner| corner[axis]).fold(f32::MAX, f32::min);
        let most = |axis: usize| corners.iter().map(|corner| corner[axis]).fold(f32::MIN, f32::max);
        boards.push([least(0), least(1), most(0), most(1)].map(|edge| edge * grey.scale));
    }
    boards.sort_by(|one, other| one[1].total_cmp(&other[1]));
    for row in boards.chunk_by_mut(|one, next| next[1] < one[1].midpoint(one[3])) {
        row.sort_by(|one, other| one[0].total_cmp(&other[0]));
    }
    let with_margin = |&[left, top, right, bottom]: &[f32; 4]| {
        let margin = MARGIN * (right - left) / 8.0;
        let (width, height) = picture.0.dimensions();
        [
            (left - margin) as u32,
            (top - margin) as u32,
            ((right + margin) as u32).min(width),
            ((bottom + margin) as u32).min(height),
        ]
    };
    boards.iter().map(with_margin).collect()
}
