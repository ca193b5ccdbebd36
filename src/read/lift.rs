//! Lifts diagrams out of the paragraph that they were found in.
//!
//! One on a line of its own splits the paragraph. One in mid-sentence leaves a pointer behind, and
//! follows the paragraph.

use std::ops::Range;

use super::links::{is_remote, link_addresses};
use crate::book::{Block, Inline, Link, Origin, OriginKind, Placing, Target, Token, plain_text};
use crate::diagrams::in_url;

/// The paragraph or heading that is being closed.
pub(super) struct Leaf {
    pub(super) extent: Range<usize>,
    pub(super) is_in_cell: bool,
    /// No fence can stand inside a block of raw HTML.
    pub(super) is_html: bool,
    pub(super) is_heading: bool,
}

pub(super) fn lift(content: Vec<Inline>, leaf: &Leaf) -> Vec<Block> {
    if content
        .iter()
        .all(|inline| matches!(inline, Inline::Text(text) if !text.text.contains("://")))
    {
        return vec![Block::prose(content)];
    }
    let mut content: Vec<Inline> = content.into_iter().flat_map(unwrap).collect();
    link_addresses(&mut content);
    let own_lines: Vec<bool> =
        (0..content.len()).map(|index| !leaf.is_heading && has_own_line(&content, index)).collect();
    let is_all = content.iter().filter(|inline| !inline.is_blank()).count() == 1;
    let (mut blocks, mut deferred, mut paragraph) = (Vec::new(), Vec::new(), Vec::new());
    let last_words = content
        .iter()
        .rposition(|inline| !is_filler(inline) && !matches!(inline, Inline::Blocks(_)));
    let ends_sentence = last_words
        .is_some_and(|index| plain_text(&content[index..=index]).ends_with(['.', '!', '?']));
    let mut after_diagram = false;
    for (index, inline) in content.into_iter().enumerate() {
        let follows_diagram = after_diagram;
        after_diagram = matches!(inline, Inline::Blocks(_)) || after_diagram && inline.is_blank();
        let is_last = last_words.is_none_or(|words| words <= index);
        match if own_lines[index] { linked_diagram(inline) } else { inline } {
            Inline::Blocks(mut lifted)
                if own_lines[index] || is_mark(&lifted) && !leaf.is_heading =>
            {
                place(&mut lifted, leaf, own_lines[index], is_all);
                end_paragraph(&mut paragraph, &mut blocks);
                blocks.append(&mut lifted);
            }
            mut inline => {
                let needs_pointer = !is_last || !ends_sentence || last_words == Some(index);
                inline.walk_mut(&mut |inline| {
                    if let Inline::Blocks(lifted) = inline {
                        place(lifted, leaf, false, false);
                        let is_pointed_at =
                            needs_pointer && !((is_last || follows_diagram) && is_ours(lifted));
                        deferred.append(lifted);
                        *inline = if is_pointed_at {
                            Inline::notation(Token::Pointer)
                        } else {
                            Inline::Space
                        };
                    }
                });
                paragraph.push(inline);
            }
        }
    }
    end_paragraph(&mut paragraph, &mut blocks);
    blocks.append(&mut deferred);
    blocks
}

fn end_paragraph(paragraph: &mut Vec<Inline>, blocks: &mut Vec<Block>) {
    let content = std::mem::take(paragraph);
    if !content.iter().all(is_filler) || (blocks.is_empty() && !plain_text(&content).is_empty()) {
        blocks.push(Block::prose(content));
    }
}

/// Space, or the full stop after a FEN.
fn is_filler(inline: &Inline) -> bool {
    inline.is_blank()
        || matches!(inline, Inline::Text(text) if [".", ";"].contains(&text.text.trim()))
}

fn is_mark(blocks: &[Block]) -> bool {
    matches!(blocks, [Block::Diagram(diagram)] if diagram.is_pending)
}

/// Whether `migrate` may have added these to the end of a cell.
fn is_ours(blocks: &[Block]) -> bool {
    let is_added =
        |origin: &Origin| matches!(origin.kind, OriginKind::Rotn | OriginKind::Description);
    matches!(blocks, [Block::Diagram(diagram)] if diagram.origins.iter().all(is_added))
}

/// Whether only other diagrams and pictures share the line, and no sentence runs through it.
fn has_own_line(content: &[Inline], index: usize) -> bool {
    if !matches!(content[index], Inline::Blocks(_) | Inline::Link(_)) {
        return false;
    }
    let is_company = |inline: &&Inline| {
        matches!(inline, Inline::Blocks(_) | Inline::Picture(_) | Inline::Anchor(_))
            || is_filler(inline) && !breaks_line(inline)
    };
    let starts_line = |inline: &Inline| {
        breaks_line(inline)
            && (inline.is_blank() || inline.own_text().trim_end_matches(' ').ends_with('\n'))
    };
    let ends_line = |inline: &Inline| {
        let next_line = inline.own_text().trim_start_matches([' ', '.']).strip_prefix('\n');
        matches!(inline, Inline::Break)
            || next_line.is_some_and(|line| !line.starts_with(char::is_lowercase))
    };
    /// Bounds the search in a paragraph of nothing but diagrams.
    const REACH: usize = 16;
    content[..index]
        .iter()
        .rev()
        .take(REACH)
        .find(|inline| !is_company(inline))
        .is_none_or(starts_line)
        && content[index + 1..]
            .iter()
            .take(REACH)
            .find(|inline| !is_company(inline))
            .is_none_or(ends_line)
}

fn breaks_line(inline: &Inline) -> bool {
    matches!(inline, Inline::Break) || inline.own_text().contains('\n')
}

/// Takes a diagram out of the emphasis or link that holds nothing else.
fn unwrap(mut inline: Inline) -> Vec<Inline> {
    let Some(children) = inline.children_mut() else { return vec![inline] };
    *children = std::mem::take(children).into_iter().flat_map(unwrap).collect();
    let mut filled = children.iter_mut().filter(|child| !child.is_blank());
    let (Some(only), None) = (filled.next(), filled.next()) else { return vec![inline] };
    let only = match only {
        Inline::Blocks(_) | Inline::Picture(_) => std::mem::replace(only, Inline::Space),
        _ => return vec![inline],
    };
    let linked = if let Inline::Link(link) = &inline { diagram_of(link, false) } else { None };
    match (only, linked) {
        (Inline::Picture(picture), Some(linked)) => vec![Inline::Picture(picture), linked],
        (Inline::Blocks(mut blocks), linked) => {
            if let [Block::Diagram(diagram)] = &mut blocks[..] {
                diagram.origins.iter_mut().for_each(|origin| origin.is_plain = false);
                diagram.link = address_of(&inline).map(str::to_owned).or(diagram.link.take());
            }
            [Inline::Blocks(blocks)].into_iter().chain(linked).collect()
        }
        (picture, _) => {
            inline
                .children_mut()
                .into_iter()
                .for_each(|children| *children = vec![picture.clone()]);
            vec![inline]
        }
    }
}

fn address_of(inline: &Inline) -> Option<&str> {
    match inline {
        Inline::Link(link)
            if let Target::Unresolved(address) = &link.target
                && is_remote(address) =>
        {
            Some(address)
        }
        _ => None,
    }
}

/// A link on a line of its own to a position is a diagram of that position.
fn linked_diagram(inline: Inline) -> Inline {
    match &inline {
        Inline::Link(link) => diagram_of(link, true).unwrap_or(inline),
        _ => inline,
    }
}

fn diagram_of(link: &Link, has_caption: bool) -> Option<Inline> {
    let Target::Unresolved(address) = &link.target else { return None };
    let mut diagram =
        in_url(address)?.ok()?.with_origin(Origin::new(OriginKind::Link, link.span.clone()));
    let text = plain_text(&link.content);
    if has_caption && !is_remote(&text) {
        diagram.add_caption(&text);
    }
    diagram.link = is_remote(address).then(|| address.clone());
    Some(Inline::Blocks(vec![Block::Diagram(Box::new(diagram))]))
}

/// Records how the source of each diagram sits, for `migrate`.
fn place(blocks: &mut [Block], leaf: &Leaf, has_own_line: bool, is_all: bool) {
    let placing = match (leaf.is_in_cell || leaf.is_html, has_own_line) {
        (true, _) if is_all => Placing::Cell,
        (true, _) => Placing::CellSentence,
        (false, true) => Placing::Block,
        (false, false) => Placing::Sentence,
    };
    for origin in
        blocks.iter_mut().flat_map(Block::diagrams_mut).flat_map(|diagram| &mut diagram.origins)
    {
        origin.placing = placing;
        origin.block_start = leaf.extent.start;
        if placing != Placing::Block && !leaf.is_html {
            origin.after = origin.after.max(leaf.extent.end);
        }
    }
}
