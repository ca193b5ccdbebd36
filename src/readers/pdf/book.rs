//! Reads a whole PDF.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::file::PdfFile;
use super::labels::page_labels;
use super::page::read_sheets;
use crate::diagnostic::{Code, Finding};
use crate::document::Document;
use crate::layout::{Sheet, SheetFault, lay_out};
use crate::limits::PICTURE_BYTES;
use crate::progress::Progress;
use crate::readers::paged::{RECOGNISE, document_of};
use crate::source::Location;

/// `name` is that of the file in diagnostics. Fails if the file is refused as a whole.
pub(crate) fn read_pdf(path: &Path, name: &str, progress: &Progress) -> Result<Document, Finding> {
    let file = Arc::new(PdfFile::open(path)?);
    let damaged = file.damaged_streams()?;
    let mut sheets = read_sheets(&file, &damaged, progress);
    if sheets.iter().all(|sheet| sheet.words.is_empty() && sheet.turned.is_empty())
        && sheets.iter().any(|sheet| sheet.faults.contains(&SheetFault::Scan))
    {
        let message = "this PDF is only a scan: from page 1 on, it has pictures and no text";
        return Err(Finding::of_file(Code::UnreadableFile, message, RECOGNISE));
    }
    draw_pictures(&sheets, progress);
    for (sheet, label) in sheets.iter_mut().zip(page_labels(&file)) {
        sheet.label = label;
    }
    let has_damaged_page = sheets.iter().any(|sheet| sheet.faults.contains(&SheetFault::Damaged));
    let mut document = document_of(lay_out(sheets, &file.outline()), name);
    document.metadata = file.metadata();
    if file.is_cut_short() {
        let message = "this PDF is cut short, so that pages or parts of them may be missing";
        document.findings.push(Finding::of_file(
            Code::UnreadableFile,
            message,
            "get a complete copy of it",
        ));
    } else if !has_damaged_page && !damaged.is_empty() || file.lacks_pages() {
        let message =
            "this PDF is damaged, so that pages, letters or pictures may be wrong or missing";
        document.findings.push(Finding::of_file(
            Code::UnreadableFile,
            message,
            "get a sound copy of it",
        ));
    }
    if file.has_attachments() {
        let message = "the files that are attached to this PDF are left out";
        let hint = "save them from a PDF viewer, and convert them by themselves";
        document.findings.push(Finding::of_file(Code::DroppedContent, message, hint).harmless());
    }
    Ok(document)
}

/// Draws the pictures on all cores. A grid is drawn only if it turns out to be needed.
fn draw_pictures(sheets: &[Sheet], progress: &Progress) {
    let figures =
        sheets.iter().flat_map(|sheet| &sheet.figures).filter(|figure| figure.grid.is_none());
    let pictures: Vec<&Location> =
        figures.filter_map(|figure| figure.picture.location.as_ref()).collect();
    progress.expect(pictures.len());
    pictures.par_iter().for_each(|picture| {
        // A failure is reported when the picture is used.
        let _ = progress.counted(picture.open(PICTURE_BYTES));
    });
}
