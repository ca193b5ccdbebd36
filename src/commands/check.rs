//! `check`, and the part of `build` that is the same.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::book::{Block, Tally};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::pipeline::{Links, Observer, Report, Reporter, Splitter, Unit, map_in_order};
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
    let mut ledger = Ledger::new(&project, observer);
    let work = |mut unit: Unit| Checked::read(&mut unit, &project, drop);
    map_in_order(&project.options, Splitter::new(&project), work, |checked| {
        ledger.add(checked);
        Ok(())
    })?;
    Ok(ledger.close().0)
}

/// What reading one unit has shown.
pub(super) struct Checked {
    file: usize,
    diagnostics: Vec<Diagnostic>,
    links: Links,
    pub(super) tally: Tally,
    reached: u64,
}

impl Checked {
    pub(super) fn read(
        unit: &mut Unit,
        project: &Project,
        mut each: impl FnMut(Vec<Block>),
    ) -> Self {
        let mut tally = Tally::default();
        let links = unit.read(project, |blocks| {
            tally.count(&blocks);
            each(blocks);
        });
        Self {
            file: unit.file,
            diagnostics: unit.diagnostics(),
            links,
            tally,
            reached: unit.reached,
        }
    }
}

/// What reading the book has shown so far.
pub(super) struct Ledger<'a> {
    reporter: Reporter<'a>,
    tally: Tally,
    ids: HashMap<usize, HashSet<String>>,
    links: Vec<(usize, String, Diagnostic)>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(project: &Project, observer: &'a mut dyn Observer) -> Self {
        Self {
            reporter: Reporter::for_project(project, &[], observer),
            tally: Tally::default(),
            ids: HashMap::new(),
            links: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, checked: Checked) {
        self.reporter.report_all(&checked.diagnostics);
        self.reporter.reached(checked.reached);
        self.tally += checked.tally;
        self.ids.entry(checked.file).or_default().extend(checked.links.ids);
        self.links.extend(checked.links.outgoing);
    }

    /// Reports the links between files that lead nowhere, now that all files are known.
    pub(super) fn close(mut self) -> (Report, Tally) {
        let is_dead = |(file, id, _): &(usize, String, _)| {
            !self.ids.get(file).is_some_and(|ids| ids.contains(id))
        };
        let dead: Vec<Diagnostic> =
            self.links.into_iter().filter(is_dead).map(|(.., diagnostic)| diagnostic).collect();
        self.reporter.report_all(&dead);
        let mut report = self.reporter.report;
        (report.games, report.diagrams) = (self.tally.games, self.tally.diagrams);
        (report, self.tally)
    }
}
