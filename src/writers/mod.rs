//! Writers. One renderer makes XHTML; the EPUB and the site only package its pages.

mod audio;
mod edition;
mod epub;
mod escape;
mod explorer;
mod output;
mod pages;
mod review;
mod site;
mod svg;
mod text;
mod writer;
mod xhtml;

pub use audio::Engine;
pub(crate) use audio::{Synthesizer, add_narration};
pub(crate) use edition::Edition;
pub(crate) use epub::EpubWriter;
pub(crate) use escape::clean;
pub(crate) use output::{Output, own_files, replace_file};
pub(crate) use review::review_page;
pub(crate) use site::{SITE_FOLDER, SiteWriter};
pub(crate) use text::TextWriter;
pub(crate) use writer::{Append, Part, Writer};
