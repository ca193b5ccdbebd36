//! What the passes work on, and what they know of the rest of the book.

use foldhash::HashSet;
use shakmaty::Color;

use super::pictures::Positions;
use crate::book::Block;
use crate::diagnostic::Finding;
use crate::document::Allowance;
use crate::games::Conventions;
use crate::source::{Resources, Sources};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) resources: &'a Resources,
    pub(crate) positions: &'a Positions,
    pub(crate) conventions: Conventions,
    /// The side from which boards are seen that do not show it.
    pub(crate) view: Option<Color>,
    /// The index of the file among the inputs.
    pub(crate) file: usize,
    /// Its heading, should it have neither one nor a title of its own.
    pub(crate) title: &'a str,
    /// The book's language, if the book has other files, from which this one may differ.
    pub(crate) book_language: Option<&'a str>,
}

/// One file on its way to being a part of a book.
#[derive(Debug)]
pub(crate) struct Manuscript {
    pub(crate) blocks: Vec<Block>,
    pub(crate) sources: Sources,
    pub(crate) findings: Vec<Finding>,
    pub(crate) allowances: Vec<Allowance>,
    pub(crate) ids: HashSet<String>,
    pub(crate) far_links: Vec<FarLink>,
    /// The title that the file declares.
    pub(super) title: Option<String>,
    /// Whether a machine has recognised its text in pictures of pages.
    pub(crate) is_recognised: bool,
    /// As in a `Document`.
    pub(super) is_typed: bool,
    pub(super) has_print_layout: bool,
}

/// A link to an id in another file, which can only be checked once that file has been read.
#[derive(Debug, Clone)]
pub(crate) struct FarLink {
    pub(crate) file: usize,
    pub(crate) id: String,
    pub(crate) if_dead: Finding,
}
