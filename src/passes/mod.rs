//! Passes find the chess in a `Document`, and make a book's blocks of it. `order` lists them.

mod addresses;
mod attributes;
mod captions;
mod cues;
pub(crate) mod diagrams;
mod fonts;
mod languages;
mod layout_tables;
mod links;
mod manuscript;
mod merge;
mod moves;
mod notes;
mod order;
mod outline;
mod pictures;
mod players;
mod references;
mod shortfalls;
mod turns;

pub(crate) use manuscript::{Context, Manuscript};
pub(crate) use moves::{BookView, NamedPositions, continues_a_game};
pub(crate) use order::{complete_manuscript, finish_collection, finish_section, read_document};
pub(crate) use outline::add_title;
pub(crate) use pictures::{
    POSITIONS_FILE, Positions, ScanSettings, look_at_pictures, picture_key, why_unread,
};
pub(crate) use references::ReferenceTargets;
pub(crate) use shortfalls::mark_unreachable;
