//! Lets links find the page of their target.

use std::cell::OnceCell;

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
pub(in crate::writers) struct Directory {
    /// The name of each page, with its input and its ids.
    pages: Vec<(String, (usize, Vec<String>))>,
}

/// The same, ready to be asked. Many books have no link that needs it.
pub(in crate::writers) struct LinkFiller<'a> {
    directory: &'a Directory,
    page_of: OnceCell<HashMap<(usize, &'a str), &'a str>>,
}

impl Directory {
    pub(in crate::writers) fn add(&mut self, page: &mut Page) {
        self.pages.push((page.name.clone(), std::mem::take(&mut page.targets)));
    }

    pub(in crate::writers) fn link_filler(&self) -> LinkFiller<'_> {
        LinkFiller { directory: self, page_of: OnceCell::new() }
    }

    fn page_of_each_id(&self) -> HashMap<(usize, &str), &str> {
        let mut page_of = HashMap::default();
        for (name, (input, ids)) in &self.pages {
            page_of.extend(ids.iter().map(|id| ((*input, id.as_str()), name.as_str())));
        }
        page_of
    }
}

impl LinkFiller<'_> {
    /// A link to a missing heading leads to the start of its file, and one to a file in another
    /// volume stays as text.
    pub(in crate::writers) fn fill_links(&self, page: &mut Page) {
        if !page.awaits_links {
            return;
        }
        let page_of = self.page_of.get_or_init(|| self.directory.page_of_each_id());
        page.markup = fill_links(&page.markup, |file, id| {
            let find = |id: &str| Some(href(page_of.get(&(file.parse().ok()?, id))?, id));
            find(id).or_else(|| find(""))
        });
    }
}
