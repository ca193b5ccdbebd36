//! A text as the follower sees it: its runs of moves, and the structure that they stand in.

use shakmaty::{Board, Chess, Color, Move};

use crate::book::{DiagramName, Objection};
use crate::chess::{GivenPosition, Ply, Written};

#[derive(Debug)]
pub(super) enum Event {
    Heading {
        is_solutions: bool,
        is_chapter: bool,
    },
    /// A title that names a game.
    NewGame,
    /// With its label, such as `B21`.
    Paragraph(Option<String>),
    /// A diagram, by its index among those of the text.
    Diagram {
        index: usize,
        position: Box<GivenPosition>,
        is_named: bool,
    },
    /// A mark that asks for the position after the moves so far.
    Mark {
        index: usize,
        follows_aside: bool,
    },
    /// A picture that is a diagram only if the moves so far lead to one of these placements.
    Guess {
        index: usize,
        boards: Vec<Board>,
        is_named: bool,
    },
    /// A picture that may show any position.
    Picture,
    /// A game from PGN: its start and its main line, if all of that is on a board.
    Game(Option<Box<(Chess, Vec<Move>)>>),
    /// A heading or paragraph starts with the name of a diagram, and so is about it.
    Topic(DiagramName),
    /// With how it is tied to the run before it.
    Open(Tie),
    Close,
    /// A footnote is read where it is called, and leaves no trace on the text around it.
    NoteStart,
    NoteEnd,
    /// A result or a resignation.
    GameOver,
    Run(RunEvent),
}

#[derive(Debug, Clone, Default)]
pub(super) struct RunEvent {
    pub(super) plies: Vec<HalfMove>,
    pub(super) start: Option<Ply>,
    pub(super) starts_black: bool,
    pub(super) prominence: Prominence,
    pub(super) tie: Tie,
    pub(super) is_threat: bool,
    /// Whether its sentence has supposed something in words: "If the other knight takes, ...".
    pub(super) is_supposed: bool,
    /// The side that its clause has just named.
    pub(super) side_named: Option<Color>,
    /// A diagram that its sentence has named.
    pub(super) mention: Option<DiagramName>,
    /// Those that its paragraph, or the one before, has named.
    pub(super) named_before: Vec<DiagramName>,
    pub(super) pin: Option<Box<Pin>>,
    /// Why its numbers do not say whose moves these are, or in what order.
    pub(super) objection: Option<Objection>,
}

/// A move with its index among all moves of the text, or `None` for one that could not be read.
pub(super) type HalfMove = Option<(Written, usize)>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Prominence {
    /// Inside a sentence, a caption or a comment.
    #[default]
    Aside,
    /// In bold inside a sentence, which may be the game or only a mention.
    Stressed,
    /// On a line of its own.
    Alone,
    /// A heading of nothing but moves.
    Heading,
}

/// How a run is tied to the last one before it, outside any brackets between them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tie {
    /// There is none in its paragraph or bracket.
    #[default]
    First,
    /// A few words, which do not turn to another way.
    Close,
    /// Nothing but "or" or the like.
    Alternative,
    SameSentence,
    Apart,
}

#[derive(Debug, Clone)]
pub(super) enum Pin {
    Position(GivenPosition),
    Name(DiagramName),
}

impl RunEvent {
    pub(super) fn is_main(&self) -> bool {
        self.prominence != Prominence::Aside
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.plies.iter().flatten().map(|(_, slot)| *slot)
    }
}
