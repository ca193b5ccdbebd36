//! Telling encodings apart.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The kind of UTF-16 that a file with this start is in, if any.
pub(super) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether a file with this start has more control characters than any text has.
pub(super) fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let is_odd = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    head.iter().filter(is_odd).count() > 8 + head.len() / 20
}

/// Decodes one line. Each line is judged alone, as collections are glued from many sources.
pub(super) fn line<'a>(bytes: &'a [u8], legacy: &'static Encoding) -> Cow<'a, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => legacy.decode_without_bom_handling(bytes).0,
    }
}

/// Splits `bytes` into each line's content and its end: LF, CRLF, CR or nothing.
pub(super) fn split_lines(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        if bytes.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let (content, rest) = bytes.split_at(length);
        let end;
        (end, bytes) = rest.split_at(if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) });
        Some((content, end))
    })
}

/// Appends whole lines to `text`, with `\n` line ends. Returns the index of the first that is not UTF-8.
pub(super) fn append(bytes: &[u8], legacy: &'static Encoding, text: &mut String) -> Option<usize> {
    if memchr::memchr(b'\r', bytes).is_none()
        && let Ok(clean) = std::str::from_utf8(bytes)
    {
        text.push_str(clean);
        return None;
    }
    let mut first_legacy = None;
    for (index, (content, end)) in split_lines(bytes).enumerate() {
        let line = line(content, legacy);
        first_legacy = first_legacy.or(matches!(line, Cow::Owned(_)).then_some(index));
        text.push_str(&line);
        if !end.is_empty() {
            text.push('\n');
        }
    }
    first_legacy
}
