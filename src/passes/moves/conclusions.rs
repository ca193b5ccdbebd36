//! What following a text has shown, and how its moves and diagrams come to hold that.

use foldhash::HashMap;

use super::proofreading::DiagramInference;
use crate::book::{self, Block, Inline, NotationToken, Objection, Ruling, Token};
use crate::chess::{Ply, side_name};
use crate::diagnostic::{Code, Finding, quoted};

/// What following a text has shown.
pub(super) struct Conclusions {
    /// For each move, by its slot.
    pub(super) rulings: Vec<Ruling>,
    /// The moves that the author should check, by slot.
    pub(super) faults: HashMap<usize, Objection>,
    /// For diagrams, by index.
    pub(super) inferences: HashMap<usize, DiagramInference>,
}

/// Gives moves and diagrams their conclusions, in the order in which their events were listed.
pub(super) struct RulingAssigner {
    rulings: std::iter::Enumerate<std::vec::IntoIter<Ruling>>,
    rest: Conclusions,
    diagrams: usize,
}

impl RulingAssigner {
    pub(super) fn new(mut rest: Conclusions) -> Self {
        Self {
            rulings: std::mem::take(&mut rest.rulings).into_iter().enumerate(),
            rest,
            diagrams: 0,
        }
    }

    pub(super) fn blocks(&mut self, blocks: &mut [Block], findings: &mut Vec<Finding>) {
        book::walk_mut(blocks, &mut |block| {
            if let Block::Diagram(diagram) = block {
                findings.extend(
                    self.rest
                        .inferences
                        .remove(&self.diagrams)
                        .and_then(|inference| inference.apply(diagram)),
                );
                self.diagrams += 1;
            }
            block.inlines_mut().into_iter().for_each(|content| self.inlines(content, findings));
        });
    }

    pub(super) fn inlines(&mut self, content: &mut [Inline], findings: &mut Vec<Finding>) {
        for inline in content {
            inline.walk_mut(&mut |inline| {
                if let Inline::Notation(notation) = inline
                    && let Token::Move(_, own) = &mut notation.token
                    && let Some((slot, ruling)) = self.rulings.next()
                {
                    *own = Some(Box::new(ruling));
                    findings.extend(
                        self.rest.faults.get(&slot).and_then(|&fault| unresolved(notation, fault)),
                    );
                }
            });
        }
    }
}

fn unresolved(notation: &NotationToken, fault: Objection) -> Option<Finding> {
    let name = |ply: Ply| format!("{}'s move {}", side_name(ply.side()), ply.number());
    let message = match fault {
        Objection::Slip(ply) => {
            format!("{} cannot be played as {} of this line", quoted(&notation.source), name(ply))
        }
        Objection::Missing(ply) => format!(
            "the number of {} does not follow: {} was due",
            quoted(&notation.source),
            name(ply)
        ),
        _ => return None,
    };
    let hint = "check this move and those before it; what is not certain is spoken without a board";
    Some(Finding::new(notation.span, Code::UnresolvedMove, message, hint))
}
