//! The JSON file of `--report`. `docs/publishing.md` describes it.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::pipeline::{Coverage, Report};
use crate::project::Project;
use crate::source::display_name;
use crate::writers::replace_file;

const VERSION: u32 = 1;

/// Writes the file if the options ask for one, and hands the report on.
pub(super) fn write_report(report: Report, project: &Project) -> Result<Report> {
    let Some(path) = &project.options.report else { return Ok(report) };
    // Only now is it known which files the book includes.
    project.refuse_as_report()?;
    write_json(path, figures(&report))?;
    Ok(report)
}

/// One book among several.
pub(super) struct BookEntry<'a> {
    pub(super) path: &'a Path,
    pub(super) result: &'a Result<Report>,
}

/// Writes a report with the figures of all books together, and with each book under `books`.
pub(super) fn write_backlist_report(
    path: &Path,
    of_folder: &Report,
    books: &[BookEntry<'_>],
) -> Result<()> {
    let (mut all, mut entries) = (of_folder.clone(), Vec::new());
    for book in books {
        let mut entry = match book.result {
            Ok(report) => {
                add_report(&mut all, report);
                let mut entry = figures(report);
                entry["exit"] = u8::from(!report.is_success()).into();
                entry["outputs"] = report.outputs.iter().map(|own| display_name(own)).collect();
                entry
            }
            Err(error) => {
                all.errors += 1;
                json!({ "exit": 2, "failure": error.to_string() })
            }
        };
        entry["path"] = display_name(book.path).into();
        entries.push(entry);
    }
    let mut json = figures(&all);
    json["books"] = entries.into();
    write_json(path, json)
}

fn write_json(path: &Path, mut json: Value) -> Result<()> {
    json["version"] = VERSION.into();
    replace_file(path, format!("{json:#}\n").as_bytes())
}

fn add_report(all: &mut Report, report: &Report) {
    all.errors += report.errors;
    all.warnings += report.warnings;
    all.coverage_by_file.extend_from_slice(&report.coverage_by_file);
    let (sum, own) = (&mut all.coverage, &report.coverage);
    sum.diagrams_given += own.diagrams_given;
    sum.diagrams_confirmed += own.diagrams_confirmed;
    sum.diagrams_read += own.diagrams_read;
    sum.diagrams_missing += own.diagrams_missing;
    sum.moves_played += own.moves_played;
    sum.moves_spoken += own.moves_spoken;
    sum.moves_raw += own.moves_raw;
    for (&code, count) in &own.diagnostics {
        *sum.diagnostics.entry(code).or_default() += count;
    }
}

fn figures(report: &Report) -> Value {
    let of_file = |(name, coverage): &(String, Coverage)| {
        let mut entry = as_json(coverage);
        entry["file"] = name.as_str().into();
        entry
    };
    json!({
        "errors": report.errors,
        "warnings": report.warnings,
        "book": as_json(&report.coverage),
        "files": report.coverage_by_file.iter().map(of_file).collect::<Value>(),
    })
}

fn as_json(coverage: &Coverage) -> Value {
    let by_code =
        coverage.diagnostics.iter().map(|(code, &count)| (code.to_string(), count.into()));
    json!({
        "diagrams": {
            "given": coverage.diagrams_given,
            "confirmed": coverage.diagrams_confirmed,
            "read": coverage.diagrams_read,
            "missing": coverage.diagrams_missing,
        },
        "moves": {
            "played": coverage.moves_played,
            "spoken": coverage.moves_spoken,
            "raw": coverage.moves_raw,
        },
        "diagnostics": by_code.collect::<Map<_, _>>(),
    })
}
