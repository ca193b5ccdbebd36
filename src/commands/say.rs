//! `say`: one position, some moves, or all legal moves.

use std::io::Write;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color};

use super::results::emit;
use crate::book::{Block, Diagram, Step, illegal_position, malformed};
use crate::chess::GivenPosition;
use crate::diagnostic::{Code, Finding};
use crate::error::Result;
use crate::games::pgn::PgnReader;
use crate::pipeline::{Observer, Report, Reporter};
use crate::project::{Input, Options, Project, Scope};
use crate::source::{Excerpt, Sources};
use crate::span::{SourceId, Span};
use crate::speech::{Register, Speaker, sentence};

/// What [`say`] speaks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Utterance {
    /// The description of the position.
    Position,
    /// These moves, played one after another. They may have numbers.
    Moves(String),
    /// Every legal move, in the order of its algebraic notation.
    LegalMoves,
}

/// Speaks a position or moves from it, a line for each. With no `fen`, it is the starting position.
///
/// ```
/// use rotnbook::{Options, Utterance};
///
/// let mut words = Vec::new();
/// rotnbook::say(None, &Utterance::Moves("Nf3".into()), &mut words, &Options::new(), &mut ())?;
/// assert_eq!(words, b"The white knight at square g1 moves to square f3.\n");
/// # Ok::<(), rotnbook::Error>(())
/// ```
///
/// # Errors
///
/// If the settings are wrong, or the words cannot be written. A malformed FEN or an illegal move
/// is a diagnostic.
pub fn say(
    fen: Option<&str>,
    utterance: &Utterance,
    out: &mut dyn Write,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::open(&[Input::Text(String::new())], options, Scope::Settings)?;
    let mut reporter = Reporter::for_project(&project, &[Code::PartOfBook], observer);
    let moves = if let Utterance::Moves(moves) = utterance { moves.as_str() } else { "" };
    let mut findings = Vec::new();
    let lines =
        match fen.map_or_else(|| Ok(GivenPosition::from(&Chess::new())), GivenPosition::from_fen) {
            Ok(position) => speak(position, utterance, &project, &mut findings),
            Err(cause) => {
                findings.push(malformed(Span::NOWHERE, "FEN", &cause));
                Vec::new()
            }
        };
    emit(out, &lines.into_iter().map(|line| line + "\n").collect::<String>())?;
    reporter.report_all(&Sources::from(project.files[0].source(moves.to_owned())).locate(findings));
    Ok(reporter.report)
}

fn speak(
    mut position: GivenPosition,
    utterance: &Utterance,
    project: &Project,
    findings: &mut Vec<Finding>,
) -> Vec<String> {
    let speaker = &project.speaker;
    position.infer_turn();
    findings.extend(illegal_position(&Diagram::new(position.clone())));
    match utterance {
        Utterance::Position => speaker.describe(&position, Color::White, &[]).lines(),
        Utterance::LegalMoves => match position.playable().filter(|_| position.turn_known) {
            Some(board) => legal_moves(&board, speaker),
            None => {
                findings.push(malformed(
                    Span::NOWHERE,
                    "FEN",
                    "legal moves need a side to move and a position that can be played",
                ));
                Vec::new()
            }
        },
        Utterance::Moves(moves) => {
            let (fen, mut faults) = (position.to_fen(), Vec::new());
            let start = Some(Excerpt::new(&fen, Span::NOWHERE));
            let mut reader =
                PgnReader { conventions: project.conventions(moves), start, findings: &mut faults };
            let blocks =
                reader.read_all(Excerpt::new(moves, Span::new(SourceId::FIRST, 0..moves.len())));
            // What is wrong with the position has been reported already.
            findings.extend(faults.into_iter().filter(|fault| !fault.span.is_nowhere()));
            blocks.iter().flat_map(|block| main_line(block, speaker)).collect()
        }
    }
}

fn legal_moves(board: &Chess, speaker: &Speaker) -> Vec<String> {
    let mut moves = shakmaty::Position::legal_moves(board);
    moves.sort_by_cached_key(|&chosen| SanPlus::from_move(board.clone(), chosen).to_string());
    moves.into_iter().map(|chosen| speaker.played(board, chosen, Register::Sentence)).collect()
}

fn main_line(block: &Block, speaker: &Speaker) -> Vec<String> {
    let Block::Game(game) = block else { return Vec::new() };
    let mut board = game.start.clone();
    let speak = |step: &Step| {
        let before = board.take();
        board = before.clone().and_then(|before| step.played_on(before));
        Some(match (step, before) {
            (Step::Move(chosen), Some(before)) => {
                speaker.played(&before, *chosen, Register::Sentence)
            }
            (Step::Pass, _) => sentence(&speaker.pack.notation.null),
            (Step::Unplayed(step), _) => {
                let words = step.written.map_or_else(
                    || speaker.pack.notation.void.clone(),
                    |written| speaker.unplayed(written, &step.source, Register::Sentence),
                );
                if step.is_illegal {
                    format!("{} {}", sentence(words), speaker.pack.notation.illegal)
                } else {
                    sentence(words)
                }
            }
            _ => return None,
        })
    };
    game.line.iter().filter_map(speak).collect()
}
