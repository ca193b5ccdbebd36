//! How a document crops, mirrors and turns a picture.

use image::{DynamicImage, GenericImage as _, Rgba};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Framing {
    /// The share of the picture that is cut off at the left, the top, the right and the bottom.
    pub(crate) crop: [f64; 4],
    /// The shape in which the rest is shown.
    pub(crate) corners: Corners,
    /// Whether left and right change places, and whether top and bottom do.
    pub(crate) is_mirrored: bool,
    pub(crate) is_upside_down: bool,
    /// Clockwise, after the cropping and mirroring.
    pub(crate) quarter_turns: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Corners {
    #[default]
    Square,
    /// With their radius as a share of the shorter side.
    Rounded(f64),
    /// Only the oval that fits into the picture is shown.
    Oval,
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
        let corners = match self.corners {
            Corners::Square => String::new(),
            Corners::Rounded(share) => format!("r{}", (share * 1000.0).round()),
            Corners::Oval => "o".to_owned(),
        };
        let turns = self.quarter_turns;
        format!("#{left}-{top}-{right}-{bottom}-{turns}{mirrored}{upside_down}{corners}")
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
        let sides = [width, height].map(f64::from);
        match self.corners {
            Corners::Square => {}
            Corners::Rounded(share) => {
                blank_corners(&mut shown, [share * sides[0].min(sides[1]); 2])
            }
            Corners::Oval => blank_corners(&mut shown, sides.map(|side| side / 2.0)),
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

/// Makes all that lies beyond the curve of each corner white. `radii` are its width and height.
fn blank_corners(picture: &mut DynamicImage, radii: [f64; 2]) {
    let (width, height) = (picture.width(), picture.height());
    let into_corner = |at: u32, length: u32, radius: f64| {
        let from_edge = f64::from(at.min(length - 1 - at)) + 0.5;
        (1.0 - from_edge / radius).max(0.0)
    };
    for y in 0..height {
        for x in 0..width {
            if into_corner(x, width, radii[0]).hypot(into_corner(y, height, radii[1])) > 1.0 {
                picture.put_pixel(x, y, Rgba([u8::MAX; 4]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_keeps_the_middle_and_hides_the_corners() {
        let black = DynamicImage::new_luma8(40, 20);
        for (corners, near_corner) in [(Corners::Oval, 255), (Corners::Rounded(0.25), 0)] {
            let shown = Framing { corners, ..Framing::default() }.apply(&black).into_luma8();
            let places = [(0, 0), (39, 19), (20, 10), (0, 10), (4, 1)];
            assert_eq!(places.map(|place| shown[place].0[0]), [255, 255, 0, 0, near_corner]);
        }
    }
}
