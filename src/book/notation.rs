//! Chess notation in running text.

use shakmaty::{Chess, Move, Role};

use crate::chess::{Annotation, Man, Outcome, Ply, SquareName, Written};

/// A piece of chess notation in running text.
#[derive(Debug, Clone)]
pub(crate) struct NotationToken {
    pub(crate) token: Token,
    /// As the author wrote it.
    pub(crate) source: String,
    /// Whether its paragraph or cell holds nothing but moves.
    pub(crate) is_score: bool,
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
    /// A move number, and whether its words must say whose move it is.
    Number {
        ply: Ply,
        names_side: bool,
    },
    /// Dots with no number, which say that the next move is Black's.
    Ellipsis,
    /// Dots that only fill the place of a move yet to come.
    Filler,
    /// A move, with its meaning when that is certain.
    Move(Written, Option<Box<Meaning>>),
    Annotation(Annotation),
    Outcome(Outcome),
    Figurine(Role),
    /// A further square of a manoeuvre.
    Waypoint(shakmaty::Square),
    /// A square in descriptive notation, such as `KB3`.
    Square(SquareName),
    /// A man in descriptive notation, such as `QBP`.
    Man(Man),
    /// Stands in a sentence for the diagram that was taken out of it.
    Pointer,
}

#[derive(Debug, Clone)]
pub(crate) struct Meaning {
    pub(crate) before: Chess,
    pub(crate) chosen: Move,
    /// False where the move is the same on several boards, of which `before` is only one.
    pub(crate) is_only_board: bool,
}

impl NotationToken {
    /// A token in the middle of a sentence.
    pub(crate) fn new(token: Token, source: &str) -> Self {
        let source = source.to_owned();
        Self {
            token,
            source,
            is_score: false,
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
