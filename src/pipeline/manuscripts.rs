//! Takes one manuscript through its reader and the passes that need all of it.

use std::sync::Arc;

use super::collection::OpenFile;
use super::following::follow_alone;
use super::unit::{Section, Unit, UnitBody};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::document::Document;
use crate::games::{Conventions, pgn};
use crate::passes::{self, Context, Manuscript, NotationStyle};
use crate::progress::Progress;
use crate::project::{Kind, Project};
use crate::readers::{Markup, declared_encoding, read_markdown};

/// What there is of a file before any unit is made.
pub(super) enum Prepared {
    Manuscript(Box<Manuscript>, Conventions, Vec<Diagnostic>),
    /// Games or positions. A pipe can be opened only once, and so stays open.
    Collection(Option<Box<OpenFile>>),
    /// A book that is of no use in part.
    Refused(Diagnostic),
}

impl Prepared {
    pub(super) fn manuscript(&self) -> Option<(&Manuscript, Conventions)> {
        match self {
            Self::Manuscript(manuscript, conventions, _) => Some((manuscript, *conventions)),
            _ => None,
        }
    }
}

pub(super) fn prepare(project: &Project, index: usize, progress: &Progress) -> Prepared {
    let file = &project.files[index];
    let mut faults = Vec::new();
    let source = |text| file.source(text);
    let mut read_page = || {
        let mut lines = file.open().map_err(|fault| fault.diagnostic(&file.name))?;
        let text =
            lines.read_declared(declared_encoding).map_err(|fault| fault.diagnostic(&file.name))?;
        faults.extend(lines.encoding_diagnostic(&file.name));
        Markup::Html
            .read(source(text), &project.resources)
            .map_err(|fault| fault.on_line(&file.name, 1))
    };
    let on_file = |finding: Finding| finding.on_line(&file.name, 1);
    let document = match file.path().and_then(|path| Some((path, Kind::by_name(path)?))) {
        Some((path, Kind::Games | Kind::Records))
            if Kind::of(Some(path), &file.head()) == Kind::Misnamed =>
        {
            let message = "this file is a web page, whatever its name says, and is left out";
            let hint = "download the file itself again, or end its name with .html";
            faults.push(on_file(Finding::of_file(Code::UnreadableFile, message, hint)));
            Ok(Document::new(source(String::new()).into()))
        }
        Some((_, Kind::Games | Kind::Records)) => return Prepared::Collection(None),
        Some((path, Kind::Packaged(packaging))) => {
            file.read_package(packaging, path, &project.resources, progress).map_err(on_file)
        }
        Some((_, Kind::Manuscript(Markup::Html))) => read_page(),
        Some((_, Kind::Foreign(hint))) => {
            let message = "rotnbook does not read this format, so the file is left out";
            faults.push(on_file(Finding::of_file(Code::UnreadableFile, message, hint)));
            Ok(Document::new(source(String::new()).into()))
        }
        _ => {
            let mut open = OpenFile::new(file);
            let Kind::Manuscript(markup) = Kind::of(file.path(), &open.pending.text) else {
                let is_pipe = !file.path().is_some_and(|path| path.is_file());
                return Prepared::Collection(is_pipe.then(|| Box::new(open)));
            };
            open.fill_whole();
            faults = open.faults;
            open.pending.text.shrink_to_fit();
            markup.read(source(open.pending.text), &project.resources).map_err(on_file)
        }
    };
    match document {
        Ok(document) => {
            let conventions = project.conventions(&document.sample());
            let manuscript = passes::read_for_book(document, &context(project, index, conventions));
            Prepared::Manuscript(Box::new(manuscript), conventions, faults)
        }
        Err(fault) => Prepared::Refused(fault),
    }
}

pub(super) fn context(project: &Project, index: usize, conventions: Conventions) -> Context<'_> {
    Context {
        resources: &project.resources,
        positions: &project.positions,
        conventions,
        view: project.options.stated_view(),
        file: index,
        title: &project.files[index].title,
        book_language: (project.files.len() > 1).then(|| project.options.language_tag()),
    }
}

/// All of a Markdown or PGN file as one unit, with `text` in place of what the file holds.
pub(crate) fn whole_unit(project: &Project, index: usize, is_pgn: bool, text: String) -> Unit {
    let file = &project.files[index];
    let source = file.source(text);
    if is_pgn {
        let text = &source.text;
        let next_end = |&end: &usize| {
            if end >= text.len() {
                return None;
            }
            Some(end + pgn::game_end(&text[end..], true)?)
        };
        let body = UnitBody::Games(std::iter::successors(Some(0), next_end).skip(1).collect());
        let conventions = project.conventions(text);
        return Unit::new(index, Arc::new(source.into()), body, conventions);
    }
    let document = read_markdown(source, None);
    let conventions = project.conventions(&document.sample());
    let context = context(project, index, conventions);
    let mut manuscript = passes::read_document(document, &context);
    passes::complete_manuscript(&mut manuscript, &context);
    let Manuscript { blocks, sources, findings, allowances, .. } = manuscript;
    let style = NotationStyle::of(&blocks, conventions.letters);
    let body = UnitBody::Section(Section {
        blocks,
        style,
        allowances: allowances.into(),
        ..Section::default()
    });
    let mut unit = Unit { findings, ..Unit::new(index, Arc::new(sources), body, conventions) };
    follow_alone(&mut unit, project);
    unit
}
