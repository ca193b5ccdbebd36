//! PDF with a text layer. hayro interprets the format, and all that is here is layout.
//!
//! Each page is read by itself, in parallel:
//!
//! 1. `content` collects its words, shapes and images, with their places.
//! 2. `grids` and `figures` take out what is not running text.
//!
//! Then `margins` compares the pages, to find running heads and page numbers. After that:
//!
//! 3. `captions` gives figures the words that stand with them.
//! 4. `columns` puts everything in reading order, as lines.
//! 5. `blocks` and `tables` join lines, across columns and pages.
//! 6. `book` makes a `Document` of the blocks.

mod blocks;
mod book;
mod captions;
mod columns;
mod content;
mod drawing;
mod figures;
mod file;
mod fonts;
mod grids;
mod headings;
mod hyphens;
mod line;
mod margins;
mod notes;
mod page;
mod steps;
mod tables;
mod word;

pub(crate) use file::pdf_metadata;
pub(crate) use steps::read_pdf;
