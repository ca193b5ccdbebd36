//! Replaces single files, and clears away what an interrupted run has left.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{Doing, Result};

/// Temporary files and folders have this, and six random letters or digits, for their name.
pub(super) const TEMPORARY: &str = ".rotnbook-";

/// Keeps other runs from writing in a folder until it is dropped.
pub(crate) struct FolderLock {
    _file: fs::File,
    is_held: bool,
}

impl FolderLock {
    pub(crate) fn wait_for(folder: &Path) -> Result<Self> {
        /// What is locked on systems that cannot lock the folder itself.
        const LOCK: &str = ".rotnbook-lock";
        let file = if cfg!(unix) {
            fs::File::open(folder)
        } else {
            fs::File::options().read(true).append(true).create(true).open(folder.join(LOCK))
        };
        let file = file.doing("write in", folder)?;
        Ok(Self { is_held: file.lock().is_ok(), _file: file })
    }

    /// Some file systems have no locks.
    pub(super) fn is_held(&self) -> bool {
        self.is_held
    }
}

/// Replaces or creates a file in one step, keeping its permissions. A link stays a link.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_file_if(path, |out| out.write_all(bytes).doing("write", path).map(|()| true))?;
    Ok(())
}

/// The same for content that is streamed. If `write` returns false, the old file stays.
pub(crate) fn replace_file_if(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<bool>,
) -> Result<bool> {
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return write(&mut fs::OpenOptions::new().write(true).open(path).doing("write", path)?);
    }
    if old.is_some() {
        // Renaming would replace even a file that the user may not write.
        fs::OpenOptions::new().write(true).open(&target).doing("write", path)?;
    }

    // Made by hand, as tempfile's own files can be read by their owner alone.
    let mut new = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder_of(path), |path| fs::File::create_new(path))
        .doing("write", path)?;
    // The lock tells other runs that it is no leftover. Some file systems have none.
    let _ = new.as_file().lock();
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions()).doing("write", path)?;
    }
    if !write(new.as_file_mut())? {
        return Ok(false);
    }
    new.as_file().sync_all().doing("write", path)?;
    new.persist(&target).doing("replace", path)?;
    Ok(true)
}

/// The folder in which `path` really is.
fn folder_of(path: &Path) -> PathBuf {
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
        .to_owned()
}

pub(super) fn temporaries_in(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| {
        let name = entry.file_name();
        let random = name.as_encoded_bytes().strip_prefix(TEMPORARY.as_bytes());
        random
            .is_some_and(|random| random.len() == 6 && random.iter().all(u8::is_ascii_alphanumeric))
    })
}

/// Removes the temporary files beside `paths` that no running command is writing.
pub(crate) fn clear_leftovers<'a>(paths: impl IntoIterator<Item = &'a Path>) {
    let folders: BTreeSet<PathBuf> = paths.into_iter().map(folder_of).collect();
    for entry in folders.iter().flat_map(|folder| temporaries_in(folder)) {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file && fs::File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            // What cannot be removed does no harm to this run.
            let _ = fs::remove_file(entry.path());
        }
    }
}
