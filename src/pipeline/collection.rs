//! Cuts a file of games or positions into units, without ever holding all of it.

use std::sync::Arc;

use super::unit::{Unit, UnitBody};
use crate::diagnostic::Diagnostic;
use crate::games::pgn;
use crate::games::records::Layout;
use crate::limits::{GAME_BYTES, MANUSCRIPT_BYTES};
use crate::project::{File, Kind, Project};
use crate::source::{Lines, ReadFault, Source, count_lines};
use crate::span::Span;

/// About how much text makes a unit. Its pages are some twenty times as large.
const GAMES_BYTES: usize = 192 << 10;
const RECORDS_BYTES: usize = 60 << 10;

/// A file of which some has been read.
pub(super) struct OpenFile {
    /// `None` once it has been read to its end.
    lines: Option<Lines>,
    consumed: u64,
    /// What has been read but is not yet in a unit.
    pub(super) pending: Source,
    pub(super) faults: Vec<Diagnostic>,
    next_number: usize,
}

impl OpenFile {
    /// Opens a file and reads its first lines.
    pub(super) fn new(file: &File) -> Self {
        let mut faults = Vec::new();
        let lines = file.open().map_err(|fault| faults.push(fault.diagnostic(&file.name))).ok();
        let pending = Source::whole(file.name.as_str(), String::new());
        let mut open = Self { lines, consumed: 0, pending, faults, next_number: 1 };
        open.fill(1);
        open
    }

    /// `numbers_records` is whether records are counted, which takes time that only a book needs.
    pub(super) fn into_units(
        mut self,
        project: &Project,
        index: usize,
        numbers_records: bool,
    ) -> impl Iterator<Item = Unit> + use<> {
        let (file, head) = (&project.files[index], &self.pending.text);
        let conventions = project.conventions(head);
        let body = if Kind::of(file.path(), head) == Kind::Games {
            UnitBody::Games(Vec::new())
        } else {
            let layout = Layout::of(head);
            // Among files of one position each, the name is all that tells them apart.
            let is_single = project.files.len() > 1
                && file.path().is_some()
                && layout.spans(head, 1).filter(|(_, is_remark)| !is_remark).nth(1).is_none();
            UnitBody::Records(Arc::new(layout), is_single.then(|| file.title.clone()))
        };
        (0..).map_while(move |count| {
            if count > 0 && self.lines.is_none() && self.pending.text.is_empty() {
                return None;
            }
            let (first_number, mut body) = (self.next_number, body.clone());
            let earlier_bytes = if count == 0 { 0 } else { self.consumed };
            let length = match &mut body {
                UnitBody::Records(layout, _) => self.cut_records(layout, numbers_records),
                UnitBody::Games(ends) => self.cut_games(ends),
                UnitBody::Section(_) | UnitBody::Refused => return None,
            };
            let unit = Unit::new(index, Arc::new(self.take(length).into()), body, conventions);
            let (faults, bytes) = (std::mem::take(&mut self.faults), self.consumed - earlier_bytes);
            Some(Unit { index: count, first_number, faults, bytes, ..unit })
        })
    }

    /// Reads until `length` bytes are pending, or to the end of the file.
    fn fill(&mut self, length: usize) {
        while self.pending.text.len() < length
            && let Some(lines) = &mut self.lines
        {
            let read = lines.read_into(&mut self.pending.text);
            self.consumed = lines.consumed();
            if !matches!(read, Ok(true) | Err(ReadFault::LongLine(_))) {
                self.faults.extend(lines.encoding_diagnostic(&self.pending.name));
                self.lines = None;
            }
            self.faults.extend(read.err().map(|fault| fault.diagnostic(&self.pending.name)));
        }
    }

    pub(super) fn fill_whole(&mut self) {
        self.fill(MANUSCRIPT_BYTES + 1);
        if self.pending.text.len() > MANUSCRIPT_BYTES {
            self.faults.push(ReadFault::LongFile(MANUSCRIPT_BYTES).diagnostic(&self.pending.name));
            self.lines = None;
            self.pending.text = String::new();
        }
    }

    /// The first `length` pending bytes.
    fn take(&mut self, length: usize) -> Source {
        // The next unit will be about as long, and should not be moved while it grows.
        let mut rest = String::with_capacity(self.pending.text.len());
        rest.push_str(&self.pending.text[length..]);
        self.pending.text.truncate(length);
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
        self.faults.push(
            pgn::oversized_game(Span::NOWHERE).on_line(&self.pending.name, self.pending.first_line),
        );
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
