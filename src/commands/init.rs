//! `init`: a small book to start from.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{Doing, Error, ErrorKind, Result};
use crate::project::{Kind, SETTINGS_FILE};

const SETTINGS: &str = include_str!("../../templates/starter/rotnbook.toml");
const CHAPTER: (&str, &str) =
    ("01-first-chapter.md", include_str!("../../templates/starter/01-first-chapter.md"));

/// Writes `rotnbook.toml` into `folder`, and a first chapter unless the folder has sources
/// already. Returns the files that it wrote.
///
/// # Errors
///
/// If the folder has a `rotnbook.toml` already, or cannot be written.
pub fn init(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let folder = folder.as_ref();
    if folder.join(SETTINGS_FILE).exists() {
        return Err(Error::new(
            ErrorKind::Io,
            format!(
                "{} exists already, and is left as it is",
                folder.join(SETTINGS_FILE).display()
            ),
        ));
    }
    fs::create_dir_all(folder).doing("create the folder", folder)?;
    let has_sources =
        walkdir::WalkDir::new(folder).max_depth(3).into_iter().flatten().any(|entry| {
            Kind::by_name(entry.path()).is_some_and(|kind| !matches!(kind, Kind::Foreign(_)))
        });
    let write = |(name, text): (&str, &str)| {
        let path = folder.join(name);
        fs::File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .doing("write", &path)
            .map(|()| path)
    };
    // Placeholders would overrule what an existing manuscript says of itself.
    let unset = |line: &str| {
        if has_sources && line.starts_with(char::is_alphabetic) {
            format!("# {line}")
        } else {
            line.to_owned()
        }
    };
    let settings: String = SETTINGS.split_inclusive('\n').map(unset).collect();
    [(SETTINGS_FILE, settings.as_str())]
        .into_iter()
        .chain((!has_sources).then_some(CHAPTER))
        .map(write)
        .collect()
}
