//! Finds rows of dots, as in `7. ........ Kt x Kt`. Tesseract would make words of them, and of the
//! move number before them.

use std::ops::Range;

use super::ink::Blot;

/// The width and height of a dot, as a share of a small letter's height.
const DOT_SIDES: Range<f64> = 0.12..0.55;
/// Tesseract reads the three dots of `7...Nf6` well enough.
const FEWEST_DOTS: usize = 4;

/// The dots of each row, from left to right. `small_letter` is a height in pixels.
pub(super) fn find_leaders(blots: &[Blot], small_letter: f64) -> Vec<Vec<Blot>> {
    let is_dot = |blot: &Blot| {
        let sides = [blot.width(), blot.height()];
        sides.iter().all(|&side| DOT_SIDES.contains(&(f64::from(side) / small_letter)))
    };
    let (mut dots, letters): (Vec<Blot>, Vec<Blot>) = blots.iter().copied().partition(is_dot);
    dots.sort_by_key(|dot| dot.left);
    let reach = small_letter as u32;
    let (mut open, mut rows): (Vec<Vec<Blot>>, Vec<Vec<Blot>>) = (Vec::new(), Vec::new());
    for &dot in &dots {
        let is_passed = |row: &mut Vec<Blot>| row[row.len() - 1].right + reach < dot.left;
        rows.extend(open.extract_if(.., is_passed));
        let is_level = |last: &Blot| last.bottom.abs_diff(dot.bottom) <= dot.height() / 2;
        match open.iter_mut().find(|row| row.last().is_some_and(is_level)) {
            Some(row) => row.push(dot),
            None => open.push(vec![dot]),
        }
    }
    rows.append(&mut open);
    dots.sort_by_key(|dot| dot.top);
    let is_clear = |row: &[Blot]| {
        let area = row[0].union(row[row.len() - 1]);
        let line =
            Blot { top: area.top.saturating_sub(reach), bottom: area.bottom + reach, ..area };
        let first = dots.partition_point(|dot| dot.top < line.top);
        let level = dots[first..].iter().take_while(|dot| dot.top < line.bottom);
        // A grey tint is many rows of dots, and the stops of `1.1.1.1.` have digits between them.
        level.filter(|&&dot| line.has_middle_of(dot)).count() < 2 * row.len()
            && !letters.iter().any(|&letter| line.has_middle_of(letter))
    };
    rows.retain(|row| row.len() >= FEWEST_DOTS && is_clear(row));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dots(count: u32, step: u32) -> Vec<Blot> {
        let dot = |left| Blot { left, top: 95, right: left + 5, bottom: 100 };
        (0..count).map(|index| dot(index * step)).collect()
    }

    #[test]
    fn a_leader_has_four_dots_with_nothing_round_them() {
        assert_eq!(find_leaders(&dots(8, 12), 20.0), [dots(8, 12)]);
        assert!(find_leaders(&dots(3, 12), 20.0).is_empty());
        assert!(find_leaders(&dots(8, 60), 20.0).is_empty());
        let lower = dots(8, 12).into_iter().map(|dot| Blot { top: 107, bottom: 112, ..dot });
        assert!(find_leaders(&[dots(8, 12), lower.collect()].concat(), 20.0).is_empty());
        let mut with_digit = dots(4, 24);
        with_digit.push(Blot { left: 32, top: 70, right: 44, bottom: 100 });
        assert!(find_leaders(&with_digit, 20.0).is_empty());
    }
}
