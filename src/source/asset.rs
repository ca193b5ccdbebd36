//! Whether a file really is a picture, and what of it goes into a book.

use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{ImageFormat, ImageReader};

use super::framing::Framing;
use super::location::Location;
use super::{pixels, svg};
use crate::error::in_words;
use crate::limits::PICTURE_BYTES;
use crate::slug::file_stem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MediaType {
    Png,
    Jpeg,
    Gif,
    Svg,
}

impl MediaType {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::Gif => "gif",
            Self::Svg => "svg",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::Gif => "image/gif",
            Self::Svg => "image/svg+xml",
        }
    }
}

/// A picture that goes into the book.
#[derive(Debug, Clone)]
pub(crate) struct Asset {
    location: Location,
    framing: Framing,
    /// Its path inside the book.
    pub(crate) name: String,
    pub(crate) media_type: MediaType,
    /// The width and height of a picture that is made of pixels.
    pub(crate) size: Option<(u32, u32)>,
    pub(crate) may_move: bool,
}

impl Asset {
    /// The picture at `location`, which `key` names in the book, or why it cannot be embedded.
    pub(crate) fn new(location: Location, key: &str, framing: Framing) -> Result<Self, String> {
        let reader = location
            .open(PICTURE_BYTES)
            .and_then(|stream| ImageReader::new(stream).with_guessed_format())
            .map_err(|cause| in_words(&cause))?;
        let media_type = match reader.format() {
            Some(ImageFormat::Png) => MediaType::Png,
            Some(ImageFormat::Jpeg) => MediaType::Jpeg,
            Some(ImageFormat::Gif) if framing.is_whole() => MediaType::Gif,
            // Older reading systems lack WebP, and none need show TIFF or BMP.
            Some(ImageFormat::Gif | ImageFormat::WebP | ImageFormat::Tiff | ImageFormat::Bmp) => {
                MediaType::Png
            }
            _ => MediaType::Svg,
        };
        // Different paths may have the same stem, so the name also holds a digest of the path.
        let stem = Path::new(key).file_stem().unwrap_or_default().to_string_lossy();
        let stem = file_stem(&stem, 40, "picture");
        let name = format!("pictures/{stem}-{}.{}", digest(key.as_bytes()), media_type.extension());
        let may_move = may_move(&location, media_type).unwrap_or(false);
        let size = reader.into_dimensions().ok();
        let asset = Self { may_move, location, framing, name, media_type, size };
        // A fault found now is a diagnostic.
        // Found while the book is written, it would stop the run.
        asset.load().map(|_| asset)
    }

    /// A file with the pixels that a sighted reader sees, to look for a board in.
    pub(crate) fn as_seen(&self) -> Result<Vec<u8>, String> {
        match self.media_type {
            MediaType::Svg => svg::as_png(&self.original()?).map_err(str::to_owned),
            _ if self.framing.is_whole() => self.original(),
            _ => self.load(),
        }
    }

    pub(crate) fn can_be_seen(&self) -> bool {
        self.media_type != MediaType::Svg || self.as_seen().is_ok()
    }

    /// The part of it that is left by `crop`, as in [`Framing`], with the key of that.
    pub(crate) fn part(&self, key: &str, crop: [f64; 4]) -> Result<(String, Self), String> {
        let framing = Framing { crop, ..Framing::default() };
        let key = key.to_owned() + &framing.key_suffix();
        let is_as_stored = self.framing.is_whole() && self.media_type != MediaType::Svg;
        let location = if is_as_stored {
            self.location.clone()
        } else {
            Location::Data(self.as_seen()?.into())
        };
        Self::new(location, &key, framing).map(|part| (key, part))
    }

    fn original(&self) -> Result<Vec<u8>, String> {
        self.location.read(PICTURE_BYTES).map_err(|cause| in_words(&cause))
    }

    /// The bytes that go into the book.
    pub(crate) fn load(&self) -> Result<Vec<u8>, String> {
        let bytes = self.original()?;
        let format = match self.media_type {
            MediaType::Svg => return Ok(svg::cleaned(&bytes)?.into_bytes()),
            MediaType::Png => ImageFormat::Png,
            MediaType::Jpeg => ImageFormat::Jpeg,
            MediaType::Gif => ImageFormat::Gif,
        };
        pixels::shown(&bytes, self.framing, format).ok_or_else(|| "it is damaged".into())
    }
}

/// A GIF would have to be decoded to tell, so any counts.
fn may_move(location: &Location, media_type: MediaType) -> Option<bool> {
    let stream = || location.open(PICTURE_BYTES).ok();
    match media_type {
        MediaType::Gif => Some(true),
        MediaType::Jpeg => Some(false),
        MediaType::Png => PngDecoder::new(stream()?).ok()?.is_apng().ok(),
        MediaType::Svg => {
            let svg = std::io::read_to_string(stream()?).ok()?;
            Some(svg.contains("<animate") || svg.contains("@keyframes"))
        }
    }
}

/// Ten characters that tell `bytes` from any others in one book.
pub(crate) fn digest(bytes: &[u8]) -> String {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, bytes).simple().to_string()[..10].to_owned()
}
