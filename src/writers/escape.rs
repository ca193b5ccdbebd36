//! Keeping the author's text text.

use crate::source::ByteSet;

/// Whether XML, a terminal or a braille display could choke on `symbol`.
fn is_forbidden(symbol: char) -> bool {
    symbol.is_control() && !matches!(symbol, '\n' | '\t')
        || matches!(symbol, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The bytes with which a forbidden character may start, and `more`.
const fn doubtful(more: &[u8]) -> ByteSet {
    ByteSet::of(more)
        .and(0..=0x08)
        .and(0x0b..=0x1f)
        .and(0x7f..=0x7f)
        .and(0xc2..=0xc2)
        .and(0xef..=0xef)
}

/// `text` without control characters.
pub(crate) fn clean(text: impl Into<String>) -> String {
    const DOUBTFUL: ByteSet = doubtful(b"");
    let text = text.into();
    if DOUBTFUL.is_any_in(&text) { text.replace(is_forbidden, "") } else { text }
}

/// Appends `text` as the content of an element or of an attribute in double quotes.
#[inline]
pub(super) fn escape(out: &mut String, text: &str) {
    const DOUBTFUL: ByteSet = doubtful(b"&<>\"");
    if !DOUBTFUL.is_any_in(text) {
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
    let mut out = String::with_capacity(text.len());
    escape(&mut out, text);
    out
}

/// JSON as the value of an attribute in single quotes, where its own many quotes can stay.
pub(super) fn in_single_quotes(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    let mut done = 0;
    for at in memchr::memchr3_iter(b'&', b'<', b'\'', json.as_bytes()) {
        out.push_str(&json[done..at]);
        out.push_str(&format!("&#{};", json.as_bytes()[at]));
        done = at + 1;
    }
    out + &json[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_json_can_end_its_attribute() {
        assert_eq!(in_single_quotes(r#"["l'alfiere <&"]"#), r#"["l&#39;alfiere &#60;&#38;"]"#);
    }
}
