//! Readable Ordered Text Notation 1.9: a position as a few lines that a screen reader can step
//! through. `docs/rotn.md` describes the format.

mod addition;
mod read;
mod translate;
mod write;

use shakmaty::{CastlingSide, Color};

use crate::chess::{GivenPosition, Letters, WHITE_THEN_BLACK, home_rook};
use crate::keyword::keyword_enum;

pub(crate) use addition::{Addition, AdditionMark, DESCRIPTION_TAG, additions_in};
pub(crate) use read::{RotnReading, read, starts_block};
pub(crate) use translate::translated;

keyword_enum! {
    /// The letters in which ROTN is written.
    pub enum Dialect {
        /// `K Q R B N P`, with `W` for White and `B` for Black.
        English = "en",
        /// `R D T A C P`, with `B` for White and `N` for Black. Scacchi-it loads only this.
        Italian = "it",
    }
}

impl Dialect {
    fn letters(self) -> Letters {
        match self {
            Self::English => Letters::English,
            Self::Italian => Letters::Italian,
        }
    }

    fn side_letter(self, side: Color) -> char {
        match self {
            Self::English => side.fold_wb('W', 'B'),
            Self::Italian => side.fold_wb('B', 'N'),
        }
    }

    /// The text of a position that has no caption.
    fn to_move(self, side: Color) -> &'static str {
        match self {
            Self::English => side.fold_wb("White to move", "Black to move"),
            Self::Italian => side.fold_wb("Muove il Bianco", "Muove il Nero"),
        }
    }

    /// How the text ends when `M` is only a placeholder.
    fn turn_not_given(self) -> &'static str {
        match self {
            Self::English => "side to move not given",
            Self::Italian => "tratto non indicato",
        }
    }
}

/// All that a ROTN block says.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RotnBlock<'a> {
    pub(crate) position: &'a GivenPosition,
    pub(crate) caption: Option<&'a str>,
    pub(crate) view: Color,
}

/// The tokens for a castling right that is gone, in the order in which they are written.
const NO_CASTLING: [(&str, CastlingSide); 2] =
    [("NS", CastlingSide::KingSide), ("NL", CastlingSide::QueenSide)];

fn has_lost_right(position: &GivenPosition, side: Color, wing: CastlingSide) -> bool {
    home_rook(position.board(), side, wing)
        .is_some_and(|rook| !position.setup.castling_rights.contains(rook))
}

/// What ROTN cannot hold of `position`, if anything.
pub(crate) fn cannot_hold(position: &GivenPosition) -> Option<&'static str> {
    let board = position.board();
    let kings = WHITE_THEN_BLACK.map(|side| board.by_piece(side.king()).count());
    if kings != [1, 1] {
        Some("a board without one king a side")
    } else if board.white().count().max(board.black().count()) > 16 {
        Some("more than 16 men a side")
    } else if !position.turn_known {
        Some("an unknown side to move")
    } else if !position.castling_known {
        Some("unknown castling rights")
    } else if position.has_chess960_rights() {
        Some("Chess960 castling rights")
    } else {
        None
    }
}

/// Whether `caption` already holds `text`, which may have lost punctuation on its way through `T`.
pub(crate) fn says_the_same(caption: &str, text: &str) -> bool {
    let letters =
        |text: &str| deunicode::deunicode(text).replace(|c: char| !c.is_alphanumeric(), "");
    letters(caption).contains(&letters(text))
}

/// Whether both sides have the same `NS` or `NL`, which Scacchi-it takes for two men on a square.
pub(crate) fn trips_scacchi_it(position: &GivenPosition) -> bool {
    let both_lost =
        |wing| WHITE_THEN_BLACK.iter().all(|&side| has_lost_right(position, side, wing));
    CastlingSide::ALL.into_iter().any(both_lost)
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXAMPLE: &str = "r3k2r/8/8/8/3pPp2/8/8/R3K2R b Kq e3 0 21";

    fn block(fen: &str, caption: Option<&str>, dialect: Dialect) -> String {
        let position = GivenPosition::from_fen(fen).unwrap();
        RotnBlock { position: &position, caption, view: Color::White }.to_text(dialect)
    }

    fn fen(text: &str) -> String {
        read(text).0.unwrap().position.to_fen()
    }

    #[test]
    fn both_dialects_are_written() {
        assert_eq!(
            block(EXAMPLE, None, Dialect::English),
            "T:Black to move\nV:W;\nW:Ke1;Ra1;Rh1;Pe4;NL;\nB:Ke8;Ra8;Rh8;Pd4;Pf4;NS;\nM:B;\nP:21;\n\
             U:d4f4e4;"
        );
        assert_eq!(
            block(EXAMPLE, None, Dialect::Italian),
            "T:Muove il Nero\nV:B;\nB:Re1;Ta1;Th1;Pe4;NL;\nN:Re8;Ta8;Th8;Pd4;Pf4;NS;\nM:N;\nP:21;\n\
             U:d4f4e4;"
        );
    }

    #[test]
    fn a_caption_cannot_pass_for_a_descriptor() {
        let text = block(EXAMPLE, Some("Part V: mate;\nin two"), Dialect::English);
        assert!(text.starts_with("T:Part V - mate, in two\nV:W;"), "{text}");
        assert_eq!(fen(&text), EXAMPLE);
    }

    #[test]
    fn an_unknown_side_to_move_reads_back_as_unknown() {
        for &dialect in Dialect::ALL {
            let reading = read(&block("4k3/8/8/8/8/8/8/4K3", Some("Kings"), dialect)).0.unwrap();
            assert_eq!(
                (reading.position.turn(), reading.caption.as_deref()),
                (None, Some("Kings"))
            );
        }
    }

    #[test]
    fn blocks_are_read_as_people_write_them() {
        for text in [
            "T:Mate in one V:B; W:Kh8; B:Kf7;Qg1; M:B P:34;",
            "** T:Matto **\n** V:Nero **\n** B:RH8**\n\n** N: rf7; Dg1 **\n** M:N **\n** P:34 **",
            "T: x\nV:N\nB:Rh8;\nN:Rf7;\nDg1;\nM:N\nP:34\nL:12\nZ:0\nU:\nC:\nE:Nero",
        ] {
            assert_eq!(fen(text), "7K/5k2/8/8/8/8/8/6q1 b - - 0 34", "{text}");
            assert_eq!(read(&format!("{text}\n\nB: more")).1, text.len(), "{text}");
        }
    }

    #[test]
    fn a_translated_block_keeps_its_layout_and_what_programs_have_added() {
        let english =
            "**T:Black to move**\n> V:B\n> W: Kh8;a2\n> B: kf7; Bg1\n> M:Black P:34\nF:B.txt";
        let italian = "**T:Muove il Nero**\n> V:N\n> B: Rh8;a2\n> N: Rf7; Ag1\n> M:N P:34\nF:B.txt";
        assert_eq!(translated(english, Dialect::Italian).unwrap(), italian);
        assert_eq!(translated(italian, Dialect::Italian), None);
    }

    #[test]
    fn faults_are_named() {
        for (text, cause) in [
            ("T:x V:W; W:Kh8;Ph8; B:Kf7; M:B P:3;", "two men on h8"),
            ("T:x V:W; W:Kh8;Ta1; B:Kf7; M:B P:3;", "\"Ta1\""),
            ("T:x V:W; W:Kh8; B:Kf7; P:3;", "M"),
            ("T:x V:W; W:Kh8; B:Kf7; M:B; P:3; U:c4b4;", "en passant"),
        ] {
            let fault = read(text).0.unwrap_err();
            assert!(fault.contains(cause), "{fault}");
        }
    }
}
