//! Makes letters in their places of the words that were recognised and the figurines between them.

use image::GrayImage;

use super::hocr::SeenWord;
use super::ink::{Blot, INK, stroke_width};
use crate::layout::Letter;

/// A gap of this share of the size of its line is a space, though Tesseract has read across it.
const SPACE: f64 = 0.3;
/// A figurine is at most this far from its square, as such a share.
const BESIDE: f64 = 0.4;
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

/// Whether what was taken for a figurine has turned out to be a letter of a word,
/// like the `K` of `King`.
pub(super) fn is_in_word(figurine: Blot, letters: &[Letter]) -> bool {
    let is_it = |letter: &Letter| {
        (letter.left - f64::from(figurine.left)).abs() < 1.0
            && (letter.baseline - f64::from(figurine.bottom)).abs() < letter.size / 2.0
    };
    let word =
        letters.iter().skip_while(|letter| !is_it(letter)).skip(1).map(|letter| letter.symbol);
    let word: String =
        word.take_while(|symbol| symbol.is_alphanumeric() || "-—".contains(*symbol)).collect();
    // The `l` and `i` of a move may be the digit 1.
    word.chars().all(char::is_alphabetic) && word.contains(|own| !"abcdefghxliS".contains(own))
}

/// Letters with no gap between them.
struct WordPiece {
    text: Vec<char>,
    left: f64,
    right: f64,
}

/// Cuts a word at its real spaces. Tesseract often loses those of `8.Bd3 h5 9.Qh3`.
fn pieces(word: &SeenWord, size: f64, page: &GrayImage) -> Vec<WordPiece> {
    let area = word.area;
    let has_ink = |&column: &u32| {
        (area.top..area.bottom)
            .any(|row| page.get_pixel_checked(column, row).is_some_and(|own| own[0] < INK))
    };
    let inked: Vec<u32> = (area.left..area.right).filter(has_ink).collect();
    let stretches = inked.chunk_by(|one, next| f64::from(next - one) < SPACE * size);
    let piece = |columns: &[u32]| WordPiece {
        text: Vec::new(),
        left: columns[0].into(),
        right: f64::from(columns[columns.len() - 1] + 1),
    };
    let mut pieces: Vec<WordPiece> = stretches.map(piece).collect();
    let mut index = 0;
    for &(symbol, middle) in &word.letters {
        while let [own, next, ..] = &pieces[index..]
            && !own.text.is_empty()
            && middle > own.right.midpoint(next.left)
        {
            index += 1;
        }
        if let Some(piece) = pieces.get_mut(index) {
            piece.text.push(symbol);
        }
    }
    pieces.retain(|piece| !piece.text.is_empty());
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
