//! HTML and EPUB, whose design belongs to their publisher.
//!
//! The `file` is read as `build` reads it. Each `page` then gains the `markup` of its diagrams, at
//! places that its `tree` gives, and the `package` of an EPUB says what is then true.

mod file;
mod markup;
mod package;
mod page;
mod tree;

pub(super) use file::plan;
