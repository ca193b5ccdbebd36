//! What the commands that print results share.

use std::io::{self, Write};

use crate::diagnostic::Code;
use crate::error::{Error, ErrorKind, Result};

/// What matters only to a finished book, and not to a command that is after positions.
pub(super) const BOOK_ONLY: [Code; 7] = [
    Code::PartOfBook,
    Code::PrivateContent,
    Code::PictureWithoutPosition,
    Code::MissingPicture,
    Code::DeadLink,
    Code::DroppedContent,
    Code::MalformedFrontMatter,
];

/// Writes results for the caller.
pub(super) fn emit(out: &mut dyn Write, text: &str) -> Result<()> {
    out.write_all(text.as_bytes()).map_err(|cause| {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe {
            ErrorKind::ClosedPipe
        } else {
            ErrorKind::Io
        };
        Error::caused(kind, "cannot write the results", cause)
    })
}
