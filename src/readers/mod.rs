//! Readers. Each makes a `Document` of one format, and knows no chess.

mod builder;
mod epub;
mod format;
mod html;
mod markdown;
mod plain;

pub(crate) use epub::{epub_metadata, read_epub};
pub(crate) use format::Markup;
pub(crate) use html::{declared_encoding, is_own_page, looks_like_html};
pub(crate) use markdown::read as read_markdown;
