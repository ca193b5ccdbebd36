//! Opens a book: finds its root, its settings and its files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;

use super::file::{File, Input, files_of};
use super::kind::stem;
use super::options::Options;
use super::root::{Folders, has_settings};
use super::settings::{self, SETTINGS_FILE};
use super::strays::{stray_positions_beside, unused_keys};
use super::threads::thread_pool;
use super::walk::{Scope, Walker};
use crate::chess::{Evidence, Letters};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::document::DocMetadata;
use crate::error::{Error, Result};
use crate::games::Conventions;
use crate::language::{detected_language, language_tag, primary_subtag};
use crate::passes::{POSITIONS_FILE, Positions, load_tables};
use crate::source::{Access, Lines, Resources, display_name};
use crate::speech::Speaker;

/// What the settings that `init` writes have in the place of an author.
const PLACEHOLDER_AUTHOR: &str = "Your Name";

#[derive(Debug)]
pub(crate) struct Project {
    /// The given options, filled in from the settings and then from the first file.
    pub(crate) options: Options,
    pub(crate) speaker: Speaker,
    /// The piece symbols whose meaning the options state.
    pub(crate) men: Vec<(char, shakmaty::Role)>,
    pub(crate) files: Vec<File>,
    pub(crate) resources: Resources,
    pub(crate) positions: Positions,
    /// The canonical paths that tell this book from others in its output folder.
    pub(crate) identity: Vec<PathBuf>,
    /// Whether the inputs are all of the book that the settings describe.
    is_whole: bool,
    /// What the first file says of the book. The options overrule it.
    pub(super) declared: DocMetadata,
    /// What was found wrong before any file was read.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The file or folder that the book is named after, failing a title.
    pub(super) name: PathBuf,
    /// Every stage uses the same threads, and so the memory that the stage before has freed.
    pub(crate) threads: rayon::ThreadPool,
    letters: OnceLock<Letters>,
}

impl Project {
    /// The book in `paths`, or in the current folder if there are none.
    pub(crate) fn at(paths: &[impl AsRef<Path>], options: &Options, scope: Scope) -> Result<Self> {
        let mut inputs: Vec<Input> =
            paths.iter().map(|path| Input::Path(path.as_ref().to_owned())).collect();
        if paths.is_empty() {
            inputs.push(Input::Path(".".into()));
        }
        Self::open(&inputs, options, scope)
    }

    pub(crate) fn open(inputs: &[Input], given: &Options, scope: Scope) -> Result<Self> {
        let paths: Vec<&Path> = inputs
            .iter()
            .filter_map(
                |input| if let Input::Path(path) = input { Some(path.as_path()) } else { None },
            )
            .collect();
        let Folders { common, home, root } = Folders::of(&paths, given.root.as_deref())?;
        let access = Access::new(root);
        let (settings, listed) = settings::load(&home)?;
        guard_settings(&settings, &home, &access)?;
        let threads = thread_pool(given.jobs.or(settings.jobs))?;
        if scope == Scope::Book {
            // The other threads have nothing to do until the first file has been looked at.
            threads.spawn(load_tables);
        }
        let (positions, diagnostics) =
            if scope == Scope::Settings { Default::default() } else { Positions::load(&home)? };
        let legacy = given.encoding.as_ref().or(settings.encoding.as_ref());
        let legacy = legacy.map(|label| encoding(label)).transpose()?;
        let listed = &listed;
        let mut walker =
            Walker { home: &home, access: &access, scope, legacy, listed, diagnostics };
        let files = files_of(inputs, &mut walker)?;
        let mut diagnostics = walker.diagnostics;

        let Some(first) = files.iter().find(|file| file.path().is_some()).or(files.first()) else {
            return Err(Error::input(format!(
                "there is no PDF, Word, EPUB, HTML, Markdown, PGN, text or list of positions in {}",
                common.display()
            )));
        };
        let mut resources = Resources::new(home, access, legacy, files.iter().map(File::path));
        let stated_language = given.language.as_ref().or(settings.language.as_ref());
        resources.language = stated_language.map(|tag| primary_subtag(tag).to_owned());
        let named: Vec<PathBuf> =
            paths.iter().filter_map(|path| dunce::canonicalize(path).ok()).collect();
        for stray in stray_positions_beside(&named, &resources.home) {
            if !diagnostics.contains(&stray) {
                diagnostics.push(stray);
            }
        }
        let has_metadata =
            settings.title.is_some() || settings.isbn.is_some() || !settings.authors.is_empty();
        let is_whole = named.contains(&resources.home)
            || scope == Scope::Book && has_settings(&resources.home) && {
                // This walk only lists the book's files, so nothing that it meets counts as read.
                let (home, access) =
                    (&resources.home, &Access::new(resources.access.root().to_owned()));
                let mut walker =
                    Walker { home, access, scope, legacy, listed, diagnostics: Vec::new() };
                is_whole_book(&resources, &mut walker)
            };
        if !is_whole && has_metadata {
            diagnostics.push(part_of_book(&first.name));
        }
        if scope == Scope::Book
            && is_whole
            && given.authors.is_empty()
            && settings.authors.iter().any(|name| name == PLACEHOLDER_AUTHOR)
        {
            diagnostics.push(placeholder_author(&resources.home.join(SETTINGS_FILE)));
        }
        let book_language = settings.language.clone();
        let has_language = book_language.is_some();
        let settings = if is_whole { settings } else { settings.without_metadata() };
        let allow = [&given.allow[..], &settings.allow].concat();
        let declared = first.metadata(&resources);
        // The heading of one chapter among many is not the title of the book.
        let is_front =
            files.len() == 1 || ["readme", "index"].iter().any(|name| first.stem.starts_with(name));
        let mut options = Options { allow, ..given.clone() }.or(settings).or(Options {
            title: declared.title.clone().filter(|_| is_front),
            authors: declared.authors.clone(),
            language: declared.language.as_deref().and_then(language_tag).or(book_language),
            ..Options::default()
        });
        // Word and PDF state the language of the computer that made them, whatever the text is in.
        let is_chosen = declared.language.is_some() && !first.has_default_language();
        if scope == Scope::Book && given.language.is_none() && !has_language && !is_chosen {
            let detected = detected_language(&first.prose(&resources));
            let is_other = |own: &&str| options.primary_language() != *own;
            options.language = detected.filter(is_other).map(str::to_owned).or(options.language);
        }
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
        let name = if let [only] = paths[..] {
            dunce::canonicalize(only).unwrap_or(common)
        } else {
            common
        };

        Ok(Self {
            identity: if is_whole { vec![resources.home.clone()] } else { named },
            is_whole,
            men: options.stated_men()?,
            threads,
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
        let notation = self.options.input_notation();
        let letters =
            || Evidence::of(head).decide(|| *self.letters.get_or_init(|| self.usual_letters()));
        Conventions::new(notation, self.options.diagram_places(), letters)
    }

    /// The piece letters of the book as a whole, for a file that gives no evidence of its own.
    fn usual_letters(&self) -> Letters {
        const FILES_ASKED: usize = 200;
        let mut evidence = Evidence::default();
        if self.files.len() > 1 {
            for file in self.files.iter().take(FILES_ASKED) {
                evidence.add(Evidence::of(&file.head()));
            }
        }
        evidence.decide(|| Letters::of_language(&self.options.primary_language()))
    }

    /// The keys of `positions.toml` that name no picture, once all manuscripts have been read.
    pub(crate) fn unused_positions(&self) -> Vec<Diagnostic> {
        unused_keys(&self.positions, &self.resources, self.is_whole)
    }

    /// Where a book goes if nothing says otherwise: beside its settings, or else right here.
    pub(crate) fn output_folder(&self) -> PathBuf {
        let has_settings = self.resources.home.join(SETTINGS_FILE).is_file();
        self.options.output.clone().unwrap_or_else(|| {
            if has_settings { self.resources.home.join("book") } else { "book".into() }
        })
    }
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::settings(format!(
            "\"{label}\" is not an encoding, such as windows-1251 or iso-8859-2"
        ))
    })
}

/// Notes the settings files as read, and refuses a stylesheet that the book may not read.
fn guard_settings(settings: &Options, home: &Path, access: &Access) -> Result<()> {
    for name in [SETTINGS_FILE, settings::MDBOOK_FILE, POSITIONS_FILE] {
        access.record(&home.join(name));
    }
    let Some(path) = &settings.stylesheet else { return Ok(()) };
    access.admit(path).map_err(|refusal| {
        let (name, hint) = (display_name(path), refusal.hint());
        Error::settings(format!("the stylesheet {name} cannot be used: {refusal}; {hint}"))
    })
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

/// Whether the files of a run are all of the book in the walker's home, and not just one chapter
/// or some other file that lies there. A README may be missing.
fn is_whole_book(resources: &Resources, walker: &mut Walker<'_>) -> bool {
    let Ok(mut chapters) = walker.chapters(walker.home) else { return false };
    walker.leave_out_drafts(&mut chapters);
    let is_read = |path: &Path| {
        dunce::canonicalize(path).is_ok_and(|path| resources.input_index(&path).is_some())
            || stem(path).eq_ignore_ascii_case("readme")
    };
    chapters.iter().filter_map(|chapter| chapter.path.as_deref()).all(is_read)
}

fn part_of_book(file: &str) -> Diagnostic {
    let message =
        "the inputs are not the whole book, so they do not get its title, authors or ISBN";
    let hint = "name no input to build the whole book, or list its files in rotnbook.toml";
    Finding::of_file(Code::PartOfBook, message, hint).on_line(file, 1)
}

fn placeholder_author(settings: &Path) -> Diagnostic {
    let text = Lines::read_file(settings).unwrap_or_default();
    let index =
        text.lines().position(|line| line.contains(PLACEHOLDER_AUTHOR) && !line.starts_with('#'));
    let message = format!("the book would be published as written by \"{PLACEHOLDER_AUTHOR}\"");
    Finding::of_file(
        Code::UnusedSetting,
        message,
        "put the real name in its place, or remove the line",
    )
    .on_line(&display_name(settings), index.unwrap_or(0) + 1)
}
