//! One Markdown source, without any that it includes.

use super::dialects::{Dialects, as_commonmark, without_comments};
use super::events;
use super::front_matter::{self, FrontMatter};
use crate::document::{DocBlock, Document};
use crate::source::Text;
use crate::span::SourceId;

/// The blocks of one source. What else it has to say goes into `document`. `is_embedded` is
/// whether a `![[note]]` of Obsidian has asked for it.
pub(super) fn read_blocks(
    document: &mut Document,
    id: SourceId,
    is_embedded: bool,
) -> (Vec<DocBlock>, FrontMatter) {
    let mut dialects = Dialects::of(&document.sources[id]);
    dialects.obsidian |= is_embedded;
    let source = document.sources.excerpt(id);
    let front = front_matter::read(source.text);
    let body = source.skip(front.length);
    let public = without_comments(body, dialects, &mut document.findings);
    let body = public.as_ref().map_or(body, Text::excerpt);
    let common = as_commonmark(body, dialects);
    events::read(common.as_ref().map_or(body, Text::excerpt), dialects.obsidian).finish(document);
    (std::mem::take(&mut document.blocks), front)
}
