use std::path::PathBuf;

use clap::Args;

use super::CommandResult;
use super::flags::{BookFlags, PictureFlags, ReportFlag};
use super::summary::{contents, counted};

/// Report all that a build would, and write nothing
#[derive(Args)]
pub(super) struct Check {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print each run of moves in prose, what gave it its position, and why any move was not played
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    scanning: PictureFlags,
    #[command(flatten)]
    book: BookFlags,
}

impl Check {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.book.split();
        let options = self.report.apply(self.scanning.apply(options));
        let report = if self.explain {
            rotnbook::explain(&self.paths, &mut std::io::stdout().lock(), &options, &mut console)?
        } else {
            rotnbook::check(&self.paths, &options, &mut console)?
        };
        let done = format!("Checked {}, with {}", counted(report.files, "file"), contents(&report));
        Ok(console.finish_book(&report, done))
    }
}
