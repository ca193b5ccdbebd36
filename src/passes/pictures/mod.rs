//! The author's pictures: which file each is, and what position it comes with or shows.

mod alternative;
mod doubts;
mod identify;
mod legends;
mod parting;
mod positions;
mod scanning;
mod tiles;

pub(super) use alternative::shows_board;
pub(super) use doubts::squares_in_words;
pub(crate) use doubts::why_unread;
pub(super) use identify::{identify, judge_picture, with_picture};
pub(super) use legends::withdraw_fairy_boards;
pub(crate) use positions::{POSITIONS_FILE, Positions, picture_key};
pub(crate) use scanning::{ScanSettings, look_at_pictures};
pub(super) use tiles::join_tiled_boards;
