//! `import`: any book becomes a manuscript that a person can correct.
//!
//! `draft` takes what each unit holds, `manuscript` writes the chapters and pictures, `settings`
//! the `rotnbook.toml`, and `folder` puts all of that in its place in one step.

mod draft;
mod folder;
mod manuscript;
mod remarks;
mod settings;

use std::path::Path;

use draft::Draft;
use folder::NewFolder;
use manuscript::ImportedBook;

use super::totals::Totals;
use crate::error::Result;
use crate::pipeline::{Observer, Purpose, Report, map_in_order, units};
use crate::project::{Options, Project, Scope};

/// Writes the book in `paths` into `folder` as a manuscript: `rotnbook.toml`, one Markdown file a
/// chapter, and the pictures. Building that folder gives the same book.
///
/// It gives the diagnostics of a [`build`](crate::build). Where that would write nothing, so does
/// this, and the report has no outputs.
///
/// ```
/// let scratch = tempfile::tempdir()?;
/// let folder = scratch.path().join("manuscript");
/// rotnbook::import(&["samples/book"], &folder, &rotnbook::Options::new(), &mut ())?;
/// assert!(folder.join("rotnbook.toml").is_file());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or `folder` holds anything already or cannot be
/// written. No part of the manuscript is then left behind.
pub fn import(
    paths: &[impl AsRef<Path>],
    folder: impl AsRef<Path>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Book)?;
    let metadata = project.metadata()?;
    let new_folder = NewFolder::stage(folder.as_ref())?;
    let units = units(&project, Purpose::Build, observer)?;
    let mut totals = Totals::new(&project, observer);
    let mut book = ImportedBook::new(&project, &new_folder);
    let work = |unit| Draft::of(unit, &project);
    map_in_order(&project.threads, units, work, |(checked, draft)| {
        totals.add(&checked);
        book.add(draft)
    })?;
    let makes_book = totals.makes_book(false)?;
    let mut report = totals.into_report();
    if makes_book {
        book.finish(&metadata)?;
        new_folder.commit()?;
        report.outputs.push(folder.as_ref().to_owned());
    }
    Ok(report)
}
