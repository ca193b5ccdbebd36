//! Lists of positions: FEN, EPD, CSV or TSV, and ROTN.

mod entry;
mod layout;
mod reader;

pub(crate) use entry::diagram_in_cell;
pub(crate) use layout::{Layout, fen_start, is_position};
pub(crate) use reader::{Record, Records};
