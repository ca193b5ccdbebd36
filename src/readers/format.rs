//! The formats that a manuscript may have: their file endings and their readers.

use std::path::Path;

use super::{docx, epub, html, markdown, pdf, plain, scan};
use crate::diagnostic::Finding;
use crate::document::{DocMetadata, Document};
use crate::progress::Progress;
use crate::source::{Resources, Source};

/// The formats that are one text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Plain,
    Html,
}

impl Markup {
    /// `extension` is in lower case.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "md" | "markdown" | "mdown" | "mkd" | "mdx" => Some(Self::Markdown),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            // A `.txt` may hold anything, so its content decides.
            _ => None,
        }
    }

    /// Fails if the file is refused as a whole.
    pub(crate) fn read(self, source: Source, resources: &Resources) -> Result<Document, Finding> {
        match self {
            Self::Markdown => Ok(markdown::read(source, Some(resources))),
            Self::Plain => Ok(plain::read(source)),
            Self::Html => html::read(source, resources),
        }
    }

    /// What the start of a file says about the book.
    pub(crate) fn metadata(self, head: &str) -> DocMetadata {
        match self {
            Self::Markdown => markdown::metadata(head),
            Self::Plain => plain::metadata(head),
            Self::Html => html::metadata(head),
        }
    }
}

/// The formats that hold a whole book, with its pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packaging {
    Epub,
    Word,
    Pdf,
    /// A folder with a picture of each page, or one such picture.
    Pages,
}

impl Packaging {
    /// `extension` is in lower case.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "epub" => Some(Self::Epub),
            "docx" | "docm" | "dotx" => Some(Self::Word),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    /// `name` is that of the file in diagnostics. Fails if the file is refused as a whole.
    pub(crate) fn read(
        self,
        path: &Path,
        name: &str,
        resources: &Resources,
        progress: &Progress,
    ) -> Result<Document, Finding> {
        match self {
            Self::Epub => epub::read_epub(path, name, resources),
            Self::Word => docx::read_docx(path, name),
            Self::Pdf => pdf::read_pdf(path, name, resources, progress),
            Self::Pages => scan::read_pages(path, name, resources, progress),
        }
    }

    /// What a file says about the book, unless only reading all of it tells. Whatever is wrong with
    /// it is reported when it is really read.
    pub(crate) fn metadata(self, path: &Path) -> Option<DocMetadata> {
        match self {
            Self::Epub => Some(epub::epub_metadata(path)),
            Self::Word | Self::Pages => None,
            Self::Pdf => Some(pdf::pdf_metadata(path)),
        }
    }
}
