//! Takes the place of `pdf` where the crate is compiled without that feature.

use std::path::Path;

use crate::diagnostic::{Code, Finding};
use crate::document::{DocMetadata, Document};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::source::Resources;

pub(crate) fn read_pdf(
    _: &Path,
    _: &str,
    _: &Resources,
    _: &Progress,
) -> Result<Document, Finding> {
    let hint = "compile it with its default features";
    Err(Finding::of_file(Code::UnreadableFile, left_out().to_string(), hint))
}

pub(crate) fn pdf_metadata(_: &Path) -> DocMetadata {
    DocMetadata::default()
}

pub(crate) fn draw_sheet(_: &Path, _: usize) -> Result<Vec<u8>> {
    Err(left_out())
}

fn left_out() -> Error {
    Error::left_out("pdf", "read PDF files")
}
