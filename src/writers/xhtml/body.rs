//! What the renderer makes: the markup of one page, and what it refers to.

use std::sync::Arc;

use shakmaty::Board;
use shakmaty::uci::UciMove;

use super::cues::TimedText;
use crate::book::MoveId;
use crate::script::{ChartStop, FigureTie, GameChart};
use crate::source::Asset;
use crate::structure::{GameListing, PrintPage};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::writers) enum Flavour {
    Epub,
    Site,
}

impl Flavour {
    pub(in crate::writers) fn extension(self) -> &'static str {
        if self == Self::Epub { "xhtml" } else { "html" }
    }
}

/// The body of one page, and what it refers to.
#[derive(Debug, Default)]
pub(in crate::writers) struct Body {
    pub(in crate::writers) markup: String,
    pub(in crate::writers) ids: Vec<String>,
    /// The headings of the author's and of games.
    pub(in crate::writers) headings: Vec<BodyHeading>,
    /// The diagrams that go into the list of diagrams.
    pub(in crate::writers) diagrams: Vec<BodyDiagram>,
    /// For the site's board, every move and diagram in order, and the given games that end here.
    pub(in crate::writers) moves: Vec<ShownMove>,
    pub(in crate::writers) figures: Vec<Option<ShownFigure>>,
    pub(in crate::writers) charts: Vec<GameChart>,
    /// For a narrated EPUB.
    pub(in crate::writers) cues: Vec<TimedText>,
    /// For the site's search, the words before the first heading and under each, a block a line.
    pub(in crate::writers) words: Vec<String>,
    pub(in crate::writers) print_pages: Vec<PrintPage>,
    /// The name and the content of each board that we drew.
    pub(in crate::writers) drawings: Vec<(String, String)>,
    pub(in crate::writers) assets: Vec<Asset>,
    pub(in crate::writers) has_links: bool,
}

#[derive(Debug)]
pub(in crate::writers) struct BodyHeading {
    pub(in crate::writers) level: u8,
    pub(in crate::writers) id: String,
    pub(in crate::writers) text: String,
    pub(in crate::writers) listing: Option<Arc<GameListing>>,
}

#[derive(Debug)]
pub(in crate::writers) struct BodyDiagram {
    pub(in crate::writers) id: String,
    pub(in crate::writers) name: String,
    /// How many headings come before it.
    pub(in crate::writers) section: usize,
}

/// What the board needs to know of an element of the class `move`.
#[derive(Debug)]
pub(in crate::writers) enum ShownMove {
    Charted {
        at: ChartStop,
        fen: Arc<str>,
        uci: UciMove,
        words: String,
    },
    InProse {
        token: MoveId,
        /// Whether its element has all that the board needs: a sentence and a position.
        is_whole: bool,
    },
    Other,
}

/// What the board needs to know of a diagram that shows a position of some game.
#[derive(Debug)]
pub(in crate::writers) struct ShownFigure {
    pub(in crate::writers) tie: FigureTie,
    pub(in crate::writers) board: Board,
}
