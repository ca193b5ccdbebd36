//! Figurines and signs in running text.

use super::families::{Typeface, plain};
use super::glyphs::Glyphs;
use super::usage::{Usage, is_word};
use crate::source::Text;
use crate::stand_ins::BOARD_SIGN;

/// `text` with Unicode for what `font` draws, unless it needs no change. A glyph that nothing
/// explains becomes a symbol, so that it is never taken for a letter.
pub(super) fn in_unicode(
    text: &Text,
    font: &str,
    typeface: Typeface,
    usage: Usage,
    glyphs: &mut Glyphs,
) -> Option<Text> {
    if matches!(typeface, Typeface::Ordinary)
        && glyphs.board_signs(font).is_empty()
        && !text.as_str().contains(is_code)
    {
        return None;
    }
    let (source, mut decoded) = (text.excerpt(), Text::default());
    for (at, written) in source.text.char_indices() {
        let meaning = match typeface {
            _ if glyphs.board_signs(font).contains(&written) => Some(BOARD_SIGN.into()),
            Typeface::Ordinary if !is_code(written) => Some(written.into()),
            Typeface::Ordinary | Typeface::UnknownChess => {
                in_unknown_font(source.text, at, written, usage)
            }
            _ => meaning(written, typeface),
        };
        let unknown = || glyphs.symbol(font, written).into();
        decoded.push(&meaning.unwrap_or_else(unknown), source.span(at..at + written.len_utf8()));
    }
    Some(decoded)
}

/// What the character at `at` is, where only the use of its font tells anything.
fn in_unknown_font(text: &str, at: usize, written: char, usage: Usage) -> Option<String> {
    /// Bounds the search for the ends of a word.
    const LONGEST_WORD: usize = 40;
    let symbol = plain(written);
    let is_in_word = || {
        let letters_before =
            text[..at].chars().rev().take(LONGEST_WORD).take_while(|own| own.is_alphabetic());
        let start = at - letters_before.map(char::len_utf8).sum::<usize>();
        is_word(
            &text[start..]
                .chars()
                .take(LONGEST_WORD)
                .take_while(|own| own.is_alphabetic())
                .collect::<String>(),
        )
    };
    let is_of_notation =
        matches!(symbol, 'a'..='h' | 'x' | 'O') || symbol.is_ascii() && !symbol.is_alphabetic();
    let is_itself = symbol.is_whitespace()
        || usage.sets_whole_moves() && is_of_notation
        || !is_code(written)
            && (is_in_word() || symbol.is_ascii_punctuation() || symbol > '\u{2000}');
    is_itself.then(|| symbol.into())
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
