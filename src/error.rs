//! Why a command could not run. Faults in a manuscript are diagnostics instead.

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

/// The result of anything that may be unable to run.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. It displays as one line that names the cause. Where that
/// is a failure of the system, [`source`](std::error::Error::source) gives its `io::Error`.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<io::Error>,
    place: Option<(String, usize)>,
}

// Nothing can change an error once it is made, whatever its source holds.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder could not be read or written.
    Io,
    /// Whatever was reading the results has stopped, as `head` does.
    ClosedPipe,
    /// An option or a settings file is wrong, or two settings do not combine.
    Settings,
    /// There is nothing to read, or a position or move given as an argument is wrong.
    Input,
    /// The speech engine is missing or failed.
    Narration,
    /// A fault in rotnbook itself.
    Internal,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file of settings and the line that are at fault, if the cause is in one.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.place.as_ref().map(|(file, line)| (file.as_str(), *line))
    }

    pub(crate) fn on_line(file: &str, line: usize, cause: impl std::fmt::Display) -> Self {
        let error = Self::settings(format!("{file}, line {line}: {cause}"));
        Self { place: Some((one_line(file), line)), ..error }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: one_line(&message.into()), source: None, place: None }
    }

    /// `failure` says what could not be done.
    pub(crate) fn caused(kind: ErrorKind, failure: &str, cause: io::Error) -> Self {
        let message = one_line(&format!("{failure}: {}", in_words(&cause)));
        Self { kind, message, source: Some(cause), place: None }
    }

    pub(crate) fn settings(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Settings, message)
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// `work` is what cannot be done without a Cargo feature.
    #[cfg(not(all(feature = "pdf", feature = "audio")))]
    pub(crate) fn left_out(feature: &str, work: &str) -> Self {
        Self::settings(format!(
            "this rotnbook cannot {work}, as it was compiled without the feature \"{feature}\""
        ))
    }

    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format!("a fault in rotnbook itself: {cause}"))
    }
}

/// Adds what was being done, and to which file, to a failure.
pub(crate) trait Doing<T> {
    fn doing(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> Doing<T> for Result<T, E> {
    fn doing(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            Error::caused(ErrorKind::Io, &format!("cannot {verb} {}", path.display()), cause.into())
        })
    }
}

/// The system's message without its number, which means nothing to a listener.
pub(crate) fn in_words(cause: &io::Error) -> String {
    let message = cause.to_string();
    message.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Messages quote the input and the settings, which must not be able to steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
