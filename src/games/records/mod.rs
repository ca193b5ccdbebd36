//! Lists of positions: FEN, EPD, CSV or TSV, and ROTN.

mod entry;
mod layout;
mod reader;

pub(crate) use layout::Layout;
pub(crate) use reader::{Record, Records};
