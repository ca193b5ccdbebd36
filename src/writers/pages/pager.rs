//! Cuts a stream of blocks into pages.

use foldhash::HashMap;

use super::contents::ContentsEntry;
use super::directory::{fill_links, href};
use super::page::{IndexKind, Page, PageIndex, SearchSection};
use crate::script::ScriptBlock;
use crate::speech::Slot;
use crate::stand_ins::LINK_MARK;
use crate::structure::Heading;
use crate::writers::edition::Edition;
use crate::writers::escape::clean;
use crate::writers::writer::Part;
use crate::writers::xhtml::{Body, BodyDiagram, BodyHeading, Flavour, Renderer};

/// Reading systems want pages under 300 KB. A page of this size ends at the next game.
const BYTES_AT_GAME: usize = 200_000;

/// A page of this size ends at any heading.
const BYTES_AT_HEADING: usize = 230_000;

/// A page of this size ends at any block.
const BYTES_AT_BLOCK: usize = 260_000;

/// Deeper headings are left out of the contents, unless they are those of games.
const CONTENTS_DEPTH: u8 = 3;

/// Nearly every page fits into this, and so is never moved while it grows.
const PAGE_ROOM: usize = 300_000;

pub(in crate::writers) struct Pager<'a> {
    edition: Edition<'a>,
    part: Part,
    text: PageStream<'a>,
    back: PageStream<'a>,
    /// The pages of the text that have ended.
    pages: Vec<Page>,
    /// Those at the back wait for the text to end, as their titles may go on from its last.
    back_pages: Vec<CutPage>,
    /// The last top heading, and how many pages have had none of their own.
    chapter: String,
    continuations: usize,
}

/// Pages that follow each other.
struct PageStream<'a> {
    flavour: Flavour,
    /// What its pages are named after, and the index of its part in their file.
    stem: (String, usize),
    renderer: Renderer<'a>,
    ended: usize,
    starts_with_title: bool,
    ends_with_heading: bool,
}

struct CutPage {
    name: String,
    body: Body,
    starts_with_title: bool,
}

impl<'a> PageStream<'a> {
    fn new(edition: Edition<'a>, flavour: Flavour, stem: (String, usize)) -> Self {
        let renderer = Renderer::new(edition, flavour, page_stem(&stem, 0));
        let (starts_with_title, ends_with_heading) = (false, false);
        Self { flavour, stem, renderer, ended: 0, starts_with_title, ends_with_heading }
    }

    /// Ends the page, if `block` is to start the next.
    fn turn_before(&mut self, block: &ScriptBlock, is_collection: bool) -> Option<CutPage> {
        let limit = match block {
            ScriptBlock::Listing(_) | ScriptBlock::Chart(_) => return None,
            ScriptBlock::Heading(Heading { level: 1, .. }) if is_collection => BYTES_AT_GAME,
            ScriptBlock::Heading(Heading { level: 1, .. }) => 1,
            _ if self.ends_with_heading => return None,
            ScriptBlock::Heading(_) => BYTES_AT_HEADING,
            _ => BYTES_AT_BLOCK,
        };
        if self.renderer.markup_length() >= limit { self.turn_page() } else { None }
    }

    fn push(&mut self, block: &ScriptBlock) {
        let level = match block {
            ScriptBlock::Listing(_) | ScriptBlock::Chart(_) => return self.renderer.block(block),
            ScriptBlock::Heading(heading) => Some(heading.level),
            _ => None,
        };
        if self.renderer.markup_length() == 0 {
            self.renderer.reserve(PAGE_ROOM);
            self.starts_with_title = level == Some(1);
        }
        self.ends_with_heading = level.is_some();
        self.renderer.block(block);
    }

    /// Ends the page, unless it is empty.
    fn turn_page(&mut self) -> Option<CutPage> {
        if self.renderer.markup_length() == 0 {
            return None;
        }
        self.ended += 1;
        let (name, body) = self.renderer.turn_page(page_stem(&self.stem, self.ended));
        let name = format!("{name}.{}", self.flavour.extension());
        Some(CutPage { name, body, starts_with_title: self.starts_with_title })
    }
}

/// The names of some diagrams, with a count after any that comes again under the same heading.
fn distinct_names(diagrams: &[BodyDiagram]) -> Vec<String> {
    let mut counts: HashMap<(usize, &str), usize> = HashMap::default();
    let mut names = Vec::new();
    for BodyDiagram { name, section, .. } in diagrams {
        let count = counts.entry((*section, name)).or_default();
        *count += 1;
        names.push(if *count == 1 { name.clone() } else { format!("{name} ({count})") });
    }
    names
}

/// The stems of files have no underscore, so no two of these are the same.
fn page_stem((stem, part): &(String, usize), page: usize) -> String {
    if (*part, page) == (0, 0) { stem.clone() } else { format!("{stem}_{}_{}", part + 1, page + 1) }
}

impl<'a> Pager<'a> {
    pub(in crate::writers) fn new(edition: Edition<'a>, flavour: Flavour, part: Part) -> Self {
        let stream = |stem| PageStream::new(edition, flavour, (stem, part.index));
        let (text, back) = (stream(part.stem.clone()), stream(format!("{}_solutions", part.stem)));
        let chapter = part.chapter.clone().unwrap_or_else(|| edition.metadata.title.clone());
        let (pages, back_pages, continuations) = (Vec::new(), Vec::new(), part.index);
        Self { edition, part, text, back, pages, back_pages, chapter, continuations }
    }

    /// If `block` starts a new page, `store` first gets the one before it. It may take away the
    /// drawings, and the markup unless that awaits links. Both are then still in the processor's
    /// cache, and their room serves for the next page.
    pub(in crate::writers) fn push(&mut self, block: &ScriptBlock, store: impl FnOnce(&mut Page)) {
        if let Some(cut) = self.text.turn_before(block, self.part.is_collection) {
            self.add_page(cut, false, store);
        }
        self.text.push(block);
    }

    pub(in crate::writers) fn push_at_back(&mut self, block: &ScriptBlock) {
        self.back_pages.extend(self.back.turn_before(block, true));
        self.back.push(block);
    }

    /// Returns all pages, with whatever has not been taken away from them.
    pub(in crate::writers) fn finish(mut self) -> Vec<Page> {
        if let Some(cut) = self.text.turn_page() {
            self.add_page(cut, false, |_| {});
        }
        self.continuations = self.part.index;
        for cut in std::mem::take(&mut self.back_pages).into_iter().chain(self.back.turn_page()) {
            self.add_page(cut, true, |_| {});
        }
        self.fill_own_links();
        if self.part.is_collection {
            // No other file links to a game, and the ids of all would fill the memory.
            for page in &mut self.pages {
                page.targets.1 = Vec::new();
            }
        }
        if let Some(first) = self.pages.first_mut().filter(|_| self.part.index == 0) {
            first.targets.1.push(String::new());
        }
        self.pages
    }

    fn add_page(&mut self, cut: CutPage, is_at_back: bool, store: impl FnOnce(&mut Page)) {
        let mut page = self.page(cut, is_at_back);
        if self.pages.is_empty() && self.part.index == 0 {
            self.name_file(&mut page);
        }
        store(&mut page);
        page.markup.shrink_to_fit();
        self.pages.push(page);
    }

    fn fill_own_links(&mut self) {
        if !self.pages.iter().any(|page| page.awaits_links) {
            return;
        }
        let mut page_of: HashMap<&str, &str> = HashMap::default();
        for Page { name, targets: (_, ids), .. } in &self.pages {
            page_of.extend(ids.iter().map(|id| (id.as_str(), name.as_str())));
        }
        let filled = |Page { name, markup, .. }: &Page| {
            fill_links(markup, |file, id| match page_of.get(id) {
                _ if !file.is_empty() => Some(format!("{LINK_MARK}{file}#{id}{LINK_MARK}")),
                Some(page) => Some(href(if page == name { "" } else { page }, id)),
                // It is in another part of the same file.
                None => Some(format!("{LINK_MARK}{}#{id}{LINK_MARK}", self.part.input)),
            })
        };
        let markups: Vec<Option<String>> =
            self.pages.iter().map(|page| page.awaits_links.then(|| filled(page))).collect();
        for (page, markup) in self.pages.iter_mut().zip(markups) {
            if let Some(markup) = markup {
                page.awaits_links = memchr::memchr(LINK_MARK as u8, markup.as_bytes()).is_some();
                page.markup = markup;
            }
        }
    }

    /// Puts the name of a collection's file above its games in the contents.
    fn name_file(&self, page: &mut Page) {
        let Some(title) = &self.part.file_entry else { return };
        let level = self.part.depth.saturating_add(1);
        match page.contents.first_mut().filter(|first| first.title == *title) {
            Some(own) => own.level = level,
            None => page
                .contents
                .insert(0, ContentsEntry { level, href: page.name.clone(), title: clean(title) }),
        }
    }

    fn page(&mut self, cut: CutPage, is_at_back: bool) -> Page {
        let CutPage { name, body, starts_with_title } = cut;
        let depth =
            if is_at_back { 0 } else { self.part.depth.saturating_add(self.part.is_nested.into()) };
        let link = |id: &str, level: u8, title: String| ContentsEntry {
            level: level.saturating_add(depth),
            href: [&name, "#", id].concat(),
            title: clean(title),
        };
        let entry = |heading: &BodyHeading| {
            let (before, after) =
                heading.listing.as_ref().map_or(("", ""), |own| (&own.before, &own.after));
            let text = if after.starts_with(':') {
                heading.text.trim_end_matches('.')
            } else {
                &heading.text
            };
            link(&heading.id, heading.level, [before, text, after].concat())
        };
        let entries: Vec<ContentsEntry> = body.headings.iter().map(entry).collect();
        let headings = || body.headings.iter().zip(&entries);
        let mut tops =
            headings().filter(|(heading, _)| heading.level == 1).map(|(_, own)| &own.title);
        let is_first = starts_with_title && !(is_at_back && self.part.index > 0);
        let own = tops.clone().next().filter(|_| starts_with_title).unwrap_or(&self.chapter);
        self.continuations += usize::from(!is_first);
        let title = self.title(own, if is_first { 0 } else { self.continuations });
        if let Some(last) = tops.next_back() {
            self.chapter.clone_from(last);
        }

        let top = ContentsEntry { level: 1, href: name.clone(), title: title.clone() };
        let section = |count: usize| count.checked_sub(1).map_or(&top, |index| &entries[index]);
        let mut indexed = PageIndex::default();
        for (diagram, name) in body.diagrams.iter().zip(distinct_names(&body.diagrams)) {
            let heading = &section(diagram.section).title;
            indexed.add(&link(&diagram.id, 1, name), [(IndexKind::Diagrams, heading.as_str())]);
        }
        for (heading, entry) in headings() {
            let Some(listing) = &heading.listing else { continue };
            let players = listing.players.iter().map(|name| (IndexKind::Players, name.as_str()));
            let opening = listing.opening.as_deref().map(|name| (IndexKind::Openings, name));
            indexed.add(entry, players.chain(opening));
        }
        let is_listed = |(heading, _): &(&BodyHeading, ContentsEntry)| {
            (heading.level <= CONTENTS_DEPTH || heading.listing.is_some())
                && !heading.text.is_empty()
                && (is_first || !is_at_back)
        };
        let mut sections = Vec::new();
        if self.text.flavour == Flavour::Site {
            let place = |link| SearchSection { link, label: String::new(), words: String::new() };
            let mut section_words = body.words.into_iter();
            for count in 0..=entries.len() {
                let mut words = section_words.next().unwrap_or_default();
                words.truncate(words.trim_end().len());
                words.drain(..words.len() - words.trim_start().len());
                let words = clean(words);
                let heading = count.checked_sub(1).map(|index| &body.headings[index]);
                let label = heading.and_then(|own| own.listing.as_ref()?.label.clone());
                if heading.is_some() || !words.is_empty() {
                    let link = section(count).clone();
                    sections.push(SearchSection { link, label: label.unwrap_or_default(), words });
                }
            }
            sections
                .extend(body.diagrams.iter().map(|own| place(link(&own.id, 1, own.name.clone()))));
            let page_name = &self.edition.speaker.pack.book.print_page;
            sections.extend(
                body.print_pages
                    .iter()
                    .map(|own| place(link(&own.id, 1, page_name.with(&own.label)))),
            );
        }
        let listed = body.headings.iter().zip(entries).filter(is_listed);
        Page {
            contents: listed.map(|(_, entry)| entry).collect(),
            indexed,
            sections,
            print_pages: body
                .print_pages
                .iter()
                .map(|page| ContentsEntry { level: 1, ..link(&page.id, 1, page.label.clone()) })
                .collect(),
            title,
            is_continued: !starts_with_title,
            is_at_back,
            awaits_links: body.has_links,
            markup: body.markup,
            moves: body.moves,
            figures: body.figures,
            charts: body.charts,
            cues: body.cues,
            games: String::new(),
            drawings: body.drawings,
            assets: body.assets,
            targets: (self.part.input, body.ids),
            name,
        }
    }

    fn title(&self, chapter: &str, continuation: usize) -> String {
        let (words, chapter) = (&self.edition.speaker.pack.book, clean(chapter));
        match continuation {
            0 => chapter,
            1 => words.continued.with(&chapter),
            count => words
                .continued_again
                .fill(&[(Slot::Title, &chapter), (Slot::Number, &(count + 1).to_string())]),
        }
    }
}
