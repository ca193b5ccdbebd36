//! A book as a whole: its root, its settings and its files.

mod kind;
mod metadata;
mod options;
mod settings;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::book::file_stem;
use crate::chess::{Evidence, Letters};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Error, Result};
use crate::read::{Diagrams, Notation, Positions, Reader, Shelf, Titling};
use crate::source::{Lines, ReadFault, display_name};
use crate::speech::Speaker;
use walk::Walker;

pub(crate) use kind::Kind;
pub(crate) use metadata::title_of;
pub use options::{Format, Options, Pictures};
pub(crate) use settings::SETTINGS_FILE;
pub(crate) use walk::Scope;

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
}

impl File {
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.input {
            Input::Path(path) => Some(path),
            Input::Text(_) | Input::Stdin => None,
        }
    }

    pub(crate) fn open(&self) -> Result<Lines, ReadFault> {
        match &self.input {
            Input::Path(path) => Lines::open(path),
            Input::Text(text) => Lines::new(Box::new(std::io::Cursor::new(text.clone()))),
            Input::Stdin => Lines::new(Box::new(std::io::stdin())),
        }
    }

    /// The start of the file. A pipe has none, since it can be read only once.
    fn head(&self) -> String {
        self.path().filter(|path| path.is_file()).map(Lines::head_of).unwrap_or_default()
    }
}

#[derive(Debug)]
pub(crate) struct Project {
    /// The given options, filled in from the settings and then from the first file.
    pub(crate) options: Options,
    pub(crate) speaker: Speaker,
    pub(crate) files: Vec<File>,
    pub(crate) shelf: Shelf,
    /// What was found wrong before any file was read.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The file or folder that the book is named after, failing a title.
    name: PathBuf,
    letters: OnceLock<Letters>,
}

impl Project {
    /// The book in `paths`, or in the current folder if there are none.
    pub(crate) fn at(paths: &[impl AsRef<Path>], options: &Options, scope: Scope) -> Result<Self> {
        let mut inputs: Vec<Input> =
            paths.iter().map(|path| Input::Path(path.as_ref().to_owned())).collect();
        inputs.extend(paths.is_empty().then(|| Input::Path(".".into())));
        Self::open(&inputs, options, scope)
    }

    pub(crate) fn open(inputs: &[Input], given: &Options, scope: Scope) -> Result<Self> {
        let paths: Vec<&Path> = inputs
            .iter()
            .filter_map(
                |input| if let Input::Path(path) = input { Some(path.as_path()) } else { None },
            )
            .collect();
        let (root, common) = find_root(&paths, given.root.as_deref())?;
        let (settings, listed) = settings::load(&root)?;
        let mut options =
            Options { allow: [&given.allow[..], &settings.allow].concat(), ..given.clone() }
                .or(settings);
        let (positions, diagnostics) = Positions::load(&root)?;
        let mut walker = Walker { root: &root, scope, listed: &listed, diagnostics };
        let files = files_of(inputs, &mut walker)?;
        let mut diagnostics = walker.diagnostics;

        let Some(first) = files.first() else {
            return Err(Error::input(format!(
                "there is no Markdown, PGN or list of positions in {}",
                common.display()
            )));
        };
        let head = first.head();
        if let Kind::Manuscript(markup) = Kind::of(first.path(), &head) {
            let Titling { title, authors, language, .. } = Titling::of(&head, markup);
            let language = language.filter(|tag| metadata::language_tag(tag).is_ok());
            // The heading of one chapter among many is not the title of the book.
            let is_front = files.len() == 1
                || ["readme", "index"].iter().any(|name| first.stem.starts_with(name));
            options = options.or(Options {
                title: title.filter(|_| is_front),
                authors,
                language,
                ..Options::default()
            });
        }
        options.language = options.language.as_deref().map(metadata::language_tag).transpose()?;
        let speaker = options.speaker()?;
        diagnostics.extend(
            missing_pack(&options, &speaker).map(|finding| finding.on_line(&first.name, 1)),
        );
        let name =
            if let [only] = paths[..] { only.canonicalize().unwrap_or(common) } else { common };
        let shelf = Shelf::new(root, positions, files.iter().map(File::path));
        Ok(Self { options, speaker, files, shelf, diagnostics, name, letters: OnceLock::new() })
    }

    /// A reader for the file that starts with `head`.
    pub(crate) fn reader(&self, head: &str) -> Reader {
        let notation = self.options.notation.unwrap_or(Notation::Auto);
        let letters =
            || Evidence::of(head).decide(|| *self.letters.get_or_init(|| self.usual_letters()));
        Reader::new(notation, self.options.diagrams.unwrap_or(Diagrams::Auto), letters)
    }

    /// The piece letters of the book as a whole, for a file that gives no evidence of its own.
    fn usual_letters(&self) -> Letters {
        const FILES_ASKED: usize = 200;
        let mut evidence = Evidence::default();
        for file in self.files.iter().take(FILES_ASKED).filter(|_| self.files.len() > 1) {
            evidence.add(Evidence::of(&file.head()));
        }
        evidence.decide(|| Letters::of_language(&self.options.primary_language()))
    }

    /// Where a book goes if nothing says otherwise: beside its settings, or else right here.
    pub(crate) fn output_folder(&self) -> PathBuf {
        let has_settings = self.shelf.root.join(SETTINGS_FILE).is_file();
        self.options.output.clone().unwrap_or_else(|| {
            if has_settings { self.shelf.root.join("book") } else { "book".into() }
        })
    }
}

fn missing_pack(options: &Options, speaker: &Speaker) -> Option<Finding> {
    let language = options.primary_language();
    let message = format!(
        "there is no language pack for {language}, so moves and positions are described in English"
    );
    (language != speaker.language).then(|| {
        Finding::new(
            0,
            Code::NoLanguagePack,
            message,
            "they are tagged as English, so that a screen reader can change its voice",
        )
    })
}

fn files_of(inputs: &[Input], walker: &mut Walker<'_>) -> Result<Vec<File>> {
    let mut files = Vec::new();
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
        });
    };
    for input in inputs {
        match input {
            Input::Path(path) => {
                for chapter in walker.chapters(path)? {
                    if seen.insert(
                        chapter.path.canonicalize().unwrap_or_else(|_| chapter.path.clone()),
                    ) {
                        add(
                            Input::Path(chapter.path.clone()),
                            display_name(&chapter.path),
                            chapter.depth,
                            chapter.title,
                        );
                    }
                }
            }
            Input::Text(_) => add(input.clone(), "argument".into(), 0, None),
            Input::Stdin => add(Input::Stdin, "standard input".into(), 0, None),
        }
    }
    Ok(files)
}

/// The book's root and the inputs' common folder, both canonical.
fn find_root(paths: &[&Path], given: Option<&Path>) -> Result<(PathBuf, PathBuf)> {
    let mut folders = Vec::new();
    for path in paths {
        let metadata = path.metadata().doing("read", path)?;
        let parent =
            path.parent().filter(|parent| metadata.is_file() && !parent.as_os_str().is_empty());
        let folder = if metadata.is_dir() { path } else { parent.unwrap_or(Path::new(".")) };
        folders.push(folder.canonicalize().doing("read", path)?);
    }
    let first = folders
        .first()
        .cloned()
        .map_or_else(|| Path::new(".").canonicalize().doing("read", Path::new(".")), Ok)?;
    let common = first
        .ancestors()
        .find(|ancestor| folders.iter().all(|folder| folder.starts_with(ancestor)))
        .unwrap_or(&first);
    let is_marked = |folder: &&Path| {
        [SETTINGS_FILE, settings::MDBOOK_FILE, ".git"].iter().any(|mark| folder.join(mark).exists())
    };
    let root = match given {
        Some(root) => root.canonicalize().doing("use as the root", root)?,
        None => common.ancestors().find(is_marked).unwrap_or(common).to_owned(),
    };
    Ok((root, common.to_owned()))
}
