//! Markdown, with its front matter and the HTML inside it.

mod events;
mod file;
mod front_matter;

pub(super) use file::metadata;
pub(crate) use file::read;
