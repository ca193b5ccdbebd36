//! Lines and spaces in decoded text.

use std::borrow::Cow;

use super::byte_set::ByteSet;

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

/// `text` with one space for each stretch of whitespace, and none at its ends.
pub(crate) fn squeeze(text: &str) -> String {
    squeezed(text).into_owned()
}

/// The same, with no copy if there is nothing to change inside it.
pub(crate) fn squeezed(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    if is_squeezed(text) {
        return text.into();
    }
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
    squeezed.into()
}

fn is_squeezed(line: &str) -> bool {
    // Every blank beyond ASCII starts with one of these bytes.
    const ODD_BLANKS: ByteSet = ByteSet::of(b"\xc2\xe1\xe2\xe3\xef").and(0..=0x1f);
    !ODD_BLANKS.is_any_in(line) && !has_two_spaces(line.as_bytes())
}

/// A search for a string takes longer to set up than this takes for a whole line.
fn has_two_spaces(line: &[u8]) -> bool {
    let pairs = line.iter().zip(line.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&one, &next)| found | (one == b' ') & (next == b' '))
}

fn push_word(text: &mut String, word: &str) {
    if !text.is_empty() && !word.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squeezing_agrees_with_splitting_at_every_blank() {
        let mut random = fastrand::Rng::with_seed(1851);
        let pieces = ["Nf3", "a long stretch of words", " ", "é", "\n", "\u{a0}", "\u{3000}", "’"];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..9)).map(|_| pieces[random.usize(..8)]).collect();
            let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
            assert_eq!(squeeze(&text), words.join(" "), "{text:?}");
        }
    }
}
