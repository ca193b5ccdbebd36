use std::convert::Infallible;
use std::error::Error;
use std::path::{Path, PathBuf};

use clap::Args;
use rotnbook::{Options, Severity};

use super::server;
use super::site::BuiltSite;
use super::state::Preview;
use super::watch::Changes;
use crate::cli::console::{Console, tell};
use crate::cli::flags::EditionFlags;
use crate::cli::summary::contents;

/// Proofread the book in a browser on this computer, with its faults marked, and build it again
/// whenever it changes
#[derive(Args)]
pub(in crate::cli) struct Serve {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The port to listen on. With 0, any free one
    #[arg(short, long, default_value_t = 3000)]
    port: u16,
    #[command(flatten)]
    edition: EditionFlags,
}

/// Why there is no new site.
struct BuildFailure {
    cause: String,
    /// The errors that have left nothing to build, each with its file and line.
    errors: Vec<String>,
    /// Whether an edit to one of the book's files can mend it.
    is_in_book: bool,
}

impl BuildFailure {
    fn outside_book(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), errors: Vec::new(), is_in_book: false }
    }

    fn into_lines(self) -> Vec<String> {
        if self.errors.is_empty() { vec![self.cause] } else { self.errors }
    }
}

impl Serve {
    /// Runs until it is stopped, or cannot go on.
    pub(in crate::cli) fn run(self) -> Result<Infallible, Box<dyn Error>> {
        let (options, mut console) = self.edition.split();
        let preview = Preview::new();
        let address = server::start(self.port, preview.clone())?;
        // A script that has asked for any free port needs to know which, even if all else is quiet.
        tell(&format!("Building the book for {address}"));
        let mut root = likely_root(&self.paths);
        // An edit that is saved during the first build must not be missed.
        let mut watched = Changes::watch(&root, &self.paths);
        match build(&self.paths, &options, &mut console) {
            Ok(site) => {
                if root != site.proofs.report.root {
                    root.clone_from(&site.proofs.report.root);
                    watched = Changes::watch(&root, &self.paths);
                }
                preview.show(site);
            }
            Err(failure) if failure.is_in_book => {
                tell(&format!("error: {}", failure.cause));
                preview.fail(failure.into_lines());
            }
            Err(failure) => return Err(failure.cause.into()),
        }
        let mut changes = watched?;
        tell(&format!("Serving the book at {address}. Control+C stops it."));
        let current = std::env::current_dir()?;
        loop {
            changes.wait()?;
            preview.start_building();
            // The current folder may have been replaced too. If it is gone, the build says so.
            let _ = std::env::set_current_dir(&current);
            console.restart();
            match build(&self.paths, &options, &mut console) {
                Ok(site) => preview.show(site),
                Err(failure) => {
                    let told =
                        format!("error: {}; the browser keeps the last good book", failure.cause);
                    preview.fail(failure.into_lines());
                    tell(&told);
                }
            }
        }
    }
}

/// The folder to watch for as long as no build has shown the book's root.
fn likely_root(paths: &[PathBuf]) -> PathBuf {
    let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
    let first = dunce::canonicalize(first).unwrap_or_else(|_| first.to_owned());
    let with_settings = first.ancestors().find(|folder| folder.join("rotnbook.toml").exists());
    let nearest = first.ancestors().find(|folder| folder.is_dir());
    with_settings.or(nearest).unwrap_or(&first).to_owned()
}

/// The book's own output folder is left as it is.
fn build(
    paths: &[PathBuf],
    options: &Options,
    console: &mut Console,
) -> Result<BuiltSite, BuildFailure> {
    let folder = tempfile::tempdir().map_err(BuildFailure::outside_book)?;
    let proofs = rotnbook::proofs(paths, folder.path(), options, console).map_err(|error| {
        BuildFailure { is_in_book: error.place().is_some(), ..BuildFailure::outside_book(error) }
    })?;
    let report = &proofs.report;
    let Some(site) = report.outputs.first().and_then(|front_page| front_page.parent()) else {
        console.finish(report, None);
        let mut errors = Vec::new();
        for fault in &proofs.faults {
            if fault.code.is_some_and(|code| code.severity() == Severity::Error) {
                let (file, line) = (&fault.file, fault.line);
                errors.push(format!("{file}, line {line}: {}; {}", fault.message, fault.hint));
            }
        }
        return Err(BuildFailure {
            cause: "nothing could be built".into(),
            errors,
            is_in_book: true,
        });
    };
    console.finish_book(report, format!("Built the site, with {}", contents(report)));
    let site = site.to_owned();
    BuiltSite::load(&site, proofs).map_err(BuildFailure::outside_book)
}
