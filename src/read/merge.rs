//! One diagram often appears several times in a row: as picture, link, FEN and ROTN.

use super::Reader;
use super::pictures::with_picture;
use crate::book::{Block, Diagram, Inline, OriginKind, Picture};
use crate::chess::{Position, differing_squares};
use crate::diagrams::{difference, mismatch};
use crate::rotn;

/// How many blocks back the source of a ROTN block may be.
const REACH: usize = 64;

impl Reader {
    pub(super) fn merge(&mut self, blocks: &mut Vec<Block>) {
        if let [Block::Paragraph(..)] = blocks[..] {
            return;
        }
        let mut merged: Vec<Block> = Vec::with_capacity(blocks.len());
        let mut pending = std::mem::take(blocks).into_iter().peekable();
        // Which diagram took the last ROTN block, as a description belongs to that one.
        let mut last_rotn = None;
        while let Some(mut block) = pending.next() {
            block.children_mut().into_iter().for_each(|children| self.merge(children));
            let Block::Diagram(diagram) = block else {
                // A picture goes with the FEN before it only if none follows it.
                if !matches!(pending.peek(), Some(Block::Diagram(_)))
                    && let Some(Block::Diagram(earlier)) = merged.last_mut()
                    && earlier.picture.is_none()
                    && is_only_picture(&block)
                    && let Some(picture) = take_last_picture(&mut block)
                {
                    **earlier = with_picture((**earlier).clone(), picture);
                } else {
                    merged.push(block);
                }
                continue;
            };
            if let Some(description) = diagram.origin(OriginKind::Description) {
                let is_described = |earlier: &&mut Diagram| {
                    earlier.origin(OriginKind::Rotn).map(|origin| origin.span.start) == last_rotn
                };
                neighbours(&mut merged, REACH)
                    .find(is_described)
                    .into_iter()
                    .for_each(|earlier| earlier.origins.push(description.clone()));
                continue;
            }
            last_rotn = diagram.origin(OriginKind::Rotn).map(|origin| origin.span.start);
            if let Some(diagram) = self.absorb(&mut merged, *diagram) {
                merged.push(Block::Diagram(Box::new(diagram)));
            }
        }
        *blocks = merged;
    }

    /// Merges `diagram` with what comes before it. Returns it if it is still a block of its own.
    fn absorb(&mut self, earlier: &mut Vec<Block>, mut diagram: Diagram) -> Option<Diagram> {
        let kind = diagram.origins.first()?.kind;
        let is_twin = |other: &Diagram| {
            !other.is_pending
                && other.origin(kind).is_none()
                && difference(&other.position, &diagram.position).is_none()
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
            && (other.is_unchecked || other.is_pending)
            && diagram.picture.is_none()
        {
            (other.position, other.is_unchecked, other.is_pending) =
                (diagram.position.clone(), false, diagram.is_pending);
            join(other, diagram);
            return None;
        }
        if other.origin(kind).is_none() && is_meant_as_twin(other, &diagram) {
            self.findings.extend(mismatch(
                diagram.at(),
                "this diagram",
                &diagram.position,
                "the one before it",
                &other.position,
            ));
        }
        Some(diagram)
    }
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
fn is_meant_as_twin(earlier: &Diagram, later: &Diagram) -> bool {
    let men = earlier.position.board().occupied() | later.position.board().occupied();
    let differing = differing_squares(earlier.position.board(), later.position.board());
    let could_be_rotn =
        later.origin(OriginKind::Rotn).is_none() || rotn::cannot_hold(&earlier.position).is_none();
    !earlier.is_pending
        && !later.is_pending
        && could_be_rotn
        && differing.count() * 3 <= men.count() * 2
}

/// Keeps the fullest of everything.
fn join(kept: &mut Diagram, other: Diagram) {
    // ROTN cannot tell which rooks may castle in Chess960.
    let is_fuller = |position: &Position| {
        position.fullness() > kept.position.fullness() && !kept.position.has_chess960_rights()
    };
    if is_fuller(&other.position)
        && (other.origin(OriginKind::Rotn).is_none() || !kept.position.turn_known)
    {
        kept.position = other.position;
    }
    kept.add_caption(other.caption.as_deref().unwrap_or_default());
    kept.view = if other.view.is_black() { other.view } else { kept.view };
    let new_marks: Vec<_> =
        other.marks.into_iter().filter(|mark| !kept.marks.contains(mark)).collect();
    kept.marks.extend(new_marks);
    kept.picture = kept.picture.take().or(other.picture);
    kept.link = kept.link.take().or(other.link);
    kept.is_unchecked &= other.is_unchecked;
    kept.origins.extend(other.origins);
}

fn is_only_picture(block: &Block) -> bool {
    block.inlines().iter().filter(|inline| !inline.is_blank()).count() == 1
}

/// Takes the picture with which a paragraph ends, unless the author has called it no diagram.
fn take_last_picture(block: &mut Block) -> Option<Box<Picture>> {
    let Block::Paragraph(_, content) = block else { return None };
    let mut filled = content.iter_mut().rev().filter(|inline| !inline.is_blank());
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
