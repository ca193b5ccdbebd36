//! The symbols for glyphs that no table explains. Each is shown to the picture reader once.

use std::cell::OnceCell;
use std::collections::HashMap;

use kurbo::{BezPath, Point, Shape};

use crate::document::symbol_like;
use crate::vision::{Network, drawn, sure_man};

pub(super) struct Glyphs {
    /// By font and character.
    outlines: HashMap<(String, char), BezPath>,
    symbols: HashMap<(String, char), char>,
    /// For each font, the characters that it draws as a little board.
    board_signs: HashMap<String, Vec<char>>,
    network: OnceCell<Option<Network>>,
}

impl Glyphs {
    pub(super) fn new(outlines: HashMap<(String, char), BezPath>) -> Self {
        let mut board_signs: HashMap<String, Vec<char>> = HashMap::new();
        for ((font, written), _) in outlines.iter().filter(|(_, outline)| is_chequered(outline)) {
            board_signs.entry(font.clone()).or_default().push(*written);
        }
        Self { outlines, symbols: HashMap::new(), board_signs, network: OnceCell::new() }
    }

    pub(super) fn board_signs(&self, font: &str) -> &[char] {
        self.board_signs.get(font).map_or(&[], Vec::as_slice)
    }

    pub(super) fn symbol(&mut self, font: &str, written: char) -> char {
        *self.symbols.entry((font.to_owned(), written)).or_insert_with_key(|key| {
            let man = self.outlines.get(key).and_then(drawn).and_then(|picture| {
                sure_man(picture, self.network.get_or_init(|| Network::load().ok()).as_ref()?)
            });
            symbol_like(format!("{font}{written}").as_bytes(), man)
        })
    }
}

/// Whether a glyph is a square of dark and light squares, whatever letter its font has it on.
fn is_chequered(outline: &BezPath) -> bool {
    const SQUARES_ACROSS: [u8; 3] = [8, 6, 4];
    /// These two are shares of its width.
    const FRAMES: [f64; 3] = [0.0, 0.04, 0.08];
    const NEARLY_SQUARE: f64 = 0.1;
    let bounds = outline.control_box();
    if (bounds.width() - bounds.height()).abs() >= NEARLY_SQUARE * bounds.width() {
        return false;
    }
    let alternates = |count: u8, frame: f64| {
        let inner = bounds.inset(-frame * bounds.width());
        let middle = |index: u8| (f64::from(index) + 0.5) / f64::from(count);
        let is_dark = |column: u8, row: u8| {
            let x = inner.x0 + middle(column) * inner.width();
            outline.contains(Point::new(x, inner.y0 + middle(row) * inner.height()))
        };
        let first = is_dark(0, 0);
        (0..count).all(|row| {
            (0..count).all(|column| (is_dark(column, row) == first) == ((column + row) % 2 == 0))
        })
    };
    SQUARES_ACROSS.iter().any(|&count| FRAMES.iter().any(|&frame| alternates(count, frame)))
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;
    use crate::passes::fonts::families::Typeface;
    use crate::passes::fonts::figurines::in_unicode;
    use crate::passes::fonts::usage::Usage;
    use crate::source::Text;
    use crate::span::Span;

    #[test]
    fn a_letter_that_is_drawn_as_a_little_board_becomes_the_sign_for_one() {
        let square = |index: u8| {
            let corner = (f64::from(index % 8), f64::from(index / 8));
            Rect::from_origin_size(corner, (1.0, 1.0)).to_path(0.1)
        };
        let dark = (0..64).filter(|index| (index % 8 + index / 8) % 2 == 0);
        let outlines = [('Y', dark.flat_map(square).collect()), ('Z', square(0))];
        let in_font = |(written, outline)| (("Signs".to_owned(), written), outline);
        let mut glyphs = Glyphs::new(outlines.map(in_font).into());
        let text = Text::new("Y Z", Span::NOWHERE);
        let mut read = |font| {
            in_unicode(&text, font, Typeface::Ordinary, Usage::default(), &mut glyphs)
                .map(Text::into_string)
        };
        assert_eq!(read("Signs").as_deref(), Some("▦ Z"));
        assert_eq!(read("Times"), None);
    }
}
