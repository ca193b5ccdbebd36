//! The words of every section, in scripts that the search page loads one by one. A page that is
//! opened from a folder may load a script, but not JSON.

use super::folder::SiteFolder;
use crate::error::{Error, Result};
use crate::limits::MEGABYTE;
use crate::writers::pages::{Page, SearchSection};

#[derive(Default)]
pub(super) struct SearchFiles {
    sections: Vec<u8>,
    written: usize,
}

impl SearchFiles {
    pub(super) fn add(&mut self, page: &mut Page, folder: &SiteFolder<'_>) -> Result<()> {
        for SearchSection { link, label, words } in std::mem::take(&mut page.sections) {
            let section = (link.href, link.title, label, words);
            self.sections.reserve(MEGABYTE.saturating_sub(self.sections.len()));
            serde_json::to_writer(&mut self.sections, &section).map_err(Error::internal)?;
            self.sections.extend(b",\n");
        }
        if self.sections.len() > MEGABYTE { self.write(folder) } else { Ok(()) }
    }

    fn write(&mut self, folder: &SiteFolder<'_>) -> Result<()> {
        self.written += 1;
        let mut script = Vec::with_capacity(self.sections.len() + 4096);
        script.extend(b"receiveSections([\n");
        // No markup stands in the file, whatever a server takes it for.
        let mut done = 0;
        for at in memchr::memchr_iter(b'<', &self.sections) {
            script.extend(&self.sections[done..at]);
            script.extend(b"\\u003c");
            done = at + 1;
        }
        script.extend(&self.sections[done..]);
        script.extend(b"]);\n");
        self.sections.clear();
        folder.write(&format!("search/{}.js", self.written), &script)
    }

    /// Returns how many there are.
    pub(super) fn finish(mut self, folder: &SiteFolder<'_>) -> Result<usize> {
        self.write(folder).map(|()| self.written)
    }
}
