//! Keeping the author's text text.

use crate::source::has_byte;

/// Whether XML, a terminal or a braille display could choke on `symbol`.
fn is_forbidden(symbol: char) -> bool {
    symbol.is_control() && !matches!(symbol, '\n' | '\t')
        || matches!(symbol, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether a character that starts with `byte` may be forbidden.
fn may_be_forbidden(byte: u8) -> bool {
    matches!(byte, ..b'\t' | 0x0b..0x20 | 0x7f | 0xc2 | 0xef)
}

/// `text` without control characters.
pub(crate) fn clean(text: &str) -> String {
    if has_byte(text, may_be_forbidden) { text.replace(is_forbidden, "") } else { text.to_owned() }
}

/// Appends `text` as the content of an element or of an attribute in double quotes.
#[inline]
pub(super) fn escape(out: &mut String, text: &str) {
    if !has_byte(text, |byte| may_be_forbidden(byte) | matches!(byte, b'&' | b'<' | b'>' | b'"')) {
        return out.push_str(text);
    }
    for symbol in text.chars() {
        match symbol {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ if is_forbidden(symbol) => {}
            _ => out.push(symbol),
        }
    }
}

pub(super) fn escaped(text: &str) -> String {
    let mut out = String::new();
    escape(&mut out, text);
    out
}
