//! A position given as two lists of men: "White: Kg1, Ra1, pawns f2, g2. Black: Kg8, ...".

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::found::{Found, Haystack};
use crate::book::{Diagram, OriginKind};
use crate::chess::{GivenPosition, Letters, NamedPlace, figurine, place};
use crate::pattern::pattern;
use crate::words::{Cue, Cues};

/// No list of sixteen men is longer.
const LONGEST_LIST: usize = 400;

pub(super) fn find(haystack: Haystack<'_>) -> Vec<Found> {
    let text = haystack.source.text;
    let (mut found, mut done) = (Vec::new(), 0);
    for colon in memchr::memchr_iter(b':', text.as_bytes()) {
        let Some((start, side)) = label_before(text, colon).filter(|(start, _)| *start >= done)
        else {
            continue;
        };
        let read = |letters| both_lists(text, colon + 1, side, letters);
        if let Some((board, end)) =
            read(haystack.letters).or_else(|| Letters::ALL.iter().copied().find_map(read))
        {
            let diagram = Diagram::new(GivenPosition::from_placement(board));
            found.push(haystack.diagram(start..end, OriginKind::TextBoard, Ok(diagram), false));
            done = end;
        }
    }
    found
}

/// Where the name of a side before `colon` starts, with any emphasis, and that side.
fn label_before(text: &str, colon: usize) -> Option<(usize, Color)> {
    let label = text[..colon].trim_end_matches(['*', '_', ' ', '\u{a0}']);
    let before = label.trim_end_matches(char::is_alphabetic);
    let side = Some(&label[before.len()..])
        .filter(|word| word.starts_with(char::is_uppercase))
        .and_then(|word| Cues::of(word).side())?;
    Some((before.trim_end_matches(['*', '_']).len(), side))
}

fn both_lists(text: &str, start: usize, side: Color, letters: Letters) -> Option<(Board, usize)> {
    let mut board = Board::empty();
    let mut list = |start, side| {
        descriptive_list(text, start, side, &mut board)
            .or_else(|| algebraic_list(text, start, side, letters, &mut board))
    };
    let first_end = list(start, side)?;
    let colon = first_end + text[first_end..text.floor_char_boundary(first_end + 32)].find(':')?;
    let (label, other) = label_before(text, colon)?;
    if other == side || text.get(first_end..label)?.contains(char::is_alphanumeric) {
        return None;
    }
    let end = list(colon + 1, other)?;
    // A list that runs into words may go on in a way that is not understood.
    let rest = text[end..].trim_start_matches(' ');
    let is_whole = rest.is_empty()
        || rest.starts_with(['.', '\n', ')', '|', '<', ';'])
        || rest.starts_with(char::is_uppercase)
            && !rest.split(' ').next()?.contains(char::is_numeric);
    is_whole.then(|| (board, end + usize::from(text[end..].starts_with('.'))))
}

/// Puts men such as "K at KR1, Kt at Q4" on `board`, and returns where their list ends. Each side
/// counts the ranks from its own end.
fn descriptive_list(text: &str, start: usize, side: Color, board: &mut Board) -> Option<usize> {
    static MAN: LazyLock<Regex> = pattern!(r"^[\s,;]*(?:and )?(Kt|[KQRBNP]) ?(?:at|on|-)? ?");
    let (mut end, mut men) = (start, board.clone());
    while let Some(man) =
        MAN.captures(&text[end..text.floor_char_boundary(start + LONGEST_LIST).max(end)])
    {
        let at = end + man.get_match().end();
        let Some((NamedPlace::Square(name), length)) = place(&text[at..]) else { break };
        let square = Square::from_coords(name.file.only()?, side.relative_rank(name.rank));
        let role = Letters::English.role_of(&man[1].replace("Kt", "N")).unwrap_or(Role::Pawn);
        if men.piece_at(square).is_some() {
            return None;
        }
        men.set_piece_at(square, role.of(side));
        end = at + length;
    }
    if men.by_piece(side.king()).count() != 1 {
        return None;
    }
    *board = men;
    Some(end)
}

/// The same for men such as "Kg1, Ra1, pawns f2, g2".
fn algebraic_list(
    text: &str,
    start: usize,
    side: Color,
    letters: Letters,
    board: &mut Board,
) -> Option<usize> {
    static ITEM: LazyLock<Regex> =
        pattern!(r"^(?:[ \t\xa0,;:*_]|\n[ >]*)*(?:\(([0-9]{1,2})\)|([\w♔-♟&&[^_]]+))");
    let (mut end, mut items) = (start, Vec::new());
    let mut at = start;
    while let Some(item) = ITEM.captures(&text[at..text.floor_char_boundary(start + LONGEST_LIST)])
    {
        at += item.get_match().end();
        if let Some(count) = item.get(1) {
            let stated = count.as_str().parse::<usize>().ok();
            (stated
                == Some(
                    items
                        .iter()
                        .filter(|(_, square): &&(_, Option<Square>)| square.is_some())
                        .count(),
                ))
            .then_some(())?;
            end = at;
            break;
        }
        match (man(&item[2], letters), Cues::of(&item[2])) {
            (Some(man), _) => {
                items.push(man);
                end = at;
            }
            (None, cues) if let Some(role) = cues.role().or_else(|| letters.role_of(&item[2])) => {
                items.push((Some(role), None))
            }
            (None, cues) if cues.has(Cue::ListFiller) => {}
            _ => break,
        }
    }
    // Where pawns are not called so, a square with no letter is a pawn's.
    let names_pawns = items.iter().any(|(role, _)| *role == Some(Role::Pawn));
    let (mut current, mut is_word) = (Role::Pawn, false);
    for (role, square) in items {
        // After a word such as "rooks", every square is one of those.
        if let Some(role) = role {
            current = role;
            is_word = square.is_none();
        }
        let Some(square) = square else { continue };
        let is_pawn =
            role.is_none() && !names_pawns && !is_word && !Bitboard::BACKRANKS.contains(square);
        if board.piece_at(square).is_some() {
            return None;
        }
        board.set_piece_at(square, if is_pawn { Role::Pawn } else { current }.of(side));
    }
    (board.by_piece(side.king()).count() == 1).then_some(end)
}

/// `Kg1`, or a square by itself.
fn man(word: &str, letters: Letters) -> Option<(Option<Role>, Option<Square>)> {
    let (letter, square) = word.split_at_checked(word.len().checked_sub(2)?)?;
    let role = letters
        .role_of(letter)
        .or_else(|| figurine(letter.parse().ok()?))
        .or((letter == "B" && letters == Letters::German).then_some(Role::Pawn));
    (role.is_some() || letter.is_empty()).then_some((role, Some(square.parse().ok()?)))
}
