//! Passes find the chess in a `Document`, and make a book's blocks of it. `order` lists them.

mod addresses;
mod answer_tables;
mod attributes;
mod board_labels;
mod brackets;
mod captions;
mod chapter_titles;
mod counting;
pub(crate) mod diagrams;
mod exercises;
mod figurine_pictures;
mod fonts;
mod headings;
mod icons;
mod imported;
mod introductions;
mod labels;
mod languages;
mod layout_tables;
mod links;
mod manuscript;
mod merge;
mod names;
mod notation;
mod notes;
mod order;
mod pictures;
mod references;
mod separators;
mod shortfalls;
mod solutions;
mod title_page;
mod titles;
mod turns;

pub(crate) use counting::count;
pub(crate) use imported::{ORIGINAL_PAGES, ORIGINAL_PDF, SUBCHAPTER_MARK};
pub(crate) use manuscript::{Context, Manuscript};
pub(crate) use notation::{NotationStyle, learnt_notation, outline, outline_diagrams};
pub(crate) use order::{
    complete_for_book, complete_manuscript, finish_blocks, finish_collection, finish_section,
    load_tables, read_document, read_for_book, read_pictures,
};
pub(crate) use pictures::{POSITIONS_FILE, Positions, ScanSettings, picture_key, why_unread};
pub(crate) use references::ReferenceTargets;
pub(crate) use solutions::note_in_scope;
