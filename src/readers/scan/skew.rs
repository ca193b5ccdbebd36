//! Straightens a page that lay askew on the scanner.

use image::{GrayImage, Luma};

use super::ink::Blot;

/// In degrees.
const WIDEST_ANGLE: f64 = 5.0;
const STEP: f64 = 0.05;
/// A smaller angle moves the end of a line by a pixel or two.
const NEGLIGIBLE: f64 = 0.12;

/// The angle in radians by which the lines fall from left to right, unless it is too small to
/// matter. It is the one at which the feet of the letters gather in the fewest rows.
pub(super) fn skew_of(letters: &[&Blot], height: u32) -> Option<f64> {
    /// In pixels.
    const ROW: f64 = 3.0;
    let sharpness = |angle: f64| {
        let mut rows = vec![0_u64; (2.0 * f64::from(height) / ROW) as usize + 1];
        for letter in letters {
            let foot = f64::from(letter.bottom + height / 2) - f64::from(letter.left) * angle.tan();
            if let Some(count) = rows.get_mut((foot / ROW) as usize) {
                *count += 1;
            }
        }
        rows.iter().map(|count| count * count).sum::<u64>()
    };
    let steps = (WIDEST_ANGLE / STEP) as i32;
    let best = (-steps..=steps)
        .max_by_key(|&step| (sharpness((f64::from(step) * STEP).to_radians()), -step.abs()))?;
    let degrees = f64::from(best) * STEP;
    (degrees.abs() > NEGLIGIBLE).then_some(degrees.to_radians())
}

pub(super) fn straightened(page: &GrayImage, angle: f64) -> GrayImage {
    let (width, height) = page.dimensions();
    let (sine, cosine) = (angle as f32).sin_cos();
    let [middle_x, middle_y] = [width, height].map(|side| side as f32 / 2.0);
    GrayImage::from_fn(width, height, |column, row| {
        let (across, down) = (column as f32 - middle_x, row as f32 - middle_y);
        let (x, y) =
            (middle_x + across * cosine - down * sine, middle_y + across * sine + down * cosine);
        image::imageops::interpolate_bilinear(page, x, y).unwrap_or(Luma([u8::MAX]))
    })
}
