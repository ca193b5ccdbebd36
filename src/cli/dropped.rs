//! `rotnbook book.pdf` with no command, which is what dropping a file on the program runs.

use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdin};
use std::path::Path;

use clap::Command;

use super::console::tell;

/// The arguments of the `build` that is meant, if the first argument is a file or a folder.
pub(super) fn as_build(arguments: &[OsString], commands: &Command) -> Option<Vec<OsString>> {
    let [program, first, ..] = arguments else { return None };
    let path = Path::new(first);
    // A mistyped command has no ending, and is better answered with the name of the right one.
    let is_input = path.exists() || path.extension().is_some();
    let is_flag = first.as_encoded_bytes().starts_with(b"-");
    if !is_input || is_flag || first == "help" || commands.find_subcommand(first).is_some() {
        return None;
    }
    let mut build = vec![program.clone(), "build".into()];
    build.extend_from_slice(&arguments[1..]);
    // A program that gets a dropped file starts in some folder that its user has never seen.
    let has_only_paths = arguments[1..].iter().all(|argument| Path::new(argument).exists());
    if has_only_paths && !path.join("rotnbook.toml").exists() {
        build.extend(["--output".into(), path.with_file_name("book").into()]);
    }
    Some(build)
}

/// Windows closes the window of a program that was started from the desktop as soon as it ends.
pub(super) fn keep_window_open() {
    if cfg!(windows) && stdin().is_terminal() && stderr().is_terminal() {
        tell("Press Enter to close.");
        let _ = stdin().read_line(&mut String::new());
    }
}
