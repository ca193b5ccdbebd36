//! One page, and what the contents, the indexes and the search need of it.

use super::contents::ContentsEntry;
use crate::script::GameChart;
use crate::source::Asset;
use crate::writers::xhtml::{ShownFigure, ShownMove, TimedText};

#[derive(Debug, Default)]
pub(in crate::writers) struct Page {
    /// The file name, with its extension.
    pub(in crate::writers) name: String,
    pub(in crate::writers) title: String,
    /// Whether it starts with no top heading of its own.
    pub(in crate::writers) is_continued: bool,
    /// Whether it is to come after all the text of the book, or of its volume.
    pub(in crate::writers) is_at_back: bool,
    pub(in crate::writers) markup: String,
    pub(in crate::writers) contents: Vec<ContentsEntry>,
    pub(in crate::writers) print_pages: Vec<ContentsEntry>,
    pub(in crate::writers) indexed: Vec<IndexEntry>,
    pub(in crate::writers) sections: Vec<SearchSection>,
    /// As in its body.
    pub(in crate::writers) moves: Vec<ShownMove>,
    pub(in crate::writers) figures: Vec<Option<ShownFigure>>,
    pub(in crate::writers) charts: Vec<GameChart>,
    pub(in crate::writers) cues: Vec<TimedText>,
    /// What the site's script is told of the games on it, as JSON that is escaped for an
    /// attribute in single quotes.
    pub(in crate::writers) games: String,
    pub(in crate::writers) drawings: Vec<(String, String)>,
    pub(in crate::writers) assets: Vec<Asset>,
    /// The input and the ids that other files may link to; the empty id is the start of the file.
    pub(in crate::writers) targets: (usize, Vec<String>),
    /// Whether it has links into other files, which are not yet filled in.
    pub(in crate::writers) awaits_links: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::writers) enum IndexKind {
    Diagrams,
    Players,
    Openings,
}

#[derive(Debug)]
pub(in crate::writers) struct IndexEntry {
    pub(in crate::writers) kind: IndexKind,
    /// What it is listed under: a player, an opening or the heading above a diagram.
    pub(in crate::writers) under: String,
    pub(in crate::writers) link: ContentsEntry,
}

/// A heading with the words under it, or any other place that a search may lead to.
#[derive(Debug)]
pub(in crate::writers) struct SearchSection {
    pub(in crate::writers) link: ContentsEntry,
    /// What it may be asked for by, besides its title.
    pub(in crate::writers) label: String,
    pub(in crate::writers) words: String,
}
