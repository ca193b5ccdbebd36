//! Makes a script of a book's blocks. Games, diagrams and notation become paragraphs, lists and
//! figures: once, for every writer.
//!
//! `narrator` takes each block, and each of these does one part of the work:
//!
//! - `inline` goes through running text, and `notation` speaks its moves, as `phrasing` has
//!   fitted them to their sentence.
//! - `line` speaks the moves of a game from PGN, and `facts` its tags. `charting` notes its
//!   positions for the site's board.
//! - `side_lines` sets apart the variations that `brackets` finds in prose. `variation` and
//!   `labels` give the words around any variation.
//! - `figure` describes a diagram, and `exercise` places solutions.

mod brackets;
mod charting;
mod exercise;
mod facts;
mod figure;
mod ids;
mod inline;
mod labels;
mod line;
mod narrator;
mod notation;
mod options;
mod phrasing;
mod players;
mod side_lines;
mod signposts;
mod variation;

pub(crate) use narrator::Narrator;
pub(crate) use options::NarrationOptions;
