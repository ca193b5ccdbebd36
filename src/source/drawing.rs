//! A picture that is no file, but is made from a part of one when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

type Draw = dyn Fn() -> Option<Arc<[u8]>> + Send + Sync;

pub(crate) struct Drawing {
    /// The canonical path of the file that it is a part of, and its own name there.
    pub(super) file: PathBuf,
    pub(super) name: String,
    draw: Box<Draw>,
    drawn: OnceLock<Option<Arc<[u8]>>>,
}

impl Drawing {
    pub(crate) fn new(
        file: PathBuf,
        name: String,
        draw: impl Fn() -> Option<Arc<[u8]>> + Send + Sync + 'static,
    ) -> Self {
        Self { file, name, draw: Box::new(draw), drawn: OnceLock::new() }
    }

    pub(super) fn bytes(&self) -> io::Result<Arc<[u8]>> {
        self.drawn
            .get_or_init(&self.draw)
            .clone()
            .ok_or_else(|| io::Error::other("it cannot be drawn"))
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Drawing").field("name", &self.name).finish_non_exhaustive()
    }
}
