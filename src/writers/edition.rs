//! What every writer needs to know of the book.

use std::path::Path;

use crate::error::{Doing, Result};
use crate::language::primary_subtag;
use crate::rotn::Dialect;
use crate::script::{Illustration, Metadata};
use crate::source::Asset;
use crate::speech::Speaker;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edition<'a> {
    pub(crate) metadata: &'a Metadata,
    pub(crate) speaker: &'a Speaker,
    /// What the book's files are named after, and the name of its site's folder.
    pub(crate) file_stem: &'a str,
    pub(crate) site_folder: &'a str,
    pub(crate) dialect: Dialect,
    pub(crate) with_pictures: bool,
    pub(crate) with_rotn: bool,
    /// How many levels of variations it keeps, unless that is all.
    pub(crate) variations: Option<u32>,
    /// Whether the EPUB is to get narration.
    pub(crate) is_narrated: bool,
    /// Whether a machine has recognised its text in pictures of pages.
    pub(crate) is_recognised: bool,
}

impl Edition<'_> {
    /// The language of our own wording, where it is not that of the book.
    pub(super) fn foreign_language(&self) -> Option<&'static str> {
        let own = self.speaker.language;
        (primary_subtag(&self.metadata.language) != own).then_some(own)
    }

    pub(super) fn stylesheet(&self, ours: &[&str]) -> String {
        match &self.metadata.stylesheet {
            Some(theirs) => format!("{}{}\n{}", theirs.namespaces, ours.join("\n"), theirs.rules),
            None => ours.join("\n"),
        }
    }

    /// The `dir` attribute of a whole page, where it needs one.
    pub(super) fn direction(&self) -> &'static str {
        if self.metadata.is_right_to_left { " dir=\"rtl\"" } else { "" }
    }

    /// What stands in for a picture that is not shown. A decorative one needs nothing.
    pub(super) fn picture_in_words(&self, picture: &Illustration) -> Option<String> {
        let words = &self.speaker.pack.book;
        let mut said: Vec<&str> = [&picture.alt, &picture.title]
            .into_iter()
            .map(String::as_str)
            .filter(|text| !text.is_empty())
            .collect();
        said.dedup();
        (!picture.is_decorative).then(|| {
            if said.is_empty() {
                words.undescribed_picture.clone()
            } else {
                words.picture.with(&said.join(". "))
            }
        })
    }

    /// The line that names the authors.
    pub(super) fn byline(&self) -> Option<String> {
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
    pub(super) fn imprint(&self) -> Vec<String> {
        let Metadata { description, publisher, date, isbn, rights, .. } = self.metadata;
        let isbn = isbn.as_ref().map(|isbn| format!("ISBN {isbn}"));
        let date = date.as_ref().map(|date| self.speaker.date(date));
        [description, publisher, &date, &isbn, rights]
            .into_iter()
            .flatten()
            .cloned()
            .chain(self.is_recognised.then(|| self.speaker.pack.book.recognised.clone()))
            .chain(self.omissions())
            .collect()
    }

    /// A sentence for each thing that it leaves out.
    fn omissions(&self) -> impl Iterator<Item = String> {
        let words = &self.speaker.pack.book;
        let variations = self.variations.map(|levels| {
            let left_out = if levels == 0 {
                words.no_variations.clone()
            } else {
                words.few_variations.numbered(levels)
            };
            format!("{left_out} {}", words.sentences_kept)
        });
        let (rotn, pictures) = (
            (!self.with_rotn).then(|| words.no_rotn.clone()),
            (!self.with_pictures).then(|| words.no_pictures.clone()),
        );
        [rotn, pictures, variations].into_iter().flatten()
    }
}

pub(super) const BOOK_CSS: &str = include_str!("../../templates/book.css");

pub(super) fn asset_bytes(asset: &Asset) -> Result<Vec<u8>> {
    asset.load().map_err(std::io::Error::other).doing("embed", Path::new(&asset.name))
}
