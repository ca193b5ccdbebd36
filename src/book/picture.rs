//! The author's pictures.

use std::ops::Range;
use std::path::PathBuf;

#[derive(Debug, Clone, Default)]
pub(crate) struct Picture {
    /// The path or address as the author wrote it.
    pub(crate) source: String,
    pub(crate) alt: String,
    pub(crate) title: String,
    pub(crate) span: Range<usize>,
    /// Whether it is named as Obsidian does, by a file name from anywhere in the book.
    pub(crate) is_wiki: bool,
    /// Its key in `positions.toml`: the path from the book's root, or the address.
    pub(crate) key: String,
    /// The file, if it may be embedded.
    pub(crate) asset: Option<Asset>,
    /// Whether `alt` tells a blind reader what the picture shows.
    pub(crate) has_alternative: bool,
}

/// A file that goes into the book.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Asset {
    pub(crate) path: PathBuf,
    /// Its path inside the book.
    pub(crate) name: String,
    pub(crate) media_type: MediaType,
}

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
