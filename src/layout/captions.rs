//! Gives figures the words that stand with them.
//!
//! Text also goes on under a diagram, and bold moves there are the game's own. So a caption there
//! is not bold. It is centred, unless figures side by side each have one, or the figure stands
//! beside its text.

use kurbo::Rect;

use super::line::{PageLine, lines_of};
use super::sheet::Sheet;

const MOST_LINES: usize = 3;
const MOST_LINES_ABOVE: usize = 2;
/// A caption is narrower than this share of its figure, unless it is centred.
const SHORT: f64 = 0.8;
/// The rest are in ems. A caption starts this near its figure, and ends within the second.
const NEAR: f64 = 1.6;
const FARTHEST: f64 = 8.0;
/// It may stick out at the sides by this much.
const OVERHANG: f64 = 1.5;
/// Figures in a column are no further apart, and overlap sideways by at least the second.
const COLUMN_GAP: f64 = 6.0;
const COLUMN_OVERLAP: f64 = 2.0;
/// From one baseline to the next, within a caption.
const LEADING: f64 = 1.4;
/// A word this near the end of a line, and this far inside its height, goes on with it.
const WIDE_SPACE: f64 = 0.6;
const INSET: f64 = 0.3;

pub(super) fn attach_captions(sheet: &mut Sheet, em: f64) {
    let all: Vec<Rect> = sheet.figures.iter().map(|figure| figure.bounds).collect();
    for is_above in [true, false] {
        let found: Vec<Vec<PageLine>> =
            all.iter().map(|&figure| lines_next_to(sheet, figure, &all, is_above, em)).collect();
        // Where the last of several figures in a column has no line below it,
        // their lines are above them.
        let is_over = |one: Rect, other: &Rect| {
            (one.center().x - other.center().x).abs() < em
                && (0.0..COLUMN_GAP * em).contains(&(other.y0 - one.y1))
        };
        let ends_bare = all
            .iter()
            .zip(&found)
            .any(|(last, lines)| lines.is_empty() && all.iter().any(|&above| is_over(above, last)));
        for (index, lines) in found.iter().enumerate() {
            let figure = all[index];
            let is_twin = |(other, lines): (&Rect, &Vec<PageLine>)| {
                *other != figure && (other.y0 - figure.y0).abs() < em / 2.0 && !lines.is_empty()
            };
            let is_centred = |line: &PageLine| {
                (line.bounds.center().x - figure.center().x).abs() < em && !line.is_bold()
            };
            let is_short = |line: &PageLine| {
                line.bounds.width() < SHORT * figure.width() && (is_above || !line.is_bold())
            };
            let has_twin = all.iter().zip(&found).any(is_twin)
                && (lines.iter().all(is_short) || lines.iter().all(is_centred));
            let is_title_of_next = ends_bare && all.iter().any(|next| is_over(figure, next));
            if has_twin
                || !is_above && is_note_beside_text(sheet, figure, lines)
                || !is_title_of_next
                    && !is_above
                    && lines.iter().all(is_centred)
                    && lines.iter().any(is_short)
            {
                let words = lines.iter().flat_map(|line| &line.words);
                sheet.words.retain(|word| !words.clone().any(|own| own.order == word.order));
                sheet.figures[index].caption.extend(words.cloned());
            }
        }
    }
}

/// Whether the file goes on, after the `lines` under a figure, with text that is beside the figure.
/// The lines then share a cell with it, and are no part of any column.
fn is_note_beside_text(sheet: &Sheet, figure: Rect, lines: &[PageLine]) -> bool {
    let Some(last) = lines.iter().flat_map(|line| &line.words).map(|word| word.order).max() else {
        return false;
    };
    let next = sheet.words.iter().filter(|word| word.order > last).min_by_key(|word| word.order);
    !lines.iter().any(PageLine::is_bold)
        && next.is_some_and(|word| {
            word.left > figure.x1 && (figure.y0..figure.center().y).contains(&word.baseline)
        })
}

/// The few lines right above or below a figure that stand apart from all other text, from the top.
fn lines_next_to(
    sheet: &Sheet,
    figure: Rect,
    all: &[Rect],
    is_above: bool,
    em: f64,
) -> Vec<PageLine> {
    let away = |bounds: Rect| if is_above { figure.y0 - bounds.y1 } else { bounds.y0 - figure.y1 };
    let span = figure.inflate(OVERHANG * em, 0.0);
    let is_in_span = |bounds: Rect| bounds.x1 > span.x0 && bounds.x0 < span.x1;
    let is_nearest = |bounds: Rect| {
        all.iter().all(|other| {
            *other == figure
                || (other.y0 - figure.y0).abs() > em
                || (other.center().x - bounds.center().x).abs()
                    > (figure.center().x - bounds.center().x).abs()
        })
    };
    let next_figure = all
        .iter()
        .filter(|other| is_in_span(other.inflate(-COLUMN_OVERLAP * em, 0.0)) && away(**other) > -em)
        .map(|other| away(*other))
        .fold(f64::MAX, f64::min);
    // What is between two figures goes with the nearer.
    let reach =
        (FARTHEST * em).min(if is_above { next_figure / 2.0 - em / 2.0 } else { next_figure });
    let near = sheet.words.iter().filter(|word| {
        is_in_span(word.bounds())
            && is_nearest(word.bounds())
            && (-em..reach).contains(&away(word.bounds()))
    });
    let mut lines = lines_of(near.cloned().collect());
    if is_above {
        lines.reverse();
    }
    let is_apart =
        |pair: &[PageLine]| (pair[1].baseline - pair[0].baseline).abs() > LEADING * pair[0].size;
    lines.truncate(lines.windows(2).position(is_apart).map_or(lines.len(), |last| last + 1));
    let goes_on = |line: &PageLine| {
        let reach = line.bounds.inflate(WIDE_SPACE * em, -INSET * line.size);
        sheet.words.iter().filter(|word| word.bounds().overlaps(reach)).count() > line.words.len()
    };

    let is_near = lines.first().is_some_and(|first| away(first.bounds) < NEAR * em);
    if !is_near
        || lines.len() > if is_above { MOST_LINES_ABOVE } else { MOST_LINES }
        || lines.iter().any(goes_on)
    {
        lines.clear();
    }
    lines.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    lines
}
