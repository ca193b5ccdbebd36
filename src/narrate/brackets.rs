//! Finds the brackets in narrated prose that hold variations, and cuts the text at them.

use std::sync::Arc;

use crate::book::MoveId;
use crate::follow::{Basis, GamesView};
use crate::limits::NESTING;
use crate::script::{ScriptBlock, ScriptInline, SpokenMove};
use crate::source::ByteSet;
use crate::structure::{ParagraphRole, RunFormat, Style};
use crate::words::words;

const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

/// "(But not 5. Nf3)" is a variation. With more words before its move, it is a remark.
const MOST_LEADING_WORDS: usize = 3;

/// A part of some paragraphs.
pub(super) enum ProsePiece {
    /// The start of a paragraph.
    Paragraph(ParagraphRole),
    /// Running text up to the next bracket of a variation.
    Text(Vec<ScriptInline>),
    /// Any other block.
    Block(ScriptBlock),
    Variation(Vec<ProsePiece>),
}

/// For each bracket in `blocks`, in order, whether it starts or ends a variation.
pub(super) fn find_variations(blocks: &[ScriptBlock], games: &GamesView) -> Vec<bool> {
    let mut finder = BracketFinder { games, verdicts: Vec::new(), open: Vec::new() };
    for block in blocks {
        if let ScriptBlock::Paragraph(_, content) = block {
            finder.inlines(content);
            // Only a square bracket outlasts its paragraph.
            while finder.open.pop_if(|last| !last.is_square).is_some() {}
        }
    }
    finder.verdicts
}

#[derive(Default)]
struct OpenBracket {
    /// Its index among all brackets.
    index: usize,
    is_square: bool,
    /// How many of the author's words come before its first move.
    leading_words: usize,
    has_move: bool,
    has_line: bool,
    /// A bracket that has lost its other half may seem to hold the game itself.
    has_main_move: bool,
}

struct BracketFinder<'a> {
    games: &'a GamesView,
    verdicts: Vec<bool>,
    open: Vec<OpenBracket>,
}

impl BracketFinder<'_> {
    fn inlines(&mut self, content: &[ScriptInline]) {
        for inline in content {
            match inline {
                ScriptInline::Text(text, _) => self.text(text),
                ScriptInline::Styled(style, inner) if *style != Style::Code => self.inlines(inner),
                ScriptInline::Move(spoken @ SpokenMove { token: Some(id), .. }) => {
                    self.note_move(*id, spoken.is_numbered);
                }
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str) {
        if self.open.last().is_none_or(|inner| inner.has_move) && !has_bracket(text) {
            return;
        }
        for piece in text.split_inclusive(BRACKETS) {
            if let Some(inner) = self.open.last_mut().filter(|inner| !inner.has_move) {
                let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
                inner.leading_words += words(piece).filter(is_word).count();
            }
            let Some(sign) = piece.chars().next_back().filter(|last| BRACKETS.contains(last))
            else {
                continue;
            };
            let (index, is_square) = (self.verdicts.len(), matches!(sign, '[' | ']'));
            self.verdicts.push(false);
            if matches!(sign, '(' | '[') {
                self.open.push(OpenBracket { index, is_square, ..OpenBracket::default() });
            } else {
                self.close(index, is_square);
            }
        }
    }

    fn close(&mut self, index: usize, is_square: bool) {
        // The bracket of a label such as "b)" closes nothing.
        while is_square && self.open.pop_if(|last| !last.is_square).is_some() {}
        let Some(closed) = self.open.pop_if(|last| last.is_square == is_square) else { return };
        if closed.has_line && !closed.has_main_move && self.open.len() < NESTING {
            self.verdicts[closed.index] = true;
            self.verdicts[index] = true;
        }
    }

    fn note_move(&mut self, id: MoveId, is_numbered: bool) {
        let ruling = self.games.ruling(id);
        if ruling.is_main {
            for bracket in self.open.iter_mut().rev().take(NESTING) {
                bracket.has_main_move = true;
            }
        }
        let Some(inner) = self.open.last_mut() else { return };
        let opens_line = !inner.has_move
            && is_numbered
            && inner.leading_words <= MOST_LEADING_WORDS
            && ruling.basis != Basis::Threat;
        inner.has_line |=
            opens_line || inner.is_square && (is_numbered || ruling.objection.is_none());
        inner.has_move = true;
    }
}

fn has_bracket(text: &str) -> bool {
    const BYTES: ByteSet = ByteSet::of(b"()[]");
    BYTES.is_any_in(text)
}

/// Cuts `blocks` at the brackets for which [`find_variations`] has given its `verdicts`.
pub(super) fn cut_at_variations(blocks: Vec<ScriptBlock>, verdicts: Vec<bool>) -> Vec<ProsePiece> {
    let mut cutter = BracketCutter { verdicts: verdicts.into_iter(), ..BracketCutter::default() };
    for block in blocks {
        let ScriptBlock::Paragraph(role, content) = block else {
            cutter.pieces.push(ProsePiece::Block(block));
            continue;
        };
        cutter.pieces.push(ProsePiece::Paragraph(role));
        cutter.inlines(content);
        cutter.end_text();
    }
    cutter.pieces
}

#[derive(Default)]
struct BracketCutter {
    verdicts: std::vec::IntoIter<bool>,
    /// The pieces so far of the lines around the one that `pieces` belong to.
    outer: Vec<Vec<ProsePiece>>,
    pieces: Vec<ProsePiece>,
    /// The text since the last cut.
    text: Vec<ScriptInline>,
    /// The styles that are open, each with the index in `text` at which its content starts.
    styles: Vec<(Style, usize)>,
}

impl BracketCutter {
    fn inlines(&mut self, content: Vec<ScriptInline>) {
        for inline in content {
            match inline {
                ScriptInline::Text(text, format) if has_bracket(&text) => self.cut(&text, format),
                ScriptInline::Styled(style, inner) if style != Style::Code => {
                    self.styles.push((style, self.text.len()));
                    self.inlines(inner);
                    if let Some((style, start)) = self.styles.pop() {
                        self.wrap(style, start);
                    }
                }
                other => self.text.push(other),
            }
        }
    }

    fn cut(&mut self, text: &str, format: Option<Arc<RunFormat>>) {
        let mut done = 0;
        for (at, sign) in text.match_indices(BRACKETS) {
            if self.verdicts.next() != Some(true) {
                continue;
            }
            self.text.push(ScriptInline::Text(text[done..at].into(), format.clone()));
            done = at + sign.len();
            self.end_text();
            if matches!(sign, "(" | "[") {
                self.outer.push(std::mem::take(&mut self.pieces));
            } else {
                let outer = self.outer.pop().unwrap_or_default();
                let inner = std::mem::replace(&mut self.pieces, outer);
                self.pieces.push(ProsePiece::Variation(inner));
            }
        }
        self.text.push(ScriptInline::Text(text[done..].into(), format));
    }

    fn wrap(&mut self, style: Style, start: usize) {
        if start < self.text.len() {
            let content = self.text.drain(start..).collect();
            self.text.push(ScriptInline::Styled(style, content));
        }
    }

    /// Each side of a cut keeps the styles that are open.
    fn end_text(&mut self) {
        for index in (0..self.styles.len()).rev() {
            let (style, start) = self.styles[index];
            self.wrap(style, start);
            self.styles[index] = (style, 0);
        }
        let mut text = Vec::with_capacity(self.text.len());
        text.append(&mut self.text);
        self.pieces.push(ProsePiece::Text(text));
    }
}
