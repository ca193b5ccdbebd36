//! Moves in running text. `docs/prose.md` has the rules as an author needs them.
//!
//! 1. Tokens: `flat` makes one string of a paragraph, `scan` finds its runs of moves, and
//!    `phrasing` fits their words to the sentence.
//! 2. Structure: `walk` and `passage` list the runs as `events`, among the headings, brackets,
//!    labels and diagrams around them.
//! 3. Candidates: `follower` goes through the events. `anchors` says where each run may start,
//!    and `placement` chooses among those.
//! 4. Certainty: `certainty` decides which moves are played, and each move keeps the reason.

mod anchor;
mod anchors;
mod boards;
mod certainty;
mod conclusions;
mod events;
mod flat;
mod follower;
mod gap;
mod helpmates;
mod lists;
mod lookahead;
mod lookalikes;
mod names;
mod numbers;
mod pass;
mod passage;
mod phrasing;
mod placement;
mod prominence;
mod proofreading;
mod run;
mod scan;
mod scene;
mod signs;
mod titles;
mod tree;
mod walk;
mod words;

pub(crate) use names::NamedPositions;
pub(super) use names::name_diagrams;
pub(crate) use pass::{BookView, continues_a_game};
pub(super) use pass::{follow, follow_collection};
