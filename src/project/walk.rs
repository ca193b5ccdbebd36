//! Which files make the book, and in what order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::Regex;
use walkdir::{DirEntry, WalkDir};

use super::kind::{Kind, extension, is_table, stem};
use super::settings::{SETTINGS_FILE, mdbook_source};
use super::strays::{is_stray_positions, stray_positions};
use super::summary::{self, Chapter, SUMMARY};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Result};
use crate::games::records::Layout;
use crate::pattern::pattern;
use crate::readers::{Markup, Packaging, is_draft, is_own_page, is_page_picture};
use crate::source::{Access, Lines, ReadFault, Refusal, display_name};

use crate::writers::own_files;

/// How Word starts the name of the file that it keeps beside an open document.
const LOCK_FILE_OF_WORD: &str = "~$";

/// Whether a command is about the book as it is read, or about every source in a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Book,
    Tree,
    /// Only the settings, for a command that reads no file.
    Settings,
}

pub(super) struct Walker<'a> {
    /// The canonical folder of the book's settings.
    pub(super) home: &'a Path,
    pub(super) access: &'a Access,
    pub(super) scope: Scope,
    pub(super) legacy: Option<&'static Encoding>,
    /// The files that `rotnbook.toml` lists.
    pub(super) listed: &'a [PathBuf],
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Walker<'_> {
    /// The files that the argument `path` stands for.
    pub(super) fn chapters(&mut self, path: &Path) -> Result<Vec<Chapter>> {
        if !path.metadata().doing("read", path)?.is_dir() {
            return Ok(vec![path.to_owned().into()]);
        }
        let summary = [Some(path.to_owned()), mdbook_source(path)]
            .into_iter()
            .flatten()
            .map(|folder| folder.join(SUMMARY))
            .find(|file| file.is_file() && self.may_read(file, path));
        let is_root = dunce::canonicalize(path).is_ok_and(|path| path == self.home);
        let (chosen, chooser, folder) = match &summary {
            _ if self.scope == Scope::Tree => return Ok(self.found_in(path)),
            _ if is_root && !self.listed.is_empty() => {
                (self.listed_chapters()?, SETTINGS_FILE, path)
            }
            Some(summary) => (
                summary::read(summary, self.access, &mut self.diagnostics),
                SUMMARY,
                summary.parent().unwrap_or(path),
            ),
            None => return Ok(self.found_in(path)),
        };
        let kept: HashSet<PathBuf> = chosen
            .iter()
            .filter_map(|chapter| dunce::canonicalize(chapter.path.as_ref()?).ok())
            .collect();
        for left_out in self.files_in(folder) {
            let is_kept = left_out.ends_with(SUMMARY)
                || dunce::canonicalize(&left_out).is_ok_and(|path| kept.contains(&path));
            if !is_kept && (kind_in_folder(&left_out).is_some() || is_text_or_table(&left_out)) {
                self.skip(
                    &left_out,
                    &format!("{chooser} does not list it"),
                    "list it there if it belongs to the book",
                );
            }
        }
        Ok(chosen)
    }

    fn listed_chapters(&mut self) -> Result<Vec<Chapter>> {
        let mut chapters = Vec::new();
        for path in self.listed {
            if let Err(refusal) = self.access.admit(path) {
                self.refuse(path, refusal);
                continue;
            }
            let is_folder = path.metadata().doing("read the listed file", path)?.is_dir();
            chapters.append(&mut if is_folder {
                self.found_in(path)
            } else {
                vec![path.clone().into()]
            });
        }
        Ok(chapters)
    }

    /// Whether a file that was found in `folder` may be read. A folder that the command line names
    /// may lie outside the root, but no link in it may lead anywhere else.
    fn may_read(&self, file: &Path, folder: &Path) -> bool {
        let in_folder = || Access::new(dunce::canonicalize(folder).unwrap_or_default()).admit(file);
        self.access.admit(file).or_else(|_| in_folder()).is_ok()
    }

    /// Removes the chapters whose front matter says that they are not to be published.
    pub(super) fn leave_out_drafts(&mut self, chapters: &mut Vec<Chapter>) {
        if self.scope != Scope::Book {
            return;
        }
        let is_draft = |chapter: &mut Chapter| {
            chapter.path.as_deref().is_some_and(|path| {
                let from_home = dunce::canonicalize(path).unwrap_or_default();
                let from_home = from_home.strip_prefix(self.home).unwrap_or(Path::new(""));
                let is_markdown = Kind::by_name(path) == Some(Kind::Manuscript(Markup::Markdown));
                from_home.iter().any(|name| name == "_drafts")
                    || is_markdown && path.is_file() && is_draft(&Lines::head_of(path))
            })
        };
        let drafts: Vec<Chapter> = chapters.extract_if(.., is_draft).collect();
        for path in drafts.iter().filter_map(|draft| draft.path.as_deref()) {
            let hint = "to see it, name it as the only input";
            self.leave_out(path, Code::PrivateContent, "it is a draft", hint);
        }
    }

    fn refuse(&mut self, path: &Path, refusal: Refusal) {
        self.leave_out(path, Code::OutsideRoot, &refusal.to_string(), refusal.hint());
    }

    fn skip(&mut self, path: &Path, cause: &str, hint: &str) {
        self.leave_out(path, Code::SkippedFile, cause, hint);
    }

    fn leave_out(&mut self, path: &Path, code: Code, cause: &str, hint: &str) {
        let finding = Finding::of_file(code, format!("this file is left out: {cause}"), hint);
        self.diagnostics.push(finding.on_line(&display_name(path), 1));
    }

    /// The files under `folder` in natural order, without hidden files or our own output.
    fn files_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut ours: HashSet<PathBuf> = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_wanted = entry.depth() == 0
                || !name.starts_with('.')
                    && !name.starts_with(LOCK_FILE_OF_WORD)
                    && name != "node_modules"
                    && !is_generators_folder(entry.path())
                    && !is_saved_page_folder(entry.path())
                    && !ours.contains(entry.path());
            if is_wanted && entry.file_type().is_dir() {
                ours.extend(
                    own_files(entry.path())
                        .iter()
                        .filter_map(|own| own.split('/').next())
                        .map(|own| entry.path().join(own)),
                );
            }
            is_wanted
        };
        let order = |one: &DirEntry, other: &DirEntry| {
            let [(one_is_later, one_stem), (other_is_later, other_stem)] =
                [one, other].map(|entry| {
                    let stem = stem(entry.path());
                    (
                        !["readme", "index", "_index"].contains(&stem.to_lowercase().as_str()),
                        without_padding(&stem),
                    )
                });
            one_is_later
                .cmp(&other_is_later)
                .then_with(|| natord::compare_ignore_case(&one_stem, &other_stem))
                .then_with(|| one.file_type().is_dir().cmp(&other.file_type().is_dir()))
                .then_with(|| one.file_name().cmp(other.file_name()))
        };
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).sort_by(order).into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if is_stray_positions(entry.path(), self.home) => {
                    self.diagnostics.push(stray_positions(entry.path(), self.home));
                }
                Ok(entry) if entry.path().is_file() => files.push(entry.into_path()),
                Ok(entry) if entry.path_is_symlink() => self.skip(
                    entry.path(),
                    "it is a link to a folder or to nothing",
                    "name its target as an input",
                ),
                Ok(_) => {}
                Err(cause) => {
                    let name = display_name(cause.path().unwrap_or(folder));
                    self.diagnostics.push(ReadFault::Io(cause.into()).diagnostic(&name));
                }
            }
        }
        files
    }

    /// Every file under `folder` that is in a format of chess books.
    fn found_in(&mut self, folder: &Path) -> Vec<Chapter> {
        let mut files = Vec::new();
        let mut has_pages = false;
        for path in self.files_in(folder) {
            has_pages |= is_page_picture(&path) && path.parent() == Some(folder);
            let kind = kind_in_folder(&path);
            if kind.is_none() && !is_text_or_table(&path) {
                continue;
            }
            if !path.is_symlink() || self.may_read(&path, folder) {
                files.push((kind, path));
            } else if let Err(refusal) = self.access.admit(&path) {
                self.refuse(&path, refusal);
            }
        }
        // Beside other sources, a text file is far more often a licence or a note than a chapter.
        let is_all_text = files
            .iter()
            .all(|(kind, _)| matches!(kind, None | Some(Kind::Records | Kind::Foreign(_))));
        let mut chapters = Vec::new();
        for (kind, path) in files {
            const NAME_IT: &str = "if it belongs to the book, list it under files in rotnbook.toml";
            let is_text = kind.is_none() && extension(&path) == "txt";
            match kind {
                None if is_text && is_all_text => chapters.push(path.into()),
                None | Some(Kind::Foreign(_)) if self.scope != Scope::Book => {}
                Some(Kind::Foreign(hint)) => {
                    self.leave_out(
                        &path,
                        Code::SkippedBook,
                        "rotnbook does not read its format",
                        hint,
                    );
                }
                Some(_) => chapters.push(path.into()),
                None if is_text && has_moves(&Lines::head_of(&path)) => {
                    let cause = "it is plain text beside other sources, though it has moves";
                    self.leave_out(&path, Code::SkippedBook, cause, NAME_IT);
                }
                None => self.skip(&path, "it is no list of games or positions", NAME_IT),
            }
        }
        // Pictures with no text to show them are the pages of a scan.
        if chapters.is_empty() && has_pages && self.scope == Scope::Book {
            chapters.push(folder.to_owned().into());
        }
        chapters
    }
}

/// Whether a text has a numbered move, such as `1. e4` or `1. P-K4`.
fn has_moves(text: &str) -> bool {
    static MOVE: LazyLock<Regex> =
        pattern!(r"[0-9]\. *(?:[A-Z]?x?[a-h][1-8](?-u:\b)|(?:Kt|[KQRBNP])\.? ?(?:-|to) ?[KQ])");
    MOVE.is_match(text)
}

/// Whether a folder holds the templates or the output of the site generator whose
/// settings are beside it.
fn is_generators_folder(path: &Path) -> bool {
    const GENERATORS: [(&[&str], &[&str]); 4] = [
        (&["_config.yml", "_quarto.yml"], &["_site", "_book", "_layouts", "_includes", "vendor"]),
        (
            &["hugo.toml", "hugo.yaml", "config.toml"],
            &["public", "layouts", "templates", "themes", "archetypes"],
        ),
        (&["mkdocs.yml"], &["site"]),
        (&["package.json"], &["build", "dist", "out", "_site"]),
    ];
    GENERATORS.iter().any(|(settings, folders)| {
        folders.iter().any(|folder| path.ends_with(folder))
            && settings.iter().any(|name| path.with_file_name(name).is_file())
    })
}

fn is_text_or_table(path: &Path) -> bool {
    extension(path) == "txt" || is_table(path)
}

/// What a file that nobody has named is for certain. A page that rotnbook made is nothing.
fn kind_in_folder(path: &Path) -> Option<Kind> {
    match Kind::by_name(path) {
        Some(Kind::Manuscript(Markup::Html)) if is_own_page(&Lines::head_of(path)) => None,
        Some(Kind::Packaged(Packaging::Pages)) => None,
        None if is_table(path) => {
            let head = Lines::head_of(path);
            (Layout::of(&head).is_table() || Layout::fits(&head)).then_some(Kind::Records)
        }
        None if is_text_or_table(path) || extension(path).is_empty() => {
            Kind::by_content(&Lines::head_of(path))
                .filter(|kind| matches!(kind, Kind::Games | Kind::Records))
        }
        kind => kind,
    }
}

/// A browser saves the frames and scripts of `a.html` in `a_files`.
fn is_saved_page_folder(path: &Path) -> bool {
    let page = path.to_str().and_then(|path| path.strip_suffix("_files"));
    page.is_some_and(|page| {
        ["html", "htm"].iter().any(|ending| Path::new(&format!("{page}.{ending}")).is_file())
    })
}

/// `name` without the zeros before its numbers, so that `02` sorts after `1`.
fn without_padding(name: &str) -> String {
    let mut plain = String::new();
    let mut symbols = name.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let is_padding = symbol == '0'
            && !plain.ends_with(|last: char| last.is_ascii_digit())
            && symbols.peek().is_some_and(char::is_ascii_digit);
        if !is_padding {
            plain.push(symbol);
        }
    }
    plain
}
