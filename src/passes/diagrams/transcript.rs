//! The text of a document without its markup, as recognisers see it.

use crate::document::{DocBlock, DocInline, Document, Paragraph};
use crate::source::{Excerpt, Text};
use crate::span::Span;
use crate::stand_ins::OBJECT;
use crate::structure::{Container, List, Table};

/// One text for each stretch of the document that is in the order of its source. Of a typed
/// document, only those paragraphs in which markup might hide a FEN.
pub(super) fn transcripts(document: &Document) -> Vec<Text> {
    let mut transcriber = Transcriber { is_typed: document.is_typed, ..Transcriber::default() };
    transcriber.blocks(&document.blocks, "\n\n");
    transcriber.done.push(transcriber.text);
    transcriber.done
}

#[derive(Default)]
struct Transcriber {
    is_typed: bool,
    text: Text,
    done: Vec<Text>,
}

impl Transcriber {
    fn push(&mut self, text: &str, span: Span) {
        let last = self.text.span();
        if !span.is_nowhere()
            && !last.is_nowhere()
            && (span.source() != last.source() || span.end() < last.end())
        {
            self.done.push(std::mem::take(&mut self.text));
        }
        self.text.push(text, span);
    }

    fn blocks(&mut self, blocks: &[DocBlock], gap: &str) {
        for block in blocks {
            match block {
                _ if let Some(paragraph) = block.paragraph() => {
                    if self.is_typed && !may_hide_fen(paragraph) {
                        continue;
                    }
                    for inline in paragraph.content.iter() {
                        inline.walk(&mut |inline| self.inline(inline));
                    }
                }
                DocBlock::Container(container, span)
                    if !self.is_typed
                        && let Container::List(list) = &**container =>
                {
                    self.list(list, *span)
                }
                DocBlock::Container(container, span)
                    if !self.is_typed
                        && let Container::Table(table) = &**container =>
                {
                    self.table(table, *span)
                }
                DocBlock::Code(_) if !self.is_typed => self.push(OBJECT, Span::NOWHERE),
                _ => {
                    for inner in block.children() {
                        self.blocks(inner, "\n\n");
                    }
                    continue;
                }
            }
            self.push(gap, Span::NOWHERE);
        }
    }

    fn inline(&mut self, inline: &DocInline) {
        match inline {
            DocInline::Text(run) => {
                run.text.parts().for_each(|(part, span)| self.words(part, span))
            }
            DocInline::Tag(tag) if !self.is_typed => self.push(tag.as_str(), tag.span()),
            DocInline::Break(span) => self.push("\n", *span),
            DocInline::Literal(_)
            | DocInline::UnknownTag(_)
            | DocInline::Picture(_)
            | DocInline::NoteCall(..) => self.push(OBJECT, Span::NOWHERE),
            _ => {}
        }
    }

    /// Typesetters put hard spaces, and places to break a line, into long strings such as a FEN.
    fn words(&mut self, words: &str, span: Span) {
        const SPECIAL: [char; 4] = ['\u{a0}', '\u{ad}', '\u{200b}', '\u{2060}'];
        let words = Excerpt::new(words, span);
        let mut done = 0;
        for (at, special) in words.text.match_indices(SPECIAL).chain([(words.text.len(), "")]) {
            if at > done {
                self.push(&words.text[done..at], words.span(done..at));
            }
            done = at + special.len();
            if special == "\u{a0}" {
                self.push(" ", words.span(at..done));
            }
        }
    }

    /// The numbers of a list may be those of a game's moves.
    fn list(&mut self, list: &List<DocBlock>, span: Span) {
        let mut start = span.before();
        for item in &list.items {
            let start = std::mem::take(&mut start);
            if let Some(number) = item.number {
                self.push(&format!("{number}. "), start);
            }
            self.blocks(&item.blocks, "\n\n");
        }
    }

    /// A table may be a board, so it is drawn as one would be.
    fn table(&mut self, table: &Table<DocBlock>, span: Span) {
        self.blocks(&table.caption, "\n\n");
        let mut start = if table.caption.is_empty() { span.before() } else { Span::NOWHERE };
        for (number, row) in (1..).zip(&table.rows) {
            for cell in row {
                self.push("| ", std::mem::take(&mut start));
                self.blocks(&cell.blocks, if cell.blocks.len() == 1 { " " } else { "\n\n" });
            }
            self.push("|", if number == table.rows.len() { span.after() } else { Span::NOWHERE });
            self.push("\n", Span::NOWHERE);
        }
    }
}

fn may_hide_fen(paragraph: &Paragraph) -> bool {
    let mut parts = 0;
    for inline in &paragraph.content {
        inline.walk(&mut |inline| {
            if let DocInline::Text(run) = inline {
                parts += run.text.parts().len();
            }
        });
    }
    if parts <= 1 && !paragraph.is_html {
        return false;
    }
    let mut slashes = 0;
    for inline in &paragraph.content {
        inline.walk(&mut |inline| {
            slashes += memchr::memchr_iter(b'/', inline.own_text().as_bytes()).count();
        });
    }
    slashes >= 7
}
