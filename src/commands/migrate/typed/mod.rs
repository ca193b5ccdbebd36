//! Markdown and PGN, which people type and go on editing.

mod file;
mod insertion;
mod to_fen;
mod to_rotn;

pub(super) use file::plan;
