//! Opens a book: finds its root, its settings and its files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;

use super::file::{File, Input, files_of};
use super::options::Options;
use super::settings::{self, SETTINGS_FILE};
use super::walk::{Scope, Walker};
use crate::chess::{Evidence, Letters};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::document::DocMetadata;
use crate::error::{Doing, Error, Result};
use crate::games::{Conventions, Diagrams, Notation};
use crate::language::language_tag;
use crate::passes::Positions;
use crate::source::Resources;
use crate::speech::Speaker;

#[derive(Debug)]
pub(crate) struct Project {
    /// The given options, filled in from the settings and then from the first file.
    pub(crate) options: Options,
    pub(crate) speaker: Speaker,
    pub(crate) files: Vec<File>,
    pub(crate) resources: Resources,
    pub(crate) positions: Positions,
    /// What the first file says of the book. The options overrule it.
    pub(super) declared: DocMetadata,
    /// What was found wrong before any file was read.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The file or folder that the book is named after, failing a title.
    pub(super) name: PathBuf,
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
        let mut options = Options {
            allow: [&given.allow[..], &settings.allow].concat(),
            omit_rotn: given.omit_rotn.or(given.rotn.map(|_| false)),
            ..given.clone()
        }
        .or(settings);
        let (positions, diagnostics) =
            if scope == Scope::Settings { Default::default() } else { Positions::load(&root)? };
        let legacy = options.encoding.as_deref().map(encoding).transpose()?;
        let mut walker = Walker { root: &root, scope, legacy, listed: &listed, diagnostics };
        let files = files_of(inputs, &mut walker)?;
        let mut diagnostics = walker.diagnostics;

        let Some(first) = files.iter().find(|file| file.path().is_some()).or(files.first()) else {
            return Err(Error::input(format!(
                "there is no PDF, Word, EPUB, HTML, Markdown, PGN, text or list of positions in {}",
                common.display()
            )));
        };
        let resources = Resources::new(root, legacy, files.iter().map(File::path));
        let declared = first.metadata(&resources);
        // The heading of one chapter among many is not the title of the book.
        let is_front =
            files.len() == 1 || ["readme", "index"].iter().any(|name| first.stem.starts_with(name));
        options = options.or(Options {
            title: declared.title.clone().filter(|_| is_front),
            authors: declared.authors.clone(),
            language: declared.language.as_deref().and_then(language_tag),
            ..Options::default()
        });
        let tag = |written: &str| {
            language_tag(written).ok_or_else(|| {
                Error::settings(format!(
                    "\"{written}\" is not a language tag, such as en, it or de-CH"
                ))
            })
        };
        options.language = options.language.as_deref().map(tag).transpose()?;
        let speaker = options.speaker()?;
        diagnostics.extend(
            missing_pack(&options, &speaker).map(|finding| finding.on_line(&first.name, 1)),
        );
        let name =
            if let [only] = paths[..] { only.canonicalize().unwrap_or(common) } else { common };

        Ok(Self {
            options,
            speaker,
            files,
            resources,
            positions,
            declared,
            diagnostics,
            name,
            letters: OnceLock::new(),
        })
    }

    /// How to read the chess in the file that starts with `head`.
    pub(crate) fn conventions(&self, head: &str) -> Conventions {
        let notation = self.options.notation.unwrap_or(Notation::Auto);
        let letters =
            || Evidence::of(head).decide(|| *self.letters.get_or_init(|| self.usual_letters()));
        Conventions::new(notation, self.options.diagrams.unwrap_or(Diagrams::Auto), letters)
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
        let has_settings = self.resources.root.join(SETTINGS_FILE).is_file();
        self.options.output.clone().unwrap_or_else(|| {
            if has_settings { self.resources.root.join("book") } else { "book".into() }
        })
    }
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    // UTF-16 is told by its content, and cannot be decoded a line at a time.
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding).ok_or_else(
        || {
            Error::settings(format!(
                "\"{label}\" is not an encoding, such as windows-1251 or iso-8859-2"
            ))
        },
    )
}

fn missing_pack(options: &Options, speaker: &Speaker) -> Option<Finding> {
    let language = options.primary_language();
    let message = format!(
        "there is no language pack for {language}, so moves and positions are described in English"
    );
    (language != speaker.language).then(|| {
        Finding::of_file(
            Code::NoLanguagePack,
            message,
            "they are tagged as English, so that a screen reader can change its voice",
        )
    })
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
