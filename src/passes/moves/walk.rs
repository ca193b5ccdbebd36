//! Lists the events of a text's blocks in reading order, and puts tokens in the place of notation.

use super::lists::{ItemNumbers, number_items};
use std::collections::HashMap;

use super::events::Event;
use super::passage::EventList;
use super::phrasing::{RunPlacing, phrased};
use super::prominence::Setting;
use super::run::{Scanned, Scanner};
use crate::book::{Block, DiagramName, Inline, Picture, Provenance, Step, Token, plain_text};
use crate::passes::cues::Cues;
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Cell, Container, List, ParagraphRole, Table};

pub(super) struct EventWalker {
    scanner: Scanner,
    list: EventList,
    /// The events of each footnote, by its number.
    notes: Vec<(usize, Vec<Event>)>,
    /// Under a heading of solutions, the number of an item is that of its problem.
    is_in_solutions: bool,
}

impl EventWalker {
    pub(super) fn list(blocks: &mut [Block], scanner: Scanner) -> EventList {
        let mut walker =
            Self { scanner, list: EventList::default(), notes: Vec::new(), is_in_solutions: false };
        walker.blocks(blocks, Setting::Paragraph);
        walker.with_notes_at_their_calls()
    }

    fn with_notes_at_their_calls(self) -> EventList {
        let Self { mut list, notes, .. } = self;
        if notes.is_empty() {
            return list;
        }
        let mut calls: HashMap<usize, usize> = list.note_calls.drain(..).collect();
        let end = list.events.len() + 1;
        let mut notes: Vec<_> = notes
            .into_iter()
            .map(|(number, events)| (calls.remove(&number).unwrap_or(end), events))
            .collect();
        notes.sort_by_key(|(index, _)| *index);
        let mut notes = notes.into_iter().peekable();
        // A note that is called from nowhere here comes last, after a break, as it is about nothing here.
        let events = std::mem::take(&mut list.events)
            .into_iter()
            .chain([Event::Heading { is_solutions: false, is_chapter: true }])
            .map(Some)
            .chain([None]);
        for (index, event) in events.enumerate() {
            while let Some((_, note)) = notes.next_if(|(own, _)| *own <= index) {
                list.events
                    .extend([Event::NoteStart].into_iter().chain(note).chain([Event::NoteEnd]));
            }
            list.events.extend(event);
        }
        list
    }

    fn text(&mut self, content: &mut Vec<Inline>, setting: Setting) -> bool {
        for inline in content.iter_mut() {
            inline.walk_mut(&mut |inline| {
                if let Inline::Picture(picture) = inline {
                    find_notation_in_alt(picture, self.scanner);
                }
            });
        }
        self.list.read(&mut [content], self.scanner, setting, None)
    }

    fn blocks(&mut self, blocks: &mut [Block], setting: Setting) {
        let listed = if setting == Setting::Remark { setting } else { Setting::Listing };
        // A diagram that interrupts a paragraph has been put after it, but its moves go on from it.
        let mut last_moves: Vec<Span> = Vec::new();
        for block in blocks {
            if !matches!(block, Block::Diagram(_)) {
                last_moves.clear();
            }
            match block {
                Block::Heading(heading) => {
                    let known = self.list.events.len();
                    self.text(
                        &mut heading.content,
                        if setting == Setting::Remark { setting } else { Setting::Heading },
                    );
                    self.is_in_solutions = false;
                    if let Some(Event::Heading { is_solutions, is_chapter }) =
                        self.list.events.get_mut(known)
                    {
                        (self.is_in_solutions, *is_chapter) = (*is_solutions, heading.level == 1);
                    }
                }
                Block::Paragraph(role, content) => {
                    self.problem_number(problem_number(content));
                    if self.text(content, setting) {
                        *role = ParagraphRole::Score;
                    }
                    content.iter().for_each(|inline| {
                        inline.walk(&mut |inline| last_moves.extend(move_span(inline)))
                    });
                }
                Block::Diagram(diagram) => {
                    let index = self.list.diagrams;
                    self.list.diagrams += 1;
                    self.list.helpmate = self.list.helpmate.after_diagram();
                    let at = diagram.at();
                    let is_later = |span: &&Span| {
                        !at.is_nowhere() && span.source() == at.source() && **span > at
                    };
                    let later = last_moves.iter().filter(is_later).count();
                    let is_named = !diagram.names.is_empty();
                    let event = match diagram
                        .verdict()
                        .filter(|_| diagram.is_pending && diagram.provenance != Provenance::Given)
                    {
                        Some(verdict) => {
                            let boards =
                                verdict.guesses().into_iter().map(|guess| guess.board).collect();
                            Event::Guess { index, boards, is_named }
                        }
                        None if diagram.is_pending => {
                            Event::Mark { index, follows_aside: self.list.ends_with_aside }
                        }
                        None => Event::Diagram {
                            index,
                            position: Box::new(diagram.position.clone()),
                            is_named,
                        },
                    };
                    self.list.insert_before(later, event);
                    diagram.title = Vec::from_iter(
                        diagram
                            .caption
                            .as_ref()
                            .map(|caption| Text::new(caption, diagram.at()).into()),
                    );
                    self.text(&mut diagram.title, Setting::Remark);
                }
                Block::Game(game) => {
                    let played = game.line.iter().filter(|step| step.is_move()).map(|step| {
                        if let Step::Move(chosen) = step { Some(*chosen) } else { None }
                    });
                    let line = game.start.clone().zip(played.collect());
                    self.list.events.push(Event::Game(line.map(Box::new)));
                }
                Block::Container(container) => match &mut **container {
                    Container::List(list) => self.items(list, listed),
                    Container::Table(table) => self.table(table, listed),
                    other => other
                        .children_mut()
                        .into_iter()
                        .for_each(|inner| self.blocks(inner, setting)),
                },
                Block::Note(label, inner) => {
                    let (known, calls) = (self.list.events.len(), self.list.note_calls.len());
                    self.blocks(inner, Setting::Remark);
                    self.list.note_calls.truncate(calls);
                    self.notes.push((label.number, self.list.events.split_off(known)));
                }
                Block::Unreadable(_) => self.list.events.push(Event::Picture),
                Block::Code(_) | Block::Rule | Block::Players(_) => {}
            }
        }
    }

    fn problem_number(&mut self, number: Option<u32>) {
        let name = number.filter(|_| self.is_in_solutions).map(DiagramName::Number);
        self.list.events.extend(name.map(Event::Topic));
    }

    fn table(&mut self, table: &mut Table<Block>, setting: Setting) {
        self.blocks(&mut table.caption, Setting::Remark);
        let side_of = |cell: &Cell<Block>| {
            Cues::of(plain_text(cell.blocks.first()?.inlines()).trim_end_matches('.')).side()
        };
        let sides: Vec<_> = table.rows.first().into_iter().flatten().map(side_of).collect();
        let black_cell = sides.iter().rposition(Option::is_some).filter(|&last| {
            sides[last].is_some_and(|side| side.is_black()) && sides.iter().flatten().count() == 2
        });
        for row in &mut table.rows {
            if !row.iter().all(|cell| matches!(cell.blocks[..], [] | [Block::Paragraph(..)])) {
                row.iter_mut().for_each(|cell| self.blocks(&mut cell.blocks, setting));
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
            self.list.read(&mut cells, self.scanner, setting, black_cells);
        }
    }

    fn items(&mut self, list: &mut List<Block>, setting: Setting) {
        let was_in_doubt = self.list.has_doubtful_numbers;
        self.list.has_doubtful_numbers |= number_items(list, self.scanner) == ItemNumbers::InDoubt;
        for item in &mut list.items {
            self.problem_number(item.number);
            self.blocks(&mut item.blocks, setting);
        }
        self.list.has_doubtful_numbers = was_in_doubt;
    }
}

fn move_span(inline: &Inline) -> Option<Span> {
    let Inline::Notation(notation) = inline else { return None };
    matches!(notation.token, Token::Move(..)).then_some(notation.span)
}

/// The `12` of "12. 1. Qh7+" or "12) Qh7+", with which a solution may start.
fn problem_number(content: &[Inline]) -> Option<u32> {
    let first = content.iter().find(|inline| !inline.is_marker())?;
    let start = first.children().first().unwrap_or(first).own_text();
    let (number, rest) = start.split_once(['.', ')'])?;
    let is_whole = rest.trim().is_empty() && !first.children().is_empty();
    number.parse().ok().filter(|_| is_whole || rest.trim_start().starts_with("1."))
}

/// Nothing says on what board such moves are, so they are never played.
fn find_notation_in_alt(picture: &mut Picture, scanner: Scanner) {
    for item in scanner.scan(&picture.alt) {
        if let Scanned::Run(run) = item {
            picture.alt_notation.append(&mut phrased(run, &picture.alt, RunPlacing::Sentence));
        }
    }
}
