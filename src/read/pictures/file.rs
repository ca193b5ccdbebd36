//! Whether a file really is a picture, and what of it goes into a book.

use std::io::{Cursor, Read};
use std::path::Path;

use image::ImageFormat;

use crate::book::{Asset, MediaType, file_stem};
use crate::error::in_words;
use crate::limits::{MEGABYTE, PICTURE_BYTES};

/// The picture at `path`, whose key from the book's root is `key`, or why it cannot be embedded.
pub(crate) fn asset_at(path: &Path, key: &str) -> Result<Asset, String> {
    let metadata = path.metadata().map_err(|cause| in_words(&cause))?;
    if !metadata.is_file() {
        return Err("it is not a file".into());
    }
    if metadata.len() > PICTURE_BYTES as u64 {
        return Err(format!("it is larger than {} MB", PICTURE_BYTES / MEGABYTE));
    }
    let mut head = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut head));
    read.map_err(|cause| in_words(&cause))?;
    let media_type = match image::guess_format(&head) {
        Ok(ImageFormat::Png) => MediaType::Png,
        Ok(ImageFormat::Jpeg) => MediaType::Jpeg,
        Ok(ImageFormat::Gif) => MediaType::Gif,
        Ok(ImageFormat::WebP) => MediaType::WebpAsPng,
        _ => MediaType::Svg,
    };
    // Different paths may have the same stem, so the name also holds a digest of the path.
    let digest =
        uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, key.as_bytes()).simple().to_string();
    let stem = file_stem(&path.file_stem().unwrap_or_default().to_string_lossy(), 40, "picture");
    let name = format!("pictures/{stem}-{}.{}", &digest[..10], media_type.extension());
    let asset = Asset { path: path.to_owned(), name, media_type };
    match media_type {
        MediaType::Svg | MediaType::WebpAsPng => load_asset(&asset).map(|_| asset),
        _ => size_of(path).map(|_| asset).ok_or_else(|| "it is damaged".into()),
    }
}

/// The width and height of a picture that is made of pixels.
pub(super) fn size_of(path: &Path) -> Option<(u32, u32)> {
    image::ImageReader::open(path).ok()?.with_guessed_format().ok()?.into_dimensions().ok()
}

/// The bytes that go into the book.
pub(crate) fn load_asset(asset: &Asset) -> Result<Vec<u8>, String> {
    let bytes = std::fs::read(&asset.path).map_err(|cause| in_words(&cause))?;
    match asset.media_type {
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
