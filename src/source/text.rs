//! Decoded text that knows where each part of it is in the source.

use std::ops::Range;

use compact_str::CompactString;

use crate::span::Span;

/// Where the text from `offset` up to the next mapping comes from.
#[derive(Debug, Clone, Copy)]
struct Mapping {
    offset: usize,
    span: Span,
}

/// A string with its place. It may differ from its source: by entities, or by the marks of a quote.
#[derive(Debug, Clone, Default)]
#[repr(C)]
pub(crate) struct Text {
    span: Span,
    /// This field comes last, so that an enum which holds a text can keep its tag in the unused
    /// values of the final byte, and is no larger than the text.
    storage: Storage,
}

/// A book has millions of texts, so the usual one takes no room for mappings.
#[derive(Debug, Clone)]
enum Storage {
    /// The span of the text says it all.
    Verbatim(CompactString),
    Mapped(Box<(CompactString, Vec<Mapping>)>),
}

impl Default for Storage {
    fn default() -> Self {
        Self::Verbatim(CompactString::default())
    }
}

impl Text {
    pub(crate) fn new(string: impl Into<CompactString>, span: Span) -> Self {
        Self { storage: Storage::Verbatim(string.into()), span }
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match &self.storage {
            Storage::Verbatim(string) => string,
            Storage::Mapped(mapped) => &mapped.0,
        }
    }

    fn string_mut(&mut self) -> &mut CompactString {
        match &mut self.storage {
            Storage::Verbatim(string) => string,
            Storage::Mapped(mapped) => &mut mapped.0,
        }
    }

    pub(crate) fn into_string(mut self) -> CompactString {
        std::mem::take(self.string_mut())
    }

    pub(crate) fn reserve(&mut self, bytes: usize) {
        self.string_mut().reserve(bytes);
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    fn mappings(&self) -> &[Mapping] {
        if let Storage::Mapped(mapped) = &self.storage { &mapped.1 } else { &[] }
    }

    pub(crate) fn excerpt(&self) -> Excerpt<'_> {
        Excerpt { mappings: self.mappings(), ..Excerpt::new(self.as_str(), self.span) }
    }

    /// Appends `string`, which stands for the source at `span`.
    pub(crate) fn push(&mut self, string: &str, span: Span) {
        if string.is_empty() {
            return;
        }
        if self.span.is_nowhere() {
            self.span = span.before();
        }
        let is_later = span.source() == self.span.source() && span.start() >= self.span.end();
        let span = if is_later { span } else { self.span.after() };
        let (whole, offset) = (Mapping { offset: 0, span: self.span }, self.as_str().len());
        let last = self.mappings().last().copied().unwrap_or(whole);
        let goes_on = last.span.end() == span.start()
            && last.span.range().len() == offset - last.offset
            && span.range().len() == string.len();
        match &mut self.storage {
            _ if offset == 0 => self.span = span,
            Storage::Verbatim(_) if goes_on => {}
            Storage::Verbatim(own) => {
                let mut mappings = Vec::with_capacity(4);
                mappings.extend([whole, Mapping { offset, span }]);
                self.storage = Storage::Mapped(Box::new((std::mem::take(own), mappings)));
            }
            Storage::Mapped(mapped) => match mapped.1.last_mut().filter(|_| goes_on) {
                Some(last) => last.span = last.span.to(span),
                None => mapped.1.push(Mapping { offset, span }),
            },
        }
        self.span = self.span.to(span);
        self.string_mut().push_str(string);
    }

    pub(crate) fn append(&mut self, excerpt: Excerpt<'_>) {
        let (first, end) = (excerpt.mapping_index(0), excerpt.offset + excerpt.text.len());
        let inner = excerpt.mappings.iter().skip(first + 1).map(|mapping| mapping.offset);
        let mut done = 0;
        for cut in inner.take_while(|&offset| offset < end).chain([end]) {
            let part = done..cut - excerpt.offset;
            done = part.end;
            self.push(&excerpt.text[part.clone()], excerpt.span(part));
        }
    }

    /// Each part of the string that has a source of its own, with that source.
    pub(crate) fn parts(&self) -> impl ExactSizeIterator<Item = (&str, Span)> {
        let whole = self.excerpt();
        (0..whole.mappings.len().max(1)).map(move |index| {
            let (mapping, end) = whole.mapping(index);
            (&whole.text[mapping.offset..end], mapping.span)
        })
    }

    /// The part of the string that comes from `span`.
    pub(crate) fn range_of(&self, span: Span) -> Range<usize> {
        let whole = [Mapping { offset: 0, span: self.span }];
        let mappings = if self.mappings().is_empty() { &whole } else { self.mappings() };
        let string = self.as_str();
        let offset_of = |source: usize| {
            let index = mappings.partition_point(|mapping| mapping.span.end() <= source);
            let Some(mapping) = mappings.get(index) else { return string.len() };
            let end = mappings.get(index + 1).map_or(string.len(), |next| next.offset);
            let offset = mapping.offset + source.saturating_sub(mapping.span.start());
            string.floor_char_boundary(offset.min(end))
        };
        offset_of(span.start())..offset_of(span.end())
    }
}

/// A borrowed part of a [`Text`] or of a source. Offsets count from its own start.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub(crate) text: &'a str,
    /// Where `text` starts in the whole that it was cut from.
    offset: usize,
    whole_length: usize,
    whole_span: Span,
    mappings: &'a [Mapping],
}

impl<'a> Excerpt<'a> {
    pub(crate) fn new(text: &'a str, span: Span) -> Self {
        Self { text, offset: 0, whole_length: text.len(), whole_span: span, mappings: &[] }
    }

    pub(crate) fn slice(self, range: Range<usize>) -> Self {
        Self { offset: self.offset + range.start, text: &self.text[range], ..self }
    }

    pub(crate) fn skip(self, length: usize) -> Self {
        self.slice(length..self.text.len())
    }

    /// The place of an offset.
    pub(crate) fn at(self, offset: usize) -> Span {
        let (mapping, _) = self.mapping(self.mapping_index(offset));
        let start = mapping.span.start() + self.offset + offset - mapping.offset;
        let start = start.min(mapping.span.end());
        Span::new(mapping.span.source(), start..start)
    }

    #[inline]
    pub(crate) fn span(self, range: Range<usize>) -> Span {
        if !self.mappings.is_empty() || self.whole_length != self.whole_span.range().len() {
            return self.mapped_span(range);
        }
        let start = self.whole_span.start() + self.offset;
        let [start, end] =
            [range.start, range.end].map(|at| (start + at).min(self.whole_span.end()));
        Span::new(self.whole_span.source(), start..end)
    }

    /// The span of a range in a text that differs from its source.
    fn mapped_span(self, range: Range<usize>) -> Span {
        if range.is_empty() {
            return self.at(range.start);
        }
        let (last, last_end) = self.mapping(self.mapping_index(range.end - 1));
        let end = if self.offset + range.end >= last_end { last.span } else { self.at(range.end) };
        self.at(range.start).to(end)
    }

    pub(crate) fn whole_span(self) -> Span {
        self.span(0..self.text.len())
    }

    pub(crate) fn to_text(self) -> Text {
        let mut text = Text::default();
        text.append(self);
        text
    }

    /// The text with spaces in place of the ASCII signs at those offsets that `is_blanked` picks.
    pub(crate) fn blanked(self, mut is_blanked: impl FnMut(usize, char) -> bool) -> Text {
        let blank = |(at, symbol): (usize, char)| {
            if is_blanked(at, symbol) && symbol.is_ascii() { ' ' } else { symbol }
        };
        let mut text = self.to_text();
        *text.string_mut() = self.text.char_indices().map(blank).collect();
        text
    }

    fn mapping_index(self, offset: usize) -> usize {
        let count = self.mappings.partition_point(|own| own.offset <= self.offset + offset);
        count.saturating_sub(1)
    }

    /// A mapping, and the offset in the whole at which it ends.
    fn mapping(self, index: usize) -> (Mapping, usize) {
        let whole = Mapping { offset: 0, span: self.whole_span };
        let end = self.mappings.get(index + 1).map_or(self.whole_length, |next| next.offset);
        (self.mappings.get(index).copied().unwrap_or(whole), end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::span::SourceId;

    #[test]
    fn places_stay_exact_after_an_entity_and_a_quote_mark() {
        let source = "a &amp; b\n> cd";
        let span = |range| Span::new(SourceId::FIRST, range);
        let mut text = Text::default();
        for (string, range) in [("a ", 0..2), ("&", 2..7), (" b", 7..9), ("\n", 9..10)] {
            text.push(string, span(range));
        }
        text.push("cd", span(12..14));
        for text in [text.clone(), text.excerpt().skip(1).to_text()] {
            for (part, written) in [("&", "&amp;"), ("& b", "&amp; b"), ("d", "d"), ("b\n", "b\n")]
            {
                let start = text.as_str().find(part).unwrap();
                let found = text.excerpt().span(start..start + part.len());
                assert_eq!(&source[found.range()], written);
                assert_eq!(&text.as_str()[text.range_of(found)], part);
            }
        }
    }
}
