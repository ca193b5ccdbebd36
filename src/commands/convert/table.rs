//! Writes a table back as it was, with one more column for each column of positions.

use std::io::{self, Read, Write};
use std::ops::Range;

use super::choices::{Conversion, Destination, rotn_shortfall};
use super::columns::TableShape;
use super::rows::{TableBytes, TableRow};
use crate::book::illegal_position;
use crate::commands::results::BOOK_ONLY;
use crate::diagnostic::{Code, Diagnostic, Finding, Place};
use crate::error::{Error, ErrorKind, Result};
use crate::games::records::diagram_in_cell;
use crate::limits::{LINE_BYTES, MEGABYTE};
use crate::pipeline::{Observer, Report, Reporter, map_in_order};
use crate::project::{File, Input, Options, Project, Scope};
use crate::source::Original;
use crate::writers::{clear_leftovers, replace_file_if};

/// About how many bytes one worker takes.
const BATCH_BYTES: usize = 64 << 10;

/// Copies the CSV or TSV in `input`, and adds a column for each column of FEN or ROTN. A row whose
/// position cannot be read stays, with an empty cell and a diagnostic.
///
/// ```
/// use rotnbook::{Conversion, Destination, Input, Options};
///
/// let input = Input::Text("id,Diagram\n7,T:Mate V:W; W:Kh8; B:Kf7;Qg1; M:B; P:34;\n".into());
/// let mut table = Vec::new();
/// let destination = Destination::Writer(&mut table);
/// rotnbook::convert_table(&input, Conversion::Fen, destination, &Options::new(), &mut ())?;
/// assert!(table.starts_with(b"id,Diagram,FEN\n"));
/// assert!(table.ends_with(b",7K/5k2/8/8/8/8/8/6q1 b - - 0 34\n"));
/// # Ok::<(), rotnbook::Error>(())
/// ```
///
/// # Errors
///
/// If the input is not one table with positions or cannot be read to its end, the settings are
/// wrong, the destination is a folder, or the table cannot be written.
pub fn convert_table(
    input: &Input,
    to: Conversion,
    destination: Destination<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::open(std::slice::from_ref(input), options, Scope::Book)?;
    let [file] = &project.files[..] else {
        return Err(Error::input("columns are kept for one table at a time; name its file"));
    };
    let mut reporter = Reporter::for_project(&project, &BOOK_ONLY, observer);
    match destination {
        Destination::Writer(out) => copy_table(&project, file, to, &mut reporter, out)?,
        Destination::File(path) => {
            project.refuse_as_conversion(path)?;
            clear_leftovers([path]);
            replace_file_if(path, |out| {
                copy_table(&project, file, to, &mut reporter, out).map(|()| true)
            })?;
            reporter.report.outputs.push(path.to_owned());
        }
        Destination::Folder(_) => {
            return Err(Error::settings("a table that keeps its columns cannot be split"));
        }
    }
    Ok(reporter.report)
}

fn copy_table(
    project: &Project,
    file: &File,
    to: Conversion,
    reporter: &mut Reporter<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let unreadable =
        |cause| Error::caused(ErrorKind::Io, &format!("cannot read {}", file.name), cause);
    let (head, rest) = open(&file.input)
        .and_then(|input| Original::head_of(input, project.resources.legacy))
        .map_err(unreadable)?;
    let separator = if file.name.to_lowercase().contains(".tsv") { b'\t' } else { b',' };
    let sample = TableBytes { bytes: head.body(), separator, is_complete: true };
    let Some(shape) = TableShape::of(sample, |bytes| head.decode(bytes).into_owned()) else {
        let message = format!("the first rows of {} have no column of FEN or ROTN", file.name);
        return Err(Error::input(message));
    };
    let extender = TableExtender { project, name: &file.name, to, head: &head, shape: &shape };
    let (title, pending) = head.body().split_at(shape.start);
    write_bytes(out, &head.restored([head.byte_order_mark(), title].concat()))?;
    let batches = Batches {
        input: Some(rest),
        pending: pending.to_vec(),
        separator: shape.separator,
        next_line: 1 + count_line_ends(title),
        has_header: !shape.names.is_empty(),
    };
    let extend = |batch: io::Result<RowBatch>| batch.map(|batch| extender.extend(&batch));
    map_in_order(&project.threads, batches, extend, |extended| {
        let extended = extended.map_err(unreadable)?;
        write_bytes(out, &extended.bytes)?;
        reporter.report.diagrams += extended.positions;
        reporter.report_all(&extended.diagnostics);
        reporter.advance(extended.input_length as u64);
        Ok(())
    })
}

fn open(input: &Input) -> io::Result<Box<dyn Read + Send>> {
    Ok(match input {
        Input::Path(path) if path.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Input::Path(path) => Box::new(std::fs::File::open(path)?),
        Input::Text(text) => Box::new(io::Cursor::new(text.clone())),
        Input::Stdin => Box::new(io::stdin()),
    })
}

fn write_bytes(out: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|cause| {
        let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        Error::caused(kind, "cannot write the table", cause)
    })
}

/// Old Macintosh programs end their lines with a carriage return alone.
fn count_line_ends(bytes: &[u8]) -> usize {
    match memchr::memchr_iter(b'\n', bytes).count() {
        0 => memchr::memchr_iter(b'\r', bytes).count(),
        count => count,
    }
}

/// Some whole rows.
struct RowBatch {
    bytes: Vec<u8>,
    first_line: usize,
    starts_with_header: bool,
}

/// Cuts a table into batches, without ever holding all of it.
struct Batches {
    /// `None` once it has been read to its end.
    input: Option<Box<dyn Read + Send>>,
    pending: Vec<u8>,
    separator: u8,
    next_line: usize,
    has_header: bool,
}

impl Batches {
    /// Reads until a whole row is pending, and returns the length of all whole rows.
    fn fill(&mut self) -> io::Result<usize> {
        while let Some(mut input) = self.input.take() {
            if self.pending.len() > LINE_BYTES {
                let (line, most) = (self.next_line, LINE_BYTES / MEGABYTE);
                return Err(io::Error::other(format!("line {line} is longer than {most} MB")));
            }
            self.pending.reserve(BATCH_BYTES);
            if input.by_ref().take(BATCH_BYTES as u64).read_to_end(&mut self.pending)? == 0 {
                break;
            }
            self.input = Some(input);
            let table =
                TableBytes { bytes: &self.pending, separator: self.separator, is_complete: false };
            if let length @ 1.. = table.whole_length() {
                return Ok(length);
            }
        }
        Ok(self.pending.len())
    }
}

impl Iterator for Batches {
    type Item = io::Result<RowBatch>;

    fn next(&mut self) -> Option<Self::Item> {
        let length = match self.fill() {
            Ok(0) => return None,
            Ok(length) => length,
            Err(cause) => {
                self.pending.clear();
                return Some(Err(cause));
            }
        };
        let rest = self.pending.split_off(length);
        let batch = RowBatch {
            bytes: std::mem::replace(&mut self.pending, rest),
            first_line: self.next_line,
            starts_with_header: std::mem::take(&mut self.has_header),
        };
        self.next_line += count_line_ends(&batch.bytes);
        Some(Ok(batch))
    }
}

/// A batch with its new cells.
#[derive(Default)]
struct ExtendedRows {
    bytes: Vec<u8>,
    positions: usize,
    diagnostics: Vec<Diagnostic>,
    input_length: usize,
}

struct TableExtender<'a> {
    project: &'a Project,
    name: &'a str,
    to: Conversion,
    /// The start of the file, which gives its encoding.
    head: &'a Original,
    shape: &'a TableShape,
}

impl TableExtender<'_> {
    fn extend(&self, batch: &RowBatch) -> ExtendedRows {
        let table =
            TableBytes { bytes: &batch.bytes, separator: self.shape.separator, is_complete: true };
        let mut out = ExtendedRows { input_length: batch.bytes.len(), ..ExtendedRows::default() };
        out.bytes.reserve(3 * batch.bytes.len());
        let (mut row, mut line) = (TableRow::default(), batch.first_line);
        let mut findings = Vec::new();
        while table.advance(&mut row) {
            let content = &batch.bytes[row.content.clone()];
            out.bytes.extend_from_slice(content);
            let is_comment = row.cells.len() == 1 && content.starts_with(b"#");
            if !content.trim_ascii().is_empty() && !is_comment {
                let missing = self.shape.width.saturating_sub(row.cells.len());
                out.bytes.extend(std::iter::repeat_n(table.separator, missing));
                if batch.starts_with_header && row.content.start == 0 {
                    self.add_names(table, &row, &mut out.bytes);
                } else {
                    self.add_cells(table, &row, &mut out, &mut findings);
                }
            }
            out.bytes.extend_from_slice(&batch.bytes[row.content.end..row.next]);
            for (offset, finding) in findings.drain(..) {
                let before = self.head.decode(&batch.bytes[row.content.start..offset]);
                let column = 1 + before.chars().rev().take_while(|&sign| sign != '\n').count();
                let line = line + before.matches('\n').count();
                out.diagnostics.push(finding.at(&Place { file: self.name.into(), line, column }));
            }
            line += count_line_ends(&batch.bytes[row.content.start..row.next]);
        }
        out.bytes = self.head.restored(out.bytes);
        out
    }

    fn add_names(&self, table: TableBytes<'_>, header: &TableRow, out: &mut Vec<u8>) {
        let label = match self.to {
            Conversion::Rotn => "ROTN",
            Conversion::Fen => "FEN",
            Conversion::Speech => "Description",
        };
        for (name, &column) in self.shape.new_names(label).iter().zip(&self.shape.position_columns)
        {
            let is_quoted = header.cells.get(column).is_some_and(|cell| table.is_quoted(cell));
            self.add_cell(name, is_quoted, out);
        }
    }

    /// Each finding comes with the offset that it is about.
    fn add_cells(
        &self,
        table: TableBytes<'_>,
        row: &TableRow,
        out: &mut ExtendedRows,
        findings: &mut Vec<(usize, Finding)>,
    ) {
        let is_filled = |cell: &&Range<usize>| !table.value(cell).is_empty();
        let mut has_position_cell = false;
        for &column in &self.shape.position_columns {
            let Some(cell) = row.cells.get(column).filter(is_filled) else {
                out.bytes.push(table.separator);
                continue;
            };
            has_position_cell = true;
            let value = table.value(cell);
            let mut report = |finding| findings.push((cell.start, finding));
            match self.converted(&self.head.decode(&value), &mut report) {
                Ok(text) => {
                    self.add_cell(&text, table.is_quoted(cell), &mut out.bytes);
                    out.positions += 1;
                }
                Err(cause) => {
                    report(bad_cell(format!("this position cannot be read: {cause}")));
                    out.bytes.push(table.separator);
                }
            }
        }
        if !has_position_cell && row.cells.iter().any(|cell| is_filled(&cell)) {
            findings.push((row.content.start, bad_cell("this row has no position".into())));
        }
        if let Some(extra) = row.cells.get(self.shape.width) {
            let message = "this row has more cells than the table, so its new cell is out of line";
            let hint = "put quotation marks around a cell that holds the separator";
            findings.push((extra.start, Finding::of_file(Code::StrayText, message, hint)));
        }
    }

    /// The new cell for a position, on one line. It starts with a letter or a digit.
    fn converted(&self, written: &str, report: &mut impl FnMut(Finding)) -> Result<String, String> {
        let diagram = diagram_in_cell(written)?;
        let block = diagram.rotn().ok_or("it is empty")?;
        if let Some(finding) = illegal_position(&diagram) {
            report(finding);
        }
        Ok(match self.to {
            Conversion::Fen => block.position.to_fen(),
            Conversion::Rotn => {
                let dialect = self.project.options.dialect();
                if let Some(finding) = rotn_shortfall(&diagram, dialect) {
                    report(finding);
                }
                block.to_text(dialect).replace('\n', " ")
            }
            Conversion::Speech => {
                self.project.speaker.describe(block.position, diagram.view, &[]).lines().join(" ")
            }
        })
    }

    /// A cell is quoted if it must be, or if the cell that it was made of is.
    fn add_cell(&self, text: &str, is_quoted: bool, out: &mut Vec<u8>) {
        let separator = self.shape.separator;
        out.push(separator);
        if !is_quoted && memchr::memchr2(separator, b'"', text.as_bytes()).is_none() {
            return out.extend_from_slice(&self.head.encode(text));
        }
        out.push(b'"');
        out.extend_from_slice(&self.head.encode(&text.replace('"', "\"\"")));
        out.push(b'"');
    }
}

fn bad_cell(message: String) -> Finding {
    let hint = "correct it; until then the row's new cell is empty";
    Finding::of_file(Code::MalformedPosition, message, hint)
}
