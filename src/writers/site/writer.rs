//! The site as it grows: its pages, its contents and its front page.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use askama::Template;

use super::folder::{INDEX, SiteFolder};
use super::given_games::plan_given_games;
use super::plan::write_plans;
use super::prose_games::ProsePlans;
use super::script;
use super::search::{SearchEntries, SearchFiles};
use super::sequence::Sequence;
use crate::book::{Block, Tally};
use crate::error::{Error, Result};
use crate::follow::GamesView;
use crate::script::ScriptBlock;
use crate::source::Asset;
use crate::writers::edition::{BOOK_CSS, Edition, asset_bytes};
use crate::writers::escape::escaped;
use crate::writers::pages::{ContentsEntry, Directory, Indexes, Page, Pager, nested_list};
use crate::writers::writer::{Append, Appended, Part, PartRenderer, Writer};
use crate::writers::xhtml::Flavour;

const SITE_CSS: &str = include_str!("../../../templates/site/site.css");

/// How many entries one page of the contents has.
const CONTENTS_ENTRIES: usize = 500;

const PRINT_PAGES: &str = "print.pages.html";
const SEARCH: &str = "index.search.html";

#[derive(Template)]
#[template(path = "site/index.html")]
struct FrontPage<'a> {
    edition: Edition<'a>,
    first_page: Option<&'a str>,
    contents: &'a str,
    contents_pages: usize,
    /// The indexes, and the list of print pages.
    lists: &'a [ContentsEntry],
}

pub(crate) struct SiteWriter<'a> {
    folder: SiteFolder<'a>,
    site: Appended<(Site<'a>, Indexes)>,
}

impl<'a> SiteWriter<'a> {
    pub(crate) fn new(edition: Edition<'a>, folder: &Path) -> Self {
        let indexes = Indexes::new(folder);
        let folder = SiteFolder { edition, path: folder.join(edition.site_folder) };
        Self { site: Appended::new((Site::new(folder.clone()), indexes)), folder }
    }
}

impl Writer for SiteWriter<'_> {
    fn start_part(&self, part: Part) -> Box<dyn PartRenderer<'_> + '_> {
        Box::new(SitePart {
            is_collection: part.is_collection,
            games: None,
            pager: Pager::new(self.folder.edition, Flavour::Site, part),
            writer: self,
        })
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>> {
        let (site, indexes) = self.site.into_inner();
        site.finish(indexes).map(|()| vec![self.folder.edition.site_folder.to_owned()])
    }
}

struct SitePart<'a, 'book> {
    pager: Pager<'a>,
    is_collection: bool,
    /// What has become of the moves in a manuscript's prose.
    games: Option<GamesView>,
    writer: &'a SiteWriter<'book>,
}

impl<'a> PartRenderer<'a> for SitePart<'a, '_> {
    fn push_source(&mut self, _: &Block, games: &GamesView) {
        if self.games.is_none() && !self.is_collection {
            self.games = Some(games.clone());
        }
    }

    fn push(&mut self, block: &ScriptBlock) {
        self.pager.push(block, |_| {});
    }

    fn push_at_back(&mut self, block: &ScriptBlock) {
        self.pager.push_at_back(block);
    }

    fn finish(self: Box<Self>, _: Tally) -> Result<Append<'a>> {
        let Self { pager, writer, games, .. } = *self;
        let mut pages = pager.finish();
        // Whatever does not depend on the other parts is done here, on any thread.
        for (file, plans) in plan_given_games(&mut pages)? {
            write_plans(&writer.folder, &file, &plans)?;
        }
        for (name, drawing) in pages.iter_mut().flat_map(|page| page.drawings.drain(..)) {
            writer.folder.write(&name, drawing.as_bytes())?;
        }
        let searchable =
            pages.iter_mut().map(SearchEntries::take_from).collect::<Result<Vec<_>>>()?;
        Ok(Box::new(move || {
            let (site, indexes) = &mut *writer.site.get();
            for (mut page, searchable) in pages.into_iter().zip(searchable) {
                if let Some(view) = &games {
                    let prose =
                        site.prose.get_or_insert_with(|| ProsePlans::new(Arc::clone(&view.games)));
                    prose.add(&mut page, view, site.folder.edition.speaker)?;
                }
                // The page may have to wait for its links, and needs these no longer.
                page.moves = Vec::new();
                page.figures = Vec::new();
                indexes.add(&mut page)?;
                site.search.add(&searchable, &site.folder)?;
                site.append(page)?;
            }
            Ok(())
        }))
    }
}

struct Site<'a> {
    folder: SiteFolder<'a>,
    directory: Directory,
    assets: HashSet<String>,
    /// How many pages have had each title.
    titles: HashMap<String, usize>,
    text: Sequence,
    back: Sequence,
    search: SearchFiles,
    prose: Option<ProsePlans>,
    /// The first page of the contents, once it is full.
    first_contents: Option<String>,
    entries: Vec<ContentsEntry>,
    back_entries: Vec<ContentsEntry>,
    print_pages: Vec<ContentsEntry>,
    contents_pages: usize,
}

fn contents_page(number: usize) -> String {
    if number == 1 { INDEX.into() } else { format!("contents.{number}.html") }
}

/// A page of our own, whose heading is its title.
fn titled(name: &str, title: &str, markup: String) -> Page {
    Page {
        name: name.to_owned(),
        title: title.to_owned(),
        is_continued: true,
        markup,
        ..Page::default()
    }
}

impl<'a> Site<'a> {
    fn new(folder: SiteFolder<'a>) -> Self {
        Self {
            folder,
            directory: Directory::default(),
            assets: HashSet::new(),
            titles: HashMap::new(),
            text: Sequence::default(),
            back: Sequence::default(),
            search: SearchFiles::new(),
            prose: None,
            first_contents: None,
            entries: Vec::new(),
            back_entries: Vec::new(),
            print_pages: Vec::new(),
            contents_pages: 0,
        }
    }

    fn append(&mut self, mut page: Page) -> Result<()> {
        self.directory.add(&mut page);
        self.print_pages.append(&mut page.print_pages);
        page.assets.iter().try_for_each(|asset| self.copy(asset))?;
        let count =
            self.titles.entry(page.title.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            page.title = format!("{} ({count})", page.title);
        }
        if page.is_at_back {
            self.back_entries.append(&mut page.contents);
            return self.back.push(page, &self.folder);
        }
        self.list(std::mem::take(&mut page.contents))?;
        self.text.push(page, &self.folder)
    }

    fn list(&mut self, entries: Vec<ContentsEntry>) -> Result<()> {
        for entry in entries {
            if self.entries.len() == CONTENTS_ENTRIES {
                self.end_contents_page(true)?;
            }
            self.entries.push(entry);
        }
        Ok(())
    }

    fn end_contents_page(&mut self, has_next: bool) -> Result<()> {
        self.contents_pages += 1;
        let (number, list) = (self.contents_pages, nested_list(&std::mem::take(&mut self.entries)));
        if number == 1 {
            self.first_contents = Some(list);
            return Ok(());
        }
        let title = self.folder.edition.speaker.pack.book.contents_page.numbered(number);
        let page = titled(
            &contents_page(number),
            &title,
            format!("<div class=\"contents\">\n{list}</div>\n"),
        );
        let next = has_next.then(|| contents_page(number + 1));
        self.folder.write_page(&page, Some(&contents_page(number - 1)), next.as_deref())
    }

    fn copy(&mut self, asset: &Asset) -> Result<()> {
        if self.assets.insert(asset.name.clone()) {
            self.folder.write(&asset.name, &asset_bytes(asset)?)?;
        }
        Ok(())
    }

    /// Writes the indexes and the list of print pages, and returns a link to each.
    fn write_lists(&mut self, indexes: Indexes) -> Result<Vec<ContentsEntry>> {
        let (edition, mut links) = (self.folder.edition, Vec::new());
        indexes.finish(edition, Flavour::Site, |mut page| {
            links.append(&mut page.contents);
            self.text.push(page, &self.folder)
        })?;
        if !self.print_pages.is_empty() {
            let title = &edition.speaker.pack.book.print_pages;
            let list = format!(
                "<nav class=\"print-pages\" role=\"doc-pagelist\">\n{}</nav>\n",
                nested_list(&self.print_pages)
            );
            self.folder.write_page(&titled(PRINT_PAGES, title, list), Some(INDEX), None)?;
            links.push(ContentsEntry { level: 1, href: PRINT_PAGES.into(), title: title.clone() });
        }
        Ok(links)
    }

    fn finish(mut self, indexes: Indexes) -> Result<()> {
        let edition = self.folder.edition;
        self.text.append(std::mem::take(&mut self.back), &self.folder)?;
        let back_entries = std::mem::take(&mut self.back_entries);
        self.list(back_entries)?;
        self.end_contents_page(false)?;
        let lists = self.write_lists(indexes)?;
        edition.metadata.cover.iter().try_for_each(|cover| self.copy(cover))?;

        let (folder, words) = (&self.folder, &edition.speaker.pack.book);
        let front = FrontPage {
            edition,
            first_page: self.text.first_name(),
            contents: self.first_contents.as_deref().unwrap_or_default(),
            contents_pages: self.contents_pages,
            lists: &lists,
        };
        let front =
            titled(INDEX, &edition.metadata.title, front.render().map_err(Error::internal)?);
        folder.write_page(&Page { is_continued: false, ..front }, None, None)?;
        self.text.finish(INDEX, &self.directory, folder)?;
        let without_scripts =
            format!("<p class=\"search\">{}</p>\n", escaped(&words.search_needs_scripts));
        folder.write_page(&titled(SEARCH, &words.search, without_scripts), Some(INDEX), None)?;
        folder.write(
            "explorer-words.js",
            script::words(edition, self.search.finish(folder)?, &lists).as_bytes(),
        )?;
        if let Some(prose) = self.prose {
            prose.finish(folder)?;
        }
        folder.write("explorer.js", script::SCRIPT.as_bytes())?;
        folder.write("book.css", edition.stylesheet(&[BOOK_CSS, SITE_CSS, script::CSS]).as_bytes())
    }
}
