//! Tells from the first rows of a table how it is laid out, and which columns hold positions.

use super::rows::{TableBytes, TableRow};
use crate::games::records::is_position;

/// In the order in which they are preferred where several fit.
const SEPARATORS: [u8; 4] = *b",\t;|";

/// A column with one of these words in its name holds positions, even if its first cells are empty.
const NOTATIONS: [&str; 3] = ["fen", "epd", "rotn"];

#[derive(Debug)]
pub(super) struct TableShape {
    pub(super) separator: u8,
    /// How many cells the widest row has. The new cells come after these.
    pub(super) width: usize,
    /// The index of each column of positions.
    pub(super) position_columns: Vec<usize>,
    /// The names of the columns. Empty if there is no header.
    pub(super) names: Vec<String>,
    /// The offset of the header, or else of the first record. What comes before is only copied.
    pub(super) start: usize,
}

/// A row of the sample, with its offset and what its cells hold.
struct SampleRow {
    start: usize,
    values: Vec<String>,
}

impl TableShape {
    /// `None` if no column holds positions. `head` is the start of the table.
    pub(super) fn of(head: TableBytes<'_>, decode: impl Fn(&[u8]) -> String) -> Option<Self> {
        let stated = match head.bytes {
            [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => Some(*separator),
            _ => None,
        };
        let mut best: Option<(usize, u8, Vec<SampleRow>)> = None;
        for separator in stated.into_iter().chain([head.separator]).chain(SEPARATORS) {
            let rows = sample(TableBytes { separator, ..head }, &decode);
            let count =
                rows.iter().flat_map(|row| &row.values).filter(|own| is_position(own)).count();
            if best.as_ref().is_none_or(|(most, ..)| count > *most) {
                best = Some((count, separator, rows));
            }
        }
        let (_, separator, rows) = best?;
        let first = rows.iter().position(|row| row.values.iter().any(|own| is_position(own)))?;
        let main = rows[first].values.iter().position(|own| is_position(own))?;
        let header = header_index(&rows[..first], main, rows[first].values.len());
        let names = header.map(|index| rows[index].values.clone()).unwrap_or_default();
        // With no header, a row above that is as wide as the first sound one is a bad record.
        let is_as_wide = |row: &SampleRow| row.values.len() == rows[first].values.len();
        let start = header.or(rows[..first].iter().position(is_as_wide)).unwrap_or(first);
        let width = rows[start..].iter().map(|row| row.values.len()).max()?;
        let holds_positions = |&column: &usize| {
            let cells = rows[first..].iter().filter_map(|row| row.values.get(column));
            let filled = Vec::from_iter(cells.filter(|value| !value.is_empty()));
            let positions = filled.iter().filter(|value| is_position(value)).count();
            let is_named = names.get(column).is_some_and(|name| names_notation(name));
            column == main
                || is_named && (positions > 0 || filled.is_empty())
                || positions > 0 && 2 * positions >= filled.len()
        };
        let position_columns = (0..width).filter(holds_positions).collect();
        Some(Self { separator, width, position_columns, names, start: rows[start].start })
    }

    /// The name of each new column. Each starts with `label`, so that none can be a formula.
    pub(super) fn new_names(&self, label: &str) -> Vec<String> {
        let mut all = self.names.clone();
        for &column in &self.position_columns {
            let source = self.names.get(column).map_or("", String::as_str);
            let words = source.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
            let source = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            let wanted = if self.position_columns.len() == 1 || source.is_empty() {
                label.to_owned()
            } else {
                format!("{label} of {source}")
            };
            let (mut name, mut number) = (wanted.clone(), 1);
            while all.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
                number += 1;
                name = format!("{wanted} {number}");
            }
            all.push(name);
        }
        all.split_off(self.names.len())
    }
}

fn sample(head: TableBytes<'_>, decode: impl Fn(&[u8]) -> String) -> Vec<SampleRow> {
    const SAMPLE_ROWS: usize = 1000;
    let (mut row, mut rows) = (TableRow::default(), Vec::new());
    while rows.len() < SAMPLE_ROWS && head.advance(&mut row) {
        let values = row.cells.iter().map(|cell| decode(&head.value(cell))).collect();
        rows.push(SampleRow { start: row.content.start, values });
    }
    if rows.first().is_some_and(|first| first.values[0].starts_with("sep=")) {
        rows.remove(0);
    }
    rows
}

/// Which of the rows above the first position is the header, as opposed to a title or a bad record.
fn header_index(above: &[SampleRow], column: usize, width: usize) -> Option<usize> {
    let names_positions = |row: &SampleRow| {
        let is_named =
            |name: &String| names_notation(name) || name.eq_ignore_ascii_case("position");
        row.values.len() >= width.min(2) && row.values.get(column).is_some_and(is_named)
    };
    let is_full = |row: &SampleRow| {
        let is_name = |name: &String| name.contains(char::is_alphabetic);
        row.values.len() >= width
            && row.values[..width].iter().all(is_name)
            && !row.values[column].contains('/')
    };
    above.iter().position(names_positions).or_else(|| above.iter().position(is_full))
}

fn names_notation(name: &str) -> bool {
    let is_notation = |word: &str| NOTATIONS.iter().any(|own| own.eq_ignore_ascii_case(word));
    name.split(|sign: char| !sign.is_alphabetic()).any(is_notation)
}
