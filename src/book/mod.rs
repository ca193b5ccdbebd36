//! A text with its diagrams, moves and games. It knows nothing of file formats or of wording.

mod block;
mod diagram;
mod faults;
mod flat;
mod game;
mod inline;
mod notation;
mod picture;
mod tally;

pub(crate) use block::{
    Block, Note, diagrams, each_list_with_diagrams, walk_inlines_mut, walk_mut,
};
pub(crate) use diagram::{Diagram, DiagramName, Origin, OriginKind, Placing, Provenance, Shown};
pub(crate) use faults::{difference, illegal_position, malformed, mismatch};
pub(crate) use flat::{Flat, Flattening, Shortenings};
pub(crate) use game::{Game, GameTitle, Line, Step, Unplayed};
pub(crate) use inline::{
    Inline, Link, Notated, NoteLabel, first_text, first_word, plain_text, plain_text_of,
    text_length,
};
pub(crate) use notation::{DiagramId, Lexeme, MoveId, Token};
pub(crate) use picture::Picture;
pub(crate) use tally::Tally;
