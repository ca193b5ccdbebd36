//! Reads once more the move numbers that stand apart from their moves.
//!
//! Tesseract passes over a narrow column of numbers, or reads it sideways. It reads the same
//! numbers well when they are set side by side, as one line of text.

use std::ops::Range;

use image::imageops::replace;
use image::{GrayImage, Luma};

use super::hocr::SeenWord;
use super::ink::Blot;

// These are in heights of a small letter.
const DIGIT_HEIGHTS: Range<f64> = 0.9..2.2;
/// A gap that is wider than a space between words.
const APART: f64 = 1.2;
/// The width of `100.`
const WIDEST: f64 = 4.5;

/// Out of 100. A word of which Tesseract is this sure is not read again.
const SURE: f64 = 88.0;
/// A second reading of which it is less sure than this is not used.
const LIKELY: f64 = 40.0;
/// A page with more pieces of stray ink is no score.
const MOST_NUMBERS: usize = 160;
/// The paper round each number in the line, in pixels.
const PADDING: u32 = 16;

/// The short words that stand alone, and that Tesseract has passed over or is unsure of.
pub(super) fn doubtful_areas(blots: &[Blot], words: &[SeenWord], small_letter: f64) -> Vec<Blot> {
    let is_read = |blot: Blot| {
        words
            .iter()
            .any(|own| own.is_upright && own.confidence >= SURE && own.area.has_middle_of(blot))
    };
    let mut areas: Vec<Blot> = Vec::new();
    for &blot in blots {
        if DIGIT_HEIGHTS.contains(&(f64::from(blot.height()) / small_letter))
            && !is_read(blot)
            && !areas.iter().any(|area| area.has_middle_of(blot))
        {
            areas.extend(lone_word(blot, blots, small_letter));
        }
        if areas.len() > MOST_NUMBERS {
            return Vec::new();
        }
    }
    areas
}

/// The ink beside `start` on its line, unless that is too much for a number.
fn lone_word(start: Blot, blots: &[Blot], small_letter: f64) -> Option<Blot> {
    let gap = (APART * small_letter) as u32;
    let mut area = start;
    while f64::from(area.width()) <= WIDEST * small_letter {
        let is_beside = |other: &&Blot| {
            (start.top..=start.bottom).contains(&other.top.midpoint(other.bottom))
                && other.left < area.right + gap
                && area.left < other.right + gap
        };
        let grown = blots.iter().filter(is_beside).fold(area, |all, other| all.union(*other));
        if grown == area {
            return Some(area);
        }
        area = grown;
    }
    None
}

/// A picture of these areas of `page`, side by side on one baseline.
pub(super) fn in_one_line(areas: &[Blot], page: &GrayImage) -> GrayImage {
    let width = areas.iter().map(|area| area.width() + 2 * PADDING).sum();
    let baseline = PADDING + areas.iter().map(|area| area.height()).max().unwrap_or_default();
    let mut line = GrayImage::from_pixel(width, baseline + PADDING, Luma([u8::MAX]));
    for (area, cell) in areas.iter().zip(cells(areas)) {
        // The pale edge of the ink is a part of its shape.
        let piece = area.widened(2, page).cut_from(page);
        let top = baseline - area.height();
        replace(&mut line, &piece, (cell.start + PADDING).into(), top.into());
    }
    line
}

/// The columns of pixels that each area has in the line.
fn cells(areas: &[Blot]) -> Vec<Range<u32>> {
    let (mut cells, mut left) = (Vec::new(), 0);
    for area in areas {
        let right = left + area.width() + 2 * PADDING;
        cells.push(left..right);
        left = right;
    }
    cells
}

/// Each of the areas that is a number, by the words that were read in their `line`.
pub(super) fn numbers_in(line: &[SeenWord], areas: &[Blot], size: f64) -> Vec<SeenWord> {
    let mut numbers = Vec::new();
    for (&area, cell) in areas.iter().zip(cells(areas)) {
        let (mut text, mut confidence) = (String::new(), f64::MAX);
        for word in line {
            for &(symbol, middle) in &word.letters {
                if cell.contains(&(middle as u32)) {
                    text.push(symbol);
                    confidence = confidence.min(word.confidence);
                }
            }
        }
        let digits = text.strip_suffix(['.', ',']).unwrap_or(&text);
        if confidence >= LIKELY && digits.parse::<u16>().is_ok() {
            numbers.push(SeenWord { confidence, ..SeenWord::new(&text, area, size) });
        }
    }
    numbers
}

/// Puts `number` in the place of what was read there before, unless Tesseract was surer of that.
pub(super) fn take_number(words: &mut Vec<SeenWord>, number: SeenWord) {
    let area = number.area;
    let is_there = |word: &SeenWord| {
        word.is_upright && (word.area.has_middle_of(area) || area.has_middle_of(word.area))
    };
    let is_better = |word: &SeenWord| {
        word.confidence >= number.confidence || word.area.width() > area.width() + area.height()
    };
    if !words.iter().any(|word| is_there(word) && is_better(word)) {
        words.retain(|word| !is_there(word));
        number.insert_into(words);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ink(left: u32, right: u32) -> Blot {
        Blot { left, top: 100, right, bottom: 130 }
    }

    #[test]
    fn a_number_that_was_passed_over_is_put_before_its_move() {
        let blots = [ink(0, 18), ink(22, 40), ink(100, 120), ink(124, 150)];
        let mut words = vec![SeenWord::new("e4", ink(100, 150), 40.0)];
        let areas = doubtful_areas(&blots, &words, 20.0);
        assert_eq!(areas, [ink(0, 40)]);
        assert!(numbers_in(&[SeenWord::new("of", ink(16, 56), 40.0)], &areas, 40.0).is_empty());
        for number in numbers_in(&[SeenWord::new("12.", ink(16, 56), 40.0)], &areas, 40.0) {
            take_number(&mut words, number);
        }
        let text: String = words.iter().flat_map(|word| &word.letters).map(|own| own.0).collect();
        assert_eq!(text, "12.e4");
    }

    #[test]
    fn a_word_in_a_line_of_text_is_not_read_again() {
        let blots: Vec<Blot> = (0..10).map(|index| ink(30 * index, 30 * index + 18)).collect();
        assert_eq!(doubtful_areas(&blots, &[], 20.0), []);
    }
}
