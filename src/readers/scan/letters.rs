//! Makes letters in their places of the words that were recognised and the figurines between them.

use image::GrayImage;

use super::hocr::SeenWord;
use super::ink::{Blot, INK, stroke_width};
use crate::layout::Letter;

/// In pixels. Each word is followed by a space, unless it touches a figurine.
pub(super) fn letters_of(
    words: &[SeenWord],
    figurines: &[(Blot, char)],
    page: &GrayImage,
) -> Vec<Letter> {
    /// Bold strokes are this many times as thick as the usual ones, on a page with enough plain type.
    const BOLD: f64 = 1.22;
    let usual_size = median(&mut words.iter().map(|word| word.size).collect::<Vec<_>>());
    let strokes: Vec<f64> = words.iter().map(|word| stroke_width(page, word.area, INK)).collect();
    let mut sorted = strokes.clone();
    sorted.sort_by(f64::total_cmp);
    let plain_stroke = sorted.get(sorted.len() / 4).copied().unwrap_or_default();
    let (mut letters, mut waiting): (Vec<Letter>, _) = (Vec::new(), figurines.to_vec());
    for (word, stroke) in words.iter().zip(strokes).filter(|(word, _)| word.is_upright) {
        let size = evened(word.size, usual_size);
        let mut text: Vec<char> = word.text.chars().collect();
        let (mut left, mut right) = (f64::from(word.area.left), f64::from(word.area.right));
        let is_on_line = |blot: &Blot| (f64::from(blot.bottom) - word.baseline).abs() < size / 2.0;
        let ends_near = |blot: &Blot| (left - size / 2.5..right).contains(&f64::from(blot.right));
        let mut own: Vec<(Blot, char)> =
            waiting.extract_if(.., |(blot, _)| is_on_line(blot) && ends_near(blot)).collect();
        own.sort_by_key(|(blot, _)| std::cmp::Reverse(blot.left));
        for (blot, symbol) in own {
            // Tesseract may have read across the gap, as in `12.f3`, and the man comes after the dots.
            let is_inside = f64::from(blot.left) > left;
            let after_dots = text
                .iter()
                .rposition(|&own| own == '.')
                .filter(|&dot| is_inside && dot + 1 < text.len());
            let by_place = (f64::from(blot.left) - left) / (right - left) * text.len() as f64;
            text.insert(
                after_dots.map_or(by_place.ceil() as usize, |dot| dot + 1).min(text.len()),
                symbol,
            );
            left = left.min(blot.left.into());
        }
        // The man that a pawn becomes ends its word.
        if word.text.ends_with('=')
            && let Some(index) = waiting.iter().position(|(blot, _)| {
                is_on_line(blot) && (f64::from(blot.left) - right).abs() < size / 2.0
            })
        {
            let (blot, symbol) = waiting.remove(index);
            text.push(symbol);
            right = blot.right.into();
        }
        let look = usize::from(stroke > BOLD * plain_stroke * size / usual_size);
        let step = (right - left) / text.len() as f64;
        for (index, symbol) in text.into_iter().chain([' ']).enumerate() {
            let left = left + step * index as f64;
            let right = if symbol == ' ' { left } else { left + step };
            letters.push(Letter {
                symbol,
                left,
                right,
                baseline: word.baseline,
                size,
                look,
                degrees: 0,
                colour: Some([0; 3]),
            });
        }
    }
    for (blot, symbol) in waiting {
        let (left, right, baseline) = (blot.left.into(), blot.right.into(), blot.bottom.into());
        letters.push(Letter {
            symbol,
            left,
            right,
            baseline,
            size: usual_size,
            look: 0,
            degrees: 0,
            colour: Some([0; 3]),
        });
    }
    letters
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
