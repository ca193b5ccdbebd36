//! Joins lines, and undoes the hyphenation at their ends.

use std::collections::HashSet;

use super::word::PlacedWord;

const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{ad}'];
/// A part with no more letters than this is found among a book's words by mere chance.
const SHORT_WORD: usize = 3;

/// The words that a book has whole, in lower case.
pub(crate) struct Vocabulary(HashSet<String>);

fn bare(word: &str) -> String {
    word.trim_matches(|sign: char| !sign.is_alphanumeric()).to_lowercase()
}

impl Vocabulary {
    pub(super) fn of<'a>(words: impl Iterator<Item = &'a PlacedWord>) -> Self {
        let mut is_rest = false;
        let whole = words.filter(|word| {
            !(std::mem::replace(&mut is_rest, word.text.ends_with(HYPHENS)) | is_rest)
        });
        let distinct: HashSet<&str> = whole.map(|word| word.text.as_str()).collect();
        Self(distinct.into_iter().map(bare).collect())
    }

    /// Makes the first word of a line follow the last of the line before it.
    pub(crate) fn join(&self, last: &mut PlacedWord, first: &mut PlacedWord) {
        let stem = last.text.strip_suffix(HYPHENS).or(last.text.strip_suffix(['–', '—']));
        // `+-` at the end of a line is whole, and `O-` is not.
        let Some(stem) = stem.filter(|stem| {
            stem.ends_with(char::is_alphanumeric) || stem.is_empty() && !last.is_spaced
        }) else {
            first.is_spaced = true;
            return;
        };
        first.is_spaced = false;
        let is_letters = |part: &str| {
            part.chars().count() >= 2 && !part.contains(|sign: char| sign.is_ascii_digit())
        };
        let (start, end) = (bare(stem), bare(&first.text));
        let is_word = last.text.ends_with(HYPHENS)
            && is_letters(&start)
            && is_letters(&end)
            && first.text.starts_with(char::is_lowercase) == stem.ends_with(char::is_lowercase)
            && (start.len() > 2 || stem.ends_with(char::is_lowercase) && stem != "Kt");
        let has = |word: &str| self.0.contains(word);
        let is_compound = || {
            has(&format!("{start}-{end}"))
                || start.len().min(end.len()) > SHORT_WORD && has(&start) && has(&end)
                || start.contains('-')
        };
        if last.text.ends_with('\u{ad}')
            || is_word && (has(&format!("{start}{end}")) || !is_compound())
        {
            last.text.pop();
        }
    }
}
