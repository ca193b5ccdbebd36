//! Finds the boards in a stretch of lines, and what is meant as one but does not decode.

use std::ops::Range;

use shakmaty::Color;

use super::board::{boards, diagram};
use super::families::{DiagramFamily, FONTS, Typeface};
use super::lines::{FEWEST_ROWS, FontLine};
use super::row::rows;
use crate::book::{Diagram, Origin, OriginKind};
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::Facsimile;
use crate::span::Span;
use crate::structure::without_subset_tag;

/// Some lines of a document: one board, several side by side, or why they are none.
#[derive(Debug)]
pub(in crate::passes) struct FontDiagrams {
    pub(in crate::passes) span: Span,
    pub(in crate::passes) read: Result<Vec<Diagram>, Finding>,
}

impl FontDiagrams {
    fn faulty(lines: &[FontLine], message: String) -> Self {
        let (span, hint) = (span_of(lines), "put its FEN, a picture or a description in its place");
        Self { span, read: Err(Finding::new(span, Code::MalformedPosition, message, hint)) }
    }
}

fn span_of(lines: &[FontLine]) -> Span {
    lines.iter().map(|line| line.span).reduce(Span::to).unwrap_or_default()
}

pub(super) fn find_boards(
    mut lines: &[FontLine],
    facsimiles: &[Facsimile],
    usual_view: Color,
) -> Vec<FontDiagrams> {
    let mut found = Vec::new();
    while let Some((read, range)) = (0..lines.len().saturating_sub(7))
        .find_map(|start| board_at(lines, start, facsimiles, usual_view))
    {
        found.append(&mut undecoded(&lines[..range.start]));
        found.push(read);
        lines = &lines[range.end..];
    }
    found.append(&mut undecoded(lines));
    found
}

/// The board whose first row is the line at `start`, and which lines it takes with its frame.
fn board_at(
    lines: &[FontLine],
    start: usize,
    facsimiles: &[Facsimile],
    usual_view: Color,
) -> Option<(FontDiagrams, Range<usize>)> {
    let families: &[DiagramFamily] = match &lines[start].font {
        Some((Typeface::Diagram(family), _)) => std::slice::from_ref(family),
        Some(_) => &[],

        None => &FONTS.diagrams,
    };
    let mut readings = families.iter().filter_map(|family| {
        let boards = boards(family, &lines[start..])?;
        let range = with_frame(family, lines, start)?;
        let frame = lines[range.start..start].iter().chain(&lines[start + 8..range.end]);
        let frame: Vec<String> = frame.filter(|_| boards.len() == 1).map(FontLine::text).collect();
        let overlay = Facsimile::at(facsimiles, lines[start].span).map(|own| &own.overlay);
        let read: Option<Vec<Diagram>> = boards
            .iter()
            .map(|rows| diagram(family, rows, &lines[start..], &frame, overlay, usual_view))
            .collect();
        Some((read?, range))
    });
    let (mut read, range) = readings.next()?;
    if readings.any(|(other, _)| {
        !other.iter().map(|own| own.position()).eq(read.iter().map(|own| own.position()))
    }) {
        let message =
            "this board names no font, and its letters are different men in different chess fonts";
        return Some((FontDiagrams::faulty(&lines[range.clone()], message.to_owned()), range));
    }
    let span = span_of(&lines[range.clone()]);
    for diagram in read.iter_mut() {
        diagram.origins.push(Origin::new(OriginKind::TextBoard, span));
    }
    Some((FontDiagrams { span, read: Ok(read) }, range))
}

/// The eight rows from `start` with the lines that belong to them, unless the board has more rows.
fn with_frame(family: &DiagramFamily, lines: &[FontLine], start: usize) -> Option<Range<usize>> {
    let is_border = |line: &FontLine| {
        let letters = line.text().replace(char::is_whitespace, "").to_lowercase();
        family.is_frame(&line.text())
            || letters
                .as_bytes()
                .chunks(8)
                .all(|files| files == b"abcdefgh" || files == b"hgfedcba")
    };
    let (above, mut end) = (lines[..start].last(), start + 8);
    let is_row = |line: Option<&FontLine>, starts_dark| {
        line.is_some_and(|line| rows(family, &line.symbols, starts_dark).is_some())
    };
    if is_row(above, true)
        || is_row(lines.get(end), false) && boards(family, &lines[end..]).is_none()
    {
        return None;
    }
    // With no bottom line, the top of the next board may follow at once.
    let is_top = |line: &FontLine| {
        above.is_some_and(|top| top.symbols == line.symbols)
            && boards(family, &lines[start + 9..]).is_some()
    };
    end += usize::from(lines.get(end).is_some_and(|line| is_border(line) && !is_top(line)));
    end += usize::from(lines.get(end).is_some_and(|line| {
        line.font.is_some() && matches!(line.symbols[..], [sign] if family.mover(sign).is_some())
    }));
    Some(start - usize::from(above.is_some_and(is_border))..end)
}

/// What is plainly meant as a board, among lines that hold none that decodes.
fn undecoded(mut lines: &[FontLine]) -> Vec<FontDiagrams> {
    let is_frame = |line: &FontLine| {
        line.symbols.len() == 10
            && FONTS.diagrams.iter().any(|family| family.is_frame(&line.text()))
    };
    let mut found = Vec::new();
    while let [first, ..] = lines {
        let is_like_first = |line: &&FontLine| {
            line.font.is_some()
                && line.symbols.len() <= 2 * first.symbols.len()
                && !line.text().contains(". ")
        };
        let is_framed =
            is_frame(first) && lines.get(9).is_some_and(is_frame) && !is_frame(&lines[1]);
        let length = if is_framed { 10 } else { lines.iter().take_while(is_like_first).count() };
        if length >= FEWEST_ROWS {
            let message = match &first.font {
                Some((Typeface::UnknownChess, name)) => format!(
                    "this board is in the font {}, which rotnbook does not know",
                    quoted(without_subset_tag(name))
                ),
                _ => "this board in a chess font is not eight by eight alternating squares with \
                    the usual men"
                    .to_owned(),
            };
            found.push(FontDiagrams::faulty(&lines[..length], message));
        }
        lines = &lines[length.max(1)..];
    }
    found
}
