//! The pages of one part of a book, which are compressed on the thread that has made them.

use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipResult;

use super::archive::Archive;
use super::frame::framed;
use crate::book::Tally;
use crate::error::{Error, Result};
use crate::script::ScriptBlock;
use crate::writers::edition::Edition;
use crate::writers::pages::{Page, Pager};
use crate::writers::writer::Part;
use crate::writers::xhtml::Flavour;

/// Some pages with their drawings, compressed.
pub(super) struct EpubPart {
    pub(super) archive: ZipArchive<Cursor<Vec<u8>>>,
    /// Of those in the archive only the names are left. Those that await links keep their markup.
    pub(super) pages: Vec<Page>,
    pub(super) tally: Tally,
}

/// A part as it grows.
pub(super) struct PartPacker<'a> {
    edition: Edition<'a>,
    pager: Pager<'a>,
    /// A failure is kept until the part is finished.
    archive: ZipResult<Archive<Cursor<Vec<u8>>>>,
}

impl<'a> PartPacker<'a> {
    pub(super) fn new(edition: Edition<'a>, part: Part) -> Self {
        /// Most parts fit into this once they are compressed.
        const ROOM: usize = 1 << 20;
        let archive = Ok(Archive::new(Cursor::new(Vec::with_capacity(ROOM))));
        Self { edition, pager: Pager::new(edition, Flavour::Epub, part), archive }
    }

    pub(super) fn push(&mut self, block: &ScriptBlock) {
        self.pager.push(block, |page| {
            if let Ok(archive) = &mut self.archive
                && let Err(cause) = compress(page, archive, self.edition)
            {
                self.archive = Err(cause);
            }
        });
    }

    pub(super) fn push_at_back(&mut self, block: &ScriptBlock) {
        self.pager.push_at_back(block);
    }

    pub(super) fn finish(self, tally: Tally) -> Result<EpubPart> {
        let mut archive = self.archive.map_err(Error::internal)?;
        let mut pages = self.pager.finish();
        for page in &mut pages {
            compress(page, &mut archive, self.edition).map_err(Error::internal)?;
        }
        Ok(EpubPart { archive: archive.into_readable().map_err(Error::internal)?, pages, tally })
    }
}

/// Moves into `archive` whatever of a page is complete, and is not there yet.
fn compress(
    page: &mut Page,
    archive: &mut Archive<Cursor<Vec<u8>>>,
    edition: Edition<'_>,
) -> ZipResult<()> {
    for (name, drawing) in page.drawings.iter_mut().filter(|(_, drawing)| !drawing.is_empty()) {
        archive.add(name, std::mem::take(drawing).as_bytes())?;
    }
    if page.awaits_links || page.markup.is_empty() {
        return Ok(());
    }
    let markup = std::mem::take(&mut page.markup);
    archive.add_page(&page.name, &framed(edition, &page.title, &markup))
}
