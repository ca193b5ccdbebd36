//! A Markdown file as a whole.

use super::body::read_blocks;
use super::dialects::{Dialects, without_comments};
use super::{front_matter, includes};
use crate::document::{DocBlock, DocInline, DocMetadata, Document, Paragraph, doc_text};
use crate::source::{Excerpt, Resources, Source, Text};
use crate::span::{SourceId, Span};
use crate::structure::Heading;

/// With no `resources`, it is this file alone, without any that it includes.
pub(crate) fn read(source: Source, resources: Option<&Resources>) -> Document {
    let mut document = Document { is_typed: true, ..Document::new(source.into()) };
    let (blocks, front) = read_blocks(&mut document, SourceId::FIRST, false);
    document.blocks = blocks;
    document.metadata = front.metadata;
    document.metadata.is_recognised = is_recognised(&document.sources.first().text);
    document.findings.extend(front.fault);
    if let Some(resources) = resources {
        includes::expand(&mut document, resources);
    }

    let paragraph = |text: &String| Paragraph {
        content: vec![DocInline::Text(Text::new(text, Span::NOWHERE).into())],
        ..Paragraph::default()
    };
    let blocks = &mut document.blocks;
    let first_heading = |blocks: &[DocBlock]| match blocks.first() {
        Some(DocBlock::Heading(first)) => Some(doc_text(&first.content.content)),
        _ => None,
    };
    if let Some(title) = document
        .metadata
        .title
        .as_ref()
        .filter(|&title| first_heading(blocks).as_ref() != Some(title))
    {
        // Level 0 puts the file's own headings under it.
        let heading = Heading { level: 0, id: String::new(), content: paragraph(title) };
        blocks.insert(0, DocBlock::Heading(Box::new(heading)));
    }
    let after_title = usize::from(first_heading(blocks).is_some());
    blocks.splice(
        after_title..after_title,
        front.blurbs.iter().map(paragraph).map(DocBlock::Paragraph),
    );
    document
}

/// The first heading stands in for a missing title.
pub(in crate::readers) fn metadata(head: &str) -> DocMetadata {
    let front = front_matter::read(head);
    let body = Excerpt::new(&head[front.length..], Span::NOWHERE);
    let public = without_comments(body, Dialects::default(), &mut Vec::new());
    let first_line = public
        .as_ref()
        .map_or(body.text, Text::as_str)
        .lines()
        .find(|line| !line.trim().is_empty());
    let heading = first_line
        .and_then(|line| line.strip_prefix("# "))
        .map(|title| title.replace(['*', '`'], ""));
    let heading = heading.map(|title| {
        let without_attributes = title.rsplit_once(" {").filter(|(_, rest)| rest.ends_with('}'));
        without_attributes
            .map_or(&title[..], |(title, _)| title)
            .trim_end_matches([' ', '#'])
            .to_owned()
    });
    DocMetadata {
        title: front.metadata.title.or(heading),
        is_recognised: is_recognised(head),
        ..front.metadata
    }
}

/// Whether it was imported from a scan, and still says that nobody has proofread it.
fn is_recognised(text: &str) -> bool {
    text.contains("<!-- rotnbook:recognised -->")
}
