//! `proofs`: the site with its faults marked, which `rotnbook serve` shows.
//!
//! `marking` puts an anchor into the text at each fault, and `costs` charges the unplayed moves to
//! their causes. `source_view` quotes the source at each, and `answers` saves the review of
//! pictures.

mod answers;
mod costs;
mod fault;
mod marking;
mod source_view;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub use fault::{Fault, PrintedPage};
use marking::{mark_faults, mark_sheets};

use super::build::{Batch, build_project};
use super::scan::{pieces, to_review};
use crate::book::Block;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::passes::{ORIGINAL_PAGES, ORIGINAL_PDF, POSITIONS_FILE};
use crate::pipeline::{Observer, Report};
use crate::project::{Format, Options, Project, Scope};
use crate::readers::{draw_page, draw_sheet, is_page_picture};
use crate::source::toml_file::TomlFile;
use crate::writers::{FilePiece, ReviewBook, ReviewedPicture, review_page};

/// A book as its proofreader sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proofs {
    /// As from a [`build`](crate::build). It has no outputs if nothing could be built.
    pub report: Report,
    /// All that may need a correction, in the order of the book.
    pub faults: Vec<Fault>,
    /// The id of an anchor in the site at the start of each page of a PDF, with that page.
    pub printed_pages: Vec<(String, PrintedPage)>,
    pictures: Vec<ReviewedPicture>,
    positions_path: PathBuf,
    positions: Vec<FilePiece>,
    /// The PDF or the scans that each input is or was imported from, by the input's index.
    originals: HashMap<usize, PathBuf>,
}

/// Builds the site of a book into `folder`, with an anchor at each fault. It is not for publishing.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let options = rotnbook::Options::new();
/// let proofs = rotnbook::proofs(&["samples/book"], folder.path(), &options, &mut ())?;
/// assert!(proofs.faults.iter().all(|fault| fault.code.is_none()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for a [`build`](crate::build).
pub fn proofs(
    paths: &[impl AsRef<Path>],
    folder: impl AsRef<Path>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Proofs> {
    let options = options.clone().formats([Format::Html]).output(folder.as_ref());
    let mut project = Project::at(paths, &options, Scope::Book)?;
    // A book with faults cannot be certified, and those are just what is to be seen here.
    project.options.certified_by = None;
    let positions_path = project.resources.home.join(POSITIONS_FILE);
    let positions = pieces(TomlFile::open(&positions_path)?.as_ref())?;
    let originals = originals_of(&project);

    let found = Mutex::new(BTreeMap::new());
    let annotate = |blocks: &mut Vec<Block>, batch: &Batch<'_>| {
        let pictures = to_review(blocks, &project.positions);
        let has_original = originals.contains_key(&batch.order[0]);
        let faults = mark_faults(blocks, batch, has_original);
        let sheets = if has_original { mark_sheets(blocks, batch) } else { Vec::new() };
        if !(pictures.is_empty() && faults.is_empty() && sheets.is_empty()) {
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            found.insert(batch.order, (faults, sheets, pictures));
        }
    };
    let mut listener = Listener { observer, heard: Vec::new() };
    let report = build_project(&project, &options, &mut listener, &annotate)?;

    let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (mut marked, mut printed_pages) = (Vec::new(), Vec::new());
    let (mut pictures, mut keys) = (Vec::new(), HashSet::new());
    for (faults, sheets, own) in found.into_values() {
        marked.extend(faults);
        printed_pages.extend(sheets);
        pictures.extend(own.into_iter().filter(|picture| keys.insert(picture.key.clone())));
    }
    let mut faults = reported_faults(marked, listener.heard);
    for fault in &mut faults {
        fault.picture.take_if(|key| !keys.contains(key));
    }
    Ok(Proofs { report, faults, printed_pages, pictures, positions_path, positions, originals })
}

impl Proofs {
    /// A page of the PDF or the scans that the book is, or was imported from, as a PNG file.
    ///
    /// # Errors
    ///
    /// If there is no such page, or it cannot be drawn.
    pub fn draw(&self, page: PrintedPage) -> Result<Vec<u8>> {
        match self.originals.get(&page.input) {
            Some(path) if path.is_dir() || is_page_picture(path) => draw_page(path, page.sheet),
            Some(path) => draw_sheet(path, page.sheet),
            None => Err(Error::input("this file has no printed pages")),
        }
    }

    /// The page for the review of pictures, for a server to show. To save, it asks for `answers`
    /// beside its own address and posts to the same, with `secret` in the header `X-Rotnbook`.
    ///
    /// # Errors
    ///
    /// Only by a fault in rotnbook itself.
    pub fn review_page(&self, secret: &str) -> Result<String> {
        let path = self.positions_path.display().to_string();
        review_page(
            &self.pictures,
            &ReviewBook { path, file: &self.positions, secret: Some(secret) },
        )
    }

    /// The present `positions.toml`, in the form in which the review page asks for it.
    ///
    /// # Errors
    ///
    /// If that file cannot be read.
    pub fn answers(&self) -> Result<String> {
        answers::load(&self.positions_path)
    }

    /// Writes what the review page has posted into the book's `positions.toml`.
    ///
    /// # Errors
    ///
    /// If that is not valid, or the file has changed meanwhile or cannot be written.
    /// It is then left as it was.
    pub fn save_answers(&self, posted: &[u8]) -> Result<()> {
        answers::save(&self.positions_path, posted)
    }
}

fn originals_of(project: &Project) -> HashMap<usize, PathBuf> {
    // A link in its place could lead out of the book.
    let original = [ORIGINAL_PDF, ORIGINAL_PAGES]
        .map(|name| project.resources.home.join(name))
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok_and(|found| !found.is_symlink()));
    let is_printed = |path: &&Path| {
        let is_pdf = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("pdf"));
        is_pdf || is_page_picture(path) || path.is_dir()
    };
    let mut originals = HashMap::new();
    for (index, file) in project.files.iter().enumerate() {
        if let Some(path) = file.path().filter(is_printed).or(original.as_deref()) {
            originals.insert(index, path.to_owned());
        }
    }
    originals
}

/// Passes on all that it hears, and keeps the errors and warnings.
struct Listener<'a> {
    observer: &'a mut dyn Observer,
    heard: Vec<Diagnostic>,
}

impl Observer for Listener<'_> {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.code.severity() != Severity::Note {
            self.heard.push(diagnostic.clone());
        }
        self.observer.diagnostic(diagnostic);
    }

    fn progress(&mut self, done: u64, total: u64) {
        self.observer.progress(done, total);
    }
}

/// Drops the marked faults that the author has allowed, and adds the diagnostics that have no
/// place in the text.
fn reported_faults(marked: Vec<Fault>, diagnostics: Vec<Diagnostic>) -> Vec<Fault> {
    let mut unmatched: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, own) in diagnostics.iter().enumerate().rev() {
        unmatched
            .entry((own.file.clone(), own.line, own.column, own.code))
            .or_default()
            .push(index);
    }
    let mut in_text = Vec::new();
    for mut fault in marked {
        if let Some(code) = fault.code {
            let key = (fault.file.clone(), fault.line, fault.column, code);
            let Some(index) = unmatched.get_mut(&key).and_then(Vec::pop) else { continue };
            fault.message.clone_from(&diagnostics[index].message);
        }
        in_text.push(fault);
    }
    let mut rest: Vec<usize> = unmatched.into_values().flatten().collect();
    rest.sort_unstable();
    rest.into_iter().map(|index| Fault::of(&diagnostics[index])).chain(in_text).collect()
}
