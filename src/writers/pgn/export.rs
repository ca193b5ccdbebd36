//! One game in the export format of the PGN standard.

use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Color, Position as _};

use crate::book::{Game, Step, plain_text};
use crate::chess::{Annotation, Hue, Mark, Outcome, PlayedFen, Ply};

/// The tags that every game has, in their order, each with the value for "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The standard asks for lines of fewer than 80 characters.
const LINE_LENGTH: usize = 79;

pub(super) fn game_text(game: &Game) -> String {
    let result = match game.outcome {
        Some(Outcome::Win(Color::White)) => "1-0",
        Some(Outcome::Win(Color::Black)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut export = Export::default();
    for (name, unknown) in ROSTER {
        let title = game.tag("Title").filter(|_| name == "Event");
        export.tag(
            name,
            game.tag(name).or(title).filter(|value| !value.is_empty()).unwrap_or(unknown),
        );
    }
    export.tag("Result", result);
    let is_written = |name: &str| {
        ROSTER.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) || name == "Result"
    };
    // With no board, the moves of another variant can only be a comment.
    for (name, value) in game.tags.iter().filter(|(name, _)| !is_written(name)) {
        export.tag(
            if name == "Variant" && game.start.is_none() { "OriginalVariant" } else { name },
            value,
        );
    }
    if let Some(start) =
        game.start.as_ref().filter(|start| **start != Chess::new() || start.fullmoves().get() > 1)
    {
        if start.castles().mode() == CastlingMode::Chess960 && game.tag("Variant").is_none() {
            export.tag("Variant", "Chess960");
        }
        export.tag("SetUp", "1");
        export.tag("FEN", PlayedFen::of(start).as_str());
    }
    export.text.push('\n');
    export.line_start = export.text.len();
    export.line(&game.line, game.start.clone());
    export.word(result);
    export.text + "\n\n"
}

#[derive(Default)]
struct Export {
    text: String,
    line_start: usize,
}

impl Export {
    fn tag(&mut self, name: &str, value: &str) {
        let name: String = name
            .chars()
            .filter(|symbol| symbol.is_ascii_alphanumeric() || *symbol == '_')
            .collect();
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        if !name.is_empty() {
            self.text.push_str(&format!("[{name} \"{value}\"]\n"));
        }
    }

    fn word(&mut self, word: &str) {
        let filled = self.text.len() - self.line_start;
        // At the start of a line, `%` hides the line and `[` may be taken for a tag.
        if filled > 0 && filled + 1 + word.len() > LINE_LENGTH && !word.starts_with(['%', '[']) {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if filled > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    /// Nothing but a brace ends a comment, so the author's own braces become brackets.
    fn comment(&mut self, text: &str) {
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        self.word("{");
        for word in text.split_whitespace() {
            self.word(word);
        }
        self.word("}");
    }

    fn line(&mut self, steps: &[Step], mut board: Option<Chess>) {
        let (mut before, mut needs_number, mut has_moved) = (None, true, false);
        for step in steps {
            match (step, &board) {
                (Step::Move(_) | Step::Pass, Some(own)) => {
                    let ply = Ply::of(own);
                    if ply.side().is_white() || needs_number {
                        self.word(&format!("{}{}", ply.number(), ply.side().fold_wb(".", "...")));
                    }
                    match step {
                        Step::Move(chosen) => {
                            self.word(&SanPlus::from_move(own.clone(), *chosen).to_string())
                        }
                        _ => self.word("--"),
                    }
                    has_moved = true;
                }
                (Step::Unplayed(unplayed), _) => self.comment(&unplayed.source),
                (Step::Annotation(Annotation::Nag(nag)), Some(_)) if has_moved => {
                    self.word(&format!("${nag}"))
                }
                (Step::Annotation(annotation), _) => self.comment(&annotation.sign()),
                (Step::Comment(content), _) => self.comment(&plain_text(content)),
                (Step::Marks(marks), _) => self.marks(marks),
                (Step::Diagram(diagram), _) => {
                    match (diagram.position(), &board) {
                        (Some(position), None) => self.comment(&position.to_fen()),
                        _ if has_moved && !diagram.is_automatic => self.comment("[#]"),
                        _ => {}
                    }
                    self.marks(&diagram.marks);
                }
                (Step::Unreadable(source), _) => self.comment(source),
                // A variation replaces the last move, which must have been written as one.
                (Step::Variation(inner), Some(_))
                    if has_moved
                        && matches!(
                            inner.iter().find(|own| own.is_move()),
                            Some(Step::Move(_) | Step::Pass)
                        ) =>
                {
                    self.word("(");
                    self.line(inner, before.clone());
                    self.word(")");
                }
                (Step::Variation(inner), _) => {
                    let mut words = Self::default();
                    words.line(
                        inner,
                        if has_moved || board.is_none() { before.clone() } else { board.clone() },
                    );
                    self.comment(&format!("({})", words.text.replace(['{', '}'], "")));
                }
                (Step::Move(_) | Step::Pass, None) => {}
            }
            if step.is_move() {
                before.clone_from(&board);
                board = board.and_then(|own| step.played_on(own));
            }
            needs_number = !step.is_move()
                && (needs_number || !matches!(step, Step::Annotation(Annotation::Nag(_))));
        }
    }

    fn marks(&mut self, marks: &[Mark]) {
        let spelt = |mark: &Mark| {
            let colour = match mark.hue {
                Hue::Plain | Hue::Green => 'G',
                Hue::Red => 'R',
                Hue::Yellow => 'Y',
                Hue::Blue => 'B',
            };
            if mark.is_arrow() {
                format!("{colour}{}{}", mark.from, mark.to)
            } else {
                format!("{colour}{}", mark.from)
            }
        };
        for (command, is_arrow) in [("csl", false), ("cal", true)] {
            let list: Vec<String> =
                marks.iter().filter(|mark| mark.is_arrow() == is_arrow).map(spelt).collect();
            if !list.is_empty() {
                self.word(&format!("{{ [%{command} {}] }}", list.join(",")));
            }
        }
    }
}
