//! Passes find the chess in a `Document`, and make a book's blocks of it. `order` lists them.

mod addresses;
mod attributes;
mod captions;
mod cues;
pub(crate) mod diagrams;
mod fonts;
mod judge;
mod languages;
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
mod turns;

pub(crate) use judge::mark_unreachable;
pub(crate) use manuscript::{Context, Manuscript};
pub(crate) use moves::{BookView, NamedPositions, continues_a_game};
pub(crate) use order::{finish_collection, finish_section, read_document};
pub(crate) use outline::add_title;
pub(crate) use pictures::{POSITIONS_FILE, Positions};
pub(crate) use references::ReferenceTargets;
