//! The blocks of a script.

use shakmaty::{Board, Color};

use super::inline::{ScriptInline, script_text};
use crate::chess::Mark;
use crate::source::Asset;
use crate::speech::{Description, sentence};
use crate::structure::{Container, GameListing, Heading, ParagraphRole};

#[derive(Debug, Clone)]
pub(crate) enum ScriptBlock {
    Heading(Heading<Vec<ScriptInline>>),
    Paragraph(ParagraphRole, Vec<ScriptInline>),
    Container(Container<Self>),
    Aside(Aside, Vec<Self>),
    Figure(Box<Figure>),
    Listing(Box<GameListing>),
    Code(String),
    Rule,
}

/// What stands apart from the main text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aside {
    Variation,
    Solution,
    Note {
        number: usize,
    },
    /// The source of a diagram that could not be read.
    Unreadable,
}

/// A narrated diagram.
#[derive(Debug, Clone)]
pub(crate) struct Figure {
    pub(crate) id: String,
    pub(crate) caption: Vec<ScriptInline>,
    pub(crate) board: Board,
    pub(crate) view: Color,
    pub(crate) marks: Vec<Mark>,
    /// The author's own picture of it.
    pub(crate) picture: Option<Asset>,
    pub(crate) description: Description,
    pub(crate) link: Option<ScriptInline>,
    pub(crate) rotn: Option<String>,
    /// Whether it goes into the list of diagrams.
    pub(crate) is_listed: bool,
    /// For the explorable board.
    pub(crate) fen: Option<String>,
}

impl Figure {
    /// What tells it from other diagrams: its caption, move number and side to move.
    pub(crate) fn name(&self) -> String {
        let caption = script_text(&self.caption);
        match &self.description.status {
            status if status.is_empty() => caption,
            status => format!("{} {status}", sentence(caption)),
        }
    }
}
