//! Reads the records of a list, and makes puzzles of them.

use super::entry::{Entry, rotn_or_epd, table_entry};
use super::layout::{Columns, Layout, is_descriptor};
use crate::book::{Block, Game, Line, Origin, OriginKind, Step, illegal_position, malformed};
use crate::chess::{Letters, replay};
use crate::diagnostic::{Code, Finding, quoted};
use crate::source::{Excerpt, Text};
use crate::span::Span;

/// One entry of a list.
#[expect(clippy::large_enum_variant, reason = "nearly every record is the large one")]
pub(crate) enum Record<'a> {
    Position(Entry),
    /// A comment or title line.
    Remark(Text),
    /// The text of an entry that could not be read.
    Unreadable(&'a str),
}

/// Some whole lines of a list of positions.
pub(crate) struct Records<'a> {
    pub(crate) list: Excerpt<'a>,
    /// The number of the first of those lines in its file.
    pub(crate) first_line: usize,
    pub(crate) layout: &'a Layout,
    /// The caption of a record that has none.
    pub(crate) default_caption: Option<&'a str>,
}

impl<'a> Records<'a> {
    /// Calls `each` with every record.
    pub(crate) fn read(
        &self,
        findings: &mut Vec<Finding>,
        mut each: impl FnMut(Record<'a>, &mut Vec<Finding>),
    ) {
        let (text, layout) = (self.list.text, self.layout);
        let mut awaits_first_record = self.first_line <= layout.first_record_line;
        for (range, is_remark) in layout.spans(text, self.first_line) {
            let span = self.list.span(range.clone());
            let source = &text[range];
            if is_remark {
                if !layout.is_header(source) {
                    let remark = source.trim_matches(['#', '%', '/', ' ', ',', ';', '\t']);
                    each(Record::Remark(Text::new(remark, span)), findings);
                }
                continue;
            }
            let (is_rotn, entry) = match &layout.table {
                Some(columns) => (columns.is_rotn, table_entry(columns, source)),
                None => (is_descriptor(source), rotn_or_epd(source)),
            };
            if std::mem::take(&mut awaits_first_record)
                && let Some(columns) = &layout.table
            {
                findings.extend(unread_columns(columns, span));
            }
            match entry {
                Ok(mut entry) => {
                    if let Some(position) = entry.diagram.position_mut() {
                        position.infer_turn();
                    }
                    entry.diagram.caption =
                        entry.diagram.caption.or_else(|| self.default_caption.map(str::to_owned));
                    let kind = if is_rotn { OriginKind::Rotn } else { OriginKind::Text };
                    entry.diagram.origins.push(Origin::new(kind, span));
                    findings.extend(illegal_position(&entry.diagram));
                    each(Record::Position(entry), findings);
                }
                Err(cause) => {
                    findings.push(malformed(span, if is_rotn { "ROTN" } else { "FEN" }, &cause));
                    each(Record::Unreadable(source), findings);
                }
            }
        }
    }

    /// The records as a part of a book, numbered from `first_number`.
    pub(crate) fn blocks(
        &self,
        first_number: Option<usize>,
        letters: Letters,
        findings: &mut Vec<Finding>,
    ) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut numbers = first_number.into_iter().flat_map(|first| first..);
        self.read(findings, |record, findings| match record {
            Record::Remark(text) if text.as_str().is_empty() => {}
            Record::Remark(text) => blocks.push(Block::prose(vec![text.into()])),
            Record::Unreadable(text) => {
                numbers.next();
                blocks.push(Block::Unreadable(text.to_owned()));
            }
            Record::Position(entry) => blocks.push(Block::Game(Box::new(Game {
                number: numbers.next(),
                ..puzzle(entry, letters, findings)
            }))),
        });
        blocks
    }
}

/// Reports each column of positions but the first, which is the only one that is read as such.
fn unread_columns(columns: &Columns, at: Span) -> impl Iterator<Item = Finding> {
    let name = |column: usize| match columns.names.get(column) {
        Some(name) if !name.is_empty() => quoted(name),
        _ => (column + 1).to_string(),
    };
    columns.more_positions.iter().map(move |&column| {
        let (other, first) = (name(column), name(columns.fen));
        let message =
            format!("column {other} holds positions too, but only column {first} is converted");
        let hint = "rotnbook convert --keep-columns converts every column of positions";
        Finding::new(at, Code::DroppedContent, message, hint).harmless()
    })
}

/// The entry as a game of one position, with its solution if it has one.
fn puzzle(Entry { diagram, fields }: Entry, letters: Letters, findings: &mut Vec<Finding>) -> Game {
    let (start, at) = (diagram.position().and_then(|position| position.playable()), diagram.at());
    let line = vec![Step::Diagram(Box::new(diagram))];
    let mut game = Game { start, line, letters, is_record: true, ..Game::default() };
    for (name, value) in fields {
        let lines = match name.to_lowercase().as_str() {
            "bm" | "best move" | "bestmove" => value.split_whitespace().collect(),
            "moves" | "solution" | "pv" if game.solution.is_none() => vec![value.as_str()],
            _ => Vec::new(),
        };
        let steps = |moves: &&str| {
            let (played, _) = replay(game.start.clone()?, moves.split([' ', ',']), letters).ok()?;
            Some(played.into_iter().map(Step::Move).collect())
        };
        match lines.iter().map(steps).collect::<Option<Vec<Line>>>() {
            Some(mut played) if !played.is_empty() && game.solution.is_none() => {
                game.solution = Some(game.line.len());
                game.line.append(&mut played.remove(0));
                game.line.extend(played.into_iter().map(Step::Variation));
                continue;
            }
            None if game.start.is_some() => {
                let message =
                    format!("the solution {} cannot be played in this position", quoted(&value));
                findings.push(Finding::new(
                    at,
                    Code::IllegalMove,
                    message,
                    "correct the moves or the FEN",
                ));
            }
            _ => {}
        }
        game.tags.push((name.into(), value.into()));
    }
    game
}
