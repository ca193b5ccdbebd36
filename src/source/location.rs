//! Where some bytes are: in a file, in an archive, in a `data:` address, or yet to be drawn.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drawing::Drawing;
use super::zip_file::ZipFile;
use crate::limits::MEGABYTE;

#[derive(Debug, Clone)]
pub(crate) enum Location {
    File(PathBuf),
    /// An archive, and the name of an entry in it.
    Entry(Arc<ZipFile>, String),
    Data(Arc<[u8]>),
    Drawn(Arc<Drawing>),
}

pub(crate) trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

impl Location {
    /// Fails with `FileTooLarge` if there are more than `limit` bytes.
    pub(crate) fn open(&self, limit: usize) -> io::Result<Box<dyn Stream>> {
        let (length, stream): (u64, Box<dyn Stream>) = match self {
            Self::File(path) => {
                let metadata = path.metadata()?;
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not a file"));
                }
                (metadata.len(), Box::new(BufReader::new(File::open(path)?)))
            }
            Self::Entry(archive, name) => {
                let bytes = archive.read(name, limit + 1)?;
                (bytes.len() as u64, Box::new(Cursor::new(bytes)))
            }
            Self::Drawn(drawing) => return Self::Data(drawing.bytes()?).open(limit),
            Self::Data(bytes) => (bytes.len() as u64, Box::new(Cursor::new(Arc::clone(bytes)))),
        };
        if length > limit as u64 {
            let message = format!("it is larger than {} MB", limit / MEGABYTE);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(stream)
    }

    pub(crate) fn read(&self, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(limit)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// A path as messages give it: from the current folder where it is inside that.
pub(crate) fn display_name(path: &Path) -> String {
    let here = path.is_absolute().then(|| dunce::canonicalize(".").ok()).flatten();
    let inside =
        here.and_then(|here| path.strip_prefix(here).ok()).or_else(|| path.strip_prefix(".").ok());
    inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// The way from `folder` to `path`, both canonical, with slashes on every system.
pub(crate) fn relative_name(path: &Path, folder: &Path) -> String {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    way.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
