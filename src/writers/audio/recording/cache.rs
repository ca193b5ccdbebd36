//! Clips that have been spoken before, one file each.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use uuid::Uuid;
use walkdir::WalkDir;

use crate::error::{Doing, Error, Result};

const FOLDER: &str = ".narration-cache";

/// Raise this whenever the same voice and text would give other bytes.
const REVISION: u32 = 1;

const DIGEST_LENGTH: usize = 32;

pub(super) fn digest(bytes: &[u8]) -> String {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, bytes).simple().to_string()
}

pub(super) struct Cache {
    folder: PathBuf,
    used: Mutex<HashSet<PathBuf>>,
}

impl Cache {
    pub(super) fn within(folder: &Path) -> Self {
        Self { folder: folder.join(FOLDER), used: Mutex::default() }
    }

    /// The clip for `key`, from `make` if it is absent or damaged.
    pub(super) fn clip(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let name = digest(format!("{REVISION}\n{key}").as_bytes());
        let folder = self.folder.join(&name[..2]);
        let path = folder.join(&name[2..]);
        self.used.lock().map_err(Error::internal)?.insert(path.clone());
        if let Some(clip) = load(&path) {
            return Ok(clip);
        }
        let clip = make()?;
        fs::create_dir_all(&folder).doing("create the folder", &folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder).doing("write in", &folder)?;
        file.write_all(&[digest(&clip).as_bytes(), &clip].concat()).doing("write", &path)?;
        // Windows refuses while another thread reads its own copy of the same clip.
        let _ = file.persist(&path);
        Ok(clip)
    }

    /// Removes every clip that has not been asked for.
    pub(super) fn drop_unused(&self) {
        let Ok(used) = self.used.lock() else { return };
        let entries = WalkDir::new(&self.folder).follow_root_links(false).min_depth(2).max_depth(2);
        for entry in entries.into_iter().flatten().filter(|entry| !used.contains(entry.path())) {
            // A clip that cannot be removed only takes room.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A file starts with the digest of the rest, which spares waiting for the disk after each one.
fn load(path: &Path) -> Option<Vec<u8>> {
    let bytes = path.is_file().then(|| fs::read(path))?.ok()?;
    let (expected, clip) = bytes.split_at_checked(DIGEST_LENGTH)?;
    (expected == digest(clip).as_bytes()).then(|| clip.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_is_made_once_unless_its_file_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::within(folder.path());
        let get = |key, made: &[u8]| cache.clip(key, || Ok(made.to_vec())).unwrap();
        assert_eq!(get("a", b"first"), b"first");
        assert_eq!(get("a", b"second"), b"first");
        let file = walkdir::WalkDir::new(folder.path()).into_iter().last().unwrap().unwrap();
        fs::write(file.path(), &fs::read(file.path()).unwrap()[..DIGEST_LENGTH + 2]).unwrap();
        assert_eq!(get("a", b"third"), b"third");
        assert_eq!(get("b", b"other"), b"other");
    }

    #[test]
    fn only_the_clips_of_the_last_build_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let build = |keys: &[&str], made: &[u8]| {
            let cache = Cache::within(folder.path());
            let clips = Vec::from_iter(
                keys.iter().map(|key| cache.clip(key, || Ok(made.to_vec())).unwrap()),
            );
            cache.drop_unused();
            clips.concat()
        };
        build(&["a", "b"], b"1");
        build(&["a"], b"2");
        assert_eq!(build(&["a", "b"], b"3"), b"13");
    }
}
