//! Editing a file through its decoded text while every other byte stays as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};

use super::decode;

/// Replaces a range of the decoded text.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

/// A file's own bytes.
pub(crate) struct Original {
    /// The bytes, or their exact UTF-8 form if the file is in UTF-16.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
}

impl Original {
    /// Returns `None` for bytes that could not be written back as they are.
    pub(crate) fn new(bytes: Vec<u8>) -> Option<Self> {
        let Some(encoding) = decode::utf16(&bytes) else {
            return (!decode::is_binary(&bytes)).then_some(Self { bytes, utf16: None });
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        Some(Self { bytes: text.into_owned().into_bytes(), utf16: Some(encoding) })
    }

    fn body(&self) -> &[u8] {
        self.bytes.strip_prefix(decode::BYTE_ORDER_MARK).unwrap_or(&self.bytes)
    }

    /// The text as readers see it.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        decode::append(self.body(), &mut text);
        text
    }

    /// The file with `edits` made, which are in order and do not overlap.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Vec<u8> {
        let body = self.body();
        let legacy_file = std::str::from_utf8(body).is_err();
        let mut out = self.bytes[..self.bytes.len() - body.len()].to_vec();
        let mut walker = Walker::new(body);
        let mut copied = 0;
        for edit in edits {
            out.extend_from_slice(&body[copied..walker.advance_to(edit.range.start)]);
            let text = edit.text.replace('\n', &String::from_utf8_lossy(walker.line_end));
            // A line in UTF-8 must stay valid, or it would be read as legacy text.
            if legacy_file && (walker.line.is_ascii() || std::str::from_utf8(walker.line).is_err()) {
                out.extend(legacy(&text));
            } else {
                out.extend_from_slice(text.as_bytes());
            }
            copied = walker.advance_to(edit.range.end);
        }
        out.extend_from_slice(&body[copied..]);
        let Some(encoding) = self.utf16 else { return out };
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        String::from_utf8_lossy(&out).encode_utf16().flat_map(bytes).collect()
    }
}

/// `text` in Windows-1252, with a likeness for each character that it lacks.
fn legacy(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
            (byte, _, false) => bytes.extend_from_slice(&byte),
            _ => bytes.extend(deunicode::deunicode_char(character).unwrap_or("?").bytes()),
        }
    }
    bytes
}

/// Walks the bytes and the decoded text side by side, a line at a time.
struct Walker<'a> {
    body: &'a [u8],
    raw_start: usize,
    decoded_start: usize,
    line: &'a [u8],
    /// The end of this line, or of the last one that has an end.
    line_end: &'a [u8],
}

impl<'a> Walker<'a> {
    fn new(body: &'a [u8]) -> Self {
        Self { body, raw_start: 0, decoded_start: 0, line: b"", line_end: b"\n" }
    }

    /// The byte offset of the decoded offset `at`, which is never before an earlier one.
    fn advance_to(&mut self, at: usize) -> usize {
        for (line, end) in decode::split_lines(&self.body[self.raw_start..]) {
            self.line = line;
            if !end.is_empty() {
                self.line_end = end;
            }
            let decoded = decode::line(line);
            if let Some(before) = decoded.get(..at - self.decoded_start) {
                let is_utf8 = decoded.len() == line.len();
                return self.raw_start + if is_utf8 { before.len() } else { before.chars().count() };
            }
            self.raw_start += line.len() + end.len();
            self.decoded_start += decoded.len() + 1;
        }
        self.body.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replace_x(bytes: &[u8]) -> Vec<u8> {
        let original = Original::new(bytes.to_vec()).unwrap();
        let at = original.text().find('x').unwrap();
        original.edited(&[Edit { range: at..at + 1, text: "é\nz".into() }])
    }

    #[test]
    fn new_text_takes_the_encoding_and_line_ends_of_the_file() {
        assert_eq!(replace_x(b"a\r\n\xf6 x \xf6"), b"a\r\n\xf6 \xe9\r\nz \xf6");
        assert_eq!(replace_x("\u{feff}ö\rx\r".as_bytes()), "\u{feff}ö\ré\rz\r".as_bytes());
        assert_eq!(replace_x(b"\xff\xfex\0"), b"\xff\xfe\xe9\0\n\0z\0");
    }
}
