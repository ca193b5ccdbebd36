//! Ids and file names made of any text.

/// `text` as an id or a file name, made the way GitHub makes the id of a heading. Ids of our own
/// hold a full stop, which this never does.
pub(crate) fn slug(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(text.trim(), "");
    let mut slug = ascii.to_ascii_lowercase().into_bytes();
    slug.retain_mut(|byte| {
        if matches!(byte, b' ' | b'\n') {
            *byte = b'-';
        }
        matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')
    });
    String::from_utf8(slug).unwrap_or_default()
}

/// A slug of at most `length` characters with no doubled or outer hyphen, or `fallback`.
pub(crate) fn file_stem(text: &str, length: usize, fallback: &str) -> String {
    let slug = slug(&text.replace(['.', '/'], " "));
    let mut stem =
        slug.split(['-', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    stem.truncate(length);
    if stem.is_empty() { fallback } else { stem.trim_end_matches('-') }.to_owned()
}

/// What the files of a book with this title are named after.
pub(crate) fn book_stem(title: &str) -> String {
    file_stem(title, 60, "book")
}
