//! PGN as programs and people really write it.

mod bounds;
mod comment;
mod game;
mod lexer;
mod line;
mod open_line;
mod other_letters;
mod pieces;
mod remarks;
mod split;
mod tags;

pub(crate) use bounds::next_tag_line;
pub(crate) use comment::DESCRIPTION_COMMAND;
pub(crate) use pieces::{PgnReader, is_game, oversized_game};
pub(crate) use split::game_end;
