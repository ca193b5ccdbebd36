//! Something that is shown in a line, and has no text: a glyph, a small picture or a drawing.
//!
//! It stands in the text as a private character, the same one wherever it recurs. The follower can
//! then work out that the one in `2.?f3` and `5.?xe5` is a knight.

use shakmaty::Role;

/// The two private planes of Unicode, which no real font of a chess book uses.
const FIRST: u32 = 0xF_0000;
const PLANE: u32 = 0x1_0000;
/// A symbol's place, divided by this, leaves the man that it looks like, or zero.
const LOOKS: u32 = 8;
/// The last places of each plane are no characters.
const SYMBOLS_IN_PLANE: u32 = PLANE / LOOKS - 1;

/// The character for whatever `identity` tells from all others: a font and a code, or a picture.
pub(crate) fn symbol_for(identity: &[u8]) -> char {
    symbol_like(identity, None)
}

/// The same for something that looks like a certain man.
pub(crate) fn symbol_like(identity: &[u8], man: Option<Role>) -> char {
    let number = crc32fast::hash(identity) % (2 * SYMBOLS_IN_PLANE);
    let place = number / SYMBOLS_IN_PLANE * PLANE + number % SYMBOLS_IN_PLANE * LOOKS;
    char::from_u32(FIRST + place + man.map_or(0, u32::from)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub(crate) fn is_symbol(symbol: char) -> bool {
    u32::from(symbol) >= FIRST
}

/// The man that a symbol looks like, if it is surely one.
pub(crate) fn likely_man(symbol: char) -> Option<Role> {
    Role::try_from(u32::from(symbol).checked_sub(FIRST)? % LOOKS).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_keeps_the_man_that_it_looks_like() {
        for identity in 0..5000_u32 {
            for man in [None, Some(Role::Pawn), Some(Role::King)] {
                let symbol = symbol_like(&identity.to_le_bytes(), man);
                assert!(is_symbol(symbol) && likely_man(symbol) == man);
            }
        }
    }
}
