//! Goes through the blocks of a text in reading order, and makes their outline.

use super::lists::{ItemNumbers, number_items};
use super::passage::{Outliner, Passage};
use super::prominence::Setting;
use super::scanner::{Scanned, Scanner};
use super::style::NotationStyle;
use crate::book::{
    Block, Diagram, DiagramName, Game, Inline, Line, Provenance, Shown, Step, plain_text,
};
use crate::chess::GivenPosition;
use crate::diagnostic::Finding;
use crate::follow::{Ending, Event, GivenStep, LineLabel, Outline, OutlineDiagram, Sight, Topic};
use crate::games::Conventions;
use crate::passes::turns::is_view_assumed;
use crate::source::Text;
use crate::structure::{Cell, Container, List, ParagraphRole, Table};
use crate::vision::Verdict;
use crate::words::Cues;

/// Finds the notation in `blocks`, and returns all of them that bears on the moves.
pub(crate) fn outline(
    blocks: &mut [Block],
    conventions: Conventions,
    style: NotationStyle,
    findings: &mut Vec<Finding>,
) -> Outline {
    let mut walker =
        BlockWalker { scanner: style.scanner(conventions), outliner: Outliner::default() };
    walker.blocks(blocks, Setting::Paragraph);
    findings.append(&mut walker.outliner.findings);
    walker.outliner.outline
}

/// The diagrams of `blocks`, in the order of the ids that [`outline`] gives them.
pub(crate) fn outline_diagrams(blocks: &[Block]) -> Vec<OutlineDiagram> {
    let mut diagrams = Vec::new();
    for block in blocks {
        block.walk(&mut |block| {
            if let Block::Diagram(diagram) = block {
                diagrams.push(outline_diagram(diagram));
            }
        });
    }
    diagrams
}

fn outline_diagram(diagram: &Diagram) -> OutlineDiagram {
    let sight = match &diagram.shown {
        Shown::Position(position) => Sight::Position(position.clone()),
        Shown::AfterMoves => Sight::AfterMoves,
        Shown::Guesses | Shown::Nothing => {
            let guesses = diagram.verdict().map(Verdict::guesses).unwrap_or_default();
            Sight::Guesses(guesses.into_iter().map(|guess| guess.board).collect())
        }
    };
    let turned = diagram.position().filter(|_| is_view_assumed(diagram)).map(|position| {
        let mut board = position.board().clone();
        board.rotate_180();
        Box::new(GivenPosition::from_placement(board))
    });
    let (names, is_read) = (diagram.names.clone(), diagram.provenance == Provenance::Read);
    OutlineDiagram { sight, turned, names, introduced_as: diagram.introduced_as, is_read }
}

struct BlockWalker {
    scanner: Scanner,
    outliner: Outliner,
}

impl BlockWalker {
    fn passage(&self, setting: Setting) -> Passage {
        Passage { scanner: self.scanner, setting, level: 0, black_cells: None }
    }

    /// Returns whether the text is nothing but moves.
    fn text(&mut self, content: &mut Vec<Inline>, passage: &Passage) -> bool {
        for inline in content.iter_mut() {
            inline.walk_mut(&mut |inline| {
                let Inline::Picture(picture) = inline else { return };
                // Nothing says on what board the moves of alt text are, so they make no run.
                for item in self.scanner.scan(&picture.alt, 0) {
                    if let Scanned::Run(run) = item {
                        self.outliner.add_lexemes(&run, false, &mut picture.alt_notation);
                    }
                }
            });
        }
        self.outliner.read(&mut [content], passage)
    }

    fn blocks(&mut self, blocks: &mut [Block], setting: Setting) {
        let unless_remark =
            |other: Setting| if setting == Setting::Remark { setting } else { other };
        for block in blocks {
            match block {
                Block::Heading(heading) => {
                    let passage = Passage {
                        level: heading.level,
                        ..self.passage(unless_remark(Setting::Heading))
                    };
                    self.text(&mut heading.content, &passage);
                    self.outliner.last_runs.clear();
                }
                Block::Paragraph(role, content) => {
                    self.problem_number(problem_number(content));
                    if self.text(content, &self.passage(setting)) {
                        *role = ParagraphRole::Score;
                    }
                }
                Block::Diagram(diagram) => self.diagram(diagram),
                Block::Game(game) => self.game(game),
                Block::GameTitle(_) => self.outliner.push(Event::Title),
                Block::Container(container) => match &mut **container {
                    Container::List(list) => self.items(list, unless_remark(Setting::Listing)),
                    Container::Table(table) => self.table(table, unless_remark(Setting::Listing)),
                    other => {
                        for inner in other.children_mut() {
                            self.blocks(inner, setting);
                        }
                    }
                },
                Block::Note(note) => {
                    self.outliner.push(Event::FootnoteStart(note.label.number));
                    self.blocks(&mut note.blocks, Setting::Remark);
                    self.outliner.push(Event::FootnoteEnd);
                    self.outliner.last_runs.clear();
                }
                Block::Unreadable(_) => self.outliner.push(Event::Picture),
                Block::Code(_) | Block::Rule => {}
            }
        }
    }

    fn diagram(&mut self, diagram: &mut Diagram) {
        let Outliner { outline, last_runs, solutions, .. } = &mut self.outliner;
        solutions.note_diagram();
        let id = outline.add_diagram();
        diagram.outline_id = Some(id);
        // A diagram that interrupts a paragraph has been put after it, but the moves go on from it.
        let at = diagram.at();
        last_runs.retain(|(_, run)| !at.is_nowhere() && run.source() == at.source() && *run > at);
        outline.events.insert(
            last_runs.first().map_or(outline.events.len(), |(index, _)| *index),
            Event::Diagram(id),
        );
        let mut later_runs = std::mem::take(last_runs);
        for (index, _) in &mut later_runs {
            *index += 1;
        }
        self.caption(diagram);
        self.outliner.last_runs = later_runs;
    }

    fn caption(&mut self, diagram: &mut Diagram) {
        if let Some(caption) = &diagram.caption {
            diagram.title = vec![Text::new(caption, diagram.at()).into()];
            self.text(&mut diagram.title, &self.passage(Setting::Remark));
        }
    }

    /// The moves of a PGN game are given, and those in its comments start from their place in it.
    fn game(&mut self, game: &mut Game) {
        let outer = self.scanner;
        self.scanner.letters = game.letters;
        self.outliner.push(Event::Given(GivenStep::Start(game.start.clone().map(Box::new))));
        if let (true, Some(Step::Diagram(diagram))) = (game.is_record, game.line.first_mut()) {
            self.outliner.push(Event::Change);
            self.caption(diagram);
            if let (Some(caption), [Inline::Text(_)]) = (&diagram.caption, &diagram.title[..]) {
                game.tags.insert(0, ("Title".into(), caption.into()));
            }
        }
        self.scanner.is_comment = true;
        self.steps(&mut game.line);
        self.scanner = outer;
        self.outliner.last_runs.clear();
        self.outliner.push(Event::Paragraph { label: None, goes_on: false });
        if let Some(outcome) = game.outcome {
            self.outliner.push(Event::Ending(Ending::Result(outcome)));
        }
    }

    fn steps(&mut self, line: &mut Line) {
        for step in line {
            let given = match step {
                Step::Move(chosen) => GivenStep::Move(*chosen),
                Step::Pass => GivenStep::Pass,
                Step::Unplayed(_) => GivenStep::Unplayed,
                Step::Variation(inner) => {
                    self.outliner.push(Event::Given(GivenStep::VariationStart));
                    self.steps(inner);
                    GivenStep::VariationEnd
                }
                Step::Comment(content) => {
                    self.outliner.read(&mut [content], &self.passage(Setting::Remark));
                    continue;
                }
                _ => continue,
            };
            self.outliner.push(Event::Given(given));
        }
    }

    fn problem_number(&mut self, number: Option<u32>) {
        if let Some(number) = number.filter(|_| self.outliner.solutions.is_open()) {
            let name = DiagramName::Number(number);
            self.outliner.push(Event::Topic(Topic { name, leads_to_move: false }));
        }
    }

    fn table(&mut self, table: &mut Table<Block>, setting: Setting) {
        self.blocks(&mut table.caption, Setting::Remark);
        let side_of = |cell: &Cell<Block>| {
            let text = plain_text(cell.blocks.first()?.inlines());
            Cues::of(text.split(['.', '(']).next()?.trim()).side()
        };
        let sides: Vec<_> = table.rows.first().into_iter().flatten().map(side_of).collect();
        let black_cell = sides.iter().rposition(Option::is_some).filter(|&last| {
            sides[last].is_some_and(|side| side.is_black()) && sides.iter().flatten().count() == 2
        });
        for row in &mut table.rows {
            if !row.iter().all(|cell| matches!(cell.blocks[..], [] | [Block::Paragraph(..)])) {
                for cell in row {
                    self.blocks(&mut cell.blocks, setting);
                }
                continue;
            }
            // A run goes on from cell to cell, so a row of simple cells is one text.
            let filled = |column: usize| {
                row.iter().take(column).filter(|cell| !cell.blocks.is_empty()).count()
            };
            let black_cells = black_cell.map(|column| filled(column)..filled(column + 1));
            let mut cells: Vec<_> = row
                .iter_mut()
                .flat_map(|cell| &mut cell.blocks)
                .filter_map(Block::inlines_mut)
                .collect();
            self.outliner.read(&mut cells, &Passage { black_cells, ..self.passage(setting) });
        }
        self.outliner.last_runs.clear();
    }

    fn items(&mut self, list: &mut List<Block>, setting: Setting) {
        let was_in_doubt = self.outliner.has_doubtful_numbers;
        let numbers = number_items(list, self.scanner, self.outliner.solutions.is_open());
        self.outliner.has_doubtful_numbers |= numbers == ItemNumbers::InDoubt;
        for item in &mut list.items {
            self.problem_number(item.number);
            // The letters of a list are labels, as if they had been typed.
            self.outliner.item_label = list.counter.map(|_| LineLabel::new("a"));
            let is_answer = item.number.is_some()
                && self.outliner.solutions.is_open()
                && setting == Setting::Listing;
            self.blocks(&mut item.blocks, if is_answer { Setting::Paragraph } else { setting });
        }
        self.outliner.item_label = None;
        self.outliner.has_doubtful_numbers = was_in_doubt;
    }
}

/// The `12` of "12. 1. Qh7+" or "12) Qh7+", with which a solution may start.
fn problem_number(content: &[Inline]) -> Option<u32> {
    let first = content.iter().find(|inline| !inline.is_marker())?;
    let start = first.children().first().unwrap_or(first).own_text();
    let (number, rest) = start.split_once(['.', ')'])?;
    let is_whole = rest.trim().is_empty() && !first.children().is_empty();
    number.parse().ok().filter(|_| is_whole || rest.trim_start().starts_with("1."))
}
