//! The characters that stand, inside a string, for something that is not text.
//!
//! Notation and diagrams are found by regular expressions and byte offsets in one flat string, and
//! a page is written as one. A tree of typed pieces would have to be flattened for each search.

/// Parts two cells of a row, or two lines that the author broke, in the text in which moves are
/// looked for. The row `| 1. e4 | e5 |` is `1. e4`, this character, and `e5`.
pub(crate) const BOUNDARY: char = '\u{1f}';

/// Stands in that text for anything that no move may touch, such as a picture.
pub(crate) const OBSTACLE: char = '\u{1e}';

/// Stands for a picture or the like in the text in which diagrams and figurines are looked for.
/// Nothing is joined across it.
pub(crate) const OBJECT: &str = "\u{fffc}";

/// Joins the glyphs that a PDF draws on one square of a board, such as a man over a dark square.
pub(crate) const OVERSTRIKE: char = '\u{8}';

/// Stands in markup before and after `file#id`, the target of a link whose page is not yet known.
/// Escaping removes this character from all text, so an author cannot write one.
pub(crate) const LINK_MARK: char = '\u{1}';

/// Stands for the little board by which a text shows the place of its diagram among the moves.
pub(crate) const BOARD_SIGN: char = '▦';
