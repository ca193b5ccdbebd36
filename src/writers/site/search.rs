//! The words of every section, in scripts that the search page loads one by one. A page that is
//! opened from a folder may load a script, but not JSON.

use super::folder::SiteFolder;
use crate::error::{Error, Result};
use crate::limits::MEGABYTE;
use crate::writers::pages::{Page, SearchSection};

#[derive(Default)]
pub(super) struct SearchFiles {
    sections: String,
    written: usize,
}

impl SearchFiles {
    pub(super) fn add(&mut self, page: &mut Page, folder: &SiteFolder<'_>) -> Result<()> {
        for SearchSection { link, label, words } in std::mem::take(&mut page.sections) {
            // No markup stands in the file, whatever a server takes it for.
            let section = (link.href, link.title, label, words);
            let mut section = serde_json::to_string(&section).map_err(Error::internal)?;
            if section.contains('<') {
                section = section.replace('<', "\\u003c");
            }
            self.sections.extend([&section, ",\n"]);
        }
        if self.sections.len() > MEGABYTE { self.write(folder) } else { Ok(()) }
    }

    fn write(&mut self, folder: &SiteFolder<'_>) -> Result<()> {
        self.written += 1;
        let script = format!("receiveSections([\n{}]);\n", std::mem::take(&mut self.sections));
        folder.write(&format!("search/{}.js", self.written), script.as_bytes())
    }

    /// Returns how many there are.
    pub(super) fn finish(mut self, folder: &SiteFolder<'_>) -> Result<usize> {
        self.write(folder).map(|()| self.written)
    }
}
