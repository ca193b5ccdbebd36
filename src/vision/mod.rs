//! Reads positions out of pictures of chess boards.
//!
//! 1. [`Bitmap::decode`] turns the bytes of a file into pixels.
//! 2. [`BoardImage::find`] finds the board by the corners where its squares meet, and has a small
//!    [`Network`] look at each square. The pixels can then be dropped.
//! 3. [`read_book`] takes all of a book's boards together. On a typeface that it has not seen, a
//!    network is wrong in the same way on every page. So like squares are gathered in clusters, and
//!    each cluster is named by the network, the rules of chess and the positions that are given.
//!
//! Results depend on the order of the pictures, but not on the number of threads.

// From pixels to a `BoardImage`.
mod board_image;
mod boards;
mod fairies;
mod figurines;
mod grey;
mod grid;
mod highlights;
#[cfg_attr(not(feature = "pictures"), path = "without_inference.rs")]
mod inference;
mod junctions;
mod network;
mod picture;

// From a book's `BoardImage`s to a `Verdict` on each.
mod clusters;
mod naming;
mod reading;
mod squares;
mod threads;
mod verdict;
mod viewpoint;

pub(crate) use board_image::{BoardImage, BoardSearch, shows_board};
pub(crate) use boards::board_areas;
pub(crate) use figurines::{drawn, men_in, sure_man};
pub(crate) use network::Network;
pub(crate) use picture::{Bitmap, PictureError};
pub(crate) use reading::read_book;
pub(crate) use threads::one_on_each_thread;
pub(crate) use verdict::{BookPicture, Doubt, Reading, Verdict};
pub(crate) use viewpoint::view_by_pawns;
