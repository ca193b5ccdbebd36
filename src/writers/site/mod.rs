//! A static site that works from `file://`.

mod folder;
mod given_games;
mod plan;
mod prose_games;
mod prose_lines;
mod script;
mod search;
mod sequence;
mod writer;

pub(crate) use writer::SiteWriter;
