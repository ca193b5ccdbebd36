//! What Obsidian, pandoc and site generators add to Markdown. Each dialect is switched on only by
//! evidence, and is then rewritten as CommonMark and HTML. The new text keeps the place of each of
//! its parts in the source.

mod comments;
mod evidence;
mod markup;
mod rewriting;

pub(super) use comments::without_comments;
pub(super) use evidence::Dialects;
pub(super) use markup::as_commonmark;
