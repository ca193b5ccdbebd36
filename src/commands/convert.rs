//! `convert`: a streaming filter between FEN, ROTN and words.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::results::{BOOK_ONLY, emit};
use crate::book::{self, Diagram};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Result};
use crate::games::records::Record;
use crate::keyword::keyword_enum;
use crate::pipeline::{Observer, Purpose, Report, Reporter, Unit, map_in_order, units};
use crate::project::{Input, Options, Project, Scope};
use crate::rotn::{self, Dialect};
use crate::slug::file_stem;
use crate::writers::{clean, clear_leftovers, replace_file_if};

keyword_enum! {
    /// What [`convert`] makes of each position.
    pub enum Conversion {
        /// A ROTN block, with a blank line between blocks.
        Rotn = "rotn",
        /// A FEN, one a line.
        Fen = "fen",
        /// A description in words, with a blank line between descriptions.
        Speech = "speech",
    }
}

/// Where [`convert`] writes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A stream, such as standard output.
    Writer(&'a mut dyn Write),
    /// A file, which is replaced once all is converted, unless there was nothing to convert.
    File(&'a Path),
    /// A folder, with one file for each position. Italian ROTN is written as Scacchi-it needs it.
    Folder(&'a Path),
}

/// Converts every position in `inputs`, in order. It tells by content what each input holds.
///
/// ```
/// use rotnbook::{Conversion, Destination, Input, Options};
///
/// let inputs = [Input::Text("T:Mate in one V:W; W:Kh8; B:Kf7;Qg1; M:B; P:34;".into())];
/// let mut fens = Vec::new();
/// rotnbook::convert(&inputs, Conversion::Fen, Destination::Writer(&mut fens), &Options::new(), &mut ())?;
/// assert_eq!(fens, b"7K/5k2/8/8/8/8/8/6q1 b - - 0 34\n");
/// # Ok::<(), rotnbook::Error>(())
/// ```
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or the results cannot be written.
pub fn convert(
    inputs: &[Input],
    to: Conversion,
    destination: Destination<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::open(inputs, options, Scope::Book)?;
    let converter = Converter {
        project: &project,
        to,
        dialect: project.options.dialect(),
        is_split: matches!(destination, Destination::Folder(_)),
    };
    let mut reporter = Reporter::for_project(&project, &BOOK_ONLY, observer);
    match destination {
        Destination::Writer(out) => converter.stream(&mut reporter, out)?,
        Destination::File(path) => {
            project.refuse_as_conversion(path)?;
            clear_leftovers([path]);
            let is_written = replace_file_if(path, |out| {
                converter.stream(&mut reporter, out)?;
                // Only now is it known which files the inputs include.
                project.refuse_as_conversion(path)?;
                Ok(reporter.report.diagrams > 0)
            })?;
            reporter.report.outputs.extend(is_written.then(|| path.to_owned()));
        }
        Destination::Folder(folder) => {
            converter.split(&mut reporter, folder)?;
            reporter.report.outputs.push(folder.to_owned());
        }
    }
    Ok(reporter.report)
}

struct Converter<'a> {
    project: &'a Project,
    to: Conversion,
    dialect: Dialect,
    is_split: bool,
}

/// The positions of one unit.
#[derive(Default)]
struct Converted {
    /// Each with the separator before it.
    text: String,
    count: usize,
    /// When splitting, the caption of each and where its text ends.
    files: Vec<(String, usize)>,
    diagnostics: Vec<Diagnostic>,
    bytes: u64,
}

impl Converter<'_> {
    fn separator(&self) -> &'static str {
        if self.to == Conversion::Fen || self.is_split { "" } else { "\n" }
    }

    fn run(
        &self,
        reporter: &mut Reporter<'_>,
        mut write: impl FnMut(&Converted, usize) -> Result<()>,
    ) -> Result<()> {
        map_in_order(
            &self.project.options,
            units(self.project, Purpose::Convert, reporter.observer)?,
            |unit| self.convert(unit),
            |converted| {
                write(&converted, reporter.report.diagrams)?;
                reporter.report.diagrams += converted.count;
                reporter.report_all(&converted.diagnostics);
                reporter.advance(converted.bytes);
                Ok(())
            },
        )
    }

    fn stream(&self, reporter: &mut Reporter<'_>, out: &mut dyn Write) -> Result<()> {
        self.run(reporter, |converted, earlier| {
            emit(
                out,
                converted
                    .text
                    .strip_prefix(self.separator())
                    .filter(|_| earlier == 0)
                    .unwrap_or(&converted.text),
            )
        })
    }

    fn split(&self, reporter: &mut Reporter<'_>, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).doing("create the folder", folder)?;
        if self.to == Conversion::Rotn && self.dialect != Dialect::Italian {
            let finding = Finding::of_file(
                Code::ScacchiItLimit,
                "Scacchi-it does not load the English dialect",
                "add --rotn it if the files are meant for it",
            );
            reporter.report_all(&[finding.on_line(&folder.display().to_string(), 1)]);
        }
        self.run(reporter, |converted, earlier| {
            let mut start = 0;
            for ((caption, end), number) in converted.files.iter().zip(earlier + 1..) {
                write_new(folder, number, caption, &converted.text[start..*end])?;
                start = *end;
            }
            Ok(())
        })
    }

    fn convert(&self, mut unit: Unit) -> Converted {
        let mut converted = Converted { bytes: unit.bytes, ..Converted::default() };
        if unit.records().is_some() {
            converted.text.reserve(3 * unit.sources.first().text.len());
        }
        let mut findings = Vec::new();
        let mut add = |diagram: &Diagram| {
            findings.extend(self.shortfall(diagram));
            self.add(diagram, &mut converted);
        };
        if let Some((records, faults)) = unit.records() {
            // Making a book's blocks of each record would take longer than all the rest.
            records.read(faults, |record, _| {
                if let Record::Position(entry) = record {
                    add(&entry.diagram);
                }
            });
        } else {
            unit.read(self.project, |blocks, _| {
                book::diagrams(&blocks).into_iter().for_each(&mut add)
            });
        }
        unit.findings.append(&mut findings);
        Converted { diagnostics: unit.diagnostics(), ..converted }
    }

    fn add(&self, diagram: &Diagram, converted: &mut Converted) {
        let Some(block) = diagram.rotn() else { return };
        let out = &mut converted.text;
        out.push_str(self.separator());
        match self.to {
            Conversion::Fen => out.push_str(&block.position.to_fen()),
            Conversion::Rotn => {
                // Scacchi-it garbles any letter that is not ASCII.
                let ascii = diagram
                    .caption
                    .as_deref()
                    .filter(|_| self.is_split && self.dialect == Dialect::Italian)
                    .map(deunicode::deunicode);
                rotn::RotnBlock {
                    caption: ascii.as_deref().or(diagram.caption.as_deref()),
                    ..block
                }
                .write(out, self.dialect);
            }
            Conversion::Speech => {
                let description =
                    self.project.speaker.describe(block.position, diagram.view, &diagram.marks);
                out.push_str(
                    &diagram
                        .caption
                        .as_deref()
                        .map(clean)
                        .into_iter()
                        .chain(description.lines())
                        .collect::<Vec<_>>()
                        .join("\n"),
                );
            }
        }
        out.push('\n');
        converted.count += 1;
        if self.is_split {
            converted.files.push((diagram.caption.clone().unwrap_or_default(), out.len()));
        }
    }

    fn shortfall(&self, diagram: &Diagram) -> Option<Finding> {
        let position = diagram.position().filter(|_| self.to == Conversion::Rotn)?;
        if let Some(lost) = rotn::cannot_hold(position)
            .or((!diagram.marks.is_empty()).then_some("arrows or marked squares"))
        {
            return Some(Finding::new(
                diagram.at(),
                Code::LossyRotn,
                format!("ROTN cannot hold {lost}"),
                "the block is written as nearly as it can be; keep the source too",
            ));
        }
        (self.dialect == Dialect::Italian && rotn::trips_scacchi_it(position)).then(|| {
            let message = "both sides have NS or both have NL, which Scacchi-it takes for two men on one square";
            Finding::new(diagram.at(), Code::ScacchiItLimit, message, "the block is correct; to load it there, remove one of the two")
        })
    }
}

/// Writes a file under a name that Scacchi-it accepts and that no other file has.
fn write_new(folder: &Path, number: usize, caption: &str, text: &str) -> Result<()> {
    const LONGEST_NAME: usize = 35;
    for attempt in 1.. {
        let prefix =
            if attempt == 1 { format!("{number:04}") } else { format!("{number:04}_{attempt}") };
        let stem = file_stem(caption, LONGEST_NAME.saturating_sub(prefix.len() + 1), "");
        let path = folder.join(if stem.is_empty() {
            format!("{prefix}.txt")
        } else {
            format!("{prefix}-{stem}.txt")
        });
        match File::create_new(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                if fs::read(&path).is_ok_and(|existing| existing == text.as_bytes()) {
                    break;
                }
            }
            file => {
                return file
                    .and_then(|mut file| file.write_all(text.as_bytes()))
                    .doing("write", &path);
            }
        }
    }
    Ok(())
}
