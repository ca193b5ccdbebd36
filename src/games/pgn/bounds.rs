//! Where a tag or a comment ends. The lexer and the splitter must agree on that.

use std::borrow::Cow;

use memchr::{memchr2, memchr2_iter};

use crate::limits::GAME_BYTES;
use crate::source::{is_blank, line_end, lines_with_offsets};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    raw_value: &'a str,
    pub(super) length: usize,
}

impl<'a> Tag<'a> {
    pub(super) fn value(&self) -> Cow<'a, str> {
        let value = self.raw_value.trim();
        if !value.contains('\\') {
            return value.into();
        }
        let unescaped: Vec<String> = value
            .split("\\\\")
            .map(|part| part.replace("\\\"", "\"").replace("\\'", "'"))
            .collect();
        unescaped.join("\\").into()
    }
}

/// Blogs and word processors curl quotes in all these ways.
const QUOTES: [char; 5] = ['"', '“', '”', '„', '″'];

/// The tag at the start of `text`. Its value ends at a quote before a bracket, since many
/// programs do not escape the quotes inside it.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    /// Bounds the search, so that a long line of broken tags is not searched again for each.
    const LONGEST_LINE: usize = 16 << 10;
    let inner = text.strip_prefix('[')?.trim_start_matches(' ');
    let (name, rest) = inner
        .split_at(inner.bytes().take_while(|b| b.is_ascii_alphanumeric() || *b == b'_').count());
    let rest = rest.trim_start_matches([' ', '\t', '\u{a0}']).strip_prefix(QUOTES)?;
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let window = &rest[..rest.floor_char_boundary(LONGEST_LINE)];
    let found =
        |raw_value, end: usize| Tag { name, raw_value, length: text.len() - rest.len() + end };
    for end in memchr::memchr2_iter(b']', b'\n', window.as_bytes()).chain([window.len()]) {
        let quoted = window[..end].trim_end_matches([' ', '\t']).strip_suffix(QUOTES);
        if window.as_bytes().get(end) != Some(&b']') {
            // The closing bracket or quote is missing, and the line's end stands for it.
            return Some(found(
                quoted.unwrap_or(window[..end].trim_end().trim_end_matches(']')),
                end,
            ));
        }
        if let Some(value) = quoted
            .filter(|value| !value.ends_with('\\') || !window[end + 1..].starts_with(['"', ' ']))
        {
            return Some(found(value, end + 1));
        }
    }
    None
}

/// How far to look for the brace that closes a comment with braces inside it.
const NESTED_COMMENT_BYTES: usize = 4 << 10;

#[derive(Debug, PartialEq)]
pub(super) enum CommentEnd {
    /// The offset of its closing brace.
    Closed(usize),
    /// The offset of the next game, or of the end of the text.
    Unclosed(usize),
}

/// The end of the comment whose text starts `text`. `None` means that more text is needed.
pub(super) fn comment_end(text: &str, is_complete: bool) -> Option<CommentEnd> {
    let bytes = text.as_bytes();
    let unclosed =
        |limit: usize| CommentEnd::Unclosed(next_tag_line(&text[..limit]).unwrap_or(limit));
    let Some(brace) = memchr2(b'{', b'}', bytes) else {
        return (is_complete || text.len() > GAME_BYTES).then(|| unclosed(text.len()));
    };
    if bytes[brace] == b'}' {
        return Some(CommentEnd::Closed(brace));
    }
    if let Some(next_game) =
        next_tag_line(&text[..brace + stretch(&text[brace..]).len()]).filter(|&at| at < brace)
    {
        return Some(CommentEnd::Unclosed(next_game));
    }
    if !is_complete && text.len() < brace + NESTED_COMMENT_BYTES {
        return None;
    }
    let window = &text[..text.floor_char_boundary(brace + NESTED_COMMENT_BYTES)];
    let window = &window[..next_tag_line(window).unwrap_or(window.len())];
    let mut depth = 1;
    let balanced = memchr2_iter(b'{', b'}', window.as_bytes()).find(|&at| {
        depth += if bytes[at] == b'{' { 1 } else { -1 };
        depth == 0
    });
    // By the standard, braces do not nest: unless they balance, the first one closes.
    Some(
        balanced
            .or_else(|| window.find('}'))
            .map_or(CommentEnd::Unclosed(window.len()), CommentEnd::Closed),
    )
}

/// The first line after the first that starts with a tag.
pub(crate) fn next_tag_line(text: &str) -> Option<usize> {
    let mut lines = lines_with_offsets(text).skip(1);
    lines.find(|(_, line)| tag(line.trim_start_matches(is_blank)).is_some()).map(|(at, _)| at)
}

/// The first line of `text`, or the start of it: looking for the end of a huge line again and again
/// would take quadratic time.
pub(super) fn stretch(text: &str) -> &str {
    let window = &text[..text.floor_char_boundary(1024)];
    &window[..line_end(window, 0)]
}
