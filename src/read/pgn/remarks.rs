//! Puts comments, diagram marks and ROTN into the line that they stand in.

use std::ops::Range;

use shakmaty::{Chess, Color, Position as _};

use super::comment::{self, Part};
use super::line::LineReader;
use super::tail::Tail;
use crate::book::{Diagram, Inline, Origin, OriginKind, Step};
use crate::chess::Position;
use crate::diagrams::{malformed, mismatch};
use crate::rotn;

impl LineReader<'_, '_> {
    pub(super) fn add_prose(&mut self, tail: &mut Tail, span: Range<usize>) {
        self.has_comments = true;
        tail.add_comment(
            Inline::text(&self.lexer.text[span.clone()], self.base + span.start),
            false,
        );
    }

    pub(super) fn add_comment(&mut self, tail: &mut Tail, text: &str, span: Range<usize>) {
        // Rest-of-line comments wrap one paragraph over several lines.
        let mut starts_paragraph = self.lexer.text[span.clone()].starts_with('{');
        for part in comment::parts(text, || tail.board.as_ref().is_some_and(Chess::is_checkmate)) {
            match part {
                Part::Prose(prose, at) => {
                    self.has_comments = true;
                    let mut at = self.base + span.start + 1 + at;
                    for paragraph in prose.split_inclusive("\n\n") {
                        if !paragraph.trim().is_empty() {
                            tail.add_comment(Inline::text(paragraph, at), starts_paragraph);
                        }
                        (at, starts_paragraph) =
                            (at + paragraph.len(), paragraph.ends_with("\n\n"));
                    }
                }
                Part::Break => starts_paragraph = true,
                Part::DiagramMark => self.add_marked_diagram(tail, span.clone(), None),
                Part::Marks(marks) => match tail.diagram() {
                    Some(diagram) => diagram.marks.extend(marks),
                    None => tail.steps.push(Step::Marks(marks)),
                },
                Part::Rotn(Ok(reading)) => self.add_rotn(tail, reading, span.clone()),
                Part::Rotn(Err(cause)) => {
                    self.reader.findings.push(malformed(self.base + span.start, "ROTN", &cause))
                }
                Part::Description => {
                    let origin = self.origin(OriginKind::Description, span.clone());
                    tail.diagram()
                        .into_iter()
                        .for_each(|diagram| diagram.origins.push(origin.clone()));
                }
            }
        }
    }

    fn origin(&self, kind: OriginKind, span: Range<usize>) -> Origin {
        let origin = Origin::new(kind, self.base + span.start..self.base + span.end);
        // Whatever followed a rest-of-line comment on its line would become part of it.
        let runs_to_line_end = self.lexer.text[span].starts_with([';', '%']);
        Origin {
            after: if runs_to_line_end { origin.span.start } else { origin.span.end },
            ..origin
        }
    }

    pub(super) fn add_marked_diagram(
        &mut self,
        tail: &mut Tail,
        span: Range<usize>,
        view: Option<Color>,
    ) {
        let origin = self.origin(OriginKind::Game, span);
        if let Some(diagram) = tail.diagram() {
            diagram.view = view.unwrap_or(diagram.view);
        } else if let Some(board) = &tail.board {
            let diagram = Diagram { view: view.unwrap_or(self.view), ..Diagram::new(board.into()) };
            tail.insert_diagram(tail.steps.len(), diagram.with_origin(origin));
        }
    }

    fn add_rotn(&mut self, tail: &mut Tail, reading: rotn::Reading, span: Range<usize>) {
        let origin = self.origin(OriginKind::Rotn, span);
        let replayed = tail.board.as_ref().map(Position::from);
        let expected = tail.diagram().map(|diagram| diagram.position.clone()).or(replayed);
        let conflict = expected.and_then(|expected| {
            mismatch(origin.span.start, "this ROTN", &reading.position, "the game", &expected)
        });
        match tail.diagram().filter(|_| conflict.is_none()) {
            Some(diagram) => {
                diagram.add_caption(reading.caption.as_deref().unwrap_or_default());
                diagram.origins.push(origin);
            }
            None => {
                tail.insert_diagram(tail.steps.len(), Diagram::from(reading).with_origin(origin))
            }
        }
        self.reader.findings.extend(conflict);
    }
}
