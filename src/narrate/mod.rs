//! Makes a script of a book's blocks. Games, diagrams and notation become paragraphs, lists and
//! figures: once, for every writer.

mod brackets;
mod charting;
mod exercise;
mod facts;
mod figure;
mod game;
mod inline;
mod labels;
mod line;
mod narrator;
mod notation;
mod phrasing;
mod players;
mod side_lines;
mod variation;

pub(crate) use narrator::{NarrationOptions, Narrator};
