//! A book that is a folder with one picture for each page, or a single such picture.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::ImageFormat;

use super::page::PageScanner;
use crate::diagnostic::{Code, Finding};
use crate::document::Document;
use crate::error::{Error, in_words};
use crate::layout::{Sheet, SheetFault, lay_out};
use crate::limits::{PDF_PAGES, PICTURE_BYTES};
use crate::progress::Progress;
use crate::readers::paged::document_of;
use crate::source::{Location, Resources};
use crate::vision::{Bitmap, one_on_each_thread};

pub(crate) fn is_page_picture(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp"].iter().any(|own| ending == *own)
}

/// `name` is that of the folder in diagnostics.
pub(in crate::readers) fn read_pages(
    path: &Path,
    name: &str,
    resources: &Resources,
    progress: &Progress,
) -> Result<Document, Finding> {
    let unreadable = |cause: std::io::Error| {
        let message = format!("these pages cannot be read: {}", in_words(&cause));
        Finding::of_file(Code::UnreadableFile, message, "check that you may read them")
    };
    let path = dunce::canonicalize(path).map_err(unreadable)?;
    let pages = page_pictures(&path).map_err(unreadable)?;
    if pages.len() > PDF_PAGES {
        let message = format!("this folder has more than {PDF_PAGES} pages, and is left out");
        return Err(Finding::of_file(Code::LimitExceeded, message, "split it into parts"));
    }
    let sheet = |scanner: &PageScanner, index: usize| {
        let bytes = Location::File(pages[index].clone())
            .read(PICTURE_BYTES)
            .map_err(|cause| in_words(&cause));
        match bytes.and_then(|bytes| Bitmap::decode(&bytes).map_err(|cause| cause.to_string())) {
            Ok(picture) => scanner.sheet(index, picture.into_grey()),
            Err(cause) => Sheet::faulty(SheetFault::Undecodable(cause)),
        }
    };
    let mut scanner = PageScanner::new(path, resources.language.as_deref());
    if !pages.is_empty() {
        scanner.learn_language(|scanner| sheet(scanner, pages.len() / 2));
    }
    progress.expect(pages.len());
    let sheets =
        one_on_each_thread(0..pages.len(), |index| progress.counted(sheet(&scanner, index)));
    Ok(document_of(lay_out(sheets, &[]), name))
}

/// One page as a PNG file, to be seen beside the text that was read from it. `sheet` counts from 1.
pub(crate) fn draw_page(path: &Path, sheet: usize) -> crate::error::Result<Vec<u8>> {
    let draw = || {
        let page = page_pictures(path).ok()?.into_iter().nth(sheet.checked_sub(1)?)?;
        let bytes = Location::File(page).read(PICTURE_BYTES).ok()?;
        let mut png = Cursor::new(Vec::new());
        Bitmap::decode(&bytes).ok()?.into_grey().write_to(&mut png, ImageFormat::Png).ok()?;
        Some(png.into_inner())
    };
    draw().ok_or_else(|| {
        Error::input(format!("{} has no page {sheet} that can be drawn", path.display()))
    })
}

/// In natural order, so that `page-10` follows `page-9`. Hidden files and links are no pages.
pub(crate) fn page_pictures(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut names = Vec::new();
    for entry in path.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_file() && !name.starts_with('.') && is_page_picture(&entry.path())
        {
            names.push((name, entry.path()));
        }
    }
    names.sort_by(|one, other| {
        natord::compare_ignore_case(&one.0, &other.0).then(one.0.cmp(&other.0))
    });
    Ok(names.into_iter().map(|(_, path)| path).collect())
}
