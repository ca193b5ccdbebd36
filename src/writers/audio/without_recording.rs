//! Takes the place of `recording` where the crate is compiled without the feature `audio`.

use std::path::{Path, PathBuf};

use rayon::ThreadPool;

use super::engine::Engine;
use crate::error::{Error, Result};

pub(crate) enum Synthesizer {}

impl Synthesizer {
    pub(crate) fn new(_: Engine, _: Option<&str>, _: &str, _: &Path) -> Result<Self> {
        Err(Error::left_out("audio", "narrate a book"))
    }

    pub(crate) fn drop_unused_clips(&self) {
        match *self {}
    }
}

pub(crate) fn add_narration(
    _: &[PathBuf],
    synthesizer: &Synthesizer,
    _: &ThreadPool,
    _: impl FnMut(u64, u64),
) -> Result<()> {
    match *synthesizer {}
}
