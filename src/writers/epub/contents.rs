//! What a volume holds.

use uuid::Uuid;

use crate::book::Tally;
use crate::writers::pages::ContentsEntry;

/// No page of the text has a name with a full stop in its stem.
pub(super) const COVER_PAGE: &str = "front.cover.xhtml";
pub(super) const TITLE_PAGE: &str = "front.title.xhtml";

#[derive(Default)]
pub(super) struct Contents {
    pub(super) pages: Vec<String>,
    /// The name and media type of everything else.
    pub(super) resources: Vec<(String, &'static str)>,
    pub(super) entries: Vec<ContentsEntry>,
    pub(super) print_pages: Vec<ContentsEntry>,
    pub(super) tally: Tally,
    /// Changes with any of its pages.
    pub(super) digest: Uuid,
}

impl Contents {
    pub(super) fn note_content(&mut self, bytes: &[u8]) {
        self.digest = Uuid::new_v5(&self.digest, bytes);
    }
}
