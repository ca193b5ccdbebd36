//! Cuts the spans of diagrams out of the stream of events.

use std::ops::Range;

use super::Markdown;
use crate::book::Inline;
use crate::diagrams::Found;

impl Markdown<'_> {
    /// The next diagram that has not been passed, if it starts before `end`.
    pub(super) fn found_before(&mut self, span: &Range<usize>) -> Option<&Found> {
        while self.found.pop_front_if(|found| found.span.end <= span.start).is_some() {}
        self.found.front().filter(|found| found.span.start < span.end && !self.builder.is_literal)
    }

    fn build_found(&mut self) {
        if let Some(found) = self.found.pop_front() {
            self.cut_until = found.span.end;
            let blocks = self.reader.blocks_of(found, self.haystack);
            self.builder.inline(Inline::Blocks(blocks));
        }
    }

    /// Whether all of `span` belongs to a diagram, which is then built.
    pub(super) fn is_cut(&mut self, span: &Range<usize>) -> bool {
        if self
            .found_before(span)
            .is_some_and(|found| found.span.start <= span.start && span.end <= found.span.end)
        {
            self.build_found();
        }
        span.end <= self.cut_until && span.start < self.cut_until
    }

    /// Calls `keep` with each part of `span` that belongs to no diagram, and builds the diagrams.
    pub(super) fn cut(
        &mut self,
        span: Range<usize>,
        mut keep: impl FnMut(&mut Self, Range<usize>),
    ) {
        loop {
            let start = span.start.max(self.cut_until).min(span.end);
            let Some(next) = self.found_before(&(start..span.end)).map(|found| found.span.start)
            else {
                return keep(self, start..span.end);
            };
            keep(self, start..next.max(start));
            self.build_found();
        }
    }
}
