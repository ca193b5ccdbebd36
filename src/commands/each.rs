//! Builds or checks every book in a folder, each by itself.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use super::build::build;
use super::check::check;
use super::report_file::{BookEntry, write_backlist_report};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Error, ErrorKind, Result};
use crate::pipeline::{Observer, Report, Reporter, map_in_order};
use crate::project::{Kind, Options, has_settings, refuse_as_backlist_report, stem, thread_pool};
use crate::readers::Packaging;
use crate::source::{Access, display_name};

/// Each book has threads of its own. A few books at once fill the gaps in which one of them waits,
/// and more would only cost memory.
const MOST_BOOKS_AT_ONCE: usize = 4;

/// Some of a book is read on the thread that starts it, and readers recurse.
const STACK_BYTES: usize = 16 << 20;

/// What has become of one book of a folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct BookOutcome {
    /// Its file or folder.
    pub path: PathBuf,
    /// What was done, or why it could not be.
    pub result: Result<Report>,
}

/// What has become of every book of a folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct Backlist {
    /// The books, in the order of their names.
    pub books: Vec<BookOutcome>,
    /// Whether the folder itself had nothing that fails a run.
    is_folder_sound: bool,
}

impl Backlist {
    /// The worst outcome: whether every book [is a success](Report::is_success).
    ///
    /// # Errors
    ///
    /// If some book could not be built or checked at all. The error is of that book's kind.
    pub fn verdict(&self) -> Result<bool> {
        let errors =
            Vec::from_iter(self.books.iter().filter_map(|book| book.result.as_ref().err()));
        if let Some(first) = errors.first() {
            let (count, all) = (errors.len(), self.books.len());
            return Err(Error::new(
                first.kind(),
                format!("could not run for {count} of {all} books"),
            ));
        }
        let is_success = |book: &BookOutcome| book.result.as_ref().is_ok_and(Report::is_success);
        Ok(self.is_folder_sound && self.books.iter().all(is_success))
    }
}

/// Hears from [`build_each`] and [`check_each`]. The books come one after the other, in order.
pub trait BacklistObserver: Observer {
    /// Called for each book, after its diagnostics.
    fn book(&mut self, _outcome: &BookOutcome) {}
}

impl BacklistObserver for () {}

impl BacklistObserver for Vec<Diagnostic> {}

/// Builds every file and subfolder of `folder` as a book of its own, several at a time.
///
/// Each goes into a folder of its name inside [`Options::output`], or inside `book`. Without that
/// option, a subfolder that has settings is written where those say. [`Options::report`] gets one
/// report of all books.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let options = rotnbook::Options::new().output(folder.path()).formats([rotnbook::Format::Text]);
/// let backlist = rotnbook::build_each("samples", &options, &mut ())?;
/// assert!(backlist.verdict()? && folder.path().join("book/chess-by-ear.txt").is_file());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the folder cannot be read or holds no book, an option fits only one book, or the report
/// cannot be written. A book that fails is no error here: see [`Backlist::verdict`].
pub fn build_each(
    folder: impl AsRef<Path>,
    options: &Options,
    observer: &mut dyn BacklistObserver,
) -> Result<Backlist> {
    run_each(folder.as_ref(), options, observer, |path, options, diagnostics| {
        build(&[path], options, diagnostics)
    })
}

/// Gives every diagnostic of [`build_each`], and writes nothing but the report.
///
/// # Errors
///
/// As for [`build_each`].
pub fn check_each(
    folder: impl AsRef<Path>,
    options: &Options,
    observer: &mut dyn BacklistObserver,
) -> Result<Backlist> {
    run_each(folder.as_ref(), options, observer, |path, options, diagnostics| {
        check(&[path], options, diagnostics)
    })
}

type BookCommand = fn(&Path, &Options, &mut Vec<Diagnostic>) -> Result<Report>;

fn run_each(
    folder: &Path,
    options: &Options,
    observer: &mut dyn BacklistObserver,
    command: BookCommand,
) -> Result<Backlist> {
    if options.title.is_some() || options.isbn.is_some() {
        return Err(Error::settings(
            "a title or an ISBN fits only one book; put it in that book's settings",
        ));
    }
    if let Some(report) = &options.report {
        refuse_as_backlist_report(report)?;
    }
    let output = options.output.clone().unwrap_or_else(|| "book".into());
    let mut reporter = Reporter::new(options, &[], observer);
    let paths = books_in(folder, &output, &mut reporter)?;
    let mut of_folder = reporter.report;

    let cores = options.jobs.or(thread::available_parallelism().ok());
    let at_once = cores.map_or(1, NonZeroUsize::get).min(MOST_BOOKS_AT_ONCE);
    let threads = thread_pool(NonZeroUsize::new(at_once))?;
    let work = |(path, name): (&PathBuf, String)| {
        let has_own_output = options.output.is_none() && path.is_dir() && has_settings(path);
        let output = if has_own_output { None } else { Some(output.join(name)) };
        run_alone(command, path, &Options { output, report: None, ..options.clone() })
    };
    let (mut books, mut done) = (Vec::new(), 0);
    map_in_order(&threads, paths.iter().zip(output_names(&paths)), work, |(book, diagnostics)| {
        done += 1;
        if let Some(note) = as_skipped_folder(&book) {
            let mut reporter = Reporter::new(options, &[], observer);
            reporter.report = std::mem::take(&mut of_folder);
            reporter.report_all(&[note]);
            of_folder = reporter.report;
            return Ok(());
        }
        for diagnostic in &diagnostics {
            observer.diagnostic(diagnostic);
        }
        observer.book(&book);
        observer.progress(done, paths.len() as u64);
        books.push(book);
        Ok(())
    })?;
    if books.is_empty() {
        return Err(Error::input(format!("there is no book in {}", folder.display())));
    }
    if let Some(path) = &options.report {
        let entries = books.iter().map(|book| BookEntry { path: &book.path, result: &book.result });
        write_backlist_report(path, &of_folder, &Vec::from_iter(entries))?;
    }
    Ok(Backlist { books, is_folder_sound: of_folder.is_success() })
}

/// Runs on a thread of its own. A worker of rayon would take up another book while it waits, and
/// might then wait for an output folder that it has locked itself.
fn run_alone(
    command: BookCommand,
    path: &Path,
    options: &Options,
) -> (BookOutcome, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let result = thread::scope(|scope| {
        let run = || command(path, options, &mut diagnostics);
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
        let joined = thread.map_err(Error::internal)?.join();
        joined.unwrap_or_else(|_| Err(Error::internal("the work on this book has stopped")))
    });
    (BookOutcome { path: path.to_owned(), result }, diagnostics)
}

/// A subfolder with neither settings nor sources, such as one of fonts, is no failed book.
fn as_skipped_folder(book: &BookOutcome) -> Option<Diagnostic> {
    let error = book.result.as_ref().err()?;
    if error.kind() != ErrorKind::Input || !book.path.is_dir() || has_settings(&book.path) {
        return None;
    }
    let message = "this folder is left out: it holds nothing to make a book of";
    let hint = "if it is a book, check it by itself to learn more";
    Some(Finding::of_file(Code::SkippedFile, message, hint).on_line(&display_name(&book.path), 1))
}

/// The files and subfolders that may be books, in natural order.
fn books_in(folder: &Path, output: &Path, reporter: &mut Reporter<'_>) -> Result<Vec<PathBuf>> {
    let root = dunce::canonicalize(folder).doing("read", folder)?;
    let (access, output) = (Access::new(root), dunce::canonicalize(output).ok());
    let mut paths = Vec::new();
    for entry in folder.read_dir().doing("list", folder)? {
        paths.push(entry.doing("list", folder)?.path());
    }
    paths.sort_by(|one, other| {
        natord::compare_ignore_case(&stem(one), &stem(other)).then_with(|| one.cmp(other))
    });
    paths.retain(|path| {
        if !may_be_book(path) || dunce::canonicalize(path).ok() == output {
            return false;
        }
        let Err(refusal) = access.admit(path) else { return true };
        let message = format!("this link is left out: {refusal}");
        let finding = Finding::of_file(Code::OutsideRoot, message, "put the book itself here");
        reporter.report_all(&[finding.on_line(&display_name(path), 1)]);
        false
    });
    Ok(paths)
}

/// Pictures, stylesheets and settings lie beside books, and so do the lock files of Word.
fn may_be_book(path: &Path) -> bool {
    /// A folder of pictures is a scanned book, unless it has one of these names.
    const RESOURCE_FOLDERS: [&str; 6] = ["assets", "figures", "images", "img", "media", "pictures"];
    const TEXT_ENDINGS: [&str; 3] = [".txt", ".csv", ".tsv"];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with('.') || name.starts_with("~$") {
        return false;
    }
    if path.is_dir() {
        // A browser saves the pictures of `a.html` in `a_files`.
        let holds_resources = RESOURCE_FOLDERS.contains(&name.as_str()) || name.ends_with("_files");
        return !holds_resources || has_settings(path);
    }
    let plain_name = name.trim_end_matches(".gz").trim_end_matches(".zst");
    let is_source = match Kind::by_name(path) {
        Some(Kind::Packaged(Packaging::Pages)) => name.ends_with(".tif") || name.ends_with(".tiff"),
        Some(_) => true,
        None => TEXT_ENDINGS.iter().any(|ending| plain_name.ends_with(ending)),
    };
    is_source && path.is_file()
}

/// The output folder of each book: `games`, or `games-pdf` where there is also a `games.epub`.
/// No two differ only in case, which some systems ignore.
fn output_names(paths: &[PathBuf]) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for path in paths {
        *counts.entry(stem(path).to_lowercase()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let name_of = |path: &PathBuf| {
        let mut wanted = stem(path);
        if counts[&wanted.to_lowercase()] > 1 {
            wanted = path.file_name().unwrap_or_default().to_string_lossy().replace('.', "-");
        }
        let (mut name, mut number) = (wanted.clone(), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    };
    paths.iter().map(name_of).collect()
}
