//! Decodes a picture file into opaque pixels.

use std::io::Cursor;

use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage,
};

/// The most pixels a picture may have. An A4 page at 600 dpi has 35 million.
pub(crate) const MAX_PIXELS: u64 = 40_000_000;

/// Why a file gave no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("the picture is not a PNG, JPEG, GIF, WebP, TIFF or BMP file")]
    UnknownFormat,
    #[error(
        "the picture is {width} by {height} pixels, over the limit of {} million",
        MAX_PIXELS / 1_000_000
    )]
    TooLarge { width: u32, height: u32 },
    #[error("the picture is corrupt: {0}")]
    Corrupt(String),
    #[error("something else is drawn over the picture")]
    Overlaid,
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::UnknownFormat,
            other => Self::Corrupt(other.to_string().trim().replace('\n', " ")),
        }
    }
}

/// A decoded picture, as a reader would see it on a white page.
pub(crate) struct Bitmap(pub(super) RgbImage);

impl Bitmap {
    /// Tells the format from the bytes, and checks the size before allocating any pixels.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        let format = image::guess_format(bytes)?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(PictureError::TooLarge { width, height });
        }
        if format == ImageFormat::Jpeg && is_cut_short(bytes) {
            return Err(PictureError::Corrupt("unexpected end of file".into()));
        }
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder)?;
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        Ok(Self(on_white(image)))
    }

    /// Its width and height.
    pub(crate) fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    pub(crate) fn into_grey(self) -> GrayImage {
        DynamicImage::from(self.0).into_luma8()
    }

    /// In grey and without its margins, unless it is blank.
    pub(crate) fn around_its_ink(self) -> Option<GrayImage> {
        let grey = self.into_grey();
        let ink = || grey.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] < u8::MAX / 2);
        let (left, top) = (ink().map(|(x, ..)| x).min()?, ink().map(|(_, y, _)| y).min()?);
        let (right, bottom) = (ink().map(|(x, ..)| x).max()?, ink().map(|(_, y, _)| y).max()?);
        Some(
            image::imageops::crop_imm(&grey, left, top, right - left + 1, bottom - top + 1)
                .to_image(),
        )
    }
}

impl From<GrayImage> for Bitmap {
    fn from(grey: GrayImage) -> Self {
        Self(on_white(grey.into()))
    }
}

/// Whether a JPEG lacks its end marker. The decoder would silently fill in the rest with grey.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const FIRST_SCAN: u8 = 0xDA;
    const END: [u8; 2] = [0xFF, 0xD9];
    // Headers are skipped, because a thumbnail among them has an end marker of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xFF, marker, high, low, ..] = rest
        && marker != FIRST_SCAN
    {
        let length =
            if marker == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END)
}

fn on_white(image: DynamicImage) -> RgbImage {
    // Most scans are grey, and the general conversion takes longer than decoding them.
    if let Some(grey) = image.as_luma8() {
        let pixels: Vec<[u8; 3]> = grey.iter().map(|&lightness| [lightness; 3]).collect();
        return RgbImage::from_raw(grey.width(), grey.height(), pixels.into_flattened())
            .unwrap_or_default();
    }
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    let mut opaque = RgbImage::new(image.width(), image.height());
    for (to, from) in opaque.pixels_mut().zip(image.pixels()) {
        let [red, green, blue, alpha] = from.0.map(u16::from);
        to.0 = [red, green, blue].map(|value| 255 - ((255 - value) * alpha / 255) as u8);
    }
    opaque
}
