//! Changes the dialect of a block, and nothing else about the way in which it is written.

use super::Dialect;
use super::read::{dialect_of, read, split};
use crate::chess::{KING_TO_PAWN, WHITE_THEN_BLACK};
use crate::source::Edit;

/// `text`, which starts with a block, with that block in `dialect`. `None` if it is in that dialect
/// already, or cannot be read.
pub(crate) fn translated(text: &str, dialect: Dialect) -> Option<String> {
    let (reading, block) = (read(text).0.ok()?, split(text)?);
    let old = dialect_of(&block.fields).filter(|&old| old != dialect)?;
    let mut edits = Vec::new();
    let mut replace = |part: &str, new: String| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        edits.push(Edit { range: start..start + part.len(), text: new });
    };

    let mut phrases = vec![(old.turn_not_given(), dialect.turn_not_given())];
    if reading.caption.is_none() {
        phrases.extend(WHITE_THEN_BLACK.map(|side| (old.to_move(side), dialect.to_move(side))));
    }
    for (phrase, new) in phrases {
        if let Some((_, part)) = block.caption.rmatch_indices(phrase).next() {
            replace(part, new.to_owned());
        }
    }
    for ((name, values), written_name) in block.fields.iter().zip(block.names) {
        let named_side = match name {
            'V' => Some(reading.view),
            'M' => Some(reading.position.setup.turn),
            _ => None,
        };
        if let (Some(side), [value]) = (named_side, &values[..]) {
            replace(value, dialect.side_letter(side).into());
        }
        if let Some(&side) = WHITE_THEN_BLACK.iter().find(|&&side| old.side_letter(side) == *name) {
            replace(written_name, dialect.side_letter(side).into());
            // A pawn may have no letter.
            for man in values.iter().filter(|word| word.len() == "Ke1".len()) {
                let role = old.letters().role(man.as_bytes()[0].to_ascii_uppercase())?;
                let index = KING_TO_PAWN.iter().position(|own| *own == role)?;
                replace(&man[..1], char::from(dialect.letters().alphabet()[index]).into());
            }
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    let new = Edit::applied(text, &edits);
    read(&new).0.is_ok_and(|own| own.position == reading.position).then_some(new)
}
