//! The part of CSS that changes what a text says. cssparser reads the syntax and selectors does
//! the matching, as they do in Firefox.
//!
//! A [`Stylesheet`] is parsed once. A [`Cascade`] of them gives each element its [`Look`].

mod cascade;
mod look;
mod media;
mod selector;
mod sheet;
mod values;

pub(super) use cascade::{Cascade, SheetStore};
pub(super) use look::{Generated, Look};
pub(super) use media::applies_to_screen;
pub(super) use selector::{Grammar, Name, Part, PseudoClass};
pub(super) use sheet::Stylesheet;
pub(super) use values::Ink;
