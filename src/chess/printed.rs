//! A move in a book, whose symbol for a man may be one that we do not know.

use shakmaty::{Rank, Role};

use super::letters::Letters;
use super::symbols::{figurine, piece};
use super::written::{Form, Written};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Printed {
    /// With any man in the place of a symbol that is not known.
    pub(crate) written: Written,
    /// The letter or sign for the man that moves, or that a pawn becomes. A figurine needs none.
    pub(crate) symbol: Option<char>,
    pub(crate) is_known: bool,
    /// Whether a machine has read it in a picture, so that it counts only if something
    /// bears it out.
    pub(crate) is_recognised: bool,
}

impl From<Written> for Printed {
    fn from(written: Written) -> Self {
        Self { written, symbol: None, is_known: true, is_recognised: false }
    }
}

impl Printed {
    /// The move at the start of `text` in any notation, and its length.
    pub(crate) fn parse(text: &str, letters: Letters) -> Option<(Self, usize)> {
        let Some((written, length)) = Written::parse(text, letters) else {
            let descriptive = Written::parse_descriptive(text);
            let descriptive = descriptive.map(|(written, length)| (written.into(), length));
            return descriptive.or_else(|| with_unknown_symbol(text, letters));
        };
        let Form::Algebraic(algebraic) = written.form else {
            return Some((written.into(), length));
        };
        if algebraic.role.is_none() {
            let may_promote = matches!(algebraic.to.rank(), Rank::First | Rank::Eighth);
            if may_promote && algebraic.promotion.is_none() {
                return with_unknown_symbol(text, letters).or(Some((written.into(), length)));
            }
            // No pawn's move is written `bd3` or `bb5`, so that `b` is some other man.
            let is_impossible = algebraic.rank.is_none()
                && algebraic.file.is_some_and(|file| file.distance(algebraic.to.file()) != 1);
            return (!is_impossible).then_some((written.into(), length));
        }
        let letter = match text.as_bytes() {
            [b'K', b't' | b'p' | 0xd1, ..] | [b'P', ..] => None,
            [letter, ..] if letter.is_ascii_uppercase() => Some(char::from(*letter)),
            _ => None,
        };
        Some((Self { symbol: letter, ..written.into() }, length))
    }

    /// The man that its symbol is taken for.
    pub(crate) fn man(self) -> Option<Role> {
        let Form::Algebraic(written) = self.written.form else { return None };
        written.role.or(written.promotion)
    }

    /// The move, if its symbol stands for `role`.
    pub(crate) fn with_man(self, role: Role) -> Written {
        let mut written = self.written;
        match &mut written.form {
            Form::Algebraic(own) if own.role.is_some() => own.role = Some(role),
            Form::Algebraic(own) => own.promotion = Some(role),
            _ => {}
        }
        written
    }

    /// Books print no symbol for a pawn.
    pub(crate) fn possible_men(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(|&role| role != Role::Pawn)
    }
}

/// Whether a character can only be a glyph of some font, or one that was lost.
pub(crate) fn is_private_symbol(symbol: char) -> bool {
    matches!(symbol, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. | char::REPLACEMENT_CHARACTER)
}

/// Figurine fonts put their men on the signs after ASCII, such as `¤` for the knight.
fn may_name_a_man(symbol: char) -> bool {
    symbol.is_uppercase() || is_private_symbol(symbol) || matches!(symbol, '¢'..='¦' | '©' | '®')
}

/// `Sd3` or `e8=S`, read with a queen in the place of the symbol.
fn with_unknown_symbol(text: &str, letters: Letters) -> Option<(Printed, usize)> {
    /// As in `dxe8=S`.
    const LAST_PLACE: usize = 6;
    const LONGEST_MOVE: usize = 24;
    let head = &text[..text.floor_char_boundary(LONGEST_MOVE)];
    let mut start = head.char_indices().take(LAST_PLACE + 1).take_while(|(_, own)| *own != ' ');
    let (at, symbol) = start.find(|&(_, symbol)| may_name_a_man(symbol))?;
    let (before, after) = (&head[..at], &head[at + symbol.len_utf8()..]);
    let has_rank = |part: &str| part.bytes().take(LAST_PLACE).any(|byte| byte.is_ascii_digit());
    if !has_rank(if at == 0 { after } else { before })
        || figurine(symbol).is_some()
        || piece(&head[at..], letters).is_some()
    {
        return None;
    }
    let (written, length) = Written::parse(&format!("{before}Q{after}"), Letters::English)?;
    let Form::Algebraic(read) = written.form else { return None };
    // In `If1...Bb3`, a word has run into a number.
    if at == 0
        && symbol.is_alphabetic()
        && after
            .get(length - 1..)
            .is_some_and(|rest| rest.starts_with("..") || rest.starts_with(". ."))
    {
        return None;
    }
    let is_its_man = length > at && if at == 0 { read.role } else { read.promotion }.is_some();
    let printed = Printed { symbol: Some(symbol), is_known: false, ..written.into() };
    is_its_man.then_some((printed, length + symbol.len_utf8() - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_that_touches_an_unknown_symbol_is_no_pawns_move() {
        for (text, same_as) in [
            ("Sd3", "Nd3"),
            ("\u{e044}xf7+", "Nxf7+"),
            ("¤bd7", "Nbd7"),
            ("e8=S", "e8=N"),
            ("dxe1S+", "dxe1=N+"),
        ] {
            let (printed, length) = Printed::parse(text, Letters::English).unwrap();
            let (written, _) = Written::parse(same_as, Letters::English).unwrap();
            assert!(!printed.is_known && length == text.len(), "{text}");
            assert_eq!(printed.with_man(Role::Knight), written);
        }
        for word in ["bd3", "The", "C45", "Sad3y"] {
            assert_eq!(Printed::parse(word, Letters::English), None, "{word}");
        }
    }
}
