//! The strings in which a PDF says something about itself.

use encoding_rs::Encoding;
use hayro::hayro_syntax::object::{Dict, String as PdfString};

use crate::source::squeeze;

/// On one line.
pub(super) fn text_at(dictionary: &Dict<'_>, key: &str) -> Option<String> {
    Some(one_line(dictionary.get::<PdfString<'_>>(key)?.as_bytes()))
}

pub(super) fn one_line(bytes: &[u8]) -> String {
    squeeze(&decoded(bytes).replace(char::is_control, " "))
}

/// A string has a byte order mark, or else is in PDFDocEncoding (ISO 32000, annex D).
pub(super) fn decoded(bytes: &[u8]) -> String {
    /// The codes from 0x80 to 0xA0, where that differs from Latin-1.
    const HIGH: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding.decode(bytes).0.into_owned();
    }
    let symbol = |&byte: &u8| {
        let high = byte.checked_sub(0x80).and_then(|index| HIGH.chars().nth(index.into()));
        high.unwrap_or(char::from(byte))
    };
    bytes.iter().map(symbol).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_encodings_are_read() {
        assert_eq!(decoded(b"Tal\x90s \x84 \xa0 \xe9"), "Tal’s — € é");
        assert_eq!(decoded(b"\xfe\xff\x26\x58\0f\x003"), "♘f3");
    }
}
