//! `check --explain`: why each move in prose was played or not.

use std::io::Write;
use std::path::Path;

use super::check::check_and_describe;
use super::results::emit;
use crate::book::{Basis, Block, Inline, NotationToken, Objection, Ruling, Step, Token};
use crate::chess::{Ply, side_name};
use crate::diagnostic::{Place, quoted};
use crate::error::Result;
use crate::pipeline::{Observer, Report};
use crate::project::Options;
use crate::source::Sources;
use crate::writers::clean;

/// Does all that [`check`](crate::check) does, and writes a line for each run of moves in prose:
/// where it is, what gave it its position, and why any of its moves was not played. The lines
/// are for people, and their wording may change.
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or the lines cannot be written.
pub fn explain(
    paths: &[impl AsRef<Path>],
    out: &mut dyn Write,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    check_and_describe(paths, options, observer, explained, |lines| emit(out, lines))
}

type RuledMove<'a> = (&'a NotationToken, &'a Ruling);

fn explained(blocks: &[Block], sources: &Sources) -> String {
    let mut moves = Vec::new();
    for block in blocks {
        block.walk(&mut |block| match block {
            Block::Game(game) => collect_comments(&game.line, &mut moves),
            _ => collect(block.inlines(), &mut moves),
        });
    }
    let mut counter = sources.line_counter();
    let runs = moves.chunk_by(|_, (_, next)| !next.starts_run);
    clean(&runs.map(|run| run_in_words(run, &counter.place(run[0].0.span))).collect::<String>())
}

fn collect<'a>(content: &'a [Inline], moves: &mut Vec<RuledMove<'a>>) {
    for inline in content {
        inline.walk(&mut |inline| {
            if let Inline::Notation(notation) = inline
                && let Token::Move(_, Some(ruling)) = &notation.token
            {
                moves.push((notation, ruling));
            }
        });
    }
}

fn collect_comments<'a>(line: &'a [Step], moves: &mut Vec<RuledMove<'a>>) {
    for step in line {
        match step {
            Step::Comment(content) => collect(content, moves),
            Step::Variation(line) => collect_comments(line, moves),
            _ => {}
        }
    }
}

fn run_in_words(run: &[RuledMove<'_>], Place { file, line, column }: &Place) -> String {
    let sources = |moves: &[RuledMove<'_>]| {
        quoted(
            &Vec::from_iter(moves.iter().map(|(token, _)| token.source.as_str()))
                .join(" ")
                .replace('\n', " "),
        )
    };
    let (first, played) =
        (run[0].1, run.iter().filter(|(_, ruling)| ruling.meaning.is_ok()).count());
    let kind = if first.is_main { "main line" } else { "side line" };
    let mut words = format!(
        "{file}:{line}:{column}: {}: {kind}, {}; {played} of {} played\n",
        sources(run),
        basis(first.basis),
        run.len()
    );
    let objection = |(_, ruling): &RuledMove<'_>| ruling.meaning.as_ref().err().copied();
    for moves in run.chunk_by(|one, next| objection(one) == objection(next)) {
        words.extend(
            objection(&moves[0]).map(|cause| format!("  {}: {}\n", sources(moves), reason(cause))),
        );
    }
    words
}

fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Nothing => "with no known position",
        Basis::Start => "from the starting position",
        Basis::Diagram => "from the diagram in view",
        Basis::NamedDiagram => "from the diagram that its sentence names",
        Basis::EarlierDiagram => "from an earlier diagram that has had no moves",
        Basis::Pin => "from its rotnbook:from comment",
        Basis::MainLine => "from the main line",
        Basis::Gap => "from the main line, after moves that are missing",
        Basis::Variation => "from a side line before it",
        Basis::Bracket => "from the line before its bracket",
        Basis::Label => "from the line that its label belongs to",
        Basis::Threat => "as a threat, after a pass",
        Basis::Several => "from one of several positions",
    }
}

fn reason(objection: Objection) -> String {
    let name = |ply: Ply| format!("{}'s move {}", side_name(ply.side()), ply.number());
    match objection {
        Objection::NoNumber => "it has no number, and nothing else gives its position".into(),
        Objection::NoPosition => "no line or diagram here has that move number".into(),
        Objection::UnknownPosition => {
            "it may start from a picture, or after a move that was not played or is only in words"
                .into()
        }
        Objection::DoubtfulNumber => {
            "its list numbers every item 1, so its number is not certain".into()
        }
        Objection::Helpmate => "the solution of a helpmate is not played".into(),
        Objection::Misfit => "it does not fit there".into(),
        Objection::Slip(ply) => format!("it cannot be {}, and may be a misprint", name(ply)),
        Objection::Missing(ply) => format!("{} is missing before it", name(ply)),
        Objection::AfterLoss => "an earlier move of its line was not played".into(),
        Objection::Unproven => "too few legal moves bear out its position".into(),
        Objection::Ambiguous => "it can mean more than one move".into(),
    }
}
