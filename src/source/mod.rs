//! The input as readers see it: text in UTF-8 with `\n` line ends, whatever the file holds, and
//! pictures from wherever they are kept.

mod asset;
mod decode;
mod drawing;
mod lines;
mod location;
mod open;
mod original;
mod resources;
mod sources;
mod strings;
mod text;
pub(crate) mod toml_file;
pub(crate) mod zip_file;

pub(crate) use asset::{Asset, MediaType};
pub(crate) use drawing::Drawing;
pub(crate) use lines::{Lines, ReadFault};
pub(crate) use location::{Location, display_name};
pub(crate) use original::{Edit, Original};
pub(crate) use resources::{PictureFault, Resources};
pub(crate) use sources::{Source, Sources};
pub(crate) use strings::{
    count_lines, has_byte, is_blank, line_end, line_start, lines_with_offsets, squeeze,
};
pub(crate) use text::{Excerpt, Text};
