//! What a recogniser is given, and what it returns.

use std::ops::Range;

use crate::book::{Block, Diagram, Origin, OriginKind, malformed};
use crate::chess::Letters;
use crate::diagnostic::Finding;
use crate::passes::attributes::Attributes;
use crate::source::{Excerpt, Text};
use crate::span::Span;

/// Something that a recogniser found.
#[derive(Debug)]
pub(super) struct Found {
    /// Where it is in the haystack, and in the source.
    pub(super) range: Range<usize>,
    pub(super) span: Span,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Block(Block),
    /// Boards that stand side by side.
    Diagrams(Vec<Diagram>),
    Pgn(Box<UnreadPgn>),
    /// The text of what is meant as a diagram. With no finding, its fault was reported elsewhere.
    Faulty(String, Option<Box<Finding>>),
    /// The words that `migrate --describe` wrote for the diagram before it, with any sentences that
    /// the author has put among them.
    Description(Vec<Text>),
}

#[derive(Debug)]
pub(super) struct UnreadPgn {
    pub(super) text: Text,
    /// The FEN that its wrapping gives it.
    pub(super) start: Option<Text>,
    pub(super) attributes: Attributes,
}

/// Where a recogniser looks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Haystack<'a> {
    pub(super) source: Excerpt<'a>,
    pub(super) letters: Letters,
}

impl Haystack<'_> {
    pub(super) fn found(&self, range: Range<usize>, content: Content) -> Found {
        Found { span: self.source.span(range.clone()), range, content }
    }

    pub(super) fn faulty(&self, range: Range<usize>, finding: Option<Finding>) -> Found {
        let text = self.source.text[range.clone()].trim_matches('\n').to_owned();
        self.found(range, Content::Faulty(text, finding.map(Box::new)))
    }

    /// A diagram or the reason why `range` holds none. `is_plain` as in [`Origin`].
    pub(super) fn diagram(
        &self,
        range: Range<usize>,
        kind: OriginKind,
        read: Result<Diagram, String>,
        is_plain: bool,
    ) -> Found {
        let span = self.source.span(range.clone());
        match read {
            Ok(diagram) => {
                let origin = Origin {
                    is_plain: is_plain && diagram.marks.is_empty(),
                    ..Origin::new(kind, span)
                };
                self.found(range, Content::Block(diagram.with_origin(origin).into()))
            }
            Err(cause) => {
                let notation = if kind == OriginKind::Rotn { "ROTN" } else { "diagram" };
                self.faulty(range, Some(malformed(span, notation, &cause)))
            }
        }
    }
}
