//! Makes a book's blocks of a document's, with each diagram in the place of its text.

use super::fence::ChessReader;
use super::found::Content;
use super::hoist::{Fragment, Surroundings, hoist_diagrams, may_have_address, wrapped};
use super::search::find_in_document;
use crate::book::{Block, Inline, Link, Note, NoteLabel};
use crate::document::{DocBlock, DocInline, DocLink, Document, Paragraph};
use crate::passes::fonts::FontDiagrams;
use crate::passes::manuscript::{Context, Manuscript};
use crate::passes::pictures::identify;
use crate::source::Sources;
use crate::span::{Span, first_overlapping};
use crate::structure::{Container, Heading, PrintPage, Run, Style};

pub(in crate::passes) fn recognise(
    document: Document,
    in_fonts: Vec<FontDiagrams>,
    context: &Context<'_>,
) -> Manuscript {
    let mut found: Vec<(Span, Option<Content>)> =
        find_in_document(&document, context.conventions.letters)
            .into_iter()
            .filter(|found| first_overlapping(&in_fonts, found.span, |board| board.span).is_none())
            .map(|found| (found.span, Some(found.content)))
            .collect();
    found.extend(in_fonts.into_iter().map(|board| {
        let faulty = |finding| Content::Faulty(String::new(), Some(Box::new(finding)));
        (board.span, Some(board.read.map_or_else(faulty, Content::Diagrams)))
    }));
    found.sort_by_key(|(span, _)| *span);
    let is_recognised = document.metadata.is_recognised;
    let Document {
        blocks,
        sources,
        is_typed,
        has_print_layout,
        allowances,
        findings,
        metadata,
        ..
    } = document;
    let mut converter = BlockConverter {
        context,
        sources: &sources,
        found,
        chess: ChessReader::new(context.conventions, findings),
        is_in_cell: false,
        is_in_code: false,
    };
    let blocks = converter.blocks(blocks);
    let findings = converter.chess.findings;
    let (ids, far_links) = Default::default();
    let title = metadata.title.filter(|_| !is_typed);
    Manuscript {
        blocks,
        sources,
        findings,
        title,
        allowances,
        ids,
        far_links,
        is_recognised,
        is_typed,
        has_print_layout,
    }
}

struct BlockConverter<'a> {
    context: &'a Context<'a>,
    sources: &'a Sources,
    /// Each is taken by the first text that it overlaps, and takes the place of all such text.
    found: Vec<(Span, Option<Content>)>,
    chess: ChessReader,
    is_in_cell: bool,
    /// Inside a command, a FEN stays as it was typed.
    is_in_code: bool,
}

impl BlockConverter<'_> {
    /// The index and span of the first thing found that overlaps `span`.
    fn overlapping(&self, span: Span) -> Option<(usize, Span)> {
        let index = first_overlapping(&self.found, span, |(found, _)| *found)?;
        Some((index, self.found[index].0))
    }

    fn covering(&self, span: Span) -> Option<usize> {
        self.overlapping(span).filter(|(_, found)| found.covers(span)).map(|(index, _)| index)
    }

    fn take(&mut self, index: usize) -> Option<Fragment> {
        let (span, content) = &mut self.found[index];
        Some(Fragment::Blocks(self.chess.blocks_of(*span, content.take()?)))
    }

    fn blocks(&mut self, blocks: Vec<DocBlock>) -> Vec<Block> {
        // Most items and cells are like this. They then stay where they are in memory.
        if blocks.iter().all(|block| self.is_mere_prose(block)) {
            let prose = |block| match block {
                DocBlock::Paragraph(paragraph) => Some(prose_of_texts(paragraph.content)),
                _ => None,
            };
            return blocks.into_iter().filter_map(prose).collect();
        }
        let mut converted = Vec::with_capacity(blocks.len());
        for block in blocks {
            if let Some(index) = self.found_around(&block) {
                let surroundings = self.surroundings(block.span(), false, false);
                converted
                    .append(&mut hoist_diagrams(Vec::from_iter(self.take(index)), &surroundings));
                continue;
            }
            match block {
                DocBlock::Paragraph(paragraph) => self.paragraph(paragraph, false, &mut converted),
                DocBlock::Heading(heading) => {
                    let Heading { level, id, content } = *heading;
                    let start = converted.len();
                    self.paragraph(content, true, &mut converted);
                    if let Some(first) = converted.get_mut(start).filter(|first| !first.is_marker())
                        && let Block::Paragraph(_, content) = first
                    {
                        *first = Block::Heading(Box::new(Heading {
                            level,
                            id,
                            content: std::mem::take(content),
                        }));
                    }
                }
                DocBlock::Container(container, _) => converted.extend(self.container(*container)),
                DocBlock::Note(label, inner) => {
                    let note = Note { label: NoteLabel::new(label), blocks: self.blocks(inner) };
                    converted.push(Block::Note(Box::new(note)));
                }
                DocBlock::Code(code) => converted.append(&mut self.chess.fence(&code)),
                DocBlock::Rule(_) => converted.push(Block::Rule),
            }
        }
        converted
    }

    /// What a block with no running text of its own is a part of, as a table may be a board.
    fn found_around(&self, block: &DocBlock) -> Option<usize> {
        match block {
            DocBlock::Container(_, span) | DocBlock::Rule(span) => self.covering(*span),
            // The top border of a text board may be indented further than its rows.
            DocBlock::Code(code) if code.is_indented => self
                .overlapping(code.span)
                .filter(|(_, found)| !code.span.covers(*found))
                .map(|(index, _)| index),
            _ => None,
        }
    }

    fn container(&mut self, mut container: Container<DocBlock>) -> Option<Block> {
        if let Container::List(list) = &mut container {
            let is_taken =
                |span| self.covering(span).is_some_and(|index| self.found[index].1.is_none());
            list.items.retain(|item| {
                !item.blocks.iter().map(DocBlock::span).reduce(Span::to).is_some_and(is_taken)
            });
            list.items.first()?;
        }
        let was_in_cell = self.is_in_cell;
        self.is_in_cell |= matches!(container, Container::Table(_));
        let container = container.map(|blocks| self.blocks(blocks));
        self.is_in_cell = was_in_cell;
        Some(Block::Container(Box::new(container)))
    }

    fn surroundings(&self, span: Span, is_html: bool, is_heading: bool) -> Surroundings {
        Surroundings { span, is_in_cell: self.is_in_cell, is_html, is_heading }
    }

    fn paragraph(&mut self, paragraph: Paragraph, is_heading: bool, blocks: &mut Vec<Block>) {
        let Paragraph { content, span, is_html } = paragraph;
        if self.is_mere_text(&content) {
            return blocks.push(prose_of_texts(content));
        }
        // HTML that is all one diagram can be replaced as a whole, like any other block.
        let is_html = is_html && self.covering(span).is_none();
        let surroundings = self.surroundings(span, is_html, is_heading);
        blocks.append(&mut hoist_diagrams(self.fragments(content), &surroundings));
    }

    fn is_mere_prose(&self, block: &DocBlock) -> bool {
        matches!(block, DocBlock::Paragraph(paragraph) if self.is_mere_text(&paragraph.content))
    }

    /// Whether it is words with no diagram or address among them, as most paragraphs are.
    fn is_mere_text(&self, content: &[DocInline]) -> bool {
        let [only @ DocInline::Text(run)] = content else { return false };
        !only.is_blank()
            && !may_have_address(run.text.as_str())
            && self.overlapping(run.text.span()).is_none()
    }

    fn fragments(&mut self, content: Vec<DocInline>) -> Vec<Fragment> {
        let mut fragments = Vec::with_capacity(content.len());
        for inline in content {
            let is_literal = self.is_in_code || matches!(inline, DocInline::Literal(_));
            match self.covering(inline.span()).filter(|_| !is_literal) {
                Some(index) => fragments.extend(self.take(index)),
                None => self.inline(inline, &mut fragments),
            }
        }
        fragments
    }

    fn inline(&mut self, inline: DocInline, fragments: &mut Vec<Fragment>) {
        let inline = match inline {
            DocInline::Text(run) if self.is_in_code => Inline::Text(run),
            DocInline::Text(run) => return self.cut(run, fragments),
            DocInline::Styled(style, content, _) => {
                let text = content.iter().map(DocInline::span).reduce(Span::to).unwrap_or_default();
                let was_in_code = self.is_in_code;
                self.is_in_code |= style == Style::Code
                    && self.covering(text).is_none()
                    && !content.iter().any(|inner| matches!(inner, DocInline::Break(_)));
                let inner = self.fragments(content);
                self.is_in_code = was_in_code;
                return fragments.append(&mut wrapped(Inline::Styled(style, Vec::new()), inner));
            }
            DocInline::Link(link) => {
                let DocLink { address, is_by_name, content, span } = *link;
                let link = Link { address, is_by_name, target: None, content: Vec::new(), span };
                return fragments
                    .append(&mut wrapped(Inline::Link(Box::new(link)), self.fragments(content)));
            }
            DocInline::Picture(picture) => {
                let Context { resources, positions, .. } = self.context;
                let base = self.sources[picture.span.source()].location.as_ref();
                match identify(*picture, base, resources, positions, &mut self.chess.findings) {
                    Ok(diagram) => return fragments.push(Fragment::Blocks(vec![diagram.into()])),
                    Err(picture) => Inline::Picture(picture),
                }
            }
            DocInline::Tag(_) | DocInline::Icon(..) => return,
            DocInline::PrintPage(label) if label.is_empty() => return,
            DocInline::PrintPage(label) => {
                Inline::PrintPage(Box::new(PrintPage { label, id: String::new() }))
            }
            DocInline::Literal(run) => Inline::Literal(run),
            DocInline::UnknownTag(tag) => Inline::Literal(Box::new(tag.into())),
            DocInline::Break(_) => Inline::Break,
            DocInline::From(place, span) => Inline::Pin(place, span),
            DocInline::Anchor(id) => Inline::Anchor(id),
            DocInline::NoteCall(label, _) => Inline::NoteCall(NoteLabel::new(label)),
            DocInline::Task { is_done } => Inline::Task { is_done },
        };
        fragments.push(Fragment::Inline(inline));
    }

    /// Adds those parts of `run` that belong to no diagram, and the diagrams between them.
    fn cut(&mut self, run: Run, fragments: &mut Vec<Fragment>) {
        let Some((first, _)) = self.overlapping(run.text.span()) else {
            return fragments.push(Fragment::Inline(Inline::Text(run)));
        };
        let text = run.text.excerpt();
        let part = |start, end| {
            (start < end).then(|| Fragment::Inline(Inline::Text(run.with(text.slice(start..end)))))
        };
        let mut done = 0;
        for index in first..self.found.len() {
            let span = self.found[index].0;
            if !span.overlaps(run.text.span()) {
                break;
            }
            let range = run.text.range_of(span);
            fragments.extend(part(done, range.start));
            fragments.extend(self.take(index));
            done = range.end.max(done);
        }
        fragments.extend(part(done, text.text.len()));
    }
}

/// The paragraph for content that is nothing but text.
fn prose_of_texts(content: Vec<DocInline>) -> Block {
    let text =
        |inline| if let DocInline::Text(run) = inline { Some(Inline::Text(run)) } else { None };
    Block::prose(content.into_iter().filter_map(text).collect())
}
