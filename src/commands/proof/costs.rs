//! Finds the moves that are not played, and charges them to what has most likely caused that.
//!
//! A misprint or an unread diagram is blamed for the moves after it that lack a position, up to the
//! next diagram or heading. That is an estimate: only the correction shows what it really wins.

use std::collections::HashMap;

use crate::book::{Block, Flat, Inline, Step};
use crate::follow::{GamesView, Objection};
use crate::span::Span;

/// Moves in a row that are not played.
pub(super) struct UnplayedStretch {
    pub(super) at: Span,
    pub(super) moves: Vec<String>,
    /// Why the first is not played.
    pub(super) objection: Objection,
    /// Whether it is charged to an earlier fault.
    pub(super) is_consequence: bool,
}

#[derive(Default)]
pub(super) struct Costs {
    pub(super) stretches: Vec<UnplayedStretch>,
    /// How many moves are charged to the fault that starts at each place.
    pub(super) charged: HashMap<(usize, usize), usize>,
    /// The key of the picture at each place.
    pub(super) pictures: HashMap<(usize, usize), String>,
    /// The fault that later moves are charged to.
    culprit: Option<Span>,
    /// The last stretch since the last diagram or heading that has failed by itself.
    last_failure: Option<Span>,
}

/// A place, whatever the length of its span.
pub(super) fn key_of(span: Span) -> (usize, usize) {
    (span.source().index(), span.start())
}

impl Costs {
    /// `broken` are the places of the diagrams that could not be read, in order.
    pub(super) fn of(blocks: &[Block], games: &GamesView, broken: &[Span]) -> Self {
        let (mut costs, mut broken) = (Self::default(), broken.iter());
        for block in blocks {
            block.walk(&mut |block| {
                match block {
                    Block::Heading(_) | Block::Game(_) => costs.start_anew(None),
                    Block::Unreadable(_) => costs.start_anew(broken.next().copied()),
                    Block::Diagram(diagram) => {
                        costs.start_anew(None);
                        if let Some(picture) = &diagram.picture {
                            costs.pictures.insert(key_of(diagram.at()), picture.key.clone());
                        }
                    }
                    _ => {}
                }
                match block {
                    Block::Game(game) => costs.comments(&game.line, games),
                    _ => costs.text(block.inlines(), games),
                }
            });
        }
        costs
    }

    fn start_anew(&mut self, culprit: Option<Span>) {
        self.culprit = culprit;
        self.last_failure = None;
    }

    fn comments(&mut self, line: &[Step], games: &GamesView) {
        for step in line {
            match step {
                Step::Comment(content) => self.text(content, games),
                Step::Variation(inner) => self.comments(inner, games),
                _ => {}
            }
        }
    }

    fn text(&mut self, content: &[Inline], games: &GamesView) {
        for inline in content {
            inline.walk(&mut |inline| {
                if let Inline::Picture(picture) = inline
                    && !picture.has_alternative
                {
                    self.pictures.insert(key_of(picture.span), picture.key.clone());
                    self.start_anew(Some(picture.span));
                }
            });
        }
        let [Inline::Notated(notated)] = content else { return };
        let flat = Flat::of(&notated.content);
        let mut is_open = false;
        for lexeme in &notated.lexemes {
            is_open &= !lexeme.starts_run;
            let Some(id) = lexeme.move_id() else { continue };
            let ruling = games.ruling(id);
            let Some(objection) = ruling.objection else {
                is_open = false;
                continue;
            };
            let is_reported = matches!(objection, Objection::Slip(_) | Objection::Missing(_))
                || ruling.is_main && games.printed(id).is_none();
            if is_reported || !is_open {
                self.open(flat.place(lexeme.range().start), objection, is_reported);
                is_open = true;
            }
            self.add_move(&flat.text[lexeme.range()]);
        }
    }

    fn open(&mut self, at: Span, objection: Objection, is_reported: bool) {
        if is_reported {
            self.culprit = Some(at);
        }
        let lacks_position = matches!(
            objection,
            Objection::AfterLoss
                | Objection::UnknownPosition
                | Objection::NoPosition
                | Objection::Unproven
        );
        let is_consequence = !is_reported && lacks_position && self.cause().is_some();
        if !is_consequence && matches!(objection, Objection::Misfit | Objection::Ambiguous) {
            self.last_failure = Some(at);
        }
        self.stretches.push(UnplayedStretch { at, moves: Vec::new(), objection, is_consequence });
    }

    fn cause(&self) -> Option<Span> {
        self.culprit.or(self.last_failure)
    }

    fn add_move(&mut self, written: &str) {
        let cause = self.cause();
        let Some(stretch) = self.stretches.last_mut() else { return };
        stretch.moves.push(written.to_owned());
        *self.charged.entry(key_of(stretch.at)).or_default() += 1;
        if let Some(cause) = cause
            && stretch.is_consequence
        {
            *self.charged.entry(key_of(cause)).or_default() += 1;
        }
    }
}

/// For each illegal move of a PGN game in order, how many moves are left without a board.
pub(super) fn add_illegal_tails(line: &[Step], tails: &mut Vec<usize>) {
    for (index, step) in line.iter().enumerate() {
        match step {
            Step::Unplayed(unplayed) if unplayed.is_illegal => {
                tails.push(line[index..].iter().filter(|later| later.is_move()).count());
            }
            Step::Variation(inner) => add_illegal_tails(inner, tails),
            _ => {}
        }
    }
}
