//! Works out on which board each move of a book is played. `docs/prose.md` has the rules as an
//! author needs them, and `tests/specs` has them as examples.
//!
//! The [`Follower`] makes [`Games`] of an [`Outline`], and depends on nothing else:
//!
//! 1. `conventions` learns from the whole book what its symbols mean and how it marks its
//!    main line.
//! 2. `scene` goes through the outline, and keeps track of where the text stands: which game, which
//!    bracket, and which diagram (`boards` and `introduced`).
//! 3. For each run of moves, the table in `starts` says where the structure of the text lets it
//!    start. `main_line` says whether it is of the game itself, and `trials` tries those places.
//! 4. `placing` adds it to a `line`, which keeps every reading that nothing has contradicted, as
//!    nodes of the `tree`. `misprints` carries a line on past an illegal move, and `retrospect`
//!    sets aside the moves that have led to a diagram.
//! 5. Only when all has been read does `conclusions` decide. A move is played if none of the places
//!    where it may start is unknown, its line has given the proof that its start asks for, and
//!    every reading has the same move there.

mod boards;
mod conclusions;
mod conventions;
mod follower;
mod game_trees;
mod games;
mod introduced;
mod line;
mod main_line;
mod misprints;
mod outline;
mod placing;
mod retrospect;
mod scene;
mod solutions_scope;
mod starts;
mod tree;
mod trials;

pub(crate) use follower::Follower;
pub(crate) use game_trees::{Branch, GameTree};
pub(crate) use games::{
    Basis, DiagramVerdict, Games, GamesView, Objection, PlayedMove, Replayer, Ruling,
};
pub(crate) use outline::{
    Bracket, Ending, Event, GivenStep, Intent, Lead, LineLabel, Marker, MoveRun, NoteCall, Offsets,
    Outline, OutlineDiagram, Pin, Premise, Prominence, Sight, Stipulation, Tie, Topic,
};
pub(crate) use solutions_scope::SolutionsScope;
