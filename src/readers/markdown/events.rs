//! Builds a document from pulldown-cmark's events.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{
    Alignment as Align, CodeBlockKind, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd,
};

use regex::Regex;

use crate::diagnostic::{Code, Finding, quoted};
use crate::document::{CodeBlock, DocBlock, DocInline, DocLink, DocPicture};
use crate::pattern::pattern;
use crate::readers::builder::{Builder, Level, Opener, Wrapper};
use crate::readers::css::{Cascade, CssSheet};
use crate::readers::html::{Elements, Host, read_fragment};
use crate::source::{Excerpt, Text, line_end};
use crate::span::Span;
use crate::structure::{Alignment, Cell, List, Style, Table};

/// Neither maths, which eats `e4$1 e5$2`, nor smart punctuation, which rewrites `23...`.
pub(super) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST);

/// CommonMark has no notes inside a line, so these tags stand for their marks.
pub(super) const NOTE_START: &str = "<rotnbook-note>";
pub(super) const NOTE_END: &str = "</rotnbook-note>";

struct EventReader<'a> {
    source: Excerpt<'a>,
    events: OffsetIter<'a>,
    builder: Builder,
    html: Elements<'a>,
    /// Where the open paragraph ends, as far as is known.
    paragraph_end: usize,
    columns: Vec<Align>,
    column: usize,
    is_in_header: bool,
    row_end: usize,
}

/// `has_wikilinks` is whether `[[name]]` is a link.
pub(super) fn read(source: Excerpt<'_>, has_wikilinks: bool) -> Builder {
    static STYLE: LazyLock<Regex> = pattern!(r"(?ms)^<style[^<>]*>(.*?)</style>");
    let mut cascade = Cascade::default();
    if source.text.contains("<style") {
        for sheet in STYLE.captures_iter(source.text) {
            cascade.push(CssSheet::parse(&sheet[1]));
        }
    }
    let options = if has_wikilinks { OPTIONS | Options::ENABLE_WIKILINKS } else { OPTIONS };
    let mut reader = EventReader {
        source,
        events: Parser::new_ext(source.text, options).into_offset_iter(),
        builder: Builder::default(),
        html: Elements::new(Host::Markdown, cascade),
        paragraph_end: 0,
        columns: Vec::new(),
        column: 0,
        is_in_header: false,
        row_end: 0,
    };
    while let Some((event, range)) = reader.events.next() {
        let start = source.span(range.start..range.start);
        reader.event(event, range);
        if let Some(fault) = reader.builder.too_deep(start) {
            reader.builder.findings.push(fault);
            break;
        }
    }
    reader.html.end_hidden(&mut reader.builder);
    reader.builder
}

impl<'a> EventReader<'a> {
    /// `range` without the whitespace at its ends.
    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = &self.source.text[range.clone()];
        let end = range.start + text.trim_end().len();
        end - text.trim().len()..end
    }

    /// Every event up to the end of the element that has just started.
    fn rest_of_element(&mut self) -> Vec<(Event<'a>, Range<usize>)> {
        let mut depth = 1_usize;
        let inside = |(event, _): &(Event<'_>, _)| {
            depth = depth + usize::from(matches!(event, Event::Start(_)))
                - usize::from(matches!(event, Event::End(_)));
            depth > 0
        };
        self.events.by_ref().take_while(inside).collect()
    }

    /// The text of the element that has just started, without the marks of any list or quote.
    fn lines_of_element(&mut self) -> Text {
        let mut text = Text::default();
        for (event, range) in self.rest_of_element() {
            if let Event::Text(line) | Event::Html(line) = event {
                text.push(&line, self.source.span(range));
            }
        }
        text
    }

    fn event(&mut self, event: Event<'a>, range: Range<usize>) {
        let span = self.source.span(range.clone());
        if !matches!(event, Event::Start(_) | Event::End(_)) {
            self.extend_tight_item(range.end);
        }
        let builder = &mut self.builder;
        match event {
            // Hidden code, pictures and addresses are only noted. Other markup just stays empty.
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) if self.html.is_hiding() => {
                self.html.text(&self.source.text[range], span, builder);
                self.rest_of_element();
            }
            Event::Start(Tag::Link { .. }) if self.html.is_hiding() => {
                builder.wrap(Wrapper::Styled(Style::Emphasis), Opener::Native, span);
            }
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag),
            Event::InlineHtml(tag) if *tag == *NOTE_START => {
                builder.wrap(Wrapper::Note, Opener::Native, span)
            }
            Event::InlineHtml(tag) if *tag == *NOTE_END => {
                builder.end_wrapper(Opener::Native, span)
            }
            Event::InlineHtml(html) | Event::Html(html) => {
                read_fragment(Excerpt::new(&html, span), &mut self.html, builder)
            }
            Event::Text(text) | Event::InlineMath(text) | Event::DisplayMath(text) => {
                self.html.text(&text, span, builder)
            }
            Event::SoftBreak => self.html.text("\n", span, builder),
            _ if self.html.is_capturing() => {}
            Event::Code(code) => {
                let written = &self.source.text[range.clone()];
                let start =
                    range.start + written.len() - written.trim_start_matches(['`', ' ']).len();
                builder.wrap(Wrapper::Styled(Style::Code), Opener::Native, span);
                builder.text(&code, self.source.span(start..(start + code.len()).min(range.end)));
                builder.end_wrapper(Opener::Native, span);
            }
            Event::HardBreak => builder.inline(DocInline::Break(span)),
            Event::Rule => builder.block(DocBlock::Rule(
                self.source
                    .span(range.start..range.start + self.source.text[range].trim_end().len()),
            )),
            Event::FootnoteReference(label) => {
                builder.inline(DocInline::NoteCall(label.to_lowercase(), span))
            }
            Event::TaskListMarker(is_done) => builder.inline(DocInline::Task { is_done }),
        }
    }

    fn set_extent(&mut self, range: Range<usize>) {
        self.paragraph_end = range.end;
        self.builder.extent = self.source.span(range);
    }

    /// The text of a tight list's item has no paragraph to give its extent.
    fn extend_tight_item(&mut self, end: usize) {
        if end > self.paragraph_end {
            self.paragraph_end = line_end(
                self.source.text,
                end - usize::from(self.source.text[..end].ends_with('\n')),
            );
            self.builder.extent = self.builder.extent.to(self.source.at(self.paragraph_end));
        }
    }

    fn start(&mut self, tag: Tag<'a>, range: Range<usize>) {
        let span = self.source.span(range.clone());
        let link = |address: String, is_by_name| {
            Wrapper::Link(DocLink { is_by_name, ..DocLink::new(address, span) })
        };
        let wrapper = match tag {
            Tag::Emphasis => Wrapper::Styled(Style::Emphasis),
            Tag::Strong => Wrapper::Styled(Style::Strong),
            Tag::Strikethrough => Wrapper::Styled(Style::Deleted),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                link(format!("mailto:{dest_url}"), false)
            }
            Tag::Link { link_type, dest_url, .. } => {
                link(dest_url.into(), matches!(link_type, LinkType::WikiLink { .. }))
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                let is_by_name = matches!(link_type, LinkType::WikiLink { .. });
                self.extend_tight_item(range.end);
                return self.picture(DocPicture {
                    source: dest_url.into(),
                    title: title.into(),
                    span,
                    is_by_name,
                    ..DocPicture::default()
                });
            }
            _ => return self.start_block(tag, range),
        };
        self.builder.wrap(wrapper, Opener::Native, span);
    }

    fn picture(&mut self, picture: DocPicture) {
        let text_of = |(event, _)| match event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            Event::SoftBreak => Some(" ".to_owned()),
            _ => None,
        };
        let alt = self.rest_of_element().into_iter().filter_map(text_of).collect();
        self.builder.inline(DocInline::Picture(Box::new(DocPicture { alt, ..picture })));
    }

    fn start_block(&mut self, tag: Tag<'a>, range: Range<usize>) {
        let trimmed = self.trimmed(range.clone());
        self.builder.end_paragraph();
        self.set_extent(trimmed.clone());
        let span = self.builder.extent;
        let level = match tag {
            Tag::Heading { level, .. } => {
                return self.builder.open_heading(level as u8, String::new());
            }
            Tag::CodeBlock(kind) => return self.code_block(&kind, trimmed),
            Tag::HtmlBlock => return self.html_block(),
            Tag::BlockQuote(_) => Level::Quote,
            Tag::FootnoteDefinition(label) => Level::Note(label.to_lowercase()),
            Tag::List(_) => Level::List(List::new(None)),
            Tag::Item => {
                let text = &self.source.text[trimmed.clone()];
                let marker = text.find(char::is_whitespace).unwrap_or(text.len());
                let content = trimmed.end - text[marker..].trim_start().len();
                self.set_extent(content..content);
                Level::Item(text[..marker].trim_end_matches(['.', ')']).parse().ok())
            }
            Tag::Table(columns) => {
                self.columns = columns;
                Level::Table(Table { caption: Vec::new(), rows: Vec::new() })
            }
            // Markdown demands a header, so a table that has none is typed with an empty one.
            Tag::TableHead if self.source.text[trimmed.clone()].chars().all(is_bar_or_space) => {
                self.rest_of_element();
                return;
            }
            Tag::TableHead | Tag::TableRow => {
                self.column = 0;
                self.is_in_header = tag == Tag::TableHead;
                self.row_end = range.end;
                Level::Row(Vec::new())
            }
            Tag::TableCell => self.cell(range.end),
            Tag::DefinitionList => Level::Definitions(Vec::new()),
            Tag::DefinitionListTitle => Level::Term,
            Tag::DefinitionListDefinition => Level::Meaning,
            _ => return,
        };
        self.builder.open(level, Opener::Native, span);
    }

    fn html_block(&mut self) {
        self.builder.is_html = true;
        let html = self.lines_of_element();
        read_fragment(html.excerpt(), &mut self.html, &mut self.builder);
        self.builder.end_paragraph();
        self.builder.is_html = false;
    }

    fn cell(&mut self, end: usize) -> Level {
        let alignment = match self.columns.get(self.column) {
            Some(Align::Center) => Some(Alignment::Centre),
            Some(Align::Right) => Some(Alignment::Right),
            _ => None,
        };
        self.column += 1;
        // Markdown drops the cells of a row that its header has no column for.
        let extra = self.source.text[end.min(self.row_end)..self.row_end]
            .trim_matches(['|', ' ', '\t', '\n']);
        if self.column == self.columns.len() && !extra.is_empty() {
            let message = format!(
                "{} is left out, as the table's header has no column for it",
                quoted(extra)
            );
            let hint = "add a column, or write a bar inside a cell as \\|";
            self.builder.findings.push(Finding::new(
                self.source.at(end),
                Code::DroppedContent,
                message,
                hint,
            ));
        }
        Level::Cell(Cell {
            is_header: self.is_in_header,
            alignment,
            extra_span: (0, 0),
            blocks: Vec::new(),
        })
    }

    fn end(&mut self, tag: TagEnd) {
        if matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) {
            return self.builder.end_wrapper(Opener::Native, Span::NOWHERE);
        }
        self.html.end_paragraph(&mut self.builder);
        match tag {
            TagEnd::Paragraph => self.builder.end_paragraph(),
            TagEnd::Heading(_) => self.builder.end_heading(),
            _ => self.builder.close(Opener::Native),
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind<'_>, mut range: Range<usize>) {
        let info = match kind {
            _ if self.builder.is_literal => "literal",
            CodeBlockKind::Fenced(info) => info,
            CodeBlockKind::Indented => "",
        };
        let is_indented = *kind == CodeBlockKind::Indented;
        if is_indented {
            let before = &self.source.text[..range.start];
            range.start = before
                .strip_suffix("    ")
                .or_else(|| before.strip_suffix('\t'))
                .unwrap_or(before)
                .len();
        }
        let (code, span) = (self.lines_of_element(), self.source.span(range));
        self.builder.block(DocBlock::Code(Box::new(CodeBlock {
            format: None,
            info: info.to_owned(),
            code,
            span,
            is_indented,
        })));
    }
}

fn is_bar_or_space(sign: char) -> bool {
    sign == '|' || sign.is_whitespace()
}
