//! A section of a long manuscript waits for the whole book to be followed. Its tokens take half
//! the room meanwhile if they are in one list, and not each paragraph's in a wrapper of its own.

use crate::book::{Block, Inline, Lexeme, MoveId, Notated, walk_mut};

/// The tokens that have been taken out of some blocks.
#[derive(Debug, Clone, Default)]
pub(crate) struct StowedTokens {
    lexemes: Vec<Lexeme>,
    texts: Vec<StowedText>,
}

#[derive(Debug, Clone, Copy)]
struct StowedText {
    /// The index of its block, in the order in which they are walked.
    block: u32,
    /// Where its lexemes end in the list of all.
    end: u32,
    later_move: Option<MoveId>,
}

impl StowedTokens {
    pub(crate) fn take_from(blocks: &mut [Block]) -> Self {
        let (mut stowed, mut index) = (Self::default(), 0);
        walk_mut(blocks, &mut |block| {
            if let Some(content) = block.inlines_mut()
                && let [Inline::Notated(notated)] = &mut content[..]
            {
                stowed.lexemes.extend_from_slice(&notated.lexemes);
                let (end, later_move) = (stowed.lexemes.len() as u32, notated.later_move);
                stowed.texts.push(StowedText { block: index, end, later_move });
                *content = std::mem::take(&mut notated.content);
            }
            index += 1;
        });
        stowed.lexemes.shrink_to_fit();
        stowed.texts.shrink_to_fit();
        stowed
    }

    /// `blocks` must be as [`Self::take_from`] has left them.
    pub(crate) fn put_back(self, blocks: &mut [Block]) {
        if self.texts.is_empty() {
            return;
        }
        let (mut texts, mut index, mut start) = (self.texts.iter().peekable(), 0, 0);
        walk_mut(blocks, &mut |block| {
            if let Some(&StowedText { end, later_move, .. }) =
                texts.next_if(|own| own.block == index)
                && let Some(text) = block.inlines_mut()
            {
                let lexemes = self.lexemes[start..end as usize].into();
                let content = std::mem::take(text);
                *text = vec![Inline::Notated(Notated { content, lexemes, later_move })];
                start = end as usize;
            }
            index += 1;
        });
    }
}
