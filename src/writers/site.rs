//! A static site that works from `file://`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use askama::Template;

use super::edition::{BOOK_CSS, Edition, asset_bytes};
use super::explorer;
use super::pages::{ContentsEntry, Directory, Page, Pager, nested_list};
use super::writer::{Append, Appended, Part, PartRenderer, Writer};
use super::xhtml::Flavour;
use crate::book::Tally;
use crate::error::{Doing, Error, Result};
use crate::script::ScriptBlock;
use crate::source::Asset;

const SITE_CSS: &str = include_str!("../../templates/site/site.css");

/// How many entries one page of the contents has.
const CONTENTS_ENTRIES: usize = 500;

pub(crate) const SITE_FOLDER: &str = "html";
const INDEX: &str = "index.html";
const PRINT_PAGES: &str = "print.pages.html";

#[derive(Template)]
#[template(path = "site/page.html")]
struct SiteFrame<'a> {
    edition: Edition<'a>,
    title: &'a str,
    /// Whether the body lacks a top heading of its own.
    needs_heading: bool,
    body: &'a str,
    previous: Option<&'a str>,
    next: Option<&'a str>,
}

impl SiteFrame<'_> {
    fn has_positions(&self) -> bool {
        self.body.contains(" data-fen=\"")
    }
}

#[derive(Template)]
#[template(path = "site/index.html")]
struct Index<'a> {
    edition: Edition<'a>,
    first_page: Option<&'a str>,
    contents: &'a str,
    contents_pages: usize,
    print_pages: Option<&'a str>,
}

pub(crate) struct SiteWriter<'a> {
    edition: Edition<'a>,
    site: Appended<Site<'a>>,
}

impl<'a> SiteWriter<'a> {
    pub(crate) fn new(edition: Edition<'a>, folder: &Path) -> Result<Self> {
        Ok(Self { edition, site: Appended::new(Site::new(edition, folder.join(SITE_FOLDER))?) })
    }
}

impl Writer for SiteWriter<'_> {
    fn start_part(&self, part: Part) -> Box<dyn PartRenderer<'_> + '_> {
        Box::new(SitePart {
            pager: Pager::new(self.edition, Flavour::Site, part),
            site: &self.site,
        })
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>> {
        self.site.into_inner().finish().map(|()| vec![SITE_FOLDER.to_owned()])
    }
}

struct SitePart<'a, 'book> {
    pager: Pager<'a>,
    site: &'a Appended<Site<'book>>,
}

impl<'a> PartRenderer<'a> for SitePart<'a, '_> {
    fn push(&mut self, block: &ScriptBlock) {
        self.pager.push(block);
    }

    fn finish(self: Box<Self>, _: Tally) -> Result<Append<'a>> {
        let (pages, site) = (self.pager.finish(), self.site);
        Ok(Box::new(move || site.get().append(pages)))
    }
}

struct Site<'a> {
    edition: Edition<'a>,
    folder: PathBuf,
    directory: Directory,
    assets: HashSet<String>,
    first_page: Option<String>,
    /// The last page, which waits to learn the name of the next, and the name of the one before.
    last: Option<(Page, String)>,
    /// Pages that link to other files, each with its neighbours.
    waiting: Vec<(Page, String, Option<String>)>,
    /// The first page of the contents, once it is full.
    first_contents: Option<String>,
    entries: Vec<ContentsEntry>,
    print_pages: Vec<ContentsEntry>,
    contents_pages: usize,
}

fn contents_name(number: usize) -> String {
    if number == 1 { INDEX.to_owned() } else { format!("contents.{number}.html") }
}

impl<'a> Site<'a> {
    fn new(edition: Edition<'a>, folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).doing("create", &folder)?;
        Ok(Self {
            edition,
            folder,
            directory: Directory::default(),
            assets: HashSet::new(),
            first_page: None,
            last: None,
            waiting: Vec::new(),
            first_contents: None,
            entries: Vec::new(),
            print_pages: Vec::new(),
            contents_pages: 0,
        })
    }

    fn append(&mut self, pages: Vec<Page>) -> Result<()> {
        for mut page in pages {
            self.directory.add(&mut page);
            self.print_pages.append(&mut page.print_pages);
            self.first_page.get_or_insert_with(|| page.name.clone());
            for (name, drawing) in std::mem::take(&mut page.drawings) {
                self.write(&name, drawing.as_bytes())?;
            }
            page.assets.iter().try_for_each(|asset| self.copy(asset))?;
            for entry in std::mem::take(&mut page.contents) {
                if self.entries.len() == CONTENTS_ENTRIES {
                    self.end_contents_page(true)?;
                }
                self.entries.push(entry);
            }
            let previous = self.release_last(Some(&page.name))?;
            self.last = Some((page, previous));
        }
        Ok(())
    }

    /// Writes the last page now that the next is known, and returns its name.
    fn release_last(&mut self, next: Option<&str>) -> Result<String> {
        let Some((page, previous)) = self.last.take() else { return Ok(INDEX.to_owned()) };
        let name = page.name.clone();
        if page.awaits_links {
            self.waiting.push((page, previous, next.map(str::to_owned)));
        } else {
            self.write_page(&page, &previous, next)?;
        }
        Ok(name)
    }

    fn write_page(&self, page: &Page, previous: &str, next: Option<&str>) -> Result<()> {
        let title = page.full_title(self.edition);
        let frame = SiteFrame {
            edition: self.edition,
            title: &title,
            needs_heading: page.is_continued,
            body: &page.markup,
            previous: Some(previous),
            next,
        };
        self.write_frame(&page.name, &frame)
    }

    fn write_frame(&self, name: &str, frame: &SiteFrame<'_>) -> Result<()> {
        let mut html = String::with_capacity(frame.body.len() + 4096);
        frame.render_into(&mut html).map_err(Error::internal)?;
        self.write(name, html.as_bytes())
    }

    fn end_contents_page(&mut self, has_next: bool) -> Result<()> {
        self.contents_pages += 1;
        let (number, list) = (self.contents_pages, nested_list(&std::mem::take(&mut self.entries)));
        if number == 1 {
            self.first_contents = Some(list);
            return Ok(());
        }
        let title = self.edition.speaker.pack.book.contents_page.numbered(number);
        let (previous, next) =
            (contents_name(number - 1), has_next.then(|| contents_name(number + 1)));
        let body = format!("<div class=\"contents\">\n{list}</div>\n");
        let frame = SiteFrame {
            edition: self.edition,
            title: &title,
            needs_heading: true,
            body: &body,
            previous: Some(&previous),
            next: next.as_deref(),
        };
        self.write_frame(&contents_name(number), &frame)
    }

    fn write_print_pages(&self, name: &str) -> Result<()> {
        let frame = SiteFrame {
            edition: self.edition,
            title: &self.edition.speaker.pack.book.print_pages,
            needs_heading: true,
            body: &format!(
                "<nav class=\"print-pages\" role=\"doc-pagelist\">\n{}</nav>\n",
                nested_list(&self.print_pages)
            ),
            previous: Some(INDEX),
            next: None,
        };
        self.write_frame(name, &frame)
    }

    fn copy(&mut self, asset: &Asset) -> Result<()> {
        if self.assets.insert(asset.name.clone()) {
            self.write(&asset.name, &asset_bytes(asset)?)?;
        }
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        let in_new_folder = |_| {
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::write(&path, bytes))
        };
        fs::write(&path, bytes).or_else(in_new_folder).doing("write", &path)
    }

    fn finish(mut self) -> Result<()> {
        self.release_last(None)?;
        for (mut page, previous, next) in std::mem::take(&mut self.waiting) {
            self.directory.fill_links(&mut page);
            self.write_page(&page, &previous, next.as_deref())?;
        }
        self.end_contents_page(false)?;
        let print_pages = (!self.print_pages.is_empty()).then_some(PRINT_PAGES);
        print_pages.map(|name| self.write_print_pages(name)).transpose()?;
        let edition = self.edition;
        edition.metadata.cover.iter().try_for_each(|cover| self.copy(cover))?;
        let (first_page, contents) =
            (self.first_page.as_deref(), self.first_contents.as_deref().unwrap_or_default());
        let body = Index {
            edition,
            first_page,
            contents,
            contents_pages: self.contents_pages,
            print_pages,
        }
        .render()
        .map_err(Error::internal)?;
        self.write_frame(
            INDEX,
            &SiteFrame {
                edition,
                title: &edition.metadata.title,
                needs_heading: false,
                body: &body,
                previous: None,
                next: None,
            },
        )?;
        self.write("explorer-words.js", explorer::words(edition).as_bytes())?;
        self.write("explorer.js", explorer::SCRIPT.as_bytes())?;
        self.write("book.css", edition.stylesheet(&[BOOK_CSS, SITE_CSS, explorer::CSS]).as_bytes())
    }
}
