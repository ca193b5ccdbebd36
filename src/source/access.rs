//! Which files a book may read, and which it has read.
//!
//! A manuscript may come from a stranger. So every path that a manuscript or a settings file names
//! passes through here, and only the command line reaches further.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Why a file may not be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    OutsideRoot,
    /// Its name, or that of a folder on its way from the root, starts with a dot.
    Hidden,
}

impl Refusal {
    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::OutsideRoot => {
                "move it into the book, or name a folder that holds both with --root"
            }
            Self::Hidden => "move it to a path in which no name starts with a dot",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::OutsideRoot => "it lies outside the book's root",
            Self::Hidden => "it is a hidden file",
        })
    }
}

#[derive(Debug)]
pub(crate) struct Access {
    /// The canonical folder outside which nothing is read.
    root: PathBuf,
    /// The canonical path of each file that has been handed out for reading.
    opened: Mutex<HashSet<PathBuf>>,
}

impl Access {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root, opened: Mutex::default() }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Lets a file be read if the book may read it. One that does not exist has nothing to guard.
    pub(crate) fn admit(&self, path: &Path) -> Result<(), Refusal> {
        let Ok(path) = dunce::canonicalize(path) else { return Ok(()) };
        let inside = path.strip_prefix(&self.root).map_err(|_| Refusal::OutsideRoot)?;
        if inside.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) {
            return Err(Refusal::Hidden);
        }
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
        Ok(())
    }

    /// Notes that a file is read on the user's own word, wherever it is.
    pub(crate) fn record(&self, path: &Path) {
        self.opened
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(dunce::canonicalize(path));
    }

    /// Whether the file has been read so far, however its path is spelt.
    pub(crate) fn has_opened(&self, path: &Path) -> bool {
        let Ok(path) = dunce::canonicalize(path) else { return false };
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).contains(&path)
    }
}
