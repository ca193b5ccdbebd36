//! `check`: all that `build` would report.

use std::path::Path;

use super::report_file::write_report;
use super::totals::{Checked, Totals};
use crate::error::Result;
use crate::pipeline::{Observer, Purpose, Report, map_in_order, units};
use crate::project::{Options, Project, Scope};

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
    let project = Project::at(paths, options, Scope::Book)?;
    project.metadata()?;
    let units = units(&project, Purpose::Check, observer)?;
    let mut totals = Totals::new(&project, observer)?;
    let work = |unit| Checked::read(unit, &project, drop);
    map_in_order(&project.options, units, work, |checked| {
        totals.add(&checked);
        Ok(())
    })?;
    write_report(totals.into_report(), options)
}
