//! Builds a document from a format that has runs with properties,
//! and no source that a person reads.
//!
//! The text itself becomes the source, with one line for each paragraph or page, so that
//! diagnostics have a place and can quote it.

use std::collections::HashSet;

use super::builder::{Builder, Level, Opener, Wrapper};
use crate::diagnostic::{Code, Finding, listed, quoted};
use crate::document::{DocInline, DocLink, DocPicture, Document};
use crate::source::{Extracted, Location, Source};
use crate::span::{SourceId, Span};
use crate::structure::{RunLook, Style};

#[derive(Debug, Default)]
pub(super) struct RunBuilder {
    pub(super) builder: Builder,
    source: String,
    styles: [Option<Style>; 3],
}

impl RunBuilder {
    /// Where the next text will be.
    pub(super) fn here(&self) -> Span {
        Span::new(SourceId::FIRST, self.source.len()..self.source.len())
    }

    /// The text that has been added since `start`.
    pub(super) fn text_since(&self, start: Span) -> &str {
        &self.source[start.start()..]
    }

    /// Adds to the source alone.
    pub(super) fn record(&mut self, text: &str) -> Span {
        let start = self.here();
        self.source.push_str(text);
        start.to(self.here())
    }

    /// Starts the next paragraph or page, as diagnostics count them.
    pub(super) fn next_line(&mut self) {
        self.source.push('\n');
    }

    pub(super) fn text(&mut self, text: &str, look: &RunLook) {
        if !text.trim().is_empty() {
            let is_bold = look.is_bold && !self.builder.is_in_heading();
            self.set_styles([
                is_bold.then_some(Style::Strong),
                look.is_italic.then_some(Style::Emphasis),
                look.other,
            ]);
        } else {
            // A space between two bold words is bold too, but none is raised or struck out.
            self.set_styles([self.styles[0], self.styles[1], None]);
        }
        self.builder.format.clone_from(&look.format);
        let spaced = text.contains(char::is_control).then(|| text.replace(['\n', '\r'], " "));
        let text = spaced.as_deref().unwrap_or(text);
        let span = self.record(text);
        self.builder.text(text, span);
    }

    fn set_styles(&mut self, styles: [Option<Style>; 3]) {
        let (kept, here) = (
            self.styles.iter().zip(styles).take_while(|(old, new)| *old == new).count(),
            self.here(),
        );
        for index in kept..styles.len() {
            self.builder.end_wrapper(Opener::Element(index), here);
        }
        for (index, style) in styles.into_iter().enumerate().skip(kept) {
            if let Some(style) = style {
                self.builder.wrap(Wrapper::Styled(style), Opener::Element(index), here);
            }
        }
        self.styles = styles;
    }

    /// Adds lines that are to stay lines. They are no words, so diagnostics do not quote them.
    pub(super) fn text_in_lines(&mut self, lines: &[String], look: &RunLook) {
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                self.inline(DocInline::Break);
            }
            self.builder.format.clone_from(&look.format);
            let span = self.record(&" ".repeat(line.len()));
            self.builder.text(line, span);
        }
    }

    pub(super) fn open(&mut self, level: Level) {
        let here = self.here();
        self.builder.open(level, Opener::Native, here);
    }

    pub(super) fn close(&mut self) {
        self.builder.close(Opener::Native);
    }

    /// Adds what is not text, outside any emphasis.
    pub(super) fn inline(&mut self, make: impl FnOnce(Span) -> DocInline) {
        self.set_styles([None; 3]);
        let span = self.record(" ");
        self.builder.inline(make(span));
    }

    /// Reports something that is left out, and that no reader of the source sees either.
    pub(super) fn report_unseen(&mut self, message: impl Into<String>, hint: &str) {
        let finding = Finding::new(self.here(), Code::DroppedContent, message, hint);
        self.builder.findings.push(finding.harmless());
    }

    pub(super) fn picture(&mut self, picture: DocPicture) {
        self.inline(|span| DocInline::Picture(Box::new(DocPicture { span, ..picture })));
    }

    /// Ends the open link, if there is one, and opens one to `address`.
    pub(super) fn link(&mut self, address: Option<&str>) {
        self.set_styles([None; 3]);
        let here = self.here();
        self.builder.end_wrapper(Opener::Native, here);
        if let Some(address) = address {
            self.builder.wrap(Wrapper::Link(DocLink::new(address, here)), Opener::Native, here);
        }
    }

    /// Ends the open paragraph or heading.
    pub(super) fn end_paragraph(&mut self) {
        self.styles = [None; 3];
        self.builder.end_heading();
        self.record(" ");
    }

    /// Reports something about the place that has been reached.
    pub(super) fn report(&mut self, code: Code, message: impl Into<String>, hint: &str) {
        let finding = Finding::new(self.here(), code, message, hint);
        self.builder.findings.push(finding);
    }

    pub(super) fn finish(
        self,
        name: &str,
        location: Option<Location>,
        lines: Extracted,
    ) -> Document {
        let source =
            Source { location, extracted: Some(lines), ..Source::whole(name, self.source) };
        let mut document = Document { has_print_layout: true, ..Document::new(source.into()) };
        self.builder.finish(&mut document);
        document
    }
}

/// What a text that is set in capitals says, if that differs from what was typed. It does only
/// for a letter by itself, such as the `b` of `bxc4`:
/// whole words in capitals are a matter of style.
pub(super) fn in_capitals(text: &str) -> Option<String> {
    let letter: char = text.parse().ok()?;
    letter.is_lowercase().then(|| text.to_uppercase())
}

/// Names what stands at the head and the foot of the pages, unless that is only their numbers.
pub(super) fn running_heads_left_out(mut texts: Vec<String>) -> Option<Finding> {
    const MOST_NAMED: usize = 8;
    let mut seen = HashSet::new();
    texts.retain(|text| {
        let letters: String = text.chars().filter(|sign| sign.is_alphabetic()).collect();
        letters.chars().count() > "page".len() && seen.insert(letters)
    });
    let mut named: Vec<String> = texts.iter().take(MOST_NAMED).map(|text| quoted(text)).collect();
    if texts.len() > MOST_NAMED {
        named.push(format!("{} more", texts.len() - MOST_NAMED));
    }
    let message =
        format!("what repeats in the margins of the pages is left out: {}", listed(named));
    let hint = "if a reader needs it, run rotnbook import and add it to the manuscript";
    (!texts.is_empty()).then(|| Finding::of_file(Code::RunningHead, message, hint))
}
