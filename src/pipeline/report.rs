//! What a command tells its caller, while it runs and when it has ended.

use std::path::PathBuf;

use super::coverage::Coverage;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::project::{File, Options, Project};

/// Hears from a command while it runs. A `Vec<Diagnostic>` collects the diagnostics, and `()`
/// ignores everything.
pub trait Observer {
    /// Called for each diagnostic that is not allowed, in the order of the input.
    fn diagnostic(&mut self, diagnostic: &Diagnostic);

    /// Called now and then with how much of the work is done, in no particular unit.
    fn progress(&mut self, _done: u64, _total: u64) {}
}

impl Observer for () {
    fn diagnostic(&mut self, _: &Diagnostic) {}
}

impl Observer for Vec<Diagnostic> {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.push(diagnostic.clone());
    }
}

/// What a command has done.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many files were read.
    pub files: usize,
    /// How many games and puzzles they hold.
    pub games: usize,
    /// How many diagrams were built, checked, converted, migrated or read from pictures.
    pub diagrams: usize,
    /// How many errors were reported.
    pub errors: usize,
    /// How many warnings were reported.
    pub warnings: usize,
    /// What was written; for a migration that does not write, the files that would change.
    pub outputs: Vec<PathBuf>,
    /// The book's root, for a command that has read a book.
    pub root: PathBuf,
    /// How good the book is. Only `build` and `check` count diagrams and moves here.
    pub coverage: Coverage,
    /// The same for each file that `build` or `check` has read,
    /// with its name as diagnostics give it.
    pub coverage_by_file: Vec<(String, Coverage)>,
    is_strict: bool,
}

impl Report {
    /// Whether there was no error and, in a strict run, no warning.
    pub fn is_success(&self) -> bool {
        self.errors == 0 && (self.warnings == 0 || !self.is_strict)
    }
}

/// Passes on the diagnostics that count, and counts them.
pub(crate) struct Reporter<'a> {
    pub(crate) observer: &'a mut dyn Observer,
    allowed: Vec<Code>,
    total_bytes: u64,
    done_bytes: u64,
    pub(crate) report: Report,
}

impl<'a> Reporter<'a> {
    /// `unrelated` are the kinds of diagnostic that do not concern the command.
    pub(crate) fn new(
        options: &Options,
        unrelated: &[Code],
        observer: &'a mut dyn Observer,
    ) -> Self {
        let report = Report { is_strict: options.is_strict(), ..Report::default() };
        Self {
            observer,
            allowed: [&options.allow, unrelated].concat(),
            total_bytes: 0,
            done_bytes: 0,
            report,
        }
    }

    pub(crate) fn for_project(
        project: &Project,
        unrelated: &[Code],
        observer: &'a mut dyn Observer,
    ) -> Self {
        let mut reporter = Self::new(&project.options, unrelated, observer);
        reporter.total_bytes = project.files.iter().map(File::size).sum();
        reporter.report.root = project.resources.access.root().to_owned();
        reporter.report.files = project.files.len();
        reporter.report_all(&project.diagnostics);
        reporter
    }

    pub(crate) fn report_all(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in
            diagnostics.iter().filter(|diagnostic| !self.allowed.contains(&diagnostic.code))
        {
            match diagnostic.code.severity() {
                Severity::Error => self.report.errors += 1,
                Severity::Warning => self.report.warnings += 1,
                Severity::Note => {}
            }
            *self.report.coverage.diagnostics.entry(diagnostic.code).or_default() += 1;
            self.observer.diagnostic(diagnostic);
        }
    }

    pub(crate) fn is_allowed(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    /// Notes that so many more bytes of the input have been dealt with.
    pub(crate) fn advance(&mut self, bytes: u64) {
        self.done_bytes += bytes;
        self.observer.progress(self.done_bytes, self.total_bytes.max(self.done_bytes));
    }
}
