//! Eight lines of a diagram font as a position.

use shakmaty::{Board, Color, Square};

use super::families::DiagramFamily;
use super::lines::FontLine;
use super::row::{BoardRow, rows};
use crate::book::Diagram;
use crate::chess::{GivenPosition, Hue, Mark};
use crate::document::{GridMark, GridOverlay};
use crate::vision::view_by_pawns;

/// The rows of each of the boards that eight lines have, from left to right.
pub(super) fn boards(family: &DiagramFamily, lines: &[FontLine]) -> Option<Vec<Vec<BoardRow>>> {
    let mut boards: Vec<Vec<BoardRow>> = Vec::new();
    for (index, line) in lines.get(..8)?.iter().enumerate() {
        let rows = rows(family, &line.symbols, index % 2 == 1)
            .filter(|rows| index == 0 || rows.len() == boards.len())?;
        boards.resize_with(rows.len(), Vec::new);
        boards.iter_mut().zip(rows).for_each(|(board, row)| board.push(row));
    }
    // A man that the family lacks would otherwise pass for a part of the frame.
    let frame = |row: &BoardRow| (row.left.len(), row.right.is_some());
    boards.iter().all(|rows| rows.iter().all(|row| frame(row) == frame(&rows[0]))).then_some(boards)
}

/// `frame` is the lines above and below it. Fails if its coordinates leave the viewpoint open.
pub(super) fn diagram(
    family: &DiagramFamily,
    rows: &[BoardRow],
    lines: &[FontLine],
    frame: &[String],
    overlay: Option<&GridOverlay>,
    usual_view: Color,
) -> Option<Diagram> {
    let square = |column: usize, row: usize| {
        Square::ALL
            .get(row * 8 + column)
            .filter(|_| column < 8)
            .map(|square| square.flip_vertical())
    };
    let (mut board, mut marks) = (Board::empty(), Vec::new());
    for (number, (row, line)) in rows.iter().zip(lines).enumerate() {
        for (column, &(glyph, at)) in row.squares.iter().enumerate() {
            let square = square(column, number)?;
            if let Some(man) = glyph.man {
                board.set_piece_at(square, man);
            }
            let shade = line
                .shades
                .iter()
                .find(|(index, _)| *index == at)
                .map(|(_, colour)| Hue::of_colour(colour.map(f32::from)));
            marks.extend(shade.or(glyph.is_marked.then_some(Hue::Plain)).map(|hue| Mark {
                from: square,
                to: square,
                hue,
            }));
        }
    }
    // A background behind half of the board is its colour, and marks nothing.
    if marks.len() >= 32 {
        marks.clear();
    }
    let mark = |grid_mark: &GridMark| {
        let [from, to] = [grid_mark.from, grid_mark.to].map(|[column, row]| square(column, row));
        Some(Mark { from: from?, to: to?, hue: Hue::of_colour(grid_mark.colour.map(f32::from)) })
    };
    marks.extend(overlay.iter().flat_map(|own| &own.marks).filter_map(mark));
    let view = match (view_by_ranks(family, rows), view_by_files(family, frame)) {
        (Some(one), Some(other)) if one != other => return None,
        // Coordinates that cannot be read may be those of either side.
        (None, None) if rows.iter().any(|row| row.left != rows[0].left) => view_by_pawns(&board)?,
        (one, other) => one.or(other).or_else(|| view_by_pawns(&board)).unwrap_or(usual_view),
    };
    if view.is_black() {
        board.rotate_180();
        for mark in marks.iter_mut() {
            *mark = mark.turned();
        }
    }
    let mut position = GivenPosition::from_placement(board);
    // The `a` that ends a line of files is no sign.
    let mut borders = frame.iter().filter(|line| family.is_frame(line));
    let in_frame = borders.find_map(|line| family.mover(line.trim().chars().last()?));
    rows.iter()
        .find_map(|row| row.to_move)
        .or(in_frame)
        .into_iter()
        .for_each(|side| position.set_turn(side));
    let is_drawn_on = overlay.is_some_and(|own| own.has_more);
    Some(Diagram { view, marks, is_drawn_on, ..Diagram::new(position) })
}

/// `labels` are in the order in which they are read from White's side.
fn view_by(shown: &str, labels: &str) -> Option<Color> {
    let reversed: String = labels.chars().rev().collect();
    shown
        .contains(labels)
        .then_some(Color::White)
        .or(shown.contains(&reversed).then_some(Color::Black))
}

fn view_by_ranks(family: &DiagramFamily, rows: &[BoardRow]) -> Option<Color> {
    let upwards =
        |of: fn(&BoardRow) -> Option<char>| rows.iter().rev().filter_map(of).collect::<String>();
    let shown = upwards(|row| row.left.first().copied()) + " " + &upwards(|row| row.right);
    family
        .ranks
        .iter()
        .map(String::as_str)
        .chain(["12345678"])
        .find_map(|labels| view_by(&shown, labels))
}

fn view_by_files(family: &DiagramFamily, frame: &[String]) -> Option<Color> {
    let shown = frame.concat().replace(' ', "");
    family
        .files
        .iter()
        .map(String::as_str)
        .chain(["abcdefgh", "ABCDEFGH"])
        .find_map(|labels| view_by(&shown, labels))
}
