use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;
use rotnbook::{Conversion, Destination, Input};

use super::CommandResult;
use super::console::tell;
use super::flags::{BookFlags, one_of};
use super::summary::{counted, outputs};

/// Convert positions between FEN, ROTN and words
#[derive(Args)]
pub(super) struct Convert {
    /// Files, folders, or a FEN or ROTN block in quotes. The default is standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// What to make of each position
    #[arg(long, value_name = "FORM", default_value = "rotn")]
    #[arg(value_parser = one_of(Conversion::ALL, Conversion::name))]
    to: Conversion,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write one file for each position into this folder. With --rotn it, Scacchi-it can load them
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,
    /// Write one CSV or TSV back as it is, with one more column for each column of positions
    #[arg(long, conflicts_with = "split")]
    keep_columns: bool,
    #[command(flatten)]
    book: BookFlags,
}

/// An argument is a position if it names no file and has the marks of one.
fn input(argument: OsString) -> Input {
    let is_position = |text: &str| {
        let placement = text.split_whitespace().next().unwrap_or_default();
        text.contains("V:")
            || placement.matches('/').count() >= 2
                && !placement.starts_with('/')
                && placement.contains(char::is_numeric)
                && !placement.contains('.')
    };
    match argument.to_str() {
        Some("-") => Input::Stdin,
        Some(text) if is_position(text) && !Path::new(text).exists() => {
            Input::Text(text.to_owned())
        }
        _ => Input::Path(argument.into()),
    }
}

impl Convert {
    pub(super) fn run(self) -> CommandResult {
        let (options, mut console) = self.book.split();
        let mut inputs: Vec<Input> = self.inputs.into_iter().map(input).collect();
        if inputs.is_empty() {
            if io::stdin().is_terminal() {
                tell(
                    "Type or paste positions, then end the input: Control D, or on Windows Control \
                     Z and Enter.",
                );
            }
            inputs.push(Input::Stdin);
        }
        let mut stdout = io::stdout().lock();
        let destination = match (&self.output, &self.split) {
            (Some(file), _) if file.as_os_str() != "-" => Destination::File(file),
            (_, Some(folder)) => Destination::Folder(folder),
            _ => Destination::Writer(&mut stdout),
        };
        let report = match &inputs[..] {
            [table] if self.keep_columns => {
                rotnbook::convert_table(table, self.to, destination, &options, &mut console)?
            }
            _ if self.keep_columns => {
                clap::Error::raw(ErrorKind::TooManyValues, "--keep-columns takes one table\n")
                    .exit()
            }
            _ => rotnbook::convert(&inputs, self.to, destination, &options, &mut console)?,
        };
        let done = match (report.outputs.is_empty(), report.diagrams) {
            (false, count) => {
                Some(format!("Wrote {} to {}", counted(count, "position"), outputs(&report)))
            }
            (true, 0) => Some("Found no position to convert".to_owned()),
            (true, _) => None,
        };
        Ok(console.finish(&report, done))
    }
}
