//! `migrate`: gives every diagram of a source tree its ROTN, and changes no other byte.

mod edits;

use std::io::Write;
use std::path::Path;

use super::results::{BOOK_ONLY, emit};
use crate::book::{self, Diagram, OriginKind, difference};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::Result;
use crate::pipeline::{Observer, Report, Reporter, Unit, map_in_order, whole_unit};
use crate::project::{File, Kind, Options, Project, Scope};
use crate::readers::Markup;
use crate::rotn;
use crate::source::{Edit, Original};
use crate::span::Span;
use crate::writers::{clean, clear_leftovers, replace_file};
use edits::Editor;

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

/// Adds ROTN to the diagrams of the Markdown and PGN in `paths`. With [`Options::describe`], it
/// adds their descriptions in words too. A second run changes nothing.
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
    mut migration: Migration<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Tree)?;
    let mut reporter = Reporter::for_project(&project, &BOOK_ONLY, observer);
    if matches!(migration, Migration::Write) {
        clear_leftovers(project.files.iter().filter_map(File::path));
    }
    let wants_diff = matches!(migration, Migration::Diff(_));
    let files = project.files.iter().enumerate().filter_map(|(index, file)| {
        Some(Migrator { project: &project, index, path: file.path()?, name: &file.name })
    });

    map_in_order(
        &project.options,
        files,
        |file| (file.plan(wants_diff), file),
        |(plan, file)| {
            reporter.report_all(&plan.diagnostics);
            reporter.advance(project.files[file.index].size());
            let Some(bytes) = plan.bytes else { return Ok(()) };
            match &mut migration {
                Migration::Diff(out) => emit(*out, &plan.diff)?,
                Migration::Check => {}
                Migration::Write => {
                    if let Err(error) = replace_file(file.path, &bytes) {
                        let finding = Finding::of_file(
                            Code::UnwritableFile,
                            error.to_string(),
                            "the file is as it was; make it writable and run again",
                        );
                        reporter.report_all(&[finding.on_line(file.name, 1)]);
                        return Ok(());
                    }
                }
            }
            reporter.report.diagrams += plan.diagrams;
            reporter.report.outputs.push(file.path.to_owned());
            Ok(())
        },
    )?;
    Ok(reporter.report)
}

#[derive(Default)]
struct Plan {
    /// The new file, if it differs.
    bytes: Option<Vec<u8>>,
    diff: String,
    diagrams: usize,
    diagnostics: Vec<Diagnostic>,
}

struct Migrator<'a> {
    project: &'a Project,
    index: usize,
    path: &'a Path,
    name: &'a str,
}

impl Migrator<'_> {
    fn plan(&self, wants_diff: bool) -> Plan {
        let only = |diagnostic| Plan { diagnostics: vec![diagnostic], ..Plan::default() };
        let passed_over = || {
            let message = "this file is left as it is: only Markdown and PGN are migrated";
            only(
                Finding::of_file(
                    Code::SkippedFile,
                    message,
                    "use rotnbook convert for its positions",
                )
                .on_line(self.name, 1),
            )
        };
        if Kind::by_name(self.path).is_some_and(Kind::is_published) {
            return passed_over();
        }
        let original = match Original::open(self.path, self.project.resources.legacy) {
            Ok(original) => original,
            Err(fault) => return only(fault.diagnostic(self.name)),
        };
        let text = original.text().to_owned();
        let kind = Kind::of(Some(self.path), &text);
        if !matches!(kind, Kind::Games | Kind::Manuscript(Markup::Markdown)) {
            return passed_over();
        }
        let (diagrams, mut unit) = self.read(kind, text);
        let (text, findings) = (&unit.sources.first().text, &mut unit.findings);
        let options = &self.project.options;
        let editor = Editor {
            text,
            is_pgn: kind == Kind::Games,
            dialect: options.dialect(),
            speaker: (options.describe == Some(true)).then_some(&self.project.speaker),
        };
        let mut wanted: Vec<(Edit, Span)> = Vec::new();
        for (index, diagram) in diagrams.iter().enumerate() {
            if is_to_migrate(diagram, diagrams.get(index + 1), editor.is_pgn, findings) {
                wanted.extend(editor.edit(diagram).map(|edit| (edit, diagram.at())));
            }
        }
        wanted.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
        let mut edits = Vec::new();
        // PGN comments cannot disturb what is around them, as Markdown can.
        let is_safe = |edits: &[Edit]| {
            editor.is_pgn
                || same_diagrams(&diagrams, &self.read(kind, Edit::applied(text, edits)).0)
        };
        keep_safe(&wanted, &mut edits, &is_safe, findings);

        let mut plan = Plan { diagrams: edits.len(), ..Plan::default() };
        if !edits.is_empty() {
            plan.diff = if wants_diff {
                self.diff(text, &Edit::applied(text, &edits))
            } else {
                String::new()
            };
            match original.edited(&edits) {
                Ok(bytes) => plan.bytes = Some(bytes),
                Err(fault) => return only(fault.diagnostic(self.name)),
            }
        }
        unit.faults.extend(original.encoding_diagnostic(self.name));
        Plan { diagnostics: unit.diagnostics(), ..plan }
    }

    fn read(&self, kind: Kind, text: String) -> (Vec<Diagram>, Unit) {
        let mut unit = whole_unit(self.project, self.index, kind == Kind::Games, text);
        let mut diagrams = Vec::new();
        unit.read(self.project, |blocks, _| {
            diagrams.extend(
                book::diagrams(&blocks)
                    .into_iter()
                    .filter(|diagram| kind != Kind::Games || !diagram.is_automatic)
                    .cloned(),
            );
        });
        (diagrams, unit)
    }

    fn diff(&self, old: &str, new: &str) -> String {
        clean(
            &similar::TextDiff::from_lines(old, new)
                .unified_diff()
                .header(self.name, self.name)
                .to_string(),
        )
    }
}

/// Reports a diagram that is left alone, unless the reason has been reported already.
fn is_to_migrate(
    diagram: &Diagram,
    next: Option<&Diagram>,
    is_pgn: bool,
    findings: &mut Vec<Finding>,
) -> bool {
    if diagram.origin(OriginKind::Rotn).is_some() {
        return true;
    }
    if let Some(lost) = diagram.position().and_then(rotn::cannot_hold) {
        let message = format!("this diagram is left as it is: ROTN cannot hold {lost}");
        findings.push(Finding::new(
            diagram.at(),
            Code::LossyRotn,
            message,
            "build reads it as it is; if a full FEN can be given, give it",
        ));
        return false;
    }
    let is_contradicted = |diagram: &Diagram| {
        findings
            .iter()
            .any(|finding| finding.code == Code::PositionMismatch && finding.span == diagram.at())
    };
    let is_bare_mark = !is_pgn && diagram.is_from_moves && diagram.picture.is_none();
    !diagram.provenance.is_unchecked()
        && !is_bare_mark
        && !next
            .is_some_and(|next| next.origin(OriginKind::Rotn).is_some() && is_contradicted(next))
}

fn same_diagrams(old: &[Diagram], new: &[Diagram]) -> bool {
    let mut pairs = old.iter().zip(new).filter_map(|(old, new)| old.position().zip(new.position()));
    old.len() == new.len() && pairs.all(|(old, new)| difference(old, new).is_none())
}

/// Adds to `kept` those of `wanted` with which the file still builds the same diagrams. Halving
/// finds the rare one that does not.
fn keep_safe(
    wanted: &[(Edit, Span)],
    kept: &mut Vec<Edit>,
    is_safe: &impl Fn(&[Edit]) -> bool,
    findings: &mut Vec<Finding>,
) {
    let before = kept.len();
    kept.extend(wanted.iter().map(|(edit, _)| edit.clone()));
    if wanted.is_empty()
        || kept.windows(2).all(|two| two[0].range.end <= two[1].range.start) && is_safe(kept)
    {
        return;
    }
    kept.truncate(before);
    if let [(_, at)] = wanted {
        let message =
            "this diagram is left as it is: ROTN beside it would not be read as the same diagram";
        return findings.push(Finding::new(
            *at,
            Code::LossyRotn,
            message,
            "put it in a paragraph or fence of its own",
        ));
    }
    let (first, second) = wanted.split_at(wanted.len() / 2);
    keep_safe(first, kept, is_safe, findings);
    keep_safe(second, kept, is_safe, findings);
}
