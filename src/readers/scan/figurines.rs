//! Cuts the figurines out of a page. Tesseract would make noise of each, and of the square after it.

use image::GrayImage;

use super::ink::Blot;
use crate::document::symbol_like;
use crate::vision::{Network, men_in};

/// A figurine is so many times as high as a small letter.
const HEIGHTS: std::ops::Range<f64> = 1.35..2.8;
/// Its width, over its height.
const SHAPES: std::ops::Range<f64> = 0.62..1.45;
/// The least chance that the network must give its man.
const LIKELY: f32 = 0.6;

/// Each figurine with its symbol. `usual_height` is that of most letters.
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
        if !candidates.iter().any(|known| known.has_middle_of(whole)) {
            candidates.push(whole);
        }
    }
    let pictures: Vec<GrayImage> = candidates.iter().map(|blot| blot.cut_from(page)).collect();
    let men = men_in(&pictures, network).unwrap_or_default();
    let likely = candidates.into_iter().zip(men).filter(|(_, (_, chance))| *chance >= LIKELY);
    likely.map(|(blot, (role, _))| (blot, symbol_like(b"scan", Some(role)))).collect()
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
