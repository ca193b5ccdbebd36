//! A script as markup that is both XHTML and HTML.

mod block;
mod cues;
mod figure;
mod inline;
mod recital;
mod renderer;
mod sentences;

pub(super) use cues::{Recitation, TimedText};
pub(super) use renderer::{
    Body, BodyDiagram, BodyHeading, Flavour, LINK_MARK, Renderer, ShownFigure, ShownMove,
};
