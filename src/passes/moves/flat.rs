//! Turns running text into one string to scan, and puts the tokens found back in its place.

use std::collections::VecDeque;
use std::ops::Range;

use super::words::{BOUNDARY, OBSTACLE};
use crate::book::{Inline, NotationToken, plain_text};
use crate::span::Span;
use crate::structure::Style;

/// The text of a paragraph or a table row, with plain spaces for hard ones.
#[derive(Debug, Default)]
pub(super) struct Flat {
    pub(super) text: String,
    /// Each offset after which the text is shorter than the author's, and by how much in all.
    shortened: Vec<(usize, usize)>,
    bold: Vec<Range<usize>>,
    /// What stands at an offset and is no text.
    pub(super) objects: VecDeque<(usize, Object)>,
}

#[derive(Debug)]
pub(super) enum Object {
    Picture,
    Pin(String, Span),
    NoteCall(usize),
}

/// What stands for an inline whose text is not scanned. `None` if its text is.
fn stand_in(inline: &Inline) -> Option<Option<char>> {
    Some(match inline {
        Inline::Styled(Style::Code, content) if is_command(content) => Some(OBSTACLE),
        // The sign of a note is no part of the move before it.
        Inline::Styled(Style::Superscript, content) if plain_text(content).chars().count() <= 4 => {
            None
        }
        Inline::Styled(Style::Deleted, _) => None,
        Inline::Text(_) | Inline::Styled(..) | Inline::Link(_) => return None,
        Inline::Space => Some(' '),
        Inline::Break => Some(BOUNDARY),
        Inline::NoteCall(_) => None,
        Inline::Picture(picture) if picture.is_decorative => None,
        _ if inline.is_marker() => None,
        _ => Some(OBSTACLE),
    })
}

/// Whether some code has words that are no part of any notation.
fn is_command(code: &[Inline]) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    plain_text(code)
        .split(' ')
        .any(|word| is_word(word) && !["ch", "mate", "to", "takes", "ep"].contains(&word))
}

impl Flat {
    /// Appends one paragraph or cell.
    pub(super) fn push(&mut self, content: &[Inline]) {
        for inline in content {
            let start = self.text.len();
            match inline {
                Inline::Picture(picture) if !picture.is_decorative => {
                    self.objects.push_back((start, Object::Picture))
                }
                Inline::Pin(place, span) => {
                    self.objects.push_back((start, Object::Pin(place.clone(), *span)))
                }
                Inline::NoteCall(label) if label.is_linked_back => {
                    self.objects.push_back((start, Object::NoteCall(label.number)))
                }
                _ => {}
            }
            match (stand_in(inline), inline) {
                (Some(sign), _) => self.text.extend(sign),
                (None, Inline::Text(run)) => self.push_text(run.text.as_str()),
                (None, _) => self.push(inline.children()),
            }
            if matches!(inline, Inline::Styled(Style::Strong, _)) {
                self.bold.push(start..self.text.len());
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        if text.is_ascii() {
            return self.text.push_str(text);
        }
        for symbol in text.chars() {
            let plain = match symbol {
                '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => " ",
                '\u{ad}' | '\u{200b}' | '\u{2060}' => "",
                _ => {
                    self.text.push(symbol);
                    continue;
                }
            };
            self.text.push_str(plain);
            let lost = self.shortened.last().map_or(0, |(_, lost)| *lost) + symbol.len_utf8()
                - plain.len();
            self.shortened.push((self.text.len(), lost));
        }
    }

    pub(super) fn is_bold(&self, at: usize) -> bool {
        self.bold
            .get(self.bold.partition_point(|bold| bold.end <= at))
            .is_some_and(|bold| bold.contains(&at))
    }

    pub(super) fn is_all_bold(&self) -> bool {
        self.is_bold(0)
            && self
                .text
                .trim_end()
                .char_indices()
                .all(|(at, symbol)| symbol == ' ' || self.is_bold(at))
    }

    /// Where a range of this text is in the author's.
    pub(super) fn original(&self, range: Range<usize>) -> Range<usize> {
        let original = |at: usize| {
            let before =
                &self.shortened[..self.shortened.partition_point(|(offset, _)| *offset <= at)];
            at + before.last().map_or(0, |(_, lost)| *lost)
        };
        original(range.start)..original(range.end)
    }
}

/// The tokens that are to replace parts of the author's text, in order.
#[derive(Debug, Default)]
pub(super) struct Rewriter {
    pub(super) tokens: VecDeque<(NotationToken, Range<usize>)>,
    /// How much of the text has been passed.
    at: usize,
    /// The end of the last token, which may reach into later pieces of text.
    replaced_until: usize,
}

impl Rewriter {
    /// Passes the separator between two cells.
    pub(super) fn pass_boundary(&mut self) {
        self.at += BOUNDARY.len_utf8();
    }

    /// Rewrites the next paragraph or cell.
    pub(super) fn rewrite(&mut self, content: &mut Vec<Inline>) {
        let room = content.len() + 2 * self.tokens.len().min(8);
        for mut inline in std::mem::replace(content, Vec::with_capacity(room)) {
            match (stand_in(&inline), &mut inline) {
                (Some(sign), _) => self.at += sign.map_or(0, char::len_utf8),
                (None, Inline::Text(run)) => {
                    let (text, start) = (run.text.excerpt(), self.at);
                    self.at += text.text.len();
                    if self.replaced_until > start
                        || self.tokens.front().is_some_and(|(_, range)| range.start < self.at)
                    {
                        let keep = |from: usize, to: usize| match text
                            .text
                            .get(from.max(start) - start..to - start)?
                        {
                            "" => None,
                            " " => Some(Inline::Space),
                            _ => Some(Inline::Text(
                                run.with(text.slice(from.max(start) - start..to - start)),
                            )),
                        };
                        while let Some((token, range)) =
                            self.tokens.pop_front_if(|(_, range)| range.start < self.at)
                        {
                            let own_start = range.start.max(start);
                            content.extend(keep(self.replaced_until, own_start));
                            content.push(Inline::Notation(Box::new(NotationToken {
                                span: text.at(own_start - start),
                                ..token
                            })));
                            self.replaced_until = range.end;
                        }
                        content.extend(keep(self.replaced_until, self.at));
                        continue;
                    }
                }
                (None, inline) => {
                    inline.children_mut().into_iter().for_each(|children| self.rewrite(children))
                }
            }
            content.push(inline);
        }
    }
}
