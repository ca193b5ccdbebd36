//! The parts of a book that is an archive of XML, as EPUB and Word files are.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use roxmltree::Node;

use super::html::{Dom, declared_encoding};
use crate::diagnostic::{Finding, quoted};
use crate::document::DocMetadata;
use crate::limits::{MANUSCRIPT_BYTES, MEGABYTE};
use crate::source::zip_file::{ZipFile, damaged, too_large};
use crate::source::{Excerpt, Lines, Location, squeeze};
use crate::span::Span;

/// The text of an entry.
pub(super) fn text_of(archive: &Arc<ZipFile>, name: &str) -> Result<String, Finding> {
    let unreadable = || damaged(&format!("its part {} cannot be read", quoted(name)));
    let bytes = Location::Entry(Arc::clone(archive), name.to_owned())
        .read(MANUSCRIPT_BYTES)
        .map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => {
                too_large(&format!("has a part larger than {} MB", MANUSCRIPT_BYTES / MEGABYTE))
            }
            ErrorKind::NotFound => damaged(&format!("its part {} is missing", quoted(name))),
            _ => unreadable(),
        })?;
    Lines::new(Box::new(Cursor::new(bytes)), None)
        .and_then(|mut lines| lines.read_declared(declared_encoding))
        .map_err(|_| unreadable())
}

pub(super) fn parse_xml<'a>(text: &'a str, name: &str) -> Result<roxmltree::Document<'a>, Finding> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text.trim_start(), options)
        .map_err(|_| damaged(&format!("its part {} is not sound XML", quoted(name))))
}

/// Every element of this name, whatever its namespace.
pub(super) fn named<'a>(root: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    root.descendants().filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
}

/// The text of each element of this name that has any.
pub(super) fn texts<'a>(root: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = String> {
    named(root, name).filter_map(|node| node.text().map(squeeze)).filter(|text| !text.is_empty())
}

pub(super) fn dublin_core(metadata: Node<'_, '_>) -> DocMetadata {
    let first = |name| texts(metadata, name).next();
    DocMetadata {
        title: first("title"),
        authors: texts(metadata, "creator").collect(),
        language: first("language"),
        publisher: first("publisher"),
        rights: first("rights"),
        description: first("description")
            .map(|html| Dom::parse(Excerpt::new(&html, Span::NOWHERE)).root().text()),
        date: first("date").and_then(|date| date.split('T').next().map(str::to_owned)),
        ..DocMetadata::default()
    }
}
