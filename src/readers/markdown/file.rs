//! A Markdown file as a whole.

use super::{events, front_matter};
use crate::document::{DocBlock, DocInline, DocMetadata, Document, Paragraph, doc_text};
use crate::source::{Source, Text};
use crate::span::{SourceId, Span};
use crate::structure::Heading;

pub(crate) fn read(source: Source) -> Document {
    let front = front_matter::read(&source.text);
    let mut document =
        Document { is_typed: true, metadata: front.metadata, ..Document::new(source.into()) };
    document.findings.extend(front.fault);
    events::read(document.sources.excerpt(SourceId::FIRST).skip(front.length))
        .finish(&mut document);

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
    let first_line = head[front.length..].lines().find(|line| !line.trim().is_empty());
    let heading = first_line
        .and_then(|line| line.strip_prefix("# "))
        .map(|title| title.replace(['*', '`'], ""));
    let heading = heading.map(|title| title.trim_end_matches([' ', '#']).to_owned());
    DocMetadata { title: front.metadata.title.or(heading), ..front.metadata }
}
