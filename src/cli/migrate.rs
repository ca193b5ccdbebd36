use std::path::PathBuf;

use clap::Args;
use rotnbook::Migration;

use super::CommandResult;
use super::flags::BookFlags;
use super::summary::{counted, outputs};

/// Add ROTN to the diagrams in Markdown and PGN. By default it only prints a diff
#[derive(Args)]
pub(super) struct Migrate {
    /// Files and folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change the files
    #[arg(long)]
    write: bool,
    /// Change nothing, and fail if anything would change
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Add each position's description in words too, or refresh it
    #[arg(long)]
    describe: bool,
    #[command(flatten)]
    book: BookFlags,
}

impl Migrate {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.book.split();
        let options = options.describe(self.describe);
        let mut stdout = std::io::stdout().lock();
        let migration = match (self.write, self.check) {
            (true, _) => Migration::Write,
            (_, true) => Migration::Check,
            _ => Migration::Diff(&mut stdout),
        };
        let report = rotnbook::migrate(&self.paths, migration, &options, &mut console)?;
        let changes = format!("{} in {}", counted(report.diagrams, "diagram"), outputs(&report));
        let done = match (report.outputs.is_empty(), self.write) {
            (true, _) => "Nothing to change".to_owned(),
            (false, true) => format!("Changed {changes}"),
            (false, false) => format!("With --write, this would change {changes}"),
        };
        Ok(console.finish(&report, Some(done)) && (!self.check || report.outputs.is_empty()))
    }
}
