//! Plain-text books as Project Gutenberg ships them: hard-wrapped paragraphs, headings in
//! capitals, columns of moves and boards drawn with characters.

mod headings;
mod lines;
mod reader;

pub(super) use reader::{metadata, read};
