//! A place where a run may start.

use super::certainty::Proof;
use super::tree::NodeId;
use crate::book::Basis;

pub(super) type LineId = usize;
pub(super) type BoardId = usize;

#[derive(Debug, Clone)]
pub(super) struct Anchor {
    pub(super) basis: Basis,
    /// Each position that it may be. Empty if it is not known.
    pub(super) nodes: Vec<NodeId>,
    pub(super) proof: Proof,
    pub(super) standing: Standing,
    /// The main line that the run would go on with.
    pub(super) line: Option<LineId>,
    pub(super) board: Option<BoardId>,
}

/// How an anchor counts beside the others of its run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Equal,
    /// Only if the run fits an equal one too. It can make a move doubtful, but never certain.
    Rival,
    /// Only if the run fits no equal one.
    Fallback,
}

impl Anchor {
    pub(super) fn new(basis: Basis, nodes: Vec<NodeId>, proof: Proof) -> Self {
        Self { basis, nodes, proof, standing: Standing::Equal, line: None, board: None }
    }

    pub(super) fn unknown() -> Self {
        Self::new(Basis::Nothing, Vec::new(), Proof::Given)
    }
}
