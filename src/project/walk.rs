//! Which files make the book, and in what order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use walkdir::{DirEntry, WalkDir};

use super::kind::{Kind, extension, stem};
use super::settings::{SETTINGS_FILE, mdbook_source};
use super::summary::{self, Chapter, SUMMARY};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Result};
use crate::readers::{Markup, Packaging, is_own_page};
use crate::source::{Lines, ReadFault, display_name};

use crate::writers::own_files;

/// Whether a command is about the book as it is read, or about every source in a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Book,
    Tree,
    /// Only the settings, for a command that reads no file.
    Settings,
}

pub(super) struct Walker<'a> {
    pub(super) root: &'a Path,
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
            .find(|file| file.is_file());
        let is_root = path.canonicalize().is_ok_and(|path| path == self.root);
        let (chosen, chooser, folder) = match &summary {
            _ if self.scope == Scope::Tree => return Ok(self.found_in(path)),
            _ if is_root && !self.listed.is_empty() => {
                (self.listed_chapters()?, SETTINGS_FILE, path)
            }
            Some(summary) => (
                summary::read(summary, self.root, &mut self.diagnostics),
                SUMMARY,
                summary.parent().unwrap_or(path),
            ),
            None => return Ok(self.found_in(path)),
        };
        let kept: HashSet<PathBuf> = chosen
            .iter()
            .filter_map(|chapter| chapter.path.as_ref()?.canonicalize().ok())
            .collect();
        for left_out in self.files_in(folder) {
            let is_kept = left_out.ends_with(SUMMARY)
                || left_out.canonicalize().is_ok_and(|path| kept.contains(&path));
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
            let is_folder = path.metadata().doing("read the listed file", path)?.is_dir();
            chapters.append(&mut if is_folder {
                self.found_in(path)
            } else {
                vec![path.clone().into()]
            });
        }
        Ok(chapters)
    }

    fn skip(&mut self, path: &Path, cause: &str, hint: &str) {
        let finding =
            Finding::of_file(Code::SkippedFile, format!("this file is left out: {cause}"), hint);
        self.diagnostics.push(finding.on_line(&display_name(path), 1));
    }

    /// The files under `folder` in natural order, without hidden files or our own output.
    fn files_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut ours: HashSet<PathBuf> = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_wanted = entry.depth() == 0
                || !name.starts_with('.')
                    && name != "node_modules"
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

    /// The sources under `folder`. It may also hold what was made of them, and notes and tables.
    fn found_in(&mut self, folder: &Path) -> Vec<Chapter> {
        let mut files: Vec<(Option<Kind>, PathBuf)> =
            self.files_in(folder).into_iter().map(|path| (kind_in_folder(&path), path)).collect();
        let leads_out = |(_, path): &mut (_, PathBuf)| {
            path.is_symlink()
                && !path.canonicalize().is_ok_and(|target| target.starts_with(self.root))
        };
        for (kind, path) in files.extract_if(.., leads_out) {
            let message = "this link is left out: it leads outside the book's root";
            let finding =
                Finding::of_file(Code::OutsideRoot, message, "name it as an input, or set --root");
            self.diagnostics.extend(
                (kind.is_some() || is_text_or_table(&path))
                    .then(|| finding.on_line(&display_name(&path), 1)),
            );
        }
        let is_book = |path: &Path| {
            Kind::by_name(path).is_some_and(|kind| {
                matches!(kind, Kind::Games | Kind::Manuscript(Markup::Markdown))
            })
        };
        let has_book = files.iter().any(|(_, path)| is_book(path));
        // Files are read in the first of these classes that the folder has.
        let class = |(kind, path): &(Option<Kind>, PathBuf)| match kind {
            None => (extension(path) == "txt" && !has_book).then_some(0),
            Some(Kind::Foreign(_)) => Some(4),
            Some(Kind::Packaged(Packaging::Pdf)) => Some(3),
            Some(Kind::Packaged(Packaging::Word)) => Some(2),
            Some(kind) => Some(u8::from(kind.is_published())),
        };
        let best = files.iter().filter_map(class).min();
        let (read, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| best.is_some() && class(file) == best);
        for (kind, path) in
            others.into_iter().filter(|_| self.scope == Scope::Book).collect::<Vec<_>>()
        {
            const NAME_IT: &str = "name it as an input if it belongs to the book";
            match kind {
                Some(Kind::Foreign(hint)) => {
                    self.skip(&path, "rotnbook does not read its format", hint)
                }
                Some(_) => self.skip(
                    &path,
                    "the folder has other sources, of which it may be made",
                    NAME_IT,
                ),
                None if is_text_or_table(&path) => {
                    self.skip(&path, "it is no list of games or positions", NAME_IT)
                }
                None => {}
            }
        }
        read.into_iter().map(|(_, path)| path.into()).collect()
    }
}

fn is_text_or_table(path: &Path) -> bool {
    ["txt", "csv", "tsv"].contains(&extension(path).as_str())
}

/// What a file that nobody has named is for certain. A page that rotnbook made is nothing.
fn kind_in_folder(path: &Path) -> Option<Kind> {
    match Kind::by_name(path) {
        Some(Kind::Manuscript(Markup::Html)) if is_own_page(&Lines::head_of(path)) => None,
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
        plain.extend((!is_padding).then_some(symbol));
    }
    plain
}
