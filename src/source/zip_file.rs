//! A zip archive that holds a book. Nothing in it is ever unpacked to the disk.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use percent_encoding::percent_decode_str;
use zip::{ZipArchive, ZipWriter};

use crate::diagnostic::{Code, Finding, quoted};
use crate::error::in_words;
use crate::limits::{ARCHIVE_ENTRIES, EXPANSION_RATIO, FREE_EXPANSION_BYTES};

#[derive(Debug)]
pub(crate) struct ZipFile {
    /// Canonical.
    pub(crate) path: PathBuf,
    entries: Mutex<ZipArchive<BufReader<File>>>,
    by_lower_name: HashMap<String, usize>,
}

impl ZipFile {
    pub(crate) fn open(path: &Path) -> Result<Self, Finding> {
        let unreadable = |cause: io::Error| {
            let message = format!("this file cannot be read: {}", in_words(&cause));
            Finding::of_file(Code::UnreadableFile, message, "check that you may read it")
        };
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let not_zip = |_| damaged("it is not a whole zip archive");
        let mut entries = ZipArchive::new(BufReader::new(file)).map_err(not_zip)?;
        if entries.len() > ARCHIVE_ENTRIES {
            return Err(too_large(&format!("has more than {ARCHIVE_ENTRIES} files")));
        }
        let (mut expanded, mut by_lower_name) = (0_u64, HashMap::new());
        for index in 0..entries.len() {
            let entry = entries.by_index_raw(index).map_err(not_zip)?;
            if entry.enclosed_name().is_none() {
                return Err(leads_outside(&entry.name().map_err(not_zip)?));
            }
            by_lower_name.insert(entry.name().map_err(not_zip)?.to_lowercase(), index);
            expanded = expanded.saturating_add(entry.size());
        }
        if expanded > size.saturating_mul(EXPANSION_RATIO as u64).max(FREE_EXPANSION_BYTES as u64) {
            return Err(too_large(&format!("expands more than {EXPANSION_RATIO} times")));
        }
        Ok(Self {
            path: dunce::canonicalize(path).map_err(unreadable)?,
            entries: Mutex::new(entries),
            by_lower_name,
        })
    }

    fn entries(&self) -> MutexGuard<'_, ZipArchive<BufReader<File>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// The names of a Word file's parts ignore case, and many an EPUB relies on the same.
    fn index_of(&self, name: &str) -> Option<usize> {
        let exact = self.entries().index_for_name(name);
        exact.or_else(|| self.by_lower_name.get(&name.to_lowercase()).copied())
    }

    /// At most `limit` bytes of an entry, and no more than it says that it has.
    pub(crate) fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let index = self.index_of(name).ok_or(io::ErrorKind::NotFound)?;
        let (mut entries, mut bytes) = (self.entries(), Vec::new());
        let entry = entries.by_index(index)?;
        let stated = entry.size();
        // The checksum is tested only by a read past the end, so ask for one byte more.
        let length =
            entry.take(stated.saturating_add(1).min(limit as u64)).read_to_end(&mut bytes)?;
        if length as u64 > stated {
            return Err(io::Error::other("it is larger than the archive says"));
        }
        Ok(bytes)
    }

    /// The archive with new content for some entries. All others are copied without being unpacked,
    /// and each keeps its place, time and permissions.
    pub(crate) fn with_replaced(&self, replaced: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
        let by_index = replaced.iter().filter_map(|(name, new)| Some((self.index_of(name)?, new)));
        let replaced: HashMap<usize, &Vec<u8>> = by_index.collect();
        let mut entries = self.entries();
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.set_raw_comment(entries.comment().into())?;
        for index in 0..entries.len() {
            let entry = entries.by_index_raw(index)?;
            match replaced.get(&index) {
                Some(new) => {
                    writer.start_file(entry.name()?, entry.options().system(entry.system()))?;
                    writer.write_all(new)?;
                }
                None => writer.raw_copy_file(entry)?,
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}

/// The entry that the entry `base` means by `written`, unless that leads out of the archive.
pub(crate) fn entry_name(base: &str, written: &str) -> Option<String> {
    let path = percent_decode_str(written.split(['#', '?']).next()?).decode_utf8_lossy();
    if path.is_empty() {
        return Some(base.to_owned());
    }
    let mut parts: Vec<&str> = base.split('/').filter(|_| !path.starts_with('/')).collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub(crate) fn damaged(cause: &str) -> Finding {
    let message = format!("this book is damaged: {cause}");
    Finding::of_file(Code::UnreadableFile, message, "get a complete copy of it")
}

pub(crate) fn leads_outside(name: &str) -> Finding {
    let message = format!("this book is refused: its part {} lies outside it", quoted(name));
    Finding::of_file(Code::UnreadableFile, message, "ask its publisher for a sound copy")
}

pub(crate) fn too_large(how: &str) -> Finding {
    let message = format!("this book {how}, and is left out");
    Finding::of_file(Code::LimitExceeded, message, "if you trust it, unpack it and build its parts")
}
