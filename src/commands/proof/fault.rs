//! Something in a book that may need a correction.

use crate::diagnostic::{Code, Diagnostic};

/// An error, a warning, or some moves in a row that were not played on a board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The kind of its diagnostic. Moves that are only left unplayed have none.
    pub code: Option<Code>,
    /// What is wrong, on one line.
    pub message: String,
    /// What to do about it, on one line.
    pub hint: String,
    /// The file, named the way the input was.
    pub file: String,
    /// The line, from 1. In a PDF it is the page, and in Word the paragraph.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of the source just before that place, and from there on.
    pub source: [String; 2],
    /// About how many moves are not played because of it.
    pub cost: usize,
    /// The id of its anchor in the site, unless it is about a file as a whole.
    pub anchor: Option<String>,
    /// The key of the picture that it is about, if the review of pictures has that.
    pub picture: Option<String>,
    /// Where it is in the PDF that the book is, or was imported from.
    pub printed: Option<PrintedPage>,
}

/// A page of a PDF, which [`Proofs::draw`](crate::Proofs::draw) can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PrintedPage {
    /// The index among the book's files of the PDF, or of a chapter that was imported from it.
    pub input: usize,
    /// Its place in the PDF from 1, whatever number is printed on it.
    pub sheet: usize,
}

impl Fault {
    pub(super) fn of(diagnostic: &Diagnostic) -> Self {
        let Diagnostic { file, line, column, code, message, hint } = diagnostic.clone();
        Self { code: Some(code), message, hint, file, line, column, ..Self::default() }
    }
}
