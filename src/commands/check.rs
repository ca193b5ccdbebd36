//! `check`: all that `build` would report.

use std::path::Path;

use super::report_file::write_report;
use super::totals::{Checked, Totals};
use crate::book::Block;
use crate::error::Result;
use crate::follow::GamesView;
use crate::pipeline::{Observer, Purpose, Report, Unit, map_in_order, units};
use crate::project::{Options, Project, Scope};
use crate::source::Sources;

/// Gives every diagnostic of a [`build`](crate::build), and writes nothing.
///
/// ```
/// let mut diagnostics = Vec::new();
/// let report = rotnbook::check(&["samples/book"], &rotnbook::Options::new(), &mut diagnostics)?;
/// assert!(report.is_success() && diagnostics.is_empty());
/// # Ok::<(), rotnbook::Error>(())
/// ```
///
/// # Errors
///
/// If an input is missing, or the settings are wrong.
pub fn check(
    paths: &[impl AsRef<Path>],
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    check_and_describe(paths, options, observer, |_, _, _| String::new(), |_| Ok(()))
}

/// Checks a book. `describe` runs on the workers, and `write` gets its words in the book's order.
pub(super) fn check_and_describe(
    paths: &[impl AsRef<Path>],
    options: &Options,
    observer: &mut dyn Observer,
    describe: fn(&[Block], &GamesView, &Sources) -> String,
    mut write: impl FnMut(&str) -> Result<()>,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Book)?;
    project.metadata()?;
    project.refuse_as_report()?;
    let units = units(&project, Purpose::Check, observer)?;
    let mut totals = Totals::new(&project, observer);
    let work = |unit: Unit| {
        let (sources, mut words) = (unit.sources.clone(), String::new());
        let checked = Checked::read(unit, &project, |blocks, games| {
            words.push_str(&describe(&blocks, &games, &sources))
        });
        (checked, words)
    };
    map_in_order(&project.threads, units, work, |(checked, words)| {
        totals.add(&checked);
        write(&words)
    })?;
    write_report(totals.into_report(), &project)
}
