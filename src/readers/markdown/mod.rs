//! Markdown, with its front matter and the HTML inside it.

mod dialects;
mod events;
mod file;
mod front_matter;
mod includes;
mod selection;

pub(super) use file::metadata;
pub(crate) use file::read;
