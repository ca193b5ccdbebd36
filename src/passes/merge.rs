//! One diagram often appears several times in a row: as picture, link, FEN and ROTN.

mod additions;

use super::pictures::with_picture;
use crate::book::{
    Block, Diagram, Inline, Origin, OriginKind, Picture, Provenance, difference, mismatch,
    plain_text,
};
use crate::chess::{GivenPosition, differing_squares};
use crate::diagnostic::Finding;
use crate::rotn;
use crate::structure::Container;

/// How many blocks back the source of a ROTN block may be.
const REACH: usize = 64;

pub(super) fn merge_twins(blocks: &mut Vec<Block>, findings: &mut Vec<Finding>) {
    additions::give_to_pictures(blocks);
    merge_neighbours(blocks, findings);
}

fn merge_neighbours(blocks: &mut Vec<Block>, findings: &mut Vec<Finding>) {
    if let [Block::Paragraph(..)] = blocks[..] {
        return;
    }
    // A page number or an anchor between two accounts of one diagram must not keep them apart.
    for index in 2..blocks.len() {
        if let [first, between, Block::Diagram(_)] = &blocks[index - 2..=index]
            && between.is_marker()
            && (matches!(first, Block::Diagram(_)) || is_only_picture(first) || is_figure(first))
        {
            blocks.swap(index - 2, index - 1);
        }
    }
    let mut merged: Vec<Block> = Vec::with_capacity(blocks.len());
    let mut pending = std::mem::take(blocks).into_iter().peekable();
    // Which diagram took the last ROTN block, as a description belongs to that one.
    let mut last_rotn = None;
    while let Some(mut block) = pending.next() {
        for children in block.children_mut() {
            merge_neighbours(children, findings);
        }
        let comes_before_diagram = matches!(pending.peek(), Some(Block::Diagram(_)));

        let block = captioned_diagram(block, pending.peek_mut(), &mut merged);
        let Some(mut block) = block else { continue };
        let Block::Diagram(diagram) = block else {
            // A picture goes with the FEN before it only if none follows it.
            if !comes_before_diagram
                && let Some(Block::Diagram(earlier)) = merged.last_mut()
                && earlier.picture.is_none()
                && is_only_picture(&block)
                && let Some(picture) = take_last_picture(&mut block)
            {
                **earlier = with_picture((**earlier).clone(), picture);
                if block.inlines().iter().any(Inline::is_marker) {
                    merged.push(block);
                }
            } else {
                merged.push(block);
            }
            continue;
        };
        if let [description @ Origin { kind: OriginKind::Description, .. }] = &diagram.origins[..] {
            let is_described = |earlier: &&mut Diagram| {
                earlier.origin(OriginKind::Rotn).map(|origin| origin.span) == last_rotn
            };
            neighbours(&mut merged, REACH)
                .find(is_described)
                .into_iter()
                .for_each(|earlier| earlier.origins.push(description.clone()));
            continue;
        }
        last_rotn = diagram.origin(OriginKind::Rotn).map(|origin| origin.span);
        if let Some(diagram) = absorb(&mut merged, *diagram, findings) {
            merged.push(Block::Diagram(Box::new(diagram)));
        }
    }
    *blocks = merged;
}

/// Gives each diagram that is all of a figure that figure's caption and place.
pub(super) fn join_figures(blocks: &mut Vec<Block>) {
    for mut block in std::mem::take(blocks) {
        block.children_mut().for_each(join_figures);
        let block = captioned_diagram(block, None, blocks);
        blocks.extend(block);
    }
}

/// Merges `diagram` with what comes before it. Returns it if it is still a block of its own.
fn absorb(
    earlier: &mut Vec<Block>,
    mut diagram: Diagram,
    findings: &mut Vec<Finding>,
) -> Option<Diagram> {
    let kind = diagram.origins.first()?.kind;
    let is_twin = |other: &Diagram| {
        let positions = other.position().zip(diagram.position());
        other.origin(kind).is_none()
            && positions.is_some_and(|(one, own)| difference(one, own).is_none())
    };
    let is_rotn = kind == OriginKind::Rotn;
    let reach = if is_rotn { REACH } else { usize::from(last_diagram(earlier).is_some()) };
    if let Some(twin) = neighbours(earlier, reach).find(|other| is_twin(other)) {
        join(twin, diagram);
        return None;
    }
    let Some(other) = last_diagram(earlier) else {
        if diagram.picture.is_none()
            && let Some(picture) = earlier.last_mut().and_then(take_last_picture)
        {
            earlier.pop_if(|block| block.inlines().iter().all(Inline::is_blank));
            diagram = with_picture(diagram, picture);
        }
        return Some(diagram);
    };
    // What the author wrote replaces what was read from a picture, or was left to the moves.
    if other.picture.is_some()
        && (other.provenance.is_unchecked() || other.position().is_none())
        && diagram.picture.is_none()
    {
        other.shown = diagram.shown.clone();
        other.provenance = Provenance::Given;
        join(other, diagram);
        return None;
    }
    if let (Some(earlier), Some(own), None) =
        (other.position(), diagram.position(), other.origin(kind))
        && is_meant_as_twin(earlier, own, is_rotn)
    {
        findings.extend(mismatch(diagram.at(), "this diagram", own, "the one before it", earlier));
    }
    Some(diagram)
}

/// A figure that is one diagram becomes that diagram, with its caption. A figure of one picture
/// becomes that picture, if a diagram follows to take the caption.
fn captioned_diagram(
    mut block: Block,
    next: Option<&mut Block>,
    merged: &mut Vec<Block>,
) -> Option<Block> {
    let Block::Container(container) = &mut block else { return Some(block) };
    let Container::Figure { body, caption } = &mut **container else { return Some(block) };
    let mut is_plain = true;
    let [Block::Paragraph(_, caption)] = &caption[..] else { return Some(block) };
    for inline in caption {
        inline.walk(&mut |inline| {
            is_plain &= matches!(
                inline,
                Inline::Text(_) | Inline::Styled(..) | Inline::Break | Inline::Space
            )
        });
    }
    let Some((last, _)) =
        body.split_last_mut().filter(|(_, others)| is_plain && others.iter().all(Block::is_marker))
    else {
        return Some(block);
    };
    match (last, next) {
        (Block::Diagram(diagram), _) => diagram.add_caption(&plain_text(caption)),
        (last, Some(Block::Diagram(diagram)))
            if diagram.picture.is_none() && is_only_picture(last) =>
        {
            diagram.add_caption(&plain_text(caption));
        }
        _ => return Some(block),
    }
    let last = body.pop();
    merged.append(body);
    last
}

fn is_figure(block: &Block) -> bool {
    matches!(block, Block::Container(container) if matches!(**container, Container::Figure { .. }))
}

fn last_diagram(blocks: &mut [Block]) -> Option<&mut Diagram> {
    match blocks.last_mut()? {
        Block::Diagram(diagram) => Some(diagram),
        _ => None,
    }
}

/// The diagrams with which `blocks` ends, those of games included, in order.
fn neighbours(blocks: &mut [Block], reach: usize) -> impl Iterator<Item = &mut Diagram> {
    let is_chess = |block: &&Block| matches!(block, Block::Diagram(_) | Block::Game(_));
    let start = blocks.len() - blocks.iter().rev().take(reach).take_while(is_chess).count();
    blocks[start..].iter_mut().flat_map(Block::diagrams_mut)
}

/// Whether two neighbours in different notations are so alike that they were meant to be equal.
fn is_meant_as_twin(earlier: &GivenPosition, later: &GivenPosition, is_rotn: bool) -> bool {
    let men = earlier.board().occupied() | later.board().occupied();
    let differing = differing_squares(earlier.board(), later.board());
    (!is_rotn || rotn::cannot_hold(earlier).is_none()) && differing.count() * 3 <= men.count() * 2
}

/// Keeps the fullest of everything.
fn join(kept: &mut Diagram, other: Diagram) {
    // ROTN cannot tell which rooks may castle in Chess960.
    if let (Some(own), Some(offered)) = (kept.position_mut(), other.position())
        && offered.fullness() > own.fullness()
        && !own.has_chess960_rights()
        && (other.origin(OriginKind::Rotn).is_none() || !own.turn_known)
    {
        own.clone_from(offered);
    }
    kept.add_caption(other.caption.as_deref().unwrap_or_default());
    kept.view = if other.view.is_black() { other.view } else { kept.view };
    let new_marks: Vec<_> =
        other.marks.into_iter().filter(|mark| !kept.marks.contains(mark)).collect();
    kept.marks.extend(new_marks);
    kept.picture = kept.picture.take().or(other.picture);
    kept.link = kept.link.take().or(other.link);
    if other.provenance == Provenance::Given {
        kept.provenance = Provenance::Given;
    }
    kept.origins.extend(other.origins);
}

fn is_only_picture(block: &Block) -> bool {
    let mut filled =
        block.inlines().iter().filter(|inline| !inline.is_blank() && !inline.is_marker());
    let is_picture = |inline: &Inline| {
        matches!((inline, inline.children()), (Inline::Picture(_), _) | (_, [Inline::Picture(_)]))
    };
    filled.next().is_some_and(is_picture) && filled.next().is_none()
}

/// Takes the picture with which a paragraph ends, unless the author has called it no diagram.
fn take_last_picture(block: &mut Block) -> Option<Box<Picture>> {
    let Block::Paragraph(_, content) = block else { return None };
    let mut filled =
        content.iter_mut().rev().filter(|inline| !inline.is_blank() && !inline.is_marker());
    let last = filled.next()?;
    // Of pictures side by side, nothing says which one a FEN belongs to.
    let has_rival = matches!(filled.next(), Some(Inline::Picture(_)));
    let picture = match (&*last, last.children()) {
        (Inline::Picture(picture), _) | (_, [Inline::Picture(picture)])
            if !picture.has_alternative && !has_rival =>
        {
            picture.clone()
        }
        _ => return None,
    };
    *last = Inline::Space;
    Some(picture)
}
