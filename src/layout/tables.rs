//! Lines whose words stand under each other, with gaps between, as a table.

use super::line::PageLine;
use super::word::{PlacedWord, SPACE};

/// A gap of this many ems parts cells, unless it only fills out a line of prose.
const WIDE: f64 = 0.9;

/// How exactly, in ems, words are set under each other.
const TOLERANCE: f64 = 0.03;

/// In ems from one baseline to the next.
/// Rows that line up cell for cell may be as far as the second.
const ROW_DISTANCE: f64 = 2.2;
const FARTHEST_ROW: f64 = 4.0;
/// Rows are at least this many times as far apart as the lines within a cell.
const ROW_SPACING: f64 = 1.3;
/// The rows of one table differ in size by less than this share.
const SAME_SIZE: f64 = 0.15;
/// A justified line is at least this wide and at most this far indented, in ems.
const NARROWEST_PROSE: f64 = 9.0;
const DEEPEST_INDENT: f64 = 3.0;
/// In such a line, a gap parts cells only if it is this many times the narrowest space.
const STRETCH: f64 = 2.5;
/// A full line is prose if it has so many words with letters, if at most one of so many spaces is
/// wide, and if none is so many ems wide.
const FEWEST_WORDS: usize = 3;
const SPACES_PER_GAP: usize = 4;
const WIDEST_IN_PROSE: f64 = 2.0;
/// So many rows above a line say where its cells would start.
const ROWS_COMPARED: usize = 3;
/// A row with no wide gap has at most this many words more than the one above.
const MORE_WORDS: usize = 4;

/// For each row and column, the words in it.
pub(crate) type Rows = Vec<Vec<Vec<PlacedWord>>>;

/// The index of each word that has a wide gap before it.
pub(super) fn cell_starts(line: &PageLine) -> Vec<usize> {
    let spaces = line.gaps().filter(|&gap| gap > SPACE);
    let is_justified = line.is_justified()
        && line.indent() < DEEPEST_INDENT
        && line.bounds.width() > NARROWEST_PROSE * line.size;
    // TeX leaves more room after a full stop.
    let least = if is_justified {
        WIDE.max(STRETCH * spaces.clone().fold(f64::MAX, f64::min))
    } else {
        WIDE
    };
    let starts: Vec<usize> =
        (1..).zip(line.gaps()).filter(|(_, gap)| *gap >= least).map(|(index, _)| index).collect();
    // Prose has a few wide gaps too: after a label such as `a)`, or where a typist has put two
    // spaces between the moves.
    let words = line.words.iter().filter(|word| word.text.contains(char::is_alphabetic));
    let is_prose = line.is_nearly_full()
        && words.count() >= FEWEST_WORDS
        && starts.len() * SPACES_PER_GAP <= spaces.clone().count()
        && spaces.clone().all(|gap| gap < WIDEST_IN_PROSE);
    if is_prose { Vec::new() } else { starts }
}

/// Whether `line` has a label, such as `No. 3:`, and then text that starts straight above or below
/// the start of `other`.
pub(super) fn has_label_beside(line: &PageLine, other: &PageLine) -> bool {
    tab_stops(line).next().is_some_and(|tab| (tab - other.bounds.x0).abs() < TOLERANCE * line.size)
}

/// Whether it starts with `a)` or the like, and then a tab.
pub(super) fn is_lettered(line: &PageLine) -> bool {
    matches!(line.words[0].text.as_bytes(), [b'a'..=b'z', b')'])
        && line.gaps().next().is_some_and(|gap| gap > WIDE / 2.0)
}

/// Where its words start that have more than a space before them.
fn tab_stops(line: &PageLine) -> impl Iterator<Item = f64> {
    line.words[1..]
        .iter()
        .zip(line.gaps())
        .filter(|(_, gap)| *gap > WIDE / 2.0)
        .map(|(word, _)| word.left)
}

/// Whether `next` may be the next row of a table that has `above`.
pub(super) fn goes_on(above: &[PageLine], next: &PageLine) -> bool {
    let (Some(first), Some(last)) = (above.first(), above.last()) else { return false };
    let distance = (next.baseline - last.baseline) / last.size;
    if !(0.0..FARTHEST_ROW).contains(&distance)
        || next.edges != last.edges
        || (last.size / next.size - 1.0).abs() >= SAME_SIZE
        || cell_starts(first).is_empty()
    {
        return false;
    }
    let starts: Vec<f64> = above
        .iter()
        .rev()
        .take(ROWS_COMPARED)
        .flat_map(|row| tab_stops(row).chain([row.words[0].left]))
        .collect();
    let is_aligned = |word: &&PlacedWord| {
        starts.iter().any(|start| (start - word.left).abs() < TOLERANCE * last.size)
    };
    let is_like_others = next.words.iter().filter(is_aligned).count() >= 2
        && next.words.len() <= last.words.len() + MORE_WORDS;
    let own_cells = cell_starts(next);
    if distance >= ROW_DISTANCE {
        let mut firsts = own_cells.iter().chain(&[0]).map(|&index| &next.words[index]);
        return own_cells.len() == cell_starts(first).len() && firsts.all(|word| is_aligned(&word));
    }
    // The second line of one cell may stand alone.
    let is_rest_of_cell = is_aligned(&&next.words[0]) && next.bounds.x0 > first.words[0].right;
    !own_cells.is_empty() || is_like_others || is_rest_of_cell
}

pub(crate) fn rows_of(lines: Vec<PageLine>) -> Rows {
    let tolerance = TOLERANCE * lines[0].size;
    let mut tabs: Vec<f64> = lines.iter().flat_map(tab_stops).collect();
    tabs.sort_by(f64::total_cmp);
    // A long entry leaves no gap before the next, which still starts where those of other rows do.
    let is_tab = |left: f64| {
        tabs.partition_point(|tab| *tab < left + tolerance)
            - tabs.partition_point(|tab| *tab < left - tolerance)
            >= (lines.len() / 4).max(2)
    };
    let cells_of = |line: &PageLine| {
        let (starts, mut cells) = (cell_starts(line), Vec::<Vec<PlacedWord>>::new());
        for (index, word) in line.words.iter().enumerate() {
            match cells.last_mut() {
                Some(cell) if !starts.contains(&index) && !is_tab(word.left) => {
                    cell.push(word.clone())
                }
                _ => cells.push(vec![word.clone()]),
            }
        }
        cells
    };
    let rows: Rows = lines.iter().map(cells_of).collect();
    let columns = columns_of(&rows);
    let spread = |row: Vec<Vec<PlacedWord>>| {
        let mut spread = vec![Vec::new(); columns.len()];
        for mut cell in row {
            let column = columns.partition_point(|column| column.1 < extent(&cell).0);
            spread[column.min(columns.len() - 1)].append(&mut cell);
        }
        spread
    };
    let mut joined: Rows = Vec::new();
    for (row, goes_on) in rows.into_iter().map(spread).zip(lines_that_go_on(&lines)) {
        match joined.last_mut().filter(|_| goes_on) {
            Some(above) => {
                for (cell, mut rest) in
                    above.iter_mut().zip(row).filter(|(_, rest)| !rest.is_empty())
                {
                    rest[0].is_spaced = true;
                    cell.append(&mut rest);
                }
            }
            None => joined.push(row),
        }
    }
    joined
}

/// For each line, whether it holds the rest of the cells above it. Such a line is set closer than
/// the rows are. One that starts with a digit is the next move of a score, however close it is.
fn lines_that_go_on(lines: &[PageLine]) -> Vec<bool> {
    let distances: Vec<f64> =
        lines.windows(2).map(|pair| pair[1].baseline - pair[0].baseline).collect();
    // The first row may be a header that stands apart.
    let between_rows = distances.iter().skip(1).copied().fold(0.0, f64::max);
    let goes_on = |(line, distance): (&PageLine, &f64)| {
        let text = line.text();
        let is_prose = !text.contains(|sign: char| sign.is_ascii_digit());
        is_prose && (distance * ROW_SPACING < between_rows || text.starts_with(char::is_lowercase))
    };
    [false].into_iter().chain(lines[1..].iter().zip(&distances).map(goes_on)).collect()
}

fn extent(cell: &[PlacedWord]) -> (f64, f64) {
    cell.iter().fold((f64::MAX, f64::MIN), |(left, right), word| {
        (left.min(word.left), right.max(word.right))
    })
}

/// The left and right edge of each column. Narrow cells come first, so that one which runs over
/// into the next column does not join the two.
fn columns_of(rows: &Rows) -> Vec<(f64, f64)> {
    let mut cells: Vec<(f64, f64)> = rows.iter().flatten().map(|cell| extent(cell)).collect();
    cells.sort_by(|one, other| (one.1 - one.0).total_cmp(&(other.1 - other.0)));
    let mut columns: Vec<(f64, f64)> = Vec::new();
    for (left, right) in cells {
        let first = columns.partition_point(|column| column.1 < left);
        match columns[first..].iter().take_while(|column| column.0 <= right).count() {
            0 => columns.insert(first, (left, right)),
            1 => columns[first] = (columns[first].0.min(left), columns[first].1.max(right)),
            _ => {}
        }
    }
    columns
}

/// Takes out the dots that lead the eye to a page number, which leaves a wide gap.
pub(super) fn drop_leaders(line: &mut PageLine) {
    const FEWEST_DOTS: usize = 3;
    part_at_leader(&mut line.words);
    let is_dots = |word: &PlacedWord| word.text.chars().all(|sign| matches!(sign, '.' | '·' | '…'));
    let Some((_, rest)) = line.words.split_last().filter(|(last, _)| {
        last.text.chars().all(|sign| sign.is_ascii_digit() || "ivx".contains(sign))
    }) else {
        return;
    };
    let start = rest.len() - rest.iter().rev().take_while(|word| is_dots(word)).count();
    if start > 0
        && rest[start - 1].text.contains(|sign: char| !sign.is_ascii_digit())
        && rest[start..].iter().map(|word| word.text.len()).sum::<usize>() >= FEWEST_DOTS
    {
        line.words.drain(start..line.words.len() - 1);
    }
}

/// Word sets the dots with no space at either end, so that `Pins......12` is one word.
fn part_at_leader(words: &mut Vec<PlacedWord>) {
    const LEADER: &str = ".......";
    let Some(last) = words.last() else { return };
    let Some(start) = last.text.find(LEADER) else { return };
    let end = last.text.len() - last.text[start..].trim_start_matches('.').len();
    let place =
        |at: usize| last.left + (last.right - last.left) * at as f64 / last.text.len() as f64;
    let parts: Vec<PlacedWord> = [0..start, start..end, end..last.text.len()]
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(|part| PlacedWord {
            left: place(part.start),
            right: place(part.end),
            is_spaced: last.is_spaced || part.start > 0,
            text: last.text[part].to_owned(),
            ..last.clone()
        })
        .collect();
    words.pop();
    words.extend(parts);
}
