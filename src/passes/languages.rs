//! A chapter in another language than its book.

use std::sync::Arc;

use super::manuscript::Context;
use crate::document::{DocInline, Document, each_content_mut};
use crate::language::language_tag;
use crate::structure::{Run, RunFormat};

/// Gives the language and direction of a file to each run that has none of its own.
pub(super) fn tag_runs(document: &mut Document, context: &Context<'_>) {
    let Some(book_language) = context.book_language else { return };
    let language = document
        .metadata
        .language
        .as_deref()
        .and_then(language_tag)
        .filter(|own| own != book_language);
    let direction = document.metadata.direction;
    if language.is_none() && direction.is_none() {
        return;
    }
    let of_file = Arc::new(RunFormat { language, direction, ..RunFormat::default() });
    let tag = |run: &mut Run| match &mut run.format {
        Some(own) if own.language.is_some() => {}
        Some(own) => {
            let own = Arc::make_mut(own);
            own.language.clone_from(&of_file.language);
            own.direction = own.direction.or(direction);
        }
        None => run.format = Some(Arc::clone(&of_file)),
    };
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            match inline {
                DocInline::Text(run) => tag(run),
                DocInline::Literal(run) => tag(run),
                _ => {}
            }
        }
    });
}
