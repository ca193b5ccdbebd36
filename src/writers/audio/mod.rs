//! Narration, as EPUB 3 Media Overlays. It is a pass over finished volumes, so a book without it
//! pays nothing, and the amount of work is known before it starts.

mod cache;
mod cues;
mod engine;
mod espeak;
mod mp3;
mod package;
mod passage;
mod piper;
mod sentences;
mod smil;
mod sound;
mod synthesizer;
mod volume;

use std::path::PathBuf;

use rayon::ThreadPool;

use crate::error::{Error, Result};
pub use engine::Engine;
pub(crate) use synthesizer::Synthesizer;
use volume::FinishedVolume;

/// Replaces each EPUB with a narrated one. `progress` hears how many of all sentences are done.
pub(crate) fn add_narration(
    epubs: &[PathBuf],
    synthesizer: &Synthesizer,
    pool: &ThreadPool,
    mut progress: impl FnMut(u64, u64),
) -> Result<()> {
    let total =
        epubs.iter().map(|path| FinishedVolume::open(path)?.count_lines()).sum::<Result<u64>>()?;
    let mut done = 0;
    progress(done, total);
    epubs.iter().try_for_each(|path| {
        FinishedVolume::open(path)?.narrate(synthesizer, pool, &mut || {
            done += 1;
            progress(done, total);
        })
    })
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(Error::internal)
}

/// `text` with each addition at its offset. Those at one offset keep their order.
fn insert_all(text: &str, mut additions: Vec<(usize, String)>) -> String {
    additions.sort_by_key(|(offset, _)| *offset);
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (offset, addition) in additions {
        result.extend([&text[copied..offset], &addition]);
        copied = offset;
    }
    result + &text[copied..]
}
