//! Editing a file through its decoded text while every other byte stays as it was.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};

use super::decode;
use super::lines::{ReadFault, legacy_note};
use super::open::{self, Compression};
use crate::diagnostic::Diagnostic;
use crate::limits::EDITED_BYTES;

/// Replaces a range of the decoded text.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

impl Edit {
    /// `text` with `edits` made, which are in order and do not overlap.
    pub(crate) fn applied(text: &str, edits: &[Self]) -> String {
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            edited.extend([&text[copied..edit.range.start], &edit.text]);
            copied = edit.range.end;
        }
        edited + &text[copied..]
    }
}

/// A file's own bytes.
pub(crate) struct Original {
    /// The bytes once decompressed, or their exact UTF-8 form if the file is in UTF-16.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
    compression: Option<Compression>,
    legacy: Option<&'static Encoding>,
}

impl Original {
    /// `legacy` is the encoding of whatever is not UTF-8, if the user has named one.
    pub(crate) fn open(path: &Path, legacy: Option<&'static Encoding>) -> Result<Self, ReadFault> {
        let (input, compression) =
            open::decompressed(Box::new(File::open(path)?), &Arc::default())?;
        let mut bytes = Vec::new();
        if input.take(EDITED_BYTES as u64 + 1).read_to_end(&mut bytes)? > EDITED_BYTES {
            return Err(ReadFault::LongFile(EDITED_BYTES));
        }
        Ok(Self {
            compression,
            legacy,
            ..Self::new(bytes).ok_or_else(|| io::Error::other("it is not a text file"))?
        })
    }

    /// Returns `None` for bytes that could not be written back as they are.
    fn new(bytes: Vec<u8>) -> Option<Self> {
        let Some(encoding) = decode::utf16(&bytes) else {
            return (!decode::is_binary(&bytes)).then_some(Self {
                bytes,
                utf16: None,
                compression: None,
                legacy: None,
            });
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        Some(Self {
            bytes: text.into_owned().into_bytes(),
            utf16: Some(encoding),
            compression: None,
            legacy: None,
        })
    }

    fn body(&self) -> &[u8] {
        self.bytes.strip_prefix(decode::BYTE_ORDER_MARK).unwrap_or(&self.bytes)
    }

    /// The text as readers see it.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        decode::append(self.body(), self.encoding(), &mut text);
        text
    }

    fn encoding(&self) -> &'static Encoding {
        self.legacy.unwrap_or(WINDOWS_1252)
    }

    /// As for [`Lines`](super::Lines).
    pub(crate) fn encoding_note(&self, file: &str) -> Option<Diagnostic> {
        let index = decode::split_lines(self.body())
            .position(|(line, _)| std::str::from_utf8(line).is_err());
        index.filter(|_| self.legacy.is_none()).map(|index| legacy_note(file, index + 1))
    }

    /// The file with `edits` made, which are in order and do not overlap.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, ReadFault> {
        let body = self.body();
        let legacy_file = std::str::from_utf8(body).is_err();
        let mut out = self.bytes[..self.bytes.len() - body.len()].to_vec();
        let mut walker = OffsetWalker::new(body, self.encoding());
        let mut copied = 0;
        for edit in edits {
            out.extend_from_slice(&body[copied..walker.advance_to(edit.range.start)]);
            let text = edit.text.replace('\n', &String::from_utf8_lossy(walker.line_end));
            // A line in UTF-8 must stay valid, or it would be read as legacy text.
            if legacy_file && (walker.line.is_ascii() || std::str::from_utf8(walker.line).is_err())
            {
                out.extend(encoded(&text, self.encoding()));
            } else {
                out.extend_from_slice(text.as_bytes());
            }
            copied = walker.advance_to(edit.range.end);
        }
        out.extend_from_slice(&body[copied..]);
        if let Some(encoding) = self.utf16 {
            let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            out = String::from_utf8_lossy(&out).encode_utf16().flat_map(bytes).collect();
        }
        Ok(match self.compression {
            Some(compression) => compression.apply(&out)?,
            None => out,
        })
    }
}

/// `text` in `encoding`, with a likeness for each character that it lacks.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match encoding.encode(character.encode_utf8(&mut [0; 4])) {
            (byte, _, false) => bytes.extend_from_slice(&byte),
            _ => bytes.extend(deunicode::deunicode_char(character).unwrap_or("?").bytes()),
        }
    }
    bytes
}

/// Walks the bytes and the decoded text side by side, a line at a time.
struct OffsetWalker<'a> {
    encoding: &'static Encoding,
    body: &'a [u8],
    raw_start: usize,
    decoded_start: usize,
    line: &'a [u8],
    /// The end of this line, or of the last one that has an end.
    line_end: &'a [u8],
}

impl<'a> OffsetWalker<'a> {
    fn new(body: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { encoding, body, raw_start: 0, decoded_start: 0, line: b"", line_end: b"\n" }
    }

    /// The byte offset of the decoded offset `at`, which is never before an earlier one.
    fn advance_to(&mut self, at: usize) -> usize {
        for (line, end) in decode::split_lines(&self.body[self.raw_start..]) {
            self.line = line;
            if !end.is_empty() {
                self.line_end = end;
            }
            let decoded = decode::line(line, self.encoding);
            if let Some(before) = decoded.get(..at - self.decoded_start) {
                return self.raw_start
                    + match decoded {
                        Cow::Borrowed(_) => before.len(),
                        Cow::Owned(_) if self.encoding.is_single_byte() => before.chars().count(),
                        Cow::Owned(_) => self.encoding.encode(before).0.len().min(line.len()),
                    };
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
        original.edited(&[Edit { range: at..at + 1, text: "é\nz".into() }]).unwrap()
    }

    #[test]
    fn new_text_takes_the_encoding_and_line_ends_of_the_file() {
        assert_eq!(replace_x(b"a\r\n\xf6 x \xf6"), b"a\r\n\xf6 \xe9\r\nz \xf6");
        assert_eq!(replace_x("\u{feff}ö\rx\r".as_bytes()), "\u{feff}ö\ré\rz\r".as_bytes());
        assert_eq!(replace_x(b"\xff\xfex\0"), b"\xff\xfe\xe9\0\n\0z\0");
    }
}
