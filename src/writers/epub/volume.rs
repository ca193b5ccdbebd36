//! One EPUB file as it grows.

use std::collections::HashSet;
use std::path::PathBuf;

use askama::Template;

use super::archive::Archive;
use super::contents::{COVER_PAGE, Contents, TITLE_PAGE};
use super::frame::{EpubFrame, framed};
use super::part::EpubPart;
use super::skeleton;
use crate::error::{Doing, Error, Result};
use crate::writers::audio::CueSheet;
use crate::writers::edition::{BOOK_CSS, Edition, asset_bytes};
use crate::writers::escape::escaped;
use crate::writers::pages::{ContentsEntry, Directory, Indexes, Page};
use crate::writers::xhtml::{Flavour, Recitation, TimedText};
use crate::writers::zip_target::ZipTarget;

/// A volume ends before it would pass either of these. Kindle wants fewer than 300 pages, and no
/// reading system copes with a longer list of contents.
const VOLUME_PAGES: usize = 250;
const VOLUME_ENTRIES: usize = 5000;

const NARRATION_CSS: &str = include_str!("../../../templates/epub/narration.css");

#[derive(Template)]
#[template(path = "title.html")]
struct TitlePage<'a> {
    edition: Edition<'a>,
    title: &'a str,
    /// Whether its lines have the ids that their cues name.
    is_narrated: bool,
}

/// The ids are those in `title.html`.
fn title_page_cues(edition: Edition<'_>, title: &str) -> Vec<TimedText> {
    let mut lines = vec![Recitation::of("title".into(), title, None)];
    lines.extend(edition.byline().map(|byline| Recitation::of("byline".into(), &byline, None)));
    for (number, line) in (1..).zip(edition.imprint()) {
        lines.push(Recitation::of(format!("imprint.{number}"), &line, None));
    }
    lines.into_iter().filter(|line| !line.is_silent()).map(TimedText::Line).collect()
}

pub(super) struct Volume {
    path: PathBuf,
    archive: Archive<ZipTarget>,
    contents: Contents,
    assets: HashSet<String>,
    directory: Directory,
    awaiting_links: Vec<Page>,
    /// The pages at the back, and their entries.
    back: (Vec<String>, Vec<ContentsEntry>),
    indexes: Option<Indexes>,
    cue_sheet: Option<CueSheet>,
}

impl Volume {
    pub(super) fn new(path: PathBuf, edition: Edition<'_>) -> Result<Self> {
        let mut archive = Archive::new(ZipTarget::create(&path).doing("create", &path)?);
        archive.add_outer("mimetype", b"application/epub+zip").doing("write", &path)?;
        let assets = edition.metadata.cover.iter().map(|cover| cover.name.clone()).collect();
        Ok(Self {
            indexes: path.parent().map(Indexes::new),
            cue_sheet: edition.is_narrated.then(|| CueSheet::create(&path)).transpose()?,
            back: Default::default(),
            path,
            archive,
            contents: Contents::default(),
            assets,
            directory: Directory::default(),
            awaiting_links: Vec::new(),
        })
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.archive.add(name, bytes).doing("write", &self.path)
    }

    fn add_page(&mut self, name: &str, page: &EpubFrame<'_>) -> Result<()> {
        self.archive.add_page(name, page).doing("write", &self.path)
    }

    fn add_cues(&mut self, page: &str, cues: &[TimedText]) -> Result<()> {
        self.cue_sheet.as_mut().map_or(Ok(()), |sheet| sheet.add(page, cues))
    }

    pub(super) fn has_room_for(&self, part: &EpubPart) -> bool {
        let Contents { pages, entries, .. } = &self.contents;
        let entries =
            entries.len() + part.pages.iter().map(|page| page.contents.len()).sum::<usize>();
        pages.is_empty()
            || pages.len() + self.back.0.len() + part.pages.len() <= VOLUME_PAGES
                && entries <= VOLUME_ENTRIES
    }

    pub(super) fn append(&mut self, mut part: EpubPart) -> Result<()> {
        let files = part.archive.len();
        let checksum = |index| part.archive.by_index_raw(index).map_or(0, |file| file.crc32());
        let checksums: Vec<u8> = (0..files).map(checksum).flat_map(u32::to_le_bytes).collect();
        self.contents.note_content(&checksums);
        self.archive.append(part.archive).doing("write", &self.path)?;
        self.contents.tally += part.tally;
        for mut page in part.pages {
            self.directory.add(&mut page);
            self.add_cues(&page.name, &std::mem::take(&mut page.cues))?;
            self.indexes.iter_mut().try_for_each(|indexes| indexes.add(&mut page))?;
            let (pages, entries) = if page.is_at_back {
                (&mut self.back.0, &mut self.back.1)
            } else {
                (&mut self.contents.pages, &mut self.contents.entries)
            };
            pages.push(page.name.clone());
            entries.append(&mut page.contents);
            self.contents.print_pages.append(&mut page.print_pages);
            self.contents
                .resources
                .extend(page.drawings.drain(..).map(|(name, _)| (name, "image/svg+xml")));
            for asset in &page.assets {
                if self.assets.insert(asset.name.clone()) {
                    self.add(&asset.name, &asset_bytes(asset)?)?;
                    self.contents.resources.push((asset.name.clone(), asset.media_type.name()));
                }
            }
            self.awaiting_links.extend(page.awaits_links.then_some(page));
        }
        Ok(())
    }

    /// `number` is `None` for the only volume of a book.
    pub(super) fn finish(mut self, edition: Edition<'_>, number: Option<usize>) -> Result<PathBuf> {
        let directory = std::mem::take(&mut self.directory);
        let link_filler = directory.link_filler();
        for mut page in std::mem::take(&mut self.awaiting_links) {
            link_filler.fill_links(&mut page);
            self.contents.note_content(page.markup.as_bytes());
            self.add_page(&page.name, &framed(edition, &page.title, &page.markup))?;
        }
        self.contents.pages.append(&mut self.back.0);
        self.contents.entries.append(&mut self.back.1);
        if let Some(indexes) = self.indexes.take() {
            indexes.finish(edition, Flavour::Epub, |mut page| {
                self.contents.pages.push(page.name.clone());
                self.contents.entries.append(&mut page.contents);
                self.add_page(&page.name, &framed(edition, &page.title, &page.markup))
            })?;
        }
        let (metadata, words) = (edition.metadata, &edition.speaker.pack.book);
        let title = number.map_or_else(
            || metadata.title.clone(),
            |number| words.volume_title(&metadata.title, number),
        );
        if let Some(cover) = &metadata.cover {
            let alt = words.cover_picture.with(&title);
            self.add_cues(
                COVER_PAGE,
                &[TimedText::Line(Recitation::of("cover".into(), &alt, None))],
            )?;
            let (alt, id) = (escaped(&alt), if edition.is_narrated { " id=\"cover\"" } else { "" });
            let body = format!(
                "<p class=\"cover\"{id}><img role=\"doc-cover\" epub:type=\"cover\" src=\"{}\" \
                 alt=\"{alt}\"/></p>\n",
                cover.name
            );
            self.add(&cover.name, &asset_bytes(cover)?)?;
            self.add_page(COVER_PAGE, &framed(edition, &words.cover, &body))?;
        }
        let title_page = TitlePage { edition, title: &title, is_narrated: edition.is_narrated };
        let title_page = title_page.render().map_err(Error::internal)?;
        self.add_cues(TITLE_PAGE, &title_page_cues(edition, &title))?;
        self.cue_sheet.take().map(CueSheet::close).transpose()?;
        self.add_page(TITLE_PAGE, &framed(edition, &title, &title_page))?;
        let ours: &[&str] =
            if edition.is_narrated { &[BOOK_CSS, NARRATION_CSS] } else { &[BOOK_CSS] };
        self.add("stylesheet.css", edition.stylesheet(ours).as_bytes())?;
        for (name, document) in skeleton::documents(edition, &title, number, &self.contents)? {
            self.archive.add_outer(name, document.as_bytes()).doing("write", &self.path)?;
        }
        self.archive.finish().doing("write", &self.path)?.close().doing("write", &self.path)?;
        Ok(self.path)
    }
}
