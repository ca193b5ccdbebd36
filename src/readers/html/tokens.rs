//! HTML's tokens with their spans. html5ever gives none, so it is fed a tag at a time.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use html5ever::TokenizerResult;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};

/// Calls `each` with every token and its range in `html`, until `is_done`. A self-closing tag
/// closes its element, as in XHTML.
pub(super) fn tokenize<Handle>(
    html: &str,
    each: impl FnMut(Token, Range<usize>) -> TokenSinkResult<Handle>,
    is_done: impl Fn() -> bool,
) {
    let sink = RangeSink { html, done: Cell::new(0), fed: Cell::new(0), each: RefCell::new(each) };
    let (tokenizer, input) =
        (Tokenizer::new(sink, TokenizerOpts::default()), BufferQueue::default());
    for piece in html.split_inclusive('>') {
        if is_done() {
            return;
        }
        tokenizer.sink.fed.set(tokenizer.sink.fed.get() + piece.len());
        input.push_back(piece.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    }
    tokenizer.end();
}

struct RangeSink<'a, Each> {
    html: &'a str,
    /// Where the last token ends.
    done: Cell<usize>,
    /// Where the text that the tokenizer has been given ends.
    fed: Cell<usize>,
    each: RefCell<Each>,
}

impl<Each> RangeSink<'_, Each> {
    fn range_of(&self, token: &Token) -> Range<usize> {
        let (done, fed) = (self.done.get(), self.fed.get());
        let rest = &self.html[done..fed];
        match token {
            Token::CharacterTokens(text) => done..done + source_length(rest, text),
            Token::NullCharacterToken => done..done + source_length(rest, "\0"),
            Token::ParseError(_) => done..done,
            _ => done + rest.find('<').unwrap_or(rest.len())..fed,
        }
    }
}

/// How much of `source` stands for the characters `text`.
fn source_length(source: &str, text: &str) -> usize {
    let is_plain_ampersand = text.starts_with('&')
        && !["&amp", "&AMP", "&#"].iter().any(|start| source.starts_with(start));
    match source.strip_prefix('&').filter(|_| !is_plain_ampersand) {
        Some(name) => {
            let rest = name
                .trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric() || symbol == '#');
            source.len() - rest.strip_prefix(';').unwrap_or(rest).len()
        }
        None if source.starts_with(text) => text.len(),
        None => 0,
    }
}

impl<Handle, Each: FnMut(Token, Range<usize>) -> TokenSinkResult<Handle>> TokenSink
    for RangeSink<'_, Each>
{
    type Handle = Handle;

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<Handle> {
        let range = self.range_of(&token);
        self.done.set(range.end);
        let mut each = self.each.borrow_mut();
        match token {
            Token::TagToken(tag) if tag.self_closing && !super::tags::is_void(&tag.name) => {
                let end = Tag {
                    kind: TagKind::EndTag,
                    attrs: Vec::new(),
                    self_closing: false,
                    ..tag.clone()
                };
                let _ = each(Token::TagToken(Tag { self_closing: false, ..tag }), range.clone());
                each(Token::TagToken(end), range.end..range.end)
            }
            token => each(token, range),
        }
    }

    /// Saying so makes a CDATA section text, as it is in XHTML.
    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        true
    }
}
