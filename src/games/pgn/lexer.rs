//! Turns every byte of a game into a token with a span.

use std::ops::Range;

use shakmaty::{Chess, Color, Move};

use super::bounds::{CommentEnd, Tag, comment_end, tag};
use crate::chess::{Annotation, Form, Letters, Outcome, Written, plain_move};
use crate::source::{is_blank, line_end};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum PgnToken<'a> {
    Tag(Tag<'a>),
    /// `is_closed` is false for a brace that nothing closes.
    Comment {
        text: &'a str,
        is_closed: bool,
    },
    Open,
    Close,
    /// A move number, and whether its dots say that Black moves.
    Number {
        number: u32,
        is_black: bool,
    },
    Move(Written),
    Annotation(Annotation),
    /// A request for a diagram, perhaps from one side.
    Mark(Option<Color>),
    /// `None` is the star of an unfinished game.
    Result(Option<Outcome>),
    /// Dots or commas that say nothing.
    Filler,
    /// A word that is none of the above.
    Stray,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    letters: Letters,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, letters: Letters) -> Self {
        Self { text, at: 0, letters }
    }

    /// Takes the next move if it is as plain as `Nf3`, and legal on `board`. A [`plain_number`]
    /// may stand before it, if that is the one that is `due`.
    #[inline]
    pub(super) fn plain_move(&mut self, board: &Chess, due: Option<i64>) -> Option<Move> {
        let mut rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        if let Some((number, after)) = plain_number(rest) {
            if Some(number) != due {
                return None;
            }
            rest = after.trim_ascii_start();
        }
        let (chosen, length) = plain_move(rest, self.letters, board)?;
        self.at = self.text.len() - rest.len() + length;
        Some(chosen)
    }

    fn token(&self, rest: &'a str) -> (PgnToken<'a>, usize) {
        let found = match rest.as_bytes()[0] {
            b'1'..=b'9' => number(rest).or_else(|| result(rest)),
            b'0' if rest.starts_with("0. ") => number(rest),
            b'(' => Some((PgnToken::Open, 1)),
            b')' => Some((PgnToken::Close, 1)),
            b'*' => Some((PgnToken::Result(None), 1)),
            b'{' => Some(braced_comment(rest)),
            b';' => Some(line_comment(rest)),
            b'%' if self.at == 0 || self.text[..self.at].ends_with('\n') => {
                // The standard keeps such a line for programs.
                Some((PgnToken::Comment { text: "", is_closed: true }, line_end(rest, 0)))
            }
            b'$' => nag(rest),
            b'[' => tag(rest).map(|tag| (PgnToken::Tag(tag), tag.length)),
            _ => Written::parse(rest, self.letters)
                .map(|(written, length)| (PgnToken::Move(written), length)),
        };
        found.unwrap_or_else(|| rare_token(rest))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (PgnToken<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(self.at)?, b' ' | b'\n') {
            self.at += 1;
        }
        if !bytes[self.at].is_ascii_graphic() {
            self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_blank).len();
        }
        let start = self.at;
        let (token, length) = self.token(self.text.get(start..).filter(|rest| !rest.is_empty())?);
        self.at += length;
        Some((token, start..self.at))
    }
}

/// A move number from 2 to 99 with its dot, and the text after it. Move 1 may start the next game.
#[inline]
fn plain_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let value = |digit: &u8| i64::from(digit - b'0');
    match text {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', rest @ ..] => {
            Some((10 * value(tens) + value(ones), rest))
        }
        [ones @ b'2'..=b'9', b'.', rest @ ..] => Some((value(ones), rest)),
        _ => None,
    }
}

fn digits(text: &str) -> (Option<u32>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse().ok(), rest)
}

fn number(text: &str) -> Option<(PgnToken<'_>, usize)> {
    let (number, mut rest) = digits(text);
    if rest.starts_with(['-', '/', ':', '–', '—', '−', '‑']) {
        return None;
    }
    let mut dots = 0;
    loop {
        let next = rest.strip_prefix(' ').unwrap_or(rest);
        (dots, rest) = match next.as_bytes().first() {
            Some(b'.') => (dots + 1, &next[1..]),
            Some(0xe2) if let Some(after) = next.strip_prefix('…') => (dots + 3, after),
            _ => break,
        };
    }
    Some((PgnToken::Number { number: number?, is_black: dots > 1 }, text.len() - rest.len()))
}

fn result(text: &str) -> Option<(PgnToken<'_>, usize)> {
    Outcome::parse(text).map(|(outcome, length)| (PgnToken::Result(Some(outcome)), length))
}

fn nag(text: &str) -> Option<(PgnToken<'_>, usize)> {
    let (number, rest) = digits(&text[1..]);
    let token = match u8::try_from(number?).ok()? {
        0 => PgnToken::Filler,
        201 | 220 => PgnToken::Mark(None),
        221 => PgnToken::Mark(Some(Color::Black)),
        nag => PgnToken::Annotation(Annotation::Nag(nag)),
    };
    Some((token, text.len() - rest.len()))
}

fn braced_comment(text: &str) -> (PgnToken<'_>, usize) {
    let inner = &text[1..];
    match comment_end(inner, true).unwrap_or(CommentEnd::Unclosed(inner.len())) {
        CommentEnd::Closed(end) => {
            (PgnToken::Comment { text: &inner[..end], is_closed: true }, end + 2)
        }
        CommentEnd::Unclosed(end) => {
            (PgnToken::Comment { text: &inner[..end], is_closed: false }, end + 1)
        }
    }
}

fn line_comment(text: &str) -> (PgnToken<'_>, usize) {
    let end = line_end(text, 0);
    (PgnToken::Comment { text: &text[1..end], is_closed: true }, end)
}

fn rare_token(text: &str) -> (PgnToken<'_>, usize) {
    let ends_word = |symbol| is_blank(symbol) || "{}();$".contains(symbol);
    let first = text.chars().next().map_or(0, char::len_utf8);
    let word = &text[..text[first..].find(ends_word).map_or(text.len(), |length| first + length)];
    let token = match word {
        "--" | "Z0" | "0000" | "<>" | "––" => {
            PgnToken::Move(Written { form: Form::Null, suffix: None })
        }
        "D" | "[#]" | "[D]" | "#" => PgnToken::Mark(None),
        "N" | "TN" => PgnToken::Annotation(Annotation::Nag(146)),
        "RR" => PgnToken::Annotation(Annotation::Nag(145)),
        "e.p." | "ep" | "+" => PgnToken::Filler,
        _ => {
            let filler = text.len() - text.trim_start_matches(['.', '…', ',']).len();
            return result(text)
                .or_else(|| {
                    Annotation::parse(text)
                        .map(|(sign, length)| (PgnToken::Annotation(sign), length))
                })
                .or_else(|| {
                    Written::parse_descriptive(text)
                        .map(|(written, length)| (PgnToken::Move(written), length))
                })
                .unwrap_or(if filler > 0 {
                    (PgnToken::Filler, filler)
                } else {
                    (PgnToken::Stray, word.len())
                });
        }
    };
    (token, word.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tag_values_survive_bad_quoting() {
        for (line, value) in [
            (r#"[Event "The "Harbour" Cup"]"#, r#"The "Harbour" Cup"#),
            (r#"[Event "a \"b\" \\ [c]"] [Site "d"]"#, r#"a "b" \ [c]"#),
            (r#"[Event "no bracket""#, "no bracket"),
            (r#"[Event "no quote]"#, "no quote"),
        ] {
            assert_eq!(tag(line).unwrap().value(), value);
        }
    }

    #[test]
    fn glued_tokens_come_apart() {
        let text = "12…Nf3+-$14(0-0!?)½-½";
        let pieces: Vec<_> =
            Lexer::new(text, Letters::English).map(|(_, span)| &text[span]).collect();
        assert_eq!(pieces, ["12…", "Nf3", "+-", "$14", "(", "0-0", "!?", ")", "½-½"]);
    }
}
