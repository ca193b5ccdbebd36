//! The blots of ink on a page: letters, figurines, boards and pictures.

use image::{GrayImage, Luma};

/// Anything darker is the ink of a letter.
pub(super) const INK: u8 = 150;

/// The box around pixels of ink that touch each other. Right and bottom are just outside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Blot {
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) right: u32,
    pub(super) bottom: u32,
}

impl Blot {
    pub(super) fn width(self) -> u32 {
        self.right - self.left
    }

    pub(super) fn height(self) -> u32 {
        self.bottom - self.top
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn has_middle_of(self, other: Self) -> bool {
        (self.left..self.right).contains(&other.left.midpoint(other.right))
            && (self.top..self.bottom).contains(&other.top.midpoint(other.bottom))
    }

    /// With a margin all round, as far as `page` has room.
    pub(super) fn widened(self, margin: u32, page: &GrayImage) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: (self.right + margin).min(page.width()),
            bottom: (self.bottom + margin).min(page.height()),
        }
    }

    pub(super) fn cut_from(self, page: &GrayImage) -> GrayImage {
        image::imageops::crop_imm(page, self.left, self.top, self.width(), self.height()).to_image()
    }

    pub(super) fn erase_from(self, page: &mut GrayImage) {
        for row in self.top..self.bottom {
            for column in self.left..self.right {
                page.put_pixel(column, row, Luma([u8::MAX]));
            }
        }
    }
}

/// Makes the paper white, however yellow it has become. Most of any page is paper.
pub(super) fn whiten(page: &mut GrayImage) {
    /// Every so many pixels are looked at.
    const SAMPLE: usize = 97;
    let mut sample: Vec<u8> = page.iter().step_by(SAMPLE).copied().collect();
    sample.sort_unstable();
    let paper =
        sample.get(sample.len() * 2 / 3).map_or(u32::from(u8::MAX), |&own| u32::from(own).max(1));
    for pixel in page.iter_mut() {
        *pixel = (u32::from(*pixel) * u32::from(u8::MAX) / paper).min(u8::MAX.into()) as u8;
    }
}

/// The blots of the pixels that are darker than `lightest`.
pub(super) fn blots(page: &GrayImage, lightest: u8) -> Vec<Blot> {
    // Each stretch of ink in a row starts as a blot of its own,
    // and points to any that it has joined.
    let (mut all, mut joined_to): (Vec<Blot>, Vec<usize>) = (Vec::new(), Vec::new());
    let mut above: Vec<(u32, u32, usize)> = Vec::new();
    for (top, row) in (0..).zip(page.chunks(page.width().max(1) as usize)) {
        let (mut stretches, mut left, mut first_above) = (Vec::new(), 0, 0);
        for pixels in row.chunk_by(|one, next| (*one < lightest) == (*next < lightest)) {
            let right = left + pixels.len() as u32;
            if pixels[0] < lightest {
                let own = all.len();
                all.push(Blot { left, top, right, bottom: top + 1 });
                joined_to.push(own);
                first_above +=
                    above[first_above..].iter().take_while(|(_, end, _)| *end < left).count();
                for &(_, _, other) in
                    above[first_above..].iter().take_while(|(start, ..)| *start <= right)
                {
                    let other = root_of(other, &mut joined_to);
                    all[own] = all[own].union(all[other]);
                    joined_to[other] = own;
                }
                stretches.push((left, right, own));
            }
            left = right;
        }
        above = stretches;
    }
    all.into_iter()
        .enumerate()
        .filter(|(index, _)| joined_to[*index] == *index)
        .map(|(_, blot)| blot)
        .collect()
}

fn root_of(mut index: usize, joined_to: &mut [usize]) -> usize {
    while joined_to[index] != index {
        joined_to[index] = joined_to[joined_to[index]];
        index = joined_to[index];
    }
    index
}

/// How thick the strokes in `area` are, in pixels: twice its ink,
/// over the length of the ink's edge.
pub(super) fn stroke_width(page: &GrayImage, area: Blot, lightest: u8) -> f64 {
    let (ink, edges) = ink_and_edges(page, area, lightest);
    f64::from(ink) / f64::from(edges)
}

/// How many times the edge of the ink in `area` would go round that area.
pub(super) fn intricacy(page: &GrayImage, area: Blot, lightest: u8) -> f64 {
    let (_, edges) = ink_and_edges(page, area, lightest);
    f64::from(edges) / f64::from(area.width() + area.height())
}

/// The number of inked pixels, and of their right and lower edges that have no ink beside them.
fn ink_and_edges(page: &GrayImage, area: Blot, lightest: u8) -> (u32, u32) {
    let is_ink =
        |column, row| page.get_pixel_checked(column, row).is_some_and(|pixel| pixel[0] < lightest);
    let (mut ink, mut edges) = (0_u32, 1_u32);
    for row in area.top..area.bottom {
        for column in (area.left..area.right).filter(|&column| is_ink(column, row)) {
            ink += 1;
            edges += u32::from(!is_ink(column + 1, row)) + u32::from(!is_ink(column, row + 1));
        }
    }
    (ink, edges)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_that_touch_at_a_corner_are_one_blot() {
        let rows = ["#.#..#", "#.#...", ".#...."];
        let page = GrayImage::from_fn(6, 3, |x, y| {
            Luma([if rows[y as usize].as_bytes()[x as usize] == b'#' { 0 } else { 255 }])
        });
        let sizes: Vec<_> =
            blots(&page, 128).iter().map(|blot| (blot.left, blot.width(), blot.height())).collect();
        assert_eq!(sizes, [(5, 1, 1), (0, 3, 3)]);
    }
}
