//! Settles where a run starts, from its anchors and from what the author has said of it.

use super::anchor::{Anchor, BoardId, Standing};
use super::certainty::{CONVINCING_PLIES, Proof, fits};
use super::events::{Pin, RunEvent};
use super::names::NamedPositions;
use super::scene::{LastRun, Scene};
use super::tree::NodeId;
use crate::book::{Basis, DiagramName};
use crate::chess::Ply;
use shakmaty::Chess;
use shakmaty::san::Suffix;

/// A name that means more diagrams than this says too little.
const MOST_NAMESAKES: usize = 32;

impl Scene {
    /// The ply at which a run starts and its anchor, or `None` if it has no number and nothing gives it one.
    pub(super) fn place(
        &mut self,
        run: &RunEvent,
        is_main: bool,
        named: &NamedPositions,
        is_comment: bool,
    ) -> Option<(Ply, Option<Anchor>)> {
        let (ply, anchors) = match (self.given_anchors(run, is_main, named), run.start) {
            (Some(placed), _) => placed,
            (None, Some(ply)) => {
                let mut anchors = if is_main {
                    self.main_anchors(run, ply)
                } else {
                    self.aside_anchors(run, ply)
                };
                self.add_named_rivals(&mut anchors, run, ply, named);
                (ply, anchors)
            }
            (None, None) => {
                let (ply, anchor) = self.unnumbered_anchor(run, is_main, is_comment)?;
                (ply, vec![anchor])
            }
        };
        Some((ply, self.choose(anchors, run, is_main)))
    }

    /// Where the author's pin, or a name in its sentence, puts a run.
    fn given_anchors(
        &mut self,
        run: &RunEvent,
        is_main: bool,
        named: &NamedPositions,
    ) -> Option<(Ply, Vec<Anchor>)> {
        let (boards, basis) = match (run.pin.as_deref(), run.mention) {
            (Some(Pin::Position(position)), _) => {
                (vec![self.boards.add(position.clone(), None)], Basis::Pin)
            }
            (Some(Pin::Name(name)), _) => (self.boards_named(*name, named), Basis::Pin),
            (None, Some(name))
                if run.start.is_some_and(|ply| ply.number() == 1)
                    && !self.goes_on_in_paragraph(run) =>
            {
                (self.boards_named(name, named), Basis::NamedDiagram)
            }
            _ => return None,
        };
        let Self { tree, boards: all, .. } = self;
        let own_ply = || {
            let position = &all.all[*boards.first()?].position;
            let side = position.turn().or(run.starts_black.then_some(shakmaty::Color::Black))?;
            Some(Ply::new(position.ply().number(), side))
        };
        let ply = run.start.or_else(own_ply)?;
        let mut anchors = Vec::new();
        for id in boards {
            let expected = all.all[id].expected.take();
            let anchor = all.anchor(tree, id, ply, is_main);
            all.all[id].expected = expected;
            anchors.extend(anchor.map(|anchor| Anchor {
                basis,
                proof: if basis == Basis::Pin { Proof::Given } else { Proof::Fits },
                ..anchor
            }));
        }
        // The name may be that of a picture, or of the position that an opening leads to.
        if basis == Basis::NamedDiagram && ply == Ply::default() {
            anchors.push(all.start_anchor(tree, is_main, true));
        }
        Some((ply, anchors))
    }

    /// Moves that would start from the diagram in view may as well be about another that the
    /// text has just named.
    fn add_named_rivals(
        &mut self,
        anchors: &mut Vec<Anchor>,
        run: &RunEvent,
        ply: Ply,
        named: &NamedPositions,
    ) {
        if anchors.iter().all(|anchor| anchor.basis != Basis::Diagram) {
            return;
        }
        for &name in &run.named_before {
            for id in self.boards_named(name, named) {
                if self.boards.all[id].is_used {
                    continue;
                }
                let Self { tree, boards, .. } = self;
                let rival = boards
                    .anchor(tree, id, ply, false)
                    .filter(|own| !own.nodes.is_empty() && !boards.in_view.contains(&id));
                anchors.extend(rival.map(|anchor| Anchor { standing: Standing::Rival, ..anchor }));
            }
        }
    }

    fn goes_on_in_paragraph(&self, run: &RunEvent) -> bool {
        self.last.line().is_some_and(|last| Some(self.lines[last].end) == run.start)
    }

    /// A run with no number is placed only where all of it fits, and only one place is possible.
    fn unnumbered_anchor(
        &mut self,
        run: &RunEvent,
        is_main: bool,
        is_comment: bool,
    ) -> Option<(Ply, Anchor)> {
        let mates = run
            .plies
            .last()
            .copied()
            .flatten()
            .is_some_and(|(last, _)| last.suffix == Some(Suffix::Checkmate));
        let diagram = match self.boards.in_view[..] {
            [only] if self.boards.has_unused() => Some(only),
            _ => None,
        };
        let likeliest = match (diagram, self.near_main()) {
            _ if run.is_threat && !is_comment => self.unnumbered_threat(run),
            (Some(id), _) if is_main || mates && matches!(self.last, LastRun::None) => {
                let position = &self.boards.all[id].position;
                position
                    .turn()
                    .map(|_| position.ply())
                    .and_then(|ply| self.boards.anchor(&mut self.tree, id, ply, false))
            }
            (None, Some(main)) if is_main => Some(Anchor {
                line: Some(main),
                ..Anchor::new(Basis::MainLine, self.lines[main].readings.clone(), Proof::Fits)
            }),
            _ => None,
        };
        let tree = &mut self.tree;
        let start = (run.plies.len() >= CONVINCING_PLIES && !is_comment).then(|| {
            Anchor::new(
                Basis::Start,
                vec![tree.add_root(Chess::new(), Ply::default(), true)],
                Proof::Opening,
            )
        });
        likeliest.into_iter().chain(start).find_map(|anchor| {
            let ply = tree[*anchor.nodes.first()?].ply;
            ((ply.side().is_black() || !run.starts_black)
                && fits(tree, &anchor.nodes, &run.plies, false))
            .then_some((ply, anchor))
        })
    }

    /// A threat that the side to move could play as well says too little about whose it is.
    fn unnumbered_threat(&mut self, run: &RunEvent) -> Option<Anchor> {
        let anchor = self.threatened(run).filter(|_| run.plies.len() == 1)?;
        let tree = &mut self.tree;
        let unpassed = Vec::from_iter(tree.after_pass(anchor.nodes[0]));
        (!fits(tree, &unpassed, &run.plies, false)).then_some(anchor)
    }

    /// Joins the anchors that the run does not contradict. With none, it is the likeliest that fails.
    fn choose(
        &mut self,
        mut anchors: Vec<Anchor>,
        run: &RunEvent,
        is_main: bool,
    ) -> Option<Anchor> {
        if anchors.len() <= 1 {
            return anchors.pop();
        }
        if let Some(unknown) = anchors
            .iter()
            .position(|anchor| anchor.nodes.is_empty() && anchor.standing == Standing::Equal)
        {
            return Some(anchors.swap_remove(unknown));
        }
        let tree = &mut self.tree;
        let (fitting, others): (Vec<Anchor>, Vec<Anchor>) =
            anchors.into_iter().partition(|anchor| fits(tree, &anchor.nodes, &run.plies, is_main));
        let has_equal = fitting.iter().any(|anchor| anchor.standing == Standing::Equal);
        let excluded = if has_equal { Standing::Fallback } else { Standing::Rival };
        let join = |joined: Anchor, other: Anchor| {
            let is_new = |node: &&NodeId| {
                joined.nodes.iter().all(|&own| tree[own].board != tree[**node].board)
            };
            let new: Vec<NodeId> = other.nodes.iter().filter(is_new).copied().collect();
            let proof = joined.proof.min(other.proof);
            if new.is_empty() {
                Anchor { proof, ..joined }
            } else {
                Anchor::new(Basis::Several, [joined.nodes, new].concat(), proof)
            }
        };
        let counted = fitting.into_iter().filter(|anchor| anchor.standing != excluded);
        counted.reduce(join).or_else(|| others.into_iter().next())
    }

    pub(super) fn boards_named(
        &mut self,
        name: DiagramName,
        named: &NamedPositions,
    ) -> Vec<BoardId> {
        let positions =
            Some(named.find(name)).filter(|all| all.len() <= MOST_NAMESAKES).unwrap_or_default();
        positions.into_iter().map(|position| self.boards.with_position(position)).collect()
    }
}
