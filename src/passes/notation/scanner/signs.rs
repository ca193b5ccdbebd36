//! Signs, results, figurines and descriptive names: notation that is not a move.

use std::ops::Range;

use shakmaty::Role;

use super::{Scanner, TokenRun};
use crate::book::Token;
use crate::chess::{self, Annotation, Letters, NamedPlace, Outcome, Printed, figurine};
use crate::words::{Cue, Cues, is_alone, is_space, word_after, word_before};

/// Signs that mean nothing outside chess. Any other counts only in a comment or after a move.
const ONLY_CHESS: &str =
    "!? ?! !! ?? ⁉ ⁈ ‼ ⁇ +- -+ +− −+ +– –+ +/- -/+ +/− −/+ +/= =/+ += =+ ⩲ ⩱ ± ∓ =/∞ ⨀ ⌓";

/// What belongs to the move or sign that ends at `end`.
pub(super) fn after_move(
    scanner: &Scanner,
    text: &str,
    end: usize,
    run: &TokenRun,
) -> Option<(Token, Range<usize>)> {
    let sign = sign_after_move(scanner, text, end, run)
        .map(|(sign, span)| (Token::Annotation(sign), span));
    sign.or_else(|| Some((Token::NoteMark, note_mark(text, end)?)))
}

/// The `/ii` of a study or the `(b)` or `[B]` of an old book, which calls a note.
fn note_mark(text: &str, end: usize) -> Option<Range<usize>> {
    if let Some(rest) = text[end..].strip_prefix('/') {
        let length = rest.bytes().take_while(|byte| b"ivx".contains(byte)).count();
        let is_whole = length > 0 && !rest[length..].starts_with(char::is_alphanumeric);
        return is_whole.then_some(end..end + 1 + length);
    }
    let start = end + usize::from(text[end..].starts_with(' '));
    matches!(
        text.as_bytes()[start..],
        [b'(', b'a'..=b'z', b')', ..] | [b'[', b'A'..=b'Z', b']', ..]
    )
    .then_some(start..start + 3)
}

fn sign_after_move(
    scanner: &Scanner,
    text: &str,
    end: usize,
    run: &TokenRun,
) -> Option<(Annotation, Range<usize>)> {
    let start =
        text[end..].strip_prefix([' ', '\n', '\u{a0}']).map_or(end, |rest| text.len() - rest.len());
    if let Some(rest) = text[start..].strip_prefix('$') {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        return rest[..digits]
            .parse()
            .ok()
            .map(|nag| (Annotation::Nag(nag), start..start + 1 + digits));
    }
    if let Some(length) = novelty_length(&text[start..], start == end) {
        return run.start.map(|_| (Annotation::NOVELTY, start..start + length));
    }
    let bracket = usize::from(text[start..].starts_with('('));
    let (annotation, length) = Annotation::parse(&text[start + bracket..])?;
    let sign = &text[start + bracket..start + bracket + length];
    let after = &text[start + bracket + length..];
    let after = if bracket == 1 { after.strip_prefix(')')? } else { after };
    let next = after.trim_start_matches(is_space);
    let belongs = match sign {
        _ if annotation.leads() => false,
        _ if after.starts_with(char::is_alphabetic) => novelty_length(after, true).is_some(),
        _ if after.starts_with(char::is_numeric) && !sign.ends_with(['!', '?']) => false,
        "!" | "?" if bracket == 0 && (next.is_empty() || next.starts_with(char::is_uppercase)) => {
            !is_punctuation(text, sign, run, next, scanner)
        }
        "=" => !next.starts_with(char::is_alphanumeric) || start == end,
        // In prose, `1. Qh5→ 2. Qxf7` and the `a5 → f3` of a twin are ordinary arrows.
        "→" if start == end && run.start.is_some() => !starts_with_move(scanner, next),
        "->" | "→" => scanner.is_comment && !next.starts_with(char::is_alphanumeric),
        _ => true,
    };
    belongs.then(|| (annotation, start..text.len() - after.len()))
}

/// The length of the `N` or `TN` of a novelty at the start of `text`. The `N` of `1. e4 N f6` may
/// be a knight, so after a space it counts only before a move number or at the end.
fn novelty_length(text: &str, touches_move: bool) -> Option<usize> {
    let after = text.strip_prefix("TN").or_else(|| text.strip_prefix('N'))?;
    let length = text.len() - after.len();
    let next = after.trim_start_matches(is_space);
    let is_whole =
        after.chars().next().is_none_or(|next| is_space(next) || ",;.)]!?".contains(next));
    let is_sure = touches_move
        || length == "TN".len()
        || next.is_empty()
        || next.starts_with(char::is_numeric);
    (is_whole && is_sure).then_some(length)
}

/// Whether a `!` or `?` at the end of a sentence is the sentence's and not the move's.
fn is_punctuation(text: &str, sign: &str, run: &TokenRun, next: &str, scanner: &Scanner) -> bool {
    let start = run.span().start;
    let sentence = text[..start].rsplit(['.', '!', '?', ':']).next().unwrap_or_default();
    let is_question_word = |word| Cue::Question.is(word);
    let mut opening_words = sentence
        .split(|symbol: char| !symbol.is_alphabetic())
        .filter(|word| !word.is_empty())
        .take(2);
    let move_follows = Printed::parse(next, scanner.letters).is_some();
    let is_bare =
        run.start.is_none() && run.move_count == 1 && sentence.contains(char::is_alphabetic);
    !move_follows
        && (is_bare && !scanner.is_comment || sign == "?" && opening_words.any(is_question_word))
}

/// The token at `at` that is no part of a run of moves.
pub(super) fn lone_token(scanner: &Scanner, text: &str, at: usize) -> Option<TokenRun> {
    let rest = &text[at..];
    let first = rest.chars().next()?;
    let (token, length) = match first {
        '0' | '1' | '½' => {
            let (outcome, length) = Outcome::parse(rest)?;
            let is_bracketed = text[..at].ends_with('(') && rest[length..].starts_with(')');
            let is_appended = text[..at].trim_end().ends_with([':', ',', '.'])
                && rest[length..].trim_start_matches('.').trim().is_empty();
            // A book that says how "½-½" is written must keep it.
            let is_quoted = text[..at].ends_with(['"', '“', '«']);
            // Elsewhere, 1-0 may be the score of a match.
            (outcome == Outcome::Draw && !is_quoted
                || scanner.is_comment
                || is_bracketed
                || is_appended
                || is_alone(text, at..at + length))
            .then_some((Token::Outcome(outcome), length))?
        }
        _ if let Some(role) = initial(scanner, text, at) => (Token::Figurine(role), 1),
        'A'..='Z' if scanner.is_descriptive => match chess::place(rest)? {
            (NamedPlace::Square(name), length) => (Token::Square(name), length),
            (NamedPlace::Victim(man), length) => (Token::Man(man), length),
        },
        _ if let Some(role) = figurine(first) => (Token::Figurine(role), first.len_utf8()),
        _ => lone_sign(scanner, text, at)
            .map(|(annotation, length)| (Token::Annotation(annotation), length))?,
    };
    Some(TokenRun::lone(token, at..at + length))
}

/// The man in "winning the Q" or "his B".
fn initial(scanner: &Scanner, text: &str, at: usize) -> Option<Role> {
    let is_noun = || {
        let before = Cues::of(word_before(text, at));
        (before.has(Cue::Article) || before.has(Cue::Determiner) || before.side().is_some())
            && text[..at].ends_with(is_space)
    };
    let is_whole = || word_after(text, at).len() == 1 && chess::place(&text[at..]).is_none();
    (scanner.is_descriptive && is_whole() && is_noun())
        .then(|| Letters::English.role(text.as_bytes()[at]))?
}

/// Whether `text` starts with a move, which may have its number or dots.
fn starts_with_move(scanner: &Scanner, text: &str) -> bool {
    let number =
        text.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || ".…".contains(symbol));
    let rest = if number.len() < text.len() { number.trim_start_matches(is_space) } else { text };
    chess::Written::parse(rest, scanner.letters).is_some()
}

/// A sign counts when it stands alone, or before the move that it leads, as in `⌓12. Nf3`. In a
/// comment, it may also be glued to a move or square.
fn lone_sign(scanner: &Scanner, text: &str, at: usize) -> Option<(Annotation, usize)> {
    let (annotation, length) = Annotation::parse(&text[at..])?;
    let (before, sign, after) = (&text[..at], &text[at..at + length], &text[at + length..]);
    let is_open = |symbol: Option<char>| {
        symbol.is_none_or(|symbol| is_space(symbol) || "()\"“”,;.:".contains(symbol))
    };
    let (is_open_before, is_open_after) =
        (is_open(before.chars().next_back()), is_open(after.chars().next()));
    let is_number_next = after.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
    let follows_square = matches!(before.as_bytes(), [.., b'a'..=b'h', b'1'..=b'8']);
    let counts = if scanner.is_comment {
        let leads_move = starts_with_move(scanner, after);
        // Engines write a change of evaluation as `0.32 → -1.5`.
        let is_between_numbers = ["→", "->"].contains(&sign)
            && after
                .trim_start()
                .starts_with(|next: char| next.is_ascii_digit() || "+-#M".contains(next));
        // Some languages set a space before the marks that end a sentence.
        let is_all = before.trim().is_empty() && after.trim().is_empty();
        let is_ordinary =
            ["!", "?", "="].contains(&sign) && !is_all && (sign != "=" || !after.trim().is_empty());
        (is_open_before || follows_square)
            && (is_open_after && !is_between_numbers || leads_move)
            && !is_ordinary
    } else if annotation.leads()
        && !sign.is_ascii()
        && starts_with_move(scanner, after.trim_start())
    {
        // Some books print `12... c5 ⌓ 13. Ng3` and mean that `c5` is better.
        let ends_move = |last: char| last.is_ascii_digit() || "!?+#O".contains(last);
        !before.trim_end().ends_with(ends_move) || is_open_before && !is_open_after
    } else {
        (is_open_before || follows_square)
            && is_open_after
            && ONLY_CHESS.split(' ').any(|known| known == sign)
            && !is_number_next
            && !before.ends_with('.')
    };
    counts.then_some((annotation, length))
}
