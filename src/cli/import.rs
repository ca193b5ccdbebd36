use std::path::PathBuf;

use clap::Args;

use super::CommandResult;
use super::flags::EditionFlags;
use super::summary::contents;

/// Turn any book into a manuscript that can be corrected: Markdown, pictures and rotnbook.toml
#[derive(Args)]
pub(super) struct Import {
    /// The book's files or folders
    #[arg(value_name = "BOOK", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write, which must be new or empty
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    edition: EditionFlags,
}

impl Import {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.edition.split();
        let report = rotnbook::import(&self.paths, &self.output, &options, &mut console)?;
        if report.outputs.is_empty() {
            return Ok(console.finish(&report, Some("Wrote nothing".into())));
        }
        let folder = self.output.display();
        let done = format!("Wrote the manuscript {folder}, with {}", contents(&report));
        let is_success = console.finish_book(&report, done);
        let quote = if folder.to_string().contains(' ') { "\"" } else { "" };
        console.announce(&format!("To proofread it, run: rotnbook serve {quote}{folder}{quote}"));
        Ok(is_success)
    }
}
