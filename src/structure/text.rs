//! Headings, and the parts of running text.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::language::Direction;
use crate::source::{Excerpt, Text};

#[derive(Debug, Clone)]
pub(crate) struct Heading<Content> {
    /// From 1 to 6 after the outline pass. Until then only its order among the levels counts.
    pub(crate) level: u8,
    pub(crate) id: String,
    pub(crate) content: Content,
}

/// What a paragraph is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParagraphRole {
    Prose,
    /// Nothing but moves.
    Score,
    /// The players of a game that has no heading.
    Title,
    /// Where and when a game was played, and the like.
    Facts,
    Result,
    /// Tells the reader where they are, or links to where they may go.
    Signpost,
}

/// A stretch of the author's text in one font and one language.
#[derive(Debug, Clone)]
#[repr(C)]
pub(crate) struct Run {
    pub(crate) format: Option<Arc<RunFormat>>,
    /// Last, for the reason that [`Text`] gives.
    pub(crate) text: Text,
}

/// What the source says of a run. Whatever it leaves unsaid is as in the rest of the book.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RunFormat {
    pub(crate) font: Option<String>,
    /// A well-formed tag.
    pub(crate) language: Option<String>,
    pub(crate) direction: Option<Direction>,
    /// The colour behind it.
    pub(crate) shade: Option<[u8; 3]>,
}

/// Six letters and a plus sign mark a font of which a PDF has only a part: `ZDZGDC+ChessLeipzig`.
/// Two parts of one font may have different glyphs at the same code.
pub(crate) fn without_subset_tag(font: &str) -> &str {
    font.split_once('+').filter(|(tag, _)| tag.len() == 6).map_or(font, |(_, name)| name)
}

/// How a run is set, in a format that states that for each run.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct RunLook {
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    /// Struck out, raised, lowered or highlighted.
    pub(crate) other: Option<Style>,
    pub(crate) format: Option<Arc<RunFormat>>,
}

impl Run {
    /// A run of the same format with a part of the text.
    pub(crate) fn with(&self, part: Excerpt<'_>) -> Self {
        Self { text: part.to_text(), format: self.format.clone() }
    }
}

impl From<Text> for Run {
    fn from(text: Text) -> Self {
        Self { text, format: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Emphasis,
    Strong,
    Code,
    Deleted,
    Inserted,
    Marked,
    Subscript,
    Superscript,
}

/// The start of a page of the printed book.
#[derive(Debug, Clone)]
pub(crate) struct PrintPage {
    /// Its number as printed: `37` or `xii`.
    pub(crate) label: String,
    pub(crate) id: String,
}

/// Where a link leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target {
    Web(String),
    /// An id in the same file.
    Here(String),
    /// An id in the input with this index, or its start when the id is empty.
    File(usize, String),
    Note {
        number: usize,
        is_first_call: bool,
    },
    /// The place in the text where the note with this number is first called.
    NoteCall(usize),
}

/// What the contents and the indexes say of the game whose heading has just come.
#[derive(Debug, Clone, Default)]
pub(crate) struct GameListing {
    /// What goes before and after the heading's text, to tell it from others.
    pub(crate) before: CompactString,
    pub(crate) after: String,
    /// "Game 14", for a game whose heading does not say that.
    pub(crate) label: Option<String>,
    pub(crate) players: SmallVec<[CompactString; 2]>,
    pub(crate) opening: Option<CompactString>,
}
