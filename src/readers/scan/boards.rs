//! Finds the boards and the other pictures on a page.

use image::GrayImage;
use image::imageops::thumbnail;

use super::ink::{Blot, INK, blots};
use crate::vision::{Bitmap, board_areas};

/// Pictures are looked for on a copy of about this height, on which hatching is grey.
const WORKING_HEIGHT: u32 = 900;
/// Anything darker is ink on that copy, even the palest squares of a board.
const PALEST_INK: u8 = 236;
/// A picture's shorter side is at least the page's height over this.
const SMALLEST: u32 = 16;
/// A picture that is no board has ink on at least this share of its area. A frame has less.
const LEAST_INK: f64 = 0.6;

/// The area of each board with its coordinates, and of each other picture.
pub(super) fn picture_areas(page: &GrayImage) -> Vec<Blot> {
    let factor = (page.height() / WORKING_HEIGHT).max(1);
    let small = thumbnail(page, (page.width() / factor).max(1), (page.height() / factor).max(1));
    let mut large = blots(&small, PALEST_INK);
    large.retain(|blot| blot.width().min(blot.height()) * SMALLEST >= small.height());
    large.sort_by_key(|blot| std::cmp::Reverse(blot.width() * blot.height()));
    let mut areas: Vec<Blot> = Vec::new();
    for blot in large {
        let [left, top, right, bottom] =
            [blot.left, blot.top, blot.right, blot.bottom].map(|edge| edge * factor);
        let own = Blot { left, top, right, bottom };
        if areas.iter().any(|known| known.has_middle_of(own) && known.width() >= own.width()) {
            continue;
        }
        let around = own.widened(own.width().min(own.height()) / 8, page);
        let known = areas.len();
        for [left, top, right, bottom] in board_areas(&Bitmap::from(around.cut_from(page))) {
            let (x, y) = (around.left, around.top);
            let board = Blot { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
            if !areas.iter().any(|other| other.has_middle_of(board)) {
                areas.push(without_text(board, page));
            }
        }
        let ink = blot.cut_from(&small).iter().filter(|&&pixel| pixel < PALEST_INK).count();
        if areas.len() == known
            && ink as f64 > LEAST_INK * f64::from(blot.width() * blot.height())
            && is_halftone(own, page)
        {
            areas.push(own);
        }
    }
    areas
}

/// Whether a good part of an area is grey. Close print is dark from afar, but only black and white.
fn is_halftone(area: Blot, page: &GrayImage) -> bool {
    const GREYS: std::ops::Range<u8> = 60..200;
    let pixels = area.cut_from(page);
    pixels.iter().filter(|pixel| GREYS.contains(*pixel)).count() * 3 > pixels.len()
}

/// Draws the top and the bottom of a board's margin in, where they cut through a line of text.
fn without_text(mut board: Blot, page: &GrayImage) -> Blot {
    // The margin is three quarters of a square, on a board of nine and a half.
    let margin = board.height() * 3 / 38;
    let is_clear =
        |row: &u32| (board.left..board.right).all(|column| page.get_pixel(column, *row)[0] >= INK);
    let top = (board.top..board.top + margin).find(is_clear);
    let bottom = (board.bottom - margin..board.bottom).rev().find(is_clear);
    board.top = top.unwrap_or(board.top);
    board.bottom = bottom.unwrap_or(board.bottom);
    board
}
