//! Puts finished output in place. Until then the earlier output is untouched. A build replaces
//! only files that were made for the same book, and that nobody has changed since.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::fingerprint::fingerprint;
use super::manifest::{BuiltBook, MANIFEST, Manifest};
use crate::error::{Doing, Error, ErrorKind, Result};
use crate::slug::book_stem;
use crate::source::{Access, digest, relative_name};
use crate::writers::replace::{FolderLock, TEMPORARY, temporaries_in};

/// The folder of the site. That of a second book has the book's name after this.
const SITE: &str = "html";

/// Where in the staging folder the old site is while the new one takes its place.
const RETIRED: &str = "retired";

/// An output folder, and a hidden one inside it in which the new output is made.
pub(crate) struct Output {
    folder: PathBuf,
    stage: TempDir,
    /// This book, with the files of its earlier builds.
    book: BuiltBook,
    other_books: Vec<BuiltBook>,
    /// Last, so that it is held until the staging folder is gone.
    _lock: FolderLock,
}

impl Output {
    /// Waits for any other build into `folder`, and clears away what an interrupted one has left.
    /// `inputs` are the canonical paths that tell this book from others.
    pub(crate) fn stage(folder: &Path, title: &str, inputs: &[PathBuf]) -> Result<Self> {
        fs::create_dir_all(folder).doing("create the folder", folder)?;
        let lock = FolderLock::wait_for(folder)?;
        // On a file system with no locks, a leftover cannot be told from work in progress.
        if lock.is_held() {
            clear_interrupted_builds(folder);
        }
        let here = dunce::canonicalize(folder).doing("write in", folder)?;
        let inputs = inputs.iter().map(|path| digest(relative_name(path, &here).as_bytes()));
        let mut book =
            BuiltBook { stem: book_stem(title), inputs: inputs.collect(), files: BTreeSet::new() };
        let (earlier, other_books): (Vec<_>, Vec<_>) =
            Manifest::read(folder).books.into_iter().partition(|other| other.is_same_as(&book));
        book.files = earlier.into_iter().flat_map(|earlier| earlier.files).collect();
        let stage = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .tempdir_in(folder)
            .doing("write in", folder)?;
        Ok(Self { folder: folder.to_owned(), stage, book, other_books, _lock: lock })
    }

    pub(crate) fn has_earlier_edition(&self) -> bool {
        !self.book.files.is_empty()
    }

    pub(crate) fn staging_folder(&self) -> &Path {
        self.stage.path()
    }

    /// What the book's files are named after: its title, or `title_2` if another book has that.
    pub(crate) fn file_stem(&self) -> String {
        let is_taken = |stem: &str| {
            is_device_name(stem)
                || self.other_books.iter().flat_map(BuiltBook::names).any(|name| {
                    let own = name.rsplit_once('.').map_or(name, |(own, _)| own);
                    own == stem || is_first_volume_of(own, stem)
                })
        };
        first_free(&self.book.stem, is_taken)
    }

    /// The name of the site's folder: `html`, or `html-title` if another book has that.
    pub(crate) fn site_folder(&self) -> String {
        let is_taken = |folder: &str| {
            self.other_books.iter().flat_map(BuiltBook::names).any(|name| top_of(name) == folder)
        };
        if is_taken(SITE) {
            first_free(&format!("{SITE}-{}", self.book.stem), is_taken)
        } else {
            SITE.to_owned()
        }
    }

    /// Moves the files and folders called `names` into place. The book's earlier output in the
    /// same formats goes, and that in other formats stays.
    pub(crate) fn commit(&self, names: &[String], access: &Access) -> Result<()> {
        let new = files_under(self.stage.path(), self.stage.path())?;
        let is_rebuilt = |name: &str| names.iter().any(|own| format_of(own) == format_of(name));
        let replaceable: BTreeSet<&str> = (self.book.files.par_iter())
            .filter(|(name, print)| {
                let path = self.folder.join(name);
                is_rebuilt(name)
                    && fingerprint(&path).as_ref() == Some(print)
                    && !access.has_opened(&path)
            })
            .map(|(name, _)| name.as_str())
            .collect();
        let folders: Vec<&String> = names.iter().filter(|name| !new.contains(*name)).collect();
        self.refuse_obstacles(&new, &folders, &replaceable, access)?;
        for folder in &folders {
            self.carry_over(folder, &replaceable)?;
        }
        let made: Vec<(String, String)> = (new.par_iter())
            .filter_map(|name| Some((name.clone(), fingerprint(&self.stage.path().join(name))?)))
            .collect();
        // If we are stopped from here on, every file of either build is still known as ours.
        self.record(self.book.files.iter().chain(&made))?;
        for name in names {
            self.move_into_place(name, folders.contains(&name))?;
        }
        for stale in replaceable.iter().filter(|name| !new.contains(**name)) {
            let path = self.folder.join(stale);
            if path.exists() {
                fs::remove_file(&path).doing("remove", &path)?;
            }
        }
        self.record(self.book.files.iter().filter(|(name, _)| !is_rebuilt(name)).chain(&made))
    }

    fn refuse_obstacles(
        &self,
        new: &BTreeSet<String>,
        folders: &[&String],
        replaceable: &BTreeSet<&str>,
        access: &Access,
    ) -> Result<()> {
        let found = |name: &str| self.folder.join(name).symlink_metadata().ok();
        let file =
            new.iter().find(|name| !replaceable.contains(name.as_str()) && found(name).is_some());
        let folder = folders.iter().find(|name| found(name).is_some_and(|own| !own.is_dir()));
        let Some(name) = file.or(folder.copied()) else { return Ok(()) };
        let path = self.folder.join(name);
        let cause = if access.has_opened(&path) {
            "is one of the inputs"
        } else if self.book.names().any(|own| own == name) {
            "has been changed since rotnbook made it"
        } else {
            "was not made by rotnbook for this book"
        };
        let remedy = "move it, or choose another output folder";
        let message = format!("{} {cause} and is in the way; {remedy}", path.display());
        Err(Error::new(ErrorKind::Io, message))
    }

    /// Gives the new `folder` whatever others have put into the old one.
    fn carry_over(&self, folder: &str, replaceable: &BTreeSet<&str>) -> Result<()> {
        let old = self.folder.join(folder);
        if !old.exists() {
            return Ok(());
        }
        for name in files_under(&old, &self.folder)? {
            if replaceable.contains(name.as_str()) {
                continue;
            }
            let (from, to) = (self.folder.join(&name), self.stage.path().join(&name));
            fs::create_dir_all(to.parent().unwrap_or(&to)).doing("keep", &from)?;
            let copy = |_| {
                if from.is_dir() { fs::create_dir_all(&to) } else { fs::copy(&from, &to).map(drop) }
            };
            fs::hard_link(&from, &to).or_else(copy).doing("keep", &from)?;
        }
        Ok(())
    }

    fn move_into_place(&self, name: &str, is_folder: bool) -> Result<()> {
        let (staged, path) = (self.stage.path().join(name), self.folder.join(name));
        if !is_folder || !path.exists() {
            return fs::rename(&staged, &path).doing("replace", &path);
        }
        let retired = self.stage.path().join(RETIRED).join(name);
        fs::create_dir_all(self.stage.path().join(RETIRED)).doing("replace", &path)?;
        match fs::rename(&path, &retired) {
            // Windows cannot rename a folder while a browser or a shell has anything in it open.
            Err(_) if cfg!(windows) => return self.move_file_by_file(name),
            renamed => renamed.doing("replace", &path)?,
        }
        if let Err(cause) = fs::rename(&staged, &path) {
            let _ = fs::rename(&retired, &path);
            return Err(cause).doing("replace", &path);
        }
        // Whatever this leaves goes with the staging folder, but on one thread.
        let old_pages: Vec<_> = WalkDir::new(&retired).into_iter().flatten().collect();
        old_pages.par_iter().for_each(|page| {
            let _ = fs::remove_file(page.path());
        });
        Ok(())
    }

    /// Moves the files of the staged `folder` into the old one. Stale files are removed afterwards.
    fn move_file_by_file(&self, folder: &str) -> Result<()> {
        for name in files_under(&self.stage.path().join(folder), self.stage.path())? {
            let (staged, path) = (self.stage.path().join(&name), self.folder.join(&name));
            // What `carry_over` has linked is in its place already.
            if staged.is_dir() || same_file::is_same_file(&staged, &path).unwrap_or(false) {
                continue;
            }
            fs::create_dir_all(path.parent().unwrap_or(&path)).doing("replace", &path)?;
            fs::rename(&staged, &path).doing("replace", &path)?;
        }
        Ok(())
    }

    fn record<'a>(&self, files: impl Iterator<Item = &'a (String, String)>) -> Result<()> {
        let (staged, path) = (self.stage.path().join(MANIFEST), self.folder.join(MANIFEST));
        let book = BuiltBook { files: files.cloned().collect(), ..self.book.clone() };
        let manifest = Manifest::new(self.other_books.iter().cloned().chain([book]).collect());
        let json = serde_json::to_string(&manifest).map_err(Error::internal)?;
        fs::write(&staged, json + "\n")
            .and_then(|()| fs::rename(&staged, &path))
            .doing("write", &path)
    }
}

/// Removes their staging folders, and puts back a site that one of them had moved aside.
fn clear_interrupted_builds(folder: &Path) {
    for stage in
        temporaries_in(folder).filter(|old| old.file_type().is_ok_and(|kind| kind.is_dir()))
    {
        for site in fs::read_dir(stage.path().join(RETIRED)).into_iter().flatten().flatten() {
            let place = folder.join(site.file_name());
            if !place.exists() {
                let _ = fs::rename(site.path(), place);
            }
        }
        let _ = fs::remove_dir_all(stage.path());
    }
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is not taken.
fn first_free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut number) = (name.to_owned(), 1);
    while is_taken(&free) {
        number += 1;
        free = format!("{name}_{number}");
    }
    free
}

/// Windows takes `nul.epub` for a device. Such names are avoided everywhere, as books get copied.
fn is_device_name(stem: &str) -> bool {
    let is_port =
        |port| stem.strip_prefix(port).is_some_and(|rest| matches!(rest.as_bytes(), [b'0'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&stem) || is_port("com") || is_port("lpt")
}

fn is_first_volume_of(name: &str, stem: &str) -> bool {
    let number = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-'));
    number.is_some_and(|number| number.parse() == Ok(1))
}

fn top_of(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// The ending of a file at the top, or else the site. The name of a site's folder has no dot.
fn format_of(name: &str) -> &str {
    top_of(name).rsplit_once('.').map_or(SITE, |(_, ending)| ending)
}

/// Every file and empty folder under `folder`, by its path from `base`.
fn files_under(folder: &Path, base: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.doing("list", folder)?;
        if !entry.file_type().is_dir()
            || entry.path().read_dir().is_ok_and(|mut inside| inside.next().is_none())
        {
            let parts = entry.path().strip_prefix(base).unwrap_or(entry.path()).iter();
            names.insert(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
        }
    }
    Ok(names)
}
