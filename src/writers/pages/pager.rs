//! Cuts a stream of blocks into pages.

use foldhash::HashMap;

use super::contents::ContentsEntry;
use super::directory::{fill_links, href};
use super::page::{IndexEntry, IndexKind, Page, SearchSection};
use crate::script::ScriptBlock;

use crate::speech::Slot;
use crate::stand_ins::LINK_MARK;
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

pub(in crate::writers) struct Pager<'a> {
    edition: Edition<'a>,
    part: Part,
    text: PageStream<'a>,
    back: PageStream<'a>,
}

/// Pages that follow each other.
struct PageStream<'a> {
    flavour: Flavour,
    /// What its pages are named after, and the index of its part in their file.
    stem: (String, usize),
    renderer: Renderer<'a>,
    done: Vec<CutPage>,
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
        Self {
            flavour,
            stem,
            renderer,
            done: Vec::new(),
            starts_with_title: false,
            ends_with_heading: false,
        }
    }

    fn push(&mut self, block: &ScriptBlock, is_collection: bool) {
        let level = match block {
            ScriptBlock::Listing(_) | ScriptBlock::Chart(_) => return self.renderer.block(block),
            ScriptBlock::Heading(heading) => Some(heading.level),
            _ => None,
        };
        let limit = match level {
            Some(1) if !is_collection => 1,
            Some(1) => BYTES_AT_GAME,
            Some(_) => BYTES_AT_HEADING,
            None => BYTES_AT_BLOCK,
        };
        if self.renderer.markup_length() >= limit && (!self.ends_with_heading || level == Some(1)) {
            self.turn_page();
        }
        if self.renderer.markup_length() == 0 {
            self.starts_with_title = level == Some(1);
        }
        self.ends_with_heading = level.is_some();
        self.renderer.block(block);
    }

    fn turn_page(&mut self) {
        let (name, body) = self.renderer.turn_page(page_stem(&self.stem, self.done.len() + 1));
        let name = format!("{name}.{}", self.flavour.extension());
        self.done.push(CutPage { name, body, starts_with_title: self.starts_with_title });
    }

    fn finish(&mut self) -> Vec<CutPage> {
        if self.renderer.markup_length() > 0 {
            self.turn_page();
        }
        std::mem::take(&mut self.done)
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
        Self { edition, part, text, back }
    }

    pub(in crate::writers) fn push(&mut self, block: &ScriptBlock) {
        self.text.push(block, self.part.is_collection);
    }

    pub(in crate::writers) fn push_at_back(&mut self, block: &ScriptBlock) {
        self.back.push(block, true);
    }

    pub(in crate::writers) fn finish(mut self) -> Vec<Page> {
        let (mut text, mut back) = (self.text.finish(), self.back.finish());
        self.fill_own_links(text.iter_mut().chain(&mut back).collect());
        let mut chapter =
            self.part.chapter.clone().unwrap_or_else(|| self.edition.metadata.title.clone());
        let mut pages = Vec::new();
        for (is_at_back, stream) in [(false, text), (true, back)] {
            let mut continuations = self.part.index;
            for cut in stream {
                let mut page = self.page(cut, is_at_back, &mut chapter, &mut continuations);
                if pages.is_empty() && self.part.index == 0 {
                    page.targets.1.push(String::new());
                    self.name_file(&mut page);
                }
                pages.push(page);
            }
        }
        pages
    }

    fn fill_own_links(&self, mut pages: Vec<&mut CutPage>) {
        if !pages.iter().any(|page| page.body.has_links) {
            return;
        }
        let ids = pages
            .iter()
            .flat_map(|page| page.body.ids.iter().map(|id| (id.as_str(), page.name.as_str())));
        let page_of: HashMap<&str, &str> = ids.collect();
        let filled = |CutPage { name, body, .. }: &CutPage| {
            fill_links(&body.markup, |file, id| match page_of.get(id) {
                _ if !file.is_empty() => Some(format!("{LINK_MARK}{file}#{id}{LINK_MARK}")),
                Some(page) => Some(href(if page == name { "" } else { page }, id)),
                // It is in another part of the same file.
                None => Some(format!("{LINK_MARK}{}#{id}{LINK_MARK}", self.part.input)),
            })
        };
        let markups: Vec<Option<String>> =
            pages.iter().map(|page| page.body.has_links.then(|| filled(page))).collect();
        for (page, markup) in pages.iter_mut().zip(markups) {
            if let Some(markup) = markup {
                page.body.markup = markup;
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

    fn page(
        &self,
        cut: CutPage,
        is_at_back: bool,
        chapter: &mut String,
        continuations: &mut usize,
    ) -> Page {
        let CutPage { name, body, starts_with_title } = cut;
        let depth =
            if is_at_back { 0 } else { self.part.depth.saturating_add(self.part.is_nested.into()) };
        let link = |id: &str, level: u8, title: &str| ContentsEntry {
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
            link(&heading.id, heading.level, &[before, text, after].concat())
        };
        let entries: Vec<ContentsEntry> = body.headings.iter().map(entry).collect();
        let headings = || body.headings.iter().zip(&entries);
        let mut tops =
            headings().filter(|(heading, _)| heading.level == 1).map(|(_, own)| &own.title);
        let is_first = starts_with_title && !(is_at_back && self.part.index > 0);
        let own = if starts_with_title { tops.clone().next() } else { None }.unwrap_or(chapter);
        *continuations += usize::from(!is_first);
        let title = self.title(own, if is_first { 0 } else { *continuations });
        *chapter = tops.next_back().unwrap_or(chapter).clone();

        let top = ContentsEntry { level: 1, href: name.clone(), title: title.clone() };
        let section = |count: usize| count.checked_sub(1).map_or(&top, |index| &entries[index]);
        let names = distinct_names(&body.diagrams);
        let diagrams = body.diagrams.iter().zip(&names).map(|(diagram, name)| IndexEntry {
            kind: IndexKind::Diagrams,
            under: section(diagram.section).title.clone(),
            link: link(&diagram.id, 1, name),
        });
        let games = headings()
            .filter_map(|(heading, entry)| Some((heading.listing.as_ref()?, entry)))
            .flat_map(|(listing, entry)| {
                let players = listing.players.iter().map(|name| (IndexKind::Players, name));
                let all =
                    players.chain(listing.opening.iter().map(|name| (IndexKind::Openings, name)));
                all.map(|(kind, under)| IndexEntry {
                    kind,
                    under: clean(under),
                    link: entry.clone(),
                })
            });
        let is_listed = |(heading, _): &(&BodyHeading, _)| {
            (heading.level <= CONTENTS_DEPTH || heading.listing.is_some())
                && !heading.text.is_empty()
                && (is_first || !is_at_back)
        };
        let mut sections = Vec::new();
        if self.text.flavour == Flavour::Site {
            let place = |link| SearchSection { link, label: String::new(), words: String::new() };
            for count in 0..=entries.len() {
                let words = body.words.get(count).map(|own| clean(own.trim())).unwrap_or_default();
                let heading = count.checked_sub(1).map(|index| &body.headings[index]);
                let label = heading.and_then(|own| own.listing.as_ref()?.label.clone());
                if heading.is_some() || !words.is_empty() {
                    let link = section(count).clone();
                    sections.push(SearchSection { link, label: label.unwrap_or_default(), words });
                }
            }
            sections.extend(body.diagrams.iter().map(|own| place(link(&own.id, 1, &own.name))));
            let page_name = &self.edition.speaker.pack.book.print_page;
            sections.extend(
                body.print_pages
                    .iter()
                    .map(|own| place(link(&own.id, 1, &page_name.with(&own.label)))),
            );
        }
        Page {
            contents: headings().filter(is_listed).map(|(_, entry)| entry.clone()).collect(),
            indexed: diagrams.chain(games).collect(),
            sections,
            print_pages: body
                .print_pages
                .iter()
                .map(|page| ContentsEntry { level: 1, ..link(&page.id, 1, &page.label) })
                .collect(),
            title,
            is_continued: !starts_with_title,
            is_at_back,
            awaits_links: body.has_links
                && memchr::memchr(LINK_MARK as u8, body.markup.as_bytes()).is_some(),
            markup: body.markup,
            moves: body.moves,
            figures: body.figures,
            charts: body.charts,
            cues: body.cues,
            games: String::new(),
            drawings: body.drawings,
            assets: body.assets,
            targets: (self.part.input, if self.part.is_collection { Vec::new() } else { body.ids }),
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
