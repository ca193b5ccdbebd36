//! Editing a file through its decoded text while every other byte stays as it was.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::{Decoder, split_lines};
use super::lines::ReadFault;
use super::open::{self, Bytes, Compression};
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
    decoder: Decoder,
    /// The encoding of `bytes`, and so that of any new text.
    encoding: &'static Encoding,
    text: String,
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl Original {
    /// `named` is the encoding of text that is not UTF-8, if the user has named one.
    pub(crate) fn open(path: &Path, named: Option<&'static Encoding>) -> Result<Self, ReadFault> {
        let (input, compression) =
            open::decompressed(Box::new(File::open(path)?), &Arc::default())?;
        let mut bytes = Vec::new();
        if input.take(EDITED_BYTES as u64 + 1).read_to_end(&mut bytes)? > EDITED_BYTES {
            return Err(ReadFault::LongFile(EDITED_BYTES));
        }
        Ok(Self { compression, ..Self::new(bytes, named)? })
    }

    /// The first lines of a file that may be too large to hold, and the bytes after them. Those are
    /// in the same form as [`body`](Self::body).
    pub(crate) fn head_of(
        input: Bytes,
        named: Option<&'static Encoding>,
    ) -> io::Result<(Self, Bytes)> {
        const HEAD_BYTES: u64 = 256 << 10;
        const LONGEST_MARK: u64 = 3;
        let (mut input, _) = open::decompressed(input, &Arc::default())?;
        let mut start = Vec::new();
        input.by_ref().take(LONGEST_MARK).read_to_end(&mut start)?;
        let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
        let utf16 = marked.or(named).filter(|encoding| open::is_utf16(encoding));
        let mut input: Bytes = Box::new(io::Cursor::new(start).chain(input));
        let mut bytes = Vec::new();
        if utf16.is_some() {
            let mut builder = DecodeReaderBytesBuilder::new();
            input = Box::new(builder.encoding(utf16).strip_bom(true).build(input));
            if marked.is_some() {
                bytes.extend(BYTE_ORDER_MARK);
            }
        }
        let mut rest = Vec::new();
        if input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)? as u64 == HEAD_BYTES {
            rest = bytes.split_off(memchr::memrchr2(b'\n', b'\r', &bytes).map_or(0, |end| end + 1));
        }
        let named = named.filter(|_| utf16.is_none());
        let mut head = Self { utf16, ..Self::new(bytes, named)? };
        // Plain ASCII shows nothing of the encoding that the rest of the file has.
        if head.bytes.is_ascii()
            && let Some(named) = named
        {
            head.encoding = named.output_encoding();
        }
        Ok((head, Box::new(io::Cursor::new(rest).chain(input))))
    }

    pub(crate) fn new(mut bytes: Vec<u8>, named: Option<&'static Encoding>) -> io::Result<Self> {
        let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let utf16 = marked.or(named).filter(|encoding| open::is_utf16(encoding));
        if let Some(encoding) = utf16 {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            let text = text.ok_or_else(|| io::Error::other("its UTF-16 is damaged"))?;
            bytes = text.into_owned().into_bytes();
        }
        open::refuse_binary(&bytes)?;
        let (mut decoder, mut text) = (Decoder::new(named), String::new());
        decoder.append(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes), 1, &mut text);
        Ok(Self { bytes, utf16, compression: None, encoding: decoder.encoding(), decoder, text })
    }

    /// The bytes after any byte order mark, in an encoding of which ASCII is a part.
    pub(crate) fn body(&self) -> &[u8] {
        self.bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.bytes)
    }

    pub(crate) fn byte_order_mark(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - self.body().len()]
    }

    /// Some bytes of the body as text.
    pub(crate) fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.encoding.decode_without_bom_handling(bytes).0
    }

    /// `text` in the encoding of the body, with a likeness for each character that it lacks.
    pub(crate) fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        if self.encoding == UTF_8 || text.is_ascii() {
            return text.as_bytes().into();
        }
        let mut bytes = Vec::new();
        for character in text.chars() {
            match self.encoding.encode(character.encode_utf8(&mut [0; 4])) {
                (byte, _, false) => bytes.extend_from_slice(&byte),
                _ => bytes.extend(deunicode::deunicode_char(character).unwrap_or("?").bytes()),
            }
        }
        bytes.into()
    }

    /// Bytes like those of the body, turned back into UTF-16 if the file is in that.
    pub(crate) fn restored(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(encoding) = self.utf16 else { return bytes };
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
    }

    /// The text as readers see it.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What the author must know of how it was decoded.
    pub(crate) fn encoding_diagnostic(&self, file: &str) -> Option<Diagnostic> {
        self.decoder.diagnostic(file)
    }

    /// The file with `edits` made, which are in order and do not overlap.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, ReadFault> {
        // A place in text that was not decoded rightly may be any place in its bytes.
        if !self.decoder.is_faithful() {
            return Err(io::Error::other("it is not all in one encoding").into());
        }
        let body = self.body();
        let mut out = self.byte_order_mark().to_vec();
        let mut walker = OffsetWalker::new(body, self.encoding);
        let mut copied = 0;
        for edit in edits {
            out.extend_from_slice(&body[copied..walker.advance_to(edit.range.start)]);
            let text = edit.text.replace('\n', &String::from_utf8_lossy(walker.line_end));
            out.extend_from_slice(&self.encode(&text));
            copied = walker.advance_to(edit.range.end);
        }
        out.extend_from_slice(&body[copied..]);
        let out = self.restored(out);
        Ok(match self.compression {
            Some(compression) => compression.apply(&out)?,
            None => out,
        })
    }
}

/// Walks the bytes and the decoded text side by side, a line at a time.
struct OffsetWalker<'a> {
    encoding: &'static Encoding,
    body: &'a [u8],
    raw_start: usize,
    decoded_start: usize,
    /// The end of this line, or of the last one that has an end.
    line_end: &'a [u8],
}

impl<'a> OffsetWalker<'a> {
    fn new(body: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { encoding, body, raw_start: 0, decoded_start: 0, line_end: b"\n" }
    }

    /// The byte offset of the decoded offset `at`, which is never before an earlier one.
    fn advance_to(&mut self, at: usize) -> usize {
        for (line, end) in split_lines(&self.body[self.raw_start..]) {
            if !end.is_empty() {
                self.line_end = end;
            }
            let decoded = self.encoding.decode_without_bom_handling(line).0;
            if let Some(before) = decoded.get(..at - self.decoded_start) {
                let length = if self.encoding == UTF_8 {
                    before.len()
                } else if self.encoding.is_single_byte() {
                    before.chars().count()
                } else {
                    self.encoding.encode(before).0.len().min(line.len())
                };
                return self.raw_start + length;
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
        let original = Original::new(bytes.to_vec(), Some(encoding_rs::WINDOWS_1252)).unwrap();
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
