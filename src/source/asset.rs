//! Whether a file really is a picture, and what of it goes into a book.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{ImageFormat, ImageReader};

use super::location::Location;
use crate::error::in_words;
use crate::limits::PICTURE_BYTES;
use crate::slug::file_stem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MediaType {
    Png,
    Jpeg,
    Gif,
    /// Older reading systems lack WebP, so it goes into the book as PNG.
    WebpAsPng,
    Svg,
}

impl MediaType {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png | Self::WebpAsPng => "png",
            Self::Jpeg => "jpg",
            Self::Gif => "gif",
            Self::Svg => "svg",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png | Self::WebpAsPng => "image/png",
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
    /// Its path inside the book.
    pub(crate) name: String,
    pub(crate) media_type: MediaType,
    /// The width and height of a picture that is made of pixels.
    pub(crate) size: Option<(u32, u32)>,
    pub(crate) may_move: bool,
}

impl Asset {
    /// The picture at `location`, which `key` names in the book, or why it cannot be embedded.
    pub(crate) fn new(location: Location, key: &str) -> Result<Self, String> {
        let reader = location
            .open(PICTURE_BYTES)
            .and_then(|stream| ImageReader::new(stream).with_guessed_format())
            .map_err(|cause| in_words(&cause))?;
        let media_type = match reader.format() {
            Some(ImageFormat::Png) => MediaType::Png,
            Some(ImageFormat::Jpeg) => MediaType::Jpeg,
            Some(ImageFormat::Gif) => MediaType::Gif,
            Some(ImageFormat::WebP) => MediaType::WebpAsPng,
            _ => MediaType::Svg,
        };
        // Different paths may have the same stem, so the name also holds a digest of the path.
        let stem = Path::new(key).file_stem().unwrap_or_default().to_string_lossy();
        let stem = file_stem(&stem, 40, "picture");
        let name = format!("pictures/{stem}-{}.{}", digest(key.as_bytes()), media_type.extension());
        let may_move = may_move(&location, media_type).unwrap_or(false);
        let asset =
            Self { may_move, location, name, media_type, size: reader.into_dimensions().ok() };
        match media_type {
            MediaType::Svg | MediaType::WebpAsPng => asset.load().map(|_| asset),
            _ => asset.size.map(|_| asset).ok_or_else(|| "it is damaged".into()),
        }
    }

    /// The bytes as the author gave them.
    pub(crate) fn original(&self) -> Result<Vec<u8>, String> {
        self.location.read(PICTURE_BYTES).map_err(|cause| in_words(&cause))
    }

    /// The bytes that go into the book.
    pub(crate) fn load(&self) -> Result<Vec<u8>, String> {
        let bytes = self.original()?;
        match self.media_type {
            MediaType::Svg => harmless_svg(&bytes).map(Vec::from),
            MediaType::WebpAsPng => {
                let mut png = Cursor::new(Vec::new());
                let converted = image::load_from_memory(&bytes)
                    .and_then(|picture| picture.write_to(&mut png, ImageFormat::Png));
                converted.map(|()| png.into_inner()).map_err(|_| "it is damaged".into())
            }
            _ => Ok(bytes),
        }
    }
}

/// A GIF would have to be decoded to tell, so any counts.
fn may_move(location: &Location, media_type: MediaType) -> Option<bool> {
    let stream = || location.open(PICTURE_BYTES).ok();
    match media_type {
        MediaType::Gif => Some(true),
        MediaType::Jpeg => Some(false),
        MediaType::Png => PngDecoder::new(stream()?).ok()?.is_apng().ok(),
        MediaType::WebpAsPng => Some(WebPDecoder::new(stream()?).ok()?.has_animation()),
        MediaType::Svg => {
            let svg = std::io::read_to_string(stream()?).ok()?;
            Some(svg.contains("<animate") || svg.contains("@keyframes"))
        }
    }
}

/// Ten characters that tell `bytes` from any others in one book.
pub(super) fn digest(bytes: &[u8]) -> String {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, bytes).simple().to_string()[..10].to_owned()
}

/// The root element of an SVG that runs nothing and fetches nothing. What comes before it is
/// left out, as EPUB allows no document type.
fn harmless_svg(bytes: &[u8]) -> Result<&str, String> {
    let not_a_picture = || "it is not a PNG, JPEG, GIF, WebP or SVG picture".to_owned();
    let text = std::str::from_utf8(bytes).map_err(|_| not_a_picture())?;
    let root = &text[text.find("<svg").ok_or_else(not_a_picture)?..];
    let document = roxmltree::Document::parse(root).map_err(|_| not_a_picture())?;
    let is_outside = |address: &str| {
        !address.trim_start().starts_with('#') && !address.trim_start().starts_with("data:image/")
    };
    let fetches = |css: &str| {
        css.contains("@import")
            || css
                .split("url(")
                .skip(1)
                .any(|address| is_outside(address.trim_start_matches(['"', '\''])))
    };
    let is_active = |node: roxmltree::Node<'_, '_>| {
        let is_active_attribute = |attribute: roxmltree::Attribute<'_, '_>| {
            let name = attribute.name().to_ascii_lowercase();
            name.starts_with("on")
                || (name == "href" && is_outside(attribute.value()))
                || fetches(attribute.value())
        };
        ["script", "foreignObject", "animate", "set"].contains(&node.tag_name().name())
            || node.is_pi()
            || (node.has_tag_name("style") && node.text().is_some_and(fetches))
            || node.attributes().any(is_active_attribute)
    };
    if document.root_element().tag_name().namespace() != Some("http://www.w3.org/2000/svg") {
        return Err(not_a_picture());
    }
    if document.descendants().any(is_active) {
        return Err("it holds a script or refers to something outside itself".into());
    }
    Ok(root)
}
