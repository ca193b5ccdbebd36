//! Finds what a manuscript refers to: pictures, stylesheets and the book's other files.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use data_url::DataUrl;
use encoding_rs::Encoding;
use walkdir::WalkDir;

use super::access::{Access, Refusal};
use super::asset::{Asset, digest};
use super::framing::Framing;
use super::location::{Location, relative_name};
use super::zip_file::entry_name;

/// Why a picture cannot go into the book.
#[derive(Debug)]
pub(crate) enum PictureFault {
    Missing,
    Refused(Refusal),
    /// Its key, and what is wrong with its bytes.
    Unusable(String, String),
}

#[derive(Debug)]
pub(crate) struct Resources {
    /// The canonical folder of the book's settings, from which pictures are named.
    pub(crate) home: PathBuf,
    pub(crate) access: Access,
    /// The encoding of whatever is not UTF-8, if the user has named one.
    pub(crate) legacy: Option<&'static Encoding>,
    /// The primary language of the book, if the user has stated it.
    pub(crate) language: Option<String>,
    /// The index of each input by its canonical path.
    inputs: HashMap<PathBuf, usize>,
    /// Every file under the root by its name in lower case, for Obsidian's links.
    by_name: OnceLock<HashMap<OsString, PathBuf>>,
}

impl Resources {
    pub(crate) fn new<'a>(
        home: PathBuf,
        access: Access,
        legacy: Option<&'static Encoding>,
        inputs: impl Iterator<Item = Option<&'a Path>>,
    ) -> Self {
        let indexed = inputs
            .enumerate()
            .filter_map(|(index, path)| Some((dunce::canonicalize(path?).ok()?, index)));
        Self {
            home,
            access,
            legacy,
            language: None,
            inputs: indexed.collect(),
            by_name: OnceLock::new(),
        }
    }

    pub(crate) fn input_index(&self, canonical: &Path) -> Option<usize> {
        self.inputs.get(canonical).copied()
    }

    /// Where the picture is that the source at `base` means by `written`. With `is_by_name`, a file
    /// of that name anywhere in the book will do.
    pub(crate) fn locate_picture(
        &self,
        base: Option<&Location>,
        written: &str,
        is_by_name: bool,
    ) -> Option<Location> {
        let path = written.split(['?', '#']).next().unwrap_or_default();
        self.locate(base, written)
            .or_else(|| is_by_name.then(|| self.find_by_name(path))?.map(Location::File))
    }

    /// The key and the content of a picture.
    pub(crate) fn picture(
        &self,
        location: Location,
        framing: Framing,
    ) -> Result<(String, Asset), PictureFault> {
        let key = self.key_of(&location).map_err(PictureFault::Refused)? + &framing.key_suffix();
        match Asset::new(location, &key, framing) {
            Ok(asset) => Ok((key, asset)),
            Err(cause) => Err(PictureFault::Unusable(key, cause)),
        }
    }

    /// What the source at `base` means by `written`, even if that is outside the root.
    pub(crate) fn locate(&self, base: Option<&Location>, written: &str) -> Option<Location> {
        if let Ok(data) = DataUrl::process(written) {
            return Some(Location::Data(data.decode_to_vec().ok()?.0.into()));
        }
        if let Some(Location::Entry(archive, base)) = base {
            let name = entry_name(base, written).filter(|name| archive.has(name))?;
            return Some(Location::Entry(archive.clone(), name));
        }
        self.find(base, written.split(['?', '#']).next()?).map(Location::File)
    }

    /// The canonical path of the file that the source at `base` means by `written`.
    pub(crate) fn find(&self, base: Option<&Location>, written: &str) -> Option<PathBuf> {
        let folder = match base {
            Some(Location::File(path)) => path.parent()?,
            Some(_) => return None,
            None => Path::new(""),
        };
        let decoded =
            percent_encoding::percent_decode_str(written).decode_utf8_lossy().replace('\\', "/");
        // Site generators serve a path that starts with a slash from the root or a folder
        // of their own.
        let relative = decoded.trim_start_matches('/');
        let served =
            ["", "static", "public", "content"].iter().filter(|_| decoded.starts_with('/'));
        let from_root = served.map(|served| self.home.join(served).join(relative));
        let as_written = (written != decoded).then(|| folder.join(written));
        let mut candidates = [folder.join(&decoded)].into_iter().chain(as_written).chain(from_root);
        // One system call shows that a file is missing. Resolving its path takes one per folder.
        candidates.find_map(|path| path.exists().then(|| dunce::canonicalize(&path).ok())?)
    }

    /// The canonical path of the file that Obsidian would take `name` for.
    pub(crate) fn find_by_name(&self, name: &str) -> Option<PathBuf> {
        let by_name = self.by_name.get_or_init(|| {
            let is_visible = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let mut by_name = HashMap::new();
            for entry in WalkDir::new(self.access.root())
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
        dunce::canonicalize(by_name.get(&Path::new(name).file_name()?.to_ascii_lowercase())?).ok()
    }

    /// The name of `location` in `positions.toml`, if the book may read it.
    pub(crate) fn key_of(&self, location: &Location) -> Result<String, Refusal> {
        Ok(match location {
            Location::File(path) => {
                self.access.admit(path)?;
                relative_name(path, &self.home)
            }
            Location::Entry(archive, name) => self.key_inside(&archive.path, name),
            Location::Drawn(drawing) => self.key_inside(&drawing.file, &drawing.name),
            Location::Data(bytes) => format!("data:{}", digest(bytes)),
        })
    }

    /// A book that the command line names outside the root goes by its own name.
    fn key_inside(&self, file: &Path, part: &str) -> String {
        let is_inside = file.starts_with(self.access.root());
        let from = if is_inside { &self.home } else { file.parent().unwrap_or(file) };
        match relative_name(file, from) {
            // A folder of scanned pages is the root of its own book.
            name if name.is_empty() => part.to_owned(),
            name => format!("{name}/{part}"),
        }
    }
}
