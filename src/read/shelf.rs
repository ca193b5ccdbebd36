//! What a reader may know of the rest of the book.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::Positions;

#[derive(Debug)]
pub(crate) struct Shelf {
    /// The book's root, canonical.
    pub(crate) root: PathBuf,
    pub(crate) positions: Positions,
    /// The index of each input by its canonical path.
    inputs: HashMap<PathBuf, usize>,
    /// Every file under the root by its name in lower case, for Obsidian's links.
    by_name: OnceLock<HashMap<OsString, PathBuf>>,
}

impl Shelf {
    pub(crate) fn new<'a>(
        root: PathBuf,
        positions: Positions,
        inputs: impl Iterator<Item = Option<&'a Path>>,
    ) -> Self {
        let indexed = inputs
            .enumerate()
            .filter_map(|(index, path)| Some((path?.canonicalize().ok()?, index)));
        Self { root, positions, inputs: indexed.collect(), by_name: OnceLock::new() }
    }

    pub(super) fn input_index(&self, canonical: &Path) -> Option<usize> {
        self.inputs.get(canonical).copied()
    }

    /// The canonical path of what a file in `folder` means by `written`.
    pub(super) fn find(&self, folder: &Path, written: &str) -> Option<PathBuf> {
        let decoded =
            percent_encoding::percent_decode_str(written).decode_utf8_lossy().replace('\\', "/");
        // Site generators serve a path that starts with a slash from the root or from `static`.
        let relative = decoded.trim_start_matches('/');
        let from_root =
            ["", "static", "public"].map(|served| self.root.join(served).join(relative));
        let candidates = [folder.join(&decoded), folder.join(written)].into_iter();
        let mut candidates =
            candidates.chain(from_root.into_iter().filter(|_| decoded.starts_with('/')));
        candidates.find_map(|path| path.canonicalize().ok())
    }

    /// The canonical path of the file that Obsidian would take `name` for.
    pub(super) fn find_by_name(&self, name: &str) -> Option<PathBuf> {
        let by_name = self.by_name.get_or_init(|| {
            let is_visible = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let mut by_name = HashMap::new();
            for entry in WalkDir::new(&self.root)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_visible)
                .flatten()
            {
                by_name
                    .entry(entry.file_name().to_ascii_lowercase())
                    .or_insert_with(|| entry.into_path());
            }
            by_name
        });
        by_name.get(&Path::new(name).file_name()?.to_ascii_lowercase())?.canonicalize().ok()
    }

    /// A canonical path as it is written from the root, if it is under it.
    pub(crate) fn key_of(&self, canonical: &Path) -> Option<String> {
        let parts =
            canonical.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_string_lossy());
        Some(parts.collect::<Vec<_>>().join("/"))
    }
}
