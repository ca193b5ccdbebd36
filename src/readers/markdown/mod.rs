//! Markdown, with its front matter and the HTML inside it.

mod body;
mod dialects;
mod events;
mod file;
mod front_matter;
mod includes;
mod selection;

pub(super) use file::metadata;
pub(crate) use file::read;
pub(crate) use front_matter::is_draft;
