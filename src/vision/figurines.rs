//! Which man a figurine shows, by its look alone.

use image::GrayImage;
use image::imageops::{FilterType, resize};
use kurbo::{BezPath, PathEl, Shape};
#[cfg(feature = "pictures")]
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use shakmaty::Role;

use super::network::{Network, Occupant, TILE};
use crate::error::Result;

/// The shares of a square's height that a figurine is drawn to fill. It must look the same at each.
const SIZES: [f32; 3] = [0.68, 0.76, 0.84];

/// The man in each picture, which is cut close around its ink, and the least of the network's
/// chances for that.
pub(crate) fn men_in(pictures: &[GrayImage], network: &Network) -> Result<Vec<(Role, f32)>> {
    let pixels = pictures.iter().flat_map(|picture| SIZES.map(|size| on_square(picture, size)));
    let looks = network.run(pixels.flatten().collect())?;
    let best = |looks: &[super::network::SquareScores]| {
        let chance = |role: Role| {
            let of_both = |chances: &[f32]| {
                shakmaty::Color::ALL
                    .iter()
                    .map(|&side| chances[Occupant::of(Some(role.of(side))).0])
                    .sum()
            };
            looks.iter().map(|look| of_both(&look.chances)).fold(1.0, f32::min)
        };
        let chances = Role::ALL.map(|role| (role, chance(role)));
        chances.into_iter().fold(chances[0], |best, own| if own.1 > best.1 { own } else { best })
    };
    Ok(looks.chunks(SIZES.len()).map(best).collect())
}

/// The pixels of a light square with the picture in its middle.
fn on_square(picture: &GrayImage, size: f32) -> Vec<f32> {
    let scale = size * TILE as f32 / picture.width().max(picture.height()) as f32;
    let [width, height] = [picture.width(), picture.height()]
        .map(|side| ((side as f32 * scale).round() as u32).max(1));
    let [left, top] = [width, height].map(|side| (TILE - side as usize) / 2);
    let mut square = vec![1.0; TILE * TILE];
    for (x, y, pixel) in resize(picture, width, height, FilterType::Triangle).enumerate_pixels() {
        square[(top + y as usize) * TILE + left + x as usize] = f32::from(pixel[0]) / 127.5 - 1.0;
    }
    square
}

/// A glyph in black on white. Its outline counts upwards, as those of fonts do.
#[cfg(feature = "pictures")]
pub(crate) fn drawn(outline: &BezPath) -> Option<GrayImage> {
    /// In pixels.
    const LONGER_SIDE: f64 = 96.0;
    let bounds = outline.bounding_box();
    let scale = LONGER_SIDE / bounds.size().max_side();
    let place = |point: kurbo::Point| {
        (((point.x - bounds.x0) * scale) as f32, ((bounds.y1 - point.y) * scale) as f32)
    };
    let mut path = PathBuilder::new();
    kurbo::flatten(outline, 1.0 / scale / 4.0, |element| match element {
        PathEl::MoveTo(point) => path.move_to(place(point).0, place(point).1),
        PathEl::LineTo(point) => path.line_to(place(point).0, place(point).1),
        _ => path.close(),
    });
    let [width, height] =
        [bounds.width(), bounds.height()].map(|side| (side * scale).ceil() as u32);
    let mut ink = Mask::new(width, height)?;
    ink.fill_path(&path.finish()?, FillRule::Winding, true, Transform::identity());
    ink.invert();
    GrayImage::from_raw(width, height, ink.data().to_vec())
}

#[cfg(not(feature = "pictures"))]
pub(crate) fn drawn(_: &BezPath) -> Option<GrayImage> {
    None
}

/// The man that a picture shows beyond reasonable doubt.
pub(crate) fn sure_man(picture: GrayImage, network: &Network) -> Option<Role> {
    const SURE: f32 = 0.97;
    let (role, chance) = men_in(&[picture], network).ok()?.pop()?;
    (chance >= SURE).then_some(role)
}
