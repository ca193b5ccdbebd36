//! The programs that speak, and what to tell someone whose program does not.

use std::io;
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result, in_words};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A speech synthesiser. It is a separate program, which must be installed.
    pub enum Engine {
        /// eSpeak NG: fast and robotic, with a voice for most languages.
        Espeak = "espeak",
        /// Piper: slower and more natural. It needs a voice model.
        Piper = "piper",
    }
}

impl Engine {
    pub(super) fn program(self) -> &'static str {
        match self {
            Self::Espeak => "espeak-ng",
            Self::Piper => "piper",
        }
    }

    /// How long one sentence may take. Piper may have to load its voice first.
    pub(super) fn timeout(self) -> Duration {
        Duration::from_secs(if self == Self::Piper { 120 } else { 30 })
    }

    /// Has `exchange` talk to `child`, and kills the child if that takes longer than `timeout`.
    pub(super) fn await_answer<T: Send + 'static>(
        self,
        child: &mut Child,
        timeout: Duration,
        exchange: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(exchange()))
            .map_err(|cause| self.cannot_start(&cause))?;
        receiver.recv_timeout(timeout).map_err(|_| {
            let _ = child.kill().and_then(|()| child.wait());
            self.error(&format!(
                "gave no answer in {} seconds, and was stopped; see whether it works by itself",
                timeout.as_secs()
            ))
        })
    }

    pub(super) fn cannot_start(self, cause: &io::Error) -> Error {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "was not found".to_owned(),
            _ => format!("cannot be started ({})", in_words(cause)),
        };
        let remedy = match self {
            Self::Espeak => {
                "install eSpeak NG with \"apt install espeak-ng\", \"brew install espeak-ng\" or \
                 its Windows installer"
            }
            Self::Piper => "install Piper with \"pip install piper-tts\"",
        };
        self.error(&format!("{cause}; {remedy}, and see that it is on the PATH"))
    }

    /// The last line of `complaint`, the program's standard error, is usually the cause.
    pub(super) fn failed(self, voice: &str, complaint: &str) -> Error {
        let last = complaint.lines().map(str::trim).rfind(|line| !line.is_empty());
        let cause = crate::writers::clean(last.unwrap_or("it gave no reason")).replace('\t', " ");
        let remedy = match self {
            Self::Espeak => {
                "give --voice one that \"espeak-ng --voices\" lists, or install espeak-ng again"
            }
            Self::Piper => {
                "check the model and its .onnx.json file, or install Piper again with \"pip \
                 install --upgrade piper-tts\""
            }
        };
        self.error(&format!("failed with the voice {voice} ({cause}); {remedy}"))
    }

    fn error(self, what: &str) -> Error {
        let message = format!("cannot narrate: the program {} {what}", self.program());
        Error::new(ErrorKind::Narration, message)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_never_answers_is_stopped() {
        let mut child = std::process::Command::new("sleep").arg("1000").spawn().unwrap();
        let never = || std::thread::sleep(Duration::MAX);
        let error = Engine::Espeak.await_answer(&mut child, Duration::ZERO, never).unwrap_err();
        assert!(error.to_string().contains("gave no answer"));
        assert!(!child.wait().unwrap().success());
    }
}
