//! Whether the text is among solutions, where the `12.` of `12. 1. Qh7+` names an exercise.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum SolutionsScope {
    #[default]
    Outside,
    /// It lasts until the next heading.
    UnderHeading,
    /// A line such as "Answers:" has opened it. A diagram ends it too, as that may be the next
    /// exercise.
    UnderLine,
}

impl SolutionsScope {
    pub(crate) fn is_open(self) -> bool {
        self != Self::Outside
    }

    pub(crate) fn note_heading(&mut self, is_solutions: bool) {
        *self = if is_solutions { Self::UnderHeading } else { Self::Outside };
    }

    pub(crate) fn note_line(&mut self) {
        if *self == Self::Outside {
            *self = Self::UnderLine;
        }
    }

    pub(crate) fn note_diagram(&mut self) {
        if *self == Self::UnderLine {
            *self = Self::Outside;
        }
    }
}
