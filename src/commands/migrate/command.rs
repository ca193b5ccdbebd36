//! Plans each file on a worker, and shows or writes the changes in order.

use std::io::Write;
use std::path::Path;

use super::plan::{FileJob, Goal, Plan};
use super::{published, typed};
use crate::commands::results::{BOOK_ONLY, emit};
use crate::diagnostic::{Code, Finding};
use crate::error::Result;
use crate::pipeline::{Observer, Report, Reporter, map_in_order};
use crate::project::{File, Kind, Options, Project, Scope};
use crate::readers::{Markup, Packaging};
use crate::writers::{clear_leftovers, replace_file};

/// What [`migrate`] does with the changes that it works out.
#[non_exhaustive]
pub enum Migration<'a> {
    /// Writes them as a unified diff.
    Diff(&'a mut dyn Write),
    /// Only lists the files that would change, in [`Report::outputs`].
    Check,
    /// Replaces each file in one step.
    Write,
}

/// Adds ROTN to the diagrams of the Markdown, PGN, HTML and EPUB in `paths`. With
/// [`Options::describe`], it adds their descriptions in words too. With [`Options::rotn`], it also
/// changes the dialect of the blocks that are there. A second run changes nothing.
///
/// ```
/// use rotnbook::{Migration, Options};
///
/// let mut diff = Vec::new();
/// rotnbook::migrate(&["samples/book"], Migration::Diff(&mut diff), &Options::new(), &mut ())?;
/// assert!(String::from_utf8(diff)?.contains("+T:The Lucena position"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or the diff cannot be written. A file that
/// cannot be read or replaced is a diagnostic.
pub fn migrate(
    paths: &[impl AsRef<Path>],
    migration: Migration<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    run(paths, Goal::Rotn, migration, options, observer)
}

/// The way back from [`migrate`]. ROTN that stands beside another account of its position is
/// removed with its description. In Markdown, any other block becomes a FEN.
///
/// # Errors
///
/// As for [`migrate`].
pub fn migrate_to_fen(
    paths: &[impl AsRef<Path>],
    migration: Migration<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    run(paths, Goal::Fen, migration, options, observer)
}

fn run(
    paths: &[impl AsRef<Path>],
    goal: Goal,
    mut migration: Migration<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Tree)?;
    // A publisher must know which pictures get nothing.
    let is_unrelated = |&code: &Code| code != Code::PictureWithoutPosition;
    let unrelated = Vec::from_iter(BOOK_ONLY.into_iter().filter(is_unrelated));
    let mut reporter = Reporter::for_project(&project, &unrelated, observer);
    if matches!(migration, Migration::Write) {
        clear_leftovers(project.files.iter().filter_map(File::path));
    }
    let wants_diff = matches!(migration, Migration::Diff(_));
    let jobs = project.files.iter().enumerate().filter_map(|(index, file)| {
        let (path, name) = (file.path()?, file.name.as_str());
        Some(FileJob { project: &project, given: options, index, path, name, goal, wants_diff })
    });
    map_in_order(
        &project.threads,
        jobs,
        |job| (plan_for(&job), job),
        |(plan, job)| {
            let plan = plan?;
            reporter.report_all(&plan.diagnostics);
            reporter.advance(project.files[job.index].size());
            let Some(bytes) = plan.bytes else { return Ok(()) };
            match &mut migration {
                Migration::Diff(out) => emit(*out, &plan.diff)?,
                Migration::Check => {}
                Migration::Write => {
                    if let Err(error) = replace_file(job.path, &bytes) {
                        let hint = "the file is as it was; make it writable and run again";
                        let finding =
                            Finding::of_file(Code::UnwritableFile, error.to_string(), hint);
                        reporter.report_all(&[finding.on_line(job.name, 1)]);
                        return Ok(());
                    }
                }
            }
            reporter.report.diagrams += plan.diagrams;
            reporter.report.outputs.push(job.path.to_owned());
            Ok(())
        },
    )?;
    Ok(reporter.report)
}

fn plan_for(job: &FileJob<'_>) -> Result<Plan> {
    Ok(match Kind::by_name(job.path) {
        Some(Kind::Manuscript(Markup::Html)) => published::plan(job, false)?,
        Some(Kind::Packaged(Packaging::Epub)) => published::plan(job, true)?,
        Some(kind) if kind.is_published() => job.passed_over(),
        _ => typed::plan(job),
    })
}
