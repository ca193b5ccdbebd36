//! Finds the points at which two light and two dark squares meet. Men leave those free, and boxes
//! of a few pixels even out hatching.

use super::grey::Grey;

/// The side of each of the four boxes around a point.
const BOX: usize = 5;
/// The least difference in lightness, of 255, between the two colours of square.
const LEAST_CONTRAST: f32 = 3.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Junction {
    pub(super) at: [f32; 2],
    pub(super) contrast: f32,
    /// Whether the square above it and to its left is a light one.
    pub(super) starts_light: bool,
}

/// The clearest junctions, best first.
pub(super) fn junctions(grey: &Grey, most: usize) -> Vec<Junction> {
    let Grey { width, height, .. } = *grey;
    let inner = |side: usize| BOX..(side + 1).saturating_sub(BOX);
    let mut contrasts = vec![0.0; width * height];
    for y in inner(height) {
        for x in inner(width) {
            contrasts[y * width + x] = contrast(grey, x, y);
        }
    }
    let mut found = Vec::new();
    for y in inner(height) {
        for x in inner(width) {
            let own = contrasts[y * width + x];
            let near =
                || (y - 2..=y + 2).flat_map(|row| (x - 2..=x + 2).map(move |column| (column, row)));
            let strength =
                |(column, row): (usize, usize)| contrasts[row * width + column] * own.signum();
            let is_beaten = |other| (strength(other), other) > (own.abs(), (x, y));
            if own.abs() < LEAST_CONTRAST || near().any(is_beaten) {
                continue;
            }
            let weight = |at| (strength(at) - own.abs() / 2.0).max(0.0);
            let total: f32 = near().map(weight).sum();
            let mean = |of: fn((usize, usize)) -> usize| {
                near().map(|at| of(at) as f32 * weight(at)).sum::<f32>() / total
            };
            found.push(Junction {
                at: [mean(|at| at.0), mean(|at| at.1)],
                contrast: own.abs(),
                starts_light: own > 0.0,
            });
        }
    }
    found.sort_by(|one, other| other.contrast.total_cmp(&one.contrast));
    found.truncate(most);
    found
}

/// By how much both boxes on one diagonal are lighter than both on the other. An edge gives 0.
fn contrast(grey: &Grey, x: usize, y: usize) -> f32 {
    let mean = |left, top| grey.sum(left, top, BOX, BOX) as f32 / (BOX * BOX) as f32;
    let (falling, rising) =
        ([mean(x - BOX, y - BOX), mean(x, y)], [mean(x, y - BOX), mean(x - BOX, y)]);
    let lead = |[a, b]: [f32; 2], [c, d]: [f32; 2]| (a.min(b) - c.max(d)).max(0.0);
    lead(falling, rising) - lead(rising, falling)
}
