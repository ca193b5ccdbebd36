//! A run of tokens as it is found in a text.

use std::ops::Range;

use smallvec::SmallVec;

use crate::book::Token;
use crate::chess::{Ply, Printed, Written};
use crate::words::BOUNDARY;

/// What the scanner finds.
#[derive(Debug)]
pub(in crate::passes) enum Scanned {
    Run(TokenRun),
    /// A bracket or brace, by its offset.
    Open(usize),
    Close(usize),
}

/// All that a text holds. A row of a score holds one run, and needs no allocation.
pub(in crate::passes) type ScannedItems = SmallVec<[Scanned; 1]>;

impl Scanned {
    pub(in crate::passes) fn has_moves(&self) -> bool {
        matches!(self, Self::Run(run) if run.move_count > 0)
    }

    pub(in crate::passes) fn token_count(&self) -> usize {
        if let Self::Run(run) = self { run.items.len() } else { 0 }
    }

    pub(in crate::passes) fn span(&self) -> Range<usize> {
        match self {
            Self::Run(run) => run.span(),
            Self::Open(at) | Self::Close(at) => *at..*at + 1,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::passes) enum RunItem {
    /// Of some moves, nothing can be read.
    Move(Option<Printed>),
    Other(Token),
}

impl RunItem {
    fn is_move(&self) -> bool {
        matches!(self, Self::Move(_))
    }
}

/// Tokens that belong together: a line of moves, or one sign.
#[derive(Debug, Default)]
pub(in crate::passes) struct TokenRun {
    pub(in crate::passes) items: SmallVec<[(RunItem, Range<usize>); 4]>,
    /// The ply of the first move, if the run has a number. A plain number is taken for White's.
    pub(in crate::passes) start: Option<Ply>,
    /// Whether dots or a column say that it starts with a move of Black's.
    pub(in crate::passes) starts_black: bool,
    /// Whether its number has a dash, which leaves open whose move comes first.
    pub(in crate::passes) has_dash: bool,
    /// How many half-moves it has, unread ones included.
    pub(in crate::passes) move_count: usize,
}

impl TokenRun {
    /// One token by itself.
    pub(in crate::passes) fn lone(token: Token, span: Range<usize>) -> Self {
        let mut run = Self::default();
        run.push(token, span);
        run
    }

    pub(super) fn push(&mut self, token: Token, span: Range<usize>) {
        self.items.push((RunItem::Other(token), span));
    }

    pub(in crate::passes) fn span(&self) -> Range<usize> {
        let ends = self.items.first().zip(self.items.last());
        ends.map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }

    /// Where its first move starts, or else its first token.
    pub(in crate::passes) fn first_move_start(&self) -> usize {
        let first = self.items.iter().find(|(item, _)| item.is_move());
        first.map_or(self.span().start, |(_, span)| span.start)
    }

    /// Takes off the moves after the offset `at`, with their number, if there are moves before it.
    pub(in crate::passes) fn split_off(&mut self, at: usize) -> Option<Self> {
        let next = self.items.iter().position(|(item, span)| item.is_move() && span.start >= at)?;
        let moves_before = self.items[..next].iter().filter(|(item, _)| item.is_move()).count();
        if moves_before == 0 {
            return None;
        }
        let has_number = matches!(self.items[next - 1].0, RunItem::Other(Token::Number(_)));
        let rest = Self {
            items: self.items.drain(next - usize::from(has_number)..).collect(),
            start: self.start.map(|start| start.plus(moves_before)),
            starts_black: false,
            has_dash: false,
            move_count: self.move_count - moves_before,
        };
        self.move_count = moves_before;
        Some(rest)
    }

    /// The moves that can be read.
    pub(in crate::passes) fn moves(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Written, &Range<usize>)> {
        self.items.iter().filter_map(|(item, span)| match item {
            RunItem::Move(Some(printed)) => Some((printed.written, span)),
            _ => None,
        })
    }

    /// The tokens that are not moves.
    pub(in crate::passes) fn tokens(&self) -> impl Iterator<Item = Token> {
        self.items.iter().filter_map(|(item, _)| {
            if let RunItem::Other(token) = item { Some(*token) } else { None }
        })
    }

    pub(super) fn has_unknown_symbol(&self) -> bool {
        self.items.iter().any(|(item, _)| matches!(item, RunItem::Move(Some(own)) if !own.is_known))
    }

    /// Whether it is numbered and starts its paragraph, cell or bracket. The words after such a run
    /// are no part of a sentence that began before it.
    pub(super) fn leads(&self, text: &str) -> bool {
        let before = text[..self.span().start].trim_end();
        self.start.is_some() && (before.is_empty() || before.ends_with(['(', '[', BOUNDARY]))
    }

    /// The ply after its last move.
    pub(super) fn end(&self) -> Option<Ply> {
        Some(self.start?.plus(self.move_count))
    }
}
