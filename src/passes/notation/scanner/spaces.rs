//! Moves that are printed with spaces inside them, as old books have it: `Bg4 x f3 ch`. Read word
//! by word, that would be a bishop's move to g4 and a pawn's to f3.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use shakmaty::san::Suffix;

use super::numbers::number;
use super::spellings::LONGEST_MOVE;
use super::{Scanner, TokenRun};
use crate::chess::{Form, Letters, Outcome, Ply, Printed};
use crate::pattern::pattern;
use crate::words::{Cue, is_space, skip_space};

const CAPTURES: [char; 3] = ['x', '×', ':'];
const DASHES: [char; 3] = ['-', '–', '—'];

/// `♘ f3`, in which the typesetter has left a gap after the man. Returns the move and its length.
pub(super) fn with_gap(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    // U+FFFD may stand for a whole move.
    let symbol =
        text.chars().next().filter(|first| !first.is_lowercase() && *first != '\u{fffd}')?;
    let rest = text[symbol.len_utf8()..].strip_prefix(' ')?;
    let joined = format!("{symbol}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&joined, letters)?;
    let names_man = matches!(printed.written.form, Form::Algebraic(own) if own.role.is_some());
    let is_known_letter = printed.is_known || !symbol.is_alphabetic();
    (names_man && is_known_letter && length > symbol.len_utf8()).then_some((printed, length + 1))
}

/// `Bg4 x f3`, `B x c6`, `S g1—f3` or `e2 - e4`, and its length. Such a move needs no number, as
/// the sign between its two parts shows that they belong together.
pub(super) fn spread_move(scanner: &Scanner, text: &str) -> Option<(Printed, usize)> {
    // The groups are the man, its origin, the sign with any spaces, and the target.
    static SPREAD: LazyLock<Regex> =
        pattern!(r"^(?:(Kt|[^\sa-z0-9]) ?)?([a-h]?[1-8]?)( [x×:\-–—] |[x×:\-–—])([a-h][1-8])");
    let found = may_be_spread(text).then(|| SPREAD.captures(text))??;
    let (whole, sign) = (found.get_match(), &found[3]);
    let rest = &text[whole.end()..];
    let head = whole.as_str().replace(' ', "");
    let joined = format!("{head}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&joined, scanner.letters)?;
    let Form::Algebraic(written) = printed.written.form else { return None };
    let is_spaced = sign.starts_with(' ');
    let is_one_move = match sign.trim() {
        // French sets a space before every colon: "après 20. Dd3 : h7 est faible".
        ":" if is_spaced && scanner.letters == Letters::French => false,
        "x" | "×" | ":" if is_spaced && written.from().is_none() => printed.is_known,
        // Other books part White's move from Black's in this way: `1. e4 - e5`.
        dash if is_spaced && dash.starts_with(DASHES) && !scanner.spaces_dashes => false,
        _ if printed.is_known => written.has_possible_path(),
        // An unknown symbol is a man only if it touches its square. The `A` of "A e2-e4" is none.
        _ => {
            is_spaced
                && found.get(1).is_some_and(|man| text[man.end()..].starts_with(|next| next != ' '))
        }
    };
    let after_head = length.checked_sub(head.len())?;
    is_one_move.then_some((printed, whole.end() + after_head))
}

/// Whether a sign comes after the first word, or a square with a sign after a single letter.
fn may_be_spread(text: &str) -> bool {
    const LONGEST_FIRST_WORD: usize = "♘g1".len();
    let Some(end) = text.bytes().take(LONGEST_FIRST_WORD + 1).position(|byte| byte == b' ') else {
        return false;
    };
    let is_sign = |rest: &str| rest.starts_with(CAPTURES) || rest.starts_with(DASHES);
    let (word, rest) = (&text[..end], &text[end + 1..]);
    is_sign(rest) || word.chars().nth(1).is_none() && rest.get("g1".len()..).is_some_and(is_sign)
}

/// The `e5` of `1. e4 - e5 2. Nf3`. In "White plans 3. e4 - e5", the same pawn goes on instead.
pub(super) fn reply_after_dash(
    scanner: &Scanner,
    run: &TokenRun,
    text: &str,
    end: usize,
) -> Option<(Printed, Range<usize>)> {
    let reply = text[end..].strip_prefix(' ')?.strip_prefix(DASHES)?.strip_prefix(' ')?;
    run.end().filter(|due| due.side().is_black())?;
    let (printed, span) = scanner.printed(text, text.len() - reply.len())?;
    let ends_score =
        run.leads(text) && text[span.end..].trim_matches(['!', '?', '.', ' ']).is_empty();
    (ends_score || scanner.is_number_next(text, span.end)).then_some((printed, span))
}

/// The `ch`, `+`, `#` or "mate" that a space parts from the move which ends at `end`, and its
/// length with that space.
pub(super) fn spaced_suffix(
    scanner: &Scanner,
    run: &TokenRun,
    text: &str,
    end: usize,
) -> Option<(Suffix, usize)> {
    let rest = text[end..].strip_prefix(' ')?;
    let word = &rest[..rest.bytes().take_while(u8::is_ascii_lowercase).count()];
    let sign = if word.is_empty() { rest.get(..1)? } else { word };
    let after = &rest[sign.len()..];
    // In "Qh7 mate threats" and in the `#2` of a problem, the line goes on.
    let ends_line = || {
        let next = after.trim_start_matches(is_space).trim_start_matches('(');
        next.is_empty()
            || next.starts_with(['.', ',', ';', ')', ']', '!'])
            || Outcome::parse(next).is_some()
    };
    // "ch. 4" is a chapter, unless the 4 is a move number.
    let is_chapter = || {
        let next = after.trim_start_matches(['.', ' ']);
        next.starts_with(char::is_numeric)
            && Outcome::parse(next).is_none()
            && !scanner.is_number_next(text, text.len() - next.len())
    };
    // The plus of `6. Bg5 + 8. Bxf6` means "and", and that of `+ -` is part of an evaluation.
    let goes_on_in_turn = || {
        let next = skip_space(text, text.len() - after.len());
        let due = run.end().map(Ply::next);
        match number(text, next) {
            Some(number) => Some(number.ply) == due,
            None => {
                next == text.len()
                    || after.starts_with(is_space) && scanner.printed(text, next).is_some()
            }
        }
    };
    let suffix = match sign {
        "ch" if !after.starts_with(char::is_alphanumeric) && !is_chapter() => Suffix::Check,
        "+" if run.leads(text) && goes_on_in_turn() => Suffix::Check,
        "#" if run.start.is_some() && ends_line() => Suffix::Checkmate,
        // In "Weiß wird nach 25. Kh1 matt", the word belongs to the sentence.
        _ if !word.is_empty() && run.leads(text) && ends_line() && Cue::Mate.is(word) => {
            Suffix::Checkmate
        }
        _ => return None,
    };
    Some((suffix, " ".len() + sign.len()))
}
