//! Joins the pages of a book, and keeps what only its navigation says.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::navigation::{NavPoint, Navigation};
use super::package::Package;
use super::references::References;
use crate::diagnostic::Finding;
use crate::document::{
    DocBlock, DocInline, DocMetadata, DocPicture, Document, Paragraph, doc_text, each_block_mut,
    each_content_mut,
};
use crate::limits::{MEGABYTE, PUBLICATION_BYTES};
use crate::readers::css::SheetStore;
use crate::readers::html::{append_page, link_notes};
use crate::readers::parts::text_of;
use crate::source::zip_file::{entry_name, too_large};
use crate::source::{Location, Resources, Source, Text};
use crate::span::Span;
use crate::structure::{Container, Heading};

/// What a book says about itself. Whatever is wrong with it is reported when it is really read.
pub(crate) fn epub_metadata(path: &Path) -> DocMetadata {
    Package::open(path).map(|package| package.metadata).unwrap_or_default()
}

/// `name` is that of the file in diagnostics. Fails if the book is refused as a whole.
pub(crate) fn read_epub(
    path: &Path,
    name: &str,
    resources: &Resources,
) -> Result<Document, Finding> {
    let package = Package::open(path)?;
    let mut document = Document::new(Source::whole(name, String::new()).into());
    document.metadata = package.metadata.clone();
    let mut references = References::default();
    let mut pages = Vec::new();
    let mut length = 0;
    let mut stylesheets = SheetStore::new(resources);
    for (entry, is_picture) in &package.spine {
        let text = if *is_picture { String::new() } else { text_of(&package.archive, entry)? };
        length += text.len();
        if length > PUBLICATION_BYTES {
            return Err(too_large(&format!(
                "has more than {} MB of text",
                PUBLICATION_BYTES / MEGABYTE
            )));
        }
        let location = Some(Location::Entry(Arc::clone(&package.archive), entry.clone()));
        let id = document
            .sources
            .add(Source { location, ..Source::whole(format!("{name}/{entry}"), text) });
        let known_faults = document.findings.len();
        if *is_picture {
            document.blocks.push(picture_page(entry, Span::new(id, 0..0)));
        } else {
            append_page(id, &mut stylesheets, &mut document);
        }
        let mut blocks = std::mem::take(&mut document.blocks);
        if Some(entry) == package.nav.as_ref() && is_only_lists(&blocks)
            || is_cover(entry, &mut blocks, &package)
        {
            references.replaced.insert(entry.clone());
            document.findings.truncate(known_faults);
        } else {
            references.pages.insert(entry.clone());
            pages.push((entry, blocks));
        }
    }

    let Navigation { base, contents, pages: print_pages } = Navigation::of(&package);
    let [contents, print_pages] =
        [contents, print_pages].map(|points| -> HashMap<String, NavPoint> {
            // Of two that lead to one place, the first is the outer one.
            points
                .into_iter()
                .rev()
                .filter_map(|point| Some((references.id_of(&base, &point.address)?, point)))
                .collect()
        });
    for (entry, blocks) in pages.iter_mut() {
        references.redirect_links(entry, blocks);
    }
    for (entry, mut blocks) in pages {
        references.rename_anchors(entry, &mut blocks);
        document.blocks.append(&mut with_listed_headings(blocks, &contents));
    }
    mark_print_pages(&mut document.blocks, &print_pages);
    link_notes(&mut document.blocks);
    Ok(document)
}

fn picture_page(entry: &str, span: Span) -> DocBlock {
    let picture = DocPicture { source: format!("/{entry}"), span, ..DocPicture::default() };
    DocBlock::Paragraph(Paragraph {
        content: vec![DocInline::Picture(Box::new(picture))],
        span,
        is_html: true,
    })
}

/// Whether a page of contents has nothing of its own beside its lists and their headings.
fn is_only_lists(blocks: &[DocBlock]) -> bool {
    blocks.iter().all(|block| match block {
        DocBlock::Container(container, _) => matches!(**container, Container::List(_)),
        DocBlock::Paragraph(paragraph) => {
            paragraph.content.iter().all(|inline| inline.is_marker() || inline.is_blank())
        }
        DocBlock::Heading(_) | DocBlock::Rule(_) => true,
        DocBlock::Code(_) | DocBlock::Note(..) => false,
    })
}

/// Whether a page shows the cover and nothing else.
fn is_cover(entry: &str, blocks: &mut [DocBlock], package: &Package) -> bool {
    let Some(Location::Entry(_, cover)) = &package.metadata.cover else { return false };
    let (mut has_cover, mut has_more) = (false, false);
    each_content_mut(blocks, &mut |content| {
        has_more |= !doc_text(content).is_empty();
        for inline in content {
            if let DocInline::Picture(picture) = inline {
                let is_cover = entry_name(entry, &picture.source).as_ref() == Some(cover);
                has_cover |= is_cover;
                has_more |= !is_cover;
            }
        }
    });
    has_cover && !has_more
}

/// Many books set their headings as paragraphs. Wherever the contents lead, there must be one.
fn with_listed_headings(
    mut blocks: Vec<DocBlock>,
    contents: &HashMap<String, NavPoint>,
) -> Vec<DocBlock> {
    /// A chapter's number or an ornament may stand before its heading.
    const REACH: usize = 3;
    let mut inserted = Vec::new();
    for index in 0..blocks.len() {
        let Some(point) =
            first_listed(&mut blocks[index], contents).filter(|point| !point.label.is_empty())
        else {
            continue;
        };
        let level = point.depth.min(6) as u8;
        let near = || blocks[index..].iter().take(REACH);
        let text =
            |block: &DocBlock| block.paragraph().map(|own| doc_text(&own.content).to_lowercase());
        let is_short = |block: &&DocBlock| {
            text(block).is_some_and(|text| text.len() <= point.label.len() + 20)
        };
        if near()
            .take(near().take_while(is_short).count() + 1)
            .any(|block| matches!(block, DocBlock::Heading(_)))
        {
            continue;
        }
        let heading =
            |content| DocBlock::Heading(Box::new(Heading { level, id: String::new(), content }));
        let same = near().position(|block| text(block) == Some(point.label.to_lowercase()));
        match same.map(|offset| &mut blocks[index + offset]) {
            Some(block) => {
                *block = heading(block.paragraph_mut().map(std::mem::take).unwrap_or_default())
            }
            None => {
                let content = vec![DocInline::Text(Text::new(&point.label, Span::NOWHERE).into())];
                inserted.push((index, heading(Paragraph { content, ..Paragraph::default() })));
            }
        }
    }
    let mut inserted = inserted.into_iter().peekable();
    let with_heading = |(index, block)| {
        [inserted.next_if(|(own, _)| *own == index).map(|(_, heading)| heading), Some(block)]
    };
    blocks.into_iter().enumerate().flat_map(with_heading).flatten().collect()
}

fn first_listed<'a>(
    block: &mut DocBlock,
    contents: &'a HashMap<String, NavPoint>,
) -> Option<&'a NavPoint> {
    let (mut first, mut has_heading) = (None, false);
    each_block_mut(std::slice::from_mut(block), &mut |block| {
        has_heading |= matches!(block, DocBlock::Heading(_));
        for inline in block.paragraph().iter().flat_map(|paragraph| &paragraph.content) {
            inline.walk(&mut |inline| {
                if let DocInline::Anchor(id) = inline {
                    first = first.or(contents.get(id));
                }
            });
        }
    });
    first.filter(|_| !has_heading)
}

/// Marks each page of the list that the text itself does not mark.
fn mark_print_pages(blocks: &mut [DocBlock], listed: &HashMap<String, NavPoint>) {
    let mut marked = HashSet::new();
    each_content_mut(blocks, &mut |content| {
        marked.extend(content.iter().filter_map(|inline| {
            if let DocInline::PrintPage(label) = inline { Some(label.clone()) } else { None }
        }));
    });
    each_content_mut(blocks, &mut |content| {
        let mut inlines = std::mem::take(content).into_iter().peekable();
        while let Some(inline) = inlines.next() {
            let page = if let DocInline::Anchor(id) = &inline { listed.get(id) } else { None };
            content.push(inline);
            if let Some(page) = page.filter(|page| !marked.contains(&page.label)) {
                inlines.next_if(|next| matches!(next, DocInline::PrintPage(_)));
                content.push(DocInline::PrintPage(page.label.clone()));
            }
        }
    });
}
