//! Turns running text into one string to scan, and puts the tokens found back in its place.

use std::collections::VecDeque;
use std::ops::Range;

use super::scan::{BOUNDARY, MoveRun, OBSTACLE, is_space};
use crate::book::{Inline, NotationToken, Pause, Token};
use crate::source::Text;
use crate::span::Span;
use crate::structure::Style;

/// The text of a paragraph or a table row.
#[derive(Debug, Default)]
pub(super) struct Flat {
    pub(super) text: String,
    /// The author's text with the offset at which each piece starts here.
    pieces: Vec<(usize, Text)>,
    bold: Vec<Range<usize>>,
    pub(super) has_picture: bool,
}

impl Flat {
    /// Appends one paragraph or cell.
    pub(super) fn push(&mut self, content: &[Inline]) {
        for inline in content {
            let start = self.text.len();
            match inline {
                Inline::Text(text) => {
                    self.pieces.push((start, text.text.clone()));
                    self.text.push_str(text.text.as_str());
                }
                Inline::Styled(..) | Inline::Link(_) => self.push(inline.children()),
                _ => self.text.extend(stand_in(inline)),
            }
            self.has_picture |= matches!(inline, Inline::Picture(_));
            if matches!(inline, Inline::Styled(Style::Strong, _)) {
                self.bold.push(start..self.text.len());
            }
        }
    }

    pub(super) fn is_bold(&self, at: usize) -> bool {
        self.bold
            .get(self.bold.partition_point(|bold| bold.end <= at))
            .is_some_and(|bold| bold.contains(&at))
    }

    pub(super) fn source_offset(&self, at: usize) -> Span {
        let piece = self.pieces[..self.pieces.partition_point(|(start, _)| *start <= at)].last();
        piece.map_or(Span::NOWHERE, |(start, text)| text.excerpt().at(at - start))
    }

    /// For each run, whether its line or cell holds nothing but runs.
    pub(super) fn scores(&self, runs: &[MoveRun]) -> Vec<bool> {
        let is_gap = |text: &str| {
            text.chars()
                .all(|symbol| is_space(symbol) || ".,;*".contains(symbol) || symbol == OBSTACLE)
        };
        let ends = [0].into_iter().chain(runs.iter().map(|run| run.span().end));
        let starts = runs.iter().map(|run| run.span().start).chain([self.text.len()]);
        let gaps: Vec<&str> = ends.zip(starts).map(|(end, start)| &self.text[end..start]).collect();
        let mut scores = vec![false; runs.len()];
        let mut line_start = 0;
        let mut is_clean = true;
        for index in 0..runs.len() {
            let (before, after) = (gaps[index], gaps[index + 1]);
            if before.contains(BOUNDARY) {
                (line_start, is_clean) = (index, true);
            }
            let own_after = after.split(BOUNDARY).next().unwrap_or(after);
            is_clean &= is_gap(before.rsplit(BOUNDARY).next().unwrap_or(before))
                && (is_gap(own_after) || is_resignation(own_after));
            if after.contains(BOUNDARY) || index + 1 == runs.len() {
                scores[line_start..=index].fill(is_clean);
            }
        }
        scores
    }
}

/// Old scores give a resignation in the column of the move.
fn is_resignation(text: &str) -> bool {
    let word = text.trim_matches(|symbol: char| !symbol.is_alphabetic());
    ["resigns", "black resigns", "white resigns", "and wins", "drawn", "draw"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

fn stand_in(inline: &Inline) -> Option<char> {
    match inline {
        Inline::Space => Some(' '),
        Inline::Break => Some(BOUNDARY),
        Inline::Anchor(_) | Inline::PrintPage(_) | Inline::NoteCall(_) => None,
        _ => Some(OBSTACLE),
    }
}

/// The tokens that are to replace parts of a [`Flat`], in order.
#[derive(Debug, Default)]
pub(super) struct Rewriter {
    tokens: VecDeque<(NotationToken, Range<usize>)>,
    /// How much of the flat text has been passed.
    at: usize,
    /// The end of the last token, which may reach into later pieces of text.
    replaced_until: usize,
}

impl Rewriter {
    pub(super) fn add(&mut self, run: MoveRun, text: &str, is_score: bool) {
        let start = run.span().start;
        let before = text[..start]
            .trim_end_matches(|symbol: char| symbol.is_whitespace() || "(\"“".contains(symbol));
        let starts_sentence = before.is_empty()
            || before.ends_with(['.', '!', '?', BOUNDARY])
                && !before.ends_with(".g.")
                && !before.ends_with(".e.");
        let is_phrase_of_parts = run.tokens.len() > 1;
        let mut tokens = run.tokens.into_iter().peekable();
        while let Some((token, mut span)) = tokens.next() {
            let next = tokens.peek();
            let after = &text[span.end..];
            let pause = match (&token, next) {
                (Token::Filler | Token::Ellipsis, _) => Pause::None,
                (Token::Figurine(_) | Token::Square(_) | Token::Man(_), _) => Pause::None,
                _ if is_score => {
                    // Each sentence brings its own full stop.
                    span.end += after.len()
                        - after
                            .trim_start_matches(['.', ',', ';'])
                            .len()
                            .max(next.map_or(0, |(_, next)| text.len() - next.start));
                    Pause::FullStop
                }
                (_, Some(_)) if after.trim_start().starts_with([',', ';', '.']) => Pause::None,
                (Token::Move(..) | Token::Annotation(_), Some((Token::Number { .. }, _))) => {
                    Pause::Semicolon
                }
                (_, Some(_)) => Pause::Comma,
                (Token::Annotation(_), None)
                    if text[span.clone()].ends_with(['!', '?'])
                        && ends_sentence(after)
                        && is_phrase_of_parts =>
                {
                    Pause::FullStop
                }
                (_, None) if is_phrase_of_parts && runs_on(after) => Pause::Comma,
                (_, None) => Pause::None,
            };
            let is_glued = text[..span.start]
                .ends_with(|symbol: char| !is_space(symbol) && !"(\"“‘[/-–—".contains(symbol))
                || span.start > start && !text[..span.start].ends_with(is_space);
            let is_first = span.start == start;
            let touches_word = next.is_none() && after.starts_with(char::is_alphanumeric);
            let source = match &text[span.clone()] {
                across_cells if across_cells.as_bytes().contains(&(BOUNDARY as u8)) => {
                    across_cells.replace(BOUNDARY, " ")
                }
                source => source.to_owned(),
            };
            let notation = NotationToken {
                token,
                source,
                is_score,
                starts_sentence: is_score || is_first && starts_sentence,
                pause,
                is_glued,
                touches_word,
            };
            self.tokens.push_back((notation, span));
        }
    }

    /// Passes the separator between two cells.
    pub(super) fn pass_boundary(&mut self) {
        self.at += BOUNDARY.len_utf8();
    }

    /// Rewrites the next paragraph or cell.
    pub(super) fn rewrite(&mut self, content: &mut Vec<Inline>) {
        for mut inline in std::mem::take(content) {
            let Inline::Text(text) = &inline else {
                match inline.children_mut() {
                    Some(children) => self.rewrite(children),
                    None => self.at += stand_in(&inline).map_or(0, char::len_utf8),
                }
                content.push(inline);
                continue;
            };
            let (start, end) = (self.at, self.at + text.text.as_str().len());
            self.at = end;
            if self.replaced_until <= start
                && self.tokens.front().is_none_or(|(_, span)| span.start >= end)
            {
                content.push(inline);
                continue;
            }
            let keep = |content: &mut Vec<Inline>, from: usize, to: usize| match text
                .text
                .as_str()
                .get(from.max(start) - start..to - start)
            {
                None | Some("") => {}
                Some(" ") => content.push(Inline::Space),
                Some(_) => content.push(Inline::Text(
                    text.with(text.text.excerpt().slice(from.max(start) - start..to - start)),
                )),
            };
            while let Some((notation, span)) =
                self.tokens.pop_front_if(|(_, span)| span.start < end)
            {
                keep(content, self.replaced_until, span.start.max(start));
                content.push(Inline::Notation(Box::new(notation)));
                self.replaced_until = span.end;
            }
            keep(content, self.replaced_until, end);
        }
    }
}

fn ends_sentence(after: &str) -> bool {
    after.trim().is_empty()
        || after.starts_with(is_space) && after.trim_start().starts_with(char::is_uppercase)
}

/// Whether the sentence goes on with no punctuation, so that its words would run into ours.
fn runs_on(after: &str) -> bool {
    after.starts_with([' ', '\n']) && after.trim_start().starts_with(char::is_alphanumeric)
}
