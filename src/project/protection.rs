//! Keeps a flag that names one file from writing over the user's work. `check --report *.pgn`
//! takes the first PGN for the report, so each flag replaces only a file of its own kind.

use std::path::Path;

use same_file::Handle;

use super::file::Input;
use super::kind::Kind;
use super::open::Project;
use crate::error::{Error, Result};
use crate::readers::{Markup, is_review_page};
use crate::source::{Asset, Framing, Lines, Location, display_name};

const REPORT: &str = "a report of rotnbook";

/// Fails unless the file of `--report` for several books is new, or an earlier report.
pub(crate) fn refuse_as_backlist_report(path: &Path) -> Result<()> {
    let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    if has_content && !is_report(path) {
        return Err(would_replace(path, &format!("is not {REPORT}")));
    }
    Ok(())
}

fn is_report(path: &Path) -> bool {
    let text = Lines::read_file(path).unwrap_or_default();
    let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
    json["version"].is_number() && json["book"]["moves"].is_object()
}

fn would_replace(path: &Path, cause: &str) -> Error {
    let name = display_name(path);
    Error::settings(format!("{name} {cause}, and would be replaced; choose another output"))
}

impl Project {
    /// Fails unless the file of `--report` is new, or an earlier report.
    pub(crate) fn refuse_as_report(&self) -> Result<()> {
        let Some(path) = &self.options.report else { return Ok(()) };
        self.refuse(path, REPORT, is_report)
    }

    /// Fails unless the file of `--review` is new, or an earlier review page.
    pub(crate) fn refuse_as_review(&self) -> Result<()> {
        let Some(path) = &self.options.review else { return Ok(()) };
        self.refuse(path, "a review page", |path| is_review_page(&Lines::head_of(path)))
    }

    /// Fails if `path` is a book, a file of games or a picture, which no conversion makes.
    pub(crate) fn refuse_as_conversion(&self, path: &Path) -> Result<()> {
        self.refuse(path, "a list of positions", |path| match Kind::by_name(path) {
            Some(Kind::Records) => true,
            Some(Kind::Manuscript(Markup::Markdown)) => {
                Kind::by_content(&Lines::head_of(path)) == Some(Kind::Records)
            }
            Some(_) => false,
            None => Asset::new(Location::File(path.to_owned()), "", Framing::default()).is_err(),
        })
    }

    fn refuse(&self, path: &Path, kind: &str, is_of_kind: impl Fn(&Path) -> bool) -> Result<()> {
        // A device or a pipe holds nothing to lose, and opening a pipe would wait for its writer.
        let Some(found) = path.metadata().ok().filter(|found| found.is_file()) else {
            return Ok(());
        };
        let cause = if self.has_read(path) {
            "is one of the inputs".to_owned()
        } else if found.len() > 0 && !is_of_kind(path) {
            format!("is not {kind}")
        } else {
            return Ok(());
        };
        Err(would_replace(path, &cause))
    }

    fn has_read(&self, path: &Path) -> bool {
        let reads_stdin = self.files.iter().any(|file| file.input == Input::Stdin);
        self.resources.access.has_opened(path)
            || reads_stdin && Handle::stdin().ok() == Handle::from_path(path).ok()
    }
}
