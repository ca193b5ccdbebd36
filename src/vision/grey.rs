//! A picture's lightness, as sums from which the mean of any box follows at once.

use image::{RgbImage, imageops};

/// A larger picture is scaled down first, which also keeps the sums within 32 bits.
const LONGEST_SIDE: u32 = 2048;

pub(super) struct Grey {
    pub(super) width: usize,
    pub(super) height: usize,
    /// How many pixels of the original picture one of these is wide.
    pub(super) scale: f32,
    /// For each corner of a pixel, the sum of all above it and to its left.
    sums: Vec<u32>,
}

impl Grey {
    pub(super) fn of(picture: &RgbImage) -> Self {
        let factor = picture.width().max(picture.height()).div_ceil(LONGEST_SIDE).max(1);
        let [width, height] =
            [picture.width(), picture.height()].map(|side| (side / factor).max(1));
        let smaller = (factor > 1).then(|| imageops::thumbnail(picture, width, height));
        let lightness = smaller.as_ref().unwrap_or(picture).as_chunks::<3>().0.iter().map(
            |&[red, green, blue]| {
                (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8
            },
        );
        Self { scale: factor as f32, ..Self::new(width as usize, height as usize, lightness) }
    }

    fn new(width: usize, height: usize, mut lightness: impl Iterator<Item = u32>) -> Self {
        let stride = width + 1;
        let mut sums = vec![0; stride * (height + 1)];
        for row in 1..=height {
            let mut in_row = 0;
            for column in 1..=width {
                in_row += lightness.next().unwrap_or(0);
                sums[row * stride + column] = sums[(row - 1) * stride + column] + in_row;
            }
        }
        Self { width, height, scale: 1.0, sums }
    }

    /// The same picture with pixels that are `step` of these wide.
    pub(super) fn resampled(&self, step: f32) -> Self {
        let [width, height] = [self.width, self.height].map(|side| (side as f32 / step) as usize);
        let middle = |index: usize| (index as f32 + 0.5) * step;
        let pixels =
            (0..height).flat_map(|row| (0..width).map(move |column| [middle(column), middle(row)]));
        let lightness = pixels.map(|at| self.around(at, step) as u32);
        Self { scale: self.scale * step, ..Self::new(width, height, lightness) }
    }

    /// The sum of a box, by its upper left corner.
    pub(super) fn sum(&self, left: usize, top: usize, width: usize, height: usize) -> u32 {
        let (upper, lower) =
            (top * (self.width + 1) + left, (top + height) * (self.width + 1) + left);
        (self.sums[lower + width] - self.sums[lower])
            - (self.sums[upper + width] - self.sums[upper])
    }

    /// The lightness, from 0 to 255, of a pixel `size` wide at this point. Outside the picture, its
    /// edge goes on.
    pub(super) fn around(&self, [x, y]: [f32; 2], size: f32) -> f32 {
        if size < 1.75 {
            return self.between(x - 0.5, y - 0.5);
        }
        let span = |middle: f32, side: usize| {
            let start = ((middle - size / 2.0 + 0.5) as usize).min(side - 1);
            (start, ((middle + size / 2.0 + 0.5) as usize).clamp(start + 1, side) - start)
        };
        let ((left, width), (top, height)) = (span(x, self.width), span(y, self.height));
        self.sum(left, top, width, height) as f32 / (width * height) as f32
    }

    fn between(&self, x: f32, y: f32) -> f32 {
        let shares = |at: f32, side: usize| {
            let first = (at as usize).min(side - 1);
            (first, (first + 1).min(side - 1), (at - first as f32).clamp(0.0, 1.0))
        };
        let ((left, right, across), (top, bottom, down)) =
            (shares(x, self.width), shares(y, self.height));
        let in_row = |row| {
            self.sum(left, row, 1, 1) as f32 * (1.0 - across)
                + self.sum(right, row, 1, 1) as f32 * across
        };
        in_row(top) * (1.0 - down) + in_row(bottom) * down
    }
}
