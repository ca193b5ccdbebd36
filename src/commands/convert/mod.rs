//! `convert`: streaming filters between FEN, ROTN and words.

mod choices;
mod columns;
mod positions;
mod rows;
mod table;

pub use choices::{Conversion, Destination};
pub use positions::convert;
pub use table::convert_table;
