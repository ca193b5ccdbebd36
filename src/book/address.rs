//! Web addresses.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// The name of the site in an address, or the address itself if it has none.
pub(crate) fn host_of(address: &str) -> &str {
    let Some((_, rest)) = address.split_once("//") else { return address };
    rest.split(['/', '?', '#']).next().unwrap_or(rest).trim_start_matches("www.")
}

/// A web or mail address in the strict form that EPUB demands, unless it is past mending.
pub(crate) fn web_address(address: &str) -> Option<String> {
    const UNSAFE: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'\\')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}')
        .add(b'[')
        .add(b']')
        .add(b'#');
    let is_host = |host: &str| {
        host.starts_with(char::is_alphanumeric)
            && host.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-.:@".contains(symbol))
    };
    if !address.starts_with("mailto:") && !is_host(host_of(address)) {
        return None;
    }
    let mut strict = String::from(if address.starts_with("//") { "https:" } else { "" });
    for (index, part) in address.splitn(2, '#').enumerate() {
        strict.push_str(if index > 0 { "#" } else { "" });
        for (index, piece) in part.split('%').enumerate() {
            let is_escape = piece
                .as_bytes()
                .get(..2)
                .is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
            strict.push_str(if index == 0 {
                ""
            } else if is_escape {
                "%"
            } else {
                "%25"
            });
            strict.extend(utf8_percent_encode(piece, UNSAFE));
        }
    }
    Some(strict)
}
