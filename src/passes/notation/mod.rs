//! Notation in running text. It is found here, and [`follow`](crate::follow) plays its moves.
//!
//! 1. `style` looks at how the book writes its moves, and the `scanner` finds their runs.
//! 2. `walk` goes through the blocks, and `passage` through each paragraph. They give the text its
//!    tokens, and list the runs in an outline among the headings, brackets and diagrams around
//!    them. `lead`, `premises` and `statements` add what the words say.
//! 3. Once the whole book has been followed, `verdicts` completes the diagrams and tells the author
//!    of the moves that cannot be right.

mod lead;
mod lists;
mod passage;
mod premises;
mod prominence;
mod scanner;
mod statements;
mod style;
mod symbols;
mod verdicts;
mod walk;

pub(crate) use style::NotationStyle;
pub(super) use symbols::UnreadSymbols;
pub(super) use verdicts::apply_verdicts;
pub(crate) use verdicts::learnt_notation;
pub(crate) use walk::{outline, outline_diagrams};
