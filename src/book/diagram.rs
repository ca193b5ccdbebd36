//! A diagram as it was read, and as it is shown.

use std::ops::Range;

use shakmaty::{Board, Color};

use super::{Inline, Picture};
use crate::chess::{Mark, Position};
use crate::rotn;
use crate::speech::Description;

#[derive(Debug, Clone)]
pub(crate) struct Diagram {
    pub(crate) position: Position,
    pub(crate) view: Color,
    /// The author's caption as written, for ROTN.
    pub(crate) caption: Option<String>,
    /// The caption as running text, once its moves have been looked for.
    pub(crate) title: Vec<Inline>,
    pub(crate) marks: Vec<Mark>,
    /// The author's own picture of it.
    pub(crate) picture: Option<Box<Picture>>,
    /// The address of the position on a web site.
    pub(crate) link: Option<String>,
    /// Whether the position was read from the picture and awaits the author's confirmation.
    pub(crate) is_unchecked: bool,
    /// Whether nothing in the source asks for it, as with a game's final position.
    pub(crate) is_automatic: bool,
    /// Whether it stands for the position after the moves so far, which is not yet worked out.
    pub(crate) is_pending: bool,
    /// Whether it ever did.
    pub(crate) is_from_moves: bool,
    /// Each place in the source that gives it, in order.
    pub(crate) origins: Vec<Origin>,
}

/// One of the places in the source that give a diagram.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    pub(crate) kind: OriginKind,
    pub(crate) span: Range<usize>,
    /// The span with the fence around it, if there is one.
    pub(crate) whole: Range<usize>,
    /// Whether the whole says nothing that ROTN would not.
    pub(crate) is_plain: bool,
    pub(crate) placing: Placing,
    /// Where something may be added that is to follow it.
    pub(crate) after: usize,
    /// Where its paragraph or fence starts, which gives the list or quote around it.
    pub(crate) block_start: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OriginKind {
    Picture,
    Link,
    /// FEN in any wrapping.
    Text,
    TextBoard,
    Game,
    Rotn,
    /// The words that `migrate --describe` wrote.
    Description,
}

/// How the source of a diagram sits among its neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placing {
    /// On lines of its own.
    Block,
    /// Among other text on its line.
    Sentence,
    /// All that a table cell, or an element of raw HTML, holds.
    Cell,
    /// Among other text there.
    CellSentence,
}

impl Origin {
    pub(crate) fn new(kind: OriginKind, span: Range<usize>) -> Self {
        let (block_start, after) = (span.start, span.end);
        Self {
            kind,
            whole: span.clone(),
            span,
            is_plain: false,
            placing: Placing::Block,
            after,
            block_start,
        }
    }

    /// An origin that gives one position and nothing else.
    pub(crate) fn plain(kind: OriginKind, span: Range<usize>) -> Self {
        Self { is_plain: true, ..Self::new(kind, span) }
    }
}

impl Diagram {
    /// A diagram that is nowhere in a source yet.
    pub(crate) fn new(position: Position) -> Self {
        Self {
            position,
            view: Color::White,
            caption: None,
            title: Vec::new(),
            marks: Vec::new(),
            picture: None,
            link: None,
            is_unchecked: false,
            is_automatic: false,
            is_pending: false,
            is_from_moves: false,
            origins: Vec::new(),
        }
    }

    pub(crate) fn pending() -> Self {
        Self {
            is_pending: true,
            is_from_moves: true,
            ..Self::new(Position::from_placement(Board::empty()))
        }
    }

    /// Carries the place of a description to the diagram that it describes.
    pub(crate) fn description_at(span: Range<usize>) -> Self {
        Self::new(Position::from_placement(Board::empty()))
            .with_origin(Origin::new(OriginKind::Description, span))
    }

    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        self.origins.push(origin);
        self
    }

    /// Where to report a fault in its position: a picture is only the last resort.
    pub(crate) fn at(&self) -> usize {
        let written = self.origins.iter().find(|origin| origin.kind != OriginKind::Picture);
        written.or(self.origins.first()).map_or(0, |origin| origin.span.start)
    }

    pub(crate) fn origin(&self, kind: OriginKind) -> Option<&Origin> {
        self.origins.iter().find(|origin| origin.kind == kind)
    }

    /// Adds to the caption, leaving out what it already says.
    pub(crate) fn add_caption(&mut self, text: &str) {
        let text = crate::source::squeeze(text);
        match &mut self.caption {
            _ if text.is_empty() => {}
            Some(caption) if rotn::says_the_same(caption, &text) => {}
            Some(caption) => {
                caption.push_str(if caption.ends_with(['.', '!', '?', ':']) { " " } else { ". " });
                caption.push_str(&text);
            }
            None => self.caption = Some(text),
        }
    }

    pub(crate) fn rotn(&self) -> rotn::Block<'_> {
        rotn::Block { position: &self.position, caption: self.caption.as_deref(), view: self.view }
    }
}

impl From<rotn::Reading> for Diagram {
    fn from(reading: rotn::Reading) -> Self {
        Self { view: reading.view, caption: reading.caption, ..Self::new(reading.position) }
    }
}

/// A narrated diagram.
#[derive(Debug, Clone)]
pub(crate) struct Figure {
    pub(crate) caption: Vec<Inline>,
    pub(crate) board: Board,
    pub(crate) view: Color,
    pub(crate) marks: Vec<Mark>,
    pub(crate) picture: Option<Box<Picture>>,
    pub(crate) description: Description,
    pub(crate) link: Option<Inline>,
    pub(crate) rotn: String,
    /// For the explorable board.
    pub(crate) fen: Option<String>,
}
