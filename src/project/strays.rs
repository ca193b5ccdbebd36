//! Answers about pictures that have no effect, because of where they are or what they name.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic, Finding, quoted};
use crate::passes::{POSITIONS_FILE, Positions};
use crate::source::{Resources, display_name};

/// Whether `path` is a `positions.toml` in another folder than `home`, or one that a browser has
/// saved as `positions (1).toml` or `positions.toml.txt`.
pub(super) fn is_stray_positions(path: &Path, home: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named_so =
        name.starts_with("positions") && (name.ends_with(".toml") || name.ends_with(".toml.txt"));
    is_named_so
        && dunce::canonicalize(path).ok() != dunce::canonicalize(home.join(POSITIONS_FILE)).ok()
}

pub(super) fn stray_positions(path: &Path, home: &Path) -> Diagnostic {
    let hint = format!("save it as {}", display_name(&home.join(POSITIONS_FILE)));
    Finding::of_file(Code::UnusedSetting, "this file is not read where it is", hint)
        .on_line(&display_name(path), 1)
}

/// The stray files in the folders of `inputs`, and in those from there up to `home`.
pub(super) fn stray_positions_beside(inputs: &[PathBuf], home: &Path) -> Vec<Diagnostic> {
    let mut folders: Vec<&Path> = (inputs.iter())
        .flat_map(|input| input.ancestors().skip(1).take_while(|folder| folder.starts_with(home)))
        .collect();
    folders.sort();
    folders.dedup();
    let files = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut strays: Vec<PathBuf> =
        files.map(|file| file.path()).filter(|path| is_stray_positions(path, home)).collect();
    strays.sort();
    strays.iter().map(|path| stray_positions(path, home)).collect()
}

/// The keys of `positions.toml` that name no picture. Call it once all manuscripts have been read.
pub(super) fn unused_keys(
    positions: &Positions,
    resources: &Resources,
    is_whole_book: bool,
) -> Vec<Diagnostic> {
    let names_nothing = |key: &str| {
        let path = resources.home.join(key);
        // `book.epub/OEBPS/a.png` can be judged only by a run that has read `book.epub`.
        match path.ancestors().find(|file| file.is_file()) {
            Some(file) => file != path && resources.access.has_opened(file),
            None => is_whole_book || !key.contains(':'),
        }
    };
    let file = display_name(&resources.home.join(POSITIONS_FILE));
    let report = |(key, line)| {
        let message = format!("the key {} names no picture of the book", quoted(key));
        let hint = "correct it, or remove its entry; a key is the picture's path from this file";
        Finding::of_file(Code::UnusedSetting, message, hint).on_line(&file, line)
    };
    positions.unused().filter(|(key, _)| names_nothing(key)).map(report).collect()
}
