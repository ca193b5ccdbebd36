//! Chess notation in running text.

use shakmaty::{Role, Square};

use super::ruling::Ruling;
use crate::chess::{Annotation, Man, Outcome, Ply, SquareName, Written};
use crate::span::Span;

/// A piece of chess notation in running text.
#[derive(Debug, Clone)]
pub(crate) struct NotationToken {
    pub(crate) token: Token,
    /// As the author wrote it.
    pub(crate) source: String,
    pub(crate) span: Span,
    /// The number of a move, where its sentence needs that said after it.
    pub(crate) number_after: Option<Ply>,
    /// Whether its paragraph or cell holds nothing but moves.
    pub(crate) is_score: bool,
    /// Whether it is Black's move, straight after White's in a score.
    pub(crate) is_reply: bool,
    pub(crate) starts_sentence: bool,
    /// What must follow its words to keep them apart from what comes next.
    pub(crate) pause: Pause,
    /// Whether it touches the token before it, as `!` does, so that words need a space.
    pub(crate) is_glued: bool,
    /// Whether it touches a word after it, as a sign may touch its square.
    pub(crate) touches_word: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Token {
    Number(Ply, NumberWording),
    /// Dots with no number, which say that the next move is Black's.
    Ellipsis(NumberWording),
    /// Dots that only fill the place of a move yet to come, or the brace of a comment.
    Filler,
    Move(Written, Option<Box<Ruling>>),
    /// Something that stands where a move must be, and cannot be read.
    Unread,
    /// A man called by its square, as in "the Bg2".
    ManOn(Role, Square),
    Annotation(Annotation),
    Outcome(Outcome),
    Figurine(Role),
    /// A further square of a manoeuvre.
    Waypoint(Square),
    /// The same in descriptive notation.
    NamedWaypoint(SquareName),
    /// A square in descriptive notation, such as `KB3`.
    Square(SquareName, SquareWording),
    /// A man in descriptive notation, such as `QBP`.
    Man(Man),
    /// Stands in a sentence for the diagram that was taken out of it.
    Pointer,
}

/// What keeps the name of a square from sounding like a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SquareWording {
    /// Its sentence calls it a square.
    Bare,
    /// "Square king three"
    Named,
    /// "To king three", after a move or another square.
    Destination,
}

/// How much a move number must say, given what its sentence has just said.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberWording {
    /// "Black's move 12"
    WithSide,
    /// "move 12"
    Plain,
    /// "12"
    Digits,
    Silent,
}

impl NotationToken {
    /// A token in the middle of a sentence.
    pub(crate) fn new(token: Token, source: &str) -> Self {
        let source = source.to_owned();
        Self {
            token,
            source,
            span: Span::NOWHERE,
            number_after: None,
            is_score: false,
            is_reply: false,
            starts_sentence: false,
            pause: Pause::None,
            is_glued: false,
            touches_word: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    None,
    Comma,
    Semicolon,
    FullStop,
}
