//! The families of chess fonts, and which one a name means.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Deserializer};
use shakmaty::{Color, Piece, Role};

use crate::structure::without_subset_tag;

pub(super) static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../templates/chess-fonts.toml")).unwrap_or_default()
});

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fonts {
    chess: Expression,
    pub(super) diagrams: Vec<DiagramFamily>,
    figurines: Vec<FigurineFamily>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DiagramFamily {
    names: Expression,
    light: String,
    dark: String,
    masks: String,
    empty: [String; 2],
    marked: [String; 2],
    pub(super) layers: String,
    frame: Expression,
    pub(super) ranks: Vec<String>,
    pub(super) files: Vec<String>,
    /// The signs beside a board for White and for Black to move.
    to_move: String,
    /// Whether it also has the figurines of the first family of those.
    has_figurines: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FigurineFamily {
    names: Expression,
    pub(super) signs: HashMap<char, String>,
    pub(super) only_signs: bool,
    /// Whether its signs count only where they come as codes, and not as Unicode.
    pub(super) is_symbols: bool,
}

/// These many patterns see only short texts, so compiling them costs more than matching them.
#[derive(Debug, Default)]
struct Expression(Option<Regex>);

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Regex::new(&String::deserialize(deserializer)?)
            .map(Some)
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

impl Expression {
    fn matches(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Typeface {
    /// Its name says nothing of chess.
    Ordinary,
    Diagram(&'static DiagramFamily),
    Figurine(&'static FigurineFamily),
    UnknownChess,
}

impl Typeface {
    fn named(font: &str) -> Self {
        let name = without_subset_tag(font)
            .to_lowercase()
            .replace(|own: char| !own.is_ascii_alphanumeric(), "");
        if let Some(family) = FONTS.diagrams.iter().find(|family| family.names.matches(&name)) {
            return Self::Diagram(family);
        }
        match FONTS.figurines.iter().find(|family| family.names.matches(&name)) {
            Some(family) => Self::Figurine(family),
            None if FONTS.chess.matches(&name) => Self::UnknownChess,
            None => Self::Ordinary,
        }
    }

    pub(super) fn may_draw_boards(self) -> bool {
        matches!(self, Self::Diagram(_) | Self::UnknownChess)
    }
}

/// Remembers what each name means, since a book has few fonts and many runs.
#[derive(Debug, Default)]
pub(super) struct Typefaces(HashMap<String, Typeface>);

impl Typefaces {
    pub(super) fn named(&mut self, font: Option<&str>) -> Typeface {
        let Some(font) = font else { return Typeface::Ordinary };
        if let Some(known) = self.0.get(font) {
            return *known;
        }
        // A web font has the name that its stylesheet gives it, and that of its file.
        let mut meanings = font.split(',').map(Typeface::named);
        let known = meanings
            .clone()
            .find(|own| matches!(own, Typeface::Diagram(_) | Typeface::Figurine(_)));
        let typeface =
            known.or(meanings.find(|own| own.may_draw_boards())).unwrap_or(Typeface::Ordinary);
        self.0.insert(font.to_owned(), typeface);
        typeface
    }
}

/// What one glyph of a diagram font shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct SquareGlyph {
    pub(super) man: Option<Piece>,
    pub(super) is_dark: bool,
    pub(super) is_marked: bool,
}

impl DiagramFamily {
    /// The square with which `symbols` starts, and how many of them it takes.
    pub(super) fn square(&self, symbols: &[char]) -> Option<(SquareGlyph, usize)> {
        const ROLES: [Role; 6] =
            [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
        let man = |index: usize, is_dark| SquareGlyph {
            man: Some(ROLES[index % 6].of(Color::from_white(index < 6))),
            is_dark,
            is_marked: false,
        };
        let first = *symbols.first()?;
        if self.masks.contains(first) {
            let index = self.dark.find(*symbols.get(1)?)?;
            return self.masks.get(index..)?.starts_with(first).then(|| (man(index, true), 2));
        }
        let empty = |sets: &[String; 2], is_marked| {
            sets.iter().position(|set| set.contains(first)).map(|colour| SquareGlyph {
                man: None,
                is_dark: colour == 1,
                is_marked,
            })
        };
        let glyph = empty(&self.empty, false)
            .or_else(|| self.light.find(first).map(|index| man(index, false)))
            .or_else(|| self.dark.find(first).map(|index| man(index, true)))
            .or_else(|| empty(&self.marked, true))?;
        Some((glyph, 1))
    }

    /// The side to move, if this sign beside a board shows one.
    pub(super) fn mover(&self, sign: char) -> Option<Color> {
        let side = [self.to_move.as_str(), "□■"]
            .iter()
            .find_map(|signs| signs.chars().position(|own| own == sign));
        side.map(|side| Color::from_white(side == 0))
    }

    pub(super) fn is_frame(&self, line: &str) -> bool {
        let is_all = |frame: &Regex| {
            frame.replace_all(line, "").trim().chars().all(|sign| self.mover(sign).is_some())
        };
        self.frame.matches(line) && self.frame.0.as_ref().is_some_and(is_all)
    }

    pub(super) fn figurines(&self) -> Option<&'static FigurineFamily> {
        FONTS.figurines.first().filter(|_| self.has_figurines)
    }
}

/// The code that a symbol font's character stands for, in Windows-1252. Any other is itself.
pub(super) fn plain(symbol: char) -> char {
    match u32::from(symbol) {
        0xA0 => ' ',
        code @ 0xF020..=0xF0FF => {
            encoding_rs::WINDOWS_1252.decode(&[code as u8]).0.chars().next().unwrap_or(symbol)
        }
        _ => symbol,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_family_has_all_its_men() {
        assert!(!FONTS.figurines.is_empty() && !FONTS.diagrams.is_empty());
        for family in &FONTS.diagrams {
            assert_eq!([family.light.len(), family.dark.len()], [12, 12], "{family:?}");
        }
    }
}
