//! The JSON file of `--report`. `docs/publishing.md` describes it.

use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::pipeline::{Coverage, Report};
use crate::project::Project;
use crate::writers::replace_file;

/// Writes the file if the options ask for one, and hands the report on.
pub(super) fn write_report(report: Report, project: &Project) -> Result<Report> {
    let Some(path) = &project.options.report else { return Ok(report) };
    // Only now is it known which files the book includes.
    project.refuse_as_report()?;
    let of_file = |(name, coverage): &(String, Coverage)| {
        let mut entry = as_json(coverage);
        entry["file"] = name.as_str().into();
        entry
    };
    let all = json!({
        "version": 1,
        "errors": report.errors,
        "warnings": report.warnings,
        "book": as_json(&report.coverage),
        "files": report.coverage_by_file.iter().map(of_file).collect::<Value>(),
    });
    replace_file(path, format!("{all:#}\n").as_bytes())?;
    Ok(report)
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
        "moves": { "played": coverage.moves_played, "spoken": coverage.moves_spoken, "raw": coverage.moves_raw },
        "diagnostics": by_code.collect::<Map<_, _>>(),
    })
}
