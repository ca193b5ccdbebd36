//! Running text as one string, in which notation is looked for. Word splits a move anywhere.

use std::ops::Range;

use smallvec::SmallVec;

use super::inline::{Inline, plain_text, text_length};
use crate::source::{ByteSet, Text};
use crate::span::Span;
use crate::structure::Style;
use crate::words::{BOUNDARY, OBSTACLE};

/// The text of a paragraph or a table row, with plain spaces for hard ones.
#[derive(Debug, Default)]
pub(crate) struct Flat<'a> {
    pub(crate) text: String,
    pub(crate) shortenings: Shortenings,
    bold: SmallVec<[Range<usize>; 2]>,
    /// The offset at which each of the author's texts starts.
    pieces: SmallVec<[(usize, &'a Text); 4]>,
    /// The pictures, pins and calls of footnotes, each with its offset.
    pub(crate) objects: Vec<(usize, &'a Inline)>,
}

/// Each offset after which a flat text is shorter than the author's, and by how much in all.
#[derive(Debug, Default)]
pub(crate) struct Shortenings(Vec<(usize, usize)>);

impl Shortenings {
    fn add(&mut self, at: usize, bytes: usize) {
        self.0.push((at, self.0.last().map_or(0, |(_, lost)| *lost) + bytes));
    }

    /// Where an offset of the flat text is in the author's.
    #[inline]
    pub(crate) fn original(&self, at: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|(offset, _)| *offset <= at)];
        at + before.last().map_or(0, |(_, lost)| *lost)
    }
}

/// How an inline appears in the flat text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flattening {
    /// By its text, or by that of its children.
    Text,
    Sign(char),
    Absent,
}

impl Flattening {
    #[inline]
    pub(crate) fn of(inline: &Inline) -> Self {
        match inline {
            Inline::Styled(Style::Code, content) if is_command(content) => Self::Sign(OBSTACLE),
            // The sign of a note is no part of the move before it.
            Inline::Styled(Style::Superscript, content)
                if plain_text(content).chars().count() <= 4 =>
            {
                Self::Absent
            }
            Inline::Styled(Style::Deleted, _) | Inline::NoteCall(_) => Self::Absent,
            Inline::Text(_) | Inline::Styled(..) | Inline::Link(_) => Self::Text,
            Inline::Space => Self::Sign(' '),
            Inline::Break => Self::Sign(BOUNDARY),
            Inline::Picture(picture) if picture.is_decorative => Self::Absent,
            _ if inline.is_marker() => Self::Absent,
            _ => Self::Sign(OBSTACLE),
        }
    }
}

/// Whether some code has words that are no part of any notation.
fn is_command(code: &[Inline]) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    plain_text(code)
        .split(' ')
        .any(|word| is_word(word) && !["ch", "mate", "to", "takes", "ep"].contains(&word))
}

impl<'a> Flat<'a> {
    pub(crate) fn of(content: &'a [Inline]) -> Self {
        let mut flat = Self::default();
        flat.text.reserve(text_length(content));
        flat.push(content);
        flat
    }

    /// An empty one in the room of an earlier text, since a book has very many short paragraphs.
    pub(crate) fn reusing(mut text: String) -> Self {
        text.clear();
        Self { text, ..Self::default() }
    }

    /// Appends one paragraph or cell.
    pub(crate) fn push(&mut self, content: &'a [Inline]) {
        for inline in content {
            let start = self.text.len();
            if matches!(inline, Inline::Picture(_) | Inline::Pin(..) | Inline::NoteCall(_)) {
                self.objects.push((start, inline));
            }
            match (Flattening::of(inline), inline) {
                (Flattening::Absent, _) => {}
                (Flattening::Sign(sign), _) => self.text.push(sign),
                (Flattening::Text, Inline::Text(run)) => {
                    self.pieces.push((start, &run.text));
                    self.push_text(run.text.as_str());
                }
                (Flattening::Text, _) => self.push(inline.children()),
            }
            if matches!(inline, Inline::Styled(Style::Strong, _)) {
                self.bold.push(start..self.text.len());
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        // The hard spaces all start with one of these bytes.
        const DOUBTFUL: ByteSet = ByteSet::of(b"\xc2\xe2");
        if !DOUBTFUL.is_any_in(text) {
            return self.text.push_str(text);
        }
        for symbol in text.chars() {
            let plain = match symbol {
                '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => " ",
                '\u{ad}' | '\u{200b}' | '\u{2060}' => "",
                _ => {
                    self.text.push(symbol);
                    continue;
                }
            };
            self.text.push_str(plain);
            self.shortenings.add(self.text.len(), symbol.len_utf8() - plain.len());
        }
    }

    pub(crate) fn into_text(self) -> String {
        self.text
    }

    pub(crate) fn is_bold(&self, at: usize) -> bool {
        self.bold
            .get(self.bold.partition_point(|bold| bold.end <= at))
            .is_some_and(|bold| bold.contains(&at))
    }

    pub(crate) fn is_all_bold(&self) -> bool {
        let mut letters = self.text.char_indices().filter(|(_, symbol)| symbol.is_alphanumeric());
        !self.bold.is_empty() && letters.all(|(at, _)| self.is_bold(at))
    }

    /// The place in the source of an offset of this text.
    pub(crate) fn place(&self, at: usize) -> Span {
        let before = &self.pieces[..self.pieces.partition_point(|(start, _)| *start <= at)];
        let Some(&(start, text)) = before.last() else { return Span::NOWHERE };
        text.excerpt().at(self.shortenings.original(at) - self.shortenings.original(start))
    }
}
