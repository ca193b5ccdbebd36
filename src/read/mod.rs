//! Readers: source text in, blocks and findings out.

mod builder;
mod html;
mod lift;
mod links;
mod manuscript;
mod markdown;
mod merge;
pub(crate) mod pgn;
mod pictures;
mod plain;
mod positions;
mod prose;
mod records;
mod shelf;

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::book::Diagram;
use crate::chess::Letters;
use crate::diagnostic::{Code, Finding};
use crate::error::Error;
use crate::keyword::keyword_enum;

pub(crate) use manuscript::{Markup, Place, Titling};
pub(crate) use pictures::{asset_at, load_asset};
pub(crate) use positions::{POSITIONS_FILE, Positions};
pub(crate) use records::{Layout, Record};
pub(crate) use shelf::Shelf;

keyword_enum! {
    /// The notation in which moves are written, which need not be that of the prose.
    pub enum Notation {
        /// Decided for each file from its piece letters.
        Auto = "auto",
        /// `K Q R B N`
        English = "en",
        /// `R D T A C`
        Italian = "it",
        /// `K D T L S`
        German = "de",
        /// `R D T A C`
        Spanish = "es",
        /// `R D T F C`
        French = "fr",
        /// English descriptive notation: `Kt-KB3`.
        Descriptive = "descriptive",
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

/// Reads the text of one file, and collects what is wrong with it.
#[derive(Debug, Clone)]
pub(crate) struct Reader {
    pub(crate) letters: Letters,
    notation: Notation,
    diagrams: Diagrams,
    /// Whether moves numbered from 1 might start from a diagram instead of the usual position.
    has_seen_diagram: bool,
    /// The caption of a record that has none.
    pub(crate) default_caption: Option<String>,
    pub(crate) findings: Vec<Finding>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new(Notation::English, Diagrams::Auto, Letters::default)
    }
}

impl Reader {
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
        Self {
            letters,
            notation,
            diagrams,
            has_seen_diagram: false,
            default_caption: None,
            findings: Vec::new(),
        }
    }

    fn report(
        &mut self,
        at: usize,
        code: Code,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.findings.push(Finding::new(at, code, message, hint));
    }
}

pub(crate) fn illegal_position(diagram: &Diagram) -> Option<Finding> {
    let message = format!("no game can reach this position: {}", diagram.position.flaw()?);
    let hint = "correct it, or if it is meant to be so, allow illegal-position";
    Some(Finding::new(diagram.at(), Code::IllegalPosition, message, hint))
}
