//! Cuts a stream of blocks into pages, and lets links find the page of their target.

use std::collections::HashMap;

use super::edition::Edition;
use super::escape::{clean, escape};
use super::writer::Part;
use super::xhtml::{Body, Flavour, LINK_MARK, Renderer};
use crate::script::ScriptBlock;
use crate::source::Asset;

/// Reading systems want pages under 300 KB. A page ends at the next game once it has the first of
/// these sizes, at any heading with the second, and at any block with the third.
const PAGE_BYTES: [usize; 3] = [200_000, 230_000, 260_000];

/// Deeper headings are left out of the contents.
const CONTENTS_DEPTH: u8 = 3;

#[derive(Debug)]
pub(super) struct Page {
    /// The file name, with its extension.
    pub(super) name: String,
    pub(super) title: String,
    /// Whether it starts in the middle of what `title` names.
    pub(super) is_continued: bool,
    pub(super) markup: String,
    pub(super) contents: Vec<ContentsEntry>,
    pub(super) print_pages: Vec<ContentsEntry>,
    pub(super) drawings: Vec<(String, String)>,
    pub(super) assets: Vec<Asset>,
    /// The input and the ids that other files may link to; the empty id is the start of the file.
    targets: (usize, Vec<String>),
    /// Whether it has links into other files, which are not yet filled in.
    pub(super) awaits_links: bool,
}

/// One line of the table of contents.
#[derive(Debug, Clone)]
pub(super) struct ContentsEntry {
    pub(super) level: u8,
    pub(super) href: String,
    pub(super) title: String,
}

pub(super) struct Pager<'a> {
    edition: Edition<'a>,
    flavour: Flavour,
    part: Part,
    renderer: Renderer<'a>,
    /// The name and body of each finished page, and whether it starts with a top heading.
    done: Vec<(String, Body, bool)>,
    starts_with_title: bool,
    ends_with_heading: bool,
}

impl<'a> Pager<'a> {
    pub(super) fn new(edition: Edition<'a>, flavour: Flavour, part: Part) -> Self {
        let renderer = Renderer::new(edition, flavour, page_stem(&part, 0));
        Self {
            edition,
            flavour,
            part,
            renderer,
            done: Vec::new(),
            starts_with_title: false,
            ends_with_heading: false,
        }
    }

    pub(super) fn push(&mut self, block: &ScriptBlock) {
        let level =
            if let ScriptBlock::Heading(heading) = block { Some(heading.level) } else { None };
        let size = self.renderer.body.markup.len();
        let limit = match level {
            Some(1) if !self.part.is_collection => 1,
            Some(1) => PAGE_BYTES[0],
            Some(_) => PAGE_BYTES[1],
            None => PAGE_BYTES[2],
        };
        if size >= limit && (!self.ends_with_heading || level == Some(1)) {
            self.turn_page();
        }
        if self.renderer.body.markup.is_empty() {
            self.starts_with_title = level == Some(1);
            self.renderer.body.markup.reserve(PAGE_BYTES[1]);
        }
        self.ends_with_heading = level.is_some();
        self.renderer.block(block);
    }

    fn turn_page(&mut self) {
        let next =
            Renderer::new(self.edition, self.flavour, page_stem(&self.part, self.done.len() + 1));
        let Renderer { name, mut body, .. } = std::mem::replace(&mut self.renderer, next);
        // A book may have thousands of short chapters.
        if body.markup.len() < PAGE_BYTES[0] / 2 {
            body.markup.shrink_to_fit();
        }
        let extension = if self.flavour == Flavour::Epub { "xhtml" } else { "html" };
        self.done.push((format!("{name}.{extension}"), body, self.starts_with_title));
    }

    pub(super) fn finish(mut self) -> Vec<Page> {
        if !self.renderer.body.markup.is_empty() {
            self.turn_page();
        }
        let has_links = self.done.iter().any(|(_, body, _)| body.has_links);
        let ids =
            self.done.iter().filter(|_| has_links).flat_map(|(name, body, _)| {
                body.ids.iter().map(move |id| (id.clone(), name.clone()))
            });
        let page_of: HashMap<String, String> = ids.collect();
        let mut chapter = self.part.chapter.unwrap_or_else(|| self.edition.metadata.title.clone());
        let mut pages = Vec::new();
        for (name, mut body, starts_with_title) in self.done {
            let mut tops =
                body.headings.iter().filter(|(level, ..)| *level == 1).map(|(.., title)| title);
            let title = if starts_with_title { tops.clone().next() } else { None }
                .unwrap_or(&chapter)
                .clone();
            chapter = tops.next_back().unwrap_or(&chapter).clone();
            if body.has_links {
                body.markup = fill_links(&body.markup, |file, id| match page_of.get(id) {
                    _ if !file.is_empty() => Some(format!("{LINK_MARK}{file}#{id}{LINK_MARK}")),
                    Some(page) => Some(href(if *page == name { "" } else { page }, id)),
                    // It is in another part of the same file.
                    None => Some(format!("{LINK_MARK}{}#{id}{LINK_MARK}", self.part.input)),
                });
            }
            let listed = body
                .headings
                .into_iter()
                .filter(|(level, _, title)| *level <= CONTENTS_DEPTH && !title.is_empty());
            let entry = |(level, id, title): (u8, String, String)| ContentsEntry {
                level: level.saturating_add(self.part.depth),
                href: format!("{name}#{id}"),
                title: clean(&title),
            };
            let mut ids = if self.part.is_collection { Vec::new() } else { body.ids };
            ids.extend((self.part.index == 0 && pages.is_empty()).then(String::new));
            pages.push(Page {
                contents: listed.map(entry).collect(),
                title: clean(&title),
                is_continued: !starts_with_title,
                awaits_links: body.has_links && body.markup.contains(LINK_MARK),
                markup: body.markup,
                print_pages: body
                    .print_pages
                    .into_iter()
                    .map(|page| ContentsEntry {
                        level: 1,
                        href: format!("{name}#{}", page.id),
                        title: clean(&page.label),
                    })
                    .collect(),
                drawings: body.drawings,
                assets: body.assets,
                targets: (self.part.input, ids),
                name,
            });
        }
        pages
    }
}

/// Stems have no underscore, so no two of these are the same.
fn page_stem(part: &Part, page: usize) -> String {
    if (part.index, page) == (0, 0) {
        part.stem.clone()
    } else {
        format!("{}_{}_{}", part.stem, part.index + 1, page + 1)
    }
}

fn href(page: &str, id: &str) -> String {
    format!(" href=\"{page}{}{id}\"", if id.is_empty() { "" } else { "#" })
}

/// Replaces each link mark with what `attribute` gives for its file and id.
fn fill_links(markup: &str, attribute: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut filled = String::with_capacity(markup.len() + 1024);
    for (index, piece) in markup.split(LINK_MARK).enumerate() {
        match piece.split_once('#').filter(|_| index % 2 == 1) {
            Some((file, id)) => filled.extend(attribute(file, id)),
            None => filled.push_str(piece),
        }
    }
    filled
}

/// The page of every id that a link from another file may lead to.
#[derive(Debug, Default)]
pub(super) struct Directory(HashMap<(usize, String), String>);

impl Directory {
    pub(super) fn add(&mut self, page: &mut Page) {
        let (input, ids) = std::mem::take(&mut page.targets);
        self.0.extend(ids.into_iter().map(|id| ((input, id), page.name.clone())));
    }

    /// A link to a missing heading leads to the start of its file, and one to a file in another
    /// volume stays as text.
    pub(super) fn fill_links(&self, page: &mut Page) {
        page.markup = fill_links(&page.markup, |file, id| {
            let find = |id: &str| Some(href(self.0.get(&(file.parse().ok()?, id.to_owned()))?, id));
            find(id).or_else(|| find(""))
        });
    }
}

impl Page {
    pub(super) fn full_title(&self, edition: Edition<'_>) -> String {
        if self.is_continued {
            edition.speaker.pack.book.continued.with(&self.title)
        } else {
            self.title.clone()
        }
    }
}

/// Entries as nested lists.
pub(super) fn nested_list(entries: &[ContentsEntry]) -> String {
    let mut markup = String::new();
    let mut open: Vec<u8> = Vec::new();
    for entry in entries {
        while open.len() > 1 && open[open.len() - 2] >= entry.level {
            open.pop();
            markup.push_str("</li>\n</ol>\n");
        }
        if open.pop_if(|level| *level >= entry.level).is_some() {
            markup.push_str("</li>\n")
        } else {
            markup.push_str("<ol>\n")
        }
        open.push(entry.level);
        markup.extend(["<li><a href=\"", &entry.href, "\">"]);
        escape(&mut markup, &entry.title);
        markup.push_str("</a>");
    }
    markup + &"</li>\n</ol>\n".repeat(open.len())
}
