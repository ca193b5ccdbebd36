//! The words of every section, in scripts that the search page loads one by one. A page that is
//! opened from a folder may load a script, but not JSON.

use super::folder::SiteFolder;
use crate::error::{Error, Result};
use crate::limits::MEGABYTE;
use crate::writers::pages::{Page, SearchSection};

const SCRIPT_START: &[u8] = b"receiveSections([\n";

/// The sections of one page, as they stand in a script.
pub(super) struct SearchEntries(Vec<u8>);

impl SearchEntries {
    pub(super) fn take_from(page: &mut Page) -> Result<Self> {
        /// Room for all but the words of a section.
        const FRAME_BYTES: usize = 160;
        let room = page.sections.iter().map(|section| section.words.len() + FRAME_BYTES).sum();
        let mut json = Vec::with_capacity(room);
        for SearchSection { link, label, words } in std::mem::take(&mut page.sections) {
            let section = (link.href, link.title, label, words);
            serde_json::to_writer(&mut json, &section).map_err(Error::internal)?;
            json.extend(b",\n");
        }
        Ok(Self(json))
    }
}

pub(super) struct SearchFiles {
    /// The next file so far.
    script: Vec<u8>,
    written: usize,
}

impl SearchFiles {
    pub(super) fn new() -> Self {
        let mut script = Vec::with_capacity(2 * MEGABYTE);
        script.extend(SCRIPT_START);
        Self { script, written: 0 }
    }

    pub(super) fn add(&mut self, entries: &SearchEntries, folder: &SiteFolder<'_>) -> Result<()> {
        // No markup stands in the file, whatever a server takes it for.
        let (json, mut done) = (&entries.0, 0);
        for at in memchr::memchr_iter(b'<', json) {
            self.script.extend(&json[done..at]);
            self.script.extend(b"\\u003c");
            done = at + 1;
        }
        self.script.extend(&json[done..]);
        if self.script.len() > MEGABYTE { self.write(folder) } else { Ok(()) }
    }

    fn write(&mut self, folder: &SiteFolder<'_>) -> Result<()> {
        self.written += 1;
        self.script.extend(b"]);\n");
        folder.write(&format!("search/{}.js", self.written), &self.script)?;
        self.script.truncate(SCRIPT_START.len());
        Ok(())
    }

    /// Returns how many there are.
    pub(super) fn finish(mut self, folder: &SiteFolder<'_>) -> Result<usize> {
        self.write(folder).map(|()| self.written)
    }
}
