//! A static site that works from `file://`.

mod folder;
mod script;
mod search;
mod sequence;
mod writer;

pub(crate) use writer::SiteWriter;
