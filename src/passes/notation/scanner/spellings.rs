//! Spellings of a move that only the text around it tells from other things.

use crate::chess::{Form, Letters, Printed};

/// More than any move has.
const LONGEST_MOVE: usize = 24;

/// `♘ f3`, in which the typesetter has left a gap after the man. Returns the move and its length.
pub(super) fn with_gap(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    let symbol = text.chars().next().filter(|first| !first.is_lowercase())?;
    let rest = text[symbol.len_utf8()..].strip_prefix(' ')?;
    let joined = format!("{symbol}{}", &rest[..rest.floor_char_boundary(LONGEST_MOVE)]);
    let (printed, length) = Printed::parse(&joined, letters)?;
    let names_man = matches!(printed.written.form, Form::Algebraic(own) if own.role.is_some());
    let is_known_letter = printed.is_known || !symbol.is_alphabetic();
    (names_man && is_known_letter && length > symbol.len_utf8()).then_some((printed, length + 1))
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
            if is_reply_next || after.starts_with(['+', '#', ';', ',', '!', '?', ')']) =>
        {
            let Form::Algebraic(written) = &mut whole.written.form else { return unchanged };
            written.captures = true;
            (whole, length + 1)
        }
        _ => unchanged,
    }
}
