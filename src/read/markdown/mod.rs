//! Markdown. Diagrams are first found in the raw text, where Markdown has not yet taken their
//! stars and underscores for emphasis; their spans are then cut out of the stream of events.

mod cut;
mod fence;
pub(super) mod front_matter;
mod raw;

use std::collections::VecDeque;
use std::ops::Range;

use pulldown_cmark::{
    Alignment as Align, CodeBlockKind, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd,
};

use super::Reader;
use super::builder::{Builder, Container, Span};
use super::manuscript::{Allowance, Place};
use crate::book::{
    Alignment, Block, Cell, GroupKind, Inline, Link, List, Picture, Style, Table, Target,
};
use crate::diagnostic::{Code, quoted};
use crate::diagrams::{self, Found, Haystack, SavedBoards};
use crate::limits::NESTING;
use fence::Fence;

/// Neither maths, which eats `e4$1 e5$2`, nor smart punctuation, which rewrites `23...`.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

struct Markdown<'a> {
    reader: &'a mut Reader,
    place: Place<'a>,
    haystack: Haystack<'a>,
    events: OffsetIter<'a>,
    builder: Builder,
    found: VecDeque<Found>,
    /// Everything before this offset belongs to a diagram that has been built.
    cut_until: usize,
    saved: SavedBoards,
    /// The HTML element whose content is being left out.
    dropping: Option<&'static str>,
    columns: Vec<Align>,
    column: usize,
    is_in_header: bool,
    row_end: usize,
    allowances: Vec<Allowance>,
}

/// Reads `text`, which starts at offset `base` of its file.
pub(super) fn read(
    reader: &mut Reader,
    text: &str,
    base: usize,
    place: Place<'_>,
) -> (Vec<Block>, Vec<Allowance>) {
    let haystack = Haystack { text, base, letters: reader.letters };
    let mut markdown = Markdown {
        reader,
        place,
        haystack,
        events: Parser::new_ext(text, OPTIONS).into_offset_iter(),
        builder: Builder::default(),
        found: diagrams::find(haystack).into(),
        cut_until: 0,
        saved: SavedBoards::default(),
        dropping: None,
        columns: Vec::new(),
        column: 0,
        is_in_header: false,
        row_end: 0,
        allowances: Vec::new(),
    };
    while let Some((event, span)) = markdown.next_event() {
        markdown.event(event, span.clone());
        if markdown.builder.is_too_deep() {
            let message = format!(
                "quotes, lists or tags are nested more than {NESTING} deep; the rest of the file is left out"
            );
            markdown.reader.report(
                span.start,
                Code::LimitExceeded,
                message,
                "close the tags, or nest less deeply",
            );
            break;
        }
    }
    (markdown.builder.finish(), markdown.allowances)
}

impl<'a> Markdown<'a> {
    fn next_event(&mut self) -> Option<(Event<'a>, Range<usize>)> {
        let base = self.haystack.base;
        self.events.next().map(|(event, span)| (event, base + span.start..base + span.end))
    }

    fn source(&self, span: Range<usize>) -> &'a str {
        &self.haystack.text[span.start - self.haystack.base..span.end - self.haystack.base]
    }

    /// `span` without the whitespace at its ends.
    fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        let source = self.source(span.clone());
        let end = span.start + source.trim_end().len();
        end - source.trim().len()..end
    }

    /// Every event up to the end of the element that has just started.
    fn rest_of_element(&mut self) -> Vec<(Event<'a>, Range<usize>)> {
        let mut depth = 1_usize;
        let inside = |(event, _): &(Event<'_>, _)| {
            depth = depth + usize::from(matches!(event, Event::Start(_)))
                - usize::from(matches!(event, Event::End(_)));
            depth > 0
        };
        std::iter::from_fn(|| self.next_event()).take_while(inside).collect()
    }

    fn event(&mut self, event: Event<'a>, span: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(tag) => self.end(tag),
            Event::InlineHtml(_) | Event::Html(_) => self.html(span),
            _ if self.dropping.is_some() || self.is_cut(&span) => {}
            Event::Text(text) if *text == *self.source(span.clone()) => {
                self.extend_tight_item(&span);
                self.cut(span, |this, part| {
                    this.builder.text(this.source(part.clone()), part.start)
                });
            }
            Event::Text(text) | Event::InlineMath(text) | Event::DisplayMath(text) => {
                self.builder.text(&text, span.start)
            }
            Event::Code(text) => {
                self.builder.open_span(Span::Styled(Style::Code), None);
                self.builder.text(&text, span.start + 1);
                self.builder.close_span(None);
            }
            Event::SoftBreak => self.builder.text("\n", span.start),
            Event::HardBreak => self.builder.inline(Inline::Break),
            Event::Rule => self.builder.block(Block::Rule),
            Event::FootnoteReference(label) => {
                let target = Target::Note(label.to_lowercase());
                self.builder.inline(Inline::Link(Box::new(Link {
                    target,
                    content: Vec::new(),
                    span,
                })));
            }
            Event::TaskListMarker(is_done) => {
                self.builder.inline(Inline::notation(crate::book::Token::Task { is_done }))
            }
        }
    }

    /// The text of a tight list's item has no paragraph to give its extent.
    fn extend_tight_item(&mut self, span: &Range<usize>) {
        if span.end > self.builder.extent.end {
            self.builder.extent.end = self.haystack.base
                + crate::source::line_end(self.haystack.text, span.end - self.haystack.base);
        }
    }

    fn start(&mut self, tag: Tag<'a>, span: Range<usize>) {
        let trimmed = self.trimmed(span.clone());
        let is_block = !matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
        );
        if is_block {
            self.builder.end_text();
            self.builder.extent = trimmed.clone();
            for allowance in
                self.allowances.iter_mut().rev().take_while(|allowance| allowance.span.is_empty())
            {
                allowance.span.end = span.end;
            }
        }
        let is_structure = match &tag {
            Tag::TableHead
            | Tag::TableRow
            | Tag::TableCell
            | Tag::CodeBlock(CodeBlockKind::Fenced(_)) => true,
            // The top border of a text board may be indented further than its rows.
            Tag::CodeBlock(_) => {
                trimmed.start >= self.cut_until
                    && self.found_before(&trimmed).is_none_or(|found| found.span.end <= trimmed.end)
            }
            _ => false,
        };
        if !is_structure && self.is_cut(&trimmed) {
            self.rest_of_element();
            return if is_block {
                self.builder.end_text()
            };
        }
        let link = |target| Span::Link(Link { target, content: Vec::new(), span: span.clone() });
        match tag {
            Tag::Heading { level, .. } => self.builder.open_heading(level as u8, String::new()),
            Tag::BlockQuote(_) => self.builder.open(Container::Group(GroupKind::Quote), None),
            Tag::FootnoteDefinition(label) => {
                self.builder.open(Container::Group(GroupKind::Note(label.to_lowercase())), None)
            }
            Tag::CodeBlock(kind) => self.code_block(&kind, trimmed),
            Tag::HtmlBlock => {
                self.builder.is_html = true;
                let lines = self.rest_of_element();
                let breaks = lines.windows(2).any(|pair| pair[0].1.end != pair[1].1.start);
                // In a list or quote, the lines of a block are not next to each other.
                if breaks {
                    lines.into_iter().for_each(|(_, line)| self.html(line))
                } else {
                    self.html(span)
                }
                self.builder.end_text();
                self.builder.is_html = false;
            }
            Tag::List(_) => self.builder.open(Container::List(List::default()), None),
            Tag::Item => {
                let source = self.source(trimmed.clone());
                let marker = source.find(char::is_whitespace).unwrap_or(source.len());
                self.builder.open(
                    Container::Item(source[..marker].trim_end_matches(['.', ')']).parse().ok()),
                    None,
                );
                let content = trimmed.start + source.len() - source[marker..].trim_start().len();
                self.builder.extent = content..content;
            }
            Tag::Table(columns) => {
                self.columns = columns;
                self.builder.open(Container::Table(Table::default()), None);
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.is_in_header, self.row_end) =
                    (0, tag == Tag::TableHead, span.end);
                self.builder.open(Container::Row(Vec::new()), None);
            }
            Tag::TableCell => {
                let alignment = match self.columns.get(self.column) {
                    Some(Align::Center) => Some(Alignment::Centre),
                    Some(Align::Right) => Some(Alignment::Right),
                    _ => None,
                };
                self.column += 1;
                self.report_extra_cells(span.end);
                self.builder.open(
                    Container::Cell(Cell {
                        is_header: self.is_in_header,
                        alignment,
                        ..Cell::default()
                    }),
                    None,
                );
            }
            Tag::Emphasis => self.builder.open_span(Span::Styled(Style::Emphasis), None),
            Tag::Strong => self.builder.open_span(Span::Styled(Style::Strong), None),
            Tag::Strikethrough => self.builder.open_span(Span::Styled(Style::Deleted), None),
            Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
                self.builder.open_span(link(Target::Wiki(dest_url.into())), None)
            }
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                self.builder.open_span(link(Target::Unresolved(format!("mailto:{dest_url}"))), None)
            }
            Tag::Link { dest_url, .. } => {
                self.builder.open_span(link(Target::Unresolved(dest_url.into())), None)
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                let text_of = |(event, _)| match event {
                    Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                    Event::SoftBreak => Some(" ".to_owned()),
                    _ => None,
                };
                let alt = self.rest_of_element().into_iter().filter_map(text_of).collect();
                let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                self.picture(
                    Picture {
                        source: dest_url.into(),
                        alt,
                        title: title.into(),
                        span,
                        is_wiki,
                        ..Picture::default()
                    },
                    None,
                );
            }
            _ => {}
        }
    }

    /// Markdown drops the cells of a row that its header has no column for.
    fn report_extra_cells(&mut self, cell_end: usize) {
        let extra = self
            .source(cell_end.min(self.row_end)..self.row_end)
            .trim_matches(['|', ' ', '\t', '\n']);
        if self.column == self.columns.len() && !extra.is_empty() {
            let message = format!(
                "{} is left out, as the table's header has no column for it",
                quoted(extra)
            );
            self.reader.report(
                cell_end,
                Code::DroppedContent,
                message,
                "add a column, or write a bar inside a cell as \\|",
            );
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {
                self.builder.close_span(None)
            }
            TagEnd::Paragraph | TagEnd::Heading(_) => {
                self.dropping = None;
                self.builder.end_text();
            }
            _ => self.builder.close(&[None], &[]),
        }
    }

    fn picture(&mut self, picture: Picture, fen: Option<&str>) {
        self.extend_tight_item(&picture.span);
        let inline = self.reader.picture(picture, fen, self.place);
        self.builder.inline(inline);
    }

    fn code_block(&mut self, kind: &CodeBlockKind<'_>, mut span: Range<usize>) {
        let info = if let CodeBlockKind::Fenced(info) = kind { info.as_ref() } else { "" };
        if *kind == CodeBlockKind::Indented {
            let before = self.source(self.haystack.base..span.start);
            span.start -= before.len()
                - before
                    .strip_suffix("    ")
                    .or_else(|| before.strip_suffix('\t'))
                    .unwrap_or(before)
                    .len();
        }
        let lines = self.rest_of_element();
        let base = lines.first().map_or(span.start, |(_, line)| line.start);
        let mut fence = Fence { info, code: String::new(), text: String::new(), base, span };
        for (event, line) in lines {
            if let Event::Text(text) = event {
                fence.text.extend(std::iter::repeat_n(
                    ' ',
                    line.start.saturating_sub(base + fence.text.len()),
                ));
                fence.text.push_str(self.source(line));
                fence.code.push_str(&text);
            }
        }
        if self.builder.is_literal {
            fence.info = "literal";
        }
        for block in self.reader.fence(&fence, &mut self.saved) {
            self.builder.block(block);
        }
    }
}
