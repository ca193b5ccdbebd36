//! The input as readers see it: text in UTF-8 with `\n` line ends, whatever the file holds, and
//! pictures from wherever they are kept.

mod access;
mod asset;
mod byte_set;
mod css;
mod decode;
mod drawing;
mod framing;
mod lines;
mod location;
mod open;
mod original;
mod pixels;
mod resources;
mod sources;
mod strings;
mod svg;
mod text;
pub(crate) mod toml_file;
pub(crate) mod zip_file;

pub(crate) use access::{Access, Refusal};
pub(crate) use asset::{Asset, digest};
pub(crate) use byte_set::{ByteSet, DIGITS};
pub(crate) use css::addresses_in;
pub(crate) use drawing::Drawing;
pub(crate) use framing::{Corners, Framing};
pub(crate) use lines::{Lines, ReadFault};
pub(crate) use location::{Location, display_name, relative_name};
pub(crate) use original::{Edit, Original};
pub(crate) use resources::{PictureFault, Resources};
pub(crate) use sources::{Extracted, Source, Sources};
pub(crate) use strings::{
    count_lines, is_blank, line_end, line_start, lines_with_offsets, squeeze, squeezed,
};
pub(crate) use text::{Excerpt, Text};
