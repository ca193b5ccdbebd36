//! "□ Tal" and "■ Smyslov" under the title of a game. A voice would say "white square".

use crate::book::GameTitle;
use crate::script::ScriptInline;
use crate::speech::Speaker;

/// The players are named within this many paragraphs or cells of their title.
const PLAYER_LINES: usize = 10;

const WHITE_SIGNS: [char; 2] = ['□', '○'];
const BLACK_SIGNS: [char; 2] = ['■', '●'];

pub(super) struct ColourSigns<'a> {
    speaker: &'a Speaker,
    /// For how many more blocks the signs stand for the colours of a game's players.
    lines_left: usize,
}

impl<'a> ColourSigns<'a> {
    pub(super) fn new(speaker: &'a Speaker) -> Self {
        Self { speaker, lines_left: 0 }
    }

    pub(super) fn expect_players(&mut self, title: &GameTitle) {
        self.lines_left = if title.has_colour_signs { PLAYER_LINES } else { 0 };
    }

    /// Puts words in the place of those signs, up to Black's. Later ones mean something else.
    pub(super) fn name_colours(&mut self, content: &mut [ScriptInline]) {
        if self.lines_left > 0 {
            self.lines_left -= 1;
            if self.replace_signs(content) {
                self.lines_left = 0;
            }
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
