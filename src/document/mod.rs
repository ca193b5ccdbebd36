//! What a reader makes of a file: all that any format can say, and nothing of chess.

mod block;
mod facsimile;
mod file;
mod inline;
mod symbol;

pub(crate) use crate::stand_ins::OVERSTRIKE;
pub(crate) use block::{CodeBlock, DocBlock, Paragraph, each_block_mut, each_content_mut};
pub(crate) use facsimile::{Facsimile, GridMark, GridOverlay};
pub(crate) use file::{Allowance, DocMetadata, Document, RECOGNISED_FONT};
pub(crate) use inline::{DocInline, DocLink, DocPicture, doc_text};
pub(crate) use symbol::{is_symbol, likely_man, symbol_for, symbol_like};
