//! The blocks of a script.

use shakmaty::{Board, Color};

use super::inline::ScriptInline;
use crate::chess::Mark;
use crate::source::Asset;
use crate::speech::Description;
use crate::structure::{Container, Heading, Role};

#[derive(Debug, Clone)]
pub(crate) enum ScriptBlock {
    Heading(Heading<Vec<ScriptInline>>),
    Paragraph(Role, Vec<ScriptInline>),
    Container(Container<Self>),
    Aside(Aside, Vec<Self>),
    Figure(Box<Figure>),
    Code(String),
    Rule,
}

/// What stands apart from the main text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aside {
    Variation,
    Note {
        number: usize,
    },
    /// The source of a diagram that could not be read.
    Unreadable,
}

/// A narrated diagram.
#[derive(Debug, Clone)]
pub(crate) struct Figure {
    pub(crate) caption: Vec<ScriptInline>,
    pub(crate) board: Board,
    pub(crate) view: Color,
    pub(crate) marks: Vec<Mark>,
    /// The author's own picture of it.
    pub(crate) picture: Option<Asset>,
    pub(crate) description: Description,
    pub(crate) link: Option<ScriptInline>,
    pub(crate) rotn: String,
    /// For the explorable board.
    pub(crate) fen: Option<String>,
}
