//! "□ Tal" and "■ Smyslov" under the title of a game. A voice would say "white square".

use crate::book::GameTitle;
use crate::script::{ScriptInline, script_text};
use crate::speech::Speaker;

const WHITE_SIGNS: [char; 2] = ['□', '○'];
const BLACK_SIGNS: [char; 2] = ['■', '●'];

/// The sign that is to come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Nothing,
    White,
    Black,
}

pub(super) struct ColourSigns<'a> {
    speaker: &'a Speaker,
    expected: Expected,
}

impl<'a> ColourSigns<'a> {
    pub(super) fn new(speaker: &'a Speaker) -> Self {
        Self { speaker, expected: Expected::Nothing }
    }

    pub(super) fn expect_players(&mut self, title: &GameTitle) {
        self.expected = if title.has_colour_signs { Expected::White } else { Expected::Nothing };
    }

    /// Puts words in the place of the signs, from the line that starts with White's up to Black's.
    /// Earlier and later ones mean something else.
    pub(super) fn name_colours(&mut self, content: &mut [ScriptInline]) {
        if self.expected == Expected::White && script_text(content).starts_with(WHITE_SIGNS) {
            self.expected = Expected::Black;
        }
        if self.expected == Expected::Black && self.replace_signs(content) {
            self.expected = Expected::Nothing;
        }
    }

    /// Returns whether Black's sign was among them.
    fn replace_signs(&self, content: &mut [ScriptInline]) -> bool {
        let tags = &self.speaker.pack.game.tags;
        let mut has_black = false;
        for inline in content {
            match inline {
                ScriptInline::Styled(_, inner) => has_black |= self.replace_signs(inner),
                ScriptInline::Text(text, _) => {
                    has_black |= text.contains(BLACK_SIGNS);
                    for (signs, tag) in [(WHITE_SIGNS, "White"), (BLACK_SIGNS, "Black")] {
                        if let Some((before, after)) = text.split_once(signs)
                            && let Some(colour) = tags.get(tag)
                        {
                            *text = format!("{before}{colour}: {}", after.trim_start()).into();
                        }
                    }
                }
                _ => {}
            }
        }
        has_black
    }
}
