//! What reading a book has shown, for `check` and `build` alike.

use crate::book::{Block, Tally, walk_mut};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Error, Result};
use crate::follow::GamesView;
use crate::passes;
use crate::pipeline::{Coverage, Observer, Report, Reporter, Unit, UnitBody};
use crate::project::Project;

/// What reading one unit has shown.
pub(super) struct Checked {
    file: usize,
    diagnostics: Vec<Diagnostic>,
    pub(super) tally: Tally,
    bytes: u64,
    has_content: bool,
    is_refused: bool,
}

impl Checked {
    pub(super) fn read(
        unit: Unit,
        project: &Project,
        mut each: impl FnMut(Vec<Block>, GamesView),
    ) -> Self {
        Self::read_with_findings(unit, project, |blocks, games, _| each(blocks, games))
    }

    pub(super) fn read_with_findings(
        mut unit: Unit,
        project: &Project,
        mut each: impl FnMut(Vec<Block>, GamesView, &[Finding]),
    ) -> Self {
        let (mut tally, mut has_content) = (Tally::default(), false);
        unit.read_with_findings(project, |mut blocks, games, findings| {
            if let Some(levels) = project.options.variations {
                walk_mut(&mut blocks, &mut |block| {
                    if let Block::Game(game) = block {
                        game.keep_variations(levels);
                    }
                });
            }
            tally += passes::count(&blocks, &games);
            has_content |= !blocks.iter().all(Block::is_marker);
            each(blocks, games, findings);
        });
        tally.losses += unit.losses();
        let is_refused = matches!(unit.body, UnitBody::Refused);
        Self {
            file: unit.file,
            diagnostics: unit.diagnostics(),
            tally,
            bytes: unit.bytes,
            has_content,
            is_refused,
        }
    }
}

/// What reading the book has shown so far.
pub(super) struct Totals<'a> {
    reporter: Reporter<'a>,
    pub(super) tally: Tally,
    has_content: bool,
    /// Whether a whole book among the inputs could not be read.
    has_refusal: bool,
}

impl<'a> Totals<'a> {
    pub(super) fn new(project: &Project, observer: &'a mut dyn Observer) -> Self {
        let mut reporter = Reporter::for_project(project, &[], observer);
        reporter.report.coverage_by_file =
            project.files.iter().map(|file| (file.name.clone(), Coverage::default())).collect();
        Self { reporter, tally: Tally::default(), has_content: false, has_refusal: false }
    }

    pub(super) fn add(&mut self, checked: &Checked) {
        self.reporter.report_all(&checked.diagnostics);
        self.reporter.advance(checked.bytes);
        let reported: Vec<Code> = checked
            .diagnostics
            .iter()
            .map(|own| own.code)
            .filter(|&code| !self.reporter.is_allowed(code))
            .collect();
        let (_, of_file) = &mut self.reporter.report.coverage_by_file[checked.file];
        for code in reported {
            *of_file.diagnostics.entry(code).or_default() += 1;
        }
        of_file.add(&checked.tally);
        self.tally += checked.tally;
        self.has_content |= checked.has_content;
        self.has_refusal |= checked.is_refused;
    }

    /// Whether there is a book to write. Fails if there is none, and no diagnostic has said why.
    ///
    /// The sound parts of a book with a damaged file are worth having, but not in the place of an
    /// earlier edition that is whole.
    pub(super) fn makes_book(&self, replaces_edition: bool) -> Result<bool> {
        let is_whole = self.has_content && !(self.has_refusal && replaces_edition);
        if !is_whole && self.reporter.report.errors == 0 {
            return Err(Error::input("the input holds nothing to make a book of"));
        }
        Ok(is_whole)
    }

    pub(super) fn into_report(self) -> Report {
        let mut report = self.reporter.report;
        report.games = self.tally.games;
        report.diagrams = self.tally.diagrams;
        report.coverage.add(&self.tally);
        report
    }
}
