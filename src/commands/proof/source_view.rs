//! What a proofreader is shown of the source at a fault.

use crate::error::one_line;
use crate::source::{Extracted, Source};

/// How much of the line is shown on either side of the place.
const CONTEXT_BYTES: usize = 70;

/// The text just before `at`, and from there on.
pub(super) fn text_around(source: &Source, at: usize) -> [String; 2] {
    let text = &source.text;
    let at = text.floor_char_boundary(at);
    let before = &text[text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES)).min(at)..at];
    let after = &text[at..text.floor_char_boundary(at + CONTEXT_BYTES)];
    [before.rsplit('\n').next(), after.split('\n').next()].map(|own| one_line(own.unwrap_or("")))
}

/// The sheet of the PDF that the text at `at`, on this `line`, is printed on. In a manuscript,
/// the comments of `import` tell.
pub(super) fn sheet_at(source: &Source, at: usize, line: usize) -> Option<usize> {
    if source.extracted == Some(Extracted::Pages) {
        return Some(line);
    }
    let (before, after) = source.text.split_at_checked(at)?;
    let sheet_in = |comment: &str| {
        comment.split_once("-->")?.0.split_once("sheet=")?.1.trim().parse::<usize>().ok()
    };
    const PAGE: &str = "<!-- rotnbook:page ";
    if let Some(sheet) = before.rsplit(PAGE).find_map(sheet_in) {
        return Some(sheet);
    }
    // A chapter may start in the middle of a sheet.
    let next = after.split(PAGE).find_map(sheet_in)?;
    Some(next.saturating_sub(1).max(1))
}
