//! The changes to a source that give one diagram its ROTN.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::insertion::{Insertion, TypedText};
use crate::book::{Diagram, Origin, OriginKind};
use crate::pattern::pattern;
use crate::rotn::{self, Dialect};
use crate::source::{Edit, line_end};
use crate::speech::Speaker;

pub(super) struct Editor<'a> {
    pub(super) source: TypedText<'a>,
    pub(super) dialect: Dialect,
    /// Whether the blocks that are there get that dialect too.
    pub(super) translates: bool,
    /// Present if descriptions are wanted.
    pub(super) speaker: Option<&'a Speaker>,
}

impl Editor<'_> {
    /// There are none if the diagram needs no change.
    pub(super) fn edits(&self, diagram: &Diagram) -> Vec<Edit> {
        match diagram.origin(OriginKind::Rotn) {
            Some(rotn) => {
                self.translation(rotn).into_iter().chain(self.describe(diagram, rotn)).collect()
            }
            None => Vec::from_iter(self.add_rotn(diagram)),
        }
    }

    fn translation(&self, block: &Origin) -> Option<Edit> {
        if !self.translates {
            return None;
        }
        let Range { start, end } = block.span.range();
        let start = start + self.source.text[start..end].find("T:")?;
        let text = rotn::translated(&self.source.text[start..end], self.dialect)?;
        Some(Edit { range: start..end, text })
    }

    fn describe(&self, diagram: &Diagram, rotn: &Origin) -> Option<Edit> {
        let layout = self.source.layout(rotn);
        let text = self.description(diagram, &layout)?;
        let Some(range) = diagram.origin(OriginKind::Description).map(|old| old.span.range())
        else {
            return Some(self.insert_after(rotn, &layout, &text));
        };
        let old = &self.source.text[range.clone()];
        let text = text + &self.source.authors_words(old, &layout);
        (old != text).then_some(Edit { range, text })
    }

    fn add_rotn(&self, diagram: &Diagram) -> Option<Edit> {
        let last = diagram.origins.iter().rfind(|origin| origin.kind != OriginKind::Description)?;
        let source = &self.source.text[last.span.range()];
        // Whatever followed a comment that is never closed would become part of it.
        if self.source.is_pgn && source.starts_with('{') && !source.ends_with('}') {
            return None;
        }
        let layout = self.source.layout(last);
        let block = diagram.rotn().map(|block| block.to_text(self.dialect)).unwrap_or_default();
        let parts = [layout.rotn(&block)].into_iter().chain(self.description(diagram, &layout));
        let text = parts.collect::<Vec<_>>().join(&layout.gap());
        if let Some(end) = self.end_of_drawn_element(last) {
            return Some(Edit { range: end..end, text: format!(" {text}") });
        }
        Some(match self.source.standing_alone(last) {
            Some(range) if self.may_replace(diagram, &block, range.clone(), &layout) => {
                Edit { range, text }
            }
            _ => self.insert_after(last, &layout, &text),
        })
    }

    /// Whether nothing is lost if `block` takes the place of `range`.
    fn may_replace(
        &self,
        diagram: &Diagram,
        block: &str,
        range: Range<usize>,
        layout: &Insertion,
    ) -> bool {
        const PLAIN_LABELS: [&str; 8] =
            ["", "epd", "rotn", "text", "txt", "plain", "plaintext", "ascii"];
        let source = &self.source.text[range];
        let keeps_caption = diagram.picture.is_some()
            || diagram.caption.as_ref().is_none_or(|caption| block.contains(caption));
        if !source.starts_with("```") && !source.starts_with("~~~") {
            return keeps_caption;
        }
        let info = source.lines().next().unwrap_or_default().trim_start_matches(['`', '~', ' ']);
        match info.split_whitespace().next().unwrap_or_default() {
            // The way back must give the very same fence.
            "fen" => {
                let back = rotn::read(block).0.ok().map(Diagram::from);
                let is_restored = |back: Diagram| {
                    let caption =
                        if diagram.picture.is_some() { None } else { back.caption.clone() };
                    layout.fen(&Diagram { caption, ..back }).is_some_and(|fence| fence == source)
                };
                back.is_some_and(is_restored)
            }
            // Any other label, such as `chess`, asks a plugin to draw the board.
            label => keeps_caption && PLAIN_LABELS.contains(&label),
        }
    }

    /// The end of the element around `origin`, if a script may draw a board of what that holds, as
    /// in `<div class="board">FEN</div>`.
    fn end_of_drawn_element(&self, origin: &Origin) -> Option<usize> {
        const LONGEST_TAG: usize = 300;
        static START_TAG: LazyLock<Regex> =
            pattern!(r"(?-u)<(?:div|span|pre)\s(?u:[^<>])*\b(?:class|id)=(?u:[^<>])*>\s*$");
        static END_TAG: LazyLock<Regex> = pattern!(r"(?-u)^\s*</(?:div|span|pre)>");
        let (text, Range { start, end }) = (self.source.text, origin.span.range());
        let before = &text[text.floor_char_boundary(start.saturating_sub(LONGEST_TAG))..start];
        let is_raw_html = matches!(self.source.layout(origin), Insertion::Cell);
        if !is_raw_html || !START_TAG.is_match(before) {
            return None;
        }
        Some(end + END_TAG.find(&text[end..])?.end())
    }

    fn insert_after(&self, origin: &Origin, layout: &Insertion, new: &str) -> Edit {
        let gap = layout.gap();
        let rest = self.source.text[origin.after.start()..].trim_start();
        let (at, text) = match layout {
            Insertion::Blocks { .. } => {
                (line_end(self.source.text, origin.after.start()), format!("{gap}{new}"))
            }
            Insertion::Comment if origin.after.start() == origin.span.start() => {
                (origin.after.start(), format!("{new}{gap}"))
            }
            // The comment of a set-up position opens the moves;
            // a blank line after it would end them.
            Insertion::Comment
                if origin.kind == OriginKind::Text
                    && (rest.is_empty() || rest.starts_with('[')) =>
            {
                (origin.after.start(), format!("\n\n{new} *"))
            }
            Insertion::Comment if origin.kind == OriginKind::Text => (
                self.source.text.len() - rest.len(),
                format!("{new}{}", if rest.starts_with('%') { "\n" } else { &gap }),
            ),
            Insertion::Comment | Insertion::Cell => (origin.after.start(), format!("{gap}{new}")),
        };
        Edit { range: at..at, text }
    }

    fn description(&self, diagram: &Diagram, layout: &Insertion) -> Option<String> {
        let description = self.speaker?.describe(diagram.position()?, diagram.view, &diagram.marks);
        Some(layout.description(&description.lines()))
    }
}
