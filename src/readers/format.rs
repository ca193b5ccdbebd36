//! The formats in which a manuscript is one text.

use super::{html, markdown, plain};
use crate::diagnostic::Finding;
use crate::document::{DocMetadata, Document};
use crate::source::{Resources, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Plain,
    Html,
}

impl Markup {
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
