//! One page, and what the contents, the indexes and the search need of it.

use std::ops::Range;

use compact_str::CompactString;

use super::contents::ContentsEntry;
use crate::script::GameChart;
use crate::source::Asset;
use crate::writers::escape::clean;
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
    pub(in crate::writers) indexed: PageIndex,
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

/// What one page adds to the indexes.
#[derive(Debug, Default)]
pub(in crate::writers) struct PageIndex {
    /// An item of a list for each game or diagram, however many names it is listed under.
    pub(super) markup: String,
    pub(super) entries: Vec<IndexEntry>,
}

#[derive(Debug)]
pub(super) struct IndexEntry {
    pub(super) kind: IndexKind,
    /// What it is listed under: a player, an opening or the heading above a diagram.
    pub(super) under: CompactString,
    /// Where its item is in the markup.
    pub(super) item: Range<usize>,
}

impl PageIndex {
    /// Lists `link` under each of `names`.
    pub(super) fn add<'a>(
        &mut self,
        link: &ContentsEntry,
        names: impl IntoIterator<Item = (IndexKind, &'a str)>,
    ) {
        let start = self.markup.len();
        link.write_item(&mut self.markup);
        self.markup.push_str("</li>\n");
        for (kind, name) in names {
            let item = start..self.markup.len();
            self.entries.push(IndexEntry { kind, under: clean(name).into(), item });
        }
    }
}

/// A heading with the words under it, or any other place that a search may lead to.
#[derive(Debug)]
pub(in crate::writers) struct SearchSection {
    pub(in crate::writers) link: ContentsEntry,
    /// What it may be asked for by, besides its title.
    pub(in crate::writers) label: String,
    pub(in crate::writers) words: String,
}
