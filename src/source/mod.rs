//! Text as the readers see it: UTF-8 with `\n` line ends, whatever the file holds.

mod decode;
mod lines;
mod open;
mod original;
pub(crate) mod toml_file;

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Finding};

pub(crate) use lines::{Lines, ReadFault};
pub(crate) use original::{Edit, Original};

/// A file, or some whole lines of one.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// The file's name in diagnostics.
    pub(crate) name: Arc<str>,
    pub(crate) text: String,
    /// The number of the line with which `text` starts.
    pub(crate) first_line: usize,
}

impl Source {
    pub(crate) fn whole(name: impl Into<Arc<str>>, text: String) -> Self {
        Self { name: name.into(), text, first_line: 1 }
    }

    /// Gives findings their line and column, in one pass over the text.
    pub(crate) fn locate(&self, mut findings: Vec<Finding>) -> Vec<Diagnostic> {
        findings.sort_by_key(|finding| finding.at);
        findings.dedup();
        let (mut done, mut line, mut column) = (0, self.first_line, 1);
        let place = |finding: Finding| {
            let at = self.text.floor_char_boundary(finding.at);
            let passed = &self.text[done..at];
            done = at;
            match passed.rfind('\n') {
                Some(last) => {
                    line += count_lines(passed);
                    column = passed[last..].chars().count();
                }
                None => column += passed.chars().count(),
            }
            Diagnostic { column, ..finding.on_line(&self.name, line) }
        };
        findings.into_iter().map(place).collect()
    }
}

/// A path as messages give it: from the current folder where it is inside that.
pub(crate) fn display_name(path: &Path) -> String {
    let here = path.is_absolute().then(|| Path::new(".").canonicalize().ok()).flatten();
    let inside =
        here.and_then(|here| path.strip_prefix(here).ok()).or_else(|| path.strip_prefix(".").ok());
    inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// The number of line ends in `text`.
pub(crate) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Each line of `text` without its end, and the offset at which it starts.
pub(crate) fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let at = start;
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        start += length + 1;
        Some((at, &rest[..length]))
    })
}

/// The offset at which the line that holds `at` starts.
pub(crate) fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// The offset of the end of the line that holds `at`, before its `\n`.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// Whitespace, and the invisible characters that pasting and joining files leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// `text` with one space for each stretch of whitespace, and none at its ends.
pub(crate) fn squeeze(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        squeezed.extend([if squeezed.is_empty() { "" } else { " " }, word]);
    }
    squeezed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;

    #[test]
    fn columns_count_characters() {
        let source = Source { name: "a".into(), text: "x\né♘ y z".into(), first_line: 10 };
        let at = |needle| Finding::new(source.text.find(needle).unwrap(), Code::DeadLink, "", "");
        let found = source.locate(vec![at('z'), at('x'), at('y')]);
        let places: Vec<_> = found.iter().map(|found| (found.line, found.column)).collect();
        assert_eq!(places, [(10, 1), (11, 4), (11, 6)]);
    }
}
