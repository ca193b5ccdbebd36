//! A run of moves as it is found in a text, and how that text is read.

use std::ops::Range;

use crate::book::Token;
use crate::chess::{Form, Letters, Ply, Written};

#[derive(Debug, Clone, Copy)]
pub(super) struct Scanner {
    pub(super) letters: Letters,
    pub(super) letters_are_fixed: bool,
    /// Whether the text names squares and men in descriptive notation, outside moves too.
    pub(super) is_descriptive: bool,
    /// Whether the text is a PGN comment, in which every sign is chess.
    pub(super) is_comment: bool,
    /// Where the cell under "Black" starts and ends, if the text is a row of such a table.
    pub(super) black_column: Option<(usize, usize)>,
}

/// What the scanner finds.
#[derive(Debug)]
pub(super) enum Scanned {
    Run(MoveRun),
    /// A bracket or brace, by its offset.
    Open(usize),
    Close(usize),
}

impl Scanned {
    pub(super) fn has_moves(&self) -> bool {
        matches!(self, Self::Run(run) if run.move_count > 0)
    }

    pub(super) fn span(&self) -> Range<usize> {
        match self {
            Self::Run(run) => run.span(),
            Self::Open(at) | Self::Close(at) => *at..*at + 1,
        }
    }
}

/// Tokens that belong together: a line of moves, or one sign.
#[derive(Debug, Default)]
pub(super) struct MoveRun {
    pub(super) tokens: Vec<(Token, Range<usize>)>,
    /// The ply of the first move, if the run gives it.
    pub(super) start: Option<Ply>,
    /// Whether it starts with dots, and so with a move of Black's.
    pub(super) starts_black: bool,
    /// How many half-moves it has, unread ones included.
    pub(super) move_count: usize,
}

impl MoveRun {
    pub(super) fn span(&self) -> Range<usize> {
        self.tokens
            .first()
            .zip(self.tokens.last())
            .map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }

    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = (Written, &Range<usize>)> {
        self.tokens.iter().filter_map(|(token, span)| match token {
            Token::Move(written, _) => Some((*written, span)),
            _ => None,
        })
    }

    /// One token by itself.
    pub(super) fn lone(token: Token, span: Range<usize>) -> Self {
        Self { tokens: vec![(token, span)], ..Self::default() }
    }

    /// The ply after its last move.
    pub(super) fn end(&self) -> Option<Ply> {
        Some(self.start?.plus(self.move_count))
    }
}

pub(super) fn is_old_style(written: Written) -> bool {
    matches!(written.form, Form::Descriptive(_) | Form::Vague(_) | Form::Castle(None))
}
