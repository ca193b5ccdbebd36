//! Page layout: from letters and shapes in their places to blocks in reading order. It knows
//! nothing of any file format. Lengths are in points from the upper left corner of the page, or in
//! ems, which are multiples of the size of the text.
//!
//! Each page becomes a [`Sheet`] by itself:
//!
//! 1. `visibility` takes out of its [`Marks`] what nobody can see.
//! 2. `grids` and `figures` find the boards and pictures, `overlay` the arrows on a grid, and
//!    `word` joins the other letters.
//!
//! [`lay_out`] then takes all sheets together:
//!
//! 3. `spreads` parts two pages on one sheet, and `margins` finds running heads and page numbers.
//! 4. `captions` gives figures the words that stand with them.
//! 5. `columns` cuts each page at its `gutters` and around its `panels`, into lines in order.
//! 6. `blocks` and `tables` join the lines, across columns and pages.

mod blocks;
mod captions;
mod columns;
mod direction;
mod fault;
mod figures;
mod grids;
mod gutters;
mod headings;
mod hyphens;
mod line;
mod margins;
mod marks;
mod notes;
mod overlay;
mod panels;
mod placed;
mod sheet;
mod spreads;
mod steps;
mod tables;
#[cfg(test)]
mod tests;
mod visibility;
mod word;

pub(crate) use blocks::{PageBlock, PagedLine, starts_item};
pub(crate) use direction::in_logical_order;
pub(crate) use fault::SheetFault;
pub(crate) use line::PageLine;
pub(crate) use marks::{Graphic, GraphicKind, Letter, Marks};
pub(crate) use sheet::{PlacedFigure, Sheet};
pub(crate) use steps::{PagedLayout, lay_out};
pub(crate) use tables::rows_of;
pub(crate) use word::PlacedWord;
