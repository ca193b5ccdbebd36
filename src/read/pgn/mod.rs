//! PGN as programs and people really write it.

mod comment;
mod game;
mod lexer;
mod line;
mod remarks;
mod split;
mod tags;
mod tail;

use crate::book::{Block, Inline};
use crate::chess::{Evidence, Letters, Written};
use crate::diagnostic::{Code, Finding};
use crate::limits::{GAME_BYTES, MEGABYTE};
use crate::read::{Reader, prose};
use crate::source::{is_blank, lines_with_offsets};
use lexer::{Lexer, Token};

pub(crate) use comment::DESCRIPTION_COMMAND;
pub(crate) use split::{game_end, next_tag_line};

/// Whether `text` starts with a numbered move in any language's letters.
fn starts_with_moves(text: &str) -> bool {
    [Letters::English, Letters::Italian, Letters::German, Letters::French].into_iter().any(
        |letters| {
            let mut tokens = Lexer::new(text, letters).map(|(token, _)| token);
            matches!(tokens.next(), Some(Token::Number { .. }))
                && matches!(tokens.next(), Some(Token::Move(_)))
        },
    )
}

/// Whether a piece that [`game_end`] cut is a game, and not text between games.
pub(crate) fn is_game(piece: &str) -> bool {
    preface_length(piece) < piece.len()
}

/// The refusal of a game that is too large.
pub(crate) fn oversized_game(at: usize) -> Finding {
    let message = format!("this game is larger than {} MB and is left out", GAME_BYTES / MEGABYTE);
    Finding::new(at, Code::LimitExceeded, message, "split it into several games")
}

/// How much of a piece is text that comes before any game.
fn preface_length(piece: &str) -> usize {
    let first = Lexer::new(piece, Letters::English)
        .find(|(token, _)| !matches!(token, Token::Comment { .. }));
    let Some((token, span)) = first else { return piece.len() };
    let rest = &piece[span.start..];
    let is_bare_move = |letters| Written::parse(rest, letters).is_some();
    if matches!(token, Token::Tag(_))
        || starts_with_moves(rest)
        || [Letters::English, Letters::Italian].into_iter().any(is_bare_move)
    {
        return 0;
    }
    let starts_game = |line: &str| line.trim_start().starts_with("1.") && starts_with_moves(line);
    lines_with_offsets(rest)
        .find(|(_, line)| starts_game(line))
        .map_or(piece.len(), |(at, _)| span.start + at)
}

impl Reader {
    /// Reads every game in `text`, which starts at offset `base` of its source. Games that are
    /// given a `first_number` get headings of their own.
    pub(crate) fn pgn(
        &mut self,
        text: &str,
        base: usize,
        first_number: Option<usize>,
    ) -> Vec<Block> {
        let mut blocks = Vec::new();
        let (mut done, mut number) = (0, first_number);
        while done < text.len() {
            let length = game_end(&text[done..], true).unwrap_or(text.len() - done);
            let piece = &text[done..done + length];
            self.pgn_piece(piece, base + done, number, &mut blocks);
            number = number.map(|number| number + usize::from(is_game(piece)));
            done += length;
        }
        blocks
    }

    /// Reads one piece as [`game_end`] cut it.
    pub(crate) fn pgn_piece(
        &mut self,
        piece: &str,
        base: usize,
        number: Option<usize>,
        blocks: &mut Vec<Block>,
    ) {
        if piece.len() > GAME_BYTES {
            return self.findings.push(oversized_game(base));
        }
        let mut done = preface_length(piece);
        if done > 0 {
            let mut preface = paragraphs(&piece[..done], base);
            prose::follow(&mut preface, self);
            blocks.append(&mut preface);
        }
        while !piece[done..].chars().all(is_blank) {
            let (mut game, length) = self.game_in_its_letters(&piece[done..], base + done);
            game.number = number;
            blocks.push(Block::Game(Box::new(game)));
            done += length;
        }
    }

    /// Reads a game again in other letters if it fails in the file's and has evidence of its own.
    fn game_in_its_letters(&mut self, text: &str, base: usize) -> (crate::book::Game, usize) {
        let (known, usual) = (self.findings.len(), self.letters);
        let first_try = game::read(self, text, base);
        if self.findings.len() == known || self.notation != crate::read::Notation::Auto {
            return first_try;
        }
        self.letters = Evidence::of(&text[..first_try.1]).of_passage(usual);
        if self.letters == usual {
            return first_try;
        }
        let first_findings = self.findings.split_off(known);
        let second_try = game::read(self, text, base);
        self.letters = usual;
        let first_fault =
            |findings: &[Finding]| findings.first().map_or(usize::MAX, |finding| finding.at);
        if first_fault(&self.findings[known..]) > first_fault(&first_findings) {
            return second_try;
        }
        self.findings.splice(known.., first_findings);
        first_try
    }
}

/// The paragraphs of text outside any game, without the signs that make comments of it.
fn paragraphs(text: &str, base: usize) -> Vec<Block> {
    let uncommented = text.split_inclusive('\n').map(|line| match line.strip_prefix([';', '%']) {
        Some(rest) => format!(" {rest}"),
        None => line.to_owned(),
    });
    let text = uncommented.collect::<String>().replace(['{', '}'], " ");
    let mut at = base;
    let paragraph = |text: &str| {
        let inline = Inline::text(text, at);
        at += text.len();
        (!inline.is_blank()).then(|| Block::prose(vec![inline]))
    };
    text.split_inclusive("\n\n").filter_map(paragraph).collect()
}
