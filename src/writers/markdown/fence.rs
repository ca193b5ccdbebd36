//! Fenced blocks, and the attributes of a diagram.

use crate::book::{Diagram, Provenance};
use crate::chess::{GivenPosition, Hue, Mark};
use crate::writers::escape::clean;

/// A fence that is longer than any in `code`.
pub(super) fn fenced(info: &str, code: &str) -> String {
    let longest = code.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{info}\n{}\n{fence}", clean(code))
}

/// The FEN with only those fields that are known, so that the moves can still supply the others.
pub(crate) fn known_fields(position: &GivenPosition) -> String {
    /// The men, the side to move, castling and en passant.
    const WITHOUT_NUMBERS: usize = 4;
    let fen = position.to_fen();
    if position.number_known {
        return fen;
    }
    fen.split(' ').take(WITHOUT_NUMBERS).collect::<Vec<_>>().join(" ")
}

/// What follows the label of a diagram's fence, each part after a space.
pub(super) fn attributes_of(diagram: &Diagram) -> String {
    let mut info = String::new();
    if let Some(caption) = &diagram.caption {
        info += &format!(" caption={}", quoted_value(caption));
    }
    if diagram.view.is_black() {
        info += " view=black";
    }
    for (name, is_arrow) in [("squares", false), ("arrows", true)] {
        let list = mark_list(&diagram.marks, is_arrow);
        if !list.is_empty() {
            info += &format!(" {name}=\"{list}\"");
        }
    }
    info += match diagram.provenance {
        Provenance::Read | Provenance::Listed => " checked=false",
        Provenance::Confirmed => " checked=moves",
        Provenance::Given if diagram.is_vouched_for => " checked=true",
        Provenance::Given => "",
    };
    info
}

/// Either the arrows or the squares among `marks`, as in `Ge2e4,Rd5`.
pub(super) fn mark_list(marks: &[Mark], is_arrow: bool) -> String {
    let chosen = marks.iter().filter(|mark| mark.is_arrow() == is_arrow);
    chosen.map(|&mark| mark_text(mark)).collect::<Vec<_>>().join(",")
}

pub(crate) fn mark_text(mark: Mark) -> String {
    let colour = match mark.hue {
        Hue::Plain => "",
        Hue::Green => "G",
        Hue::Red => "R",
        Hue::Yellow => "Y",
        Hue::Blue => "B",
    };
    let end = if mark.is_arrow() { mark.to.to_string() } else { String::new() };
    format!("{colour}{}{end}", mark.from)
}

/// Markdown reads backslashes and entities in the line that opens a fence, and allows no backtick.
fn quoted_value(value: &str) -> String {
    let mut value = clean(value).replace('\\', "\\\\");
    if value.contains(';') {
        value = value.replace('&', "\\&");
    }
    let value = value.replace('`', "&#96;").replace('\n', " ");
    if !value.contains('"') {
        format!("\"{value}\"")
    } else if !value.contains('\'') {
        format!("'{value}'")
    } else if !value.contains(['{', '}']) {
        format!("{{{value}}}")
    } else {
        format!("\"{}\"", value.replace('"', "”"))
    }
}
