//! Spellings of a move that only the text around it tells from other things.

use std::ops::Range;

use super::{Scanner, TokenRun};
use crate::chess::{Form, Letters, Printed, is_private_symbol};
use crate::words::{is_space, skip_space};

/// More than any move has.
pub(super) const LONGEST_MOVE: usize = 24;

/// The `de` of `5. de Nxe5` or `5. de!` is a capture. That of "5. de la Bourdonnais" is not, and
/// nor is the `ed` of "2. ed., Milano".
pub(super) fn files_after_number(
    scanner: &Scanner,
    text: &str,
    at: usize,
) -> Option<(Printed, Range<usize>)> {
    let (printed, length) = capture_by_files(&text[at..], scanner.letters)?;
    let next = skip_space(text, at + length);
    let is_move = next == text.len()
        || text[next..].starts_with(['!', '?'])
        || scanner.is_number_next(text, at + length)
        || scanner.printed(text, next).is_some()
        || capture_by_files(&text[next..], scanner.letters).is_some();
    is_move.then_some((printed, at..at + length))
}

/// The `ed` of `3. d4 ed 4. Nxd4` is a capture. The `ab` of "Er tauscht mit 20. Txd8 ab" is a word.
pub(super) fn files_as_reply(
    scanner: &Scanner,
    run: &TokenRun,
    text: &str,
    at: usize,
) -> Option<(Printed, Range<usize>)> {
    let (printed, length) = capture_by_files(&text[at..], scanner.letters)?;
    let rest = text[at + length..].trim_start_matches(['!', '?', '.', ' ']);
    let ends_score = run.leads(text) && (rest.is_empty() || rest.starts_with(['(', ')', '[', ']']));
    // In Italian, `10. Cf3 ed 11. Ad3` has the word for "and".
    let may_be_word = scanner.letters == Letters::Italian && text[at..].starts_with("ed ");
    let goes_on = scanner.is_number_next(text, at + length) && !may_be_word;
    (ends_score || goes_on).then_some((printed, at..at + length))
}

/// A pawn's capture by its two files alone, as in `ed` or `e:d`, and its length.
fn capture_by_files(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    let files = match text.as_bytes() {
        [b'a'..=b'h', b'a'..=b'h', ..] => "ed".len(),
        [b'a'..=b'h', b':', b'a'..=b'h', ..] => "e:d".len(),
        _ => return None,
    };
    let rest = &text[files - 1..];
    let spelt = format!("{}x{}", &text[..1], &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&spelt, letters)?;
    matches!(printed.written.form, Form::Vague(_)).then(|| (printed, length + files - "exd".len()))
}

/// Castling as `00` or `000`, and its length. Anywhere but in a line of moves, that is a number.
pub(super) fn castling_in_zeros(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    let zeros = text.bytes().take_while(|&byte| byte == b'0').count();
    let usual = ["O-O", "O-O-O"].get(zeros.checked_sub(2)?)?;
    let rest = &text[zeros..];
    if matches!(rest.as_bytes(), [b'.' | b',' | b':', b'0'..=b'9', ..]) {
        return None;
    }
    let spelt = format!("{usual}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&spelt, letters)?;
    Some((printed, length.checked_sub(usual.len())? + zeros))
}

/// Some books put the sign of a capture last: `1. Bh6: gh6:; 2. Rh6:+`. `text` starts with the move
/// `printed`, which has this `length` without the colon. A colon that ends a clause is left alone.
pub(super) fn with_colon_after(
    text: &str,
    printed: Printed,
    length: usize,
    letters: Letters,
) -> (Printed, usize) {
    let unchanged = (printed, length);
    let Some(after) = text[length..].strip_prefix(':') else { return unchanged };
    let is_reply_next =
        after.strip_prefix(' ').is_some_and(|next| Printed::parse(next, letters).is_some());
    let joined =
        format!("{}{}", &text[..length], &after[..after.floor_char_boundary(LONGEST_MOVE)]);
    match Printed::parse(&joined, letters) {
        Some((mut whole, length))
            if is_reply_next || after.starts_with(['+', '†', '#', ';', ',', '!', '?', ')']) =>
        {
            let Form::Algebraic(written) = &mut whole.written.form else { return unchanged };
            written.captures = true;
            (whole, length + 1)
        }
        _ => unchanged,
    }
}

/// The length of a recognised move with any specks that were read after it, as in `♘c3-d5~—s`.
/// Fails for `♘e7-£5`, in which `♘e7` is only the first half of a move.
pub(super) fn with_noise_after(text: &str, printed: Printed, length: usize) -> Option<usize> {
    const LONGEST_NOISE: usize = 3;
    let noise = text[length..].split(is_space).next().unwrap_or_default();
    let Form::Algebraic(written) = printed.written.form else { return Some(length) };
    let has_both_squares = written.file.is_some() && written.rank.is_some();
    // The `-f1` of `♘b1-d2-f1` is the next square of a manoeuvre.
    let is_noise = (2..=LONGEST_NOISE).contains(&noise.chars().count())
        && noise.starts_with(['-', '–', '—', '~', '×'])
        && noise.contains(char::is_alphanumeric)
        && !(has_both_squares && matches!(noise.as_bytes(), [b'-', b'a'..=b'h', b'1'..=b'8']));
    if !is_noise {
        return Some(length);
    }
    has_both_squares.then_some(length + noise.len())
}

/// Signs that a machine reads, each with what it may have been. An underscore stands for nothing.
type LookAlikes = [(&'static str, &'static str)];

const IN_ALGEBRAIC: &LookAlikes = &[
    ("lIi|]", "1_"),
    ("Ss$", "5_"),
    ("B&", "8"),
    ("Zz", "2"),
    ("G", "6"),
    ("é", "6e"),
    ("T", "7"),
    ("F£[{", "f"),
    ("C©", "c"),
    ("¢", "cg"),
    ("€", "e"),
    ("92", "g"),
    ("6", "b"),
    ("«×", "x"),
    ("H", "4"),
];

const IN_DESCRIPTIVE: &LookAlikes = &[
    ("lI|]", "1"),
    ("i", "1t"),
    ("Ss$", "5"),
    ("Zz", "2"),
    ("G", "6"),
    ("O", "Q"),
    ("0", "QO"),
    ("k", "K"),
    ("*«»<×", "x"),
    ("~", "x-"),
];

/// The move that a machine has misread at the start of `text`, and its length.
pub(super) fn misread_move(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    misread_descriptive(text).or_else(|| {
        let word = text.split(|symbol| is_space(symbol) || ",;.!?)".contains(symbol)).next()?;
        let printed = misread_algebraic(word, letters)
            .or_else(|| misread_algebraic(&without_origin(word)?, letters))?;
        Some((printed, word.len()))
    })
}

/// `Q - B l`, `K t * P` or `O-K3`. Such a move has spaces anywhere, so the most words that make one
/// are taken.
fn misread_descriptive(text: &str) -> Option<(Printed, usize)> {
    if !text.starts_with(['K', 'Q', 'R', 'B', 'P', 'N', 'k', 'O', '0']) {
        return None;
    }
    let ends_cell = |symbol| is_space(symbol) && symbol != ' ' || ",;.!?".contains(symbol);
    let window = &text[..text.floor_char_boundary(LONGEST_MOVE)];
    let cell = window.split(ends_cell).next()?.split("  ").next()?;
    let ends = cell.match_indices(' ').map(|(at, _)| at).chain([cell.len()]);
    ends.rev().find_map(|end| {
        let words = cell[..end].trim_end();
        let is_whole = |spelling: &str| {
            // At the very end of a text, `K-B` would be `K-B1`. Here its rank has been lost.
            let (printed, length) = Printed::parse(&format!("{spelling}!"), Letters::English)?;
            let is_wanted = matches!(printed.written.form, Form::Descriptive(_) | Form::Castle(_));
            (is_wanted && length == spelling.len()).then_some(printed)
        };
        // With no dash and no sign of a capture, the `000` of `1.000` would be castling.
        let has_verb = words.contains(|sign| "-–—xX×*«»<~".contains(sign));
        if !has_verb || text[words.len()..].starts_with(char::is_alphanumeric) {
            return None;
        }
        let printed = likeliest(&words.replace(' ', ""), IN_DESCRIPTIVE, is_whole)?;
        Some((printed, words.len()))
    })
}

/// `♘f6` for `♘¢8-f6`. The man and where it goes are enough, if its first square is illegible.
fn without_origin(word: &str) -> Option<String> {
    const LONGEST_ORIGIN: usize = 3;
    let man = word.chars().next().filter(|&first| is_private_symbol(first))?;
    let (origin, target) = word[man.len_utf8()..].rsplit_once(['-', '–', '—'])?;
    (origin.chars().count() <= LONGEST_ORIGIN).then(|| format!("{man}{target}"))
}

/// `h5` for `hS`, and `Rad1` for `Radi`.
fn misread_algebraic(word: &str, letters: Letters) -> Option<Printed> {
    const LONGEST: usize = 8;
    // `as` and `al` are words, though `a5` and `a1` look like them.
    let is_plain_word = word.chars().all(|own| own.is_ascii_lowercase());
    if !(2..=LONGEST).contains(&word.chars().count()) || is_plain_word {
        return None;
    }
    likeliest(word, IN_ALGEBRAIC, |spelling| {
        let (printed, length) = Printed::parse(spelling, letters)?;
        let is_move = length == spelling.len()
            && matches!(printed.written.form, Form::Algebraic(_) | Form::Castle(_))
            && (printed.is_known || !word.starts_with(char::is_alphabetic))
            && !is_pawn_leap(printed);
        is_move.then_some(printed)
    })
}

/// The move among the respellings of `word` that departs least from it. Fails if two do.
fn likeliest(
    word: &str,
    look_alikes: &LookAlikes,
    as_move: impl Fn(&str) -> Option<Printed>,
) -> Option<Printed> {
    let moves: Vec<(Printed, u8)> = respellings(word, look_alikes)
        .into_iter()
        .filter_map(|(spelling, cost)| Some((as_move(&spelling)?, cost)))
        .collect();
    let &(first, least) = moves.iter().min_by_key(|(_, cost)| *cost)?;
    moves.iter().all(|&(other, cost)| cost > least || other == first).then_some(first)
}

/// All that `word` may have been, each with a cost that says how unlikely it is.
fn respellings(word: &str, look_alikes: &LookAlikes) -> Vec<(String, u8)> {
    /// Where Tesseract wavers between two signs it often gives both, as in `h5S` and `Ba6é`.
    const READ_TWICE: u8 = 1;
    const MISTAKEN: u8 = 2;
    const INVENTED: u8 = 3;
    const MOST_COST: u8 = 3 * MISTAKEN + READ_TWICE;
    let readings = |symbol: char| {
        let row = look_alikes.iter().find(|(signs, _)| signs.contains(symbol));
        row.map_or("", |(_, rivals)| rivals).chars().chain([symbol])
    };
    let signs: Vec<char> = word.chars().collect();
    // The `S` of `h5S` is beside the very sign that it looks like.
    let is_half_of_pair = |index: usize| {
        let beside = &signs[index.saturating_sub(1)..signs.len().min(index + 2)];
        readings(signs[index]).any(|sign| sign != signs[index] && beside.contains(&sign))
    };
    let mut spellings = vec![(String::new(), 0)];
    for (index, &symbol) in signs.iter().enumerate() {
        let mut longer = Vec::new();
        for (start, cost) in spellings {
            for sign in readings(symbol) {
                match sign {
                    _ if sign == symbol => longer.push((format!("{start}{sign}"), cost)),
                    '_' => longer.push((start.clone(), cost + INVENTED)),
                    _ => longer.push((format!("{start}{sign}"), cost + MISTAKEN)),
                }
            }
            if is_half_of_pair(index) {
                longer.push((start, cost + READ_TWICE));
            }
        }
        longer.retain(|(_, cost)| *cost <= MOST_COST);
        spellings = longer;
    }
    spellings
}

/// Whether a pawn would change its file with no capture, as in `g2-c4`.
fn is_pawn_leap(printed: Printed) -> bool {
    let Form::Algebraic(written) = printed.written.form else { return false };
    let has_left_file = written.from().is_some_and(|from| from.file() != written.to.file());
    written.role.is_none() && !written.captures && has_left_file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misread_move_is_its_likeliest_respelling() {
        for (misread, meant, rest) in [
            ("RF7", "Rf7", ""),
            ("Na6é", "Na6", " 9. d4"),
            ("g¢3", "g3", ""),
            ("0-0-O0", "O-O-O", ""),
            ("R - K l", "R-K1", " 12. P - R 3"),
            ("K t * B ch", "KtxB ch", "\tK - R 1"),
            ("O - 0 2", "Q-Q2", "; 9"),
            ("P - R 5S", "P-R5", " P - R 3"),
        ] {
            let (meant, _) = Printed::parse(meant, Letters::English).unwrap();
            let read = misread_move(&format!("{misread}{rest}"), Letters::English);
            assert_eq!(read, Some((meant, misread.len())), "{misread}");
        }
    }

    #[test]
    fn a_sign_that_is_lost_or_has_two_readings_is_not_guessed() {
        for text in ["¢5", "K t - B", "R K S", "Black", "000 players"] {
            assert_eq!(misread_move(text, Letters::English), None, "{text}");
        }
    }
}
