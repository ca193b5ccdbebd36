//! Pages, as the EPUB and the site both have them.

mod contents;
mod directory;
mod indexes;
mod page;
mod pager;
mod surnames;

pub(super) use contents::{ContentsEntry, nested_list};
pub(super) use directory::Directory;
pub(super) use indexes::Indexes;
pub(super) use page::{Page, SearchSection};
pub(super) use pager::Pager;
