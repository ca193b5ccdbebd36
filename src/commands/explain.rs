//! `check --explain`: why each move in prose was played or not.

use std::io::Write;
use std::path::Path;

use super::check::check_and_describe;
use super::results::emit;
use crate::book::{Block, Flat, Inline, Step};
use crate::chess::{Ply, side_name};
use crate::diagnostic::{Place, quoted};
use crate::error::Result;
use crate::follow::{Basis, GamesView, Objection, Ruling};
use crate::pipeline::{Observer, Report};
use crate::project::Options;
use crate::source::Sources;
use crate::span::Span;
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

/// A move as it is written, with what was decided about it.
struct RuledMove {
    source: String,
    at: Span,
    starts_run: bool,
    ruling: Ruling,
}

fn explained(blocks: &[Block], games: &GamesView, sources: &Sources) -> String {
    let mut collector = MoveCollector { games, moves: Vec::new(), is_in_run: false };
    for block in blocks {
        block.walk(&mut |block| match block {
            Block::Game(game) => collector.comments(&game.line),
            _ => collector.text(block.inlines()),
        });
    }
    let mut counter = sources.line_counter();
    let runs = collector.moves.chunk_by(|_, next| !next.starts_run);
    clean(runs.map(|run| run_in_words(run, &counter.place(run[0].at))).collect::<String>())
}

struct MoveCollector<'a> {
    games: &'a GamesView,
    moves: Vec<RuledMove>,
    /// Whether the run that has last started has had a move.
    is_in_run: bool,
}

impl MoveCollector<'_> {
    fn text(&mut self, content: &[Inline]) {
        let [Inline::Notated(notated)] = content else { return };
        let flat = Flat::of(&notated.content);
        for lexeme in &notated.lexemes {
            self.is_in_run &= !lexeme.starts_run;
            if let Some(id) = lexeme.move_id() {
                self.moves.push(RuledMove {
                    source: flat.text[lexeme.range()].replace('\n', " "),
                    at: flat.place(lexeme.range().start),
                    starts_run: !std::mem::replace(&mut self.is_in_run, true),
                    ruling: self.games.ruling(id),
                });
            }
        }
    }

    fn comments(&mut self, line: &[Step]) {
        for step in line {
            match step {
                Step::Comment(content) => self.text(content),
                Step::Variation(line) => self.comments(line),
                _ => {}
            }
        }
    }
}

fn run_in_words(run: &[RuledMove], Place { file, line, column }: &Place) -> String {
    let sources = |moves: &[RuledMove]| {
        quoted(&Vec::from_iter(moves.iter().map(|own| own.source.as_str())).join(" "))
    };
    let played = run.iter().filter(|own| own.ruling.objection.is_none()).count();
    let kind = if run[0].ruling.is_main { "main line" } else { "side line" };
    let basis = basis(run[0].ruling.basis);
    let mut words = format!(
        "{file}:{line}:{column}: {}: {kind}, {basis}; {played} of {} played\n",
        sources(run),
        run.len()
    );
    for moves in run.chunk_by(|one, next| one.ruling.objection == next.ruling.objection) {
        if let Some(objection) = moves[0].ruling.objection {
            words.push_str(&format!("  {}: {}\n", sources(moves), reason(objection)));
        }
    }
    words
}

fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Nothing => "with no known position",
        Basis::Pin => "from its rotnbook:from comment",
        Basis::Doubt => {
            "in a helpmate, a changed position, a similar one, or a list that numbers every item 1"
        }
        Basis::NamedDiagram => "from the diagram that its sentence names",
        Basis::SideToMove => "from the diagram, with the other side to move",
        Basis::Threat => "as a threat, after a pass",
        Basis::Sentence => "from the moves before it in its sentence",
        Basis::Enclosure => "from the line that its bracket, label or note belongs to",
        Basis::NewDiagram => "from the diagram in view",
        Basis::MainLine => "from the main line",
        Basis::Gap => "from the main line, after moves that are missing or in a sentence",
        Basis::FirstMove => "from the start of its game or diagram",
        Basis::LinesInPlay => "from the lines that have its number",
        Basis::Moment => "from the last move of the game",
        Basis::Retrospect => "leading to the diagram in view",
        Basis::EarlierGame => "from an earlier game",
        Basis::Opening => "from the starting position",
        Basis::EarlierOpening => "from an opening that the chapter has given",
        Basis::NearbyDiagram => "from a nearby diagram that has had no moves",
        Basis::Misnumbered => "from the main line, whatever its number says",
        Basis::UnspokenMove => "after a move that the text does not spell out",
    }
}

pub(super) fn reason(objection: Objection) -> String {
    let name = |ply: Ply| format!("{}'s move {}", side_name(ply.side()), ply.number());
    match objection {
        Objection::NoNumber => "it has no number, and nothing else gives its position".into(),
        Objection::NoPosition => "no line or diagram here has that move number".into(),
        Objection::UnknownPosition => "it may start from a position that is not known".into(),
        Objection::VoidPin => "its rotnbook:from comment gives no position to play from".into(),
        Objection::Misfit => "it does not fit there".into(),
        Objection::Slip(ply) => format!("it cannot be {}, and may be a misprint", name(ply)),
        Objection::Missing(ply) => format!("{} is missing before it", name(ply)),
        Objection::AfterLoss => "an earlier move of its line was not played".into(),
        Objection::Unproven => "too few legal moves bear out its position".into(),
        Objection::Ambiguous => "it can mean more than one move".into(),
        Objection::Unreadable => "it cannot be read".into(),
    }
}
