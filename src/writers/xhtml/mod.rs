//! A script as markup that is both XHTML and HTML.

mod body;
mod cues;
mod recital;
mod renderer;
mod sentences;

pub(super) use body::{Body, BodyDiagram, BodyHeading, Flavour, ShownFigure, ShownMove};
pub(super) use cues::{Recitation, TimedText};
pub(super) use renderer::Renderer;
