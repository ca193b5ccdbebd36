//! The list of diagrams, and the indexes of players and openings.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use foldhash::HashMap;
use tempfile::SpooledTempFile;

use super::contents::{ContentsEntry, nested_list};
use super::page::{IndexEntry, IndexKind, Page, PageIndex};
use super::surnames::sorting_name;
use crate::error::{Doing, Result};
use crate::limits::MEGABYTE;
use crate::speech::Slot;
use crate::writers::edition::Edition;
use crate::writers::escape::escaped;
use crate::writers::xhtml::Flavour;

/// With fewer diagrams or games than this, the contents do as well.
const FEWEST_ENTRIES: usize = 8;
const PAGE_ENTRIES: usize = 500;

/// Where the markup of an entry is among that of all, and its length.
type Extent = (u64, u32);

/// The entries under each name, with what that name is sorted by.
type Index = Vec<((String, String), Vec<Extent>)>;

pub(in crate::writers) struct Indexes {
    indexes: [Index; 3],
    /// Where each player and opening is in its index.
    places: [HashMap<String, usize>; 3],
    /// For a large collection this goes to disk, so that memory stays flat.
    markup: SpooledTempFile,
    length: u64,
}

impl Indexes {
    pub(in crate::writers) fn new(scratch: &Path) -> Self {
        let markup = tempfile::spooled_tempfile_in(2 * MEGABYTE, scratch);
        Self { indexes: Default::default(), places: Default::default(), markup, length: 0 }
    }

    pub(in crate::writers) fn add(&mut self, page: &mut Page) -> Result<()> {
        let PageIndex { markup, entries } = std::mem::take(&mut page.indexed);
        for IndexEntry { kind, under, item } in entries {
            let extent = (self.length + item.start as u64, item.len() as u32);
            self.extents_under(kind, &under).push(extent);
        }
        self.length += markup.len() as u64;
        self.markup.write_all(markup.as_bytes()).doing("index", Path::new(&page.name))
    }

    fn extents_under(&mut self, kind: IndexKind, name: &str) -> &mut Vec<Extent> {
        let (index, places) = (&mut self.indexes[kind as usize], &mut self.places[kind as usize]);
        // Diagrams stay in the order of the book, so a heading may come again.
        let known = match kind {
            IndexKind::Diagrams => {
                index.last().filter(|((_, last), _)| *last == name).map(|_| index.len() - 1)
            }
            IndexKind::Players | IndexKind::Openings => places.get(name).copied(),
        };
        let place = known.unwrap_or(index.len());
        if known.is_none() {
            let order = match kind {
                IndexKind::Diagrams => format!("{place:09}"),
                IndexKind::Players => sorting_name(name),
                IndexKind::Openings => deunicode::deunicode(name).to_lowercase(),
            };
            places.insert(name.to_owned(), place);
            index.push(((order, name.to_owned()), Vec::new()));
        }
        &mut index[place].1
    }

    /// Hands the pages of each index to `each`.
    /// A long one starts with a page that lists the others.
    pub(in crate::writers) fn finish(
        mut self,
        edition: Edition<'_>,
        flavour: Flavour,
        mut each: impl FnMut(Page) -> Result<()>,
    ) -> Result<()> {
        let words = &edition.speaker.pack.book;
        let names = [
            ("diagrams", &words.diagrams),
            ("players", &words.players),
            ("openings", &words.openings),
        ];
        for (mut index, (stem, title)) in std::mem::take(&mut self.indexes).into_iter().zip(names) {
            index.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
            let chunks = chunks(&index);
            let per_game = if stem == "players" { 2 } else { 1 };
            if index.iter().map(|(_, extents)| extents.len()).sum::<usize>()
                < FEWEST_ENTRIES * per_game
            {
                continue;
            }
            let front = ContentsEntry {
                level: 1,
                href: format!("index.{stem}.{}", flavour.extension()),
                title: title.clone(),
            };
            let link = |(chunk, number): (&Chunk<'_>, usize)| {
                let [from, to] =
                    [chunk.first(), chunk.last()].map(|end| end.map_or("", |own| own.name));
                let range = if from == to {
                    from.to_owned()
                } else {
                    words.range.fill(&[(Slot::From, from), (Slot::To, to)])
                };
                ContentsEntry {
                    level: 1,
                    href: format!("index.{stem}.{number}.{}", flavour.extension()),
                    title: format!("{number}: {range}"),
                }
            };
            let links: Vec<ContentsEntry> = chunks.iter().zip(1..).map(link).collect();
            let pages = if chunks.len() == 1 { std::slice::from_ref(&front) } else { &links[..] };
            let letters = if stem == "players" {
                letter_links(&chunks, pages, &words.letters)
            } else {
                String::new()
            };
            let page = |link: &ContentsEntry, title: String, body: String| Page {
                name: link.href.clone(),
                markup: format!(
                    "<h1>{}</h1>\n{letters}<div class=\"contents\">\n{body}</div>\n",
                    escaped(&title)
                ),
                title,
                ..Page::default()
            };
            let mut list = |chunk| self.list(chunk).doing("write", Path::new(&front.href));
            let body = if let [only] = &chunks[..] { list(only)? } else { nested_list(&links) };
            each(Page { contents: vec![front.clone()], ..page(&front, title.clone(), body) })?;
            if chunks.len() > 1 {
                for (chunk, link) in chunks.iter().zip(&links) {
                    each(page(link, format!("{title}, {}", link.title), list(chunk)?))?;
                }
            }
        }
        Ok(())
    }

    fn list(&mut self, chunk: &Chunk<'_>) -> io::Result<String> {
        let mut list = Vec::new();
        for ListedName { name, starts_letter, extents } in chunk {
            let id =
                starts_letter.map(|letter| format!(" id=\"letter.{letter}\"")).unwrap_or_default();
            write!(list, "<h2{id}>{}</h2>\n<ul>\n", escaped(name))?;
            for &(start, length) in *extents {
                let end = list.len();
                list.resize(end + length as usize, 0);
                self.markup.seek(SeekFrom::Start(start))?;
                self.markup.read_exact(&mut list[end..])?;
            }
            list.extend(b"</ul>\n");
        }
        String::from_utf8(list).map_err(io::Error::other)
    }
}

struct ListedName<'a> {
    name: &'a str,
    /// The letter that it is sorted under, if it is the first name there.
    starts_letter: Option<char>,
    extents: &'a [Extent],
}

/// The names on one page.
type Chunk<'a> = Vec<ListedName<'a>>;

/// A name is parted over pages only if it fills one.
fn chunks(index: &Index) -> Vec<Chunk<'_>> {
    let (mut chunks, mut filled): (Vec<Chunk<'_>>, usize) = (Vec::new(), 0);
    let mut last_letter = None;
    for ((order, name), extents) in index {
        for extents in extents.chunks(PAGE_ENTRIES) {
            let letter = order.chars().next().filter(char::is_ascii_lowercase);
            let starts_letter = if letter == last_letter { None } else { letter };
            last_letter = letter;
            let listed = ListedName { name, starts_letter, extents };
            filled += extents.len();
            match chunks.last_mut().filter(|_| filled <= PAGE_ENTRIES) {
                Some(last) => last.push(listed),
                None => {
                    chunks.push(vec![listed]);
                    filled = extents.len();
                }
            }
        }
    }
    chunks
}

/// A link to the first name under each letter. `pages` are those of the chunks.
fn letter_links(chunks: &[Chunk<'_>], pages: &[ContentsEntry], label: &str) -> String {
    let mut links = String::new();
    for (chunk, ContentsEntry { href, .. }) in chunks.iter().zip(pages) {
        for letter in chunk.iter().filter_map(|listed| listed.starts_letter) {
            let capital = letter.to_ascii_uppercase();
            links.push_str(&format!("<a href=\"{href}#letter.{letter}\">{capital}</a>\n"));
        }
    }
    if links.is_empty() {
        return links;
    }
    format!("<p class=\"letters\">{}:\n{links}</p>\n", escaped(label))
}
