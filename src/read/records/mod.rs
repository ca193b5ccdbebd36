//! Lists of positions: FEN, EPD, CSV or TSV, and ROTN.

mod entry;
mod layout;

use super::{Reader, illegal_position, prose};
use crate::book::{Block, Game, Inline, Line, Origin, OriginKind, Step};
use crate::chess::replay;
use crate::diagnostic::{Code, Finding, quoted};
use crate::diagrams::malformed;
use crate::rotn;
use entry::{Entry, epd};
use layout::is_descriptor;

pub(crate) use layout::Layout;

/// One entry of a list.
#[expect(clippy::large_enum_variant, reason = "nearly every record is the large one")]
pub(crate) enum Record<'a> {
    Position(Entry),
    /// A comment or title line, and its offset.
    Remark(&'a str, usize),
    /// The text of an entry that could not be read.
    Unreadable(&'a str),
}

impl Reader {
    /// Calls `each` with every record of `text`, which starts at line `first_line` of its file.
    pub(crate) fn records<'a>(
        &mut self,
        text: &'a str,
        first_line: usize,
        layout: &Layout,
        mut each: impl FnMut(&mut Self, Record<'a>),
    ) {
        for (span, is_remark) in layout.spans(text, first_line) {
            let source = &text[span.clone()];
            if is_remark {
                if !layout.is_header(source) {
                    each(
                        self,
                        Record::Remark(
                            source.trim_matches(['#', '%', '/', ' ', ',', ';', '\t']),
                            span.start,
                        ),
                    );
                }
                continue;
            }
            let (notation, entry) = match &layout.table {
                Some(columns) => ("FEN", columns.entry(source)),
                None if is_descriptor(source) => (
                    "ROTN",
                    rotn::read(source)
                        .0
                        .map(|reading| Entry { diagram: reading.into(), fields: Vec::new() }),
                ),
                None => ("FEN", epd(source)),
            };
            match entry {
                Ok(mut entry) => {
                    entry.diagram.position.infer_turn();
                    entry.diagram.caption =
                        entry.diagram.caption.or_else(|| self.default_caption.clone());
                    entry.diagram.origins.push(Origin::new(OriginKind::Text, span));
                    self.findings.extend(illegal_position(&entry.diagram));
                    each(self, Record::Position(entry));
                }
                Err(cause) => {
                    self.findings.push(malformed(span.start, notation, &cause));
                    each(self, Record::Unreadable(source));
                }
            }
        }
    }

    /// The records of `text` as a part of a book, numbered from `first_number`.
    pub(crate) fn record_blocks(
        &mut self,
        text: &str,
        first_line: usize,
        layout: &Layout,
        first_number: Option<usize>,
    ) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut numbers = first_number.into_iter().flat_map(|first| first..);
        self.records(text, first_line, layout, |reader, record| match record {
            Record::Remark("", _) => {}
            Record::Remark(text, at) => blocks.push(Block::prose(vec![Inline::text(text, at)])),
            Record::Unreadable(text) => {
                numbers.next();
                blocks.push(Block::unreadable(text));
            }
            Record::Position(entry) => blocks.push(Block::Game(Box::new(Game {
                number: numbers.next(),
                ..reader.puzzle(entry)
            }))),
        });
        blocks
    }

    /// The entry as a game of one position, with its solution if it has one.
    fn puzzle(&mut self, Entry { mut diagram, fields }: Entry) -> Game {
        let (start, at) = (diagram.position.playable(), diagram.at());
        diagram.title = prose::caption(diagram.caption.as_deref().unwrap_or_default(), self);
        let is_name = diagram.title.iter().all(|inline| matches!(inline, Inline::Text(_)));
        let tags = diagram
            .caption
            .iter()
            .filter(|_| is_name)
            .map(|caption| ("Title".to_owned(), caption.clone()))
            .collect();
        let mut game =
            Game { tags, start, line: vec![Step::Diagram(Box::new(diagram))], ..Game::default() };
        for (name, value) in fields {
            let lines = match name.to_lowercase().as_str() {
                "bm" | "best move" | "bestmove" => value.split_whitespace().collect(),
                "moves" | "solution" | "pv" if game.solution.is_none() => vec![value.as_str()],
                _ => Vec::new(),
            };
            let steps = |moves: &&str| {
                let (played, _) =
                    replay(game.start.clone()?, moves.split([' ', ',']), self.letters).ok()?;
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
                    let message = format!(
                        "the solution {} cannot be played in this position",
                        quoted(&value)
                    );
                    self.findings.push(Finding::new(
                        at,
                        Code::IllegalMove,
                        message,
                        "correct the moves or the FEN",
                    ));
                }
                _ => {}
            }
            game.tags.push((name, value));
        }
        game
    }
}
