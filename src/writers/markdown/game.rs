//! A game that came as PGN goes into a fence. Unlike an export, it keeps its faults, for the
//! author to mend.

use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Color, Position as _, Role};

use super::fence::{attributes_of, fenced, known_fields, mark_list};
use super::spelling::letter_of;
use crate::book::{Game, Step, plain_text};
use crate::chess::{Annotation, GivenPosition, Letters, Mark, Outcome, PlayedFen, Ply};

pub(super) fn game_fence(game: &Game) -> String {
    let result = match game.outcome {
        Some(Outcome::Win(Color::White)) => "1-0",
        Some(Outcome::Win(Color::Black)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut text = String::new();
    let mut add_tag = |name: &str, value: &str| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', " ");
        text += &format!("[{name} \"{value}\"]\n");
    };
    for (name, value) in &game.tags {
        add_tag(name, value);
    }
    let mut steps = game.line.clone();
    if let Some(fen) = take_set_up(game, &mut steps) {
        add_tag("FEN", &fen);
    }
    let is_chess960 =
        game.start.as_ref().is_some_and(|start| start.castles().mode() == CastlingMode::Chess960);
    if is_chess960 && game.tag("Variant").is_none() {
        add_tag("Variant", "Chess960");
    }
    if !text.is_empty() {
        text.push('\n');
    }
    let mut words = line_words(&steps, game.start.clone(), game.letters);
    words.push(result.to_owned());
    let attributes = game.diagrams().first().map(|first| {
        // The marks of a game's diagrams are in its comments.
        attributes_of(&crate::book::Diagram { marks: Vec::new(), ..(*first).clone() })
    });
    fenced(&format!("pgn{}", attributes.unwrap_or_default()), &(text + &words.join(" ")))
}

/// The FEN from which a game starts. That tag makes a diagram, so the game's own is taken out.
fn take_set_up(game: &Game, steps: &mut [Step]) -> Option<String> {
    let start = game.start.as_ref();
    if start.is_some_and(|start| *start == Chess::new() && Ply::of(start) == Ply::default()) {
        return None;
    }
    for step in steps.iter_mut().take_while(|step| !step.is_move()) {
        let (fen, marks) = match step {
            Step::Diagram(diagram) => (diagram.position().map(known_fields), diagram.marks.clone()),
            Step::Unreadable(source) => (Some(source.clone()), Vec::new()),
            _ => continue,
        };
        *step = Step::Marks(marks);
        // The men alone would not say who starts.
        let whole = fen.filter(|fen| fen.contains(' ') || start.is_none());
        return whole.or(start.map(|board| PlayedFen::of(board).as_str().to_owned()));
    }
    start.map(|board| PlayedFen::of(board).as_str().to_owned())
}

fn line_words(steps: &[Step], mut board: Option<Chess>, letters: Letters) -> Vec<String> {
    let (mut words, mut before, mut needs_number) = (Vec::new(), None, true);
    for step in steps {
        let numbered = |ply: Ply, text: &str| match ply.side() {
            Color::White => format!("{}. {text}", ply.number()),
            Color::Black if needs_number => format!("{}... {text}", ply.number()),
            Color::Black => text.to_owned(),
        };
        let word = match (step, &board) {
            (Step::Move(chosen), Some(own)) => {
                let san = SanPlus::from_move(own.clone(), *chosen).to_string();
                numbered(Ply::of(own), &in_letters(&san, letters))
            }
            (Step::Pass, Some(own)) => numbered(Ply::of(own), "--"),
            (Step::Move(_) | Step::Pass, None) => String::new(),
            (Step::Unplayed(unplayed), _) => numbered(unplayed.ply, &unplayed.source),
            (Step::Annotation(Annotation::Nag(nag)), _) => format!("${nag}"),
            (Step::Annotation(annotation), _) => annotation.sign().to_string(),
            (Step::Comment(content), _) => braced(&plain_text(content)),
            (Step::Unreadable(source), _) => braced(source),
            (Step::Marks(marks), _) => braced(&commands(marks)),
            (Step::Diagram(diagram), _) if diagram.is_automatic => String::new(),
            (Step::Diagram(diagram), _) => {
                let shown = match diagram.position() {
                    Some(position) if !is_on(position, board.as_ref()) => known_fields(position),
                    _ => "[#]".to_owned(),
                };
                braced(&format!("{shown} {}", commands(&diagram.marks)))
            }
            (Step::Variation(inner), _) => {
                format!("({})", line_words(inner, before.clone(), letters).join(" "))
            }
        };
        if step.is_move() {
            before.clone_from(&board);
            board = board.and_then(|own| step.played_on(own));
        }
        if !word.is_empty() {
            needs_number = !step.is_move() && (needs_number || !word.starts_with('$'));
            words.push(word);
        }
    }
    words
}

fn is_on(position: &GivenPosition, board: Option<&Chess>) -> bool {
    board.is_some_and(|board| board.board() == position.board())
}

/// The moves in a game's comments have the book's piece letters, so its own must have them too.
fn in_letters(san: &str, letters: Letters) -> String {
    let translated = |sign: char| match Role::from_char(sign) {
        Some(role) if sign.is_ascii_uppercase() => {
            letter_of(role, letters).unwrap_or(crate::chess::white_figurine(role))
        }
        _ => sign,
    };
    san.chars().map(translated).collect()
}

fn braced(comment: &str) -> String {
    let comment = comment.trim().replace('{', "(").replace('}', ")");
    if comment.is_empty() { comment } else { format!("{{{comment}}}") }
}

fn commands(marks: &[Mark]) -> String {
    let mut text = String::new();
    for (name, is_arrow) in [("csl", false), ("cal", true)] {
        let list = mark_list(marks, is_arrow);
        if !list.is_empty() {
            text += &format!("[%{name} {list}]");
        }
    }
    text
}
