//! Where a book's settings are, and how far it may read.

use std::path::{Path, PathBuf};

use super::settings::{MDBOOK_FILE, SETTINGS_FILE};
use crate::error::{Doing, Result};
use crate::passes::POSITIONS_FILE;

/// All three are canonical.
pub(super) struct Folders {
    /// The innermost folder that holds all the inputs.
    pub(super) common: PathBuf,
    /// The folder of the settings and of `positions.toml`.
    pub(super) home: PathBuf,
    /// The folder outside which nothing is read. Only the command line makes it wider than `home`.
    pub(super) root: PathBuf,
}

impl Folders {
    pub(super) fn of(paths: &[&Path], given_root: Option<&Path>) -> Result<Self> {
        let common = common_folder(paths)?;
        let nearest = common.ancestors().find(|folder| has_settings(folder));
        let Some(given) = given_root else {
            let home = nearest.unwrap_or(&common).to_owned();
            return Ok(Self { root: home.clone(), home, common });
        };
        let root = dunce::canonicalize(given).doing("use as the root", given)?;
        let is_home = has_settings(&root) || root.join(POSITIONS_FILE).exists();
        let inner = nearest.filter(|folder| folder.starts_with(&root) && !is_home);
        Ok(Self { home: inner.unwrap_or(&root).to_owned(), root, common })
    }
}

/// A `positions.toml` alone may only be a download. At the top of a repository it marks a book.
pub(crate) fn has_settings(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    has(SETTINGS_FILE) || has(MDBOOK_FILE) || has(POSITIONS_FILE) && has(".git")
}

fn common_folder(paths: &[&Path]) -> Result<PathBuf> {
    let mut folders = Vec::new();
    for path in paths {
        let metadata = path.metadata().doing("read", path)?;
        let parent =
            path.parent().filter(|parent| metadata.is_file() && !parent.as_os_str().is_empty());
        let folder = if metadata.is_dir() { path } else { parent.unwrap_or(Path::new(".")) };
        folders.push(dunce::canonicalize(folder).doing("read", path)?);
    }
    let Some(first) = folders.first() else {
        return dunce::canonicalize(".").doing("read", Path::new("."));
    };
    let holds_all = |outer: &&Path| folders.iter().all(|folder| folder.starts_with(outer));
    Ok(first.ancestors().find(holds_all).unwrap_or(first).to_owned())
}
