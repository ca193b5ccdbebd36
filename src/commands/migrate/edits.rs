//! The changes to a source that give one diagram its ROTN.

use std::ops::Range;

use crate::book::{Diagram, Origin, OriginKind, Placing};
use crate::games::pgn::DESCRIPTION_COMMAND;
use crate::passes::diagrams::{DESCRIPTION_END, DESCRIPTION_START};
use crate::rotn::Dialect;
use crate::source::{Edit, line_end, line_start};
use crate::speech::{Speaker, authors_sentences};

pub(super) struct Editor<'a> {
    pub(super) text: &'a str,
    pub(super) is_pgn: bool,
    pub(super) dialect: Dialect,
    /// Present if descriptions are wanted.
    pub(super) speaker: Option<&'a Speaker>,
}

/// How new text is laid out at one place of the source.
enum Insertion {
    /// Blocks of lines, each of which starts with the marks of the list or quote around it.
    Blocks {
        prefix: String,
    },
    Cell,
    Comment,
}

impl Editor<'_> {
    /// `None` if the diagram needs no change.
    pub(super) fn edit(&self, diagram: &Diagram) -> Option<Edit> {
        let Some(rotn) = diagram.origin(OriginKind::Rotn) else { return self.add_rotn(diagram) };
        let layout = self.layout(rotn);
        let text = self.description(diagram, &layout)?;
        match diagram.origin(OriginKind::Description) {
            Some(old) => {
                let text = text + &self.authors_words(&self.text[old.span.range()], &layout);
                (self.text[old.span.range()] != text)
                    .then(|| Edit { range: old.span.range(), text })
            }
            None => Some(self.insert_after(rotn, &layout, &text)),
        }
    }

    /// Whatever the author has written inside an old description, laid out to follow the new one.
    fn authors_words(&self, old: &str, layout: &Insertion) -> String {
        let words = match old.split_once(DESCRIPTION_COMMAND) {
            Some((_, words)) if self.is_pgn => words.trim_end_matches('}'),
            _ => old.trim_start_matches(DESCRIPTION_START).trim_end_matches(DESCRIPTION_END),
        };
        let lay_out = |sentences: Range<usize>| {
            let sentences = words[sentences].trim_matches([' ', '\t', '\n', '>']);
            let gap = layout.gap();
            if self.is_pgn { format!("{gap}{{{sentences}}}") } else { format!("{gap}{sentences}") }
        };
        authors_sentences(words).into_iter().map(lay_out).collect()
    }

    fn add_rotn(&self, diagram: &Diagram) -> Option<Edit> {
        let last = diagram.origins.iter().rfind(|origin| origin.kind != OriginKind::Description)?;
        let source = &self.text[last.span.range()];
        // Whatever followed a comment that is never closed would become part of it.
        if self.is_pgn && source.starts_with('{') && !source.ends_with('}') {
            return None;
        }
        let layout = self.layout(last);
        let block = diagram.rotn().map(|block| block.to_text(self.dialect)).unwrap_or_default();
        let keeps_caption = diagram.picture.is_some()
            || diagram.caption.as_ref().is_none_or(|caption| block.contains(caption));
        let parts = [layout.rotn(&block)].into_iter().chain(self.description(diagram, &layout));
        let text = parts.collect::<Vec<_>>().join(&layout.gap());
        Some(match self.replaceable(last).filter(|_| keeps_caption) {
            Some(range) => Edit { range, text },
            None => self.insert_after(last, &layout, &text),
        })
    }

    fn layout(&self, origin: &Origin) -> Insertion {
        match origin.placing {
            _ if self.is_pgn => Insertion::Comment,
            Placing::Cell | Placing::CellSentence => Insertion::Cell,
            Placing::Block | Placing::Sentence => {
                let marks = self.text
                    [line_start(self.text, origin.block_start.start())..origin.block_start.start()]
                    .chars();
                Insertion::Blocks {
                    prefix: marks
                        .map(|mark| if matches!(mark, '>' | '\t') { mark } else { ' ' })
                        .collect(),
                }
            }
        }
    }

    /// The source that ROTN may take the place of, as it holds one position and nothing else.
    fn replaceable(&self, origin: &Origin) -> Option<Range<usize>> {
        let Range { start, end } = origin.whole.range();
        let starts_line = start == origin.block_start.start()
            || self.text[line_start(self.text, start)..start]
                .trim_matches([' ', '\t', '>'])
                .is_empty();
        let fills_lines = starts_line && self.text[end..line_end(self.text, end)].trim().is_empty();
        let stands_alone =
            origin.placing == Placing::Cell || origin.placing == Placing::Block && fills_lines;
        (origin.is_plain && stands_alone && !self.is_pgn).then_some(start..end)
    }

    fn insert_after(&self, origin: &Origin, layout: &Insertion, new: &str) -> Edit {
        let gap = layout.gap();
        let rest = self.text[origin.after.start()..].trim_start();
        let (at, text) = match layout {
            Insertion::Blocks { .. } => {
                (line_end(self.text, origin.after.start()), format!("{gap}{new}"))
            }
            Insertion::Comment if origin.after.start() == origin.span.start() => {
                (origin.after.start(), format!("{new}{gap}"))
            }
            // The comment of a set-up position opens the moves; a blank line after it would end them.
            Insertion::Comment
                if origin.kind == OriginKind::Text
                    && (rest.is_empty() || rest.starts_with('[')) =>
            {
                (origin.after.start(), format!("\n\n{new} *"))
            }
            Insertion::Comment if origin.kind == OriginKind::Text => (
                self.text.len() - rest.len(),
                format!("{new}{}", if rest.starts_with('%') { "\n" } else { &gap }),
            ),
            Insertion::Comment | Insertion::Cell => (origin.after.start(), format!("{gap}{new}")),
        };
        Edit { range: at..at, text }
    }

    fn description(&self, diagram: &Diagram, layout: &Insertion) -> Option<String> {
        let lines =
            self.speaker?.describe(diagram.position()?, diagram.view, &diagram.marks).lines();
        Some(match layout {
            Insertion::Blocks { prefix } => [DESCRIPTION_START, &lines.join("\n"), DESCRIPTION_END]
                .join("\n")
                .replace('\n', &format!("\n{prefix}")),
            Insertion::Cell => [DESCRIPTION_START, &lines.join(" "), DESCRIPTION_END].concat(),
            Insertion::Comment => format!("{{{DESCRIPTION_COMMAND} {}}}", lines.join(" ")),
        })
    }
}

impl Insertion {
    /// What parts one thing from the next.
    fn gap(&self) -> String {
        match self {
            Self::Blocks { prefix } => format!("\n{}\n{prefix}", prefix.trim_end()),
            Self::Cell | Self::Comment => " ".to_owned(),
        }
    }

    fn rotn(&self, block: &str) -> String {
        match self {
            Self::Blocks { prefix } => {
                format!("```rotn\n{block}\n```").replace('\n', &format!("\n{prefix}"))
            }
            Self::Cell => {
                block.replace('\n', " ").replace('|', "/").replace('<', "(").replace('>', ")")
            }
            Self::Comment => {
                format!("{{{}}}", block.replace('\n', " ").replace('{', "(").replace('}', ")"))
            }
        }
    }
}
