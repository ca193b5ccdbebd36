//! The markup of one page as it grows.

use crate::source::Asset;
use crate::structure::PrintPage;
use crate::writers::edition::Edition;
use crate::writers::escape::escape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::writers) enum Flavour {
    Epub,
    Site,
}

/// Stands before and after the target of a link whose page is not yet known. Escaping removes
/// this character from all text.
pub(in crate::writers) const LINK_MARK: char = '\u{1}';

/// The body of one page, and what it refers to.
#[derive(Debug, Default)]
pub(in crate::writers) struct Body {
    pub(in crate::writers) markup: String,
    pub(in crate::writers) ids: Vec<String>,
    /// The level, id and text of each heading of the author's or of a game.
    pub(in crate::writers) headings: Vec<(u8, String, String)>,
    pub(in crate::writers) print_pages: Vec<PrintPage>,
    /// The name and the content of each board that we drew.
    pub(in crate::writers) drawings: Vec<(String, String)>,
    pub(in crate::writers) assets: Vec<Asset>,
    pub(in crate::writers) has_links: bool,
}

pub(in crate::writers) struct Renderer<'a> {
    pub(super) edition: Edition<'a>,
    pub(super) flavour: Flavour,
    /// The attributes that tag our own wording, where the book is in another language.
    pub(super) foreign: String,
    /// The page's name, from which its drawings take theirs.
    pub(in crate::writers) name: String,
    pub(in crate::writers) body: Body,
    /// The FEN that the last move or figure showed.
    pub(super) last_fen: String,
    pub(super) is_in_link: bool,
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
            last_fen: String::new(),
            is_in_link: false,
        }
    }

    pub(super) fn put<const N: usize>(&mut self, markup: [&str; N]) {
        markup.iter().for_each(|markup| self.body.markup.push_str(markup));
    }

    pub(super) fn text(&mut self, text: &str) {
        escape(&mut self.body.markup, text);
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
