//! A whole page: its styles, and the part of it that is the text.

use std::sync::Arc;

use super::elements::{Elements, Host};
use super::head::{is_own_page, metadata_of};
use super::notes::link_notes;
use super::tree::{Dom, NodeData, NodeRef};
use crate::diagnostic::{Code, Finding};
use crate::document::{DocInline, Document, each_content_mut};
use crate::language::{Direction, language_tag};
use crate::limits::ELEMENT_NESTING;
use crate::readers::builder::{Builder, nested_too_deeply};
use crate::readers::css::{Cascade, CssSheet, SheetStore, applies_to_screen};
use crate::source::{Excerpt, Resources, Source};
use crate::span::{SourceId, Span};
use crate::structure::RunFormat;

pub(in crate::readers) fn read(source: Source, resources: &Resources) -> Result<Document, Finding> {
    if is_own_page(&source.text) {
        return Err(made_by_rotnbook());
    }
    let mut document = Document::new(source.into());
    document.findings.extend(unclosed_comment(document.sources.excerpt(SourceId::FIRST)));
    let dom = Dom::parse(document.sources.excerpt(SourceId::FIRST));
    document.metadata = metadata_of(&dom);
    let body = dom.root().find("body").unwrap_or(dom.root());
    let main = main_part(body);
    if let Some(tag) = main
        .and_then(NodeRef::tag)
        .filter(|_| main.is_some_and(|main| main.text().len() < body.text().len()))
    {
        let message =
            format!("what stands around this {} element, such as menus, is left out", &*tag.name);
        let hint = "if some of it belongs to the book, move it inside";
        document
            .findings
            .push(Finding::new(tag.span, Code::DroppedContent, message, hint).harmless());
    }
    append(
        &dom,
        main.unwrap_or(body),
        SourceId::FIRST,
        &mut SheetStore::new(resources),
        &mut document,
    );
    link_notes(&mut document.blocks);
    Ok(document)
}

/// A browser hides the rest of such a page too.
fn unclosed_comment(page: Excerpt<'_>) -> Option<Finding> {
    let closed = page.text.rfind("-->").unwrap_or(0);
    let start = closed + page.text[closed..].find("<!--")?;
    let message = "this comment is never closed, so the rest of the page is left out";
    Some(Finding::new(page.at(start), Code::DroppedContent, message, "end it with -->"))
}

/// Adds the source `id` of `document` to its blocks.
pub(in crate::readers) fn append_page(
    id: SourceId,
    store: &mut SheetStore<'_>,
    document: &mut Document,
) {
    let dom = Dom::parse(document.sources.excerpt(id));
    append(&dom, dom.root().find("body").unwrap_or(dom.root()), id, store, document);
}

pub(in crate::readers) fn made_by_rotnbook() -> Finding {
    let message = "rotnbook made this book, so its moves and diagrams are words already";
    Finding::of_file(
        Code::UnreadableFile,
        message,
        "read it as it is, or build from its manuscript",
    )
}

/// The element in which a saved web page has its text.
fn main_part(body: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let only = |name: &str| {
        let mut found =
            body.descendants().filter(|node| node.is(name) || node.attribute("role") == Some(name));
        let first = found.next()?;
        found.next().is_none().then_some(first)
    };
    only("main")
        .or_else(|| only("article").filter(|article| 2 * article.text().len() > body.text().len()))
}

fn append(
    dom: &Dom,
    text: NodeRef<'_>,
    id: SourceId,
    store: &mut SheetStore<'_>,
    document: &mut Document,
) {
    let page = document.sources.excerpt(id);
    let mut builder = Builder::default();
    builder.is_html = true;
    builder.wraps_blocks = true;
    builder.format = outer_format(text, document).map(Into::into);
    let mut elements =
        Elements::new(Host::Page(page), cascade_of(dom, &document.sources[id], store));
    for outer in text.ancestors().collect::<Vec<_>>().into_iter().rev() {
        elements.inherit_from(outer, &mut builder);
    }
    let fault = walk(text, page, &mut elements, &mut builder).err();
    builder
        .findings
        .extend(fault.or(dom.too_deep.map(|span| nested_too_deeply(span, ELEMENT_NESTING))));
    let first_block = document.blocks.len();
    builder.finish(document);
    each_content_mut(&mut document.blocks[first_block..], &mut |content| mark_overlaid(content));
}

/// A picture that a stylesheet places freely lies over the others in its paragraph,
/// if there are any.
fn mark_overlaid(content: &mut [DocInline]) {
    let pictures = content.iter_mut().filter_map(|inline| match inline {
        DocInline::Picture(picture) => Some(picture),
        _ => None,
    });
    let pictures: Vec<_> = pictures.collect();
    if pictures.iter().any(|picture| picture.is_overlaid) {
        for picture in pictures {
            picture.is_overlaid = true;
        }
    }
}

/// The language and direction of a page, where they are not those of the whole document.
fn outer_format(text: NodeRef<'_>, document: &Document) -> Option<RunFormat> {
    let outer = || text.ancestors().filter_map(NodeRef::tag);
    let usual = document.metadata.language.as_deref().and_then(language_tag);
    let format = RunFormat {
        shade: None,
        language: outer()
            .find_map(|tag| language_tag(tag.language()?))
            .filter(|own| Some(own) != usual.as_ref()),
        direction: outer().find_map(|tag| Direction::named(tag.attribute("dir")?)),
        font: None,
    };
    (format != RunFormat::default()).then_some(format)
}

fn walk(
    root: NodeRef<'_>,
    page: Excerpt<'_>,
    elements: &mut Elements<'_>,
    builder: &mut Builder,
) -> Result<(), Finding> {
    let source = |span: Span| Excerpt::new(page.text.get(span.range()).unwrap_or_default(), span);
    // Each node with whether it is being left. Mending a tree can make it deeper than any limit.
    let mut waiting = vec![(root, false)];
    while let Some((node, is_leaving)) = waiting.pop() {
        match node.data() {
            NodeData::Element(tag, end) if is_leaving => {
                elements.close(&tag.name, source(*end), builder)
            }
            NodeData::Element(tag, _) => {
                elements.open(tag, Some(node), source(tag.span), builder);
                builder.too_deep(tag.span).map_or(Ok(()), Err)?;
                waiting.push((node, true));
            }
            NodeData::Text(text) => elements.page_text(text, builder),
            NodeData::Comment(comment, span) => builder.comment(comment, *span),
            NodeData::Root => {}
        }
        if !is_leaving {
            waiting.extend(node.children().rev().map(|child| (child, false)));
        }
    }
    Ok(())
}

/// The page's own styles, and those that it links to inside the book.
fn cascade_of(dom: &Dom, source: &Source, store: &mut SheetStore<'_>) -> Cascade {
    let (mut cascade, base) = (Cascade::default(), source.location.as_ref());
    for node in dom.root().descendants() {
        if !(node.is("style") || node.is("link"))
            || !applies_to_screen(node.attribute("media").unwrap_or_default())
        {
            continue;
        }
        if node.is("style") {
            cascade.add(Arc::new(CssSheet::parse(&node.text())), base, store);
        } else if let (Some(relation), Some(address)) =
            (node.attribute("rel"), node.attribute("href"))
            && relation.eq_ignore_ascii_case("stylesheet")
        {
            cascade.link(address, base, store);
        }
    }
    cascade
}
