use std::path::PathBuf;

use clap::Args;
use rotnbook::{Engine, Format, Options, Pictures, Solutions};

use super::CommandResult;
use super::console::{counted, outputs};
use super::flags::{BookFlags, Given, PictureFlags, one_of};

/// Make an EPUB and a web site of Markdown, HTML, EPUB, PGN, plain text and lists of positions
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
    /// The book's title
    #[arg(long)]
    title: Option<String>,
    /// An author. May be repeated
    #[arg(long, value_name = "NAME")]
    author: Vec<String>,
    /// Whether the book has pictures; none leaves only the text. The default is svg
    #[arg(long, value_name = "KIND", value_parser = one_of(Pictures::ALL, Pictures::name))]
    pictures: Option<Pictures>,
    /// Keep only this many levels of variations in games from PGN; 0 is the main line alone
    #[arg(long, value_name = "N")]
    variations: Option<u32>,
    /// Where the solutions of puzzles go. The default is inline, each after its puzzle
    #[arg(long, value_name = "WHERE", value_parser = one_of(Solutions::ALL, Solutions::name))]
    solutions: Option<Solutions>,
    /// Have the EPUB read aloud by this speech engine, which must be installed
    #[arg(long, value_name = "ENGINE", value_parser = one_of(Engine::ALL, Engine::name))]
    narrate: Option<Engine>,
    /// The name of an espeak voice, or the .onnx file of a Piper voice. The default for espeak is the book's language
    #[arg(long)]
    voice: Option<String>,
    #[command(flatten)]
    scanning: PictureFlags,
    #[command(flatten)]
    book: BookFlags,
}

impl Build {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.book.split();
        let options = self.scanning.apply(options);
        let options = options
            .given(self.output, Options::output)
            .given(self.title, Options::title)
            .given(self.pictures, Options::pictures)
            .given(self.variations, Options::variations)
            .given(self.solutions, Options::solutions)
            .given(self.narrate, Options::narrate)
            .given(self.voice, Options::voice)
            .formats(self.format)
            .authors(self.author);
        let report = rotnbook::build(&self.paths, &options, &mut console)?;
        if report.outputs.is_empty() {
            return Ok(console.finish(&report, Some("Wrote nothing".into())));
        }
        let done = format!(
            "Wrote {}, with {} and {}",
            outputs(&report),
            counted(report.games, "game"),
            counted(report.diagrams, "diagram")
        );
        Ok(console.finish(&report, Some(done)))
    }
}
