//! eSpeak NG. It starts in milliseconds, so each sentence has a process of its own.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use super::sound::Sound;
use crate::error::{Error, Result};
use crate::writers::audio::Engine;

const ENGINE: Engine = Engine::Espeak;

pub(super) struct Espeak {
    pub(super) voice: String,
    pub(super) version: String,
}

impl Espeak {
    pub(super) fn new(voice: &str) -> Result<Self> {
        if !is_voice_name(voice) {
            return Err(Error::settings(format!(
                "{voice:?} is not the name of an espeak voice; \
                 give --voice one such as en-us or it+f3, from \"espeak-ng --voices\""
            )));
        }
        let (version, _) = run(&["--version"], String::new())?;
        let espeak = Self {
            voice: voice.into(),
            version: String::from_utf8_lossy(&version.unwrap_or_default()).into(),
        };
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
        // `-b 1` is UTF-8, and `-z` leaves the pause at the end to us.
        let (wav, complaint) =
            run(&["--stdin", "--stdout", "-b", "1", "-z", "-v", voice], format!("{text}\n"))?;
        wav.and_then(|wav| Sound::from_wav(&wav)).ok_or_else(|| ENGINE.failed(voice, &complaint))
    }
}

/// Its output, unless it failed, and its complaints.
fn run(arguments: &[&str], input: String) -> Result<(Option<Vec<u8>>, String)> {
    let mut child = Command::new(ENGINE.program())
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| ENGINE.cannot_start(&cause))?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (is_sent, output, complaint) =
        ENGINE.await_answer(&mut child, ENGINE.timeout(), move || {
            // It reads all before it writes.
            // If it has died instead, its own words say more than ours.
            let is_sent = stdin.is_some_and(|mut pipe| pipe.write_all(input.as_bytes()).is_ok());
            (is_sent, all_of(stdout), all_of(stderr))
        })?;
    let is_done = child.wait().is_ok_and(|status| status.success()) && is_sent;
    Ok((is_done.then_some(output), String::from_utf8_lossy(&complaint).into()))
}

fn all_of(pipe: Option<impl Read>) -> Vec<u8> {
    let mut bytes = Vec::new();
    pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
    bytes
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
