//! Letters that touch each other.

use std::sync::Arc;

use kurbo::Rect;

use super::marks::Letter;
use crate::structure::RunLook;

/// How far a line of text reaches above its baseline and below it, in ems.
const ASCENT: f64 = 0.72;
const DESCENT: f64 = 0.18;
/// A gap of this many ems is a space.
pub(super) const SPACE: f64 = 0.14;
/// Letters of one word overlap by less than this many ems, and their baselines differ by less.
pub(super) const KERNING: f64 = 0.25;
const WOBBLE: f64 = 0.1;
/// The same two for an accent and its letter.
const ACCENT_OVERLAP: f64 = 1.0;
const ACCENT_RISE: f64 = 0.4;
/// The baselines of words on one line differ by less than this many ems.
const SAME_LINE: f64 = 0.3;
/// In points.
const SAME_SIZE: f64 = 0.5;

/// A word, or the part of one that is in one font.
#[derive(Debug, Clone)]
pub(crate) struct PlacedWord {
    pub(crate) text: String,
    pub(crate) left: f64,
    pub(crate) right: f64,
    pub(crate) baseline: f64,
    pub(crate) size: f64,
    pub(crate) look: Arc<RunLook>,
    pub(crate) link: Option<Arc<str>>,
    /// Whether a space parts it from the word before it.
    pub(crate) is_spaced: bool,
    pub(crate) is_raised: bool,
    /// The label of the footnote that it calls.
    pub(crate) note: Option<String>,
    /// Its place in the order of the file, which tells it from all others on its page.
    pub(crate) order: usize,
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
        gap < SPACE * self.size && (self.baseline - other.baseline).abs() < SAME_LINE * self.size
    }

    fn holds(&self, letter: &Letter) -> bool {
        (self.left..self.right).contains(&letter.left.midpoint(letter.right))
            && (self.baseline - letter.baseline).abs() < SAME_LINE * self.size
    }

    pub(super) fn is_one_sign(&self) -> bool {
        self.text.chars().nth(1).is_none()
    }
}

/// Joins letters that were drawn one after another. Each comes with its place in that order.
pub(super) fn words(letters: Vec<(usize, Letter)>, looks: &[Arc<RunLook>]) -> Vec<PlacedWord> {
    let mut words: Vec<PlacedWord> = Vec::new();
    let mut last: Option<Letter> = None;
    for (order, letter) in without_ornaments(letters) {
        // LibreOffice underlines a word by drawing spaces over it, and those part nothing.
        if letter.symbol.is_whitespace() && words.last().is_some_and(|word| word.holds(&letter)) {
            continue;
        }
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

/// Takes out the two triangles or diamonds that frame a number, as in `▶17◀`. They only draw the
/// eye, and a screen reader would say their names.
fn without_ornaments(mut letters: Vec<(usize, Letter)>) -> Vec<(usize, Letter)> {
    let is_ornament = |symbol: char| matches!(symbol, '▲'..='◈' | '◢'..='◥' | '◬'..='◮');
    let mut ornaments = Vec::new();
    for (index, (order, _)) in letters.iter().enumerate().filter(|own| is_ornament(own.1.1.symbol))
    {
        let mut rest = letters[index + 1..].iter().filter(|(_, own)| !own.symbol.is_whitespace());
        if rest.next().is_some_and(|(_, first)| first.symbol.is_ascii_digit())
            && let Some((last_order, last)) = rest.find(|(_, own)| !own.symbol.is_ascii_digit())
            && is_ornament(last.symbol)
        {
            ornaments.extend([*order, *last_order]);
        }
    }
    letters.retain(|(order, _)| ornaments.binary_search(order).is_err());
    letters
}

fn goes_on(before: &Letter, next: &Letter) -> bool {
    let (gap, rise) = (
        (next.left - before.right) / next.size,
        (next.baseline - before.baseline).abs() / next.size,
    );
    // TeX draws an accent first, and then its letter under it.
    let is_accent = combining(before.symbol).is_some();
    let (overlap, most_rise) =
        if is_accent { (ACCENT_OVERLAP, ACCENT_RISE) } else { (KERNING, WOBBLE) };
    (-overlap..SPACE).contains(&gap)
        && rise < most_rise
        && (before.size - next.size).abs() < SAME_SIZE
}

fn combining(accent: char) -> Option<char> {
    let index = "´`¨ˆ˜ˇ˝˚˘˙¸".chars().position(|own| own == accent)?;
    "\u{301}\u{300}\u{308}\u{302}\u{303}\u{30c}\u{30b}\u{30a}\u{306}\u{307}\u{327}"
        .chars()
        .nth(index)
}
