//! Turns the lines of a script into MP3, with whichever engine was chosen.

use std::path::Path;

use super::cache::Cache;
use super::espeak::Espeak;
use super::mp3;
use super::piper::Piper;
use super::sound::Sound;
use crate::error::Result;
use crate::writers::audio::Engine;
use crate::writers::xhtml::Recitation;

const SENTENCE_PAUSE_MILLISECONDS: usize = 240;

/// Long enough to tell one kind of men from the next while setting up a board.
const BLOCK_PAUSE_MILLISECONDS: usize = 600;

enum Voice {
    Espeak(Espeak),
    Piper(Box<Piper>),
}

pub(crate) struct Synthesizer {
    voice: Voice,
    cache: Cache,
    sentence_pause: Vec<u8>,
    block_pause: Vec<u8>,
}

impl Synthesizer {
    /// `language` is the book's. The cache goes into `output_folder`, once there is a clip for it.
    pub(crate) fn new(
        engine: Engine,
        voice: Option<&str>,
        language: &str,
        output_folder: &Path,
    ) -> Result<Self> {
        Ok(Self {
            voice: match engine {
                Engine::Espeak => Voice::Espeak(Espeak::new(voice.unwrap_or(language))?),
                Engine::Piper => Voice::Piper(Box::new(Piper::new(voice)?)),
            },
            cache: Cache::within(output_folder),
            sentence_pause: mp3::silence(SENTENCE_PAUSE_MILLISECONDS)?,
            block_pause: mp3::silence(BLOCK_PAUSE_MILLISECONDS)?,
        })
    }

    /// The frames of a line and of the pause after it.
    pub(super) fn record(&self, line: &Recitation) -> Result<Vec<u8>> {
        let mut frames = Vec::new();
        match &self.voice {
            Voice::Espeak(espeak) => {
                for phrase in &line.phrases {
                    let (text, language) = (for_engine(&phrase.text), phrase.language.as_deref());
                    let voice = language.unwrap_or(&espeak.voice);
                    let key = format!("espeak\n{}\n{voice}\n{text}", espeak.version);
                    frames.extend(self.clip(&key, || espeak.speak(&text, language))?);
                }
            }
            Voice::Piper(piper) => {
                let text = for_engine(&line.text());
                let key = format!("piper\n{}\n{text}", piper.fingerprint);
                frames = self.clip(&key, || piper.speak(&text))?;
            }
        }
        frames.extend(if line.ends_block { &self.block_pause } else { &self.sentence_pause });
        Ok(frames)
    }

    pub(crate) fn drop_unused_clips(&self) {
        self.cache.drop_unused();
    }

    fn clip(&self, key: &str, speak: impl FnOnce() -> Result<Sound>) -> Result<Vec<u8>> {
        self.cache.clip(key, || mp3::encode(&speak()?.resampled(mp3::SAMPLE_RATE)))
    }
}

/// One line, with no square brackets: both engines take what is in double ones for phonemes.
fn for_engine(text: &str) -> String {
    text.replace('[', "(").replace(']', ")").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_engine_gets_one_line_of_plain_text() {
        assert_eq!(super::for_engine(" See\n[[Pins]]\u{2028}now "), "See ((Pins)) now");
    }
}
