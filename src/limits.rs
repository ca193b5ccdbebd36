//! How much input is too much. Each limit is far above what real books reach, and is stated in
//! `docs/limits.md`.

pub(crate) const MEGABYTE: usize = 1 << 20;

/// One line of any file. A line is held in memory whole.
pub(crate) const LINE_BYTES: usize = 8 * MEGABYTE;

/// One PGN game with its comments and variations.
pub(crate) const GAME_BYTES: usize = 4 * MEGABYTE;

/// One Markdown, plain-text or HTML file, or one part of an EPUB or a Word file.
/// These are read whole, unlike PGN and lists of positions.
pub(crate) const MANUSCRIPT_BYTES: usize = 32 * MEGABYTE;

/// All the text of one EPUB, with its markup.
pub(crate) const PUBLICATION_BYTES: usize = 128 * MEGABYTE;

/// One PDF, which is held in memory whole.
pub(crate) const PDF_BYTES: usize = 1024 * MEGABYTE;

pub(crate) const PDF_PAGES: usize = 10_000;

/// The letters and shapes on one page of a PDF.
pub(crate) const PAGE_MARKS: usize = 100_000;

/// The files that one manuscript includes.
pub(crate) const INCLUDED_FILES: usize = 10_000;

/// The stylesheets that one page links to or imports.
pub(crate) const STYLESHEETS: usize = 64;

/// The files in one archive.
pub(crate) const ARCHIVE_ENTRIES: usize = 100_000;

/// One file that `migrate` edits, which it holds in memory.
pub(crate) const EDITED_BYTES: usize = 512 * MEGABYTE;

/// One picture file.
pub(crate) const PICTURE_BYTES: usize = 64 * MEGABYTE;

/// Variations within variations, and quotes, lists or tags within each other. Trees are walked
/// by recursion, so this is what bounds the stack.
pub(crate) const NESTING: usize = 100;

/// HTML elements within each other, most of which leave no trace in a book. Browsers stop here too.
pub(crate) const ELEMENT_NESTING: usize = 512;

/// A compressed file may always expand to this size.
pub(crate) const FREE_EXPANSION_BYTES: usize = 256 * MEGABYTE;

/// Beyond that, it may expand to this many times its own size. Real PGN expands about sevenfold.
pub(crate) const EXPANSION_RATIO: usize = 200;
