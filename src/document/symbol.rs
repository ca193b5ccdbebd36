//! Something that is shown in a line, and has no text: a glyph, a small picture or a drawing.
//!
//! It stands in the text as a private character, the same one wherever it recurs. The follower can
//! then work out that the one in `2.?f3` and `5.?xe5` is a knight.

/// The two private planes of Unicode, which no real font of a chess book uses.
const FIRST: u32 = 0xF_0000;
const PLANE: u32 = 0x1_0000;
/// The last two places of each plane are no characters.
const PLACES_IN_PLANE: u32 = PLANE - 2;

/// The character for whatever `identity` tells from all others: a font and a code, or a picture.
pub(crate) fn symbol_for(identity: &[u8]) -> char {
    let place = crc32fast::hash(identity) % (2 * PLACES_IN_PLANE);
    char::from_u32(FIRST + place / PLACES_IN_PLANE * PLANE + place % PLACES_IN_PLANE)
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Whether a character has come from [`symbol_for`].
pub(crate) fn is_symbol(symbol: char) -> bool {
    u32::from(symbol) >= FIRST
}
