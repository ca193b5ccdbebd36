//! Lets links find the page of their target.

use foldhash::HashMap;

use super::page::Page;
use crate::stand_ins::LINK_MARK;

pub(super) fn href(page: &str, id: &str) -> String {
    [" href=\"", page, if id.is_empty() { "" } else { "#" }, id, "\""].concat()
}

/// Replaces each link mark with what `attribute` gives for its file and id.
pub(super) fn fill_links(markup: &str, attribute: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut filled = String::with_capacity(markup.len() + markup.len() / 8);
    let mut marks = memchr::memchr_iter(LINK_MARK as u8, markup.as_bytes());
    let mut done = 0;
    while let (Some(start), Some(end)) = (marks.next(), marks.next()) {
        filled.push_str(&markup[done..start]);
        if let Some((file, id)) = markup[start + 1..end].split_once('#') {
            filled.extend(attribute(file, id));
        }
        done = end + 1;
    }
    filled.push_str(&markup[done..]);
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
