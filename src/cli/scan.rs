use std::path::PathBuf;

use clap::Args;
use rotnbook::{Options, Scanning};

use super::CommandResult;
use super::flags::{Common, Given, ViewFlag};
use super::summary::{counted, outputs};

/// Read the positions out of a book's diagram pictures, and print them for positions.toml
#[derive(Args)]
pub(super) struct Scan {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Add the positions to positions.toml instead of printing them
    #[arg(long)]
    write: bool,
    /// Write a web page on which to confirm or correct what was read from each picture
    #[arg(long, value_name = "FILE")]
    review: Option<PathBuf>,
    #[command(flatten)]
    side: ViewFlag,
    #[command(flatten)]
    common: Common,
}

impl Scan {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.common.split();
        let mut stdout = std::io::stdout().lock();
        let scanning = if self.write { Scanning::Write } else { Scanning::Print(&mut stdout) };
        let report = rotnbook::scan(
            &self.paths,
            scanning,
            &options.given(self.review, Options::review).given(self.side.view, Options::view),
            &mut console,
        )?;
        let written = if report.outputs.is_empty() {
            String::new()
        } else {
            format!(", and wrote {}", outputs(&report))
        };
        let done = format!("Read {}{written}", counted(report.diagrams, "new position"));
        Ok(console.finish(&report, Some(done)))
    }
}
