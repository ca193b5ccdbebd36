//! A text with its diagrams, moves and games. It knows nothing of file formats or of wording.

mod block;
mod diagram;
mod faults;
mod game;
mod inline;
mod notation;
mod picture;
mod ruling;
mod tally;

pub(crate) use block::{Block, diagrams, walk_inlines_mut, walk_mut};
pub(crate) use diagram::{Diagram, DiagramName, Origin, OriginKind, Placing, Provenance};
pub(crate) use faults::{difference, illegal_position, malformed, mismatch};
pub(crate) use game::{Game, Line, Step, Unplayed};
pub(crate) use inline::{Inline, Link, NoteLabel, plain_text};
pub(crate) use notation::{NotationToken, NumberWording, Pause, SquareWording, Token};
pub(crate) use picture::Picture;
pub(crate) use ruling::{Basis, Loss, Meaning, Objection, Ruling};
pub(crate) use tally::Tally;
