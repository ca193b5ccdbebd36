//! Finds the squares that are painted in a colour of their own.

use image::RgbImage;

use super::grid::Grid;
use crate::chess::Hue;

/// How far apart two tints must be, of 255, to count as different. Lightness does not count, as
/// scans are lit unevenly.
const DIFFERENT: f32 = 28.0;

type Colour = [f32; 3];

/// The place of each highlighted square, with its colour. `scale` turns the grid into pixels.
pub(super) fn highlights(picture: &RgbImage, grid: &Grid, scale: f32) -> Vec<(usize, Hue)> {
    let grounds: Vec<Colour> = (0..64).map(|place| ground(picture, grid, scale, place)).collect();
    let of_parity = |parity: usize| {
        (0..64).filter(move |place| (place + place / 8) % 2 == parity).map(|place| grounds[place])
    };
    let usual = [0, 1].map(|parity| {
        // Paint that hides the squares is the same on both colours, and may cover most of either.
        let is_paint = |own: Colour| {
            of_parity(1 - parity).any(|other| (0..3).all(|at| (own[at] - other[at]).abs() < 8.0))
        };
        median(of_parity(parity).filter(|&own| !is_paint(own)))
            .or_else(|| median(of_parity(parity)))
    });
    let is_highlighted = |&place: &usize| {
        let own = tint(grounds[place]);
        usual[(place + place / 8) % 2]
            .map(tint)
            .is_some_and(|usual| (own[0] - usual[0]).hypot(own[1] - usual[1]) > DIFFERENT)
    };
    (0..64).filter(is_highlighted).map(|place| (place, Hue::of_colour(grounds[place]))).collect()
}

/// The colour near the corners of a square, which its man leaves free.
fn ground(picture: &RgbImage, grid: &Grid, scale: f32, place: usize) -> Colour {
    const INSETS: [f32; 4] = [0.08, 0.15, 0.85, 0.92];
    /// As a share of a square. Over such a patch, the coloured fringes of hatching even out.
    const PATCH: f32 = 0.1;
    let reach = (PATCH * grid.pitch() * scale / 2.0) as u32;
    let pixel = |across: f32, down: f32| {
        let [x, y] = grid
            .point((place % 8) as f32 + across, (place / 8) as f32 + down)
            .map(|at| (at * scale) as u32);
        let (mut sum, mut count) = ([0.0; 3], 0.0);
        for row in y.saturating_sub(reach)..=y + reach {
            for column in x.saturating_sub(reach)..=x + reach {
                let colour = picture.get_pixel_checked(column, row)?;
                sum = [0, 1, 2].map(|part| sum[part] + f32::from(colour[part]));
                count += 1.0;
            }
        }
        Some(sum.map(|part| part / count))
    };
    median(
        INSETS
            .iter()
            .flat_map(|&across| INSETS.iter().filter_map(move |&down| pixel(across, down))),
    )
    .unwrap_or_default()
}

fn median(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    let mut colours: Vec<Colour> = colours.collect();
    let middle = colours.len() / 2;
    colours.first()?;
    Some([0, 1, 2].map(|at| {
        colours.select_nth_unstable_by(middle, |one, other| one[at].total_cmp(&other[at])).1[at]
    }))
}

fn tint([red, green, blue]: Colour) -> [f32; 2] {
    [red - green, (red + green) / 2.0 - blue]
}
