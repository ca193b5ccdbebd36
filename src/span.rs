//! Places in the input.

use std::ops::Range;

/// Which of a file's sources is meant. A file has several if it is an archive, or includes others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceId(u32);

impl SourceId {
    /// The only source of most files.
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A source, and a range of bytes in its decoded text. Spans sort in the order of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    source: SourceId,
    start: u32,
    end: u32,
}

/// The limits on input keep every offset far below 4 GB.
fn narrow(offset: usize) -> u32 {
    u32::try_from(offset).unwrap_or(u32::MAX)
}

impl Span {
    /// For what no part of the input gives. A finding here is about the file as a whole.
    pub(crate) const NOWHERE: Self = Self { source: SourceId(u32::MAX), start: 0, end: 0 };

    pub(crate) fn new(source: SourceId, range: Range<usize>) -> Self {
        Self { source, start: narrow(range.start), end: narrow(range.end.max(range.start)) }
    }

    pub(crate) fn source(self) -> SourceId {
        self.source
    }

    pub(crate) fn is_nowhere(self) -> bool {
        self.source == Self::NOWHERE.source
    }

    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The empty span at its start.
    pub(crate) fn before(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span at its end.
    pub(crate) fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// This span, made to reach the end of a later one in the same source.
    pub(crate) fn to(self, later: Self) -> Self {
        if later.source == self.source {
            Self { end: self.end.max(later.end), ..self }
        } else {
            self
        }
    }

    pub(crate) fn covers(self, inner: Self) -> bool {
        self.source == inner.source && self.start <= inner.start && inner.end <= self.end
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.source == other.source && self.start < other.end && other.start < self.end
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::NOWHERE
    }
}

/// The index of the first of `sorted` that overlaps `span`. They must not overlap each other.
pub(crate) fn first_overlapping<T>(
    sorted: &[T],
    span: Span,
    span_of: impl Fn(&T) -> Span,
) -> Option<usize> {
    let index = sorted.partition_point(|own| span_of(own).after() <= span.before());
    sorted.get(index).filter(|own| span_of(own).overlaps(span)).map(|_| index)
}
