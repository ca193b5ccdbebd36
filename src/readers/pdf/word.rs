//! Glyphs that touch each other. All places are in points from the upper left corner of the page.

use std::sync::Arc;

use hayro::kurbo::Rect;

use crate::readers::runs::RunLook;

/// How far a line of text reaches above its baseline and below it, in ems.
const ASCENT: f64 = 0.72;
const DESCENT: f64 = 0.18;
/// A gap of this many ems is a space.
pub(super) const SPACE: f64 = 0.14;

/// One character in its place.
#[derive(Debug, Clone, Copy)]
pub(super) struct Letter {
    pub(super) symbol: char,
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) baseline: f64,
    pub(super) size: f64,
    /// An index into the looks of its page.
    pub(super) look: usize,
    pub(super) is_sideways: bool,
}

/// A word, or the part of one that is in one font.
#[derive(Debug, Clone)]
pub(super) struct PlacedWord {
    pub(super) text: String,
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) baseline: f64,
    pub(super) size: f64,
    pub(super) look: Arc<RunLook>,
    pub(super) link: Option<Arc<str>>,
    /// Whether a space parts it from the word before it.
    pub(super) is_spaced: bool,
    pub(super) is_raised: bool,
    /// The label of the footnote that it calls.
    pub(super) note: Option<String>,
    /// When it was drawn.
    pub(super) order: usize,
}

impl PlacedWord {
    pub(super) fn bounds(&self) -> Rect {
        Rect::new(
            self.left,
            self.baseline - ASCENT * self.size,
            self.right,
            self.baseline + DESCENT * self.size,
        )
    }

    /// Whether the two are on one line, with no space between them.
    pub(super) fn touches(&self, other: &Self) -> bool {
        let gap = (other.left - self.right).max(self.left - other.right);
        gap < SPACE * self.size && (self.baseline - other.baseline).abs() < 0.3 * self.size
    }

    pub(super) fn is_one_sign(&self) -> bool {
        self.text.chars().nth(1).is_none()
    }
}

/// Joins letters that were drawn one after another. Each comes with its place in that order.
pub(super) fn words(
    letters: impl Iterator<Item = (usize, Letter)>,
    looks: &[Arc<RunLook>],
) -> Vec<PlacedWord> {
    let mut words: Vec<PlacedWord> = Vec::new();
    let mut last: Option<Letter> = None;
    for (order, letter) in letters {
        let before = last.replace(letter);
        if letter.symbol.is_whitespace() {
            continue;
        }
        let touching = before.filter(|before| {
            !before.symbol.is_whitespace() && before.look == letter.look && goes_on(before, &letter)
        });
        match (words.last_mut(), touching) {
            (Some(word), Some(before)) => {
                let accent = combining(before.symbol)
                    .filter(|_| letter.left < before.left.midpoint(before.right));
                word.text
                    .truncate(word.text.len() - accent.map_or(0, |_| before.symbol.len_utf8()));
                word.text.push(if accent.is_some() && letter.symbol == 'ı' {
                    'i'
                } else {
                    letter.symbol
                });
                word.text.extend(accent);
                word.right = letter.right;
            }
            _ => words.push(PlacedWord {
                text: letter.symbol.into(),
                left: letter.left,
                right: letter.right,
                baseline: letter.baseline,
                size: letter.size,
                look: Arc::clone(&looks[letter.look]),
                link: None,
                is_spaced: before.is_some_and(|before| {
                    before.symbol.is_whitespace()
                        && (letter.left - before.right).abs() < letter.size
                }),
                is_raised: false,
                note: None,
                order,
            }),
        }
    }
    words
}

fn goes_on(before: &Letter, next: &Letter) -> bool {
    let (gap, rise) = (
        (next.left - before.right) / next.size,
        (next.baseline - before.baseline).abs() / next.size,
    );
    // TeX draws an accent first, and then its letter under it.
    let (overlap, most_rise) =
        if combining(before.symbol).is_some() { (-1.0, 0.4) } else { (-0.25, 0.1) };
    before.is_sideways && next.is_sideways
        || (overlap..SPACE).contains(&gap)
            && rise < most_rise
            && (before.size - next.size).abs() < 0.5
}

fn combining(accent: char) -> Option<char> {
    let index = "´`¨ˆ˜ˇ˝˚˘˙¸".chars().position(|own| own == accent)?;
    "\u{301}\u{300}\u{308}\u{302}\u{303}\u{30c}\u{30b}\u{30a}\u{306}\u{307}\u{327}"
        .chars()
        .nth(index)
}
