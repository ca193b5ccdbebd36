//! Paragraphs, columns, notes and illustrations.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::headings;
use super::lines::{SourceLine, is_words};
use crate::document::{DocBlock, DocInline, DocMetadata, DocPicture, Document};
use crate::pattern::pattern;
use crate::readers::builder::{Builder, Level, Opener, Wrapper};
use crate::source::{Excerpt, Source, Text, lines_with_offsets, squeeze};
use crate::span::{SourceId, Span};
use crate::structure::Style;

/// A line shorter than this was not wrapped, but broken on purpose.
const SHORT_LINE: usize = 48;

pub(in crate::readers) fn metadata(head: &str) -> DocMetadata {
    let field =
        |name: &str| head.lines().take(60).find_map(|line| line.strip_prefix(name)).map(squeeze);

    let language = field("Language:");
    DocMetadata {
        title: field("Title:"),
        authors: Vec::from_iter(field("Author:")),
        language,
        ..DocMetadata::default()
    }
}

pub(in crate::readers) fn read(source: Source) -> Document {
    let mut document =
        Document { is_typed: true, has_print_layout: true, ..Document::new(source.into()) };
    let source = document.sources.excerpt(SourceId::FIRST);
    let mut reader =
        PlainReader { source, builder: Builder::default(), notes: Vec::new(), done: 0 };
    let mut paragraphs: Vec<Vec<SourceLine<'_>>> = vec![Vec::new()];
    for (at, line) in lines_with_offsets(source.text) {
        match paragraphs.last_mut() {
            Some(last) if !line.trim().is_empty() => last.push((at, line.trim_end())),
            Some(last) if last.is_empty() => {}
            _ => paragraphs.push(Vec::new()),
        }
    }
    for (paragraph, level) in paragraphs.iter().zip(headings::levels(&paragraphs)) {
        reader.paragraph(paragraph, level);
    }
    let PlainReader { mut builder, notes, .. } = reader;
    for (label, range) in notes {
        builder.extent = source.span(range.clone());
        builder.open(Level::Note(label), Opener::Native, builder.extent);
        add_text(&mut builder, source.slice(range));
        builder.close(Opener::Native);
    }
    builder.finish(&mut document);
    document.blocks.dedup_by(join_title);
    document
}

/// Joins the title of a chapter to the heading before it, which gives its number.
fn join_title(block: &mut DocBlock, earlier: &mut DocBlock) -> bool {
    let (DocBlock::Heading(title), DocBlock::Heading(number)) = (block, earlier) else {
        return false;
    };
    if title.level == 0 {
        let content = &mut number.content.content;
        let has_stop = match content.last() {
            Some(DocInline::Text(run)) => run.text.as_str().ends_with('.'),
            _ => false,
        };
        let separator = if has_stop { " " } else { ": " };
        content.push(DocInline::Literal(Box::new(Text::new(separator, Span::NOWHERE).into())));
        content.append(&mut title.content.content);
    }
    title.level == 0
}

struct PlainReader<'a> {
    source: Excerpt<'a>,
    builder: Builder,
    /// The label and the text of each footnote.
    notes: Vec<(String, Range<usize>)>,
    /// Where the last illustration or footnote in brackets ends, which may be in a later paragraph.
    done: usize,
}

/// Whether a line is a row of a column of moves, or any other line that stands by itself.
fn stands_alone(line: &str, is_ragged: bool) -> bool {
    static ROW: LazyLock<Regex> = pattern!(concat!(
        // An indented move with its number.
        r"(?-u)^\s{3,}\d+\s?[. ]\s*(?:\.\.|[KQRBNPO0]|Castles|[a-h][1-8x])",
        // Or up to seven words that are set far in.
        r"|^\s{12,}[!-~]+(?: [!-~]+){0,6}$",
    ));
    is_ragged || (ROW.is_match(line) && !line.ends_with([',', ';', '-']) && !line.contains(", "))
}

impl PlainReader<'_> {
    fn paragraph(&mut self, lines: &[SourceLine<'_>], level: Option<u8>) {
        static NOTE: LazyLock<Regex> =
            pattern!(r"(?s)^\s*\[(?:Footnote )?([0-9A-Z]{1,2})[\]:] +(.*?)\]?$");
        let (Some(&(start, _)), Some(&(last, last_line))) = (lines.first(), lines.last()) else {
            return;
        };
        let end = last + last_line.len();
        let source = &self.source.text[start..end];
        self.builder.extent = self.source.span(start..end);
        if end <= self.done {
            return;
        }
        if source.len() >= 5 && source.chars().all(|symbol| symbol == '*' || symbol == ' ') {
            return self.builder.block(DocBlock::Rule(self.builder.extent));
        }
        if let Some(note) = NOTE.captures(source)
            && let Some(body) = note.get(2)
        {
            return self.notes.push((note[1].to_owned(), start + body.start()..start + body.end()));
        }

        if let Some(level) = level {
            // The title of a chapter joins its number in `join_title`.
            self.builder.open_heading(level, String::new());
        }
        let is_ragged = level.is_none()
            && !source.contains("[Footnote")
            && lines.iter().rev().skip(1).all(|(_, line)| line.trim().len() < SHORT_LINE);
        let mut run = start.max(self.done);
        for (index, &(at, line)) in lines.iter().enumerate() {
            let is_alone =
                |(_, line): &SourceLine<'_>| level.is_none() && stands_alone(line, is_ragged);
            let line_end = at + line.len();
            if line_end > self.done
                && (is_alone(&(at, line)) || lines.get(index + 1).is_none_or(is_alone))
            {
                self.stretch(run..line_end);
                self.builder.end_paragraph();
                run = line_end.max(self.done);
            }
        }
        self.builder.end_heading();
    }

    /// Adds some text with the illustrations and footnotes in it.
    fn stretch(&mut self, range: Range<usize>) {
        static BRACKETED: LazyLock<Regex> =
            pattern!(r"\[(?:(Illustration)[:.]?|(Footnote):|([0-9]{1,2}|[A-Z])\])");
        let (source, text) = (self.source, self.source.text);
        let mut done = range.start;
        while done < range.end {
            let Some(opening) = BRACKETED.captures_at(&text[..range.end], done) else {
                return add_text(&mut self.builder, source.slice(done..range.end));
            };
            let (start, body) = (opening.get_match().start(), opening.get_match().end());
            add_text(&mut self.builder, source.slice(done..start));
            let close = text[body..text.floor_char_boundary(body + 8192)]
                .find(']')
                .map(|length| body + length);
            done = body;
            match (opening.get(3), close.filter(|&close| is_words(&text[body..close]))) {
                (Some(label), _) => self.builder.inline(DocInline::NoteCall(
                    label.as_str().to_owned(),
                    source.span(start..body),
                )),
                (None, None) => self.builder.verbatim(source.slice(start..body)),
                (None, Some(close)) => {
                    done = close + 1;
                    self.done = close + 1;
                    let span = source.span(start..done);
                    if opening.get(1).is_some() {
                        let picture = DocPicture {
                            alt: squeeze(&text[body..close]),
                            span,
                            ..DocPicture::default()
                        };
                        self.builder.inline(DocInline::Picture(Box::new(picture)));
                    } else {
                        self.notes.push((format!("at {start}"), body..close));
                        self.builder.inline(DocInline::NoteCall(format!("at {start}"), span));
                    }
                }
            }
        }
    }
}

/// Adds text in which `_underscores_` stand for italics and `{12}` for the start of a page.
fn add_text(builder: &mut Builder, source: Excerpt<'_>) {
    static MARKUP: LazyLock<Regex> = pattern!(r"_([^_\s][^_]*)_|\{([0-9]{1,4}|[ivx]{1,6})\} ?");
    let mut done = 0;
    for markup in MARKUP.captures_iter(source.text) {
        let whole = markup.get_match().range();
        builder.verbatim(source.slice(done..whole.start));
        done = whole.end;
        if let Some(italic) = markup.get(1) {
            builder.wrap(Wrapper::Styled(Style::Emphasis), Opener::Native, source.span(whole));
            builder.verbatim(source.slice(italic.range()));
            builder.end_wrapper(Opener::Native, Span::NOWHERE);
        } else {
            builder.marker(DocInline::PrintPage(markup[2].to_owned()));
        }
    }
    builder.verbatim(source.skip(done));
}
