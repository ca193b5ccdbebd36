//! Finds the rows and cells of a CSV or TSV in its bytes, so that they can be copied as they are.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr3, memrchr};

use crate::limits::MEGABYTE;

/// A quotation mark that is not closed within so many bytes is taken for an ordinary sign.
const LONGEST_QUOTED_CELL: usize = MEGABYTE;

/// Some bytes of a table, which start at the start of a row.
#[derive(Clone, Copy)]
pub(super) struct TableBytes<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) separator: u8,
    /// Whether they end at the end of a row. If not, the file goes on after them.
    pub(super) is_complete: bool,
}

/// Where the parts of one row are. It is filled again for each row, to spare an allocation.
#[derive(Debug, Clone, Default)]
pub(super) struct TableRow {
    /// Each cell, with any quotation marks around it.
    pub(super) cells: Vec<Range<usize>>,
    /// The row without its line end.
    pub(super) content: Range<usize>,
    /// Where the next row starts.
    pub(super) next: usize,
}

impl<'a> TableBytes<'a> {
    /// Fills `row` with the row after it. Returns false if there is no whole one.
    pub(super) fn advance(self, row: &mut TableRow) -> bool {
        let start = row.next;
        if start == self.bytes.len() {
            return false;
        }
        row.cells.clear();
        let mut cell_start = start;
        loop {
            let Some(end) = self.cell_end(cell_start) else { return false };
            row.cells.push(cell_start..end);
            let line_end_length = match &self.bytes[end..] {
                [sign, ..] if *sign == self.separator => {
                    cell_start = end + 1;
                    continue;
                }
                [b'\r', b'\n', ..] => 2,
                [b'\r'] if !self.is_complete => return false,
                [] => 0,
                _ => 1,
            };
            row.content = start..end;
            row.next = end + line_end_length;
            return true;
        }
    }

    /// The length of all the whole rows.
    pub(super) fn whole_length(self) -> usize {
        if self.is_complete {
            return self.bytes.len();
        }
        if memchr(b'"', self.bytes).is_none()
            && let Some(line_end) = memrchr(b'\n', self.bytes)
        {
            return line_end + 1;
        }
        let mut row = TableRow::default();
        while self.advance(&mut row) {}
        row.next
    }

    /// Where the cell that starts at `start` ends, unless more bytes are needed to tell.
    fn cell_end(self, start: usize) -> Option<usize> {
        let rest = &self.bytes[start..];
        if rest.first() == Some(&b'"') {
            let window = &rest[..rest.len().min(LONGEST_QUOTED_CELL)];
            let may_go_on = !self.is_complete && rest.len() <= LONGEST_QUOTED_CELL;
            match quoted_length(window).map(|length| (length, rest.get(length))) {
                None | Some((_, None)) if may_go_on => return None,
                Some((length, None)) => return Some(start + length),
                Some((length, Some(next))) if [self.separator, b'\r', b'\n'].contains(next) => {
                    return Some(start + length);
                }
                // A stray quotation mark must not swallow the rows after it.
                _ => {}
            }
        }
        match memchr3(self.separator, b'\r', b'\n', rest) {
            Some(length) => Some(start + length),
            None => self.is_complete.then_some(self.bytes.len()),
        }
    }

    pub(super) fn is_quoted(self, cell: &Range<usize>) -> bool {
        matches!(&self.bytes[cell.clone()], [b'"', .., b'"'])
    }

    /// What a cell holds, without its quoting and the space around it.
    pub(super) fn value(self, cell: &Range<usize>) -> Cow<'a, [u8]> {
        let written = self.bytes[cell.clone()].trim_ascii();
        let [b'"', inner @ .., b'"'] = written else { return written.into() };
        if memchr(b'"', inner).is_none() {
            return inner.trim_ascii().into();
        }
        let mut value = inner.trim_ascii().to_vec();
        let mut is_first_of_pair = false;
        value.retain(|&byte| {
            is_first_of_pair = byte == b'"' && !is_first_of_pair;
            !is_first_of_pair
        });
        value.into()
    }
}

/// The length of the quoted text that starts `bytes`, in which `""` stands for a quotation mark.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut length = 1;
    loop {
        length += memchr(b'"', &bytes[length..])? + 1;
        if bytes.get(length) != Some(&b'"') {
            return Some(length);
        }
        length += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str, is_complete: bool) -> TableBytes<'_> {
        TableBytes { bytes: text.as_bytes(), separator: b',', is_complete }
    }

    #[test]
    fn quoted_cells_hold_anything_and_a_stray_mark_holds_nothing() {
        let table = table("a,\"b,\r\n\"\"c\"\"\"\r\n\"d,e\nf,\"g\"", true);
        let (mut row, mut rows) = (TableRow::default(), Vec::new());
        while table.advance(&mut row) {
            let values = row.cells.iter().map(|cell| table.value(cell).into_owned());
            rows.push(Vec::from_iter(values.map(|value| String::from_utf8(value).unwrap())));
        }
        assert_eq!(rows, [["a", "b,\r\n\"c\""], ["\"d", "e"], ["f", "g"]]);
    }

    #[test]
    fn no_cut_parts_a_row() {
        let text = "a,\"b\n\"\"c\"\r\nd,e\n";
        for length in 0..text.len() {
            let expected = if length < 11 { 0 } else { 11 };
            assert_eq!(table(&text[..length], false).whole_length(), expected, "{length}");
        }
    }
}
