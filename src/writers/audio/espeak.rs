//! eSpeak NG. It starts in milliseconds, so each sentence has a process of its own.

use std::io::Write;
use std::process::{Command, Stdio};

use super::Engine;
use super::sound::Sound;
use crate::error::{Error, Result};

const ENGINE: Engine = Engine::Espeak;

pub(super) struct Espeak {
    pub(super) voice: String,
    pub(super) version: String,
}

impl Espeak {
    pub(super) fn new(voice: &str) -> Result<Self> {
        if !is_voice_name(voice) {
            return Err(Error::settings(format!(
                "{voice:?} is not the name of an espeak voice; give --voice one such as en-us or it+f3, from \"espeak-ng --voices\""
            )));
        }
        let answer = Command::new(ENGINE.program())
            .arg("--version")
            .output()
            .map_err(|cause| ENGINE.cannot_start(&cause))?;
        let espeak =
            Self { voice: voice.into(), version: String::from_utf8_lossy(&answer.stdout).into() };
        // A wrong voice should show now, not after the whole book has been read.
        espeak.speak("1", None)?;
        Ok(espeak)
    }

    /// `language` is that of a phrase which is not in the book's own. If espeak has no voice for
    /// it, the book's voice says it.
    pub(super) fn speak(&self, text: &str, language: Option<&str>) -> Result<Sound> {
        let own = language
            .filter(|tag| is_voice_name(tag))
            .and_then(|tag| Self::speak_with(tag, text).ok());
        own.map_or_else(|| Self::speak_with(&self.voice, text), Ok)
    }

    fn speak_with(voice: &str, text: &str) -> Result<Sound> {
        let mut child = Command::new(ENGINE.program())
            // `-b 1` is UTF-8, and `-z` leaves the pause at the end to us.
            .args(["--stdin", "--stdout", "-b", "1", "-z", "-v", voice])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| ENGINE.cannot_start(&cause))?;
        // It reads all before it writes. If it has died instead, its own words say more than ours.
        let sent = child.stdin.take().map(|mut input| writeln!(input, "{text}"));
        let output = child.wait_with_output().map_err(|cause| ENGINE.cannot_start(&cause))?;
        Sound::from_wav(&output.stdout)
            .filter(|_| output.status.success() && matches!(sent, Some(Ok(()))))
            .ok_or_else(|| ENGINE.failed(voice, &String::from_utf8_lossy(&output.stderr)))
    }
}

/// A voice may come from a stranger's settings, so it can be neither an option nor a path out of
/// espeak's own folder.
fn is_voice_name(voice: &str) -> bool {
    voice.starts_with(|first: char| first.is_ascii_alphanumeric())
        && voice.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_+/".contains(symbol))
}

#[cfg(test)]
mod tests {
    use super::is_voice_name;

    #[test]
    fn a_voice_is_only_ever_a_name() {
        assert!(["en", "en-GB", "it+f3", "mb/mb-en1"].into_iter().all(is_voice_name));
        assert!(!["", "-w", "--path=x", "en -w x", "/x", "a/../x"].into_iter().any(is_voice_name));
    }
}
