//! PGN as programs and people really write it.

mod comment;
mod game;
mod lexer;
mod line;
mod other_letters;
mod pieces;
mod remarks;
mod split;
mod tags;
mod tail;

pub(crate) use comment::DESCRIPTION_COMMAND;
pub(crate) use pieces::{PgnReader, is_game, oversized_game};
pub(crate) use split::{game_end, next_tag_line};
