//! Converts the positions of any input, and leaves behind whatever else it holds.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::choices::{Conversion, Destination, rotn_shortfall};
use crate::book::{self, Diagram};
use crate::commands::results::{BOOK_ONLY, emit};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::error::{Doing, Result};
use crate::games::records::Record;
use crate::pipeline::{Observer, Purpose, Report, Reporter, Unit, map_in_order, units};
use crate::project::{Input, Options, Project, Scope};
use crate::rotn::{self, Dialect};
use crate::slug::file_stem;
use crate::writers::{clean, clear_leftovers, replace_file_if};

/// Converts every position in `inputs`, in order. It tells by content what each input holds.
///
/// ```
/// use rotnbook::{Conversion, Destination, Input, Options};
///
/// let inputs = [Input::Text("T:Mate in one V:W; W:Kh8; B:Kf7;Qg1; M:B; P:34;".into())];
/// let mut fens = Vec::new();
/// let destination = Destination::Writer(&mut fens);
/// rotnbook::convert(&inputs, Conversion::Fen, destination, &Options::new(), &mut ())?;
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
    // What a list of positions loses matters here.
    // What a manuscript loses is dropped by its worker.
    let unrelated =
        Vec::from_iter(BOOK_ONLY.into_iter().filter(|&code| code != Code::DroppedContent));
    let mut reporter = Reporter::for_project(&project, &unrelated, observer);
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
            if is_written {
                reporter.report.outputs.push(path.to_owned());
            }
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
            &self.project.threads,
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
            if self.to == Conversion::Rotn {
                findings.extend(rotn_shortfall(diagram, self.dialect));
            }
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
            unit.findings.retain(|finding| finding.code != Code::DroppedContent);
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
