//! The markup of one page as it grows.

use std::sync::Arc;

use shakmaty::Board;
use shakmaty::uci::UciMove;

use super::cues::TimedText;
use crate::book::MoveId;
use crate::script::{ChartStop, FigureTie, GameChart, ScriptInline, script_text};
use crate::source::Asset;
use crate::structure::{GameListing, PrintPage};
use crate::writers::edition::Edition;
use crate::writers::escape::escape;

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

/// Stands before and after the target of a link whose page is not yet known. Escaping removes
/// this character from all text.
pub(in crate::writers) const LINK_MARK: char = '\u{1}';

/// The body of one page, and what it refers to.
#[derive(Debug, Default)]
pub(in crate::writers) struct Body {
    pub(in crate::writers) markup: String,
    pub(in crate::writers) ids: Vec<String>,
    /// The headings of the author's and of games.
    pub(in crate::writers) headings: Vec<BodyHeading>,
    /// Those that are to be listed.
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
    pub(in crate::writers) listing: Option<GameListing>,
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
    Charted { at: ChartStop, fen: Arc<str>, uci: UciMove, words: String },
    InProse(MoveId),
    Other,
}

/// The same for the class `diagram`, if it shows a position of some game.
#[derive(Debug)]
pub(in crate::writers) struct ShownFigure {
    pub(in crate::writers) tie: FigureTie,
    pub(in crate::writers) board: Board,
}

pub(in crate::writers) struct Renderer<'a> {
    pub(super) edition: Edition<'a>,
    pub(super) flavour: Flavour,
    /// The attributes that tag our own wording, where the book is in another language.
    pub(super) foreign: String,
    /// The page's name, from which its drawings take theirs.
    pub(in crate::writers) name: String,
    pub(in crate::writers) body: Body,
    pub(super) is_in_link: bool,
    pub(super) is_narrated: bool,
    /// How many ids the cues have taken.
    pub(super) cue_ids: usize,
    /// The number of a list item, which is shown but is no part of its text.
    pub(super) item_number: Option<String>,
}

impl<'a> Renderer<'a> {
    pub(in crate::writers) fn new(edition: Edition<'a>, flavour: Flavour, name: String) -> Self {
        // No language that has a pack runs from right to left.
        let direction = if edition.metadata.is_right_to_left { r#" dir="ltr""# } else { "" };
        let foreign = edition
            .foreign_language()
            .map(|tag| format!(r#" lang="{tag}" xml:lang="{tag}"{direction}"#))
            .unwrap_or_default();
        Self {
            edition,
            flavour,
            foreign,
            name,
            body: Body::default(),
            is_narrated: edition.is_narrated && flavour == Flavour::Epub,
            cue_ids: 0,
            item_number: None,
            is_in_link: false,
        }
    }

    pub(super) fn put<const N: usize>(&mut self, markup: [&str; N]) {
        markup.iter().for_each(|markup| self.body.markup.push_str(markup));
    }

    pub(super) fn text(&mut self, text: &str) {
        escape(&mut self.body.markup, text);
    }

    /// Notes a block for the search to find and to quote.
    pub(super) fn searchable_line(&mut self, content: &[ScriptInline]) {
        if self.flavour == Flavour::Site {
            let section = self.body.headings.len();
            self.body.words.resize(section + 1, String::new());
            self.body.words[section].extend([&script_text(content), "\n"]);
        }
    }

    pub(super) fn attribute(&mut self, name: &str, value: &str) {
        self.put([" ", name, "=\""]);
        self.text(value);
        self.put(["\""]);
    }

    pub(super) fn id(&mut self, id: &str) {
        self.attribute("id", id);
        self.body.ids.push(id.to_owned());
    }

    pub(super) fn tag_language(&mut self) {
        self.body.markup.push_str(&self.foreign);
    }

    /// What an element is, for assistive technology and for reading systems.
    pub(super) fn semantics(&mut self, kind: &str) {
        self.put([" role=\"doc-", kind, "\""]);
        if self.flavour == Flavour::Epub {
            self.attribute("epub:type", kind);
        }
    }
}
