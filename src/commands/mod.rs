//! One function for each command. Each owns its pipeline: split, work in parallel, write in order.

mod build;
mod check;
mod convert;
mod init;
mod migrate;
mod say;
mod scan;

pub use build::build;
pub use check::check;
pub use convert::{Conversion, Destination, convert};
pub use init::init;
pub use migrate::{Migration, migrate};
pub use say::{Utterance, say};
pub use scan::{Scanning, scan};

use std::io::{self, Write};

use crate::diagnostic::Code;
use crate::error::{Error, ErrorKind, Result, in_words};

/// What matters only to a finished book, and not to a command that is after positions.
const BOOK_ONLY: [Code; 5] = [
    Code::PictureWithoutPosition,
    Code::MissingPicture,
    Code::DeadLink,
    Code::DroppedContent,
    Code::MalformedFrontMatter,
];

/// Writes results for the caller.
fn emit(out: &mut dyn Write, text: &str) -> Result<()> {
    out.write_all(text.as_bytes()).map_err(|cause| {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe {
            ErrorKind::ClosedPipe
        } else {
            ErrorKind::Io
        };
        Error::new(kind, format!("cannot write the results: {}", in_words(&cause)))
    })
}
