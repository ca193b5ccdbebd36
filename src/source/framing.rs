//! How a document crops, mirrors and turns a picture.

use image::DynamicImage;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Framing {
    /// The share of the picture that is cut off at the left, the top, the right and the bottom.
    pub(crate) crop: [f64; 4],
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
        format!("#{left}-{top}-{right}-{bottom}-{}{mirrored}{upside_down}", self.quarter_turns)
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
