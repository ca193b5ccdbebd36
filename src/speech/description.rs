//! A position in words, in the fixed order in which a player sets it up on a tactile board.

use std::ops::Range;

use shakmaty::{Bitboard, CastlingSide, Color, Position as _};
use smallvec::SmallVec;

use super::{Slot, Speaker};
use crate::chess::{GivenPosition, Hue, KING_TO_PAWN, Mark, WHITE_THEN_BLACK, by_file, home_rook};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Description {
    /// The move number and the side to move, as far as they are known.
    pub(crate) status: String,
    /// For White and then Black, a label and a sentence for each kind of man.
    pub(crate) sides: [(&'static str, MenInWords); 2],
    /// Sentences on whatever else matters.
    pub(crate) notes: Vec<String>,
}

/// A sentence for each kind of man that one side has.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct MenInWords {
    /// All of them, with spaces between.
    pub(crate) text: String,
    sentences: SmallVec<[Range<usize>; KING_TO_PAWN.len()]>,
}

impl MenInWords {
    pub(crate) fn sentences(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().map(|range| &self.text[range.clone()])
    }
}

impl Description {
    /// The status, each side and the notes, each on a line of its own.
    pub(crate) fn lines(&self) -> Vec<String> {
        let sides = self.sides.iter().map(|(label, men)| format!("{label} {}", men.text));
        let lines = [self.status.clone()].into_iter().chain(sides).chain([self.notes.join(" ")]);
        lines.map(|line| line.trim_end().to_owned()).filter(|line| !line.is_empty()).collect()
    }
}

impl Speaker {
    pub(crate) fn describe(
        &self,
        position: &GivenPosition,
        view: Color,
        marks: &[Mark],
    ) -> Description {
        let words = &self.pack.position;
        let number =
            position.number_known.then(|| words.number.numbered(position.setup.fullmoves.get()));

        let board = position.turn().and_then(|_| position.playable());
        let is_over = board.is_some_and(|board| board.legal_moves().is_empty());
        let to_move = position.turn().filter(|&side| !is_over || !position.is_attacked(side));
        let turn = to_move.map(|side| words.turn[self.party(side)].clone());
        let mut notes =
            Vec::from_iter(self.check_or_stalemate(position, is_over).map(str::to_owned));
        notes.extend(if is_over { Vec::new() } else { self.castling(position) });
        notes.extend(
            position.en_passant().map(|(victim, _)| words.en_passant.with(&self.square(victim))),
        );
        if position.setup.halfmoves > 0 && !is_over {
            notes.push(words.clock.numbered(position.setup.halfmoves));
        }
        if view.is_black() {
            notes.push(words.from_black.clone());
        }
        notes.extend(self.marks(marks));
        Description {
            status: Vec::from_iter(number.into_iter().chain(turn)).join(" "),
            sides: WHITE_THEN_BLACK.map(|side| self.men(position, side)),
            notes,
        }
    }

    fn men(&self, position: &GivenPosition, side: Color) -> (&'static str, MenInWords) {
        const USUAL_BYTES: usize = 192;
        let words = &self.pack.position;
        let (mut text, mut sentences) = (String::with_capacity(USUAL_BYTES), SmallVec::new());
        for (index, role) in KING_TO_PAWN.iter().enumerate() {
            let squares = position.board().by_piece(role.of(side));
            if squares.is_empty() {
                continue;
            }
            if !text.is_empty() {
                text.push(' ');
            }
            let templates = if squares.more_than_one() { &words.many } else { &words.one };
            let start = text.len();
            templates[index].write(&mut text, |_, out| self.write_squares(out, squares));
            sentences.push(start..text.len());
        }
        let labels = if sentences.is_empty() { &words.no_men } else { &words.men };
        (&labels[self.party(side)], MenInWords { text, sentences })
    }

    fn write_squares(&self, out: &mut String, squares: Bitboard) {
        for (index, square) in by_file(squares).enumerate() {
            if index > 0 {
                out.push_str(if index + 1 == squares.count() {
                    &self.pack.position.and
                } else {
                    ", "
                });
            }
            self.write_square(out, square);
        }
    }

    pub(crate) fn squares_in(&self, template: &super::Template, squares: Bitboard) -> String {
        let mut text = String::new();
        template.write(&mut text, |_, out| self.write_squares(out, squares));
        text
    }

    /// Check, mate or stalemate.
    fn check_or_stalemate(&self, position: &GivenPosition, is_stuck: bool) -> Option<&'static str> {
        let words = &self.pack.position;
        match WHITE_THEN_BLACK.into_iter().find(|&side| position.is_attacked(side)) {
            Some(side) if is_stuck => Some(&words.checkmate[self.party(side)]),
            Some(side) => Some(&words.check[self.party(side)]),
            None => is_stuck.then_some(&words.stalemate),
        }
    }

    /// Castling, for each side of which the board alone would leave the reader wondering.
    fn castling(&self, position: &GivenPosition) -> Vec<String> {
        let words = &self.pack.position;
        if !position.castling_known {
            return vec![words.castling_unknown.clone()];
        }
        let (board, rights) = (position.board(), position.usable_rights());
        let mut notes = Vec::new();
        for side in WHITE_THEN_BLACK {
            let Some(king) = board.king_of(side) else { continue };
            let rooks = rights & side.backrank();
            let at_home =
                CastlingSide::ALL.iter().any(|&wing| home_rook(board, side, wing).is_some());
            if at_home || rooks.any() {
                let short = usize::from(rooks.last().is_some_and(|rook| rook > king));
                let long = usize::from(rooks.first().is_some_and(|rook| rook < king));
                notes.push(words.castling[self.party(side)][short + 2 * long].clone());
            }
        }
        if position.has_chess960_rights() {
            notes.push(self.squares_in(&words.chess960, rights));
        }
        notes
    }

    /// A sentence for each arrow, and one for the marked squares of each colour.
    pub(crate) fn marks(&self, marks: &[Mark]) -> Vec<String> {
        let words = &self.pack.position;
        let arrow = |mark: &Mark| {
            let [from, to] = [mark.from, mark.to].map(|square| self.square(square));
            words.arrow[mark.hue as usize].fill(&[(Slot::From, &from), (Slot::To, &to)])
        };
        let mut notes: Vec<String> =
            marks.iter().filter(|mark| mark.is_arrow()).map(arrow).collect();
        for hue in [Hue::Plain, Hue::Green, Hue::Red, Hue::Yellow, Hue::Blue] {
            let marked = marks.iter().filter(|mark| !mark.is_arrow() && mark.hue == hue);
            let squares: Bitboard = marked.map(|mark| mark.to).collect();
            if squares.any() {
                notes.push(self.squares_in(&words.marked[hue as usize], squares));
            }
        }
        notes
    }
}
