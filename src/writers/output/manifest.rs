//! `.rotnbook`, which says which files of an output folder were made for which book.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::first_version;

pub(super) const MANIFEST: &str = ".rotnbook";
const VERSION: u32 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    pub(super) books: Vec<BuiltBook>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct BuiltBook {
    /// Its title as the name of a file.
    pub(super) stem: String,
    /// A digest of the way from the output folder to each input. Version 1 knows none.
    pub(super) inputs: BTreeSet<String>,
    /// The path and fingerprint of each file. While a file is being replaced, it has two entries.
    pub(super) files: BTreeSet<(String, String)>,
}

impl BuiltBook {
    /// A book stays the same book when it gets a new title, or when it gains or loses a file.
    pub(super) fn is_same_as(&self, new: &Self) -> bool {
        let shares_input = self.inputs.is_empty() || !self.inputs.is_disjoint(&new.inputs);
        self.inputs == new.inputs || self.stem == new.stem && shares_input
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| name.as_str())
    }
}

impl Manifest {
    pub(super) fn new(books: Vec<BuiltBook>) -> Self {
        Self { version: VERSION, books }
    }

    /// Without a list that can be read, no file is ours, and so none is replaced.
    pub(super) fn read(folder: &Path) -> Self {
        let path = folder.join(MANIFEST);
        let (Ok(text), Ok(time)) =
            (fs::read_to_string(&path), path.metadata().and_then(|found| found.modified()))
        else {
            return Self::new(Vec::new());
        };
        let mut books = match serde_json::from_str::<Self>(&text) {
            Ok(manifest) => manifest.books,
            Err(_) => first_version::files_by_stem(folder, &text, time)
                .into_iter()
                .map(|(stem, files)| BuiltBook {
                    stem,
                    inputs: BTreeSet::new(),
                    files: files.into_iter().collect(),
                })
                .collect(),
        };
        for book in &mut books {
            book.files.retain(|(name, _)| stays_inside(name));
        }
        Self::new(books)
    }
}

fn stays_inside(name: &str) -> bool {
    !name.is_empty()
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The paths from `folder` of the files that earlier builds made there.
pub(crate) fn own_files(folder: &Path) -> BTreeSet<String> {
    Manifest::read(folder).books.iter().flat_map(BuiltBook::names).map(str::to_owned).collect()
}
