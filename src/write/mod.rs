//! Writers. One renderer makes XHTML; the EPUB and the site only package its pages.

mod audio;
mod epub;
mod escape;
mod explorer;
mod output;
mod pages;
mod review;
mod site;
mod svg;
mod text;
mod xhtml;

pub use audio::Engine;
pub(crate) use audio::{Studio, add_narration};
pub(crate) use epub::{EpubPart, EpubWriter};
pub(crate) use escape::clean;
pub(crate) use output::{Output, own_files, replace_file};
pub(crate) use pages::{Page, Pager, Part};
pub(crate) use review::review_page;
pub(crate) use site::SiteWriter;
pub(crate) use text::TextWriter;
pub(crate) use xhtml::Flavour;

use crate::book::{Asset, Metadata};
use crate::error::{Doing, Result};
use crate::read::load_asset;
use crate::rotn::Dialect;
use crate::speech::Speaker;

/// What every writer needs to know of the book.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Edition<'a> {
    pub(crate) metadata: &'a Metadata,
    pub(crate) speaker: &'a Speaker,
    pub(crate) dialect: Dialect,
    pub(crate) with_pictures: bool,
    /// Whether the EPUB is to get narration.
    pub(crate) is_narrated: bool,
}

impl Edition<'_> {
    /// The language of our own wording, where it is not that of the book.
    fn foreign_language(&self) -> Option<&'static str> {
        let own = self.speaker.language;
        (crate::speech::primary_subtag(&self.metadata.language) != own).then_some(own)
    }

    fn stylesheet(&self, ours: &[&str]) -> String {
        match &self.metadata.stylesheet {
            Some(theirs) => format!("{}{}\n{}", theirs.namespaces, ours.join("\n"), theirs.rules),
            None => ours.join("\n"),
        }
    }

    /// The line that names the authors.
    fn byline(&self) -> Option<String> {
        let (last, others) = self.metadata.authors.split_last()?;
        let pack = self.speaker.pack;
        let names = if others.is_empty() {
            last.clone()
        } else {
            format!("{}{}{last}", others.join(", "), pack.position.and)
        };
        Some(pack.book.by.with(&names))
    }

    /// The other lines of a title page.
    fn imprint(&self) -> Vec<String> {
        let Metadata { description, publisher, date, isbn, rights, .. } = self.metadata;
        let isbn = isbn.as_ref().map(|isbn| format!("ISBN {isbn}"));
        let date = date.as_ref().map(|date| self.speaker.date(date));
        [description, publisher, &date, &isbn, rights].into_iter().flatten().cloned().collect()
    }
}

const BOOK_CSS: &str = include_str!("../../templates/book.css");

fn asset_bytes(asset: &Asset) -> Result<Vec<u8>> {
    load_asset(asset).map_err(std::io::Error::other).doing("embed", &asset.path)
}
