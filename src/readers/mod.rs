//! Readers. Each makes a `Document` of one format, and knows no chess.

mod builder;
mod css;
mod docx;
mod epub;
mod format;
mod html;
mod markdown;
mod paged;
mod parts;
#[cfg_attr(not(feature = "pdf"), path = "without_pdf.rs")]
mod pdf;
mod plain;
mod runs;
mod scan;

pub(crate) use format::{Markup, Packaging};
pub(crate) use html::{declared_encoding, is_own_page, is_review_page, looks_like_html};
pub(crate) use markdown::{is_draft, read as read_markdown};
pub(crate) use pdf::draw_sheet;
pub(crate) use scan::{draw_page, is_page_picture, page_pictures};
