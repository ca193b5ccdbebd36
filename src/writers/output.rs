//! Puts finished output in place. Until then the earlier output is untouched, and a file that we
//! did not make is never overwritten or removed.

use std::collections::BTreeSet;
use std::fs;

use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::replace::{TEMPORARY, temporaries_in};
use super::site::SITE_FOLDER;
use crate::error::{Doing, Error, ErrorKind, Result};

/// Lists the files in an output folder that are ours, one path a line.
const MANIFEST: &str = ".rotnbook";

/// What a build locks on systems that cannot lock the folder itself.
const LOCK: &str = ".rotnbook-lock";

/// Where in the staging folder the old site is while the new one takes its place.
const RETIRED: &str = "retired";

/// The paths from `folder` of the files that an earlier build made there.
pub(crate) fn own_files(folder: &Path) -> BTreeSet<String> {
    let is_inside = |name: &&str| {
        !name.is_empty()
            && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    };
    fs::read_to_string(folder.join(MANIFEST))
        .unwrap_or_default()
        .lines()
        .filter(is_inside)
        .map(str::to_owned)
        .collect()
}

/// An output folder, and a hidden one inside it in which the new output is made.
pub(crate) struct Output {
    folder: PathBuf,
    stage: TempDir,
    /// Last, so that it is held until the staging folder is gone.
    _lock: fs::File,
}

impl Output {
    /// Waits for any other build into `folder`, and clears away what an interrupted one has left.
    pub(crate) fn stage(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).doing("create the folder", folder)?;
        let lock = if cfg!(unix) {
            fs::File::open(folder)
        } else {
            fs::File::options().append(true).create(true).open(folder.join(LOCK))
        };
        let lock = lock.doing("write in", folder)?;
        // On a file system with no locks, a leftover cannot be told from work in progress.
        if lock.lock().is_ok() {
            for old in
                temporaries_in(folder).filter(|old| old.file_type().is_ok_and(|kind| kind.is_dir()))
            {
                if !folder.join(SITE_FOLDER).exists() {
                    let _ = fs::rename(old.path().join(RETIRED), folder.join(SITE_FOLDER));
                }
                let _ = fs::remove_dir_all(old.path());
            }
        }
        let stage = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .tempdir_in(folder)
            .doing("write in", folder)?;
        Ok(Self { folder: folder.to_owned(), stage, _lock: lock })
    }

    pub(crate) fn staging_folder(&self) -> &Path {
        self.stage.path()
    }

    /// Moves the files and folders called `names` into place. Earlier output of the same formats
    /// goes; that of other formats stays.
    pub(crate) fn commit(&self, names: &[String]) -> Result<()> {
        let old = own_files(&self.folder);
        let new = files_under(self.stage.path(), self.stage.path())?;
        let is_taken = |name: &&String| {
            !old.contains(*name) && self.folder.join(name).symlink_metadata().is_ok()
        };
        let folders: Vec<&String> = names.iter().filter(|name| !new.contains(*name)).collect();
        let is_no_folder = |name: &&String| {
            self.folder.join(name).symlink_metadata().is_ok_and(|found| !found.is_dir())
        };
        if let Some(name) = new.iter().find(is_taken).or(folders.iter().copied().find(is_no_folder))
        {
            let path = self.folder.join(name);
            return Err(Error::new(
                ErrorKind::Io,
                format!(
                    "{} was not made by rotnbook and is in the way; move it, or choose another output folder",
                    path.display()
                ),
            ));
        }
        for folder in &folders {
            self.carry_over(folder, &old)?;
        }
        // If we are stopped from here on, every file of either build is still known as ours.
        self.record(old.union(&new))?;
        let retired = self.stage.path().join(RETIRED);
        for name in names {
            let (staged, path) = (self.stage.path().join(name), self.folder.join(name));
            let is_swap = folders.contains(&name) && path.exists();
            if is_swap {
                fs::rename(&path, &retired).doing("replace", &path)?;
            }
            fs::rename(&staged, &path)
                .inspect_err(|_| drop(is_swap.then(|| fs::rename(&retired, &path))))
                .doing("replace", &path)?;
        }
        // Whatever this leaves goes with the staging folder, but on one thread.
        let old_pages: Vec<PathBuf> = WalkDir::new(&retired)
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .collect();
        old_pages.par_iter().for_each(|path| drop(fs::remove_file(path)));
        let is_replaced =
            |name: &&String| names.iter().any(|own| format_of(own) == format_of(name));
        for stale in old.difference(&new).filter(is_replaced).filter(|name| !name.contains('/')) {
            let path = self.folder.join(stale);
            fs::remove_file(&path)
                .or_else(|cause| if path.exists() { Err(cause) } else { Ok(()) })
                .doing("remove", &path)?;
        }
        self.record(old.difference(&new).filter(|name| !is_replaced(name)).chain(&new))
    }

    /// Gives the new `folder` whatever others have put into the old one.
    fn carry_over(&self, folder: &str, own: &BTreeSet<String>) -> Result<()> {
        let old = self.folder.join(folder);
        if !old.exists() {
            return Ok(());
        }
        for name in files_under(&old, &self.folder)?.difference(own) {
            let (from, to) = (self.folder.join(name), self.stage.path().join(name));
            fs::create_dir_all(to.parent().unwrap_or(&to)).doing("keep", &from)?;
            let copy = |_| {
                if from.is_dir() { fs::create_dir_all(&to) } else { fs::copy(&from, &to).map(drop) }
            };
            fs::hard_link(&from, &to).or_else(copy).doing("keep", &from)?;
        }
        Ok(())
    }

    fn record<'a>(&self, names: impl Iterator<Item = &'a String>) -> Result<()> {
        let (staged, path) = (self.stage.path().join(MANIFEST), self.folder.join(MANIFEST));
        let list: String = names
            .collect::<BTreeSet<_>>()
            .into_iter()
            .flat_map(|name| [name.as_str(), "\n"])
            .collect();
        fs::write(&staged, list).and_then(|()| fs::rename(&staged, &path)).doing("write", &path)
    }
}

/// The folder that a file is in, or the extension of one at the top.
fn format_of(name: &str) -> &str {
    name.split_once('/')
        .map_or_else(|| name.rsplit('.').next().unwrap_or(name), |(folder, _)| folder)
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
