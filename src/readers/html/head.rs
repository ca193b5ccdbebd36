//! What a page says about itself.

use std::sync::LazyLock;

use encoding_rs::Encoding;

use super::tree::{Dom, NodeData, NodeRef};
use crate::document::DocMetadata;
use crate::language::Direction;
use crate::readers::plain;
use crate::source::{Excerpt, is_blank, squeeze};
use crate::span::Span;

/// A page declares its encoding early, though after any comment of its publisher's.
const DECLARATION_BYTES: usize = 8 << 10;

/// The encoding that a page or an XML file names.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    static DECLARATION: LazyLock<regex::Regex> = crate::pattern::pattern!(
        r#"(?i-u)(?:<\?xml(?u:[^>])*\sencoding|<meta(?u:[^>])*charset)\s*=\s*["']?([-\w:.]+)"#
    );
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let label = DECLARATION.captures(&head)?;
    // Text that says that it is Unicode, and is not, is read as if it said nothing.
    Encoding::for_label(label[1].as_bytes())
        .filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
}

pub(crate) fn looks_like_html(head: &str) -> bool {
    let head = head.trim_start_matches(is_blank);
    let start = head[..head.floor_char_boundary(512)].to_ascii_lowercase();
    start.starts_with("<!doctype html")
        || start.starts_with("<html")
        || start.starts_with("<?xml") && start.contains("<html")
}

/// Whether this is the start of a page of a site that rotnbook made.
pub(crate) fn is_own_page(head: &str) -> bool {
    head.contains("<main id=\"main.text\">") || is_review_page(head)
}

/// Whether this is the start of the page that `scan --review` writes.
pub(crate) fn is_review_page(head: &str) -> bool {
    head.contains("<main id=\"main.review\">")
}

pub(in crate::readers) fn metadata(head: &str) -> DocMetadata {
    metadata_of(&Dom::parse(Excerpt::new(head, Span::NOWHERE)))
}

pub(super) fn metadata_of(dom: &Dom) -> DocMetadata {
    let root = dom.root();
    let metas: Vec<(String, String)> = (root.descendants().filter(|node| node.is("meta")))
        .filter_map(|meta| {
            let name = meta.attribute("name").or(meta.attribute("http-equiv"))?.to_lowercase();
            let name = name.trim_start_matches("dc.").trim_start_matches("dcterms.").to_owned();
            Some((name, squeeze(meta.attribute("content")?))).filter(|(_, value)| !value.is_empty())
        })
        .collect();
    let all = |names: &[&str]| -> Vec<String> {
        metas
            .iter()
            .filter(|(name, _)| names.contains(&name.as_str()))
            .map(|(_, value)| value.clone())
            .collect()
    };
    let first = |name| all(&[name]).into_iter().next();
    let text_of = |name| root.find(name).map(|node| node.text()).filter(|text| !text.is_empty());
    let outer = || ["body", "html"].into_iter().filter_map(|name| root.find(name)?.tag());
    let mut authors = all(&["author", "creator"]);
    authors.dedup();
    // Project Gutenberg names the author only in a preamble like that of its plain texts.
    let preamble =
        root.find("pre").and_then(|pre| pre.children().next()).filter(|_| authors.is_empty());
    if let Some(NodeData::Text(preamble)) = preamble.map(NodeRef::data) {
        authors = plain::metadata(preamble.as_str()).authors;
    }
    DocMetadata {
        title: first("title").or_else(|| text_of("title")).or_else(|| text_of("h1")),
        authors,
        language: (outer().find_map(|tag| tag.language()).map(str::to_owned))
            .or_else(|| first("language"))
            .or_else(|| first("content-language")),
        direction: outer().find_map(|tag| Direction::named(tag.attribute("dir")?)),
        publisher: first("publisher"),
        rights: first("rights").or_else(|| first("copyright")),
        description: first("description"),
        date: first("date"),
        page_source: first("source"),
        ..DocMetadata::default()
    }
}
