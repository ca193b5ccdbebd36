//! `migrate`: gives every diagram of a source tree its ROTN, and changes no other byte.
//!
//! `command` works out a `plan` for each file, and then carries it out. `typed` plans for Markdown
//! and PGN, and `published` for HTML and EPUB.

mod command;
mod plan;
mod published;
mod typed;

pub use command::{Migration, migrate, migrate_to_fen};
