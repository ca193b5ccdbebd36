//! Grows a tree of blocks from a stream of openings and closings. Markdown and the HTML inside it
//! feed the same builder, and neither can close what the other opened.

use std::ops::Range;

use super::lift::{Leaf, lift};
use crate::book::{Block, Cell, Group, GroupKind, Heading, Inline, Item, Link, List, Style, Table};
use crate::limits::NESTING;

/// The HTML tag that opened something, or `None` for Markdown.
pub(super) type Opener = Option<&'static str>;

#[derive(Debug)]
pub(super) enum Container {
    Group(GroupKind),
    List(List),
    Item(Option<u32>),
    Table(Table),
    Row(Vec<Cell>),
    Cell(Cell),
}

#[derive(Debug)]
pub(super) enum Span {
    Styled(Style),
    Link(Link),
}

#[derive(Debug, Default)]
pub(super) struct Builder {
    root: Vec<Block>,
    containers: Vec<(Container, Opener, Vec<Block>)>,
    /// The level and id of the heading that the open text belongs to.
    heading: Option<(u8, String)>,
    text: Vec<Inline>,
    spans: Vec<(Span, Opener, Vec<Inline>)>,
    /// The source of the paragraph or HTML block that is being read.
    pub(super) extent: Range<usize>,
    pub(super) is_html: bool,
    /// Whether text is to be kept exactly as it is.
    pub(super) is_literal: bool,
}

impl Builder {
    pub(super) fn is_too_deep(&self) -> bool {
        self.containers.len() + self.spans.len() > NESTING
    }

    pub(super) fn is_in_cell(&self) -> bool {
        self.containers.iter().any(|(container, ..)| matches!(container, Container::Cell(_)))
    }

    fn inlines(&mut self) -> &mut Vec<Inline> {
        self.spans.last_mut().map_or(&mut self.text, |(.., inlines)| inlines)
    }

    fn blocks(&mut self) -> &mut Vec<Block> {
        self.containers.last_mut().map_or(&mut self.root, |(.., blocks)| blocks)
    }

    pub(super) fn inline(&mut self, inline: Inline) {
        self.inlines().push(inline);
    }

    /// Adds the author's text, which starts at offset `at`.
    pub(super) fn text(&mut self, text: &str, at: usize) {
        let is_literal = self.is_literal;
        let inlines = self.inlines();
        match inlines.last_mut() {
            Some(Inline::Text(last)) if !is_literal => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ if is_literal => inlines.push(Inline::Literal(text.to_owned())),
            _ => inlines.push(Inline::text(text, at)),
        }
    }

    pub(super) fn open_span(&mut self, span: Span, opener: Opener) {
        self.spans.push((span, opener, Vec::new()));
    }

    /// Closes the innermost span that `opener` opened, and all that are open inside it.
    pub(super) fn close_span(&mut self, opener: Opener) {
        if let Some(index) = self.spans.iter().rposition(|(_, own, _)| *own == opener) {
            self.close_spans_from(index);
        }
    }

    fn close_spans_from(&mut self, index: usize) {
        while self.spans.len() > index
            && let Some((span, _, content)) = self.spans.pop()
        {
            self.inline(match span {
                Span::Styled(style) => Inline::Styled(style, content),
                Span::Link(link) => Inline::Link(Box::new(Link { content, ..link })),
            });
        }
    }

    pub(super) fn open_heading(&mut self, level: u8, id: String) {
        self.end_text();
        self.heading = Some((level, id));
    }

    /// Ends the open paragraph or heading.
    pub(super) fn end_text(&mut self) {
        self.close_spans_from(0);
        let content = std::mem::take(&mut self.text);
        let heading = self.heading.take();
        if content.iter().all(Inline::is_blank) {
            return;
        }
        let leaf = Leaf {
            extent: self.extent.clone(),
            is_in_cell: self.is_in_cell(),
            is_html: self.is_html,
            is_heading: heading.is_some(),
        };
        let mut blocks = lift(content, &leaf);
        if let (Some((level, id)), Some(first)) = (heading, blocks.first_mut())
            && let Block::Paragraph(_, content) = first
        {
            *first = Block::Heading(Heading { level, id, content: std::mem::take(content) });
        }
        // Most items and cells have one paragraph, and a long book has very many of them.
        match self.blocks() {
            none if none.is_empty() => *none = blocks,
            earlier => earlier.append(&mut blocks),
        }
    }

    pub(super) fn block(&mut self, block: Block) {
        self.end_text();
        self.blocks().push(block);
    }

    pub(super) fn open(&mut self, container: Container, opener: Opener) {
        self.end_text();
        self.containers.push((container, opener, Vec::new()));
    }

    /// Closes the innermost container that one of `openers` opened, looking no further out than
    /// Markdown's own innermost container or one of `bounds`.
    pub(super) fn close(&mut self, openers: &[Opener], bounds: &[Opener]) {
        self.end_text();
        let stops = |own: &Opener| own.is_none() || openers.contains(own) || bounds.contains(own);
        let found = self.containers.iter().rposition(|(_, own, _)| stops(own));
        if let Some(index) = found.filter(|&index| openers.contains(&self.containers[index].1)) {
            self.close_from(index);
        }
    }

    fn close_from(&mut self, index: usize) {
        while self.containers.len() > index
            && let Some((container, _, blocks)) = self.containers.pop()
        {
            self.attach(container, blocks);
        }
    }

    /// Hands a finished container to its parent. What has no place there, as in broken HTML, comes
    /// out as ordinary blocks.
    fn attach(&mut self, container: Container, mut blocks: Vec<Block>) {
        match (container, self.containers.last_mut().map(|(parent, ..)| parent)) {
            (Container::Item(number), Some(Container::List(list))) => {
                return list.items.push(Item { number, blocks });
            }
            (Container::Cell(cell), Some(Container::Row(row))) => {
                return row.push(Cell { blocks, ..cell });
            }
            (Container::Row(row), Some(Container::Table(table))) => {
                table.rows.extend((!row.is_empty()).then_some(row))
            }
            (Container::Row(row), _) => blocks.extend(row.into_iter().flat_map(|cell| cell.blocks)),
            (Container::Group(kind), _) => blocks = vec![Block::Group(Group { kind, blocks })],
            (Container::List(list), _) if !list.items.is_empty() => blocks.push(Block::List(list)),
            (Container::Table(table), _) if !table.rows.is_empty() => {
                blocks.push(Block::Table(table))
            }
            _ => {}
        }
        self.blocks().append(&mut blocks);
    }

    /// The number that follows that of the last item of the innermost list, if that is numbered.
    pub(super) fn next_item_number(&self) -> Option<u32> {
        match self.containers.last()? {
            (Container::List(list), Some("ol"), _) => {
                Some(list.items.last().and_then(|item| item.number).unwrap_or(0).saturating_add(1))
            }
            _ => None,
        }
    }

    pub(super) fn finish(mut self) -> Vec<Block> {
        self.end_text();
        self.close_from(0);
        self.root
    }
}
