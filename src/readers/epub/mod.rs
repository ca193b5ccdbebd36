//! EPUB 2 and 3: the pages of the spine, read as HTML and joined into one document.

mod book;
mod navigation;
mod package;
mod references;

pub(crate) use book::{epub_metadata, read_epub};
