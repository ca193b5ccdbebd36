//! Boards drawn with characters: eight rows of eight cells, with or without borders.

use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Role, Square};

use super::found::{Found, Haystack};
use crate::book::{Diagram, OriginKind};
use crate::chess::{GivenPosition, Hue, Letters, Mark, figurine};
use crate::passes::turns::turn_round;
use crate::source::lines_with_offsets;
use crate::vision::view_by_pawns;

/// No row of a board is shorter or longer.
const SHORTEST_ROW: usize = 8;
const LONGEST_ROW: usize = 200;

/// A board that has lost a row or two is still reported.
const FEWEST_ROWS: usize = 6;

/// Without kings or pawns, a grid with more men than this is some other game.
const MOST_MEN_WITHOUT_KINGS: usize = 8;

#[derive(Debug)]
enum BoardLine<'a> {
    Row {
        rank: Option<Rank>,
        cells: Vec<&'a str>,
    },
    Files {
        is_reversed: bool,
    },
    Border,
    /// `--------`, which is a border or an empty row.
    Dashes,
}

pub(super) fn find(haystack: Haystack<'_>) -> Vec<Found> {
    let mut found = Vec::new();
    // Only so many lines in a row can be a board, so the lines of most paragraphs need no look.
    let mut stretch: Vec<(usize, &str)> = Vec::new();
    for (at, whole) in lines_with_offsets(haystack.source.text).chain([(0, "")]) {
        if whole.len() >= SHORTEST_ROW {
            stretch.push((at, whole));
            continue;
        }
        let mut sample = stretch.iter().skip(FEWEST_ROWS - 1).step_by(FEWEST_ROWS);
        if sample.any(|(_, whole)| classify(unquoted(whole)).is_some()) {
            find_among(&stretch, haystack, &mut found);
        }
        stretch.clear();
    }
    found
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>']).trim_end()
}

/// `stretch` has some lines that follow each other, each with its offset.
fn find_among(stretch: &[(usize, &str)], haystack: Haystack<'_>, found: &mut Vec<Found>) {
    let mut lines = Vec::new();
    let mut span = 0..0;
    for &(at, whole) in stretch.iter().chain(&[(0, "")]) {
        let text = unquoted(whole);
        if let Some(line) = classify(text) {
            span.end = at + whole.trim_end().len();
            if lines.is_empty() {
                span.start = span.end - text.len();
            }
            lines.push(line);
        } else if !lines.is_empty() {
            let diagram = board_of(&lines, haystack.letters);
            found.extend(
                diagram
                    .map(|read| haystack.diagram(span.clone(), OriginKind::TextBoard, read, true)),
            );
            lines.clear();
        }
    }
}

fn classify(line: &str) -> Option<BoardLine<'_>> {
    // No row has such a word or a square's name, and nearly every other line has one early on.
    let is_wordy = |byte: u8| {
        matches!(
            byte,
            b'a' | b'e' | b'i' | b'o' | b's' | b't' | b'u' | b'l' | b'm' | b'h' | b'w' | b'y'
        )
    };
    let has_word = || {
        line.as_bytes().windows(3).any(|three| {
            three.iter().copied().all(is_wordy)
                || matches!(
                    three,
                    [b'a' | b'c'..=b'h', b'1'..=b'8', _] | [_, b'a' | b'c'..=b'h', b'1'..=b'8']
                )
        })
    };
    if line.len() < SHORTEST_ROW
        || line.len() > LONGEST_ROW
        || line.starts_with(['`', '~'])
        || has_word()
    {
        return None;
    }
    let letters: String =
        line.chars().filter(|symbol| symbol.is_alphanumeric()).collect::<String>().to_lowercase();
    if letters == "abcdefgh" || letters == "hgfedcba" {
        return Some(BoardLine::Files { is_reversed: letters.starts_with('h') });
    }
    if line == "--------" {
        return Some(BoardLine::Dashes);
    }
    let is_rule =
        |symbol: char| "-=_".contains(symbol) || ('─'..='╿').contains(&symbol) && !is_bar(symbol);
    let is_border =
        line.chars().all(|symbol| is_rule(symbol) || is_bar(symbol) || "+: ".contains(symbol));
    let has_rule =
        line.chars().zip(line.chars().skip(1)).any(|(one, other)| is_rule(one) && is_rule(other));
    let is_ruled_table = line.contains('|') && line.contains('-') && !line.contains("| ");
    if is_border && (has_rule || is_ruled_table || line.starts_with('+') && !line.contains(' ')) {
        return Some(BoardLine::Border);
    }
    row(line)
}

fn is_bar(symbol: char) -> bool {
    "|│┃║".contains(symbol)
}

fn row(line: &str) -> Option<BoardLine<'_>> {
    let barred = line.strip_prefix(is_bar).unwrap_or(line);
    let by_bars =
        barred.strip_suffix(is_bar).unwrap_or(barred).split(is_bar).map(str::trim).collect();
    let by_spaces = line
        .split(|symbol: char| symbol.is_whitespace() || is_bar(symbol))
        .filter(|cell| !cell.is_empty())
        .collect();
    let is_mark =
        |symbol: &str| !symbol.chars().all(|c| c.is_whitespace() || is_bar(c) || c == '\u{fe0e}');
    let by_symbols = line.split_inclusive(|_| true).filter(|symbol| is_mark(symbol)).collect();
    [by_bars, by_spaces, by_symbols].into_iter().find_map(|mut cells: Vec<&str>| {
        let role_index =
            |cell: &&str| Rank::from_char(cell.trim_matches(['*', ':', '.', ')']).parse().ok()?);
        let (first, last) = (cells.first().and_then(role_index), cells.last().and_then(role_index));
        cells.truncate(cells.len() - usize::from(last.is_some()));
        cells.drain(..usize::from(first.is_some()).min(cells.len()));
        let is_cell = |cell: &&str| {
            is_empty(cell)
                || cell.chars().filter(|c| c.is_alphanumeric() || figurine(*c).is_some()).count()
                    <= 2
        };
        (cells.len() == 8 && cells.iter().all(is_cell))
            .then_some(BoardLine::Row { rank: first.or(last), cells })
    })
}

fn is_empty(cell: &str) -> bool {
    cell.chars()
        .all(|symbol| symbol.is_whitespace() || ".-_·•*:+#/□■▢▣░▒▓◻◼⬜⬛…⋅∙".contains(symbol))
}

fn man(cell: &str, letters: Letters) -> Option<Piece> {
    let cell = cell.trim_matches(['\u{fe0e}', '\u{fe0f}', '(', ')', '[', ']', '`']);
    let cell = cell.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(cell);
    if let Some((symbol, role)) =
        cell.parse::<char>().ok().and_then(|symbol| Some((symbol, figurine(symbol)?)))
    {
        return Some(role.of(Color::from_black(('♚'..='♟').contains(&symbol))));
    }
    let name = cell.trim_matches(['#', '*', '^']);
    let (is_black, role) = match name.as_bytes() {
        b"Kt" | b"kt" => (name == "kt", Role::Knight),
        [letter] => (letter.is_ascii_lowercase(), letters.role(letter.to_ascii_uppercase())?),
        [side @ (b'w' | b'b'), letter @ b'A'..=b'Z'] => (*side == b'b', letters.role(*letter)?),
        _ => return None,
    };
    Some(role.of(Color::from_black(is_black || cell.contains(['#', '*']))))
}

/// `None` if the lines are no chess board at all.
fn board_of(lines: &[BoardLine<'_>], letters: Letters) -> Option<Result<Diagram, String>> {
    let mut rows: Vec<(Option<Rank>, &[&str])> = Vec::new();
    let mut reversed_files = None;
    let may_be_row =
        |line: &&BoardLine<'_>| matches!(line, BoardLine::Row { .. } | BoardLine::Dashes);
    let are_dashes_rows = lines.iter().filter(may_be_row).count() == 8;
    for line in lines {
        match line {
            BoardLine::Row { rank, cells } => rows.push((*rank, cells)),
            BoardLine::Files { is_reversed } => reversed_files = Some(*is_reversed),
            BoardLine::Dashes if are_dashes_rows => rows.push((None, &["-"; 8])),
            BoardLine::Border | BoardLine::Dashes => {}
        }
    }
    // A Markdown table must have a header, which may be empty.
    if rows.len() == 9 && rows[0].1.iter().all(|cell| cell.is_empty()) {
        rows.remove(0);
    }
    let cells = || rows.iter().flat_map(|(_, cells)| cells.iter()).filter(|cell| !is_empty(cell));
    let kings = |letters| {
        cells().filter(|cell| man(cell, letters).is_some_and(|man| man.role == Role::King)).count()
    };
    let unread = |letters| cells().filter(|cell| man(cell, letters).is_none()).count();
    let letters = [Letters::English, letters]
        .into_iter()
        .min_by_key(|&letters| (unread(letters), kings(letters) != 2))?;
    let has_pawn = cells().any(|cell| man(cell, letters).is_some_and(|man| man.role == Role::Pawn));
    let is_chess = (1..=2).contains(&kings(letters)) && unread(letters) <= 2
        || unread(letters) == 0
            && (has_pawn || (1..=MOST_MEN_WITHOUT_KINGS).contains(&cells().count()))
            && rows.len() == 8;
    if !is_chess || !(FEWEST_ROWS..=9).contains(&rows.len()) {
        return None;
    }
    if rows.len() != 8 {
        return Some(Err(format!("it has {} rows of eight squares instead of 8", rows.len())));
    }
    // Digits that do not count the ranks in order are something else, such as a move's number.
    let labels = || rows.iter().map(|(rank, _)| *rank);
    let counts = |ranks: [Rank; 8]| {
        labels().zip(ranks).all(|(label, rank)| label.is_none_or(|label| label == rank))
    };
    let rising_ranks = rows[0].0.and_then(|_| {
        let mut falling = Rank::ALL;
        falling.reverse();
        [(Rank::ALL, true), (falling, false)]
            .into_iter()
            .find(|(ranks, _)| counts(*ranks))
            .map(|(_, is_rising)| is_rising)
    });
    let is_upside_down = rising_ranks.or(reversed_files).unwrap_or(false);
    let is_mirrored = reversed_files.unwrap_or(is_upside_down);
    let (mut board, mut starred) = (Board::empty(), Bitboard::EMPTY);
    for ((_, cells), rank) in rows.iter().zip(Rank::ALL.into_iter().rev()) {
        for (cell, file) in cells.iter().zip(File::ALL) {
            let square = Square::from_coords(
                if is_mirrored { file.flip_horizontal() } else { file },
                if is_upside_down { rank.flip_vertical() } else { rank },
            );
            starred.set(square, *cell == "*");
            if is_empty(cell) {
                continue;
            }
            let Some(man) = man(cell, letters) else {
                return Some(Err(format!("\"{cell}\" on {square} is not a man")));
            };
            board.set_piece_at(square, man);
        }
    }
    // Stars mark squares, unless they only shade all those of one colour.
    let shades = |colour: Bitboard| (colour & !board.occupied()).is_subset(starred);
    let is_shading = shades(Bitboard::DARK_SQUARES) || shades(Bitboard::LIGHT_SQUARES);
    let marked = if is_shading { Bitboard::EMPTY } else { starred };
    let is_turned =
        rising_ranks.or(reversed_files).is_none() && view_by_pawns(&board) == Some(Color::Black);
    let mut diagram = Diagram {
        marks: marked
            .into_iter()
            .map(|square| Mark { from: square, to: square, hue: Hue::Plain })
            .collect(),
        view: Color::from_black(is_upside_down),
        ..Diagram::new(GivenPosition::from_placement(board))
    };
    if is_turned {
        turn_round(&mut diagram);
    }
    Some(Ok(diagram))
}
