//! Finds the empty strips that part columns, and tells them from those between the cells
//! of a table.

use std::ops::Range;

use super::line::PageLine;
use super::placed::{Band, Placed, bounds_of, lines_in};

/// These are in ems.
const NARROWEST_GUTTER: f64 = 0.7;
const NARROWEST_COLUMN: f64 = 6.0;
const NARROWEST_PROSE: f64 = 9.0;
/// Columns are at least this high if they are all of their section, and else twice as high.
const LOWEST_COLUMN: f64 = 2.5;
/// No space in a line of prose is wider.
const WIDEST_SPACE: f64 = 1.5;
/// A line of prose fills this share of its column.
const FULL_LINE: f64 = 0.85;
/// Fewer words make no line of prose, and fewer lines show no pattern.
const FEW: usize = 3;
/// If this share of the lines on the right is level with one on the left, they may be rows.
const LEVEL_SHARE: f64 = 0.7;
/// In points.
const LEVEL: f64 = 0.5;
/// A board may stick out of its column by this share of its width.
const OVERHANG: f64 = 0.15;
/// With this many words on each side of a figure, the text flows around it.
const WORDS_AROUND: usize = 12;

/// A strip with nothing in it, through some bands.
pub(super) struct Gutter {
    pub(super) bands: Range<usize>,
    left: f64,
    pub(super) right: f64,
}

impl Gutter {
    pub(super) fn has_on_its_left(&self, placed: &Placed) -> bool {
        placed.bounds.center().x < self.right
    }
}

/// A stretch across the page, from its left end to its right.
type Strip = (f64, f64);

/// The tallest of the strips that part columns.
pub(super) fn best_gutter(bands: &[Band], em: f64) -> Option<Gutter> {
    /// A strip may narrow a little on its way down the page.
    const NARROWING: f64 = 0.9;
    let width = NARROWEST_GUTTER * em;
    let free: Vec<Vec<Strip>> = bands.iter().map(|band| free_strips(band, width)).collect();
    let mut gutters: Vec<Gutter> = Vec::new();
    for (index, strips) in free.iter().enumerate() {
        // Each gap is followed from its right edge, at which the lines of a column all start.
        for &(_, right) in strips.iter().filter(|strip| strip.1 < f64::MAX) {
            let probe = right - width / 2.0;
            let is_known = |known: &Gutter| {
                known.bands.contains(&index) && (known.left..known.right).contains(&probe)
            };
            if !gutters.iter().any(is_known) {
                gutters.push(gutter_through(&free, index, probe, width / 4.0));
            }
        }
    }
    gutters.retain(|gutter| {
        !gutter.bands.is_empty()
            && gutter.right - gutter.left >= NARROWING * width
            && gutter.left > f64::MIN
    });
    let height = |gutter: &Gutter| {
        bounds_of(&bands[gutter.bands.end - 1]).y1 - bands[gutter.bands.start][0].bounds.y0
    };
    gutters.sort_by(|one, other| {
        let by_width = (other.right - other.left).total_cmp(&(one.right - one.left));
        height(other).total_cmp(&height(one)).then(by_width)
    });
    gutters.into_iter().find(|gutter| parts_columns(gutter, bands, em))
}

/// The strip that goes up and down from the band at `index`, with `clearance` on each side of `x`.
fn gutter_through(free: &[Vec<Strip>], index: usize, x: f64, clearance: f64) -> Gutter {
    let around = |index: usize| {
        free[index].iter().find(|(left, right)| left + clearance <= x && x + clearance <= *right)
    };
    let start = index - (0..index).rev().map_while(around).count();
    let mut gutter = Gutter { bands: start..start, left: f64::MIN, right: f64::MAX };
    for &(left, right) in (start..free.len()).map_while(around) {
        gutter.bands.end += 1;
        gutter.left = gutter.left.max(left);
        gutter.right = gutter.right.min(right);
    }
    gutter
}

/// The gaps in a band that are at least `width` wide, with those at either end.
fn free_strips(band: &Band, width: f64) -> Vec<Strip> {
    let mut spans: Vec<Strip> = band.iter().filter_map(|placed| blocked_by(placed, band)).collect();
    spans.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut strips, mut left) = (Vec::new(), f64::MIN);
    for (start, end) in spans {
        strips.extend((start - left >= width).then_some((left, start)));
        left = left.max(end);
    }
    strips.push((left, f64::MAX));
    strips
}

/// Where no gutter can pass something. It passes behind a board that two columns flow around.
fn blocked_by(placed: &Placed, band: &Band) -> Option<Strip> {
    let own = placed.bounds;
    if !placed.is_figure() {
        return Some((own.x0, own.x1));
    }
    let words = || {
        band.iter()
            .filter_map(Placed::word)
            .filter(|word| (own.y0..own.y1).contains(&word.baseline))
    };
    let on_left = words().filter(|word| word.right < own.x0).count();
    let on_right = words().filter(|word| word.left > own.x1).count();
    let overhang = OVERHANG * own.width();
    (on_left.min(on_right) < WORDS_AROUND).then_some((own.x0 + overhang, own.x1 - overhang))
}

fn parts_columns(gutter: &Gutter, bands: &[Band], em: f64) -> bool {
    let all = bands[gutter.bands.clone()].iter().flatten();
    let (left, right): (Vec<&Placed>, Vec<&Placed>) =
        all.clone().partition(|own| gutter.has_on_its_left(own));
    if left.is_empty() || right.is_empty() {
        return false;
    }
    let [left_width, right_width] =
        [&left, &right].map(|side| bounds_of(side.iter().copied()).width() / em);
    // The numbers of a score are no column, even where a board follows the score.
    let is_level = |own: &&Placed| {
        right
            .iter()
            .any(|other| !other.is_figure() && (other.bounds.y1 - own.bounds.y1).abs() < em / 2.0)
    };
    if left_width < NARROWEST_COLUMN
        && !left.iter().any(|own| own.is_figure())
        && left.iter().all(is_level)
    {
        return false;
    }
    if all.clone().any(Placed::is_figure) {
        return true;
    }
    let lowest =
        if gutter.bands.len() == bands.len() { LOWEST_COLUMN } else { 2.0 * LOWEST_COLUMN };
    if left_width < NARROWEST_COLUMN || bounds_of(all).height() < lowest * em {
        return false;
    }
    let is_drawn_after = left.iter().filter_map(|own| own.order()).max()
        < right.iter().filter_map(|own| own.order()).min();
    let (left, right) = (lines_in(left), lines_in(right));
    let is_level =
        |line: &&PageLine| left.iter().any(|other| (other.baseline - line.baseline).abs() < LEVEL);
    let are_rows = right.iter().filter(is_level).count() as f64 >= LEVEL_SHARE * right.len() as f64;
    (right_width >= NARROWEST_COLUMN || is_drawn_after)
        && !are_counted_across(&left, &right)
        && (is_prose(&left, left_width, em)
            || is_prose(&right, right_width, em)
            || is_counted(&left) && is_counted(&right)
            || !are_rows && right.len() >= FEW)
}

/// `width` is that of their column, in ems.
fn is_prose(lines: &[PageLine], width: f64, em: f64) -> bool {
    /// One line in so many is full at least, even where paragraphs are short.
    const FULL_LINES: usize = 4;
    let is_full = |line: &&PageLine| {
        line.bounds.width() > FULL_LINE * width * em
            && line.words.len() >= FEW
            && line.gaps().all(|gap| gap < WIDEST_SPACE)
    };
    width >= NARROWEST_PROSE
        && lines.iter().filter(is_full).count() >= (lines.len() / FULL_LINES).max(FEW)
        && !lines.iter().any(|line| line.text().ends_with(". . . ."))
}

/// Whether most lines start with a number, as those of a score or of solutions do.
fn is_counted(lines: &[PageLine]) -> bool {
    let is_entry = |line: &&PageLine| {
        line.words[0].text.starts_with(|first: char| first.is_ascii_digit())
            && line.words[1..].iter().any(|word| word.text.contains(char::is_alphabetic))
    };
    lines.len() >= FEW && lines.iter().filter(is_entry).count() * 2 > lines.len()
}

/// Whether the numbers run along the rows, as when the spaces in `6.bxc3 b6 7.Qg4 Nf5` and in the
/// next lines of a justified paragraph happen to stand under each other.
fn are_counted_across(left: &[PageLine], right: &[PageLine]) -> bool {
    let number = |line: &PageLine| {
        line.words[0].text.split(|own: char| !own.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    let is_between = |(rows, beside): &(&[PageLine], &PageLine)| {
        let numbers = [&rows[0], beside, &rows[1]].map(number);
        let [Some(first), Some(second), Some(third)] = numbers else { return false };
        first < second && second < third
    };
    let count = left.windows(2).zip(right).filter(is_between).count();
    count >= 2 && 2 * count >= left.len()
}
