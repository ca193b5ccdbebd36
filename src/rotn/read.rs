//! Reads a block in any of the forms that people write.

use shakmaty::{Board, Color, Rank, Role, Square};

use super::{Dialect, NO_CASTLING};
use crate::chess::{GivenPosition, WHITE_THEN_BLACK, home_rook};
use crate::diagnostic::quoted;
use crate::source::{is_blank, line_end, squeeze};

/// A block that has been read.
#[derive(Debug, Clone)]
pub(crate) struct RotnReading {
    pub(crate) position: GivenPosition,
    pub(crate) caption: Option<String>,
    pub(crate) view: Color,
}

/// How far after `T:` the `V:` may come.
const LONGEST_TEXT: usize = 2000;

/// What may follow `P`. All but `U` and `Z` belong to programs and say nothing of the position.
const OPTIONAL: &str = "UZFKLCE";

/// On a line of its own, one of these may hold anything, such as a path.
const RESERVED: &str = "FKLCE";

/// Whether `text` starts with a block, valid or not.
pub(crate) fn starts_block(text: &str) -> bool {
    split_text(text).is_some()
}

/// The parts of a block as they are written. Each is a slice of its text.
pub(super) struct WrittenBlock<'a> {
    pub(super) caption: &'a str,
    /// The name of each descriptor after `T` as a capital, and its values.
    pub(super) fields: Vec<(char, Vec<&'a str>)>,
    /// The letter with which each of those is written.
    pub(super) names: Vec<&'a str>,
    length: usize,
}

/// The block at the start of `text` or why it is none, and how long it is.
pub(crate) fn read(text: &str) -> (Result<RotnReading, String>, usize) {
    match split(text) {
        Some(block) => (interpret(block.caption, &block.fields), block.length),
        None => (Err("it does not start with the descriptors T and V".into()), text.len()),
    }
}

pub(super) fn split(text: &str) -> Option<WrittenBlock<'_>> {
    let (caption, mut rest) = split_text(text)?;
    let mut fields: Vec<(char, Vec<&str>)> = Vec::new();
    let mut names = Vec::new();
    while let Some((name, after)) = descriptor(rest) {
        let is_complete = fields.iter().any(|(name, _)| *name == 'P');
        let is_repeated = fields.iter().any(|(earlier, _)| *earlier == name);
        if name == 'T' || is_repeated || (is_complete && !OPTIONAL.contains(name)) {
            break;
        }
        let gap = &rest[..rest.len() - after.len()];
        let (values, after) = if RESERVED.contains(name) && gap.contains('\n') {
            (Vec::new(), &after[line_end(after, 0)..])
        } else {
            values(after, "WBN".contains(name))
        };
        fields.push((name, values));
        names.push(&gap[gap.len() - 2..gap.len() - 1]);
        rest = after;
    }
    // A line wrapped in stars ends after them.
    let closed = rest.trim_start_matches(' ').strip_prefix("**");
    let rest = closed.filter(|_| text.starts_with("**")).unwrap_or(rest);
    Some(WrittenBlock { caption, fields, names, length: text.len() - rest.len() })
}

/// Skips what Markdown puts around and between descriptors.
fn skip_decoration(text: &str) -> &str {
    let is_decoration = |symbol| is_blank(symbol) || matches!(symbol, '*' | '>' | '\\' | ';');
    let text = text.trim_start_matches(is_decoration);
    let after_break = ["<br>", "<br/>", "<br />"].iter().find_map(|tag| text.strip_prefix(tag));
    after_break.map_or(text, |rest| rest.trim_start_matches(is_decoration))
}

fn descriptor(text: &str) -> Option<(char, &str)> {
    let text = skip_decoration(text);
    let name = text.chars().next().filter(char::is_ascii_alphabetic)?;
    Some((name.to_ascii_uppercase(), text[1..].strip_prefix(':')?))
}

/// The text of `T`, and the block from `V` on.
fn split_text(text: &str) -> Option<(&str, &str)> {
    let ('T', body) = descriptor(text)? else { return None };
    let window = &body[..body.floor_char_boundary(LONGEST_TEXT)];
    for (colon, _) in window.match_indices(':') {
        let Some(caption) = body[..colon].strip_suffix(['V', 'v', 'T']) else { continue };
        let rest = &body[caption.len()..];
        if rest.starts_with('T') && caption.ends_with('\n') {
            return None;
        }
        let men_follow = descriptor(values(&rest[2..], false).1).is_some();
        if !rest.starts_with('T') && men_follow && !caption.ends_with(char::is_alphanumeric) {
            return Some((caption, rest));
        }
    }
    None
}

/// The words after a descriptor: one, or all of a list of men.
fn values(mut text: &str, is_list: bool) -> (Vec<&str>, &str) {
    let mut words = Vec::new();
    while is_list || words.is_empty() {
        let on_this_line = text.trim_start_matches([' ', '\t', '\u{a0}', ';', ',']);
        let start = if is_list { skip_decoration(on_this_line) } else { on_this_line };
        let length = start.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let (word, rest) = start.split_at(length);
        let wrapped = start.len() < on_this_line.len();
        if word.is_empty() || rest.starts_with(':') || (wrapped && !rest.starts_with(';')) {
            break;
        }
        words.push(word);
        text = rest;
    }
    (words, text.strip_prefix(';').unwrap_or(text))
}

pub(super) fn dialect_of(fields: &[(char, Vec<&str>)]) -> Option<Dialect> {
    match fields.get(1) {
        Some(('W', _)) => Some(Dialect::English),
        Some(('B', _)) => Some(Dialect::Italian),
        _ => None,
    }
}

fn interpret(caption: &str, fields: &[(char, Vec<&str>)]) -> Result<RotnReading, String> {
    let dialect = dialect_of(fields)
        .ok_or("White's men must follow V, after W in English or B in Italian")?;
    let optional =
        |name| fields.iter().find(|(own, _)| *own == name).map(|(_, values)| &values[..]);
    let required = |name| optional(name).ok_or_else(|| format!("the descriptor {name} is missing"));
    let side = |name| side_named(required(name)?.first().unwrap_or(&""), name, dialect);

    let mut board = Board::empty();
    let mut lost_rights = Vec::new();
    for colour in WHITE_THEN_BLACK {
        for word in required(dialect.side_letter(colour))? {
            match NO_CASTLING.iter().find(|(token, _)| token.eq_ignore_ascii_case(word)) {
                Some((_, wing)) => lost_rights.push((colour, *wing)),
                None => place(&mut board, word, colour, dialect)?,
            }
        }
    }
    let mut position =
        GivenPosition { castling_known: true, ..GivenPosition::from_placement(board) };
    for (colour, wing) in lost_rights {
        if let Some(rook) = home_rook(position.board(), colour, wing) {
            position.setup.castling_rights.discard(rook);
        }
    }
    let (view, turn) = (side('V')?, side('M')?);
    let whites_last = number(required('P')?.first().unwrap_or(&""), 'P')?;
    let (caption, turn_given) = caption_of(caption);
    if turn_given {
        position.set_turn(turn);
        position.set_number(whites_last.saturating_add(u32::from(turn.is_white())));
    } else {
        position = GivenPosition::from_placement(position.setup.board);
    }
    if let Some([squares]) = optional('U') {
        set_en_passant(&mut position, squares)?;
    }
    if let Some([clock]) = optional('Z') {
        position.setup.halfmoves = number(clock, 'Z')?;
    }
    Ok(RotnReading { position, caption, view })
}

fn side_named(word: &str, descriptor: char, dialect: Dialect) -> Result<Color, String> {
    let lower = word.to_ascii_lowercase();
    let is_letter = |side| lower == dialect.side_letter(side).to_ascii_lowercase().to_string();
    // W and N mean the same in any block; only B depends on the dialect.
    if is_letter(Color::White) || ["w", "white", "bianco"].contains(&lower.as_str()) {
        Ok(Color::White)
    } else if is_letter(Color::Black) || ["n", "black", "nero"].contains(&lower.as_str()) {
        Ok(Color::Black)
    } else {
        Err(format!("{} after {descriptor} names neither side", quoted(word)))
    }
}

fn number(word: &str, descriptor: char) -> Result<u32, String> {
    word.parse().map_err(|_| format!("{} after {descriptor} is not a number", quoted(word)))
}

fn square(name: &[u8]) -> Option<Square> {
    Square::from_ascii(&name.to_ascii_lowercase()).ok()
}

fn place(board: &mut Board, word: &str, colour: Color, dialect: Dialect) -> Result<(), String> {
    let man = match word.as_bytes() {
        name @ [_, _] => Some(Role::Pawn).zip(square(name)),
        [letter, name @ ..] => {
            dialect.letters().role(letter.to_ascii_uppercase()).zip(square(name))
        }
        [] => None,
    };
    let Some((role, square)) = man else {
        let letters = String::from_utf8_lossy(dialect.letters().alphabet());
        return Err(format!("{} is not one of the letters {letters} and a square", quoted(word)));
    };
    if board.occupied().contains(square) {
        return Err(format!("it has two men on {square}"));
    }
    board.set_piece_at(square, role.of(colour));
    Ok(())
}

fn set_en_passant(position: &mut GivenPosition, word: &str) -> Result<(), String> {
    let squares: Vec<_> =
        word.as_bytes().chunks(2).map(square).collect::<Option<_>>().unwrap_or_default();
    // Some write the double step itself, as in `d7d5`.
    let home_rank = position.setup.turn.relative_rank(Rank::Seventh);
    let passed_rank = position.setup.turn.relative_rank(Rank::Sixth);
    position.setup.ep_square =
        squares.last().map(|victim| Square::from_coords(victim.file(), passed_rank));
    match (position.en_passant(), squares.split_last()) {
        (Some((victim, capturers)), Some((named, others)))
            if victim == *named
                && (others.iter().all(|&other| capturers.contains(other))
                    || others == [Square::from_coords(victim.file(), home_rank)]) =>
        {
            Ok(())
        }
        _ => Err(format!("{} after U is no en passant capture on this board", quoted(word))),
    }
}

/// The author's caption, if there is one, and whether `M` is meant.
fn caption_of(text: &str) -> (Option<String>, bool) {
    let lines = text.lines().map(|line| {
        let line = skip_decoration(line).trim_end().trim_end_matches("<br>");
        line.trim_end_matches(|symbol| is_blank(symbol) || "*\\;".contains(symbol))
    });
    let text = squeeze(&lines.collect::<Vec<_>>().join(" "));
    let unknown =
        Dialect::ALL.iter().find_map(|dialect| text.strip_suffix(dialect.turn_not_given()));
    let caption = unknown.map_or(text.as_str(), |caption| caption.trim_end_matches([',', ' ']));
    let is_ours =
        |dialect: &Dialect| WHITE_THEN_BLACK.iter().any(|&side| dialect.to_move(side) == caption);
    let is_caption = !caption.is_empty() && !Dialect::ALL.iter().any(is_ours);
    (is_caption.then(|| caption.to_owned()), unknown.is_none())
}
