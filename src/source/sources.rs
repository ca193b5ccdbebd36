//! The decoded text of a file, and the line and column of a place in it.

use std::ops::Index;
use std::sync::Arc;

use super::location::Location;
use super::strings::count_lines;
use super::text::Excerpt;
use crate::diagnostic::{Diagnostic, Finding, Place, quoted};
use crate::span::{SourceId, Span};

/// A file, a part of an archive, or some whole lines of a file.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// Its name in diagnostics.
    pub(crate) name: Arc<str>,
    pub(crate) text: String,
    /// The number of the line with which `text` starts.
    pub(crate) first_line: usize,
    /// What the paths in it start from. Text with no file has none.
    pub(crate) location: Option<Location>,
    /// What its lines are, if `text` was taken out of a file that no editor shows as lines.
    pub(crate) extracted: Option<Extracted>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extracted {
    Pages,
    Paragraphs,
}

impl Source {
    pub(crate) fn whole(name: impl Into<Arc<str>>, text: String) -> Self {
        Self { name: name.into(), text, first_line: 1, location: None, extracted: None }
    }

    pub(crate) fn excerpt(&self, id: SourceId) -> Excerpt<'_> {
        Excerpt::new(&self.text, Span::new(id, 0..self.text.len()))
    }
}

/// The sources of one file.
#[derive(Debug, Clone)]
pub(crate) struct Sources(Vec<Source>);

impl From<Source> for Sources {
    fn from(first: Source) -> Self {
        Self(vec![first])
    }
}

impl Index<SourceId> for Sources {
    type Output = Source;

    /// What is nowhere belongs to the first source.
    fn index(&self, id: SourceId) -> &Source {
        self.0.get(id.index()).unwrap_or(&self.0[0])
    }
}

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> SourceId {
        self.0.push(source);
        SourceId::new(self.0.len() - 1)
    }

    pub(crate) fn first(&self) -> &Source {
        &self[SourceId::FIRST]
    }

    pub(crate) fn excerpt(&self, id: SourceId) -> Excerpt<'_> {
        self[id].excerpt(id)
    }

    pub(crate) fn excerpts(&self) -> impl Iterator<Item = Excerpt<'_>> {
        (0..self.0.len()).map(|index| self.excerpt(SourceId::new(index)))
    }

    /// Gives findings their line and column, in the order of the input.
    pub(crate) fn locate(&self, mut findings: Vec<Finding>) -> Vec<Diagnostic> {
        findings.sort_by_key(|finding| (!finding.span.is_nowhere(), finding.span.before()));
        findings.dedup();
        let mut counter = self.line_counter();
        let locate = |mut finding: Finding| {
            let place = counter.place(finding.span);
            if let Some(unit) =
                self[finding.span.source()].extracted.filter(|_| !finding.span.is_nowhere())
            {
                let unit = if unit == Extracted::Pages { "on page" } else { "in paragraph" };
                finding.message += &format!(", {unit} {}", place.line);
            }
            if let Some(words) = self.words_at(finding.span) {
                finding.message += &format!(" near {}", quoted(&words));
            }
            finding.at(&place)
        };
        findings.into_iter().map(locate).collect()
    }

    /// A few words from a place on, or else up to it, where its line and column say too little.
    fn words_at(&self, span: Span) -> Option<String> {
        const WORDS: usize = 5;
        let text = Some(&self[span.source()])
            .filter(|source| source.extracted.is_some() && !span.is_nowhere())?
            .text
            .as_str();
        let (before, after) = text.split_at_checked(span.start())?;
        let is_legible =
            |word: &&str| !word.contains(|sign: char| sign.is_control() || sign >= '\u{e000}');
        let mut words: Vec<&str> = after
            .lines()
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .take(WORDS)
            .filter(is_legible)
            .collect();
        if words.is_empty() {
            words = before.split_whitespace().rev().take(WORDS).filter(is_legible).collect();
            words.reverse();
        }
        (!words.is_empty()).then(|| words.join(" "))
    }

    pub(crate) fn line_counter(&self) -> LineCounter<'_> {
        LineCounter { sources: self, last: None }
    }
}

/// Finds places. For spans in order, that takes one pass over the text.
pub(crate) struct LineCounter<'a> {
    sources: &'a Sources,
    /// The source, offset, line and column of the last place.
    last: Option<(SourceId, usize, usize, usize)>,
}

impl LineCounter<'_> {
    pub(crate) fn place(&mut self, span: Span) -> Place {
        let source = &self.sources[span.source()];
        let at = source.text.floor_char_boundary(span.start());
        let (_, done, mut line, mut column) = self
            .last
            .filter(|&(id, done, ..)| id == span.source() && done <= at)
            .unwrap_or((span.source(), 0, source.first_line, 1));
        let passed = &source.text[done..at];
        match passed.rfind('\n') {
            Some(last) => {
                line += count_lines(passed);
                column = passed[last..].chars().count();
            }
            None => column += passed.chars().count(),
        }
        self.last = Some((span.source(), at, line, column));
        Place { file: Arc::clone(&source.name), line, column }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;

    #[test]
    fn columns_count_characters() {
        let source = Source { first_line: 10, ..Source::whole("a", "x\né♘ y z".into()) };
        let sources = Sources::from(source);
        let all = sources.excerpt(SourceId::FIRST);
        let at = |sign| Finding::new(all.at(all.text.find(sign).unwrap()), Code::DeadLink, "", "");
        let found = sources.locate(vec![at('z'), at('x'), at('y')]);
        let places: Vec<_> = found.iter().map(|found| (found.line, found.column)).collect();
        assert_eq!(places, [(10, 1), (11, 4), (11, 6)]);
    }
}
