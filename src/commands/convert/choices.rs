//! What a conversion makes, and where that goes.

use std::io::Write;
use std::path::Path;

use crate::book::Diagram;
use crate::diagnostic::{Code, Finding};
use crate::keyword::keyword_enum;
use crate::rotn::{self, Dialect};

keyword_enum! {
    /// What [`convert`](crate::convert) makes of each position.
    pub enum Conversion {
        /// A ROTN block, with a blank line between blocks.
        Rotn = "rotn",
        /// A FEN, one a line.
        Fen = "fen",
        /// A description in words, with a blank line between descriptions.
        Speech = "speech",
    }
}

/// Where [`convert`](crate::convert) writes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A stream, such as standard output.
    Writer(&'a mut dyn Write),
    /// A file, which is replaced once all is converted, unless there was nothing to convert.
    File(&'a Path),
    /// A folder, with one file for each position. Italian ROTN is written as Scacchi-it needs it.
    Folder(&'a Path),
}

/// What is lost when `diagram` is written as ROTN, or would keep Scacchi-it from loading it.
pub(super) fn rotn_shortfall(diagram: &Diagram, dialect: Dialect) -> Option<Finding> {
    let position = diagram.position()?;
    let marks = (!diagram.marks.is_empty()).then_some("arrows or marked squares");
    if let Some(lost) = rotn::cannot_hold(position).or(marks) {
        let hint = "the block is written as nearly as it can be; keep the source too";
        let message = format!("ROTN cannot hold {lost}");
        return Some(Finding::new(diagram.at(), Code::LossyRotn, message, hint));
    }
    if dialect == Dialect::Italian && rotn::trips_scacchi_it(position) {
        let message =
            "both sides have NS or both have NL, which Scacchi-it takes for two men on one square";
        let hint = "the block is correct; to load it there, remove one of the two";
        return Some(Finding::new(diagram.at(), Code::ScacchiItLimit, message, hint));
    }
    None
}
