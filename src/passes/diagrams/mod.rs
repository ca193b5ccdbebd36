//! Finds the diagrams and games of a document, and makes a book's blocks of the whole.
//!
//! The recognisers go by content and not by name, so a shortcode or diagram service that nobody has
//! heard of works too. Each returns a span, which is what lets `build` and `migrate` share them.

mod bare;
mod convert;
mod fence;
mod found;
mod hoist;
mod keyed;
mod men;
mod readings;
mod search;
mod text_board;
mod transcript;
mod wrapper;

pub(crate) use bare::{DESCRIPTION_END, DESCRIPTION_START};
pub(super) use convert::recognise;
pub(super) use readings::place_readings;
