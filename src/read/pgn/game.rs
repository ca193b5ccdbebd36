//! Reads one game: its start, its lines and its result.

use shakmaty::{Board, Chess, Color, Position as _};

use super::lexer::Lexer;
use super::line::LineReader;
use super::tags::Header;
use super::tail::Tail;
use crate::book::{Diagram, Game, Inline, Origin, OriginKind, Step};
use crate::chess::{Outcome, Position, side_name};
use crate::diagnostic::{Code, Finding, quoted};
use crate::diagrams::malformed;
use crate::read::{Diagrams, Reader, illegal_position, prose};

/// The most half-moves that a puzzle's solution has.
const LONGEST_SOLUTION: usize = 15;

/// The first game in `text`, and its length.
pub(super) fn read(reader: &mut Reader, text: &str, base: usize) -> (Game, usize) {
    let mut lexer = Lexer::new(text, reader.letters);
    let header = Header::read(&mut lexer);
    let view = header.view.unwrap_or(Color::White);
    let (start, set_up) = opening(reader, &header, &lexer, base);
    let is_set_up = matches!(set_up, Some(Step::Diagram(_)));

    let mut tail = Tail::new(start.clone());
    tail.steps.reserve((text.len() / 5).min(256));
    tail.steps.extend(
        header.preamble.iter().map(|(text, at)| Step::Comment(vec![Inline::text(text, base + at)])),
    );
    set_up.into_iter().for_each(|step| tail.set_up(step));
    let mut lines = LineReader::new(reader, lexer, base, view);
    lines.read(&mut tail, 0);
    let (length, ending, has_comments) = (lines.lexer.at, lines.ending, lines.has_comments);

    if reader.diagrams != Diagrams::Marked && !lines_have_diagram(&tail.steps) && tail.has_moved() {
        tail.add_automatic_diagram(view, base + length, tail.steps.len());
    }
    let outcome = ending.and_then(|(outcome, _)| outcome).or(header.outcome);
    let result_at = ending.map_or(base, |(_, at)| at);
    reader.findings.extend(contradiction(outcome, header.outcome, tail.board.as_ref(), result_at));

    let solution =
        start.as_ref().filter(|_| is_set_up).and_then(|start| solution_start(start, &tail.steps));
    let mut game =
        Game { tags: header.tags, number: None, start, line: tail.steps, outcome, solution };
    if has_comments || !header.preamble.is_empty() {
        prose::follow_comments(&mut game, reader);
    }
    (game, length)
}

/// The board that the moves are played on, and the step that shows a set-up position.
fn opening(
    reader: &mut Reader,
    header: &Header,
    lexer: &Lexer<'_>,
    base: usize,
) -> (Option<Chess>, Option<Step>) {
    if let Some((variant, at)) = &header.other_variant {
        let message =
            format!("{} is not chess, so its moves are spoken without a board", quoted(variant));
        let hint = "if this is ordinary chess or Chess960, correct the Variant tag";
        reader.findings.push(Finding::new(base + at, Code::UnsupportedVariant, message, hint));
    }
    let is_chess = header.other_variant.is_none();
    let Some((fen, span)) = &header.fen else { return (is_chess.then(Chess::new), None) };
    let span = base + span.start..base + span.end;
    let position = match header.start(lexer) {
        Ok(position) => position,
        Err(cause) => {
            reader.findings.extend(is_chess.then(|| malformed(span.start, "FEN", &cause)));
            return (None, Some(Step::Unreadable(fen.clone())));
        }
    };
    let board = position.playable().filter(|_| is_chess);
    if position == Position::from(&Chess::new()) {
        return (board, None);
    }
    let origin = Origin { after: base + header.end, ..Origin::new(OriginKind::Text, span) };
    let diagram = Diagram { view: header.view.unwrap_or(Color::White), ..Diagram::new(position) }
        .with_origin(origin);
    reader.findings.extend(illegal_position(&diagram).filter(|_| is_chess));
    (board, Some(Step::Diagram(Box::new(diagram))))
}

fn lines_have_diagram(steps: &[Step]) -> bool {
    steps.iter().any(|step| match step {
        Step::Diagram(_) => true,
        Step::Variation(line) => lines_have_diagram(line),
        _ => false,
    })
}

/// Where the solution starts, if a game from this set-up position is short enough for a puzzle.
fn solution_start(start: &Chess, steps: &[Step]) -> Option<usize> {
    let is_opening_array = start.board().pawns() == Board::new().pawns();
    let is_short = steps.iter().filter(|step| step.is_move()).count() <= LONGEST_SOLUTION;
    let starts =
        |step: &Step| step.is_move() || matches!(step, Step::Annotation(sign) if sign.leads());
    steps.iter().position(starts).filter(|_| is_short && !is_opening_array)
}

fn contradiction(
    given: Option<Outcome>,
    tagged: Option<Outcome>,
    last: Option<&Chess>,
    at: usize,
) -> Option<Finding> {
    let words = |outcome| match outcome {
        Outcome::Win(side) => format!("a win for {}", side_name(side)),
        Outcome::Draw => "a draw".to_owned(),
    };
    let given = given?;
    let mated = last.filter(|board| board.is_checkmate()).map(Chess::turn);
    let fact = match (mated, tagged) {
        (Some(loser), _) if given != Outcome::Win(!loser) => {
            format!("{} is checkmated", side_name(loser))
        }
        (_, Some(tagged)) if tagged != given => format!("the Result tag gives {}", words(tagged)),
        _ => return None,
    };
    let message = format!("the result is {}, but {fact}", words(given));
    Some(Finding::new(at, Code::ResultMismatch, message, "correct the result or the last moves"))
}
