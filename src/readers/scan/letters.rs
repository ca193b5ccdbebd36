//! Makes letters in their places of the words that were recognised and the figurines between them.

use std::sync::LazyLock;

use image::GrayImage;
use regex::Regex;

use super::hocr::SeenWord;
use super::ink::{Blot, INK, stroke_width};
use crate::layout::Letter;
use crate::pattern::pattern;

/// A gap of this share of the size of its line is a space, though Tesseract has read across it.
const SPACE: f64 = 0.3;
/// A figurine is at most this far from its square, as such a share.
const BESIDE: f64 = 0.55;
/// Bold strokes are this many times as thick as plain ones.
const BOLD: f64 = 1.22;

/// In pixels. `page` no longer has its figurines.
pub(super) fn letters_of(
    words: &[SeenWord],
    figurines: &[(Blot, char)],
    page: &GrayImage,
) -> Vec<Letter> {
    let usual_size = median(&mut words.iter().map(|word| word.size).collect::<Vec<_>>());
    let strokes: Vec<f64> = words.iter().map(|word| stroke_width(page, word.area, INK)).collect();
    let mut sorted = strokes.clone();
    sorted.sort_by(f64::total_cmp);
    // Even a page of bold moves has some plain type.
    let plain_stroke = sorted.get(sorted.len() / 4).copied().unwrap_or_default();
    let (mut letters, mut waiting) = (Vec::new(), figurines.to_vec());
    for (word, stroke) in words.iter().zip(strokes).filter(|(word, _)| word.is_upright) {
        let size = evened(word.size, usual_size);
        let look = usize::from(stroke > BOLD * plain_stroke * size / usual_size);
        for mut piece in pieces(word, size, page) {
            piece.take_figurines(&mut waiting, word.baseline, size);
            piece.write(word.baseline, size, look, &mut letters);
        }
    }
    for (blot, symbol) in waiting {
        let piece =
            WordPiece { text: vec![symbol], left: blot.left.into(), right: blot.right.into() };
        piece.write(blot.bottom.into(), usual_size, 0, &mut letters);
    }
    letters
}

/// Tesseract's box of a word may lack its first letter, or reach over the next word. This lets the
/// boxes of neighbours end at the widest space between them.
pub(super) fn fit_to_ink(words: &mut [SeenWord], page: &GrayImage) {
    /// Ink between words that are more than so many sizes apart is no letter of theirs.
    const FARTHEST: f64 = 2.5;
    for index in 1..words.len() {
        let [.., one, next] = &mut words[..=index] else { continue };
        let is_beside =
            (one.baseline - next.baseline).abs() < one.size / 4.0 && one.area.left < next.area.left;
        if !is_beside || f64::from(next.area.left) > f64::from(one.area.right) + FARTHEST * one.size
        {
            continue;
        }
        one.area.right = one.area.right.min(next.area.left);
        let between =
            Blot { left: one.area.right, right: next.area.left, ..one.area.union(next.area) };
        let mut columns = vec![one.area.right - 1];
        columns.extend(inked_columns(between, page));
        columns.push(next.area.left);
        if let Some(space) = columns.windows(2).max_by_key(|pair| pair[1] - pair[0]) {
            (one.area.right, next.area.left) = (space[0] + 1, space[1]);
        }
    }
}

fn inked_columns(area: Blot, page: &GrayImage) -> Vec<u32> {
    let has_ink = |&column: &u32| {
        (area.top..area.bottom)
            .any(|row| page.get_pixel_checked(column, row).is_some_and(|own| own[0] < INK))
    };
    (area.left..area.right).filter(has_ink).collect()
}

/// Drops what was taken for a figurine and has turned out to be a letter, like the `K` of `King`.
/// If few of a page's figurines come before a square, it has none.
pub(super) fn keep_true_figurines(figurines: &mut Vec<(Blot, char)>, letters: &[Letter]) {
    static SQUARE: LazyLock<Regex> = pattern!(r"^[a-h1-8]?[x×]?[a-h£¢€{][1-8liIS]($|[^a-z]|x)");
    let is_move = |(blot, _): &(Blot, char)| SQUARE.is_match(&word_after(*blot, letters));
    if 3 * figurines.iter().filter(|own| is_move(own)).count() < figurines.len() {
        figurines.clear();
    }
    figurines.retain(|own| {
        let word = word_after(own.0, letters);
        is_move(own) || !word.starts_with(char::is_alphabetic) || word.contains(char::is_numeric)
    });
}

/// The text from a figurine to the next space.
fn word_after(figurine: Blot, letters: &[Letter]) -> String {
    let is_it = |letter: &Letter| {
        (letter.left - f64::from(figurine.left)).abs() < 1.0
            && (letter.baseline - f64::from(figurine.bottom)).abs() < letter.size / 2.0
    };
    let rest = letters.iter().skip_while(|letter| !is_it(letter)).skip(1);
    rest.map(|letter| letter.symbol).take_while(|&symbol| symbol != ' ').collect()
}

/// Letters with no gap between them.
struct WordPiece {
    text: Vec<char>,
    left: f64,
    right: f64,
}

/// Cuts a word at its real spaces. Tesseract often loses those of `8.Bd3 h5 9.Qh3`.
fn pieces(word: &SeenWord, size: f64, page: &GrayImage) -> Vec<WordPiece> {
    let inked = inked_columns(word.area, page);
    let stretches = inked.chunk_by(|one, next| f64::from(next - one) < SPACE * size);
    let piece = |columns: &[u32]| WordPiece {
        text: Vec::new(),
        left: columns[0].into(),
        right: f64::from(columns[columns.len() - 1] + 1),
    };
    let mut pieces: Vec<WordPiece> = stretches.map(piece).collect();
    // Tesseract places its letters only roughly. If each has a stretch of ink, that is its place.
    let inks: Vec<&[u32]> = inked.chunk_by(|one, next| next - one == 1).collect();
    let is_matched = inks.len() == word.letters.len();
    let mut index = 0;
    for (count, &(symbol, rough_middle)) in word.letters.iter().enumerate() {
        let place = if is_matched { inks[count][0].into() } else { rough_middle };
        while let [own, next, ..] = &pieces[index..]
            && !own.text.is_empty()
            && place > own.right.midpoint(next.left)
        {
            index += 1;
        }
        if let Some(piece) = pieces.get_mut(index) {
            piece.text.push(symbol);
        }
    }
    // Ink that has got no letter belongs to those before it, and is no gap between two cells.
    pieces.dedup_by(|next, piece| {
        if next.text.is_empty() {
            piece.right = next.right;
        }
        next.text.is_empty()
    });
    pieces.retain(|piece| !piece.text.is_empty());
    // The digit 1 is narrow in its cell, so the gap in `11.` or `17.` is no space.
    pieces.dedup_by(|next, number| {
        let is_one_number =
            number.text.iter().all(char::is_ascii_digit) && next.text[0].is_ascii_digit();
        if is_one_number {
            number.text.append(&mut next.text);
            number.right = next.right;
        }
        is_one_number
    });
    pieces
}

impl WordPiece {
    /// Joins to it the man that moves, or that a pawn becomes.
    fn take_figurines(&mut self, waiting: &mut Vec<(Blot, char)>, baseline: f64, size: f64) {
        let mut take = |gap: &dyn Fn(Blot) -> f64| {
            let is_beside = |(blot, _): &(Blot, char)| {
                (f64::from(blot.bottom) - baseline).abs() < size / 2.0
                    && gap(*blot).abs() < BESIDE * size
            };
            waiting.iter().position(is_beside).map(|index| waiting.remove(index))
        };
        if let Some((blot, symbol)) = take(&|blot| self.left - f64::from(blot.right)) {
            self.text.insert(0, symbol);
            self.left = blot.left.into();
        }
        if self.text.ends_with(&['='])
            && let Some((blot, symbol)) = take(&|blot| f64::from(blot.left) - self.right)
        {
            self.text.push(symbol);
            self.right = blot.right.into();
        }
    }

    /// Adds its letters, and a space.
    fn write(self, baseline: f64, size: f64, look: usize, letters: &mut Vec<Letter>) {
        let step = (self.right - self.left) / self.text.len() as f64;
        for (index, symbol) in self.text.into_iter().chain([' ']).enumerate() {
            let left = self.left + step * index as f64;
            let right = if symbol == ' ' { left } else { left + step };
            letters.push(Letter {
                symbol,
                left,
                right,
                baseline,
                size,
                look,
                degrees: 0,
                colour: Some([0; 3]),
            });
        }
    }
}

pub(super) fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// The size of a line is only estimated, so one that is near the `usual` size has just that.
pub(super) fn evened(size: f64, usual: f64) -> f64 {
    const NEAR: std::ops::Range<f64> = 0.7..1.3;
    if NEAR.contains(&(size / usual)) { usual } else { size }
}
