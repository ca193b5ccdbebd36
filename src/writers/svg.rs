//! Draws a board. Everything is a path, so no font is needed.

use std::fmt::Write;
use std::sync::LazyLock;

use shakmaty::{Board, ByColor, Color, Square};

use crate::chess::{Hue, KING_TO_PAWN, Mark, WHITE_THEN_BLACK};

const FRAME: &str = include_str!("../../templates/board.svg");

/// From king to pawn. The second line of each file is the drawing, on a square of 100 units.
const PIECES: [&str; 6] = [
    include_str!("../../templates/pieces/king.svg"),
    include_str!("../../templates/pieces/queen.svg"),
    include_str!("../../templates/pieces/rook.svg"),
    include_str!("../../templates/pieces/bishop.svg"),
    include_str!("../../templates/pieces/knight.svg"),
    include_str!("../../templates/pieces/pawn.svg"),
];

/// The coordinates as strokes, each relative to the centre of its place in the margin.
const FILES: [&str; 8] = [
    "m8-7v18m0-9a8 9 0 1 0 0 .1",
    "m-8-16v27m0-9a8 9 0 1 1 0 .1",
    "m7-4a8.5 9 0 1 0 0 12",
    "m8-16v27m0-9a8 9 0 1 0 0 .1",
    "m-8 2h16a8 9 0 1 0-2 6",
    "m7-15q-9-3-9 7v19m-5-17h12",
    "m8-11v17q0 12-14 8m14-16a8 8 0 1 0 0 .1",
    "m-7-16v27m0-12q14-13 14 2v10",
];
const RANKS: [&str; 8] = [
    "m-6-7 8-6v26",
    "m-8-7a8 7 0 1 1 13 5l-13 15h16",
    "m-7-10a7 6 0 1 1 6 9 8 7 0 1 1-7 10",
    "m4 13v-26l-13 18h18",
    "m7-13h-12l-2 12a8.5 8 0 1 1-1 11",
    "m5-13q-13 3-13 18a8 8 0 1 0 0-.1",
    "m-8-13h16l-11 26",
    "m0-1a6.5 6 0 1 1 .1 0 8 7 0 1 1-.1 0",
];

/// The shapes of each man, from king to pawn.
pub(super) fn drawings() -> &'static [&'static str; 6] {
    static DRAWINGS: LazyLock<[&str; 6]> =
        LazyLock::new(|| PIECES.map(|file| file.lines().nth(1).unwrap_or_default()));
    &DRAWINGS
}

/// An SVG document of the board as `view` sees it.
pub(crate) fn draw(board: &Board, view: Color, marks: &[Mark]) -> String {
    let mut svg = String::with_capacity(5000);
    svg.push_str(FRAME.trim_end().trim_end_matches("</svg>"));
    // Writing to a string cannot fail.
    let _ = write_contents(&mut svg, board, view, marks);
    svg
}

/// The top left corner of a square.
fn corner(square: Square, view: Color) -> (i32, i32) {
    let square = view.fold_wb(square.flip_vertical(), square.flip_horizontal());
    (square.file() as i32 * 100, square.rank() as i32 * 100)
}

/// The path that writes the files and ranks in the margin.
fn coordinates(view: Color) -> &'static str {
    static PATHS: LazyLock<ByColor<String>> = LazyLock::new(|| {
        let of_diagonal = |index: usize, view| {
            let (x, y) = corner(Square::new(index as u32 * 9), view);
            format!("M{} 826{}M-26 {}{}", x + 50, FILES[index], y + 50, RANKS[index])
        };
        ByColor::new_with(|view| (0..8).map(|index| of_diagonal(index, view)).collect())
    });
    PATHS.get(view)
}

pub(super) fn colour(hue: Hue) -> &'static str {
    match hue {
        Hue::Plain | Hue::Green => "#0a7a2f",
        Hue::Red => "#c4161c",
        Hue::Yellow => "#d98e00",
        Hue::Blue => "#1446c8",
    }
}

fn write_contents(
    svg: &mut String,
    board: &Board,
    view: Color,
    marks: &[Mark],
) -> std::fmt::Result {
    svg.extend([r##"<path fill="none" stroke="#000" d=""##, coordinates(view), r#""/><defs>"#]);
    for (role, drawing) in
        KING_TO_PAWN.into_iter().zip(drawings()).filter(|(role, _)| board.by_role(*role).any())
    {
        svg.push_str(r#"<g id=""#);
        svg.push(role.char());
        svg.extend([r#"">"#, drawing, "</g>"]);
    }
    svg.push_str("</defs>");
    for mark in marks.iter().filter(|mark| !mark.is_arrow()) {
        let ((x, y), colour) = (corner(mark.to, view), colour(mark.hue));
        write!(
            svg,
            "<path d=\"M{} {}h90v90h-90z\" fill=\"{colour}\" fill-opacity=\".3\" \
             stroke=\"{colour}\" stroke-width=\"8\"/>",
            x + 5,
            y + 5
        )?;
    }
    let mut digits = itoa::Buffer::new();
    for side in WHITE_THEN_BLACK {
        svg.push_str(side.fold_wb(
            r##"<g stroke="#000" fill="#fff" color="#000">"##,
            r##"<g stroke="#000" fill="#1b1b1b" color="#fff">"##,
        ));
        for (square, man) in board.iter().filter(|(_, man)| man.color == side) {
            let (x, y) = corner(square, view);
            svg.push_str(r##"<use xlink:href="#"##);
            svg.push(man.role.char());
            svg.extend([r#"" x=""#, digits.format(x)]);
            svg.extend([r#"" y=""#, digits.format(y), r#""/>"#]);
        }
        svg.push_str("</g>");
    }
    for mark in marks.iter().filter(|mark| mark.is_arrow()) {
        let [(x, y), (to_x, to_y)] = [mark.from, mark.to].map(|square| corner(square, view));
        let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let (length, shaft) = (across.hypot(down), across.hypot(down) - 62.0);
        let (cosine, sine) = (across / length, down / length);
        write!(
            svg,
            "<path transform=\"matrix({cosine:.3} {sine:.3} {:.3} {cosine:.3} {} {})\" \
             d=\"M22-9h{shaft:.0}v-17l42 26-42 26v-17H22z\" fill=\"{}\" stroke=\"#fff\" \
             stroke-width=\"2\" opacity=\".88\"/>",
            -sine,
            x + 50,
            y + 50,
            colour(mark.hue),
        )?;
    }
    svg.push_str("</svg>\n");
    Ok(())
}
