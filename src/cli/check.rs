use std::path::PathBuf;

use clap::Args;
use rotnbook::Report;

use super::CommandResult;
use super::console::BacklistConsole;
use super::flags::{BookFlags, PictureFlags, ReportFlag};
use super::summary::{contents, counted};

/// Report all that a build would, and write nothing
#[derive(Args)]
pub(super) struct Check {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take every file and subfolder of this folder as a book of its own
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["paths", "explain"])]
    each: Option<PathBuf>,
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
        if let Some(folder) = &self.each {
            let mut console = BacklistConsole::new(console, done);
            return rotnbook::check_each(folder, &options, &mut console)?.verdict();
        }
        let report = if self.explain {
            rotnbook::explain(&self.paths, &mut std::io::stdout().lock(), &options, &mut console)?
        } else {
            rotnbook::check(&self.paths, &options, &mut console)?
        };
        Ok(console.finish_book(&report, done(&report)))
    }
}

fn done(report: &Report) -> String {
    format!("Checked {}, with {}", counted(report.files, "file"), contents(report))
}
