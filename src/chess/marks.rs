//! Arrows and marked squares on a diagram.

use shakmaty::Square;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hue {
    /// The source names no colour.
    Plain,
    Green,
    Red,
    Yellow,
    Blue,
}

impl Hue {
    /// The name of a colour, where its red, green and blue leave no doubt.
    pub(crate) fn of_colour(colour: [f32; 3]) -> Self {
        /// A paler highlight is a tint over the square's own colour,
        /// and has no name that all would agree on.
        const VIVID: f32 = 150.0;

        let least = colour.into_iter().fold(f32::MAX, f32::min);
        let most = colour.into_iter().fold(f32::MIN, f32::max);
        let is_clear =
            colour.iter().all(|value| (value - least).min(most - value) < (most - least) / 4.0);
        match colour.map(|value| value - least > most - value) {
            _ if most - least < VIVID || !is_clear => Self::Plain,
            [true, false, false] => Self::Red,
            [false, true, false] => Self::Green,
            [false, false, true] => Self::Blue,
            [true, true, false] => Self::Yellow,
            _ => Self::Plain,
        }
    }
}

/// An arrow, or a marked square when it starts where it ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) hue: Hue,
}

impl Mark {
    pub(crate) fn is_arrow(self) -> bool {
        self.from != self.to
    }

    /// The same mark on the board as seen from the other side.
    pub(crate) fn turned(self) -> Self {
        Self { from: self.from.rotate_180(), to: self.to.rotate_180(), ..self }
    }

    /// Every mark in a list such as `Ga1a8,Re4`, `a1->a8 e4` or `["e2->e4"]`.
    pub(crate) fn list(text: &str) -> impl Iterator<Item = Self> {
        Self::items(text).into_iter().flatten()
    }

    /// Whether every item of such a list is a mark.
    pub(crate) fn is_list(text: &str) -> bool {
        let items = Self::items(text);
        !items.is_empty() && items.iter().all(Option::is_some)
    }

    fn items(text: &str) -> Vec<Option<Self>> {
        let is_separator = |sign: char| sign.is_whitespace() || ",;[]{}\"'".contains(sign);
        let text = text.replace(" -> ", "->");
        text.split(is_separator).filter(|item| !item.is_empty()).map(Self::parse).collect()
    }

    fn parse(item: &str) -> Option<Self> {
        let (item, suffix) = item.split_once('/').unwrap_or((item, ""));
        let square_at = |at: usize| Square::from_ascii(item.as_bytes().get(at..at + 2)?).ok();
        let mut squares = (0..item.len()).filter_map(square_at);
        let from = squares.next()?;
        let prefix = item.chars().next().filter(char::is_ascii_uppercase);
        let hue = match suffix.chars().next().or(prefix).map(|c| c.to_ascii_uppercase()) {
            Some('G') => Hue::Green,
            Some('R') => Hue::Red,
            Some('Y') => Hue::Yellow,
            Some('B') => Hue::Blue,
            _ => Hue::Plain,
        };
        Some(Self { from, to: squares.next().unwrap_or(from), hue })
    }
}
