//! Finds the brackets in narrated prose that hold variations, and cuts the text at them.

use crate::book::MoveId;
use crate::follow::{Basis, GamesView};
use crate::limits::NESTING;
use crate::script::{ScriptBlock, ScriptInline, SpokenMove};
use crate::structure::{ParagraphRole, Style};
use crate::words::words;

const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

/// "(But not 5. Nf3)" is a variation. With more words before its move, it is a remark.
const MOST_LEADING_WORDS: usize = 3;

/// A part of some paragraphs.
pub(super) enum ProsePiece {
    /// The start of a paragraph.
    Paragraph(ParagraphRole),
    Inline(ScriptInline),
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
        if self.open.is_empty() && memchr::memchr2(b'(', b'[', text.as_bytes()).is_none() {
            let closing = memchr::memchr2_iter(b')', b']', text.as_bytes()).count();
            return self.verdicts.resize(self.verdicts.len() + closing, false);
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

/// Cuts `blocks` at the brackets for which [`find_variations`] has given its `verdicts`.
pub(super) fn cut_at_variations(blocks: Vec<ScriptBlock>, verdicts: Vec<bool>) -> Vec<ProsePiece> {
    let mut cutter =
        BracketCutter { verdicts: verdicts.into_iter(), outer: Vec::new(), pieces: Vec::new() };
    for block in blocks {
        let ScriptBlock::Paragraph(role, content) = block else {
            cutter.pieces.push(ProsePiece::Block(block));
            continue;
        };
        cutter.pieces.push(ProsePiece::Paragraph(role));
        for inline in content {
            for cut in cutter.cut(inline) {
                cutter.take(cut);
            }
        }
    }
    cutter.pieces
}

enum BracketCut {
    Inline(ScriptInline),
    Open,
    Close,
}

struct BracketCutter {
    verdicts: std::vec::IntoIter<bool>,
    /// The pieces so far of the lines around the one that `pieces` belong to.
    outer: Vec<Vec<ProsePiece>>,
    pieces: Vec<ProsePiece>,
}

impl BracketCutter {
    fn take(&mut self, cut: BracketCut) {
        match cut {
            BracketCut::Inline(inline) => self.pieces.push(ProsePiece::Inline(inline)),
            BracketCut::Open => self.outer.push(std::mem::take(&mut self.pieces)),
            BracketCut::Close => {
                let inner =
                    std::mem::replace(&mut self.pieces, self.outer.pop().unwrap_or_default());
                self.pieces.push(ProsePiece::Variation(inner));
            }
        }
    }

    fn cut(&mut self, inline: ScriptInline) -> Vec<BracketCut> {
        let mut cuts = Vec::new();
        match inline {
            ScriptInline::Text(text, format) => {
                let part = |part: &str| {
                    BracketCut::Inline(ScriptInline::Text(part.into(), format.clone()))
                };
                let mut done = 0;
                for (at, sign) in text.match_indices(BRACKETS) {
                    if self.verdicts.next() == Some(true) {
                        cuts.push(part(&text[done..at]));
                        cuts.push(if matches!(sign, "(" | "[") {
                            BracketCut::Open
                        } else {
                            BracketCut::Close
                        });
                        done = at + sign.len();
                    }
                }
                cuts.push(part(&text[done..]));
            }
            // Each side of a cut keeps the style.
            ScriptInline::Styled(style, inner) if style != Style::Code => {
                for cut in inner.into_iter().flat_map(|inline| self.cut(inline)) {
                    match (cut, cuts.last_mut()) {
                        (
                            BracketCut::Inline(inline),
                            Some(BracketCut::Inline(ScriptInline::Styled(_, content))),
                        ) => {
                            content.push(inline);
                        }
                        (BracketCut::Inline(inline), _) => {
                            cuts.push(BracketCut::Inline(ScriptInline::Styled(
                                style,
                                vec![inline],
                            )));
                        }
                        (bracket, _) => cuts.push(bracket),
                    }
                }
            }
            other => cuts.push(BracketCut::Inline(other)),
        }
        cuts
    }
}
