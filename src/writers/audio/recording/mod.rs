//! Has a speech engine say every cue, and adds the sound to a finished EPUB.

mod cache;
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

use super::cue_sheet::read_cues;
use crate::error::Result;
use crate::writers::xhtml::TimedText;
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
