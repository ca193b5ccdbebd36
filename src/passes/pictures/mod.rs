//! The author's pictures: which file each is, and whether it comes with a position.

mod alternative;
mod identify;
mod positions;

pub(super) use identify::{identify, judge_picture, with_picture};
pub(crate) use positions::{POSITIONS_FILE, Positions};
