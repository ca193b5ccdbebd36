//! What is asked for one file, and what would become of it.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::project::{Options, Project, RotnChoice};
use crate::rotn::Dialect;
use crate::span::Span;
use crate::writers::clean;

/// The notation that the sources are to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Rotn,
    Fen,
}

pub(super) struct FileJob<'a> {
    pub(super) project: &'a Project,
    /// The options without what the settings and the first file have filled in.
    pub(super) given: &'a Options,
    /// The index of the file in the project.
    pub(super) index: usize,
    pub(super) path: &'a Path,
    pub(super) name: &'a str,
    pub(super) goal: Goal,
    pub(super) wants_diff: bool,
}

#[derive(Default)]
pub(super) struct Plan {
    /// The new file, if it differs.
    pub(super) bytes: Option<Vec<u8>>,
    pub(super) diff: String,
    /// How many diagrams change.
    pub(super) diagrams: usize,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Plan {
    /// The plan for a file that is left as it is, and why.
    pub(super) fn untouched(cause: Diagnostic) -> Self {
        Self { diagnostics: vec![cause], ..Self::default() }
    }
}

impl FileJob<'_> {
    pub(super) fn passed_over(&self) -> Plan {
        let message = "this file is left as it is: only Markdown, PGN, HTML and EPUB are migrated";
        let hint = "use rotnbook convert for its positions, with --keep-columns for a table";
        Plan::untouched(Finding::of_file(Code::SkippedFile, message, hint).on_line(self.name, 1))
    }

    /// The diff of the file or of its part `name`, if one is wanted.
    pub(super) fn diff(&self, name: &str, old: &str, new: &str) -> String {
        if !self.wants_diff {
            return String::new();
        }
        let diff = similar::TextDiff::from_lines(old, new);
        clean(diff.unified_diff().header(name, name).to_string())
    }
}

/// The dialect that a flag or the settings name. A mere default changes no block that is there.
pub(super) fn stated_dialect(options: &Options) -> Option<Dialect> {
    if let RotnChoice::In(dialect) = options.rotn { Some(dialect) } else { None }
}

/// Reports a diagram that is not migrated.
pub(super) fn left_alone(at: Span, cause: &str, hint: &str) -> Finding {
    Finding::new(at, Code::LossyRotn, format!("this diagram is left as it is: {cause}"), hint)
}
