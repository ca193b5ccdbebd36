//! What can be wrong with a diagram, in the same words wherever it is found.

use super::diagram::Diagram;
use crate::chess::{GivenPosition, by_file, differing_squares};
use crate::diagnostic::{Code, Finding, listed};
use crate::span::Span;

pub(crate) fn malformed(at: Span, notation: &str, cause: &str) -> Finding {
    let message = format!("this {notation} cannot be read: {cause}");
    Finding::new(
        at,
        Code::MalformedPosition,
        message,
        "correct it; until then a book keeps its text in place of a diagram",
    )
}

/// How two accounts of one position differ, in those parts that both give.
pub(crate) fn difference(one: &GivenPosition, other: &GivenPosition) -> Option<String> {
    let squares = differing_squares(one.board(), other.board());
    let both = |known: fn(&GivenPosition) -> bool| known(one) && known(other);
    let [rights, other_rights] = [one, other].map(GivenPosition::usable_rights);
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
    at: Span,
    name: &str,
    one: &GivenPosition,
    other_name: &str,
    other: &GivenPosition,
) -> Option<Finding> {
    let message = format!("{name} differs from {other_name} {}", difference(one, other)?);
    Some(Finding::new(at, Code::PositionMismatch, message, "correct whichever is wrong"))
}

pub(crate) fn illegal_position(diagram: &Diagram) -> Option<Finding> {
    let message = format!("no game can reach this position: {}", diagram.position()?.flaw()?);
    let hint = "correct it, or if it is meant to be so, add --allow illegal-position";
    Some(Finding::new(diagram.at(), Code::IllegalPosition, message, hint))
}
