//! Colour arithmetic and resampling.

use image::RgbImage;

/// Red, green and blue, each from 0 to 255.
pub(super) type Colour = [f32; 3];

/// The blur, in pixels, that a picture has merely by being made of pixels.
const PIXEL_BLUR: f32 = 0.45;
/// With less blur than this, in pixels, resampling would skip pixels.
const MIN_BLUR: f32 = 0.4;

pub(super) fn luma([red, green, blue]: Colour) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

/// The largest difference in any channel.
pub(super) fn difference(a: Colour, b: Colour) -> f32 {
    (0..3).map(|c| (a[c] - b[c]).abs()).fold(0.0, f32::max)
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    if values.is_empty() {
        return 0.0;
    }
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

pub(super) fn median_colour(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|c| median(colours.iter().map(|colour| colour[c])))
}

/// The colour at a point, if that is inside the picture.
pub(super) fn colour_at(image: &RgbImage, x: f32, y: f32) -> Option<Colour> {
    if x < 0.0 || y < 0.0 {
        return None;
    }
    let pixel = image.get_pixel_checked(x as u32, y as u32)?;
    Some(pixel.0.map(f32::from))
}

/// The picture with each block of `factor` by `factor` pixels averaged.
pub(super) fn shrink(image: &RgbImage, factor: u32) -> RgbImage {
    let mut small = RgbImage::new(image.width() / factor, image.height() / factor);
    let (factor, line) = (factor as usize, 3 * image.width() as usize);
    let small_line = (3 * small.width() as usize).max(1);
    let mut sums = vec![0_u32; line];
    let bands = image.as_raw().chunks_exact((line * factor).max(1));
    for (band, row) in bands.zip(small.chunks_exact_mut(small_line)) {
        sums.fill(0);
        for source in band.chunks_exact(line) {
            for (sum, &value) in sums.iter_mut().zip(source) {
                *sum += u32::from(value);
            }
        }
        for (pixel, block) in row.chunks_exact_mut(3).zip(sums.chunks_exact(3 * factor)) {
            for (c, value) in pixel.iter_mut().enumerate() {
                let sum: u32 = block.chunks_exact(3).map(|sums| sums[c]).sum();
                *value = (sum as f32 / (factor * factor) as f32 + 0.5) as u8;
            }
        }
    }
    small
}

/// A stretch of one axis, in pixels, to be cut into equal cells.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub(super) from: f32,
    pub(super) to: f32,
    pub(super) cells: usize,
}

impl Interval {
    /// For each cell, its first pixel and the Gaussian weights from there on.
    ///
    /// Small pictures get less extra blur, so that all sizes end up equally sharp.
    fn weights(self, blur: f32, pixels: u32) -> Vec<(usize, Vec<f32>)> {
        let step = (self.to - self.from) / self.cells as f32;
        let variance = ((blur * step).powi(2) - PIXEL_BLUR.powi(2)).max(MIN_BLUR.powi(2));
        let reach = 2.5 * variance.sqrt();
        // What lies beyond the span belongs to a neighbour, and must not bleed in.
        let high = (self.to - 0.5).round().min(pixels as f32 - 1.0).max(0.0);
        let low = (self.from - 0.5).round().clamp(0.0, high);
        let cell = |index| {
            let centre = (self.from + (index as f32 + 0.5) * step - 0.5).clamp(low, high);
            let first = (centre - reach).ceil().max(low) as usize;
            let last = (centre + reach).floor().min(high) as usize;
            let weight = |at| (-(at as f32 - centre).powi(2) / (2.0 * variance)).exp();
            let mut weights: Vec<f32> = (first..=last).map(weight).collect();
            let total: f32 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
            (first, weights)
        };
        (0..self.cells).map(cell).collect()
    }
}

/// The cells of a rectangle, row by row, blurred by `blur` cells.
pub(super) fn resample(
    image: &RgbImage,
    across: Interval,
    down: Interval,
    blur: f32,
) -> Vec<Colour> {
    let columns = across.weights(blur, image.width());
    let left = columns.first().map_or(0, |(first, _)| *first);
    let right = columns.last().map_or(0, |(first, all)| first + all.len());
    let mut line = vec![0.0; 3 * (right - left)];
    let mut cells = Vec::with_capacity(across.cells * down.cells);
    for (top, weights) in down.weights(blur, image.height()) {
        line.fill(0.0);
        for (y, weight) in (top..).zip(weights) {
            let source = &image.as_raw()[3 * (y * image.width() as usize + left)..];
            for (sum, &value) in line.iter_mut().zip(source) {
                *sum += weight * f32::from(value);
            }
        }
        cells.extend(columns.iter().map(|(first, weights)| {
            let pixels = line[3 * (first - left)..].chunks_exact(3).zip(weights);
            pixels.fold([0.0; 3], |sum: Colour, (pixel, weight)| {
                [0, 1, 2].map(|c| sum[c] + weight * pixel[c])
            })
        }));
    }
    cells
}
