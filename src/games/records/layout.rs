//! How a list of positions is laid out, and where each of its records starts and ends.

use std::ops::Range;

use crate::book::difference;
use crate::chess::{GivenPosition, fen_length, placement_length};
use crate::rotn;
use crate::source::{is_blank, line_end, lines_with_offsets};

/// How many lines from the start of a file decide its layout.
const SAMPLE_LINES: usize = 40;

/// How the positions of a file are laid out.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    pub(super) table: Option<Columns>,
    /// The number of the first line that holds a record, after any title rows and header.
    pub(super) first_record_line: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Columns {
    pub(super) separator: u8,
    /// The first column of positions, which may be FEN or ROTN, and any others.
    pub(super) fen: usize,
    pub(super) more_positions: Vec<usize>,
    pub(super) is_rotn: bool,
    /// Empty when there is no header.
    pub(super) names: Vec<String>,
    /// In Lichess's puzzles, the first move is the opponent's and leads to the puzzle.
    pub(super) is_lichess: bool,
}

impl Layout {
    /// The layout of a file that starts with `head`.
    pub(crate) fn of(head: &str) -> Self {
        // Each row with the number of its first line. A quoted field may hold line ends.
        let mut rows: Vec<(usize, &str)> = Vec::new();
        let mut done = 0;
        for ((at, line), number) in lines_with_offsets(head).zip(1..).take(SAMPLE_LINES) {
            if at >= done {
                done = at + row_length(&head[at..], line);
                rows.push((number, &head[at..done]));
            }
        }
        let lines: Vec<&str> = rows.iter().map(|(_, row)| *row).collect();
        let found = lines.iter().enumerate().find_map(|(index, line)| {
            let holds_position = |field: &String| is_position(field);
            let split = |separator| {
                Some((separator, fields(line, separator))).filter(|(_, all)| all.len() > 1)
            };
            let columns =
                b"\t,;|".iter().copied().filter_map(split).find_map(|(separator, all)| {
                    Some((separator, all.iter().position(holds_position)?, all.len()))
                });
            (columns.is_some() || fen_start(line).is_some()).then_some((index, columns))
        });
        let Some((index, Some((separator, fen, width)))) = found else { return Self::default() };
        // A row of units or of translations may stand between the header and the records.
        let above = lines[..index].iter().rev().map(|line| fields(line, separator));
        let headers: Vec<_> =
            above.filter(|names| names.len() > fen.max(1) && !names[fen].contains('/')).collect();
        let names_fen = |names: &&Vec<String>| {
            ["fen", "epd", "rotn", "position"]
                .iter()
                .any(|name| names[fen].eq_ignore_ascii_case(name))
        };
        let is_full = |names: &&Vec<String>| names.iter().all(|name| !name.is_empty());
        let header = (headers.iter().rfind(names_fen))
            .or(headers.iter().rfind(is_full).filter(|names| names.len() == width))
            .or(headers.first());
        let names = header.cloned().unwrap_or_default();
        let first = fields(lines[index], separator);
        let is_lichess = match names.first() {
            Some(first) => first.eq_ignore_ascii_case("PuzzleId"),
            None => fen == 1 && width > 8 && first[8].contains("lichess.org"),
        };
        let lichess_names = "PuzzleId FEN Moves Rating RatingDeviation Popularity NbPlays Themes \
            GameUrl OpeningTags";
        let names = if is_lichess && names.is_empty() {
            lichess_names.split(' ').map(str::to_owned).collect()
        } else {
            names
        };
        let records = Vec::from_iter(lines[index..].iter().map(|line| fields(line, separator)));
        let more_positions = (0..width.max(names.len()))
            .filter(|&column| column != fen && has_other_positions(&records, column, fen))
            .collect();
        let is_rotn = is_descriptor(&first[fen]);
        Self {
            table: Some(Columns { separator, fen, more_positions, is_rotn, names, is_lichess }),
            first_record_line: rows[index].0,
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        self.table.is_some()
    }

    /// Whether most lines of `head` are records, so that it is a list and not a manuscript.
    pub(crate) fn fits(head: &str) -> bool {
        let head = head.trim_start_matches(is_blank);
        let lines =
            head.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let sample: Vec<&str> = lines.take(SAMPLE_LINES).collect();
        let has_position = |line: &&&str| {
            !line.starts_with('[') && (fen_start(line).is_some() || has_rotn_cell(line))
        };
        let records = sample.iter().filter(has_position).count();
        sample
            .first()
            .is_some_and(|first| head.find(first).is_some_and(|at| rotn::starts_block(&head[at..])))
            || (records > 0 && records * 2 >= sample.len())
    }

    /// Where `text` may be cut without parting a record: at its end, unless that is inside a
    /// quoted field or may be inside a ROTN block.
    pub(crate) fn last_boundary(&self, text: &str) -> usize {
        /// A record with a line end inside it is no longer than this.
        const TAIL_BYTES: usize = 4096;
        let tail_start = crate::source::line_start(
            text,
            text.floor_char_boundary(text.len().saturating_sub(TAIL_BYTES)),
        );
        let tail = lines_with_offsets(&text[tail_start..]);
        let starts_record = |line: &str| match &self.table {
            Some(columns) => fields(line, columns.separator)
                .get(columns.fen)
                .is_some_and(|cell| placement_length(cell).is_some() || cell.starts_with("T:")),
            None => {
                line.trim_start_matches(['*', ' ', '\t']).starts_with(['T', 't'])
                    && line.contains(':')
            }
        };
        tail.filter(|(_, line)| starts_record(line))
            .last()
            .map_or(text.len(), |(at, _)| tail_start + at)
    }

    /// The span of each entry or remark in `text`, which starts at line `first_line` of its file.
    pub(crate) fn spans<'a>(
        &'a self,
        text: &'a str,
        first_line: usize,
    ) -> impl Iterator<Item = (Range<usize>, bool)> + 'a {
        let mut lines = lines_with_offsets(text).zip(first_line..);
        let mut done = 0;
        std::iter::from_fn(move || {
            loop {
                let ((at, whole), number) = lines.next()?;
                let rest = whole.get(done.max(at) - at..).unwrap_or_default();
                let line = rest.trim_matches(is_blank);
                let start = at + whole.len() - rest.trim_start_matches(is_blank).len();
                // Spreadsheets add empty rows, and Excel a line that names the separator. A list
                // that was copied from a chat has a code fence round it.
                if line.starts_with("```")
                    || line.bytes().all(|byte| b",;\t| \"".contains(&byte))
                    || number == 1 && line.starts_with("sep=")
                {
                    continue;
                }
                let is_remark = line.starts_with(['#', '%'])
                    || line.starts_with("//")
                    || number < self.first_record_line;
                done = start
                    + if is_remark { line.len() } else { self.entry_length(&text[start..], line) };
                return Some((start..done, is_remark));
            }
        })
    }

    fn entry_length(&self, rest: &str, line: &str) -> usize {
        if self.table.is_some() {
            return row_length(rest, line);
        }
        if !is_descriptor(line) {
            return line.len();
        }
        if rotn::starts_block(rest) {
            return rotn::read(rest).1;
        }
        // The lines of a block with no start are one fault.
        let goes_on =
            |(at, line): &(usize, &str)| *at == 0 || is_descriptor(line) && !line.starts_with('T');
        lines_with_offsets(rest)
            .take_while(goes_on)
            .last()
            .map_or(line.len(), |(at, line)| at + line.len())
    }

    pub(super) fn is_header(&self, line: &str) -> bool {
        self.table.as_ref().is_some_and(|columns| fields(line, columns.separator) == columns.names)
    }
}

/// Whether all of a cell is meant as a FEN or as a ROTN block, sound or not.
pub(crate) fn is_position(cell: &str) -> bool {
    fen_length(cell) == Some(cell.len())
        || cell.starts_with("T:") && rotn::starts_block(cell) && rotn::read(cell).1 == cell.len()
}

fn has_rotn_cell(line: &str) -> bool {
    let starts_cell = |at: usize| line[..at].ends_with([',', '\t', '"']);
    line.match_indices("T:").any(|(at, _)| starts_cell(at) && rotn::starts_block(&line[at..]))
}

/// Whether `column` holds a position that is not just the one of `main` in another notation.
fn has_other_positions(records: &[Vec<String>], column: usize, main: usize) -> bool {
    let read = |cell: &str| match GivenPosition::from_fen(cell) {
        Ok(position) => Some(position),
        Err(_) => rotn::read(cell).0.ok().map(|reading| reading.position),
    };
    records.iter().any(|record| {
        let Some(cell) = record.get(column).filter(|cell| is_position(cell)) else { return false };
        let both = read(cell).zip(record.get(main).and_then(|own| read(own)));
        both.is_none_or(|(one, other)| difference(&one, &other).is_some())
    })
}

pub(super) fn fields(line: &str, separator: u8) -> Vec<String> {
    if !line.contains('"') {
        return line
            .split(char::from(separator))
            .map(|field| field.trim_matches(is_blank).to_owned())
            .collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).buffer_capacity(line.len() + 1);
    let record = builder.from_reader(line.as_bytes()).into_records().next().and_then(Result::ok);
    record.iter().flatten().map(|field| field.trim_matches(is_blank).to_owned()).collect()
}

/// The length of the row that starts `rest` with `line`. A quoted field may hold line ends.
fn row_length(rest: &str, line: &str) -> usize {
    let is_open = line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    let closing = || rest[line.len()..rest.floor_char_boundary(line.len() + 2048)].find('"');
    match is_open.then(closing).flatten() {
        Some(quote) if !rest[line.len()..][..quote].contains('/') => {
            line_end(rest, line.len() + quote)
        }
        _ => line.len(),
    }
}

/// Whether `line` starts like a line of ROTN.
pub(super) fn is_descriptor(line: &str) -> bool {
    let start = line.trim_start_matches(['*', ' ']).as_bytes();
    matches!(start, [name, b':', ..] if name.is_ascii_alphabetic())
}

/// Where the FEN starts in a line, which may begin with a number or another label.
pub(crate) fn fen_start(line: &str) -> Option<usize> {
    let after_separators =
        line.match_indices([' ', '\t', ',', ';', '|', '"', ':']).map(|(at, _)| at + 1);
    [0].into_iter().chain(after_separators).find(|&at| placement_length(&line[at..]).is_some())
}
