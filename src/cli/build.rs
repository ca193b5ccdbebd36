use std::path::PathBuf;

use clap::Args;
use rotnbook::{Engine, Format, Options};

use super::CommandResult;
use super::flags::{EditionFlags, Given, ReportFlag, one_of};
use super::summary::{contents, outputs};

/// Make an EPUB and a web site of a chess book: PDF, Word, EPUB, HTML, Markdown, PGN, plain text or lists of positions
#[derive(Args)]
pub(super) struct Build {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write to. The default is book
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// What to write, with commas between. The default is epub,html
    #[arg(long, value_delimiter = ',', value_parser = one_of(Format::ALL, Format::name))]
    format: Vec<Format>,
    /// Have the EPUB read aloud by this speech engine, which must be installed
    #[arg(long, value_name = "ENGINE", value_parser = one_of(Engine::ALL, Engine::name))]
    narrate: Option<Engine>,
    /// The name of an espeak voice, or the .onnx file of a Piper voice. The default for espeak is the book's language
    #[arg(long)]
    voice: Option<String>,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    edition: EditionFlags,
}

impl Build {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.edition.split();
        let options = (self.report.apply(options))
            .given(self.output, Options::output)
            .given(self.narrate, Options::narrate)
            .given(self.voice, Options::voice)
            .formats(self.format);
        let report = rotnbook::build(&self.paths, &options, &mut console)?;
        if report.outputs.is_empty() {
            return Ok(console.finish(&report, Some("Wrote nothing".into())));
        }
        let done = format!("Wrote {}, with {}", outputs(&report), contents(&report));
        Ok(console.finish_book(&report, done))
    }
}
