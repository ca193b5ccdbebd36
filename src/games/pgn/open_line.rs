//! A line of a game while it grows.

use shakmaty::{Chess, Color};

use crate::book::{Diagram, Inline, Line, Origin, OriginKind, Step};
use crate::chess::{Annotation, Ply};
use crate::span::Span;

/// A line as far as it has been read.
pub(super) struct OpenLine {
    pub(super) steps: Line,
    /// `None` once a move could not be played.
    pub(super) board: Option<Chess>,
    /// The board and ply of the last move, where a variation branches off.
    pub(super) branch: Option<(Option<Chess>, Ply)>,
    pub(super) ply: Ply,
    /// Where the steps that follow the last move start.
    pub(super) after_move: usize,
    /// How far the author's last move number was ahead of the board's.
    pub(super) numbering: Option<i64>,
    /// Where the last diagram is.
    diagram_at: Option<usize>,
}

impl OpenLine {
    pub(super) fn new(board: Option<Chess>) -> Self {
        let ply = board.as_ref().map(Ply::of).unwrap_or_default();
        Self {
            steps: Vec::new(),
            board,
            branch: None,
            ply,
            after_move: 0,
            numbering: None,
            diagram_at: None,
        }
    }

    /// Adds the step for a move, which has been played on the board already if it could be.
    #[inline]
    pub(super) fn add_move(&mut self, step: Step) {
        self.steps.push(step);
        self.ply = self.ply.next();
        self.after_move = self.steps.len();
    }

    /// The number that the author's count gives to the next move.
    pub(super) fn number_due(&self) -> Option<i64> {
        Some(self.numbering? + i64::from(self.ply.number()))
    }

    pub(super) fn has_moved(&self) -> bool {
        self.branch.is_some()
    }

    /// The diagram of the position after the last move, if it has one yet.
    pub(super) fn diagram(&mut self) -> Option<&mut Diagram> {
        match self.steps.get_mut(self.diagram_at.filter(|&index| index >= self.after_move)?)? {
            Step::Diagram(diagram) => Some(diagram),
            _ => None,
        }
    }

    /// Adds the diagram of a set-up position, or the source of one that cannot be read.
    pub(super) fn set_up(&mut self, step: Step) {
        self.diagram_at = Some(self.steps.len());
        self.steps.push(step);
    }

    /// Puts `diagram` at `index`, and gives it the arrows that came before it.
    pub(super) fn insert_diagram(&mut self, index: usize, mut diagram: Diagram) {
        let unseen = self.after_move.max(self.diagram_at.replace(index).unwrap_or(0));
        for step in &mut self.steps[unseen..] {
            if let Step::Marks(marks) = step {
                diagram.marks.append(marks);
            }
        }
        self.steps.insert(index, Step::Diagram(Box::new(diagram)));
    }

    pub(super) fn add_automatic_diagram(&mut self, view: Color, at: Span, index: usize) {
        if self.diagram().is_none()
            && let Some(board) = &self.board
        {
            let diagram = Diagram { view, is_automatic: true, ..Diagram::new(board.into()) };
            self.insert_diagram(index, diagram.with_origin(Origin::new(OriginKind::Game, at)));
        }
    }

    pub(super) fn add_comment(&mut self, inline: Inline, starts_paragraph: bool) {
        match self.steps.last_mut() {
            Some(Step::Comment(inlines)) if !starts_paragraph => {
                inlines.extend([Inline::Space, inline])
            }
            _ => self.steps.push(Step::Comment(vec![inline])),
        }
    }

    /// A NAG such as "better is" follows its move in PGN, but is read before it.
    pub(super) fn add_annotation(&mut self, annotation: Annotation, is_nag: bool) {
        let is_at_move =
            || self.steps[self.after_move..].iter().all(|step| matches!(step, Step::Annotation(_)));
        if annotation.leads() && is_nag && self.has_moved() && is_at_move() {
            self.steps.insert(self.after_move - 1, Step::Annotation(annotation));
            self.after_move += 1;
        } else {
            self.steps.push(Step::Annotation(annotation));
        }
    }
}
