//! What an element shows although it has no text: CSS content, and icons.

use std::sync::Arc;

use super::tags::StartTag;
use crate::chess::is_private_symbol;
use crate::diagnostic::{Code, Finding};
use crate::document::{DocInline, symbol_for};
use crate::readers::builder::Builder;
use crate::readers::css::{Generated, Look};
use crate::span::Span;

/// Adds the content of a `::before` or an `::after`. `tag` is that of its element.
pub(super) fn add_generated(look: &Look, tag: &StartTag, span: Span, builder: &mut Builder) {
    let Some(content) = look.content.as_ref().filter(|_| look.is_removed != Some(true)) else {
        return;
    };
    let outer_format = builder.format.clone();
    if look.font.is_some() {
        Arc::make_mut(builder.format.get_or_insert_default()).font.clone_from(&look.font);
    }
    for part in content {
        match part {
            // A font of icons has its glyphs among the private characters.
            Generated::Text(glyph) if glyph.starts_with(is_private_symbol) => {
                builder.inline(DocInline::Icon(symbol_for(glyph.as_bytes()), span));
            }
            Generated::Text(text) => builder.text(text, span),
            Generated::Attribute(name) => builder.text(tag.attribute(name).unwrap_or(""), span),
            Generated::Picture(address) => {
                builder.inline(DocInline::Icon(symbol_for(address.as_bytes()), span));
            }
            Generated::Counter => {
                let message = "a number that the stylesheet counts is left out";
                let hint = "write the number in the text, or use a numbered list";
                builder.findings.push(Finding::new(span, Code::DroppedContent, message, hint));
            }
        }
    }
    builder.format = outer_format;
}

/// What an empty element in a line may show. Its stylesheet is often not saved with a page, so its
/// attributes are all that tells one icon from another: `<span data-figurine="N"></span>f3`.
pub(super) fn icon_of(tag: &StartTag) -> Option<DocInline> {
    let is_telling = |name: &str| ["class", "style"].contains(&name) || name.starts_with("data-");
    let mut telling = tag.attributes.iter().filter(|own| is_telling(&own.name.local)).peekable();
    if !["span", "i"].contains(&&*tag.name) || telling.peek().is_none() {
        return None;
    }
    let identity: String = telling.map(|own| format!("{} ", own.value)).collect();
    Some(match tag.attribute("data-figurine") {
        Some(letter) => DocInline::Text(crate::source::Text::new(letter, tag.span).into()),
        None => DocInline::Icon(symbol_for(identity.as_bytes()), tag.span),
    })
}
