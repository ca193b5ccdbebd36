//! Reads the pieces that a PGN file is cut into: games, and the text between them.

use super::game;
use super::lexer::{Lexer, PgnToken};
use super::split::game_end;
use crate::book::{Block, Game, Inline};
use crate::chess::{Evidence, Letters, Written};
use crate::diagnostic::{Code, Finding};
use crate::games::conventions::{Conventions, Notation};
use crate::limits::{GAME_BYTES, MEGABYTE};
use crate::source::{Excerpt, Text, is_blank, lines_with_offsets};
use crate::span::Span;

/// Whether `text` starts with a numbered move in any language's letters.
fn starts_with_moves(text: &str) -> bool {
    Letters::ALL.into_iter().any(|letters| {
        let mut tokens = Lexer::new(text, letters).map(|(token, _)| token);
        matches!(tokens.next(), Some(PgnToken::Number { .. }))
            && matches!(tokens.next(), Some(PgnToken::Move(_)))
    })
}

/// Whether a piece that [`game_end`] cut is a game, and not text between games.
pub(crate) fn is_game(piece: &str) -> bool {
    preface_length(piece) < piece.len()
}

/// The refusal of a game that is too large.
pub(crate) fn oversized_game(at: Span) -> Finding {
    let message = format!("this game is larger than {} MB and is left out", GAME_BYTES / MEGABYTE);
    Finding::new(at, Code::LimitExceeded, message, "split it into several games")
}

/// A line that starts with `%` is for programs, as the PGN standard has it.
pub(super) fn escape_line(at: Span) -> Finding {
    let message = "this line is left out, as its % makes it private";
    Finding::new(at, Code::PrivateContent, message, "if it belongs to the book, put it in braces")
}

/// How much of a piece is text that comes before any game.
fn preface_length(piece: &str) -> usize {
    let first = Lexer::new(piece, Letters::English)
        .find(|(token, _)| !matches!(token, PgnToken::Comment { .. }));
    let Some((token, span)) = first else { return piece.len() };
    let rest = &piece[span.start..];
    let is_bare_move = |letters| Written::parse(rest, letters).is_some();
    if matches!(token, PgnToken::Tag(_))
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

/// Reads PGN, and collects what is wrong with it.
pub(crate) struct PgnReader<'a> {
    pub(crate) conventions: Conventions,
    /// The FEN that the first game starts from, where something outside it gives one.
    pub(crate) start: Option<Excerpt<'a>>,
    pub(crate) findings: &'a mut Vec<Finding>,
}

impl PgnReader<'_> {
    /// Reads every game in `pgn`, as parts of a chapter.
    pub(crate) fn read_all(&mut self, mut pgn: Excerpt<'_>) -> Vec<Block> {
        let mut blocks = Vec::new();
        while !pgn.text.is_empty() {
            let length = game_end(pgn.text, true).unwrap_or(pgn.text.len());
            blocks.append(&mut self.read_piece(pgn.slice(0..length), None));
            pgn = pgn.skip(length);
        }
        blocks
    }

    /// Reads one piece as [`game_end`] cut it. A game with a `number` gets a heading of its own.
    pub(crate) fn read_piece(&mut self, piece: Excerpt<'_>, number: Option<usize>) -> Vec<Block> {
        if piece.text.len() > GAME_BYTES {
            self.findings.push(oversized_game(piece.at(0)));
            return Vec::new();
        }
        let mut done = if self.start.is_some() { 0 } else { preface_length(piece.text) };
        let mut blocks = paragraphs(piece.slice(0..done), self.findings);
        while !piece.text[done..].chars().all(is_blank) {
            let (game, length) = self.game_in_its_letters(piece.skip(done));
            blocks.push(Block::Game(Box::new(Game { number, ..game })));
            self.start = None;
            done += length;
        }
        blocks
    }

    /// Reads a game again in other letters if it fails in the file's and has evidence of its own.
    fn game_in_its_letters(&mut self, pgn: Excerpt<'_>) -> (Game, usize) {
        let (known, usual) = (self.findings.len(), self.conventions);
        let first_try = game::read(pgn, self.start, usual, self.findings);
        if self.findings.len() == known || usual.notation != Notation::Auto {
            return first_try;
        }
        let letters = Evidence::of(&pgn.text[..first_try.1]).of_passage(usual.letters);
        if letters == usual.letters {
            return first_try;
        }
        let mut other_findings = Vec::new();
        let second_try =
            game::read(pgn, self.start, Conventions { letters, ..usual }, &mut other_findings);
        if other_findings.first().is_some_and(|fault| fault.span <= self.findings[known].span) {
            return first_try;
        }
        self.findings.splice(known.., other_findings);
        second_try
    }
}

/// The paragraphs of text outside any game, without the signs that make comments of it.
fn paragraphs(preface: Excerpt<'_>, findings: &mut Vec<Finding>) -> Vec<Block> {
    let mut public = Text::default();
    for (at, line) in lines_with_offsets(preface.text) {
        if line.starts_with('%') {
            findings.push(escape_line(preface.at(at)));
        } else {
            public.append(preface.slice(at..preface.text.len().min(at + line.len() + 1)));
        }
    }
    let starts_line = |at: usize| at == 0 || public.as_str()[..at].ends_with('\n');
    let text =
        public.excerpt().blanked(|at, sign| "{}".contains(sign) || sign == ';' && starts_line(at));
    let mut done = 0;
    let paragraph = |part: &str| {
        let inline = Inline::from(text.excerpt().slice(done..done + part.len()).to_text());
        done += part.len();
        (!inline.is_blank()).then(|| Block::prose(vec![inline]))
    };
    text.as_str().split_inclusive("\n\n").filter_map(paragraph).collect()
}
