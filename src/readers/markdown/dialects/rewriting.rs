//! Changes to a Markdown text that leave its code alone.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex};

use crate::readers::markdown::events::OPTIONS;
use crate::source::{Edit, Excerpt, Text};

pub(super) struct Rewriting<'a> {
    source: Excerpt<'a>,
    code: OnceCell<Vec<Range<usize>>>,
    edits: Vec<Edit>,
}

impl<'a> Rewriting<'a> {
    pub(super) fn new(source: Excerpt<'a>) -> Self {
        Self { source, code: OnceCell::new(), edits: Vec::new() }
    }

    pub(super) fn is_code(&self, at: usize) -> bool {
        let code = self.code.get_or_init(|| {
            let events = Parser::new_ext(self.source.text, OPTIONS).into_offset_iter();
            let is_code = |event: &Event<'_>| {
                matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)))
            };
            events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
        });
        code.get(code.partition_point(|range| range.end <= at))
            .is_some_and(|range| range.contains(&at))
    }

    /// The matches outside code. Each holds `sign`, which is much quicker to look for.
    pub(super) fn find(&self, sign: &str, pattern: &LazyLock<Regex>) -> Vec<Captures<'a>> {
        let text = self.source.text;
        if memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_none() {
            return Vec::new();
        }
        let is_text = |found: &Captures<'_>| {
            let (whole, sign_at) = (found.get_match(), found[0].find(sign).unwrap_or(0));
            let at = whole.start() + sign_at;
            !self.is_code(at) && !text[..whole.start()].ends_with('\\')
        };
        pattern.captures_iter(text).filter(is_text).collect()
    }

    pub(super) fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit { range, text: text.into() });
    }

    /// Replaces what `whole` has before and after `inner`.
    pub(super) fn enclose(
        &mut self,
        whole: Range<usize>,
        inner: Range<usize>,
        before: &str,
        after: &str,
    ) {
        self.replace(whole.start..inner.start, before);
        self.replace(inner.end..whole.end, after);
    }

    pub(super) fn finish(mut self) -> Option<Text> {
        self.edits.first()?;
        self.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut text, mut done) = (Text::default(), 0);
        for Edit { range, text: new } in self.edits {
            if range.start >= done {
                text.append(self.source.slice(done..range.start));
                done = range.end;
                text.push(&new, self.source.span(range));
            }
        }
        text.append(self.source.skip(done));
        Some(text)
    }
}
