//! Narration, as EPUB 3 Media Overlays. The renderer notes what is to be said as it writes the
//! script. The sound is added once the whole book is known to be sound, so the amount of work is
//! known before it starts.

mod cue_sheet;
mod engine;
#[cfg_attr(not(feature = "audio"), path = "without_recording.rs")]
mod recording;

pub(super) use cue_sheet::{CueSheet, cue_sheet_of};
pub use engine::Engine;
pub(crate) use recording::{Synthesizer, add_narration};
