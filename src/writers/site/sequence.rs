//! Joins pages by "Previous" and "Next", and writes each as soon as both are known.

use super::folder::SiteFolder;
use crate::error::Result;
use crate::writers::pages::{Directory, Page};

/// A page with the names of its neighbours, as far as they are known.
struct Joined {
    page: Page,
    previous: Option<String>,
    next: Option<String>,
}

#[derive(Default)]
pub(super) struct Sequence {
    /// Those that cannot yet be written, in order: the first, the last and any that await links.
    waiting: Vec<Joined>,
}

impl Sequence {
    pub(super) fn first_name(&self) -> Option<&str> {
        self.waiting.first().map(|first| first.page.name.as_str())
    }

    pub(super) fn push(&mut self, page: Page, folder: &SiteFolder<'_>) -> Result<()> {
        self.append(Self { waiting: vec![Joined { page, previous: None, next: None }] }, folder)
    }

    pub(super) fn append(&mut self, mut later: Self, folder: &SiteFolder<'_>) -> Result<()> {
        if let Some((last, first)) = self.waiting.last_mut().zip(later.waiting.first_mut()) {
            last.next = Some(first.page.name.clone());
            first.previous = Some(last.page.name.clone());
        }
        let is_ready = |last: &mut Joined| {
            last.previous.is_some() && last.next.is_some() && !last.page.awaits_links
        };
        if let Some(Joined { page, previous, next }) = self.waiting.pop_if(is_ready) {
            folder.write_page(&page, previous.as_deref(), next.as_deref())?;
        }
        self.waiting.append(&mut later.waiting);
        Ok(())
    }

    /// Writes the pages that are left. `start` is what the first comes after.
    pub(super) fn finish(
        self,
        start: &str,
        directory: &Directory,
        folder: &SiteFolder<'_>,
    ) -> Result<()> {
        let link_filler = directory.link_filler();
        self.waiting.into_iter().try_for_each(|Joined { mut page, previous, next }| {
            link_filler.fill_links(&mut page);
            folder.write_page(&page, previous.as_deref().or(Some(start)), next.as_deref())
        })
    }
}
