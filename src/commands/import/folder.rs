//! A folder that appears whole or not at all, and never in the place of anyone's work.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::{Doing, Error, ErrorKind, Result};

pub(super) struct NewFolder {
    target: PathBuf,
    /// A hidden folder on the same disk, which is removed when this is dropped.
    scratch: TempDir,
}

impl NewFolder {
    /// Fails unless `target` is absent or an empty folder.
    pub(super) fn stage(target: &Path) -> Result<Self> {
        refuse_unless_empty(target, None)?;
        let absolute = std::path::absolute(target).doing("create", target)?;
        let nearest = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(&absolute);
        let scratch = tempfile::Builder::new().prefix(".rotnbook-").tempdir_in(nearest);
        Ok(Self { target: target.to_owned(), scratch: scratch.doing("create", target)? })
    }

    /// Only its owner may read a temporary folder, so the real one is made inside it.
    fn staged(&self) -> PathBuf {
        self.scratch.path().join("manuscript")
    }

    /// Adds to the end of a file, which is made if need be.
    pub(super) fn append(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.staged().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::File::options().create(true).append(true).open(&path)?.write_all(bytes)
        };
        write().doing("write", &self.target.join(name))
    }

    pub(super) fn copy(&self, from: &Path, name: &str) -> Result<()> {
        // `fs::copy` would also copy the permissions, and many a download is read-only.
        let path = self.staged().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path)).doing("copy", from)?;
        let mut copy = fs::File::create(path).doing("copy", from)?;
        std::io::copy(&mut fs::File::open(from).doing("read", from)?, &mut copy)
            .doing("copy", from)?;
        Ok(())
    }

    pub(super) fn commit(self) -> Result<()> {
        let target = &self.target;
        // Reading a book takes long enough for someone to have put something there.
        refuse_unless_empty(target, Some(self.scratch.path()))?;
        if !target.exists() {
            if let Some(parent) = target.parent() {
                fs::create_dir_all(parent).doing("create", parent)?;
            }
            return fs::rename(self.staged(), target).doing("create", target);
        }
        // An empty folder is filled and not replaced, since it may be someone's current folder.
        for entry in fs::read_dir(self.staged()).doing("write in", target)? {
            let entry = entry.doing("write in", target)?;
            fs::rename(entry.path(), target.join(entry.file_name())).doing("write in", target)?;
        }
        Ok(())
    }
}

fn refuse_unless_empty(target: &Path, own: Option<&Path>) -> Result<()> {
    if target.symlink_metadata().is_err() {
        return Ok(());
    }
    let is_own = |entry: fs::DirEntry| own.and_then(Path::file_name) == Some(&entry.file_name());
    if fs::read_dir(target).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(is_own))) {
        return Ok(());
    }
    let message = format!(
        "{} exists already, and is left as it is; import into a new or empty folder",
        target.display()
    );
    Err(Error::new(ErrorKind::Io, message))
}
