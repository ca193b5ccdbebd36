//! The symbols for glyphs that no table explains. Each is shown to the picture reader once.

use std::cell::OnceCell;
use std::collections::HashMap;

use kurbo::BezPath;

use crate::document::symbol_like;
use crate::vision::{Network, drawn, sure_man};

pub(super) struct Glyphs {
    /// By font and character.
    outlines: HashMap<(String, char), BezPath>,
    symbols: HashMap<(String, char), char>,
    network: OnceCell<Option<Network>>,
}

impl Glyphs {
    pub(super) fn new(outlines: HashMap<(String, char), BezPath>) -> Self {
        Self { outlines, symbols: HashMap::new(), network: OnceCell::new() }
    }

    pub(super) fn symbol(&mut self, font: &str, written: char) -> char {
        *self.symbols.entry((font.to_owned(), written)).or_insert_with_key(|key| {
            let man = self.outlines.get(key).and_then(drawn).and_then(|picture| {
                sure_man(picture, self.network.get_or_init(|| Network::load().ok()).as_ref()?)
            });
            symbol_like(format!("{font}{written}").as_bytes(), man)
        })
    }
}
