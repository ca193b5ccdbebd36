//! HTML inside another format.

use std::cell::Cell;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSinkResult};

use super::elements::Elements;
use super::tags::StartTag;
use super::tokens::tokenize;
use crate::readers::builder::Builder;
use crate::source::Excerpt;

/// Builds what some HTML inside another format stands for.
pub(in crate::readers) fn read_fragment(
    html: Excerpt<'_>,
    elements: &mut Elements<'_>,
    builder: &mut Builder,
) {
    let is_too_deep = Cell::new(false);
    let each = |token, range| {
        let source = html.slice(range);
        let mut result = TokenSinkResult::<()>::Continue;
        match token {
            Token::TagToken(Tag { kind: TagKind::StartTag, name, attrs, .. }) => {
                if ["script", "style"].contains(&&*name) {
                    result = TokenSinkResult::RawData(RawKind::Rawtext);
                }
                elements.open(
                    &StartTag { name, attributes: attrs, span: source.whole_span() },
                    None,
                    source,
                    builder,
                );
            }
            Token::TagToken(tag) => elements.close(&tag.name, source, builder),
            Token::CharacterTokens(text) => elements.text(&text, source.whole_span(), builder),
            Token::CommentToken(comment) => builder.comment(&comment, source.whole_span()),
            // What is left is the start of a tag that never ends, and so is none.
            Token::EOFToken => elements.text(source.text, source.whole_span(), builder),
            _ => {}
        }
        is_too_deep.set(builder.too_deep(source.whole_span()).is_some());
        result
    };
    tokenize(html.text, each, || is_too_deep.get());
}
