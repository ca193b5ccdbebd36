//! A picture file with nothing in it but the pixels that are shown. Cameras and editors add the
//! place, the author, comments, paths and a thumbnail of the picture before it was cropped.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::framing::Framing;

/// High enough that encoding a photograph a second time does not show.
const JPEG_QUALITY: u8 = 92;

/// The shown pixels of a PNG, JPEG, GIF or WebP file, as a file of the `wanted` format. Where no
/// pixel changes, the compressed data is copied. `None` means that the file is damaged.
pub(super) fn shown(bytes: &[u8], framing: Framing, wanted: ImageFormat) -> Option<Vec<u8>> {
    let format = image::guess_format(bytes).ok()?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().ok()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let is_unchanged =
        format == wanted && framing.is_whole() && orientation == Orientation::NoTransforms;
    match format {
        ImageFormat::Jpeg if is_unchanged => return bare_jpeg(bytes),
        ImageFormat::Gif if is_unchanged => return bare_gif(bytes),
        ImageFormat::Png if is_unchanged && !decoder.color_type().has_alpha() => {
            return bare_png(bytes);
        }
        _ => {}
    }
    // `decode` applies the library's limit on memory, which the decoder above does not.
    let mut picture = ImageReader::with_format(Cursor::new(bytes), format).decode().ok()?;
    let had_hidden_pixels = clear_transparent_pixels(&mut picture);
    if is_unchanged && !had_hidden_pixels {
        return bare_png(bytes);
    }
    picture.apply_orientation(orientation);
    let picture = framing.apply(&picture);
    let mut file = Cursor::new(Vec::new());
    if wanted == ImageFormat::Jpeg {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)).ok()?;
    } else {
        picture.write_to(&mut file, wanted).ok()?;
    }
    Some(file.into_inner())
}

/// What was erased in an editor often keeps its colours, and only becomes transparent. Returns
/// whether such pixels held more than one colour.
fn clear_transparent_pixels(picture: &mut DynamicImage) -> bool {
    if !picture.color().has_alpha() {
        return false;
    }
    let mut pixels = picture.to_rgba8();
    let mut unseen = pixels.pixels().filter(|pixel| pixel[3] == 0);
    let first = unseen.next();
    if unseen.all(|pixel| Some(pixel) == first) {
        return false;
    }
    for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] == 0) {
        pixel.0 = [0; 4];
    }
    *picture = pixels.into();
    true
}

/// The chunks that hold pixels, colours and the frames of an animation, up to the end.
fn bare_png(png: &[u8]) -> Option<Vec<u8>> {
    const KEPT: [&[u8]; 11] = [
        b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"acTL", b"fcTL", b"fdAT", b"IDAT",
        b"IEND",
    ];
    /// A chunk has its length, its name and a checksum around its data.
    const FRAME_BYTES: usize = 12;
    let (signature, mut rest) = png.split_at_checked(8)?;
    let mut bare = signature.to_vec();
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk;
        (chunk, rest) = rest.split_at_checked(length.checked_add(FRAME_BYTES)?)?;
        let name = &chunk[4..8];
        if KEPT.contains(&name) {
            bare.extend(chunk);
        }
        if name == b"IEND" {
            return Some(bare);
        }
    }
}

/// The segments that a decoder needs, up to the end. Phones put whole videos after that.
fn bare_jpeg(jpeg: &[u8]) -> Option<Vec<u8>> {
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    const ADOBE_COLOURS: u8 = 0xEE;
    const COMMENT: u8 = 0xFE;
    const APPLICATION: std::ops::RangeInclusive<u8> = 0xE0..=0xEF;
    // Inside a scan, 0xFF is followed by a zero or by a restart marker.
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7 | 0xFF);
    let (start, mut rest) = jpeg.split_at_checked(2)?;
    let (mut bare, mut is_in_scan) = (start.to_vec(), false);
    loop {
        let gap = rest.windows(2).position(is_marker)?;
        if is_in_scan {
            bare.extend(&rest[..gap]);
        }
        let marker = rest[gap + 1];
        if marker == END {
            bare.extend([0xFF, END]);
            return Some(bare);
        }
        let length = u16::from_be_bytes(*rest[gap + 2..].first_chunk()?);
        let segment;
        (segment, rest) = rest[gap..].split_at_checked(2 + usize::from(length))?;
        if marker == ADOBE_COLOURS || !APPLICATION.contains(&marker) && marker != COMMENT {
            bare.extend(segment);
        }
        is_in_scan = marker == SCAN;
    }
}

/// The frames and their timing, still compressed.
fn bare_gif(gif: &[u8]) -> Option<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(gif).ok()?;
    let palette = decoder.global_palette().unwrap_or_default();
    let mut encoder =
        gif::Encoder::new(Vec::new(), decoder.width(), decoder.height(), palette).ok()?;
    if decoder.repeat() != gif::Repeat::Finite(0) {
        encoder.set_repeat(decoder.repeat()).ok()?;
    }
    while let Some(frame) = decoder.read_next_frame().ok()? {
        encoder.write_lzw_pre_encoded_frame(frame).ok()?;
    }
    encoder.into_inner().ok()
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage, Rgba, RgbaImage};

    use super::*;

    fn file(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        picture.into().write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    fn gradient() -> RgbImage {
        RgbImage::from_fn(16, 8, |x, y| Rgb([x as u8 * 16, y as u8 * 32, 0]))
    }

    fn pixels(file: &[u8]) -> RgbaImage {
        image::load_from_memory(file).unwrap().into_rgba8()
    }

    #[test]
    fn comments_and_trailing_data_go_and_the_pixels_stay() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif] {
            let mut bytes = file(gradient(), format);
            if format == ImageFormat::Jpeg {
                bytes.splice(2..2, *b"\xFF\xFE\x00\x08SECRET");
            }
            bytes.extend(b"SECRET");
            let bare = shown(&bytes, Framing::default(), format).unwrap();
            assert!(memchr::memmem::find(&bare, b"SECRET").is_none(), "{format:?}");
            assert_eq!(pixels(&bare), pixels(&bytes), "{format:?}");
        }
    }

    #[test]
    fn a_photograph_taken_sideways_is_turned() {
        // Exif with one entry: the orientation, 6, which means a quarter turn clockwise.
        let exif = b"\xFF\xE1\x00\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\
            \0\0\0\0\0\0";
        let mut bytes = file(gradient(), ImageFormat::Jpeg);
        bytes.splice(2..2, *exif);
        let bare = shown(&bytes, Framing::default(), ImageFormat::Jpeg).unwrap();
        assert_eq!(pixels(&bare).dimensions(), (8, 16));
    }

    #[test]
    fn cropped_and_erased_pixels_are_gone() {
        let erased = RgbaImage::from_fn(4, 1, |x, _| Rgba([x as u8, 9, 9, 255 * u8::from(x == 0)]));
        let framing =
            Framing { crop: [0.0, 0.0, 0.5, 0.0], is_mirrored: true, ..Framing::default() };
        let bare = shown(&file(erased, ImageFormat::Png), framing, ImageFormat::Png).unwrap();
        assert_eq!(pixels(&bare).into_raw(), [0, 0, 0, 0, 0, 9, 9, 255]);
    }
}
