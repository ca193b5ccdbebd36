//! Reports the diagrams and pictures that fall short, once all about them is known.

use std::collections::BTreeSet;

use super::pictures::judge_picture;
use crate::book::{Block, Inline, illegal_position, walk_inlines_mut, walk_mut};
use crate::diagnostic::{Code, Finding, quoted};
use crate::span::Span;

pub(super) fn report_shortfalls(blocks: &mut [Block], findings: &mut Vec<Finding>) {
    walk_mut(blocks, &mut |block| {
        let Block::Diagram(diagram) = block else { return };
        if diagram.is_pending {
            let message = "the moves before this diagram mark lead to no certain position";
            let hint = "give the position as a FEN, or write out the moves that lead to it";
            findings.push(Finding::new(diagram.at(), Code::UnresolvedMove, message, hint));
            *block = Block::prose(vec![
                diagram.picture.take().map_or(Inline::literal("[#]"), Inline::Picture),
            ]);
            return;
        }
        diagram.position.infer_turn();
        findings.extend(illegal_position(diagram));
        if let Some(picture) = diagram.picture.as_ref().filter(|_| diagram.is_unchecked) {
            let message = format!(
                "the position of {} was read automatically and is not yet confirmed",
                quoted(&picture.key)
            );
            let hint =
                "compare it with the picture, then remove checked = false from positions.toml";
            findings.push(Finding::new(diagram.at(), Code::UncheckedPosition, message, hint));
        }
    });
    walk_inlines_mut(blocks, &mut |inline| {
        if let Inline::Picture(picture) = inline {
            findings.extend(judge_picture(picture));
        }
    });
}

/// Lets the reader know of each illegal position that the author is told of.
pub(crate) fn mark_unreachable(blocks: &mut [Block], findings: &[Finding]) {
    let illegal = findings.iter().filter(|finding| finding.code == Code::IllegalPosition);
    let places: BTreeSet<Span> = illegal.map(|finding| finding.span).collect();
    if !places.is_empty() {
        walk_mut(blocks, &mut |block| {
            for diagram in block.diagrams_mut() {
                diagram.is_unreachable = places.contains(&diagram.at());
            }
        });
    }
}
