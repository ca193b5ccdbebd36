//! The review page edits `positions.toml` as it is at that moment, and posts the result. Nothing is
//! written unless the file is still the same, so that an edit by hand is never lost.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use crate::commands::scan::pieces;
use crate::diagnostic::Severity;
use crate::error::{Error, Result};
use crate::passes::{POSITIONS_FILE, Positions};
use crate::source::toml_file::TomlFile;
use crate::source::{Edit, Original, Source, digest};
use crate::writers::{FolderLock, replace_file};

#[derive(Deserialize)]
struct PostedAnswers {
    /// The digest of the file as it was when the page was made.
    digest: String,
    text: String,
}

fn digest_of(file: Option<&TomlFile>) -> String {
    digest(file.map_or("", |file| &file.source.text).as_bytes())
}

pub(super) fn load(path: &Path) -> Result<String> {
    let file = TomlFile::open(path)?;
    Ok(json!({ "digest": digest_of(file.as_ref()), "file": pieces(file.as_ref())? }).to_string())
}

pub(super) fn save(path: &Path, posted: &[u8]) -> Result<()> {
    let PostedAnswers { digest, text } = serde_json::from_slice(posted)
        .map_err(|cause| Error::input(format!("the answers cannot be read: {cause}")))?;
    // A book may come from a stranger, whose link could lead to any file.
    if path.is_symlink() {
        return Err(Error::input(format!("{POSITIONS_FILE} is a link, so it is not written")));
    }
    let _lock = FolderLock::wait_for(path.parent().unwrap_or(path))?;
    let old = TomlFile::open(path)?;
    if digest_of(old.as_ref()) != digest {
        return Err(Error::input(format!("{POSITIONS_FILE} has just changed; save again")));
    }
    let new = TomlFile { source: Source::whole(POSITIONS_FILE, text) };
    let old_errors = old.as_ref().and_then(|old| errors_in(old).ok()).unwrap_or(0);
    if errors_in(&new)? > old_errors {
        return Err(Error::input("the answers hold a FEN that cannot be read"));
    }
    if old.is_none() {
        return replace_file(path, new.source.text.as_bytes());
    }
    // The file keeps its encoding and its line ends.
    let edited = |original: Original| {
        original.edited(&[Edit { range: 0..original.text().len(), text: new.source.text }])
    };
    let bytes = Original::open(path, None)
        .and_then(edited)
        .map_err(|fault| Error::settings(fault.diagnostic(POSITIONS_FILE).to_string()))?;
    replace_file(path, &bytes)
}

fn errors_in(file: &TomlFile) -> Result<usize> {
    let (_, diagnostics) = Positions::read(file)?;
    Ok(diagnostics.iter().filter(|own| own.code.severity() == Severity::Error).count())
}
