//! Reads one game: its start, its lines and its result.

use shakmaty::{Board, Chess, Color, Position as _};

use super::lexer::Lexer;
use super::line::LineReader;
use super::open_line::OpenLine;
use super::other_letters::suggest_letters;
use super::tags::Header;
use crate::book::{Diagram, Game, Origin, OriginKind, Step, illegal_position, malformed};
use crate::chess::{GivenPosition, Outcome, side_name};
use crate::diagnostic::{Code, Finding, quoted};
use crate::games::conventions::{Conventions, Diagrams};
use crate::source::{Excerpt, Text};
use crate::span::Span;

/// The most half-moves that a puzzle's solution has.
const LONGEST_SOLUTION: usize = 15;

/// The first game in `pgn`, and its length. It starts from `fen` unless it has a FEN of its own.
pub(super) fn read(
    pgn: Excerpt<'_>,
    fen: Option<Excerpt<'_>>,
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) -> (Game, usize) {
    let mut lexer = Lexer::new(pgn.text, conventions.letters);
    let mut header = Header::read(&mut lexer, pgn);
    header.fen = header.fen.or(fen.map(|fen| (fen.text.to_owned(), fen.whole_span())));
    for (name, at) in &header.private {
        let message = format!("the tag {name} is left out, as it holds a private address");
        let hint = "if it belongs to the book, put it in a comment";
        findings.push(Finding::new(*at, Code::PrivateContent, message, hint));
    }
    let view = header.view.unwrap_or(Color::White);
    let (start, set_up) = opening(&header, &lexer, findings);
    let is_set_up = matches!(set_up, Some(Step::Diagram(_)));

    let mut line = OpenLine::new(start.clone());
    line.steps.reserve((pgn.text.len() / 5).min(256));
    line.steps.extend(
        header
            .preamble
            .iter()
            .map(|(text, span)| Step::Comment(vec![Text::new(text, *span).into()])),
    );
    set_up.into_iter().for_each(|step| line.set_up(step));
    let (moves, known) = (lexer.at, findings.len());
    let mut lines = LineReader::new(pgn, lexer, view, conventions.diagrams, findings);
    lines.read(&mut line, 0);
    let (length, ending) = (lines.lexer.at, lines.ending);

    if conventions.diagrams != Diagrams::Marked
        && !lines_have_diagram(&line.steps)
        && line.has_moved()
    {
        line.add_automatic_diagram(view, pgn.at(length), line.steps.len());
    }
    suggest_letters(&pgn.text[moves..length], start.as_ref(), &mut findings[known..]);
    for (name, position, span) in header.positions {
        let is_known =
            [&start, &line.board].into_iter().flatten().any(|own| own.board() == position.board());
        let diagram =
            Diagram { caption: Some(name), view, is_automatic: true, ..Diagram::new(position) };
        line.steps.extend((!is_known).then(|| {
            Step::Diagram(Box::new(diagram.with_origin(Origin::new(OriginKind::Text, span))))
        }));
    }
    let outcome = ending.and_then(|(outcome, _)| outcome).or(header.outcome);
    let result_at = pgn.at(ending.map_or(0, |(_, at)| at));
    findings.extend(contradiction(outcome, header.outcome, line.board.as_ref(), result_at));

    let solution =
        start.as_ref().filter(|_| is_set_up).and_then(|start| solution_start(start, &line.steps));
    let (tags, line, letters) = (header.tags, line.steps, conventions.letters);
    (Game { tags, start, line, outcome, solution, letters, ..Game::default() }, length)
}

/// The board that the moves are played on, and the step that shows a set-up position.
fn opening(
    header: &Header,
    lexer: &Lexer<'_>,
    findings: &mut Vec<Finding>,
) -> (Option<Chess>, Option<Step>) {
    if let Some((variant, at)) = &header.other_variant {
        let message =
            format!("{} is not chess, so its moves are spoken without a board", quoted(variant));
        let hint = "if this is ordinary chess or Chess960, correct the Variant tag";
        findings.push(Finding::new(*at, Code::UnsupportedVariant, message, hint));
    }
    let is_chess = header.other_variant.is_none();
    let Some((fen, span)) = &header.fen else { return (is_chess.then(Chess::new), None) };

    let position = match header.start(lexer) {
        Ok(position) => position,
        Err(cause) => {
            findings.extend(is_chess.then(|| malformed(*span, "FEN", &cause)));
            return (None, Some(Step::Unreadable(fen.clone())));
        }
    };
    let board = position.playable().filter(|_| is_chess);
    if position == GivenPosition::from(&Chess::new()) {
        return (board, None);
    }
    let origin = Origin { after: header.end, ..Origin::new(OriginKind::Text, *span) };
    let diagram = Diagram { view: header.view.unwrap_or(Color::White), ..Diagram::new(position) }
        .with_origin(origin);
    findings.extend(illegal_position(&diagram).filter(|_| is_chess));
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
    at: Span,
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
