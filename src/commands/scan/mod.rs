//! `scan`: reads the positions out of a book's pictures.

mod entries;
mod pictures;

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

pub(super) use entries::pieces;
pub(super) use pictures::to_review;

use super::results::emit;
use crate::diagnostic::Code;
use crate::error::Result;
use crate::passes::{POSITIONS_FILE, Positions};
use crate::pipeline::{Observer, Purpose, Report, Reporter, map_in_order, units};
use crate::project::{Options, Project, Scope};
use crate::source::toml_file::TomlFile;
use crate::writers::{FolderLock, ReviewBook, clear_leftovers, replace_file, review_page};

/// What [`scan`] does with the positions that it reads.
#[non_exhaustive]
pub enum Scanning<'a> {
    /// Writes them as entries in the format of `positions.toml`.
    Print(&'a mut dyn Write),
    /// Adds them to the book's `positions.toml`, keeping all that is there.
    Write,
}

/// What `scan` is there to mend, and so does not complain of.
const UNRELATED: [Code; 7] = [
    Code::PartOfBook,
    Code::PictureWithoutPosition,
    Code::UncheckedPosition,
    Code::DeadLink,
    Code::DroppedContent,
    Code::UnresolvedMove,
    Code::IllegalPosition,
];

/// Reads the pictures that have no position, and compares the others with theirs. With
/// [`Options::review`], it also writes a page on which to confirm or correct each reading.
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or the results cannot be written.
pub fn scan(
    paths: &[impl AsRef<Path>],
    scanning: Scanning<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Book)?;
    project.refuse_as_review()?;
    let positions = project.resources.home.join(POSITIONS_FILE);
    let is_writing = matches!(scanning, Scanning::Write);
    clear_leftovers(
        project.options.review.as_deref().into_iter().chain(is_writing.then_some(&*positions)),
    );
    let mut reporter = Reporter::for_project(&project, &UNRELATED, observer);
    let (mut reviewed, mut keys) = (Vec::new(), HashSet::new());
    let work = |unit| pictures::in_unit(unit, &project);
    map_in_order(
        &project.threads,
        units(&project, Purpose::Scan, reporter.observer)?,
        work,
        |(found, diagnostics, bytes)| {
            reviewed.extend(found.into_iter().filter(|picture| keys.insert(picture.key.clone())));
            reporter.report_all(&diagnostics);
            reporter.advance(bytes);
            Ok(())
        },
    )?;
    // Only now is it known which files the book includes.
    project.refuse_as_review()?;
    // Another scan may have added entries meanwhile, so the file is read again under a lock.
    let _lock = is_writing.then(|| FolderLock::wait_for(&project.resources.home)).transpose()?;
    let (stored, _) = Positions::load(&project.resources.home)?;
    let is_new = |key: &str| stored.get(key).is_none();
    let entries: Vec<String> =
        reviewed.iter().filter(|picture| is_new(&picture.key)).filter_map(entries::entry).collect();
    reporter.report.diagrams = entries.len();
    let entries = entries.concat();
    match scanning {
        Scanning::Print(out) => emit(out, entries.trim_start())?,
        Scanning::Write if entries.is_empty() => {}
        Scanning::Write => {
            entries::append(&positions, &entries)?;
            reporter.report.outputs.push(positions.clone());
        }
    }
    if let Some(path) = &project.options.review {
        let file = pieces(TomlFile::open(&positions)?.as_ref())?;
        let book = ReviewBook { path: positions.display().to_string(), file: &file, secret: None };
        let page = review_page(&reviewed, &book)?;
        replace_file(path, page.as_bytes())?;
        reporter.report.outputs.push(path.clone());
    }
    Ok(reporter.report)
}
