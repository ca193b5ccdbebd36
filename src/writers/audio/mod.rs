//! Narration, as EPUB 3 Media Overlays. The renderer notes what is to be said as it writes the
//! script. The sound is added once the whole book is known to be sound, so the amount of work is
//! known before it starts.

mod cache;
mod cue_sheet;
mod engine;
mod espeak;
mod mp3;
mod package;
mod piper;
mod smil;
mod sound;
mod synthesizer;
mod volume;

use std::path::PathBuf;

use rayon::ThreadPool;

use super::xhtml::TimedText;
use crate::error::Result;
use cue_sheet::read_cues;
pub(super) use cue_sheet::{CueSheet, cue_sheet_of};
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
    let mut total = 0;
    for path in epubs {
        for page in read_cues(path)? {
            let (_, cues) = page?;
            total += cues.iter().filter_map(TimedText::line).count() as u64;
        }
    }
    let mut done = 0;
    progress(done, total);
    epubs.iter().try_for_each(|path| {
        FinishedVolume::open(path)?.narrate(synthesizer, pool, &mut || {
            done += 1;
            progress(done, total);
        })
    })
}
