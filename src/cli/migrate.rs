use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use rotnbook::Migration;

use super::CommandResult;
use super::flags::BookFlags;
use super::summary::{counted, outputs};

/// Add ROTN to the diagrams in Markdown, PGN, HTML and EPUB. By default it only prints a diff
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
    /// The notation that the files are to have
    #[arg(long, value_name = "FORM", default_value = "rotn")]
    to: MigrationTarget,
    #[command(flatten)]
    book: BookFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MigrationTarget {
    /// Add ROTN. With --rotn, also change the dialect of the blocks that are there
    Rotn,
    /// The way back: take ROTN and descriptions away,
    /// and leave a FEN where nothing else gives the position
    Fen,
}

impl Migrate {
    pub(super) fn run(self) -> CommandResult {
        if self.describe && self.to == MigrationTarget::Fen {
            let message =
                "--describe does not combine with --to fen, which takes descriptions away\n";
            clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
        }
        let (options, mut console) = self.book.split();
        let options = options.describe(self.describe);
        let mut stdout = std::io::stdout().lock();
        let migration = match (self.write, self.check) {
            (true, _) => Migration::Write,
            (_, true) => Migration::Check,
            _ => Migration::Diff(&mut stdout),
        };
        let migrate = match self.to {
            MigrationTarget::Rotn => rotnbook::migrate,
            MigrationTarget::Fen => rotnbook::migrate_to_fen,
        };
        let report = migrate(&self.paths, migration, &options, &mut console)?;
        let changes = format!("{} in {}", counted(report.diagrams, "diagram"), outputs(&report));
        let done = match (report.outputs.is_empty(), self.write) {
            (true, _) => "Nothing to change".to_owned(),
            (false, true) => format!("Changed {changes}"),
            (false, false) => format!("With --write, this would change {changes}"),
        };
        Ok(console.finish(&report, Some(done)) && (!self.check || report.outputs.is_empty()))
    }
}
