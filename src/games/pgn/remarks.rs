//! Puts comments, diagram marks and ROTN into the line that they stand in.

use shakmaty::{Chess, Color, Position as _};

use super::comment::{self, CommentPart};
use super::open_line::OpenLine;
use crate::book::{Diagram, Origin, OriginKind, Step, malformed, mismatch};
use crate::chess::GivenPosition;
use crate::diagnostic::Finding;
use crate::rotn;
use crate::source::{Excerpt, Text};

pub(super) fn add_prose(line: &mut OpenLine, prose: Excerpt<'_>) {
    line.add_comment(prose.to_text().into(), false);
}

/// `text` is `source` without the signs that make a comment of it. `view` is that of the game.
pub(super) fn add_comment(
    line: &mut OpenLine,
    source: Excerpt<'_>,
    text: &str,
    view: Color,
    findings: &mut Vec<Finding>,
) {
    // Rest-of-line comments wrap one paragraph over several lines.
    let mut starts_paragraph = source.text.starts_with('{');
    for part in comment::parts(text, || line.board.as_ref().is_some_and(Chess::is_checkmate)) {
        match part {
            CommentPart::Prose(prose, offset) => {
                let mut start = 1 + offset;
                for paragraph in prose.split_inclusive("\n\n") {
                    let span = source.span(start..start + paragraph.len());
                    if !paragraph.trim().is_empty() {
                        line.add_comment(Text::new(paragraph, span).into(), starts_paragraph);
                    }
                    (start, starts_paragraph) =
                        (start + paragraph.len(), paragraph.ends_with("\n\n"));
                }
            }
            CommentPart::Break => starts_paragraph = true,
            CommentPart::DiagramMark => add_marked_diagram(line, source, None, view),
            CommentPart::Marks(marks) => match line.diagram() {
                Some(diagram) => diagram.marks.extend(marks),
                None => line.steps.push(Step::Marks(marks)),
            },
            CommentPart::Rotn(Ok(reading)) => findings.extend(add_rotn(line, reading, source)),
            CommentPart::Rotn(Err(cause)) => findings.push(malformed(source.at(0), "ROTN", &cause)),
            CommentPart::Description => {
                if let Some(diagram) = line.diagram() {
                    diagram.origins.push(origin(OriginKind::Description, source));
                }
            }
        }
    }
}

fn origin(kind: OriginKind, source: Excerpt<'_>) -> Origin {
    let span = source.whole_span();
    // Whatever followed a rest-of-line comment on its line would become part of it.
    let runs_to_line_end = source.text.starts_with([';', '%']);
    Origin {
        after: if runs_to_line_end { span.before() } else { span.after() },
        ..Origin::new(kind, span)
    }
}

pub(super) fn add_marked_diagram(
    line: &mut OpenLine,
    source: Excerpt<'_>,
    own_view: Option<Color>,
    game_view: Color,
) {
    if let Some(diagram) = line.diagram() {
        diagram.view = own_view.unwrap_or(diagram.view);
    } else if let Some(board) = &line.board {
        let diagram = Diagram { view: own_view.unwrap_or(game_view), ..Diagram::new(board.into()) };
        line.insert_diagram(
            line.steps.len(),
            diagram.with_origin(origin(OriginKind::Game, source)),
        );
    }
}

/// Returns how the block differs from the game, if it does.
fn add_rotn(
    line: &mut OpenLine,
    reading: rotn::RotnReading,
    source: Excerpt<'_>,
) -> Option<Finding> {
    let origin = origin(OriginKind::Rotn, source);
    let replayed = line.board.as_ref().map(GivenPosition::from);
    let expected = line.diagram().and_then(|diagram| diagram.position().cloned()).or(replayed);
    let conflict = expected.and_then(|expected| {
        mismatch(origin.span, "this ROTN", &reading.position, "the game", &expected)
    });
    match line.diagram().filter(|_| conflict.is_none()) {
        Some(diagram) => {
            diagram.add_caption(reading.caption.as_deref().unwrap_or_default());
            diagram.origins.push(origin);
        }
        None => line.insert_diagram(line.steps.len(), Diagram::from(reading).with_origin(origin)),
    }
    conflict
}
