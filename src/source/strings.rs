//! Lines and spaces in decoded text.

/// The number of line ends in `text`.
pub(crate) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Each line of `text` without its end, and the offset at which it starts.
pub(crate) fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let at = start;
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        start += length + 1;
        Some((at, &rest[..length]))
    })
}

/// The offset at which the line that holds `at` starts.
pub(crate) fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// The offset of the end of the line that holds `at`, before its `\n`.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// Whitespace, and the invisible characters that pasting and joining files leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// Whether any byte of `text` passes `test`.
/// Not stopping at the first lets the compiler vectorise it.
#[inline]
pub(crate) fn has_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | test(byte))
}

/// `text` with one space for each stretch of whitespace, and none at its ends.
pub(crate) fn squeeze(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    // Most text has no fault but its line ends, and is copied a line at a time.
    for (_, line) in lines_with_offsets(text) {
        let line = line.trim_ascii();
        if is_squeezed(line) {
            push_word(&mut squeezed, line);
        } else {
            line.split(is_blank).for_each(|word| push_word(&mut squeezed, word));
        }
    }
    squeezed
}

fn is_squeezed(line: &str) -> bool {
    let pairs = line.bytes().zip(line.bytes().skip(1));
    let has_double_space = pairs.fold(false, |found, pair| found | (pair == (b' ', b' ')));
    !has_double_space && !has_byte(line, |byte| !matches!(byte, b' '..=b'~'))
}

fn push_word(text: &mut String, word: &str) {
    if !text.is_empty() && !word.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}
