//! "□ Tal" and "■ Smyslov" under the title of a game. A voice would say "white square".

use super::narrator::Narrator;
use crate::book::GameTitle;
use crate::script::ScriptInline;

/// The players are named within this many paragraphs or cells of their title.
const PLAYER_LINES: usize = 10;

const WHITE_SIGNS: [char; 2] = ['□', '○'];
const BLACK_SIGNS: [char; 2] = ['■', '●'];

impl Narrator<'_> {
    pub(super) fn expect_players(&mut self, title: &GameTitle) {
        self.player_lines = if title.has_colour_signs { PLAYER_LINES } else { 0 };
    }

    /// Puts words in the place of those signs, up to Black's. Later ones mean something else.
    pub(super) fn name_colours(&mut self, content: &mut [ScriptInline]) {
        if self.player_lines > 0 {
            self.player_lines -= 1;
            if self.replace_signs(content) {
                self.player_lines = 0;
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
                            *text = format!("{before}{colour}: {}", after.trim_start());
                        }
                    }
                }
                _ => {}
            }
        }
        has_black
    }
}
