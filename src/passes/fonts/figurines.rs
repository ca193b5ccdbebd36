//! Figurines and signs in running text.

use super::families::{Typeface, plain};
use crate::source::Text;

/// `text` with Unicode for what its font draws, unless it needs no change. What nothing explains
/// becomes U+FFFD, so that it is never taken for a letter.
pub(super) fn in_unicode(text: &Text, typeface: Typeface) -> Option<Text> {
    if matches!(typeface, Typeface::Ordinary | Typeface::UnknownChess)
        && !text.as_str().contains(is_code)
    {
        return None;
    }
    let (source, mut decoded) = (text.excerpt(), Text::default());
    for (at, symbol) in source.text.char_indices() {
        let meaning =
            meaning(symbol, typeface).unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into());
        if meaning != "\u{fffd}" || !decoded.as_str().trim_end().ends_with(&meaning) {
            decoded.push(&meaning, source.span(at..at + symbol.len_utf8()));
        }
    }
    Some(decoded)
}

/// Whether it is only a position in its font, as Word and PDF give those of symbols.
fn is_code(symbol: char) -> bool {
    ('\u{f000}'..='\u{f0ff}').contains(&symbol)
}

fn meaning(written: char, typeface: Typeface) -> Option<String> {
    let symbol = plain(written);
    let itself = |is_sound: bool| (is_sound && !is_code(symbol)).then(|| symbol.to_string());
    match typeface {
        _ if written.is_whitespace() => Some(written.into()),
        _ if symbol == ' ' => itself(true),
        Typeface::Figurine(family) if family.is_symbols && !is_code(written) => itself(true),
        Typeface::Figurine(family) => {
            let is_unknown = family.is_symbols
                || family.only_signs && symbol.is_ascii_alphabetic() && symbol != 'O';
            family.signs.get(&symbol).cloned().or_else(|| itself(!is_unknown))
        }
        Typeface::Diagram(family) => {
            match family.square(&[symbol]).and_then(|(glyph, _)| glyph.man) {
                Some(man) => "♙♘♗♖♕♔♟♞♝♜♛♚"
                    .chars()
                    .nth(man.role as usize - 1 + man.color.fold_wb(0, 6))
                    .map(String::from),
                None => family
                    .figurines()
                    .and_then(|figurines| figurines.signs.get(&symbol).cloned())
                    .or_else(|| itself(('♔'..='♟').contains(&symbol))),
            }
        }
        Typeface::Ordinary | Typeface::UnknownChess => itself(!is_code(written)),
    }
}
