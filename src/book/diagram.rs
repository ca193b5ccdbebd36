//! A diagram, and the places in the source that give it.

use shakmaty::{Bitboard, Color};

use super::inline::Inline;
use super::notation::DiagramId;
use super::picture::Picture;
use crate::chess::{GivenPosition, Mark};
use crate::rotn;
use crate::span::Span;
use crate::vision::{Doubt, Reading, Verdict};

#[derive(Debug, Clone)]
pub(crate) struct Diagram {
    pub(crate) shown: Shown,
    pub(crate) view: Color,
    /// The author's caption as written, for ROTN.
    pub(crate) caption: Option<String>,
    /// The caption as running text, once its moves have been looked for.
    pub(crate) title: Vec<Inline>,
    pub(crate) marks: Vec<Mark>,
    /// Whether it also has arrows or the like whose squares are not known.
    pub(crate) is_drawn_on: bool,
    /// The author's own picture of it.
    pub(crate) picture: Option<Box<Picture>>,
    /// The address of the position on a web site.
    pub(crate) link: Option<String>,
    pub(crate) provenance: Provenance,
    /// Whether the author has compared it with its picture, and says that the two agree.
    pub(crate) is_vouched_for: bool,
    /// The squares on which its picture seems to show something else.
    pub(crate) contradicted: Bitboard,
    /// Whether no game can reach it, and the author has not said that this is meant.
    pub(crate) is_unreachable: bool,
    /// Whether nothing in the source asks for it, as with a game's final position.
    pub(crate) is_automatic: bool,
    /// Whether its position is that after the moves before it, and is not written out.
    pub(crate) is_from_moves: bool,
    /// Where references to it lead. Empty unless it has a name.
    pub(crate) id: String,
    /// Its id among the games in prose. A diagram inside a PGN game needs none.
    pub(crate) outline_id: Option<DiagramId>,
    /// What the text calls it.
    pub(crate) names: Vec<DiagramName>,
    /// The number of the exercise whose paragraph introduces it. Unlike a name, this counts only
    /// for a solution that comes later.
    pub(crate) introduced_as: Option<u32>,
    /// The words by which the text beside it calls it, such as "Example 40".
    pub(crate) label: Option<String>,
    /// Whether the book gives a solution to it.
    pub(crate) is_exercise: bool,
    /// Each place in the source that gives it, in order.
    pub(crate) origins: Vec<Origin>,
}

/// The position of a diagram, or what is to give it one.
#[derive(Debug, Clone)]
pub(crate) enum Shown {
    Position(GivenPosition),
    /// `[#]` asks for the position after the moves so far.
    AfterMoves,
    /// Its picture is in doubt, and counts only if the moves lead to one of its readings.
    Guesses,
    /// There is no diagram here, only a description that is to join the diagram before it.
    Nothing,
}

/// On whose word a diagram has its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    /// The author's.
    Given,
    /// An earlier scan read it, and the author has yet to check its entry in `positions.toml`.
    Listed,
    /// It has just been read from the picture.
    Read,
    /// It was read from the picture, and the moves before it lead to exactly this position.
    Confirmed,
}

impl Provenance {
    pub(crate) fn is_unchecked(self) -> bool {
        matches!(self, Self::Listed | Self::Read)
    }
}

/// "Diagram 12" or "Problem 7". A book may count the two apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum DiagramName {
    Diagram(u32),
    Problem(u32),
    /// "No. 3" and "Solution 3" may mean either.
    Number(u32),
}

/// One of the places in the source that give a diagram.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    pub(crate) kind: OriginKind,
    pub(crate) span: Span,
    /// The span with the fence around it, if there is one.
    pub(crate) whole: Span,
    /// Whether the whole says nothing that ROTN would not.
    pub(crate) is_plain: bool,
    pub(crate) placing: Placing,
    /// Where something may be added that is to follow it.
    pub(crate) after: Span,
    /// Where its paragraph or fence starts, which gives the list or quote around it.
    pub(crate) block_start: Span,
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
    pub(crate) fn new(kind: OriginKind, span: Span) -> Self {
        let (block_start, after) = (span.before(), span.after());
        Self {
            kind,
            whole: span,
            span,
            is_plain: false,
            placing: Placing::Block,
            after,
            block_start,
        }
    }
}

impl Diagram {
    /// A diagram that is nowhere in a source yet.
    pub(crate) fn new(position: GivenPosition) -> Self {
        Self::showing(Shown::Position(position))
    }

    pub(crate) fn showing(shown: Shown) -> Self {
        Self {
            is_from_moves: matches!(shown, Shown::AfterMoves),
            shown,
            view: Color::White,
            caption: None,
            title: Vec::new(),
            marks: Vec::new(),
            is_drawn_on: false,
            picture: None,
            link: None,
            provenance: Provenance::Given,
            is_vouched_for: false,
            contradicted: Bitboard::EMPTY,
            is_unreachable: false,
            is_automatic: false,
            outline_id: None,
            id: String::new(),
            names: Vec::new(),
            introduced_as: None,
            label: None,
            is_exercise: false,
            origins: Vec::new(),
        }
    }

    pub(crate) fn position(&self) -> Option<&GivenPosition> {
        if let Shown::Position(position) = &self.shown { Some(position) } else { None }
    }

    pub(crate) fn position_mut(&mut self) -> Option<&mut GivenPosition> {
        if let Shown::Position(position) = &mut self.shown { Some(position) } else { None }
    }

    /// Takes the men, the viewpoint and the highlights from what was read in its picture.
    pub(crate) fn take_reading(&mut self, reading: &Reading) {
        self.shown = Shown::Position(GivenPosition::from_placement(reading.board.clone()));
        self.view = reading.view;
        self.marks = reading.highlights.clone();
    }

    /// Takes back the position that was read in its picture.
    pub(crate) fn withdraw_reading(&mut self, doubt: Doubt) {
        if let Some(verdict) = self.picture.as_mut().and_then(|own| own.verdict.as_deref_mut())
            && let Some(reading) = verdict.reading()
        {
            *verdict = Verdict::Unread(reading.clone(), doubt);
            self.shown = Shown::Guesses;
        }
    }

    /// What was made of its picture, if that has been looked at.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.picture.as_ref()?.verdict.as_deref()
    }

    /// Carries the place of a description to the diagram that it describes.
    pub(crate) fn description_at(span: Span) -> Self {
        Self::showing(Shown::Nothing).with_origin(Origin::new(OriginKind::Description, span))
    }

    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        // Nearly every diagram has just one, and a book may have thousands.
        self.origins.reserve_exact(1);
        self.origins.push(origin);
        self
    }

    /// Where to report a fault in its position: a picture is only the last resort.
    pub(crate) fn at(&self) -> Span {
        let written = self.origins.iter().find(|origin| origin.kind != OriginKind::Picture);
        written.or(self.origins.first()).map_or(Span::NOWHERE, |origin| origin.span.before())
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

    pub(crate) fn rotn(&self) -> Option<rotn::RotnBlock<'_>> {
        let (position, caption) = (self.position()?, self.caption.as_deref());
        Some(rotn::RotnBlock { position, caption, view: self.view })
    }
}

impl From<rotn::RotnReading> for Diagram {
    fn from(reading: rotn::RotnReading) -> Self {
        Self { view: reading.view, caption: reading.caption, ..Self::new(reading.position) }
    }
}
