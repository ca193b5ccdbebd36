//! PDF. hayro interprets the format, and `layout` finds the order of what it draws.
//!
//! `file` opens it, once `streams` has found it harmless. For each `page`, `content` collects the
//! letters and shapes, with the help of `fonts` and `tags`,
//! and `annotations` adds what is stuck on it.

mod annotations;
mod book;
mod content;
mod drawing;
mod file;
mod fonts;
mod labels;
mod metadata;
mod page;
mod shapes;
mod streams;
mod strings;
mod tags;

pub(crate) use book::read_pdf;
pub(crate) use drawing::draw_sheet;
pub(crate) use metadata::pdf_metadata;
