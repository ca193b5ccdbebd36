//! The exercises that a paragraph has introduced, and that wait for their solutions.
//!
//! "Example 2. Black has just castled" gives the diagram after it no name, since the next chapter
//! may count from 1 again, and may have an "Exercise 2" as well. The number counts only under
//! "Solutions", and only if every exercise that waits with that number has a known diagram.

use foldhash::HashMap;

use crate::book::{DiagramId, DiagramName};

/// If more exercises than this have one number, a solution with that number is tied to none.
const MOST_OF_ONE_NUMBER: usize = 32;

#[derive(Debug, Default)]
pub(super) struct IntroducedExercises {
    /// For each number, the diagram of every paragraph that has started with it, if that is known.
    waiting: HashMap<u32, Vec<Option<DiagramId>>>,
    /// Whether the text is under a heading or a line that says "Solutions".
    is_solving: bool,
}

impl IntroducedExercises {
    pub(super) fn set_solving(&mut self, is_solving: bool) {
        self.is_solving = is_solving;
    }

    /// Notes the diagram of the last paragraph that has started with `number`.
    pub(super) fn add_diagram(&mut self, number: u32, id: DiagramId) {
        if let Some(last @ None) = self.waiting.get_mut(&number).and_then(|all| all.last_mut()) {
            *last = Some(id);
        }
    }

    /// Takes in a paragraph that starts with `name`. Returns the diagrams that it may solve.
    pub(super) fn note_paragraph(&mut self, name: DiagramName) -> Vec<DiagramId> {
        let number = match name {
            DiagramName::Problem(number) => number,
            DiagramName::Number(number) if self.is_solving => number,
            DiagramName::Number(_) | DiagramName::Diagram(_) => return Vec::new(),
        };
        let exercises = self.waiting.entry(number).or_default();
        if !self.is_solving {
            exercises.push(None);
            return Vec::new();
        }
        if exercises.len() > MOST_OF_ONE_NUMBER {
            return Vec::new();
        }
        let diagrams: Option<Vec<DiagramId>> = exercises.iter().copied().collect();
        // Of several, nothing here tells which has been solved, so all of them stay.
        if exercises.len() == 1 {
            exercises.clear();
        }
        diagrams.unwrap_or_default()
    }
}
