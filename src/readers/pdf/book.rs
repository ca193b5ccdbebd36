//! Reads a whole PDF.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::drawing::grey_page;
use super::file::PdfFile;
use super::labels::page_labels;
use super::metadata::metadata;
use super::page::{ScannedPage, read_pages};
use crate::diagnostic::{Code, Finding};
use crate::document::{DocMetadata, Document};
use crate::layout::{Sheet, SheetFault, lay_out};
use crate::limits::{PDF_PAGES, PICTURE_BYTES};
use crate::progress::Progress;
use crate::readers::paged::document_of;
use crate::readers::scan::PageScanner;
use crate::source::{Location, Resources};
use crate::vision::one_on_each_thread;

/// `name` is that of the file in diagnostics. Fails if the file is refused as a whole.
pub(crate) fn read_pdf(
    path: &Path,
    name: &str,
    resources: &Resources,
    progress: &Progress,
) -> Result<Document, Finding> {
    let file = Arc::new(PdfFile::open(path)?);
    let damaged = file.damaged_streams()?;
    let (mut sheets, mut glyphs, mut scans) = (Vec::new(), HashMap::new(), Vec::new());
    for (index, page) in read_pages(&file, PDF_PAGES, &damaged, progress).into_iter().enumerate() {
        sheets.push(page.sheet);
        glyphs.extend(page.glyphs);
        scans.extend(page.scan.map(|scan| (index, scan)));
    }
    let stated = metadata(&file, &sheets);
    let scanner = PageScanner::new(file.path.clone(), resources.language.as_deref());
    for (index, mut sheet) in read_scans(&file, scans, scanner, progress) {
        sheet.faults.append(&mut sheets[index].faults);
        sheets[index] = sheet;
    }
    draw_pictures(&sheets, progress);
    for (sheet, label) in sheets.iter_mut().zip(page_labels(&file)) {
        sheet.label = label;
    }
    let has_damaged_page = sheets.iter().any(|sheet| sheet.faults.contains(&SheetFault::Damaged));
    let mut document = document_of(lay_out(sheets, &file.outline()), name);
    document.metadata = DocMetadata { is_recognised: document.metadata.is_recognised, ..stated };
    document.glyphs = glyphs;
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

/// The sheet of each page that is only a picture, with its index.
fn read_scans(
    file: &PdfFile,
    scans: Vec<(usize, ScannedPage)>,
    mut scanner: PageScanner,
    progress: &Progress,
) -> Vec<(usize, Sheet)> {
    let without_text: Vec<_> =
        scans.iter().filter(|(_, scan)| scan.marks.letters.is_empty()).collect();
    if let Some((index, scan)) = without_text.get(without_text.len() / 2) {
        scanner.learn_language(|scanner| {
            let picture = grey_page(file, *index, scan.transform, scan.marks.bounds);
            picture.map(|picture| scanner.sheet(*index, picture)).unwrap_or_default()
        });
    }
    progress.expect(scans.len());
    let read = |(index, ScannedPage { marks, transform })| {
        let sheet = match grey_page(file, index, transform, marks.bounds) {
            None => Sheet::faulty(SheetFault::Damaged),
            Some(picture) if marks.letters.is_empty() => scanner.sheet(index, picture),
            Some(picture) => scanner.with_own_text(index, picture, marks),
        };
        progress.counted((index, sheet))
    };
    one_on_each_thread(scans.into_iter(), read)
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
