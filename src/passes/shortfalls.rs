//! Reports the diagrams and pictures that fall short, once all about them is known.

use std::collections::BTreeSet;

use super::pictures::{judge_picture, squares_in_words};
use crate::book::{
    Block, Diagram, Inline, Provenance, illegal_position, walk_inlines_mut, walk_mut,
};
use crate::chess::differing_squares;
use crate::diagnostic::{Code, Finding, quoted};
use crate::span::Span;
use crate::vision::Verdict;

/// One man on a wrong square makes two squares differ, and either side may be the one that is
/// wrong. With more, the picture shows another position, and the given one is not spoken.
const SQUARES_OF_A_SLIP: usize = 2;

pub(super) fn report_shortfalls(blocks: &mut [Block], findings: &mut Vec<Finding>) {
    walk_mut(blocks, &mut |block| {
        let Block::Diagram(diagram) = block else { return };
        findings.extend(compare_with_picture(diagram));
        if diagram.contradicted.count() > SQUARES_OF_A_SLIP && !diagram.is_vouched_for {
            *block = Block::prose(without_position(diagram));
            return;
        }
        let Some(position) = diagram.position_mut() else {
            if diagram.provenance == Provenance::Given {
                let message = "the moves before this diagram mark lead to no certain position";
                let hint = "give the position as a FEN, or write out the moves that lead to it";
                findings.push(Finding::new(diagram.at(), Code::UnresolvedMove, message, hint));
            }
            let is_bare_mark =
                diagram.picture.is_none() && diagram.title.is_empty() && diagram.id.is_empty();
            *block = if is_bare_mark {
                Block::Unreadable(String::new())
            } else {
                Block::prose(without_position(diagram))
            };
            return;
        };
        position.infer_turn();
        findings.extend(illegal_position(diagram));
        if diagram.provenance.is_unchecked()
            && let Some(picture) = diagram.picture.as_ref()
        {
            let message = format!(
                "the position of {} was read automatically and is not yet confirmed",
                quoted(&picture.key)
            );
            let hint = match diagram.provenance {
                Provenance::Listed => {
                    "compare it with the picture, then remove checked = false from positions.toml"
                }
                _ => {
                    "compare it with the picture and confirm it, on the page that rotnbook scan \
                     --review writes"
                }
            };
            findings.push(Finding::new(diagram.at(), Code::UncheckedPosition, message, hint));
        }
    });
    walk_inlines_mut(blocks, &mut |inline| {
        if let Inline::Picture(picture) = inline {
            findings.extend(judge_picture(picture));
        }
    });
}

/// Takes what is marked in its picture, or reports that the picture shows some other position.
fn compare_with_picture(diagram: &mut Diagram) -> Option<Finding> {
    let (picture, position) = (diagram.picture.as_ref()?, diagram.position()?);
    let (reading, squares) = match picture.verdict.as_deref()? {
        Verdict::Compared(reading, squares) => (reading, *squares),
        Verdict::Read(reading) if diagram.is_from_moves => {
            (reading, differing_squares(&reading.board, position.board()))
        }
        _ => return None,
    };
    if squares.is_empty() || diagram.is_vouched_for && squares.count() <= SQUARES_OF_A_SLIP {
        if diagram.marks.is_empty() {
            diagram.marks.clone_from(&reading.highlights);
        }
        return None;
    }
    let message = format!(
        "the picture {} differs from its position on {}",
        quoted(&picture.key),
        squares_in_words(squares)
    );
    diagram.contradicted = squares;
    let hint = "correct whichever is wrong; if both are right, give the picture its fen and \
        checked = true in positions.toml";
    Some(Finding::new(diagram.at(), Code::PositionMismatch, message, hint))
}

/// What is left of a diagram whose position is not known: its picture or its mark, and its caption.
fn without_position(diagram: &mut Diagram) -> Vec<Inline> {
    let mut content =
        Vec::from_iter((!diagram.id.is_empty()).then(|| Inline::Anchor(diagram.id.clone())));
    content.push(diagram.picture.take().map_or(Inline::literal("[#]"), |mut picture| {
        // The caption has all that these say.
        picture.alt.clear();
        picture.title.clear();
        Inline::Picture(picture)
    }));
    content.extend(diagram.title.first().map(|_| Inline::Space));
    content.append(&mut diagram.title);
    content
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
