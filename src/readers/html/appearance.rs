//! How an element is shown: what its attributes and styles say, and what it inherits.

use smallvec::{SmallVec, smallvec};

use super::tags::StartTag;
use super::tree::NodeRef;
use crate::readers::css::{Cascade, Ink, Look};

/// The looks of an element and of what its styles put before and after its content.
#[derive(Debug, Default)]
pub(super) struct Appearance {
    pub(super) own: Look,
    pub(super) before: Look,
    pub(super) after: Look,
}

impl Appearance {
    /// `node` is the place of `tag` in its tree. Only a stylesheet has need of that.
    pub(super) fn of(tag: &StartTag, node: Option<NodeRef<'_>>, cascade: &mut Cascade) -> Self {
        let styled = node.filter(|_| !cascade.is_empty());
        let ancestors = styled.into_iter().flat_map(NodeRef::ancestors).filter_map(NodeRef::tag);
        let mut names: SmallVec<[&str; 8]> = smallvec![&*tag.name];
        for own in ancestors.chain([tag]) {
            names.extend(own.classes().chain(own.id()));
        }
        let [own, before, after] = cascade.looks(node, &names, hints(tag), tag.attribute("style"));
        Self { own, before, after }
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.own.is_removed == Some(true) || self.own.is_transparent == Some(true)
    }
}

/// What a browser makes of an element before any stylesheet.
fn hints(tag: &StartTag) -> Look {
    let has = |name| tag.attribute(name).is_some();
    let face = tag.attribute("face").and_then(|faces| faces.split(',').next());
    let colour = match &*tag.name {
        "font" => tag.attribute("color").map(Ink::of_attribute),
        "body" => tag.attribute("text").map(Ink::of_attribute),
        "a" if has("href") => Some(Ink::Unknown),
        _ => None,
    };
    let background = tag.attribute("bgcolor").map(Ink::of_attribute);
    let counter = tag.attribute("type").and_then(|kind| kind.parse().ok());
    Look {
        is_removed: (has("hidden") || &*tag.name == "dialog" && !has("open")).then_some(true),
        font: face.map(|face| face.trim_matches([' ', '"', '\'']).to_owned()),
        keeps_lines: (&*tag.name == "pre").then_some(true),
        counter: counter.filter(|&first| "aAiI".contains(first)).map(Some),
        colour,
        background: if has("background") { Some(Ink::Unknown) } else { background },
        ..Look::default()
    }
}

/// What the text in an element takes over from the elements around it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Inherited {
    is_invisible: bool,
    has_no_size: bool,
    colour: Ink,
    background: Ink,
    pub(super) is_in_capitals: bool,
    pub(super) keeps_lines: bool,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            is_invisible: false,
            has_no_size: false,
            colour: Ink::Opaque([0; 3]),
            background: Ink::Opaque([255; 3]),
            is_in_capitals: false,
            keeps_lines: false,
        }
    }
}

impl Inherited {
    pub(super) fn with(self, look: &Look) -> Self {
        Self {
            is_invisible: look.is_invisible.unwrap_or(self.is_invisible),
            has_no_size: look.has_no_size.unwrap_or(self.has_no_size),
            colour: look.colour.unwrap_or(self.colour),
            background: look.background.filter(|own| *own != Ink::Clear).unwrap_or(self.background),
            is_in_capitals: look.is_in_capitals.unwrap_or(self.is_in_capitals),
            keeps_lines: look.keeps_lines.unwrap_or(self.keeps_lines),
        }
    }

    pub(super) fn shows_pictures(self) -> bool {
        !self.is_invisible
    }

    pub(super) fn shows_text(self) -> bool {
        let blends_in = match self.colour {
            // Clear letters over a picture are how a heading is filled with a gradient.
            Ink::Clear => self.background != Ink::Unknown,
            Ink::Opaque(_) => self.colour == self.background,
            Ink::Unknown => false,
        };
        !(self.is_invisible || self.has_no_size || blends_in)
    }
}
