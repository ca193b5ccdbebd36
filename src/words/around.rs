//! The words and spaces around a place in the text that is scanned.

use std::ops::Range;

use crate::stand_ins::BOUNDARY;

pub(crate) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == BOUNDARY
}

pub(crate) fn skip_space(text: &str, at: usize) -> usize {
    match text.as_bytes()[at..] {
        [b'!'..=b'~', ..] => at,
        [b' ', b'!'..=b'~', ..] => at + 1,
        _ => text.len() - text[at..].trim_start_matches(is_space).len(),
    }
}

/// The word that ends at `at`, but for spaces.
pub(crate) fn word_before(text: &str, at: usize) -> &str {
    text[..at]
        .trim_end_matches([' ', '\n'])
        .rsplit(|symbol: char| !symbol.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

pub(crate) fn word_after(text: &str, at: usize) -> &str {
    text[at..]
        .trim_start_matches([' ', '\n'])
        .split(|symbol: char| !symbol.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

/// The words of the clause that ends at `at`, last first, as far as they may bear on it.
pub(crate) fn clause_before(text: &str, at: usize) -> impl Iterator<Item = &str> {
    const REACH: usize = 48;
    let clause = text[text.floor_char_boundary(at.saturating_sub(REACH))..at]
        .rsplit(['.', ',', ';', ':', '!', '?', BOUNDARY])
        .next();
    words(clause.unwrap_or_default()).rev()
}

/// Whether `gap` parts two columns.
pub(crate) fn is_column_gap(gap: &str) -> bool {
    let bytes = gap.as_bytes();
    bytes.iter().any(|&byte| byte == BOUNDARY as u8 || byte == b'\t')
        || bytes.windows(2).any(|pair| pair == b"  ")
}

/// Whether `span` has its line or cells to itself.
pub(crate) fn is_alone(text: &str, span: Range<usize>) -> bool {
    let before = text[..span.start].trim_end_matches(char::is_whitespace);
    let after = text[span.end..]
        .trim_start_matches(|symbol: char| symbol.is_whitespace() || ".,;".contains(symbol));
    (before.is_empty() || before.ends_with(BOUNDARY))
        && (after.is_empty() || after.starts_with(BOUNDARY))
}

pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is a number, in digits or in Roman capitals.
pub(crate) fn is_numeral(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit() || b"IVXLC".contains(&byte))
}
