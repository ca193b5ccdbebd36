//! Cuts the files of a project into units, without ever holding a whole collection.

use std::sync::Arc;

use super::{Body, Unit};
use crate::diagnostic::Diagnostic;
use crate::limits::{GAME_BYTES, MANUSCRIPT_BYTES};
use crate::project::{Kind, Project};
use crate::read::{Layout, Markup, Reader, pgn};
use crate::source::{Lines, ReadFault, Source, count_lines};

/// About how much text makes a unit. Its pages are some twenty times as large.
const GAMES_BYTES: usize = 192 << 10;
const RECORDS_BYTES: usize = 60 << 10;

pub(crate) struct Splitter<'a> {
    project: &'a Project,
    /// Whether records are counted, which costs time that only a book needs to spend.
    numbers_records: bool,
    next_file: usize,
    open: Option<OpenFile>,
    /// The size of the files before the open one.
    finished_bytes: u64,
}

struct OpenFile {
    index: usize,
    /// `None` once it has been read to its end.
    lines: Option<Lines>,
    consumed: u64,
    /// What has been read but is not yet in a unit.
    pending: Source,
    faults: Vec<Diagnostic>,
    body: Body,
    reader: Reader,
    units: usize,
    next_number: usize,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(project: &'a Project) -> Self {
        Self { project, numbers_records: false, next_file: 0, open: None, finished_bytes: 0 }
    }

    pub(crate) fn numbering_records(self) -> Self {
        Self { numbers_records: true, ..self }
    }

    fn open_next(&mut self) -> Option<OpenFile> {
        let (index, file) = (self.next_file, self.project.files.get(self.next_file)?);
        self.next_file += 1;
        let mut faults = Vec::new();
        let mut open = OpenFile {
            index,
            lines: file.open().map_err(|fault| faults.push(fault.diagnostic(&file.name))).ok(),
            consumed: 0,
            pending: Source::whole(file.name.as_str(), String::new()),
            faults,
            body: Body::Manuscript(Markup::Plain),
            reader: Reader::default(),
            units: 0,
            next_number: 1,
        };
        open.fill(1);
        open.body = match Kind::of(file.path(), &open.pending.text) {
            Kind::Manuscript(markup) => {
                open.fill_whole();
                Body::Manuscript(markup)
            }
            Kind::Games => Body::Games(Vec::new()),
            Kind::Records => Body::Records(Arc::new(Layout::of(&open.pending.text))),
        };
        open.reader = self.project.reader(&open.pending.text);
        // Among files of one position each, the name is all that tells them apart.
        if let Body::Records(layout) = &open.body
            && self.project.files.len() > 1
            && file.path().is_some()
        {
            let is_single = layout
                .spans(&open.pending.text, 1)
                .filter(|(_, is_remark)| !is_remark)
                .nth(1)
                .is_none();
            open.reader.default_caption = is_single.then(|| file.title.clone());
        }
        Some(open)
    }
}

impl Iterator for Splitter<'_> {
    type Item = Unit;

    fn next(&mut self) -> Option<Unit> {
        let mut open = self.open.take().or_else(|| self.open_next())?;
        let (first_number, mut body) = (open.next_number, open.body.clone());
        let length = match &mut body {
            Body::Manuscript(_) => open.pending.text.len(),
            Body::Games(ends) => open.cut_games(ends),
            Body::Records(layout) => open.cut_records(layout, self.numbers_records),
        };
        let source = open.take(length);
        let (reader, faults, reached) = (
            open.reader.clone(),
            std::mem::take(&mut open.faults),
            self.finished_bytes + open.consumed,
        );
        let unit = Unit {
            file: open.index,
            index: open.units,
            source,
            body,
            first_number,
            reader,
            faults,
            reached,
        };
        open.units += 1;
        if open.lines.is_some() || !open.pending.text.is_empty() {
            self.open = Some(open);
        } else {
            self.finished_bytes = reached;
        }
        Some(unit)
    }
}

impl OpenFile {
    /// Reads until `length` bytes are pending, or to the end of the file.
    fn fill(&mut self, length: usize) {
        while self.pending.text.len() < length
            && let Some(lines) = &mut self.lines
        {
            let read = lines.read_into(&mut self.pending.text);
            self.consumed = lines.consumed();
            if !matches!(read, Ok(true) | Err(ReadFault::LongLine(_))) {
                self.lines = None;
            }
            self.faults.extend(read.err().map(|fault| fault.diagnostic(&self.pending.name)));
        }
    }

    fn fill_whole(&mut self) {
        self.fill(MANUSCRIPT_BYTES + 1);
        if self.pending.text.len() > MANUSCRIPT_BYTES {
            self.faults.push(ReadFault::LongFile(MANUSCRIPT_BYTES).diagnostic(&self.pending.name));
            (self.lines, self.pending.text) = (None, String::new());
        }
    }

    /// The first `length` pending bytes.
    fn take(&mut self, length: usize) -> Source {
        let rest = self.pending.text.split_off(length);
        let taken = Source {
            text: std::mem::replace(&mut self.pending.text, rest),
            ..self.pending.clone()
        };
        self.pending.first_line += count_lines(&taken.text);
        taken
    }

    /// Finds the ends of the next games, and returns the last.
    fn cut_games(&mut self, ends: &mut Vec<usize>) -> usize {
        let mut end = 0;
        self.fill(GAMES_BYTES);
        while end < GAMES_BYTES && (end < self.pending.text.len() || self.lines.is_some()) {
            let rest = &self.pending.text[end..];
            match pgn::game_end(rest, self.lines.is_none()) {
                Some(length) => {
                    self.next_number += usize::from(pgn::is_game(&rest[..length]));
                    end += length;
                    ends.push(end);
                }
                None if end > 0 => break,
                None if rest.len() > 2 * GAME_BYTES => self.skip_oversized_game(),
                None => self.fill(2 * rest.len() + 1),
            }
        }
        end
    }

    /// Throws away text up to the tags of the next game.
    fn skip_oversized_game(&mut self) {
        self.faults
            .push(pgn::oversized_game(0).on_line(&self.pending.name, self.pending.first_line));
        self.next_number += 1;
        self.take(crate::source::line_end(
            &self.pending.text,
            self.pending.text.floor_char_boundary(GAME_BYTES),
        ));
        loop {
            if let Some(next) = pgn::next_tag_line(&self.pending.text) {
                self.take(next);
                return;
            }
            // The last line end stays, so that the next block's first line is not the text's first.
            self.take(
                self.pending.text.len()
                    - usize::from(self.lines.is_some() && self.pending.text.ends_with('\n')),
            );
            if self.lines.is_none() {
                return;
            }
            self.fill(2);
        }
    }

    fn cut_records(&mut self, layout: &Layout, is_counted: bool) -> usize {
        self.fill(RECORDS_BYTES);
        let text = &self.pending.text;
        let boundary = self
            .lines
            .as_ref()
            .map(|_| layout.last_boundary(text))
            .filter(|&boundary| boundary > 0);
        let length = boundary.unwrap_or(text.len());
        if is_counted {
            self.next_number += layout
                .spans(&text[..length], self.pending.first_line)
                .filter(|(_, is_remark)| !is_remark)
                .count();
        }
        length
    }
}
