//! The files of a book.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use encoding_rs::Encoding;
use regex::Regex;

use super::kind::{self, Kind, title_of};
use super::summary::Chapter;
use super::walk::Walker;
use crate::diagnostic::Finding;
use crate::document::{DocMetadata, Document};
use crate::error::Result;
use crate::pattern::pattern;
use crate::progress::Progress;
use crate::readers::{Markup, Packaging, declared_encoding};
use crate::slug::file_stem;
use crate::source::{Lines, Location, ReadFault, Resources, Source, display_name};

/// Something to read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// The text itself: a FEN, a ROTN block, or anything that a file may hold.
    Text(String),
    /// Standard input.
    Stdin,
}

/// One file, or text that stands in for one.
#[derive(Debug)]
pub(crate) struct File {
    pub(crate) input: Input,
    /// Its name in diagnostics.
    pub(crate) name: String,
    /// What its pages are named after. No other file has the same.
    pub(crate) stem: String,
    pub(crate) depth: u8,
    /// Its heading, should it have none of its own.
    pub(crate) title: String,
    legacy: Option<&'static Encoding>,
    /// The whole file, if it had to be read for its metadata and has not yet been asked for.
    read_ahead: Mutex<Option<Document>>,
}

impl File {
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.input {
            Input::Path(path) => Some(path),
            Input::Text(_) | Input::Stdin => None,
        }
    }

    /// `text` as the content of this file.
    pub(crate) fn source(&self, text: String) -> Source {
        Source {
            location: self.path().map(|path| Location::File(path.to_owned())),
            ..Source::whole(self.name.as_str(), text)
        }
    }

    pub(crate) fn size(&self) -> u64 {
        self.path().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len())
    }

    pub(crate) fn open(&self) -> Result<Lines, ReadFault> {
        match &self.input {
            Input::Path(path) => Lines::open(path, self.legacy),
            Input::Text(text) => Lines::new(Box::new(std::io::Cursor::new(text.clone())), None),
            Input::Stdin => Lines::new(Box::new(std::io::stdin()), self.legacy),
        }
    }

    pub(crate) fn read_package(
        &self,
        packaging: Packaging,
        path: &Path,
        resources: &Resources,
        progress: &Progress,
    ) -> Result<Document, Finding> {
        self.replace_read_ahead(None)
            .map_or_else(|| packaging.read(path, &self.name, resources, progress), Ok)
    }

    fn replace_read_ahead(&self, document: Option<Document>) -> Option<Document> {
        std::mem::replace(
            &mut self.read_ahead.lock().unwrap_or_else(PoisonError::into_inner),
            document,
        )
    }

    /// The start of the file. A pipe has none, since it can be read only once.
    pub(crate) fn head(&self) -> String {
        self.path()
            .filter(|path| path.is_file())
            .and_then(|_| self.open().ok())
            .map(Lines::head)
            .unwrap_or_default()
    }

    pub(super) fn has_default_language(&self) -> bool {
        matches!(
            self.path().and_then(Kind::by_name),
            Some(Kind::Packaged(Packaging::Word | Packaging::Pdf | Packaging::Pages))
        )
    }

    /// Enough of a manuscript's text to tell its language.
    pub(super) fn prose(&self, resources: &Resources) -> String {
        static TAG: LazyLock<Regex> =
            pattern!(r"(?s)<(?:style|script).*?</(?:style|script)>|<[^>]*>");
        let head = self.head();
        match (Kind::of(self.path(), &head), self.path()) {
            (Kind::Packaged(packaging), Some(path)) => {
                let document =
                    self.read_package(packaging, path, resources, &Progress::default()).ok();
                let sample = document.as_ref().map(|document| document.sample().into_owned());
                self.replace_read_ahead(document);
                sample.unwrap_or_default()
            }
            (Kind::Manuscript(_), _) => TAG.replace_all(&head, " ").into_owned(),
            _ => String::new(),
        }
    }

    /// What it says about the book. Whatever is wrong with it is reported when it is really read.
    pub(super) fn metadata(&self, resources: &Resources) -> DocMetadata {
        let head = self.head();
        match (Kind::of(self.path(), &head), self.path().filter(|path| path.is_file())) {
            (Kind::Packaged(packaging), Some(path)) => {
                packaging.metadata(path).unwrap_or_else(|| {
                    let document =
                        self.read_package(packaging, path, resources, &Progress::default()).ok();
                    let metadata = document.as_ref().map(|document| document.metadata.clone());
                    self.replace_read_ahead(document);
                    metadata.unwrap_or_default()
                })
            }
            (Kind::Manuscript(Markup::Html), Some(_)) => {
                let page = self
                    .open()
                    .and_then(|mut lines| lines.read_declared(declared_encoding))
                    .unwrap_or_default();
                Markup::Html.metadata(&page[..page.floor_char_boundary(HEAD_BYTES)])
            }
            (Kind::Manuscript(markup), _) => markup.metadata(&head),
            _ => DocMetadata::default(),
        }
    }
}

/// A page's own styles may come before its title.
const HEAD_BYTES: usize = 256 << 10;

pub(super) fn files_of(inputs: &[Input], walker: &mut Walker<'_>) -> Result<Vec<File>> {
    let (mut files, legacy) = (Vec::new(), walker.legacy);
    let mut seen = HashSet::new();
    // Pages must not take the names of the site's and the EPUB's own, nor of Windows's devices.
    let mut stems: HashSet<String> =
        ["index", "nav", "con", "prn", "aux", "nul"].map(str::to_owned).into();
    let mut add = |input: Input, name: String, depth, title: Option<String>| {
        let wanted = file_stem(&kind::stem(Path::new(&name)), 40, "page");
        let stem = if stems.insert(wanted.clone()) {
            wanted
        } else {
            format!("{wanted}--{}", files.len() + 1)
        };
        files.push(File {
            title: title.unwrap_or_else(|| title_of(Path::new(&name))),
            input,
            name,
            stem,
            depth,
            legacy,
            read_ahead: Mutex::default(),
        });
    };
    for input in inputs {
        match input {
            Input::Path(path) => {
                // Whoever names one draft and nothing else wants to see it.
                let keeps_drafts = inputs.len() == 1 && !path.is_dir();
                let mut chapters = walker.chapters(path)?;
                if !keeps_drafts {
                    walker.leave_out_drafts(&mut chapters);
                }
                for Chapter { path, depth, title } in chapters {
                    match (path, title) {
                        (Some(path), title)
                            if seen.insert(
                                dunce::canonicalize(&path).unwrap_or_else(|_| path.clone()),
                            ) =>
                        {
                            walker.access.record(&path);
                            let name = display_name(&path);
                            add(Input::Path(path), name, depth, title);
                        }
                        (None, Some(title)) => {
                            add(Input::Text(format!("# {title}\n")), title, depth, None)
                        }
                        _ => {}
                    }
                }
            }
            Input::Text(_) => add(input.clone(), "argument".into(), 0, None),
            Input::Stdin => add(Input::Stdin, "standard input".into(), 0, None),
        }
    }
    Ok(files)
}
