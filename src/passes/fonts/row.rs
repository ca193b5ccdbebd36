//! One line of text as a row of squares, or as those of boards that stand side by side.

use shakmaty::Color;

use super::families::{DiagramFamily, SquareGlyph};
use crate::document::OVERSTRIKE;

#[derive(Debug)]
pub(super) struct BoardRow {
    /// Each with the index of its last character in the line.
    pub(super) squares: Vec<(SquareGlyph, usize)>,
    /// The frame or the coordinates on either side.
    pub(super) left: Vec<char>,
    pub(super) right: Option<char>,
    pub(super) to_move: Option<Color>,
}

/// `None` unless all of the line is rows whose squares alternate, from the colour that is given.
pub(super) fn rows(
    family: &DiagramFamily,
    line: &[char],
    starts_dark: bool,
) -> Option<Vec<BoardRow>> {
    let (mut rows, mut at) = (Vec::new(), after_space(line, 0));
    while at < line.len() {
        let (row, end) = (0..=2).find_map(|frame| row(family, line, at, frame, starts_dark))?;
        rows.push(row);
        at = after_space(line, end);
    }
    (!rows.is_empty()).then_some(rows)
}

fn after_space(line: &[char], at: usize) -> usize {
    at + line[at..].iter().take_while(|symbol| symbol.is_whitespace()).count()
}

/// The row that has `frame` characters before its squares, and where it ends.
fn row(
    family: &DiagramFamily,
    line: &[char],
    start: usize,
    frame: usize,
    starts_dark: bool,
) -> Option<(BoardRow, usize)> {
    let is_side =
        |symbol: char| ('1'..='8').contains(&symbol) || family.square(&[symbol]).is_none();
    let left = line.get(start..start + frame)?;
    if !left.iter().all(|&symbol| is_side(symbol) || symbol == ' ') {
        return None;
    }
    // With no frame, a space that is an empty square at either end may have been trimmed.
    let space = family.square(&[' ']).filter(|_| frame == 0).map(|(glyph, _)| (glyph, 0));
    let (mut squares, mut at) = (Vec::new(), start + frame);
    for column in 0..8 {
        let is_dark = starts_dark == (column % 2 == 0);
        let is_trimmed = !is_dark
            && (column == 0
                || column == 7 && line.get(at).is_none_or(|symbol| symbol.is_whitespace()));
        let (glyph, length) =
            square(family, &line[at..], is_dark).or(space.filter(|_| is_trimmed))?;
        at += length;
        squares.push((glyph, at.saturating_sub(1)));
    }
    let right = line.get(at).copied().filter(|&symbol| {
        frame > 0 && !symbol.is_whitespace() && family.mover(symbol).is_none() && is_side(symbol)
    });
    at += usize::from(right.is_some());
    let beside = after_space(line, at);
    let is_alone = line.get(beside + 1).is_none_or(|symbol| symbol.is_whitespace());
    let to_move = line.get(beside).filter(|_| is_alone).and_then(|&symbol| family.mover(symbol));
    let left = left.iter().copied().filter(|&symbol| symbol != ' ').collect();
    Some((
        BoardRow { squares, left, right, to_move },
        if to_move.is_some() { beside + 1 } else { at },
    ))
}

/// The square with which `rest` starts, if it is of this colour, and how many characters it takes.
fn square(family: &DiagramFamily, rest: &[char], is_dark: bool) -> Option<(SquareGlyph, usize)> {
    let length =
        1 + 2 * rest.get(1..)?.chunks_exact(2).take_while(|pair| pair[0] == OVERSTRIKE).count();
    if length == 1 && !family.layers.ends_with(rest[0]) {
        return family.square(rest).filter(|(glyph, _)| glyph.is_dark == is_dark);
    }
    let stack: Vec<char> = rest[..length].iter().step_by(2).copied().collect();
    match family.square(&stack) {
        Some((glyph, taken)) if taken == stack.len() => {
            (glyph.is_dark == is_dark).then_some((glyph, length))
        }
        _ => layered(family, &stack, is_dark).map(|glyph| (glyph, length)),
    }
}

/// A square that is drawn in layers of colour, whose men need not show that it is dark.
fn layered(family: &DiagramFamily, stack: &[char], is_dark: bool) -> Option<SquareGlyph> {
    let shown = stack.iter().filter(|&&symbol| !family.layers.contains(symbol));
    let shown: Vec<SquareGlyph> =
        shown.map(|&symbol| Some(family.square(&[symbol])?.0)).collect::<Option<_>>()?;
    let mut men = shown.iter().filter_map(|glyph| glyph.man);
    let man = men.next();
    let is_sound = men.all(|other| Some(other) == man)
        && (is_dark || shown.iter().all(|glyph| !glyph.is_dark));
    is_sound.then_some(SquareGlyph { man, is_dark, is_marked: false })
}
