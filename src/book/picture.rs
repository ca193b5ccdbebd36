//! The author's pictures.

use super::notation::Lexeme;
use crate::source::Asset;
use crate::span::Span;
use crate::vision::Verdict;

#[derive(Debug, Clone, Default)]
pub(crate) struct Picture {
    /// The path or address as the author wrote it.
    pub(crate) source: String,
    pub(crate) alt: String,
    pub(crate) title: String,
    /// The notation in `alt`.
    pub(crate) alt_notation: Vec<Lexeme>,
    pub(crate) span: Span,
    /// Its key in `positions.toml`: the path from the book's root, or the address.
    pub(crate) key: String,
    /// The picture itself, if it may be embedded.
    pub(crate) asset: Option<Asset>,
    /// Whether a blind reader misses nothing: `alt` tells what it shows, or it is decorative.
    pub(crate) has_alternative: bool,
    pub(crate) is_decorative: bool,
    /// What was made of it, if it has been looked at and may show a board.
    pub(crate) verdict: Option<Box<Verdict>>,
}

impl Picture {
    /// Whether it is a board with fairy men, of which the reader is told nothing else.
    pub(crate) fn is_undescribed_fairy_board(&self) -> bool {
        !self.has_alternative && self.verdict.as_deref().is_some_and(Verdict::has_fairy_men)
    }
}
