use std::path::PathBuf;

use clap::Args;
use rotnbook::{Engine, Format, Options, Report};

use super::CommandResult;
use super::console::BacklistConsole;
use super::flags::{EditionFlags, Given, ReportFlag, one_of};
use super::summary::{contents, outputs};

/// Make an EPUB and a web site of a chess book: PDF, Word, EPUB, HTML, Markdown, PGN, plain text or
/// lists of positions
#[derive(Args)]
pub(super) struct Build {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take every file and subfolder of this folder as a book of its own
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["paths", "title"])]
    each: Option<PathBuf>,
    /// The folder to write to. The default is book
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// What to write, with commas between. The default is epub,html
    #[arg(long, value_delimiter = ',', value_parser = one_of(Format::ALL, Format::name))]
    format: Vec<Format>,
    /// Have the EPUB read aloud by this speech engine, which must be installed
    #[arg(long, value_name = "ENGINE", value_parser = one_of(Engine::ALL, Engine::name))]
    narrate: Option<Engine>,
    /// The name of an espeak voice, or the .onnx file of a Piper voice. The default for espeak is
    /// the book's language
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
        if let Some(folder) = &self.each {
            let mut console = BacklistConsole::new(console, done);
            return rotnbook::build_each(folder, &options, &mut console)?.verdict();
        }
        let report = rotnbook::build(&self.paths, &options, &mut console)?;
        if report.outputs.is_empty() {
            return Ok(console.finish(&report, Some(done(&report))));
        }
        Ok(console.finish_book(&report, done(&report)))
    }
}

fn done(report: &Report) -> String {
    if report.outputs.is_empty() {
        return "Wrote nothing".into();
    }
    format!("Wrote {}, with {}", outputs(report), contents(report))
}
