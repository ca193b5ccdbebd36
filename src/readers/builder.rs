//! Grows a document from a stream of openings and closings. Markdown and the HTML inside it feed
//! the same builder, and HTML cannot close what Markdown opened.

use std::sync::Arc;

use crate::diagnostic::{Code, Finding};
use crate::document::{
    Allowance, DocBlock, DocInline, DocLink, Document, Paragraph, RECOGNISED_FONT,
};
use crate::limits::NESTING;
use crate::source::{Excerpt, Text, is_blank};
use crate::span::Span;
use crate::structure::{
    Cell, Container, Definition, Heading, Item, List, Run, RunFormat, Style, Table,
};

const USUAL_PARAGRAPH_BYTES: usize = 512;

/// What opened something, and so may close it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Opener {
    /// The format's own markup.
    Native,
    /// The HTML element with this serial number.
    Element(usize),
}

/// Something open that holds blocks.
#[derive(Debug)]
pub(super) enum Level {
    Quote,
    Note(String),
    List(List<DocBlock>),
    Item(Option<u32>),
    Table(Table<DocBlock>),
    Row(Vec<Cell<DocBlock>>),
    Cell(Cell<DocBlock>),
    /// With its caption so far.
    Figure(Vec<DocBlock>),
    Caption,
    Definitions(Vec<Definition<DocBlock>>),
    Term,
    Meaning,
}

/// Something open that holds running text.
#[derive(Debug, Clone)]
pub(super) enum Wrapper {
    Styled(Style),
    Link(DocLink),
    /// A footnote that is written where it is called.
    Note,
}

#[derive(Debug)]
struct Opened<What, Child> {
    what: What,
    opener: Opener,
    span: Span,
    children: Vec<Child>,
}

#[derive(Debug, Default)]
pub(super) struct Builder {
    root: Vec<DocBlock>,
    levels: Vec<Opened<Level, DocBlock>>,
    /// The level and id of the heading that the open text belongs to.
    heading: Option<(u8, String)>,
    content: Vec<DocInline>,
    wrappers: Vec<Opened<Wrapper, DocInline>>,
    has_content: bool,
    has_tags: bool,
    /// Anchors and page numbers that wait for the text that they are the place of.
    markers: Vec<DocInline>,
    inline_notes: Vec<DocBlock>,
    allowances: Vec<Allowance>,
    pub(super) findings: Vec<Finding>,
    /// The source of the paragraph or HTML block that is being read, if the reader knows it.
    pub(super) extent: Span,
    pub(super) is_html: bool,
    /// Whether text is to be kept exactly as it is.
    pub(super) is_literal: bool,
    pub(super) format: Option<Arc<RunFormat>>,
    /// Whether emphasis and links go on into the next paragraph, as they do on a web page.
    pub(super) wraps_blocks: bool,
}

impl Builder {
    /// The fault to report, once the text at `span` is nested too deeply to go on.
    #[inline]
    pub(super) fn too_deep(&self, span: Span) -> Option<Finding> {
        (self.levels.len() + self.wrappers.len() > NESTING)
            .then(|| nested_too_deeply(span, NESTING))
    }

    /// Whether the open paragraph has anything but space in it.
    pub(super) fn has_content(&self) -> bool {
        self.has_content
    }

    pub(super) fn has_style(&self, style: Style) -> bool {
        self.wrappers.iter().any(|open| matches!(open.what, Wrapper::Styled(own) if own == style))
    }

    fn inlines(&mut self) -> &mut Vec<DocInline> {
        self.wrappers.last_mut().map_or(&mut self.content, |open| &mut open.children)
    }

    fn blocks(&mut self) -> &mut Vec<DocBlock> {
        self.levels.last_mut().map_or(&mut self.root, |open| &mut open.children)
    }

    pub(super) fn inline(&mut self, inline: DocInline) {
        let is_tag = matches!(inline, DocInline::Tag(_) | DocInline::Icon(..));
        self.has_tags |= is_tag;
        self.has_content |= !is_tag && !inline.is_blank() && inline.children().is_empty();
        self.inlines().push(inline);
    }

    /// Adds an anchor or a page number. Between paragraphs, it goes with the next one.
    pub(super) fn marker(&mut self, marker: DocInline) {
        if self.has_content { self.inline(marker) } else { self.markers.push(marker) }
    }

    /// Adds the author's text, which stands for the source at `span`.
    pub(super) fn text(&mut self, text: &str, span: Span) {
        self.has_content = self.has_content || !text.chars().all(is_blank);
        let (is_literal, format) = (self.is_literal, self.format.clone());
        // The lines of a paragraph come one by one, and each would make its text grow again.
        let rest = self.extent.end().saturating_sub(span.start()).min(USUAL_PARAGRAPH_BYTES);
        let inlines = self.inlines();
        match inlines.last_mut() {
            _ if text.is_empty() => {}
            Some(DocInline::Text(last)) if !is_literal && last.format == format => {
                if text == "\n" {
                    last.text.reserve(rest);
                }
                last.text.push(text, span)
            }
            _ => {
                let run = Run { text: Text::new(text, span), format };
                inlines.push(if is_literal {
                    DocInline::Literal(Box::new(run))
                } else {
                    DocInline::Text(run)
                });
            }
        }
    }

    /// Adds text that is just as it is in the source.
    pub(super) fn verbatim(&mut self, text: Excerpt<'_>) {
        self.text(text.text, text.whole_span());
    }

    pub(super) fn wrap(&mut self, what: Wrapper, opener: Opener, span: Span) {
        self.wrappers.push(Opened { what, opener, span, children: Vec::with_capacity(1) });
    }

    /// Closes the innermost wrapper that `opener` opened, and all that are open inside it.
    pub(super) fn end_wrapper(&mut self, opener: Opener, end: Span) {
        if let Some(index) = self.wrappers.iter().rposition(|open| open.opener == opener) {
            self.end_wrappers_from(index, end);
        }
    }

    fn end_wrappers_from(&mut self, index: usize, end: Span) {
        while self.wrappers.len() > index
            && let Some(Opened { what, span, children: mut content, .. }) = self.wrappers.pop()
        {
            let span = span.to(content.last().map_or(end, DocInline::span)).to(end);
            content.shrink_to_fit();
            match what {
                _ if self.wraps_blocks
                    && content.iter().all(|inline| inline.is_blank() || inline.is_marker()) =>
                {
                    self.inlines().append(&mut content)
                }
                Wrapper::Styled(style) => self.inline(DocInline::Styled(style, content, span)),
                Wrapper::Note => {
                    // No label that an author writes has a line break.
                    let label = format!("{}\n{}", span.source().index(), span.start());
                    self.inline(DocInline::NoteCall(label.clone(), span.before()));
                    let text = DocBlock::Paragraph(Paragraph { content, span, is_html: true });
                    self.inline_notes.push(DocBlock::Note(label, vec![text]));
                }
                Wrapper::Link(link) => {
                    self.inline(DocInline::Link(Box::new(DocLink { content, span, ..link })))
                }
            }
        }
    }

    pub(super) fn open_heading(&mut self, level: u8, id: String) {
        self.end_paragraph();
        // XHTML allows no heading in these.
        let is_label = |open: &Opened<Level, _>| {
            matches!(
                open.what,
                Level::Term | Level::Caption | Level::Cell(Cell { is_header: true, .. })
            )
        };
        self.heading = (!self.levels.iter().any(is_label)).then_some((level, id));
    }

    /// Ends the open heading, even if it is empty.
    pub(super) fn end_heading(&mut self) {
        self.end_paragraph();
        if let Some((_, id)) = self.heading.take().filter(|(_, id)| !id.is_empty()) {
            self.marker(DocInline::Anchor(id));
        }
    }

    pub(super) fn is_in_heading(&self) -> bool {
        self.heading.is_some()
    }

    /// Ends the open paragraph or heading.
    pub(super) fn end_paragraph(&mut self) {
        if !self.wrappers.is_empty() {
            self.end_wrappers_with_paragraph();
        }
        let has_tags = std::mem::take(&mut self.has_tags);
        let has_content = std::mem::take(&mut self.has_content);
        if !has_content && !has_tags {
            return self.content.clear();
        }
        let markers = if has_content { std::mem::take(&mut self.markers) } else { Vec::new() };
        // The paragraph gets just the room that it needs, and ours serves for the next one.
        let mut content = Vec::with_capacity(markers.len() + self.content.len());
        content.extend(markers);
        content.append(&mut self.content);
        let spans = content.iter().map(DocInline::span).filter(|span| !span.is_nowhere());
        let span = if self.extent.is_nowhere() {
            spans.reduce(Span::to).unwrap_or_default()
        } else {
            self.extent
        };
        let content = Paragraph { content, span, is_html: self.is_html };
        let block = match self.heading.take() {
            Some((level, id)) => DocBlock::Heading(Box::new(Heading { level, id, content })),
            None => DocBlock::Paragraph(content),
        };
        // Most items and cells have one paragraph, and a long book has very many of them.
        match self.blocks() {
            none if none.is_empty() => *none = vec![block],
            earlier => earlier.push(block),
        }
    }

    fn end_wrappers_with_paragraph(&mut self) {
        let continued = if self.wraps_blocks { &self.wrappers[..] } else { &[] };
        let reopened: Vec<_> = continued
            .iter()
            .map(|open| Opened { what: open.what.clone(), children: Vec::new(), ..*open })
            .collect();
        self.end_wrappers_from(0, Span::NOWHERE);
        self.wrappers = reopened;
    }

    pub(super) fn block(&mut self, block: DocBlock) {
        self.end_paragraph();
        self.place_markers();
        self.blocks().push(block);
    }

    fn place_markers(&mut self) {
        if !self.markers.is_empty() {
            let content = std::mem::take(&mut self.markers);
            self.blocks().push(DocBlock::Paragraph(Paragraph { content, ..Paragraph::default() }));
        }
    }

    pub(super) fn open(&mut self, what: Level, opener: Opener, span: Span) {
        self.end_paragraph();
        self.levels.push(Opened { what, opener, span, children: Vec::new() });
    }

    /// Closes the innermost level that `opener` opened,
    /// looking no further out than the format's own.
    pub(super) fn close(&mut self, opener: Opener) {
        self.end_paragraph();
        let found =
            self.levels.iter().rposition(|open| [opener, Opener::Native].contains(&open.opener));
        if let Some(index) = found.filter(|&index| self.levels[index].opener == opener) {
            self.close_from(index);
        }
    }

    fn close_from(&mut self, index: usize) {
        while self.levels.len() > index
            && let Some(Opened { what, span, children, .. }) = self.levels.pop()
        {
            let mut rest = self.hand_to_parent(what, children, span);
            self.blocks().append(&mut rest);
        }
    }

    /// Returns what has no other place in the parent, as in broken HTML, than among its blocks.
    fn hand_to_parent(
        &mut self,
        level: Level,
        mut blocks: Vec<DocBlock>,
        span: Span,
    ) -> Vec<DocBlock> {
        let whole = |container: Container<DocBlock>| {
            let last = container.children().flatten().last().map(DocBlock::span);
            DocBlock::Container(Box::new(container), span.to(last.unwrap_or_default()))
        };
        let mut take = || std::mem::take(&mut blocks);
        match (level, self.levels.last_mut().map(|parent| &mut parent.what)) {
            (Level::Item(number), Some(Level::List(list))) => {
                list.items.push(Item { number, blocks: take() })
            }
            (Level::Cell(cell), Some(Level::Row(row))) => row.push(Cell { blocks: take(), ..cell }),
            (Level::Row(row), Some(Level::Table(table))) if !row.is_empty() => table.rows.push(row),
            (
                Level::Caption,
                Some(Level::Table(Table { caption, .. }) | Level::Figure(caption)),
            ) => caption.append(&mut take()),
            (Level::Term, Some(Level::Definitions(all))) => {
                match all.last_mut().filter(|last| last.meaning.is_empty()) {
                    Some(synonym) => synonym.term.append(&mut take()),
                    None => all.push(Definition { term: take(), meaning: Vec::new() }),
                }
            }
            (Level::Meaning, Some(Level::Definitions(all))) => {
                if let Some(last) = all.last_mut() {
                    last.meaning.append(&mut take());
                }
            }
            (Level::Row(row), _) => blocks.extend(row.into_iter().flat_map(|cell| cell.blocks)),
            (Level::Quote, _) => blocks = vec![whole(Container::Quote(take()))],
            (Level::Note(label), _) => blocks = vec![DocBlock::Note(label, take())],
            (Level::Figure(caption), _) if !caption.is_empty() => {
                blocks = vec![whole(Container::Figure { body: take(), caption })]
            }
            (Level::List(list), _) if !list.items.is_empty() => {
                blocks.push(whole(Container::List(list)))
            }
            (Level::Table(table), _) if table.rows.is_empty() => blocks.extend(table.caption),
            (Level::Table(table), _) => blocks.push(whole(Container::Table(table))),
            (Level::Definitions(all), _) if !all.is_empty() => {
                blocks.push(whole(Container::Definitions(all)))
            }
            _ => {}
        }
        blocks
    }

    /// Follows a comment that is meant for rotnbook.
    pub(super) fn comment(&mut self, comment: &str, span: Span) {
        let (directive, arguments) = comment.trim().split_once(' ').unwrap_or((comment.trim(), ""));
        match directive {
            "rotnbook:literal" => self.is_literal = true,
            "/rotnbook:literal" => self.is_literal = false,
            "rotnbook:page" => {
                // Which sheet of a PDF the page is on matters only to a proofreader.
                let label = arguments.rsplit_once("sheet=").map_or(arguments, |(label, _)| label);
                if !label.trim().is_empty() {
                    self.marker(DocInline::PrintPage(label.trim().to_owned()));
                }
            }
            "rotnbook:recognised" => {
                Arc::make_mut(self.format.get_or_insert_default()).font =
                    Some(RECOGNISED_FONT.to_owned());
            }
            "rotnbook:missing" => {
                let message = format!("this lacks something of the original: {}", arguments.trim());
                let hint = "type in whatever a reader needs, and then remove this comment";
                self.findings.push(Finding::new(span, Code::DroppedContent, message, hint));
            }
            "rotnbook:from" => self.marker(DocInline::From(arguments.trim().to_owned(), span)),
            "rotnbook:allow" => {
                for name in arguments.split([' ', ',']).filter(|name| !name.is_empty()) {
                    match name.parse() {
                        Ok(code) => self.allowances.push(Allowance { code, span: span.after() }),
                        Err(_) => self.not_understood(name, span),
                    }
                }
            }
            // These are looked for in the text of the file, and not here.
            "rotnbook:added" | "rotnbook:description" | "rotnbook:subchapter" => {}
            _ if directive.starts_with("rotnbook:") => self.not_understood(directive, span),
            _ => {}
        }
    }

    fn not_understood(&mut self, word: &str, span: Span) {
        let message = format!("\"{word}\" in this comment means nothing to rotnbook");
        self.findings.push(Finding::new(span, Code::UnusedSetting, message, "check its spelling"));
    }

    /// Adds all that has been built to the end of `document`.
    pub(super) fn finish(mut self, document: &mut Document) {
        self.end_paragraph();
        self.close_from(0);
        self.place_markers();
        for allowance in &mut self.allowances {
            allowance.span = allowance.span.to(next_block(&self.root, allowance.span));
        }
        document.blocks.append(&mut self.root);
        document.blocks.append(&mut self.inline_notes);
        document.allowances.append(&mut self.allowances);
        document.findings.append(&mut self.findings);
    }
}

/// The span of the first block that starts after `place`, or else of the one that it is in.
fn next_block(blocks: &[DocBlock], place: Span) -> Span {
    let rest = &blocks[blocks.partition_point(|block| block.span().end() <= place.start())..];
    let Some(block) = rest.first() else { return place };
    if block.span().start() >= place.start() {
        return block.span();
    }
    let mut inside = block.children().map(|blocks| next_block(blocks, place));
    inside.find(|&span| span != place).unwrap_or(rest.get(1).unwrap_or(block).span())
}

pub(super) fn nested_too_deeply(span: Span, limit: usize) -> Finding {
    let message = format!(
        "quotes, lists or tags are nested more than {limit} deep; the rest of the file is left out"
    );
    Finding::new(span, Code::LimitExceeded, message, "close the tags, or nest less deeply")
}
