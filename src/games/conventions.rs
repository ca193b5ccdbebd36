//! How moves are read, and where games get diagrams.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::chess::Letters;
use crate::error::Error;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// The notation in which moves are written, which need not be that of the prose.
    pub enum Notation {
        /// Decided for each file from its piece letters.
        Auto = "auto",
        /// `K Q R B N`
        English = "en",
        /// `R D T A C`
        Italian = "it",
        /// `K D T L S`, as in Danish, Norwegian and Swedish too.
        German = "de",
        /// `R D T A C`
        Spanish = "es",
        /// `R D T F C`
        French = "fr",
        /// English descriptive notation: `Kt-KB3`.
        Descriptive = "descriptive",
        /// `K D T L P`
        Dutch = "nl",
        /// `R D T B C`
        Portuguese = "pt",
        /// `K H W G S`
        Polish = "pl",
        /// `K D V S J`
        Czech = "cs",
        /// `K V B F H`
        Hungarian = "hu",
        /// `Кр Ф Л С К`
        Russian = "ru",
        /// `K D T L R`
        Finnish = "fi",
        /// `K D H B R`
        Icelandic = "is",
    }
}

/// Where games get diagrams. A set-up position and a diagram mark always get one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagrams {
    /// Also at the end of a game that has no other.
    Auto,
    /// Nowhere else.
    Marked,
    /// Like `Auto`, and also at every comment on the main line.
    Comments,
    /// Like `Auto`, and also after every so many moves.
    Every(NonZeroU32),
}

impl FromStr for Diagrams {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let every =
            word.strip_prefix("every=").and_then(|count| count.parse().ok()).map(Self::Every);
        let named = [Self::Auto, Self::Marked, Self::Comments]
            .into_iter()
            .find(|known| known.to_string() == word);
        named.or(every).ok_or_else(|| {
            Error::settings(format!(
                "\"{word}\" is not one of auto, marked, comments, every=N with N above 0"
            ))
        })
    }
}

impl fmt::Display for Diagrams {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => formatter.write_str("auto"),
            Self::Marked => formatter.write_str("marked"),
            Self::Comments => formatter.write_str("comments"),
            Self::Every(moves) => write!(formatter, "every={moves}"),
        }
    }
}

/// How the chess in one file is read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Conventions {
    pub(crate) letters: Letters,
    pub(crate) notation: Notation,
    pub(crate) diagrams: Diagrams,
}

impl Conventions {
    /// `detect` is asked for the piece letters unless `notation` names them.
    pub(crate) fn new(
        notation: Notation,
        diagrams: Diagrams,
        detect: impl FnOnce() -> Letters,
    ) -> Self {
        let letters = if notation == Notation::Auto {
            detect()
        } else {
            Letters::of_language(notation.name())
        };
        Self { letters, notation, diagrams }
    }
}
