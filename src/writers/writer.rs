//! What every output format does.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::book::{Block, Tally};
use crate::error::Result;
use crate::follow::GamesView;
use crate::script::ScriptBlock;

/// One format of a book. Its parts are rendered on any thread, and appended in order on one.
pub(crate) trait Writer: Send + Sync {
    fn start_part(&self, part: Part) -> Box<dyn PartRenderer<'_> + '_>;

    /// Returns the names of the files and folders that were made.
    fn finish(self: Box<Self>) -> Result<Vec<String>>;
}

pub(crate) trait PartRenderer<'a> {
    /// Takes a block before it is put into words. Only a format of moves has a use for that.
    fn push_source(&mut self, _block: &Block, _games: &GamesView) {}

    fn push(&mut self, block: &ScriptBlock);

    /// Adds a block that is to come after all the text of the book, or of its volume.
    fn push_at_back(&mut self, block: &ScriptBlock);

    /// `tally` counts what the part holds.
    fn finish(self: Box<Self>, tally: Tally) -> Result<Append<'a>>;
}

/// Adds a rendered part to the end of its book.
pub(crate) type Append<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// What a writer has appended so far. Only one thread appends, so nothing ever waits for it.
#[derive(Debug)]
pub(super) struct Appended<T>(Mutex<T>);

impl<T> Appended<T> {
    pub(super) fn new(state: T) -> Self {
        Self(Mutex::new(state))
    }

    pub(super) fn get(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_inner(self) -> T {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Which part of the book some blocks are.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    /// The index of its file among the inputs, and that file's own name for pages.
    pub(crate) input: usize,
    pub(crate) stem: String,
    /// Its index among the parts of that file.
    pub(crate) index: usize,
    /// How deep its file is in the contents.
    pub(crate) depth: u8,
    /// The top heading under which it starts, if that is in an earlier part.
    pub(crate) chapter: Option<String>,
    /// Whether it is games or positions, many of which share a page, and not chapters.
    pub(crate) is_collection: bool,
    /// Whether the contents have its games under the name of their file,
    /// and that name at its start.
    pub(crate) is_nested: bool,
    pub(crate) file_entry: Option<String>,
}
