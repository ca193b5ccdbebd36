//! A part of a book as a flat list of what its PGN needs.

use std::sync::Arc;

use super::export::game_text;
use crate::book::{Block, Diagram, Flat, GameTitle, Inline, MoveId, Token, plain_text};
use crate::chess::{Annotation, GivenPosition, white_figurine};
use crate::document::is_symbol;
use crate::follow::{DiagramVerdict, Games, GamesView};

pub(super) enum PgnPiece {
    Heading(String),
    Title(GameTitle),
    Text(String),
    /// By its id in the whole book, and as it is written with any number.
    Move(MoveId, String),
    Annotation(Annotation, String),
    /// A diagram that no moves lead to or start from, which may be an exercise.
    Position(Box<GivenPosition>),
    /// A game whose moves were given, ready to be written.
    Game(String),
}

#[derive(Default)]
pub(super) struct Pieces {
    pub(super) list: Vec<PgnPiece>,
    /// The games that the moves in its prose belong to.
    pub(super) games: Option<Arc<Games>>,
}

impl Pieces {
    pub(super) fn add(&mut self, block: &Block, games: &GamesView) {
        block.walk(&mut |block| match block {
            Block::Heading(heading) => {
                let text = plain_text(&heading.content);
                self.list.push(PgnPiece::Heading(with_figurines(&text, games)));
                if matches!(heading.content[..], [Inline::Notated(_)]) {
                    self.text(&heading.content, games);
                }
            }
            Block::GameTitle(title) => self.list.push(PgnPiece::Title((**title).clone())),
            Block::Game(game) => self.list.push(PgnPiece::Game(game_text(game))),
            Block::Diagram(diagram) => self.diagram(diagram, games),
            _ => self.text(block.inlines(), games),
        });
    }

    fn diagram(&mut self, diagram: &Diagram, games: &GamesView) {
        match (diagram.outline_id.and_then(|id| games.verdict(id)), diagram.position()) {
            (None, Some(position)) => {
                self.list.push(PgnPiece::Position(Box::new(position.clone())))
            }
            (Some(DiagramVerdict::Replayed { .. }), _) => {
                self.list.push(PgnPiece::Text("[#] ".into()))
            }
            _ => {}
        }
        self.text(&diagram.title, games);
    }

    fn text(&mut self, content: &[Inline], games: &GamesView) {
        let [Inline::Notated(notated)] = content else {
            if !content.is_empty() {
                self.list.push(PgnPiece::Text(with_figurines(&plain_text(content), games) + " "));
            }
            return;
        };
        self.games.get_or_insert_with(|| Arc::clone(&games.games));
        let text = Flat::of(&notated.content).text;
        let (mut done, mut number) = (0, None);
        for lexeme in &notated.lexemes {
            let range = lexeme.range();
            let start = number.take().filter(|_| !lexeme.starts_run).unwrap_or(range.start);
            let source = || with_figurines(&text[start..range.end], games);
            let piece = match lexeme.token {
                Token::Move(id) => PgnPiece::Move(games.offsets.of_move(id), source()),
                Token::Annotation(annotation) if !lexeme.starts_run => {
                    PgnPiece::Annotation(annotation, source())
                }
                Token::Number(_) | Token::Ellipsis | Token::Remainder => {
                    number = Some(start);
                    continue;
                }
                _ => continue,
            };
            self.list.extend([PgnPiece::Text(with_figurines(&text[done..start], games)), piece]);
            done = range.end;
        }
        // The cell of a number by itself says nothing that the moves do not.
        let end = number.filter(|_| notated.lexemes[0].is_score).unwrap_or(text.len());
        self.list.push(PgnPiece::Text(with_figurines(&text[done..end], games) + " "));
    }
}

/// A symbol that stands for a glyph or a picture means nothing to another program. It becomes the
/// figurine of its man, or else U+FFFD, which marks that something is missing.
fn with_figurines(text: &str, games: &GamesView) -> String {
    let figurine =
        |symbol| games.man_of(symbol).map_or(char::REPLACEMENT_CHARACTER, white_figurine);
    text.chars().map(|own| if is_symbol(own) { figurine(own) } else { own }).collect()
}
