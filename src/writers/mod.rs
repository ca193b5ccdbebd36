//! Writers. One renderer makes XHTML; the EPUB and the site only package its pages.

mod audio;
mod edition;
mod epub;
mod escape;
mod markdown;
mod output;
mod pages;
mod pgn;
mod replace;
mod review;
mod site;
mod svg;
mod text;
mod writer;
mod xhtml;
mod zip_target;

pub use audio::Engine;
pub(crate) use audio::{Synthesizer, add_narration};
pub(crate) use edition::Edition;
pub(crate) use epub::EpubWriter;
pub(crate) use escape::clean;
pub(crate) use markdown::{
    ChapterContext, PictureFolder, RemarkedBlock, Speller, chapter_text, cut_into_chapters,
};
pub(crate) use output::{Output, own_files};
pub(crate) use pgn::PgnWriter;
pub(crate) use replace::{FolderLock, clear_leftovers, replace_file, replace_file_if};
pub(crate) use review::{FilePiece, ReviewBook, ReviewState, ReviewedPicture, review_page};
pub(crate) use site::SiteWriter;
pub(crate) use text::TextWriter;
pub(crate) use writer::{Append, Part, Writer};
