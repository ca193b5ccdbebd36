//! Cuts the figurines out of a page.
//! Tesseract would make noise of each, and of the square after it.

use std::ops::Range;

use image::GrayImage;

use super::ink::{Blot, INK, intricacy, stroke_width};
use crate::document::symbol_like;
use crate::vision::{Network, men_in};

/// A figurine is so many times as high as a small letter.
const HEIGHTS: Range<f64> = 1.1..3.0;
/// Its width, over its height. Digits and most letters are narrower.
const SHAPES: Range<f64> = 0.68..1.45;
/// The least chance that the network must give its man.
const LIKELY: f32 = 0.4;
/// It reaches this many times as high as the digits and capitals beside it, or else is drawn with
/// lines of at most this share of their thickness.
const TALLER: f64 = 1.08;
const FINER: f64 = 0.7;
/// One that is no taller than a capital has a more intricate outline, and this share of its height.
const INTRICATE: f64 = 2.1;
const LOWEST: f64 = 0.78;
/// Letters of one word are no further apart than this share of its height.
const WITHIN_WORD: f64 = 0.25;
/// It hangs below its line by at most this share of its height. A `Q` hangs lower.
const DEEPEST: f64 = 0.14;
/// The letters within so many of its widths are its neighbours.
const REACH: u32 = 8;

/// Each figurine with its symbol. `usual_height` is that of a small letter.
pub(super) fn find_figurines(
    page: &GrayImage,
    blots: &[Blot],
    usual_height: f64,
    network: &Network,
) -> Vec<(Blot, char)> {
    let is_like_man = |blot: &&Blot| {
        HEIGHTS.contains(&(f64::from(blot.height()) / usual_height))
            && SHAPES.contains(&(f64::from(blot.width()) / f64::from(blot.height())))
    };
    let mut candidates: Vec<Blot> = Vec::new();
    for &blot in blots.iter().filter(is_like_man) {
        let whole = with_loose_parts(blot, blots, usual_height);
        if !candidates.iter().any(|known| known.has_middle_of(whole))
            && stands_out(whole, blots, page)
        {
            candidates.push(whole);
        }
    }
    let pictures: Vec<GrayImage> = candidates.iter().map(|blot| blot.cut_from(page)).collect();
    let men = men_in(&pictures, network).unwrap_or_default();
    let likely = candidates.into_iter().zip(men).filter(|(_, (_, chance))| *chance >= LIKELY);
    likely.map(|(blot, (role, _))| (blot, symbol_like(b"scan", Some(role)))).collect()
}

/// Whether a blot is unlike the letters of its line. The network knows only men, and would find
/// one in many a capital.
fn stands_out(blot: Blot, all: &[Blot], page: &GrayImage) -> bool {
    let middle = blot.top.midpoint(blot.bottom);
    let is_neighbour = |other: &&Blot| {
        (other.top..other.bottom).contains(&(middle + blot.height() / 8))
            && other.left.abs_diff(blot.left) < REACH * blot.width()
            && other.height() > blot.height() / 3
            && !blot.has_middle_of(**other)
            && f64::from(other.width()) < SHAPES.end * f64::from(other.height())
    };
    let neighbours: Vec<Blot> = all.iter().filter(is_neighbour).copied().collect();
    let sorted = |measure: &dyn Fn(Blot) -> f64| {
        let mut values: Vec<f64> = neighbours.iter().copied().map(measure).collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let Some(&baseline) = sorted(&|own| own.bottom.into()).get(neighbours.len() / 3) else {
        return false;
    };
    // Only a letter that is narrow is surely no figurine itself.
    let reach = |own: Blot| {
        if own.width() * 4 < own.height() * 3 { baseline - f64::from(own.top) } else { 0.0 }
    };
    let tallest = sorted(&reach).last().copied().unwrap_or_default();
    let own_reach = baseline - f64::from(blot.top);
    let is_finer = || {
        let usual = sorted(&|own| stroke_width(page, own, INK))[neighbours.len() / 2];
        own_reach >= tallest && stroke_width(page, blot, INK) < FINER * usual
    };
    let is_intricate = || own_reach > LOWEST * tallest && intricacy(page, blot, INK) > INTRICATE;
    // A wide `h` is as tall as a figurine, and two letters that touch are as intricate.
    let gap = (WITHIN_WORD * f64::from(blot.height())) as u32;
    let is_within_word =
        neighbours.iter().any(|own| own.left < blot.left && own.right + gap > blot.left);
    tallest > own_reach / 2.0
        && !is_within_word
        && (f64::from(blot.bottom) - baseline).abs() < DEEPEST * f64::from(blot.height())
        && (own_reach > TALLER * tallest || is_finer() || is_intricate())
}

/// The cross of a king or the foot of a bishop may not touch the rest.
fn with_loose_parts(blot: Blot, all: &[Blot], usual_height: f64) -> Blot {
    /// As a share of a small letter's height.
    const GAP: f64 = 0.12;
    let reach = (GAP * usual_height).ceil() as u32;
    let is_part = |other: &&Blot| {
        (blot.left..blot.right).contains(&other.left.midpoint(other.right))
            && other.bottom + reach >= blot.top
            && other.top <= blot.bottom + reach
            && other.height() < blot.height() / 2
            && other.width() <= blot.width() + reach
    };
    all.iter().filter(is_part).fold(blot, |whole, part| whole.union(*part))
}
