//! Reading a file of any size as blocks of whole lines.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;

use super::decode::{Decoder, SAMPLE_BYTES};
use super::open::{self, Bytes};
use super::strings::count_lines;
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::in_words;
use crate::limits::{EXPANSION_RATIO, LINE_BYTES, MANUSCRIPT_BYTES, MEGABYTE};

const BLOCK_BYTES: usize = 64 << 10;

/// Why some of a file was not read.
#[derive(Debug)]
pub(crate) enum ReadFault {
    /// This line was read as an empty one. Reading can go on.
    LongLine(usize),
    /// The file is larger than this, and must be read whole.
    LongFile(usize),
    Io(io::Error),
}

impl From<io::Error> for ReadFault {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl ReadFault {
    pub(crate) fn diagnostic(&self, file: &str) -> Diagnostic {
        let limit = |message: String, hint| Finding::of_file(Code::LimitExceeded, message, hint);
        let finding = match self {
            Self::LongLine(_) => limit(
                format!("this line is longer than {} MB and is left out", LINE_BYTES / MEGABYTE),
                "break it into shorter lines",
            ),
            Self::LongFile(most) => limit(
                format!("this file is larger than {} MB and is left out", most / MEGABYTE),
                "split it into several files",
            ),
            Self::Io(cause) if cause.kind() == io::ErrorKind::FileTooLarge => limit(
                format!(
                    "this file expands more than {EXPANSION_RATIO} times; the rest is left out"
                ),
                "if you trust the file, decompress it first",
            ),
            Self::Io(cause) => Finding::of_file(
                Code::UnreadableFile,
                format!("this file cannot be read to its end: {}", in_words(cause)),
                "check that it is a complete text file and that you may read it",
            ),
        };
        finding.on_line(file, if let Self::LongLine(line) = self { *line } else { 1 })
    }
}

/// A stream of decoded text that stops only at line ends.
pub(crate) struct Lines {
    input: Bytes,
    /// Bytes read but not yet handed out: the start of a line.
    pending: Vec<u8>,
    next_line: usize,
    /// Whether the rest of the current line is being thrown away.
    skipping: bool,
    finished: bool,
    /// A failure that waits until the lines before it have been handed out.
    failure: Option<io::Error>,
    consumed: Arc<AtomicU64>,
    decoder: Decoder,
}

impl Lines {
    /// `named` is the encoding of text that is not UTF-8, if the user has named one.
    pub(crate) fn new(input: Bytes, named: Option<&'static Encoding>) -> Result<Self, ReadFault> {
        let consumed = Arc::default();
        Ok(Self {
            input: open::text_of(input, named, &consumed)?,
            pending: Vec::new(),
            next_line: 1,
            skipping: false,
            finished: false,
            failure: None,
            decoder: Decoder::new(named),
            consumed,
        })
    }

    pub(crate) fn open(path: &Path, named: Option<&'static Encoding>) -> Result<Self, ReadFault> {
        Self::new(Box::new(File::open(path)?), named)
    }

    /// What the author must know of how the lines so far were decoded.
    pub(crate) fn encoding_diagnostic(&self, file: &str) -> Option<Diagnostic> {
        self.decoder.diagnostic(file)
    }

    fn decode(&mut self, length: usize, text: &mut String) {
        let start = text.len();
        self.decoder.append(&self.pending[..length], self.next_line, text);
        self.pending.drain(..length);
        self.next_line += count_lines(&text[start..]);
    }

    fn read_bytes(&mut self, count: usize) {
        let read = self.input.by_ref().take(count as u64).read_to_end(&mut self.pending);
        self.finished = !matches!(read, Ok(length) if length == count);
        self.failure = read.err();
    }

    /// How many bytes of the file itself have been read.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed.load(Ordering::Relaxed)
    }

    /// Appends some whole lines to `text`. Returns `false` when there are no more.
    pub(crate) fn read_into(&mut self, text: &mut String) -> Result<bool, ReadFault> {
        while !self.finished {
            // A final CR was held back, as it may be half of a CRLF.
            let searched = self.pending.len().saturating_sub(1);
            self.read_bytes(BLOCK_BYTES);
            // One "ö" says little about an encoding, so more is read before that is chosen.
            let is_undecided = !self.decoder.has_chosen() && !self.pending[searched..].is_ascii();
            if is_undecided && !self.finished {
                self.read_bytes(SAMPLE_BYTES);
            }
            if self.skipping {
                let line_end = memchr::memchr2(b'\n', b'\r', &self.pending);
                self.pending.drain(..line_end.unwrap_or(self.pending.len()));
                self.skipping = line_end.is_none();
            }
            let whole = self.whole_lines(searched);
            if whole > 0 {
                self.decode(whole, text);
                return Ok(true);
            }
            if self.pending.len() > LINE_BYTES {
                self.pending.clear();
                self.skipping = true;
                return Err(ReadFault::LongLine(self.next_line));
            }
        }
        self.failure.take().map_or(Ok(false), |cause| Err(cause.into()))
    }

    /// How many pending bytes are whole lines. None ends before `from`.
    fn whole_lines(&self, from: usize) -> usize {
        // A line that a failure cut short could pass for a different move or position.
        if self.finished && self.failure.is_none() {
            return self.pending.len();
        }
        let decided = self.pending.strip_suffix(b"\r").unwrap_or(&self.pending);
        let fresh = decided.get(from..).unwrap_or_default();
        memchr::memrchr2(b'\n', b'\r', fresh).map_or(0, |end| from + end + 1)
    }

    /// Appends all that is left to `text`, for a file that must be read whole.
    pub(crate) fn read_rest(&mut self, text: &mut String) -> Result<(), ReadFault> {
        while self.read_into(text)? {
            if text.len() > MANUSCRIPT_BYTES {
                return Err(ReadFault::LongFile(MANUSCRIPT_BYTES));
            }
        }
        Ok(())
    }

    /// All of a file that may name its own encoding, which `declared` looks for in its bytes.
    pub(crate) fn read_declared(
        &mut self,
        declared: impl FnOnce(&[u8]) -> Option<&'static Encoding>,
    ) -> Result<String, ReadFault> {
        if self.input.by_ref().take(MANUSCRIPT_BYTES as u64 + 1).read_to_end(&mut self.pending)?
            > MANUSCRIPT_BYTES
        {
            return Err(ReadFault::LongFile(MANUSCRIPT_BYTES));
        }
        let mut text = String::with_capacity(self.pending.len());
        self.decoder.declare(declared(&self.pending));
        self.decode(self.pending.len(), &mut text);
        Ok(text)
    }

    /// The first lines. Whatever is wrong with a file is reported when it is really read.
    pub(crate) fn head(mut self) -> String {
        let mut head = String::new();
        let _ = self.read_into(&mut head);
        head
    }

    pub(crate) fn head_of(path: &Path) -> String {
        Self::open(path, None).map(Self::head).unwrap_or_default()
    }

    /// All of a small file.
    pub(crate) fn read_file(path: &Path) -> Result<String, ReadFault> {
        let mut text = String::new();
        Self::open(path, None)?.read_rest(&mut text)?;
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    fn lines_of(bytes: impl Into<Vec<u8>>) -> Lines {
        Lines::new(Box::new(Cursor::new(bytes.into())), None).unwrap()
    }

    fn read(bytes: impl Into<Vec<u8>>) -> String {
        let mut text = String::new();
        lines_of(bytes).read_rest(&mut text).unwrap();
        text
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all("Köln\nx".as_bytes()).unwrap();
        for bytes in [
            b"K\xf6ln\rx".to_vec(),
            "\u{feff}Köln\r\nx".into(),
            utf16("\u{feff}Köln\r\nx"),
            gzip.finish().unwrap(),
            zstd::encode_all("Köln\nx".as_bytes(), 1).unwrap(),
        ] {
            assert_eq!(read(bytes), "Köln\nx");
        }
    }

    #[test]
    fn an_encoding_is_chosen_where_the_first_letter_needs_it() {
        let text = format!("{}{{Белые занимают центр}}", "1. e4 *\n".repeat(BLOCK_BYTES));
        assert_eq!(read(encoding_rs::WINDOWS_1251.encode(&text).0), text);
    }

    #[test]
    fn a_crlf_across_two_blocks_is_one_line_end() {
        let line = "x".repeat(BLOCK_BYTES - 1);
        assert_eq!(read(format!("{line}\r\ny")), format!("{line}\ny"));
    }

    #[test]
    fn reading_goes_on_after_a_line_that_is_too_long() {
        let mut lines = lines_of(format!("a\n{}\nb", "x".repeat(LINE_BYTES + 2 * BLOCK_BYTES)));
        let mut text = String::new();
        assert!(matches!(lines.read_rest(&mut text), Err(ReadFault::LongLine(2))));
        lines.read_rest(&mut text).unwrap();
        assert_eq!(text, "a\n\nb");
    }
}
