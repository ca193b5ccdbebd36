//! A piece of the input that can be worked on by itself.

use std::sync::Arc;

use crate::book::Block;
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::document::Allowance;
use crate::follow::{GamesView, OutlineDiagram};
use crate::games::Conventions;
use crate::games::pgn::{self, PgnReader};
use crate::games::records::{Layout, Records};
use crate::passes::{self, NotationStyle, ReferenceTargets};
use crate::project::Project;
use crate::source::Sources;
use crate::span::SourceId;

/// The tokens of a text take half as much room again as the text. In a very long manuscript, the
/// sections after so many therefore wait without theirs, and find them again when their turn comes.
pub(super) const SECTIONS_WITH_TOKENS: usize = 24;

#[derive(Debug, Clone, Default)]
pub(crate) struct Section {
    pub(crate) blocks: Vec<Block>,
    /// About how many bytes it would take to type them.
    pub(super) size: usize,
    /// Their diagrams, until the follower has taken those.
    pub(super) diagrams: Vec<OutlineDiagram>,
    /// The top heading under which it starts, if that is in an earlier section.
    pub(crate) chapter: Option<String>,
    /// How its file writes its moves.
    pub(super) style: NotationStyle,
    pub(super) games: GamesView,
    /// What any manuscript may refer to in any other.
    pub(super) targets: Arc<ReferenceTargets>,
    pub(crate) allowances: Arc<[Allowance]>,
}

#[derive(Debug, Clone)]
pub(crate) enum UnitBody {
    /// A manuscript, or a section of a long one.
    Section(Section),
    /// Whole games, and the offset at which each ends.
    Games(Vec<usize>),
    /// With the caption of a record that has none.
    Records(Arc<Layout>, Option<String>),
    /// A book that was refused as a whole.
    Refused,
}

#[derive(Debug)]
pub(crate) struct Unit {
    /// The index of its file in the project, and its own among the units of that file.
    pub(crate) file: usize,
    pub(crate) index: usize,
    pub(crate) sources: Arc<Sources>,
    pub(crate) body: UnitBody,
    /// The number of its first game or record in its file.
    pub(crate) first_number: usize,
    pub(crate) conventions: Conventions,
    pub(crate) findings: Vec<Finding>,
    /// What went wrong while its file was turned into text.
    pub(crate) faults: Vec<Diagnostic>,
    /// How many bytes of the input it stands for.
    pub(crate) bytes: u64,
}

impl Unit {
    /// The first unit of a file.
    pub(super) fn new(
        file: usize,
        sources: Arc<Sources>,
        body: UnitBody,
        conventions: Conventions,
    ) -> Self {
        Self {
            file,
            index: 0,
            sources,
            body,
            first_number: 1,
            conventions,
            findings: Vec::new(),
            faults: Vec::new(),
            bytes: 0,
        }
    }

    /// Its records, if it is a part of a list of positions, and where their faults go.
    pub(crate) fn records(&mut self) -> Option<(Records<'_>, &mut Vec<Finding>)> {
        let UnitBody::Records(layout, caption) = &self.body else { return None };
        let (list, first_line) =
            (self.sources.excerpt(SourceId::FIRST), self.sources.first().first_line);
        Some((
            Records { list, first_line, layout, default_caption: caption.as_deref() },
            &mut self.findings,
        ))
    }

    /// Hands its blocks to `each`, a game at a time so that they stay in the processor's cache.
    pub(crate) fn read(&mut self, project: &Project, mut each: impl FnMut(Vec<Block>, GamesView)) {
        self.read_with_findings(project, |blocks, games, _| each(blocks, games));
    }

    /// The same, with what has been found wrong with those blocks.
    pub(crate) fn read_with_findings(
        &mut self,
        project: &Project,
        mut each: impl FnMut(Vec<Block>, GamesView, &[Finding]),
    ) {
        let mut earlier_findings = 0;
        let (conventions, first_number) = (self.conventions, self.first_number);
        let is_allowed = project.options.allow.contains(&Code::IllegalPosition);
        let is_collection = !matches!(self.body, UnitBody::Section(_));
        let mut title =
            (is_collection && self.index == 0).then_some(project.files[self.file].title.as_str());
        let mut each = |mut blocks: Vec<Block>, games: GamesView, findings: &[Finding]| {
            let title = title.take_if(|_| !blocks.is_empty());
            passes::finish_blocks(&mut blocks, title, if is_allowed { &[] } else { findings });
            each(blocks, games, findings.get(earlier_findings..).unwrap_or_default());
            earlier_findings = findings.len();
        };
        let mut finish = |mut blocks: Vec<Block>, findings: &mut Vec<Finding>| {
            let games = passes::finish_collection(&mut blocks, conventions, &project.men, findings);
            each(blocks, games, findings);
        };
        if let Some((records, findings)) = self.records() {
            return finish(
                records.blocks(Some(first_number), conventions.letters, findings),
                findings,
            );
        }
        match &mut self.body {
            UnitBody::Section(Section { blocks, style, games, targets, allowances, .. }) => {
                if self.index >= SECTIONS_WITH_TOKENS {
                    // Its findings are known from the first time.
                    passes::outline(blocks, conventions, *style, &mut Vec::new());
                }
                passes::finish_section(blocks, games, (targets, self.file), &mut self.findings);
                self.findings.retain(|finding| {
                    !allowances.iter().any(|own| own.covers(finding.code, finding.span))
                });
                each(std::mem::take(blocks), games.clone(), &self.findings);
            }
            UnitBody::Games(ends) => {
                let (text, mut start, mut number) =
                    (self.sources.excerpt(SourceId::FIRST), 0, first_number);
                for &end in ends.iter() {
                    let piece = text.slice(start..end);
                    let mut reader =
                        PgnReader { conventions, start: None, findings: &mut self.findings };
                    finish(reader.read_piece(piece, Some(number)), &mut self.findings);
                    number += usize::from(pgn::is_game(piece.text));
                    start = end;
                }
            }
            UnitBody::Records(..) | UnitBody::Refused => {}
        }
    }

    /// How many things its source shows that the book lacks.
    pub(crate) fn losses(&self) -> usize {
        let faults = self.faults.iter().filter(|fault| fault.code.is_loss());
        self.findings.iter().filter(|finding| finding.is_loss).count() + faults.count()
    }

    /// Everything that has been found wrong with it.
    pub(crate) fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = self.sources.locate(std::mem::take(&mut self.findings));
        diagnostics.append(&mut self.faults);
        diagnostics
    }
}
