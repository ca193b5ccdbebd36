//! Joins pages by "Previous" and "Next", and writes each as soon as both are known.

use memchr::memmem;

use super::folder::{Neighbour, SiteFolder};
use crate::error::Result;
use crate::writers::pages::{Directory, Page};

/// A page with its neighbours, as far as they are known.
struct Joined {
    page: Page,
    previous: Option<Neighbour>,
    next: Option<Neighbour>,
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
            let shared = shared_positions(&last.page.markup, &first.page.markup);
            last.next = Some(Neighbour { name: first.page.name.clone(), shared: shared.clone() });
            first.previous = Some(Neighbour { name: last.page.name.clone(), shared });
        }
        let is_ready = |last: &mut Joined| {
            last.previous.is_some() && last.next.is_some() && !last.page.awaits_links
        };
        if let Some(Joined { page, previous, next }) = self.waiting.pop_if(is_ready) {
            folder.write_page(&page, previous.as_ref(), next.as_ref())?;
        }
        self.waiting.append(&mut later.waiting);
        Ok(())
    }

    /// Writes the pages that are left. `start` is what the first comes after.
    pub(super) fn finish(
        self,
        start: &Neighbour,
        directory: &Directory,
        folder: &SiteFolder<'_>,
    ) -> Result<()> {
        self.waiting.into_iter().try_for_each(|Joined { mut page, previous, next }| {
            directory.fill_links(&mut page);
            folder.write_page(&page, previous.as_ref().or(Some(start)), next.as_ref())
        })
    }
}

/// The positions that moves on `earlier` lead to, and from which the first lines on `later` start.
fn shared_positions(earlier: &str, later: &str) -> String {
    const LINES_ASKED: usize = 8;
    const START: &str = " data-before=\"";
    let starts = memmem::find_iter(later.as_bytes(), START)
        .take(LINES_ASKED)
        .filter_map(|at| later[at + START.len()..].split('"').next());
    let is_reached = |fen: &&str| {
        !fen.ends_with(" w KQkq - 0 1")
            && memmem::find(earlier.as_bytes(), format!("\" data-fen=\"{fen}\"").as_bytes())
                .is_some()
    };
    Vec::from_iter(starts.filter(is_reached)).join(",")
}
