//! The blocks of a script.

use std::sync::Arc;

use shakmaty::{Board, Color};

use super::chart::{FigureTie, GameChart};
use super::inline::{ScriptInline, script_text};
use super::score::Score;
use crate::chess::Mark;
use crate::source::Asset;
use crate::speech::{Description, sentence};
use crate::structure::{Container, GameListing, Heading, ParagraphRole};

#[derive(Debug, Clone)]
pub(crate) enum ScriptBlock {
    Heading(Heading<Vec<ScriptInline>>),
    Paragraph(ParagraphRole, Vec<ScriptInline>),
    /// Each of its rows is a paragraph with the role of a score.
    Score(Score),
    Container(Container<Self>),
    Aside(Aside, Vec<Self>),
    Figure(Box<Figure>),
    Listing(Arc<GameListing>),
    Chart(Box<GameChart>),
    Code(String),
    Rule,
}

/// What stands apart from the main text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Aside {
    Variation,
    /// With the name of its exercise, where that is not just above it.
    Solution(Option<String>),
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
    pub(crate) tie: Option<FigureTie>,
    pub(crate) is_exercise: bool,
    /// The FEN that is shown to the reader.
    pub(crate) printed_fen: Option<String>,
    /// What the text beside it calls it, such as "Example 40".
    pub(crate) label: Option<String>,
}

impl Figure {
    /// Its name in the list of diagrams, which starts with its label.
    pub(crate) fn listed_name(&self) -> String {
        let name = self.name();
        match &self.label {
            Some(label) if !name.starts_with(label) && !name.contains(&format!(" {label}")) => {
                format!("{label}. {name}")
            }
            _ => name,
        }
    }

    /// What tells it from other diagrams: its caption, move number and side to move.
    pub(crate) fn name(&self) -> String {
        let caption = script_text(&self.caption);
        match &self.description.status {
            status if status.is_empty() => caption,
            status => format!("{} {status}", sentence(caption)),
        }
    }
}
