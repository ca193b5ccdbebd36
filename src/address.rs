//! Web addresses.

use std::sync::LazyLock;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::Regex;

use crate::pattern::pattern;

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

/// Whether this is a name such as `münchen.example:8080`.
/// Browsers take its letters in percent escapes.
fn is_host(host: &str) -> bool {
    static HOST: LazyLock<Regex> =
        pattern!(r"^(?:[^@]*@)?[\p{L}\p{N}][-.\p{L}\p{M}\p{N}]*(?::[0-9]{1,5})?$");
    HOST.is_match(host)
}

pub(crate) fn is_remote(address: &str) -> bool {
    let start = address.trim_start().as_bytes();
    ["http://", "https://", "//"].iter().any(|scheme| {
        start.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme.as_bytes()))
    })
}

/// Whether an address starts as `https:` or `mailto:` does, and so is no path.
pub(crate) fn has_scheme(address: &str) -> bool {
    static SCHEME: LazyLock<Regex> = pattern!(r"^[A-Za-z][-+.A-Za-z0-9\s]+:");
    SCHEME.is_match(address) || is_remote(address)
}
