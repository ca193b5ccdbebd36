//! Collects the changes to one file, and keeps those after which it has the same diagrams.

use std::collections::HashSet;

use super::insertion::TypedText;
use super::to_fen::{self, Fate};
use super::to_rotn::Editor;
use crate::book::{self, Diagram, OriginKind, difference};
use crate::commands::migrate::plan::{FileJob, Goal, Plan, left_alone, stated_dialect};
use crate::diagnostic::{Code, Finding};
use crate::games::records::fen_start;
use crate::pipeline::{Unit, whole_unit};
use crate::project::Kind;
use crate::readers::Markup;
use crate::rotn;
use crate::source::{Edit, Excerpt, Original, lines_with_offsets};
use crate::span::{SourceId, Span};

/// The edits for one diagram, which are made all together or not at all.
#[derive(Clone)]
struct DiagramChange {
    edits: Vec<Edit>,
    at: Span,
}

pub(in crate::commands::migrate) fn plan(job: &FileJob<'_>) -> Plan {
    let original = match Original::open(job.path, job.project.resources.legacy) {
        Ok(original) => original,
        Err(fault) => return Plan::untouched(fault.diagnostic(job.name)),
    };
    let text = original.text();
    let is_pgn = match Kind::of(Some(job.path), text) {
        Kind::Games => true,
        Kind::Manuscript(Markup::Markdown) => false,
        _ => return job.passed_over(),
    };
    let file = TypedFile { job, source: TypedText { text, is_pgn } };
    let (diagrams, mut unit) = file.read(text.to_owned());
    unit.findings.retain(|finding| finding.code != Code::PictureWithoutPosition);
    let wanted = match job.goal {
        Goal::Rotn => {
            if !is_pgn {
                unit.findings.extend(front_matter_positions(unit.sources.excerpt(SourceId::FIRST)));
            }
            file.changes_to_rotn(&diagrams, &mut unit.findings)
        }
        Goal::Fen => file.changes_to_fen(&diagrams),
    };
    let mut kept = Vec::new();
    file.keep_safe(&wanted, &diagrams, &mut kept, &mut unit.findings);

    let mut plan = Plan { diagrams: kept.len(), ..Plan::default() };
    if let Some(edits) = in_order(&kept).filter(|edits| !edits.is_empty()) {
        plan.diff = job.diff(job.name, text, &Edit::applied(text, &edits));
        match original.edited(&edits) {
            Ok(bytes) => plan.bytes = Some(bytes),
            Err(fault) => return Plan::untouched(fault.diagnostic(job.name)),
        }
    }
    unit.faults.extend(original.encoding_diagnostic(job.name));
    Plan { diagnostics: unit.diagnostics(), ..plan }
}

struct TypedFile<'a> {
    job: &'a FileJob<'a>,
    source: TypedText<'a>,
}

impl TypedFile<'_> {
    /// Reads `text` in the place of what the file holds.
    fn read(&self, text: String) -> (Vec<Diagram>, Unit) {
        let (project, is_pgn) = (self.job.project, self.source.is_pgn);
        let mut unit = whole_unit(project, self.job.index, is_pgn, text);
        let mut diagrams = Vec::new();
        unit.read(project, |blocks, _| {
            let all = book::diagrams(&blocks).into_iter();
            diagrams.extend(all.filter(|diagram| !is_pgn || !diagram.is_automatic).cloned());
        });
        (diagrams, unit)
    }

    /// The diagrams that the file would have after `changes`, unless those overlap.
    fn diagrams_after(&self, changes: &[DiagramChange]) -> Option<Vec<Diagram>> {
        Some(self.read(Edit::applied(self.source.text, &in_order(changes)?)).0)
    }

    fn changes_to_rotn(
        &self,
        diagrams: &[Diagram],
        findings: &mut Vec<Finding>,
    ) -> Vec<DiagramChange> {
        let project = self.job.project;
        let editor = Editor {
            source: self.source,
            dialect: project.options.dialect(),
            translates: stated_dialect(&project.options).is_some(),
            speaker: project.options.adds_descriptions().then_some(&project.speaker),
        };
        let mut changes = Vec::new();
        for (index, diagram) in diagrams.iter().enumerate() {
            if is_to_migrate(diagram, diagrams.get(index + 1), self.source.is_pgn, findings) {
                changes.push(DiagramChange { edits: editor.edits(diagram), at: diagram.at() });
            }
        }
        changes.retain(|change| !change.edits.is_empty());
        changes
    }

    fn changes_to_fen(&self, diagrams: &[Diagram]) -> Vec<DiagramChange> {
        let with_rotn =
            Vec::from_iter(diagrams.iter().filter(|own| own.origin(OriginKind::Rotn).is_some()));
        let change = |diagram: &Diagram, fate| DiagramChange {
            edits: to_fen::edits(self.source, diagram, fate),
            at: diagram.at(),
        };
        // Only reading the file without its ROTN tells which pictures have a position of their own.
        let pictured = with_rotn.iter().filter(|diagram| diagram.picture.is_some());
        let removals = Vec::from_iter(pictured.map(|diagram| change(diagram, Fate::Removed)));
        let without = if removals.is_empty() { None } else { self.diagrams_after(&removals) };
        let self_sufficient: HashSet<_> =
            without.iter().flatten().filter_map(picture_and_board).collect();
        let fate = |diagram: &Diagram| {
            let mut kinds = diagram.origins.iter().map(|origin| origin.kind);
            let is_written = kinds.any(|kind| {
                !matches!(kind, OriginKind::Picture | OriginKind::Rotn | OriginKind::Description)
            });
            if is_written
                || picture_and_board(diagram).is_some_and(|own| self_sufficient.contains(&own))
            {
                Fate::Removed
            } else {
                Fate::Replaced
            }
        };
        let changes = with_rotn.iter().map(|diagram| change(diagram, fate(diagram)));
        changes.collect()
    }

    fn is_safe(&self, changes: &[DiagramChange], old: &[Diagram]) -> bool {
        // New comments cannot disturb what is around them in PGN, as new text can in Markdown.
        if self.source.is_pgn && self.job.goal == Goal::Rotn {
            return in_order(changes).is_some();
        }
        let Some(new) = self.diagrams_after(changes) else { return false };
        let is_same = |(old, new): (&Diagram, &Diagram)| {
            let positions = old.position().zip(new.position());
            positions.is_none_or(|(old, new)| difference(old, new).is_none())
                && (self.job.goal == Goal::Rotn || keeps_all_of(old, new))
        };
        old.len() == new.len() && old.iter().zip(&new).all(is_same)
    }

    /// Adds to `kept` those of `wanted` with which the file still has the `old` diagrams. Halving
    /// finds the rare one that does not.
    fn keep_safe(
        &self,
        wanted: &[DiagramChange],
        old: &[Diagram],
        kept: &mut Vec<DiagramChange>,
        findings: &mut Vec<Finding>,
    ) {
        let before = kept.len();
        kept.extend_from_slice(wanted);
        let has_edits = wanted.iter().all(|change| !change.edits.is_empty());
        if wanted.is_empty() || has_edits && self.is_safe(kept, old) {
            return;
        }
        kept.truncate(before);
        if let [change] = wanted {
            let (cause, hint) = match self.job.goal {
                Goal::Rotn => (
                    "ROTN beside it would not be read as the same diagram",
                    "put it in a paragraph or fence of its own",
                ),
                Goal::Fen => (
                    "a FEN here could not say all that its ROTN does",
                    "give its caption and viewpoint a place of their own, or keep the ROTN",
                ),
            };
            return findings.push(left_alone(change.at, cause, hint));
        }
        let (first, second) = wanted.split_at(wanted.len() / 2);
        self.keep_safe(first, old, kept, findings);
        self.keep_safe(second, old, kept, findings);
    }
}

/// All edits of `changes` in order, unless some overlap.
fn in_order(changes: &[DiagramChange]) -> Option<Vec<Edit>> {
    let mut edits = Vec::from_iter(changes.iter().flat_map(|change| change.edits.clone()));
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    edits.windows(2).all(|two| two[0].range.end <= two[1].range.start).then_some(edits)
}

fn picture_and_board(diagram: &Diagram) -> Option<(&str, &shakmaty::Board)> {
    let is_given = !diagram.provenance.is_unchecked();
    Some((diagram.picture.as_ref().filter(|_| is_given)?.key.as_str(), diagram.position()?.board()))
}

/// Whether `new` has lost nothing that the ROTN of `old` said beside its men.
fn keeps_all_of(old: &Diagram, new: &Diagram) -> bool {
    let turn = |diagram: &Diagram| diagram.position().map(|position| position.turn());
    let caption = new.caption.as_deref().unwrap_or_default();
    old.view == new.view
        && turn(old) == turn(new)
        && old.caption.as_ref().is_none_or(|own| rotn::says_the_same(caption, own))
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
        let hint = "build reads it as it is; if a full FEN can be given, give it";
        findings.push(left_alone(diagram.at(), &format!("ROTN cannot hold {lost}"), hint));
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

/// Reports each FEN in the front matter. A template may draw it, and no ROTN can stand there.
fn front_matter_positions(source: Excerpt<'_>) -> Vec<Finding> {
    let mut lines = lines_with_offsets(source.text).map(|(at, line)| (at, line.trim_end()));
    let Some((_, fence @ ("---" | "+++"))) = lines.next() else { return Vec::new() };
    let mut findings = Vec::new();
    for (at, line) in lines {
        if line == fence || line == "..." {
            return findings;
        }
        let is_pair = line.contains([':', '=']) || line.trim_start().starts_with(['-', '"']);
        if let Some(start) = fen_start(&line.replace(['\'', '=', '['], " ")).filter(|_| is_pair) {
            let hint = "if the page shows it, put the ROTN from rotnbook convert into the text or \
                the template";
            findings.push(left_alone(source.at(at + start), "it is in the front matter", hint));
        }
    }
    Vec::new()
}
