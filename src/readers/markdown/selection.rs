//! The part of a file that an include asks for.

use crate::document::{DocBlock, DocInline, doc_text};
use crate::slug::slug;

/// The lines that mdBook means by `2`, `2:`, `:5`, `2:5` or an anchor, and the number of the first.
pub(super) fn lines_named(text: String, part: &str) -> Option<(usize, String)> {
    if part.is_empty() {
        return Some((1, text));
    }
    let numbered = || (1..).zip(text.split_inclusive('\n'));
    let (from, to) = part.split_once(':').unwrap_or((part, part));
    let bound =
        |number: &str, none| if number.is_empty() { Some(none) } else { number.parse().ok() };
    let lines: Vec<(usize, &str)> =
        if let Some((from, to)) = bound(from, 1).zip(bound(to, usize::MAX)) {
            numbered().filter(|(number, _)| (from..=to).contains(number)).collect()
        } else {
            let marks = |line: &str, mark| {
                let after = line.split_once(mark).map(|(_, after)| after.trim_start());
                let is_in_name = |sign: char| sign.is_alphanumeric() || "_-".contains(sign);
                after
                    .and_then(|after| after.strip_prefix(part))
                    .is_some_and(|rest| !rest.starts_with(is_in_name))
            };
            numbered()
                .skip_while(|(_, line)| !marks(line, "ANCHOR:"))
                .take_while(|(_, line)| !marks(line, "ANCHOR_END:"))
                .filter(|(_, line)| !line.contains("ANCHOR:") && !line.contains("ANCHOR_END:"))
                .collect()
        };
    Some((lines.first()?.0, lines.into_iter().map(|(_, line)| line).collect()))
}

/// The blocks that Obsidian means by a heading or by `^id`.
pub(super) fn section_named(mut blocks: Vec<DocBlock>, part: &str) -> Option<Vec<DocBlock>> {
    if part.is_empty() {
        return Some(blocks);
    }
    if let Some(id) = part.strip_prefix('^') {
        return Some(vec![blocks.into_iter().find(|block| has_anchor(block, id))?]);
    }
    let name = slug(part.rsplit('#').next()?);
    let level_of = |block: &DocBlock| {
        if let DocBlock::Heading(heading) = block { Some(heading.level) } else { None }
    };
    let is_named = |block: &DocBlock| {
        level_of(block).is_some()
            && block.paragraph().is_some_and(|own| slug(&doc_text(&own.content)) == name)
    };
    blocks.drain(..blocks.iter().position(is_named)?);
    let level = level_of(&blocks[0])?;
    let next = blocks[1..].iter().position(|block| level_of(block).is_some_and(|own| own <= level));
    blocks.truncate(next.map_or(usize::MAX, |next| next + 1));
    Some(blocks)
}

fn has_anchor(block: &DocBlock, id: &str) -> bool {
    let mut own = block.paragraph().into_iter().flat_map(|paragraph| &paragraph.content);
    own.any(|inline| matches!(inline, DocInline::Anchor(own) if own == id))
        || block.children().flatten().any(|inner| has_anchor(inner, id))
}
