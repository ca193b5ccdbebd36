//! The programs that speak, and what to tell someone whose program does not.

use std::io;

use crate::error::{Error, ErrorKind, in_words};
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

    pub(super) fn cannot_start(self, cause: &io::Error) -> Error {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "was not found".to_owned(),
            _ => format!("cannot be started ({})", in_words(cause)),
        };
        let remedy = match self {
            Self::Espeak => {
                "install eSpeak NG with \"apt install espeak-ng\", \"brew install espeak-ng\" or its Windows installer"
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
                "check the model and its .onnx.json file, or install Piper again with \"pip install --upgrade piper-tts\""
            }
        };
        self.error(&format!("failed with the voice {voice} ({cause}); {remedy}"))
    }

    fn error(self, what: &str) -> Error {
        let message = format!("cannot narrate: the program {} {what}", self.program());
        Error::new(ErrorKind::Narration, message)
    }
}
