//! A script as markup that is both XHTML and HTML.

mod block;
mod figure;
mod inline;
mod renderer;

pub(super) use renderer::{Body, BodyHeading, Flavour, LINK_MARK, Renderer};
