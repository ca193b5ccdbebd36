//! Reads a page or an EPUB as `build` does, and puts the new file together.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::markup::AdditionStyle;
use super::package::{BookFacts, first_named, is_epub_2, metadata_edits, parse_xml};
use super::page::{PageEditor, is_in_chess_font};
use crate::book::{self, Diagram, Tally};
use crate::commands::migrate::plan::{FileJob, Goal, Plan, left_alone, stated_dialect};
use crate::diagnostic::{Code, Diagnostic, Finding, Place};
use crate::error::Result;
use crate::limits::{EDITED_BYTES, MANUSCRIPT_BYTES};
use crate::passes;
use crate::pattern::pattern;
use crate::pipeline::{Purpose, UnitBody, units};
use crate::project::{Project, Scope};
use crate::readers::declared_encoding;
use crate::rotn::{AdditionMark, additions_in};
use crate::source::zip_file::{ZipFile, entry_name};
use crate::source::{Edit, Location, Original, ReadFault, Source, Sources};
use crate::span::SourceId;

/// What does not concern a run that changes no move, and reads only one file of a site.
const UNRELATED: [Code; 3] = [Code::UnresolvedMove, Code::LearntNotation, Code::UnusedSetting];

pub(in crate::commands::migrate) fn plan(job: &FileJob<'_>, is_epub: bool) -> Result<Plan> {
    // Each file has its own language and its own games, but the root of the whole run.
    let options = job.given.clone().root(job.project.resources.access.root());
    let project = Project::at(&[job.path], &options, Scope::Book)?;
    let publication = match Publication::read(&project)? {
        Ok(publication) => publication,
        Err(diagnostics) => return Ok(Plan { diagnostics, ..Plan::default() }),
    };
    let migrator = Migrator { job, project: &project, publication: &publication };
    let mut diagnostics = publication.diagnostics.clone();
    if job.goal == Goal::Fen {
        diagnostics.clear();
    }
    Ok(match if is_epub { migrator.epub() } else { migrator.html() } {
        Ok(plan) => Plan { diagnostics: [diagnostics, plan.diagnostics].concat(), ..plan },
        Err(refusal) => Plan::untouched(refusal),
    })
}

/// What a build would make of a file.
struct Publication {
    sources: Arc<Sources>,
    diagrams: Vec<Diagram>,
    tally: Tally,
    diagnostics: Vec<Diagnostic>,
}

impl Publication {
    /// The inner error says why the file is refused as a whole.
    fn read(project: &Project) -> Result<Result<Self, Vec<Diagnostic>>> {
        let (mut sources, mut tally) = (None, Tally::default());
        let (mut diagrams, mut diagnostics) = (Vec::new(), Vec::new());
        for mut unit in units(project, Purpose::Check, &mut ())? {
            unit.read(project, |blocks, games| {
                tally += passes::count(&blocks, &games);
                diagrams.extend(book::diagrams(&blocks).into_iter().cloned());
            });
            tally.losses += unit.losses();
            diagnostics.append(&mut unit.diagnostics());
            if !matches!(unit.body, UnitBody::Refused) {
                sources = Some(unit.sources);
            }
        }
        diagnostics.retain(|own| !UNRELATED.contains(&own.code));
        Ok(match sources {
            Some(sources) => Ok(Self { sources, diagrams, tally, diagnostics }),
            None => Err(diagnostics),
        })
    }

    fn pages(&self) -> impl Iterator<Item = (SourceId, &Source)> {
        let ids = (0..self.sources.excerpts().count()).map(SourceId::new);
        ids.map(|id| (id, &self.sources[id]))
    }

    fn has_font_board(&self, diagram: &Diagram) -> bool {
        diagram
            .origins
            .iter()
            .any(|own| is_in_chess_font(own, &self.sources[own.span.source()].text))
    }

    /// The marks of all that earlier runs have added.
    fn marks(&self) -> Vec<AdditionMark> {
        self.pages().flat_map(|(_, page)| additions_in(&page.text)).map(|own| own.mark).collect()
    }
}

/// Its errors say why the file is left untouched.
struct Migrator<'a> {
    job: &'a FileJob<'a>,
    project: &'a Project,
    publication: &'a Publication,
}

impl Migrator<'_> {
    fn html(&self) -> Result<Plan, Diagnostic> {
        let (mut plan, changed) = self.changed_pages(false);
        if let Some((page, edits)) = changed.first() {
            let open = |named| {
                Original::open(self.job.path, named).map_err(|fault| fault.diagnostic(&page.name))
            };
            let declared = declared_encoding(page.text.as_bytes());
            let original = open(self.project.resources.legacy.or(declared))?;
            plan.bytes = Some(edited(&original, page, edits)?);
        }
        Ok(plan)
    }

    fn epub(&self) -> Result<Plan, Diagnostic> {
        let name = self.job.name;
        let archive = ZipFile::open(self.job.path).map_err(|fault| fault.on_line(name, 1))?;
        if archive.has("META-INF/signatures.xml") {
            let message = "this book is left as it is: it is signed, and any change would break \
                its signature";
            let finding = Finding::of_file(
                Code::UnwritableFile,
                message,
                "migrate the unsigned book, and sign the result",
            );
            return Err(finding.on_line(name, 1));
        }
        if self.project.files[0].size() > EDITED_BYTES as u64 {
            return Err(ReadFault::LongFile(EDITED_BYTES).diagnostic(name));
        }
        for (_, page) in self.publication.pages().filter(|(_, page)| !page.text.is_empty()) {
            parse_xml(&without_known_entities(&page.text))
                .map_err(|fault| ill_formed(&page.name, &fault))?;
        }
        let package_entry = self.package_entry(&archive)?;
        let package_name = format!("{name}/{package_entry}");
        let package = part(&archive, &package_entry, &package_name)?;
        let xml = parse_xml(package.text()).map_err(|fault| ill_formed(&package_name, &fault))?;

        let (mut plan, changed) = self.changed_pages(is_epub_2(&xml));
        let mut replaced = Vec::new();
        for (page, edits) in &changed {
            if let Some(Location::Entry(_, entry)) = &page.location {
                replaced.push((
                    entry.clone(),
                    edited(&part(&archive, entry, &page.name)?, page, edits)?,
                ));
            }
        }
        // The metadata of a book that has nothing of ours is the publisher's business alone.
        let has_ours = self.job.goal == Goal::Rotn && !self.publication.marks().is_empty();
        if has_ours || !replaced.is_empty() {
            let edits = metadata_edits(&xml, &self.facts(), self.project.speaker.pack);
            if !edits.is_empty() {
                let new = Edit::applied(package.text(), &edits);
                plan.diff += &self.job.diff(&package_name, package.text(), &new);
                let bytes =
                    package.edited(&edits).map_err(|fault| fault.diagnostic(&package_name))?;
                replaced.push((package_entry, bytes));
            }
        }
        if !replaced.is_empty() {
            let bytes = archive.with_replaced(&replaced);
            plan.bytes = Some(bytes.map_err(|cause| ReadFault::Io(cause).diagnostic(name))?);
        }
        Ok(plan)
    }

    fn package_entry(&self, archive: &ZipFile) -> Result<String, Diagnostic> {
        const CONTAINER: &str = "META-INF/container.xml";
        let name = format!("{}/{CONTAINER}", self.job.name);
        let container = part(archive, CONTAINER, &name)?;
        let xml = parse_xml(container.text()).map_err(|fault| ill_formed(&name, &fault))?;
        let written =
            first_named(xml.root(), "rootfile").and_then(|file| file.attribute("full-path"));
        Ok(written.and_then(|written| entry_name("", written)).unwrap_or_default())
    }

    /// Whether descriptions are asked for, or an earlier run has written them.
    fn is_described(&self) -> bool {
        self.project.options.adds_descriptions()
            || self.publication.marks().iter().any(|mark| mark.is_described)
    }

    fn style(&self, is_epub_2: bool) -> AdditionStyle<'_> {
        let Project { options, speaker, .. } = self.project;
        let mut attributes = String::from(" dir=\"ltr\"");
        if options.primary_language() != speaker.language {
            let name = if is_epub_2 { "xml:lang" } else { "lang" };
            attributes += &format!(" {name}=\"{}\"", speaker.language);
        }
        // The publisher's own rule for `.diagram` may well name the chess font.
        if self.publication.diagrams.iter().any(|own| self.publication.has_font_board(own)) {
            attributes += " style=\"font-family: serif\"";
        }
        let earlier = || self.publication.marks().first()?.dialect;
        let dialect = stated_dialect(options).or_else(earlier).unwrap_or(options.dialect());
        AdditionStyle { speaker, dialect, is_described: self.is_described(), attributes }
    }

    /// A plan that still lacks its bytes, and each page that changes with its edits.
    fn changed_pages(&self, is_epub_2: bool) -> (Plan, Vec<(&Source, Vec<Edit>)>) {
        let Publication { sources, diagrams, .. } = self.publication;
        let (style, is_adding) = (self.style(is_epub_2), self.job.goal == Goal::Rotn);
        let editor = PageEditor {
            style: is_adding.then_some(&style),
            stated_dialect: stated_dialect(&self.project.options),
            may_hide: !is_epub_2,
        };
        let (mut by_page, mut findings) = (BTreeMap::<SourceId, Vec<&Diagram>>::new(), Vec::new());
        for diagram in diagrams {
            match page_of(diagram, sources) {
                Some(page) => by_page.entry(page).or_default().push(diagram),
                None if is_adding && !diagram.is_automatic => {
                    let hint = "put its picture into a page of XHTML";
                    findings.push(left_alone(
                        diagram.at(),
                        "it is on no page that can hold text",
                        hint,
                    ));
                }
                None => {}
            }
        }
        let font_board = diagrams.iter().find(|own| self.publication.has_font_board(own));
        if is_epub_2
            && is_adding
            && let Some(board) = font_board
        {
            let message = "EPUB 2 cannot hide the letters of a chess font, so a screen reader \
                still reads them";
            findings.push(Finding::new(
                board.at(),
                Code::StrayText,
                message,
                "convert the book to EPUB 3, and migrate it again",
            ));
        }
        let (mut plan, mut changed) = (Plan::default(), Vec::new());
        for (id, page) in self.publication.pages() {
            let mut changes =
                editor.changes(&page.text, by_page.get(&id).map_or(&[], Vec::as_slice));
            findings.append(&mut changes.findings);
            if !changes.edits.is_empty() {
                plan.diagrams += changes.diagrams;
                plan.diff += &self.job.diff(
                    &page.name,
                    &page.text,
                    &Edit::applied(&page.text, &changes.edits),
                );
                changed.push((page, changes.edits));
            }
        }
        plan.diagnostics = sources.locate(findings);
        (plan, changed)
    }

    fn facts(&self) -> BookFacts {
        let Publication { sources, diagrams, tally, .. } = self.publication;
        let is_visual =
            |own: &Diagram| own.picture.is_some() || self.publication.has_font_board(own);
        let is_reached = |own: &Diagram| own.is_automatic || page_of(own, sources).is_some();
        BookFacts {
            tally: *tally,
            has_visual_diagrams: diagrams.iter().any(is_visual),
            has_rotn: self.job.goal == Goal::Rotn && diagrams.iter().all(is_reached),
            is_described: self.is_described(),
        }
    }
}

/// The page on which `diagram` ends. A picture in an EPUB's reading order is on none.
fn page_of(diagram: &Diagram, sources: &Sources) -> Option<SourceId> {
    let span = diagram.origins.last()?.span;
    (!span.is_nowhere() && !sources[span.source()].text.is_empty()).then(|| span.source())
}

/// An entry of `archive`, which diagnostics call `name`.
fn part(archive: &ZipFile, entry: &str, name: &str) -> Result<Original, Diagnostic> {
    let read = archive.read(entry, MANUSCRIPT_BYTES).and_then(|bytes| {
        let declared = declared_encoding(&bytes);
        Original::new(bytes, declared)
    });
    read.map_err(|cause| ReadFault::Io(cause).diagnostic(name))
}

/// The edits are for the text that was read earlier, and fit no other.
fn edited(original: &Original, page: &Source, edits: &[Edit]) -> Result<Vec<u8>, Diagnostic> {
    if original.text() != page.text {
        let cause = std::io::Error::other("it has changed while it was being read");
        return Err(ReadFault::Io(cause).diagnostic(&page.name));
    }
    original.edited(edits).map_err(|fault| fault.diagnostic(&page.name))
}

/// A page that names the DTD of XHTML may use `&nbsp;` and the like, which roxmltree does not know.
fn without_known_entities(page: &str) -> std::borrow::Cow<'_, str> {
    static ENTITY: LazyLock<Regex> = pattern!(r"&[A-Za-z][A-Za-z0-9]*;");
    if !page.contains("//DTD XHTML") {
        return page.into();
    }
    ENTITY.replace_all(page, |entity: &regex::Captures<'_>| "_".repeat(entity[0].len()))
}

fn ill_formed(name: &str, fault: &roxmltree::Error) -> Diagnostic {
    let message =
        format!("the book is left as it is, because this part is not well formed: {fault}");
    let place = Place {
        file: name.into(),
        line: fault.pos().row as usize,
        column: fault.pos().col as usize,
    };
    Finding::of_file(Code::UnreadableFile, message, "mend it, so that it passes EPUBCheck")
        .at(&place)
}
