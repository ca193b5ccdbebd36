//! What the scanner must know of a text before it starts.

use super::scanner::Scanner;
use crate::book::{Block, Flat, Inline};
use crate::chess::{Form, Letters, Printed};
use crate::games::{Conventions, Notation};
use crate::source::{ByteSet, DIGITS};

/// How often a text writes its numbered moves in each way.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct NotationStyle {
    dotted: usize,
    dotless: usize,
    descriptive: usize,
    /// A dash between spaces is within one move in `e2 - e4`, and between two in `Nf3 - Nc6`.
    dashes_within: usize,
    dashes_between: usize,
}

impl NotationStyle {
    /// So many moves show a style as well as all would.
    const SAMPLE: usize = 500;
    /// A text with so many descriptive moves names its squares and men that way too.
    const FEWEST_DESCRIPTIVE: usize = 5;

    pub(crate) fn of(blocks: &[Block], letters: Letters) -> Self {
        let mut style = Self::default();
        for block in blocks {
            if style.dotted + style.dotless >= Self::SAMPLE {
                break;
            }
            block.walk(&mut |block| {
                if may_show_style(block.inlines()) {
                    style.count(&Flat::of(block.inlines()).text, letters);
                }
            });
        }
        style
    }

    /// A book numbers its moves in one way throughout, but one chapter may teach another notation.
    pub(crate) fn with_numbers_of<'a>(self, all: impl Iterator<Item = &'a Self>) -> Self {
        let (dotted, dotless) =
            all.fold((0, 0), |sum, own| (sum.0 + own.dotted, sum.1 + own.dotless));
        Self { dotted, dotless, ..self }
    }

    fn count(&mut self, text: &str, letters: Letters) {
        let move_at =
            |at: usize| Printed::parse(&text[at..], letters).map(|(printed, _)| printed.written);
        for at in memchr::memchr_iter(b'P', text.as_bytes()) {
            self.descriptive += usize::from(
                move_at(at).is_some_and(|own| matches!(own.form, Form::Descriptive(_))),
            );
        }
        if !DIGITS.is_any_in(text) {
            return;
        }
        for at in memchr::memchr2_iter(b'-', "–".as_bytes()[0], text.as_bytes()) {
            self.count_dash(&text[..at], &text[at..]);
        }
        let mut last = "";
        for word in text.split_ascii_whitespace() {
            let is_number =
                |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
            let is_move = |word: &str| {
                Printed::parse(word, letters).is_some_and(|(own, _)| !own.written.is_bare_square())
            };
            match word.split_once('.') {
                Some((number, rest)) if is_number(number) => {
                    self.dotted += usize::from(is_move(rest))
                }
                _ if is_number(last) => self.dotless += usize::from(is_move(word)),
                _ => {
                    self.dotted +=
                        usize::from(last.strip_suffix('.').is_some_and(is_number) && is_move(word))
                }
            }
            last = word.trim_start_matches(['(', '[']);
        }
    }

    /// `rest` starts with what may be a dash.
    fn count_dash(&mut self, before: &str, rest: &str) {
        let after = rest.strip_prefix(['-', '–', '—']).unwrap_or_default();
        match (before.as_bytes(), after.as_bytes()) {
            ([.., from, b'2', b' '], [b' ', to @ b'a'..=b'h', b'3' | b'4', ..]) if from == to => {
                self.dashes_within += 1;
            }
            (
                [.., b'a'..=b'h', b'1'..=b'8', b' '],
                [b' ', b'A'..=b'Z', b'a'..=b'h', b'1'..=b'8', ..],
            ) => {
                self.dashes_between += 1;
            }
            _ => {}
        }
    }

    pub(super) fn scanner(self, conventions: Conventions) -> Scanner {
        Scanner {
            letters: conventions.letters,
            letters_are_fixed: conventions.notation != Notation::Auto,
            is_descriptive: conventions.notation == Notation::Descriptive
                || self.descriptive >= Self::FEWEST_DESCRIPTIVE,
            is_dotless: self.dotless > self.dotted.max(1),
            spaces_dashes: self.dashes_within > self.dashes_between,
            ..Scanner::default()
        }
    }
}

/// Whether some text has a number, or a `P` that starts no word. Most paragraphs have neither.
fn may_show_style(content: &[Inline]) -> bool {
    const DIGITS_AND_P: ByteSet = ByteSet::of(b"P").and(b'0'..=b'9');
    let is_telling = |text: &[u8], at: usize| match text[at..] {
        [b'P', next, ..] => !next.is_ascii_lowercase() || next == b'x',
        [b'P'] => true,
        _ => !text[..at].last().is_some_and(u8::is_ascii_alphabetic),
    };
    let mut has_any = false;
    for inline in content {
        inline.walk(&mut |inline| {
            let text = inline.own_text().as_bytes();
            DIGITS_AND_P.each_in(text, |at| has_any |= is_telling(text, at));
        });
    }
    has_any
}
