//! Keeping the author's text text.

/// Whether XML, a terminal or a braille display could choke on `symbol`.
fn is_forbidden(symbol: char) -> bool {
    symbol.is_control() && !matches!(symbol, '\n' | '\t')
        || matches!(symbol, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` without control characters.
pub(crate) fn clean(text: &str) -> String {
    text.replace(is_forbidden, "")
}

/// Appends `text` as the content of an element or of an attribute in double quotes.
#[inline]
pub(super) fn escape(out: &mut String, text: &str) {
    let is_special = |byte: u8| matches!(byte, ..b'\t' | 0x0b..0x20 | b'&' | b'<' | b'>' | b'"' | 0x7f | 0xc2 | 0xef);
    // Looking at every byte, without stopping early, is what lets the compiler vectorise this.
    if !text.bytes().fold(false, |found, byte| found | is_special(byte)) {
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
