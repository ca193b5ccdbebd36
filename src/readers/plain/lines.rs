//! The lines of a plain text.

/// A line, and its offset.
pub(super) type SourceLine<'a> = (usize, &'a str);

/// Whether some lines are words, and not something drawn with characters or written in a code.
pub(super) fn is_words(text: &str) -> bool {
    text.lines().all(|line| line.matches(['|', '/']).count() < 7 && !line.contains(". . . . ."))
}
