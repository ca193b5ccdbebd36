//! The choices that decide how chess is put into words.

use shakmaty::Color;

use crate::keyword::keyword_enum;

keyword_enum! {
    /// How fully a move is spoken.
    pub enum MoveStyle {
        /// "The white knight at square g1 moves to square f3."
        Verbose = "verbose",
        /// Verbose, without what is obvious: "White castles."
        Abridged = "abridged",
        /// "Knight to f3"
        Brief = "brief",
        /// The notation itself, for braille displays and sighted editions: "Nf3"
        San = "san",
    }
}

keyword_enum! {
    /// How the file of a square is named.
    pub enum Squares {
        /// "g1"
        Letters = "letters",
        /// "Gustav 1", as in FIDE's rules for blind players.
        Anna = "anna",
        /// "golf 1"
        Nato = "nato",
        /// "Genova 1", as Italian players spell.
        Cities = "cities",
    }
}

impl Squares {
    pub(crate) fn file_names(self) -> [&'static str; 8] {
        match self {
            Self::Letters => ["a", "b", "c", "d", "e", "f", "g", "h"],
            Self::Anna => ["Anna", "Bella", "Cesar", "David", "Eva", "Felix", "Gustav", "Hector"],
            Self::Nato => {
                ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"]
            }
            Self::Cities => {
                ["Ancona", "Bologna", "Como", "Domodossola", "Empoli", "Firenze", "Genova", "Hotel"]
            }
        }
    }
}

keyword_enum! {
    /// One of the two players.
    pub enum Side {
        /// The player of the white men.
        White = "white",
        /// The player of the black men.
        Black = "black",
    }
}

impl Side {
    pub(crate) fn colour(self) -> Color {
        Color::from_white(self == Self::White)
    }
}

/// Every choice, with `None` for its default.
#[derive(Debug, Clone, Default)]
pub(crate) struct SpeechSettings<'a> {
    pub(crate) language: Option<&'a str>,
    pub(crate) moves: Option<MoveStyle>,
    pub(crate) squares: Option<Squares>,
    pub(crate) perspective: Option<Side>,
    pub(crate) year: Option<i32>,
    pub(crate) variations: Option<u32>,
    pub(crate) with_fen: bool,
}
