//! How a document crops, mirrors and turns a picture.

use image::{DynamicImage, GenericImage as _, Rgba};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Framing {
    /// The share of the picture that is cut off at the left, the top, the right and the bottom.
    pub(crate) crop: [f64; 4],
    /// Whether only the oval that fits into the rest is shown.
    pub(crate) is_oval: bool,
    /// Whether left and right change places, and whether top and bottom do.
    pub(crate) is_mirrored: bool,
    pub(crate) is_upside_down: bool,
    /// Clockwise, after the cropping and mirroring.
    pub(crate) quarter_turns: u8,
}

impl Framing {
    /// Whether the picture is shown as its file has it.
    pub(crate) fn is_whole(self) -> bool {
        self == Self::default()
    }

    /// What tells this view of a picture from other views of the same file.
    pub(super) fn key_suffix(self) -> String {
        if self.is_whole() {
            return String::new();
        }
        let [left, top, right, bottom] = self.crop.map(|share| (share * 1000.0).round());
        let mirrored = if self.is_mirrored { "m" } else { "" };
        let upside_down = if self.is_upside_down { "u" } else { "" };
        let (turns, oval) = (self.quarter_turns, if self.is_oval { "o" } else { "" });
        format!("#{left}-{top}-{right}-{bottom}-{turns}{mirrored}{upside_down}{oval}")
    }

    pub(super) fn apply(self, picture: &DynamicImage) -> DynamicImage {
        let [left, top, right, bottom] = self.crop;
        let kept = |length: u32, before: f64, after: f64| {
            let cut = |share: f64| (share * f64::from(length)).round() as u32;
            let start = cut(before).min(length.saturating_sub(1));
            (start, (length - start).saturating_sub(cut(after)).max(1))
        };
        let (x, width) = kept(picture.width(), left, right);
        let (y, height) = kept(picture.height(), top, bottom);
        let mut shown = picture.crop_imm(x, y, width, height);
        if self.is_oval {
            blank_corners(&mut shown);
        }
        if self.is_mirrored {
            shown = shown.fliph();
        }
        if self.is_upside_down {
            shown = shown.flipv();
        }
        match self.quarter_turns {
            1 => shown.rotate90(),
            2 => shown.rotate180(),
            3 => shown.rotate270(),
            _ => shown,
        }
    }
}

/// Makes all that lies outside the picture's oval white.
fn blank_corners(picture: &mut DynamicImage) {
    let (width, height) = (picture.width(), picture.height());
    let from_middle = |at: u32, length: u32| (2.0 * f64::from(at) + 1.0) / f64::from(length) - 1.0;
    for y in 0..height {
        for x in 0..width {
            if from_middle(x, width).hypot(from_middle(y, height)) > 1.0 {
                picture.put_pixel(x, y, Rgba([u8::MAX; 4]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_oval_keeps_the_middle_and_hides_the_corners() {
        let black = DynamicImage::new_luma8(20, 10);
        let shown = Framing { is_oval: true, ..Framing::default() }.apply(&black).into_luma8();
        let lightness = [(0, 0), (19, 9), (10, 5), (0, 5)].map(|place| shown[place].0[0]);
        assert_eq!(lightness, [255, 255, 0, 0]);
    }
}
