//! The samples before outside validators. `.ci/run` installs what these tests need.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rotnbook");
/// Each sample with the flags that it is built with.
const SAMPLES: [(&str, &[&str]); 4] = [
    ("samples/exercises.md", &["--solutions", "end", "--with-fen", "--narrate", "espeak"]),
    ("samples/book", &[]),
    ("samples/book", &["--narrate", "espeak"]),
    ("samples/classic-games.pgn", &[]),
];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs one program at a time, as browsers that share a small machine time out.
fn run(command: &mut Command) -> Result<(), String> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|own| String::from_utf8_lossy(own));
    if output.status.success() { Ok(()) } else { Err(format!("{command:?}\n{stdout}{stderr}")) }
}

fn assert_succeeds(command: &mut Command) {
    run(command).unwrap_or_else(|failure| panic!("{failure}"));
}

/// The EPUB of a sample, and the folder that holds it.
fn build_epub((sample, flags): (&str, &[&str])) -> (PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    assert_succeeds(
        Command::new(PROGRAM)
            .args(["build", "--strict", "--format", "epub", "--output"])
            .args([folder.path(), &in_repository(sample)])
            .args(flags),
    );
    let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    (files.find(|file| file.extension().is_some_and(|own| own == "epub")).unwrap(), folder)
}

/// Debian's `epubcheck` is a link to a jar, which runs by itself only where binfmt is set up.
fn epubcheck() -> Command {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let program = std::env::split_paths(&folders)
        .find_map(|folder| dunce::canonicalize(folder.join("epubcheck")).ok())
        .expect("epubcheck is on the PATH");
    if program.extension().is_none_or(|extension| extension != "jar") {
        return Command::new(program);
    }
    let mut java = Command::new("java");
    java.arg("-jar").arg(program);
    java
}

#[test]
#[ignore = "needs EPUBCheck and espeak-ng"]
fn epubcheck_finds_nothing_in_the_samples() {
    for sample in SAMPLES {
        let (epub, _folder) = build_epub(sample);
        assert_succeeds(epubcheck().arg("--failonwarnings").arg(epub));
    }
}

#[test]
#[ignore = "needs espeak-ng, Chromium, and `npm ci` in tests/browser"]
fn ace_finds_nothing_in_the_samples() {
    for sample in SAMPLES {
        let (epub, folder) = build_epub(sample);
        let report = folder.path().join("ace");
        let ran = run(Command::new(in_repository("tests/browser/node_modules/.bin/ace-cli"))
            .env("PUPPETEER_EXECUTABLE_PATH", in_repository("tests/browser/chromium.sh"))
            .env("ACE_TIMEOUT_INITIAL", "60000")
            .args(["--silent", "--force", "--exiterror2", "--outdir"])
            .args([&report, &epub]));
        let Ok(report) = fs::read_to_string(report.join("report.json")) else {
            panic!("Ace wrote no report: {}", ran.err().unwrap_or_default());
        };
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let findings: Vec<_> = (report["assertions"].as_array().unwrap().iter())
            .flat_map(|file| file["assertions"].as_array().unwrap())
            .collect();
        assert!(findings.is_empty(), "{sample:?}: {findings:#?}");
        assert_eq!(ran, Ok(()));
    }
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in tests/browser"]
fn the_site_and_its_board_pass_the_browser_tests() {
    assert_succeeds(
        Command::new("npm")
            .arg("test")
            .current_dir(in_repository("tests/browser"))
            .env("ROTNBOOK", PROGRAM),
    );
}

#[test]
#[ignore = "needs Orca, Chromium and the other packages that .ci/run lists"]
fn orca_reads_the_site() {
    assert_succeeds(
        Command::new("/usr/bin/python3")
            .args(["-B", "-m", "unittest"])
            .current_dir(in_repository("tests/orca"))
            .env("ROTNBOOK", PROGRAM),
    );
}
