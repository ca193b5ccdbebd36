//! Exercises side by side. Each is a panel: a title, its board and its question, which stay
//! together whatever the order in which they were drawn.

use std::ops::Range;

use kurbo::Rect;

use super::placed::{Band, CLEAR_GAP, Placed, bounds_of, gap_between, lines_in};

/// In ems. A wider gap parts a row of panels from what is above or below it.
const WIDEST_GAP: f64 = 2.5;
/// The question of one panel and the title of the next have no more lines than this together. More
/// are a column of text.
const MOST_LINES: usize = 10;

/// The bands of each row of panels, from the top.
pub(super) fn panel_rows(bands: &[Band], em: f64) -> Vec<Range<usize>> {
    let mut rows: Vec<Range<usize>> = Vec::new();
    for index in 0..bands.len() {
        let Some(gap) = gap_between_figures(&bands[index]) else { continue };
        // A long question may run on under the gap, nearly up to the start of the next panel.
        let divide = gap.x1 - gap.width() / 4.0;
        let belongs = |band: usize, nearer: usize| {
            let crosses =
                |own: &Placed| own.is_figure() || (own.bounds.x0..own.bounds.x1).contains(&divide);
            !bands[band].iter().any(crosses)
                && gap_between(&bands[band.min(nearer)], &bands[band.max(nearer)]) < WIDEST_GAP * em
        };
        let above = (0..index).rev().take_while(|&band| belongs(band, band + 1)).count();
        let below = (index + 1..bands.len()).take_while(|&band| belongs(band, band - 1)).count();
        let end = (index + 1..=index + below)
            .find(|&band| follows_both_panels(&bands[index..band], &bands[band], divide, em))
            .unwrap_or(index + below + 1);
        let mut row = index - above..end;
        if above.max(below) > MOST_LINES
            || are_columns(bands, &row, divide)
            || has_boards_in_columns(bands, index, em)
        {
            continue;
        }
        // The lines between two rows are parted at their widest gap, or else are titles.
        if let Some(last) = rows.last_mut().filter(|last| last.end > row.start) {
            let gap_before = |band: &usize| gap_between(&bands[band - 1], &bands[*band]);
            let cuts = (row.start..=last.end).rev();
            row.start = cuts
                .max_by(|one, other| gap_before(one).total_cmp(&gap_before(other)))
                .unwrap_or(index);
            last.end = row.start;
        }
        rows.push(row);
    }
    rows
}

/// Whether a band under the left panel is the text that goes on after the whole row, as the short
/// line `2. Nf3 d6` is under the two boards of move 1. It has nothing beside it, it goes on with no
/// text above it, and the file draws it after the right panel.
fn follows_both_panels(row: &[Band], band: &Band, divide: f64, em: f64) -> bool {
    let is_on_left = |own: &Placed| own.bounds.x0 < divide;
    let (left, right): (Vec<_>, Vec<_>) = row.iter().flatten().partition(|own| is_on_left(own));
    let top = bounds_of(band).y0;
    let is_just_above = |own: &&Placed| !own.is_figure() && top - own.bounds.y1 < CLEAR_GAP * em;
    let right_end = right.iter().filter_map(|own| own.order()).max();
    band.iter().all(is_on_left)
        && !left.iter().any(is_just_above)
        && right_end < band.iter().filter_map(Placed::order).min()
}

/// The gap between the first two figures of a band, if they are level with each other.
fn gap_between_figures(band: &Band) -> Option<Rect> {
    /// The tops of boards in a row differ by less than this share of their height.
    const LEVEL: f64 = 0.25;
    let mut figures: Vec<_> =
        band.iter().filter(|own| own.is_figure()).map(|own| own.bounds).collect();
    figures.sort_by(|one, other| one.x0.total_cmp(&other.x0));
    let [first, second, ..] = figures[..] else { return None };
    let is_one_row = bounds_of(band).height() < (1.0 + 2.0 * LEVEL) * first.height();
    let gap = Rect::new(first.x1, first.y0, second.x0, first.y1);
    ((first.y0 - second.y0).abs() < LEVEL * first.height() && is_one_row).then_some(gap)
}

/// Whether the band at `index` has a board in each of two columns of text.
pub(super) fn has_boards_in_columns(bands: &[Band], index: usize, em: f64) -> bool {
    let Some(gap) = gap_between_figures(&bands[index]) else { return false };
    // If boards stand at the left of their columns, the gutter is just beside the second.
    [gap.center().x, gap.x1 - em / 2.0]
        .into_iter()
        .any(|divide| is_amid_long_text(bands, index, divide))
}

/// Whether either side has, above or below the band at `index` and before anything crosses the
/// divide, more lines than the question of one panel and the title of the next. A magazine's two
/// columns may have level boards.
fn is_amid_long_text(bands: &[Band], index: usize, divide: f64) -> bool {
    let crosses = |own: &Placed| (own.bounds.x0..own.bounds.x1).contains(&divide);
    let is_parted = |band: &&Band| !band.iter().any(crosses);
    let above = bands[..index].iter().rev().take_while(is_parted);
    let parted = above.chain(bands[index..].iter().take_while(is_parted)).flatten();
    let (left, right): (Vec<_>, Vec<_>) = parted.partition(|own| own.bounds.x0 < divide);
    [left, right].into_iter().any(|mut side| {
        side.sort_by(|one, other| one.bounds.y0.total_cmp(&other.bounds.y0));
        let mut texts = side.split(|own| own.is_figure());
        texts.any(|text| lines_in(text.iter().copied()).len() > MOST_LINES)
    })
}

/// Whether the page goes on down its left column before it comes to the right one. Its boards are
/// then level only by chance.
fn are_columns(bands: &[Band], row: &Range<usize>, divide: f64) -> bool {
    let orders = |range: Range<usize>, is_left: bool| {
        let all =
            bands[range].iter().flatten().filter(move |own| (own.bounds.x0 < divide) == is_left);
        all.filter_map(Placed::order)
    };
    let left_below = orders(row.end..bands.len(), true).min();
    let right_above = orders(row.start.saturating_sub(1)..row.start, false).max();
    let (own_left, own_right) = (orders(row.clone(), true).max(), orders(row.clone(), false).min());
    own_left < own_right
        && (left_below.is_some() && own_left < left_below && left_below < own_right
            || own_left < right_above && right_above < own_right)
}
