//! The labels by which a text calls its diagrams, such as "Example 40". Unlike a name, a label
//! decides nothing about any move. It only helps a reader to find the diagram.

use super::names::{leading_name, leading_ordinal, may_start_with_name};
use crate::book::{Block, DiagramName, Inline};
use crate::source::squeeze;
use crate::words::{Cue, word_after};

/// Enough for any label, and for what tells it from the start of a sentence.
pub(super) const OPENING_BYTES: usize = 64;

/// The first few words of some text.
pub(super) fn opening_words(content: &[Inline]) -> String {
    if let [Inline::Text(only)] = content {
        let text = only.text.as_str().trim_start_matches('\n');
        return squeeze(&text[..text.ceil_char_boundary(OPENING_BYTES)]);
    }
    let mut text = String::with_capacity(2 * OPENING_BYTES);
    for inline in content {
        if text.len() >= OPENING_BYTES {
            break;
        }
        inline.walk(&mut |inline| {
            let own = inline.own_text().trim_start_matches('\n');
            let room = OPENING_BYTES.saturating_sub(text.trim_start().len());
            text.push_str(&own[..own.ceil_char_boundary(room.min(own.len()))]);
        });
    }
    squeeze(&text)
}

/// The label with which a text starts, and what it names. "Diagram 7 shows" is a sentence.
pub(super) fn leading_label(text: &str) -> Option<(&str, DiagramName)> {
    let name = leading_name(text)?;
    let digits = text.find(|symbol: char| symbol.is_ascii_digit())?;
    let rest = text[digits..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_sentence = rest.starts_with(' ') && rest.trim_start().starts_with(char::is_lowercase);
    (!is_sentence).then_some((&text[..text.len() - rest.len()], name))
}

/// The same for a text that may also start with an ordinal, such as "Second example".
pub(super) fn leading_label_or_ordinal(text: &str) -> Option<(&str, DiagramName)> {
    leading_label(text).or_else(|| {
        let (label, number) = leading_ordinal(text)?;
        Some((label, DiagramName::Problem(number)))
    })
}

fn label_of(block: &Block) -> Option<String> {
    if !matches!(block, Block::Heading(_) | Block::Paragraph(..))
        || !may_start_with_name(block.inlines())
    {
        return None;
    }
    let text = opening_words(block.inlines());
    let (label, _) = leading_label(&text)?;
    (!Cue::Solution.is(word_after(label, 0))).then(|| label.to_owned())
}

/// A diagram takes the label straight above it, or else the one straight below it, or else the
/// last one that no diagram has taken.
pub(super) fn label_diagrams(blocks: &mut [Block]) {
    let is_diagram = |block: Option<&Block>| matches!(block, Some(Block::Diagram(_)));
    // The label that waits for a diagram, with the index of its block.
    let mut waiting: Option<(usize, String)> = None;
    let mut taken_below = None;
    for index in 0..blocks.len() {
        if !is_diagram(blocks.get(index)) {
            let is_heading = matches!(blocks[index], Block::Heading(_));
            match label_of(&blocks[index]) {
                Some(label) if taken_below != Some(index) => waiting = Some((index, label)),
                None if is_heading => waiting = None,
                _ => {}
            }
            continue;
        }
        let above = waiting.take();
        let is_straight_above = above.as_ref().is_some_and(|(at, _)| at + 1 == index);
        let below = match blocks.get(index + 1) {
            Some(next @ Block::Paragraph(..))
                if !is_straight_above && !is_diagram(blocks.get(index + 2)) =>
            {
                label_of(next)
            }
            _ => None,
        };
        let Block::Diagram(diagram) = &mut blocks[index] else { continue };
        if let Some((own, _)) = diagram.caption.as_deref().and_then(leading_label) {
            diagram.label = Some(own.to_owned());
            continue;
        }
        // A diagram that has been introduced keeps the label of its introduction.
        if diagram.introduced_as.is_some() {
            continue;
        }
        if below.is_some() && (above.is_none() || diagram.names.is_empty()) {
            diagram.label = below;
            taken_below = Some(index + 1);
        } else {
            diagram.label = above.map(|(_, label)| label);
        }
    }
}
