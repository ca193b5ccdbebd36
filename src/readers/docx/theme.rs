//! The two fonts that a run may name by their part in the document's theme.

use super::xml::{Element, attribute, child, name};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ThemeFonts<'a> {
    headings: Option<&'a str>,
    body: Option<&'a str>,
}

impl<'a> ThemeFonts<'a> {
    pub(super) fn new(theme: Element<'a>) -> Self {
        let font = |wanted| {
            let part = theme.descendants().find(|part| name(*part) == wanted)?;
            attribute(child(part, "latin")?, "typeface")
        };
        Self { headings: font("majorFont"), body: font("minorFont") }
    }

    /// The font that a name such as `minorHAnsi` stands for.
    pub(super) fn named(self, part: &str) -> Option<&'a str> {
        if part.starts_with("major") { self.headings } else { self.body }
    }
}
