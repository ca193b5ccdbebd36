//! Lets links find the page of their target.

use foldhash::HashMap;

use super::page::Page;
use crate::stand_ins::LINK_MARK;

pub(super) fn href(page: &str, id: &str) -> String {
    format!(" href=\"{page}{}{id}\"", if id.is_empty() { "" } else { "#" })
}

/// Replaces each link mark with what `attribute` gives for its file and id.
pub(super) fn fill_links(markup: &str, attribute: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut filled = String::with_capacity(markup.len() + 1024);
    for (index, piece) in markup.split(LINK_MARK).enumerate() {
        // Marks come in pairs, so every second piece is a target.
        match piece.split_once('#') {
            Some((file, id)) if index % 2 == 1 => filled.extend(attribute(file, id)),
            _ => filled.push_str(piece),
        }
    }
    filled
}

/// The page of every id that a link from another file may lead to.
#[derive(Debug, Default)]
pub(in crate::writers) struct Directory(HashMap<(usize, String), String>);

impl Directory {
    pub(in crate::writers) fn add(&mut self, page: &mut Page) {
        let (input, ids) = std::mem::take(&mut page.targets);
        self.0.extend(ids.into_iter().map(|id| ((input, id), page.name.clone())));
    }

    /// A link to a missing heading leads to the start of its file, and one to a file in another
    /// volume stays as text.
    pub(in crate::writers) fn fill_links(&self, page: &mut Page) {
        page.markup = fill_links(&page.markup, |file, id| {
            let find = |id: &str| Some(href(self.0.get(&(file.parse().ok()?, id.to_owned()))?, id));
            find(id).or_else(|| find(""))
        });
    }
}
