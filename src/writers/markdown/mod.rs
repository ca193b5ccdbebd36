//! Markdown that a person can correct, and that builds the same book again.
//!
//! 1. `spelling` gives the moves piece letters, and undoes what the passes did to the text.
//! 2. `chapters` cuts the book into files, and settles where its links and notes go.
//! 3. `blocks` writes each file, with the help of `inlines`, `fence` and `game`.

mod blocks;
mod chapters;
mod escape;
mod fence;
mod game;
mod inlines;
mod places;
mod spelling;

pub(crate) use blocks::chapter_text;
pub(crate) use chapters::{RemarkedBlock, cut_into_chapters};
pub(crate) use fence::{known_fields, mark_text};
pub(crate) use places::{ChapterContext, PictureFolder};
pub(crate) use spelling::Speller;
