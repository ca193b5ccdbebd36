//! The ROTN that `migrate` has added to a page names its picture,
//! so the two need not be neighbours.

use std::collections::BTreeMap;

use crate::book::{Block, Diagram, Inline, OriginKind};
use crate::passes::pictures::with_picture;
use crate::span::Span;

/// Each added diagram, by the place of its picture.
type AddedDiagrams = BTreeMap<Span, Diagram>;

pub(super) fn give_to_pictures(blocks: &mut Vec<Block>) {
    let mut added = AddedDiagrams::new();
    take_out(blocks, &mut added);
    if !added.is_empty() {
        put_back(blocks, &mut added);
    }
}

/// Only an added diagram has the place of a picture without having the picture.
fn take_out(blocks: &mut Vec<Block>, added: &mut AddedDiagrams) {
    blocks.retain_mut(|block| {
        if let Block::Diagram(diagram) = block
            && diagram.picture.is_none()
            && diagram.origins.first().is_some_and(|first| first.kind == OriginKind::Picture)
        {
            let picture = diagram.origins.remove(0);
            added.insert(picture.span, (**diagram).clone());
            return false;
        }
        for children in block.children_mut() {
            take_out(children, added);
        }
        true
    });
}

fn put_back(blocks: &mut Vec<Block>, added: &mut AddedDiagrams) {
    for mut block in std::mem::take(blocks) {
        for children in block.children_mut() {
            put_back(children, added);
        }
        let mut diagrams = Vec::new();
        if let Block::Diagram(diagram) = &mut block {
            // What `positions.toml` says now is newer than the addition.
            let old = diagram.picture.as_ref().and_then(|picture| added.remove(&picture.span));
            diagram.add_caption(&old.and_then(|old| old.caption).unwrap_or_default());
        } else if let Some(content) = block.inlines_mut() {
            for inline in content.iter_mut() {
                inline.walk_mut(&mut |inline| diagrams.extend(take_picture(inline, added)));
            }
        }
        let is_emptied = !diagrams.is_empty() && block.inlines().iter().all(Inline::is_blank);
        if !is_emptied {
            blocks.push(block);
        }
        blocks.append(&mut diagrams);
    }
}

fn take_picture(inline: &mut Inline, added: &mut AddedDiagrams) -> Option<Block> {
    let Inline::Picture(picture) = inline else { return None };
    // The author may since have said that it is no diagram.
    if picture.has_alternative {
        return None;
    }
    let diagram = with_picture(added.remove(&picture.span)?, picture.clone());
    *inline = Inline::Space;
    Some(diagram.into())
}
