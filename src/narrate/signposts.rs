//! Short paragraphs of our own, which tell a listener where they are.

use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::speech::Speaker;
use crate::structure::ParagraphRole;

pub(super) fn signpost(inline: ScriptInline) -> ScriptBlock {
    ScriptBlock::Paragraph(ParagraphRole::Signpost, vec![inline])
}

/// What stands in the place of a position that could not be read.
pub(super) fn unreadable(speaker: &Speaker, source: String) -> ScriptBlock {
    let words = &speaker.pack.position;
    let blocks = if source.is_empty() {
        vec![signpost(ScriptInline::words(&words.left_out))]
    } else {
        vec![signpost(ScriptInline::words(&words.unreadable)), ScriptBlock::Code(source)]
    };
    ScriptBlock::Aside(Aside::Unreadable, blocks)
}
