//! Pages that are only pictures. Each becomes letters and figures in their places, as a page of a
//! PDF does, and goes through the same layout.
//!
//! `page` has the steps: `skew` straightens the page, `ink` finds its blots, `boards`, `figurines`
//! and `leaders` cut theirs out, and `tesseract` reads what is left, as `hocr` reports it.
//! `numbers` then shows it the move numbers that it has missed.

mod boards;
mod figurines;
mod folder;
mod hocr;
mod ink;
mod leaders;
mod letters;
mod numbers;
mod page;
mod skew;
mod tesseract;

pub(super) use folder::read_pages;
pub(crate) use folder::{draw_page, is_page_picture, page_pictures};
pub(super) use page::PageScanner;
