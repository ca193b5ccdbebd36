//! PGN and lists of positions. They are all chess, so they stream straight into a book's blocks.

mod conventions;
pub(crate) mod pgn;
pub(crate) mod records;

pub(crate) use conventions::Conventions;
pub use conventions::{Diagrams, Notation};
