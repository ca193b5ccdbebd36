//! Recognisers for the ways in which manuscripts write diagrams.
//!
//! They go by content and not by name, so a shortcode or diagram service that nobody has heard of
//! works too. Each returns a source span, which is what lets `build` and `migrate` share them.

mod attributes;
mod bare;
mod keyed;
mod text_board;
mod url;
mod wrapper;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::book::{Block, Diagram, Origin, OriginKind};
use crate::chess::{Letters, Position, by_file, differing_squares};
use crate::diagnostic::{Code, Finding, listed};
use crate::pattern::pattern;

pub(crate) use attributes::Attributes;
pub(crate) use bare::{DESCRIPTION_END, DESCRIPTION_START, fen_length};
pub(crate) use keyed::SavedBoards;
pub(crate) use url::in_url;

/// Something that a recogniser found.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) span: Range<usize>,
    pub(crate) content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Block(Block),
    /// PGN that is yet to be read, and the offset that its text has in the source.
    Pgn {
        text: String,
        at: usize,
        attributes: Attributes,
    },
    /// Meant as a diagram, but unreadable. With no finding, its cause was reported elsewhere.
    Faulty(Option<Finding>),
    /// The words that `migrate --describe` wrote for the diagram before it.
    Description,
}

/// Where a recogniser looks: a text, and its offset in the source.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Haystack<'a> {
    pub(crate) text: &'a str,
    pub(crate) base: usize,
    pub(crate) letters: Letters,
}

impl Haystack<'_> {
    fn found(&self, span: Range<usize>, content: Content) -> Found {
        Found { span: self.base + span.start..self.base + span.end, content }
    }

    /// A diagram or the reason why `span` holds none. `is_plain` as in [`Origin`].
    fn diagram(
        &self,
        span: Range<usize>,
        kind: OriginKind,
        read: Result<Diagram, String>,
        is_plain: bool,
    ) -> Found {
        let span = self.base + span.start..self.base + span.end;
        let content = match read {
            Ok(diagram) => {
                let origin = Origin {
                    is_plain: is_plain && diagram.marks.is_empty(),
                    ..Origin::new(kind, span.clone())
                };
                Content::Block(Block::Diagram(Box::new(diagram.with_origin(origin))))
            }
            Err(cause) => {
                let notation = if kind == OriginKind::Rotn { "ROTN" } else { "diagram" };
                Content::Faulty(Some(malformed(span.start, notation, &cause)))
            }
        };
        Found { span, content }
    }
}

/// Everything in the text that is a diagram or a game, in order and without overlaps.
pub(crate) fn find(haystack: Haystack<'_>) -> Vec<Found> {
    let mut all = Vec::new();
    for recognise in [
        bare::descriptions,
        wrapper::find,
        bare::games,
        text_board::find,
        bare::rotn_blocks,
        bare::fens,
        bare::marks,
    ] {
        all.extend(recognise(haystack));
    }
    // The sort is stable, so of two that start together the earlier recogniser wins.
    all.sort_by_key(|found| found.span.start);
    let mut end = 0;
    all.retain(|found| {
        found.span.start >= end && {
            end = found.span.end;
            true
        }
    });
    all
}

/// Whether `text` starts like PGN: with a tag, or with a numbered move after any comment.
pub(crate) fn looks_like_pgn(text: &str) -> bool {
    static START: LazyLock<Regex> = pattern!(
        r#"(?-u)^[\s>]*(?:\{(?u:[^}])*\}\s*)*(?:\[\w+\s+"|\d{1,3}\s*\.+\s*(?:[A-Za-z0][-\w]|(?u:[♔-♟])))"#
    );
    START.is_match(text)
}

pub(crate) fn malformed(at: usize, notation: &str, cause: &str) -> Finding {
    let message = format!("this {notation} cannot be read: {cause}");
    Finding::new(
        at,
        Code::MalformedPosition,
        message,
        "correct it; until then a book keeps its text in place of a diagram",
    )
}

/// How two accounts of one position differ, in those parts that both give.
pub(crate) fn difference(one: &Position, other: &Position) -> Option<String> {
    let squares = differing_squares(one.board(), other.board());
    let both = |known: fn(&Position) -> bool| known(one) && known(other);
    let [rights, other_rights] = [one, other].map(Position::usable_rights);
    Some(if squares.any() {
        format!("on {}", listed(by_file(squares)))
    } else if both(|position| position.turn_known) && one.turn() != other.turn() {
        "in the side to move".into()
    } else if both(|position| position.castling_known && !position.has_chess960_rights())
        && rights != other_rights
    {
        "in the castling rights".into()
    } else if both(|position| position.castling_known && position.turn_known)
        && one.en_passant() != other.en_passant()
    {
        "in the en passant capture".into()
    } else {
        return None;
    })
}

/// Reports a [`difference`] between two positions, each with its name.
pub(crate) fn mismatch(
    at: usize,
    name: &str,
    one: &Position,
    other_name: &str,
    other: &Position,
) -> Option<Finding> {
    let message = format!("{name} differs from {other_name} {}", difference(one, other)?);
    Some(Finding::new(at, Code::PositionMismatch, message, "correct whichever is wrong"))
}
