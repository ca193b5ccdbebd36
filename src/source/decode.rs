//! Bytes become text. chardetng names the encoding, and encoding_rs decodes it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Code, Diagnostic, Finding};

/// How much of a file is read, from its first letter outside ASCII, before its encoding is chosen.
pub(super) const SAMPLE_BYTES: usize = 1 << 20;

/// The detector is slow, and so many lines with letters outside ASCII tell it all that more would.
const SAMPLE_LINES: usize = 60;

/// Decodes one file, some whole lines at a time.
#[derive(Debug, Default)]
pub(super) struct Decoder {
    /// The encoding that the user or the file itself has named for text that is not UTF-8.
    named: Option<&'static Encoding>,
    /// The encoding, and the line that first needed one. ASCII is the same in all of them.
    chosen: Option<(&'static Encoding, usize)>,
    /// The first line that is not in that encoding.
    first_misfit: Option<usize>,
}

impl Decoder {
    pub(super) fn new(named: Option<&'static Encoding>) -> Self {
        // UTF-16 has become UTF-8 before it gets here.
        Self { named: named.map(Encoding::output_encoding), ..Self::default() }
    }

    /// Takes the encoding that a file declares, unless the user has named one.
    pub(super) fn declare(&mut self, declared: Option<&'static Encoding>) {
        self.named = self.named.or(declared);
    }

    pub(super) fn has_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub(super) fn encoding(&self) -> &'static Encoding {
        self.chosen.map_or(UTF_8, |(encoding, _)| encoding)
    }

    /// Whether every line so far could be decoded.
    pub(super) fn is_faithful(&self) -> bool {
        self.first_misfit.is_none()
    }

    /// Appends `bytes`, which start at `first_line`, to `text` with `\n` line ends.
    pub(super) fn append(&mut self, bytes: &[u8], first_line: usize, text: &mut String) {
        if self.chosen.is_none() && !bytes.is_ascii() {
            self.choose(bytes, first_line);
        }
        let encoding = self.encoding();
        if encoding == UTF_8
            && memchr::memchr(b'\r', bytes).is_none()
            && let Ok(clean) = std::str::from_utf8(bytes)
        {
            return text.push_str(clean);
        }
        for ((content, end), number) in split_lines(bytes).zip(first_line..) {
            let (line, has_errors) = encoding.decode_without_bom_handling(content);
            // Any bytes decode in Windows-1252, so a pasted "Köln" in UTF-8 would become "KÃ¶ln".
            let is_pasted = encoding.is_single_byte()
                && !content.is_ascii()
                && std::str::from_utf8(content).is_ok();
            if has_errors || is_pasted {
                self.first_misfit.get_or_insert(number);
            }
            text.push_str(&line);
            if !end.is_empty() {
                text.push('\n');
            }
        }
    }

    fn choose(&mut self, bytes: &[u8], first_line: usize) {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let lines = split_lines(bytes).map(|(content, _)| content).zip(first_line..);
        let sample: Vec<_> =
            lines.filter(|(content, _)| !content.is_ascii()).take(SAMPLE_LINES).collect();
        for (content, _) in &sample {
            detector.feed(content, false);
            detector.feed(b"\n", false);
        }
        let guess = detector.guess(None, Utf8Detection::Allow);
        let encoding = if guess == UTF_8 { guess } else { self.named.unwrap_or(guess) };
        self.chosen = sample.first().map(|&(_, number)| (encoding, number));
    }

    /// What the author must know of how the file was decoded.
    pub(super) fn diagnostic(&self, file: &str) -> Option<Diagnostic> {
        let (encoding, line) = self.chosen?;
        let name = encoding.name();
        if let Some(misfit) = self.first_misfit {
            let message = format!(
                "this file is read as {name}, but this line is damaged or in another encoding, so \
                 its letters come out wrong"
            );
            let hint =
                "save all of the file in one encoding, or name the right one with --encoding";
            return Some(
                Finding::of_file(Code::UndecodableText, message, hint).on_line(file, misfit),
            );
        }
        if encoding == UTF_8 || self.named.is_some() {
            return None;
        }
        let message = format!("this file is not UTF-8, and is read as {name}");
        let hint =
            "if its letters come out wrong, name its encoding, as in --encoding windows-1251";
        Some(Finding::of_file(Code::LegacyEncoding, message, hint).on_line(file, line))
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
