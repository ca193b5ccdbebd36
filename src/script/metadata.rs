//! What a book says about itself.

use crate::language::Direction;
use crate::source::Asset;

#[derive(Debug, Clone, Default)]
pub(crate) struct Metadata {
    pub(crate) title: String,
    /// False if its title is only made of the name of a file.
    pub(crate) is_titled: bool,
    pub(crate) authors: Vec<String>,
    /// A well-formed language tag.
    pub(crate) language: String,
    pub(crate) is_right_to_left: bool,
    pub(crate) publisher: Option<String>,
    /// Digits only, with a sound check digit.
    pub(crate) isbn: Option<String>,
    pub(crate) rights: Option<String>,
    pub(crate) description: Option<String>,
    /// The date of publication: a year, a month or a day in ISO form.
    pub(crate) date: Option<String>,
    /// The edition whose pages the book marks.
    pub(crate) page_source: Option<String>,
    /// Whether an input is a PDF, whose pages are counted from 1 if it shows no numbers.
    pub(crate) may_count_pages: bool,
    /// Who evaluated the book's accessibility.
    pub(crate) certified_by: Option<String>,
    pub(crate) cover: Option<Asset>,
    /// The publisher's own CSS, which comes after ours.
    pub(crate) stylesheet: Option<Stylesheet>,
    /// Seconds since 1970.
    pub(crate) modified: i64,
}

impl Metadata {
    pub(crate) fn direction(&self) -> Direction {
        if self.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Stylesheet {
    /// The `@namespace` rules, which must come before all others.
    pub(crate) namespaces: String,
    pub(crate) rules: String,
}
