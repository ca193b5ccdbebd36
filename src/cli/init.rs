use std::path::PathBuf;

use clap::Args;

use super::CommandResult;
use super::console::tell;

/// Start a book: write rotnbook.toml, and a first chapter if the folder has none
#[derive(Args)]
pub(super) struct Init {
    /// The book's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> CommandResult {
        let names: Vec<String> =
            rotnbook::init(&self.folder)?.iter().map(|path| path.display().to_string()).collect();
        tell(&format!(
            "Wrote {}. Set the title and authors, then run: rotnbook build {}",
            names.join(" and "),
            self.folder.display()
        ));
        Ok(true)
    }
}
