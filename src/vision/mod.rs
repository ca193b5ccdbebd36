//! Reads positions out of pictures of chess boards.
//!
//! There is no built-in model. A book's pictures share a piece set or a few, so the men are learnt
//! from the pictures whose positions are known, and looked up in the rest.
//!
//! 1. [`Bitmap::decode`] turns the bytes of a file into pixels, up to [`picture::MAX_PIXELS`].
//! 2. [`Bitmap::is_board`] tells a board from a photograph or a logo. [`Bitmap::board`] also
//!    keeps what is needed to read it, as a small [`BoardImage`], so that the pixels can be dropped.
//! 3. [`read_book`] takes all of a book's boards, each a [`BookPicture`] with or without a [`KnownPosition`].
//!    Its `Reading` has a [`Verdict`] on each, and suggestions of which to label next.
//!
//! A picture with one doubtful square or an unknown viewpoint gets no position. Results depend on
//! the order of the diagrams, but not on the number of threads.

// From pixels to a `BoardImage`.
mod board_image;
mod checker;
mod coordinates;
mod grid;
mod picture;
mod pixels;
mod tile;

// From a book's `BoardImage`s to a `Reading`.
mod catalogue;
mod labelled_board;
mod reading;
mod sighting;
mod suggest;
mod verdict;
mod viewpoint;

#[cfg(test)]
mod sketch;
#[cfg(test)]
mod tests;

pub(crate) use board_image::BoardImage;
pub(crate) use picture::{Bitmap, PictureError};
pub(crate) use reading::read_book;
pub(crate) use verdict::{BookPicture, Doubt, KnownPosition, Verdict, ViewEvidence};
