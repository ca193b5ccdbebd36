//! English descriptive notation, in which squares are named from the mover's side.

mod parse;

use shakmaty::{
    CastlingSide, Chess, Color, File, Move, MoveList, Position as _, Rank, Role, Square,
};

use super::Origins;

pub(super) use parse::parse;
pub(crate) use parse::place;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Descriptive {
    pub(crate) mover: Man,
    pub(crate) target: NamedPlace,
    pub(crate) promotion: Option<Role>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NamedPlace {
    Square(SquareName),
    Victim(Man),
}

/// `R`, `KR`, `QBP` or `R(B1)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Man {
    pub(crate) role: Role,
    /// The wing that a piece started on.
    pub(crate) wing: Option<CastlingSide>,
    /// The file and rank that the man stands on.
    pub(crate) file: Option<FileName>,
    pub(crate) rank: Option<Rank>,
}

/// A file named after the officer that starts on it. Without a wing, `B` is two files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileName {
    pub(crate) officer: Role,
    pub(crate) wing: Option<CastlingSide>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SquareName {
    pub(crate) file: FileName,
    /// Counted from the mover's side.
    pub(crate) rank: Rank,
}

impl FileName {
    /// The file on the queen's side and that on the king's.
    fn pair(self) -> [File; 2] {
        match self.officer {
            Role::Rook => [File::A, File::H],
            Role::Knight => [File::B, File::G],
            Role::Bishop => [File::C, File::F],
            Role::Queen => [File::D; 2],
            Role::King | Role::Pawn => [File::E; 2],
        }
    }

    /// The file, if the name leaves only one.
    pub(crate) fn only(self) -> Option<File> {
        let [left, right] = self.pair();
        match self.wing {
            Some(wing) => Some(if wing.is_king_side() { right } else { left }),
            None => (left == right).then_some(left),
        }
    }

    fn covers(self, file: File) -> bool {
        self.only().map_or_else(|| self.pair().contains(&file), |only| only == file)
    }
}

impl Man {
    fn stands_on(&self, square: Square, mover: Color) -> bool {
        self.file.is_none_or(|name| name.covers(square.file()))
            && self.rank.is_none_or(|rank| mover.relative_rank(rank) == square.rank())
    }

    fn started_as_named(&self, square: Square, origins: &Origins) -> bool {
        self.wing.is_none_or(|wing| origins.allows(square, wing))
    }
}

impl Descriptive {
    pub(super) fn captures(&self) -> bool {
        matches!(self.target, NamedPlace::Victim(_))
    }

    pub(super) fn candidates(&self, board: &Chess, origins: &Origins) -> MoveList {
        let side = board.turn();
        let mut moves = board.legal_moves();
        moves.retain(|m| self.fits(*m, side));
        let by_origin = |m: &Move| {
            let victim_fits = match self.target {
                NamedPlace::Victim(victim) => victim.started_as_named(m.to(), origins),
                NamedPlace::Square(_) => true,
            };
            victim_fits && m.from().is_some_and(|from| self.mover.started_as_named(from, origins))
        };
        moves.retain(|m| by_origin(m));
        moves
    }

    fn fits(&self, candidate: Move, side: Color) -> bool {
        let Some(from) = candidate.from() else { return false };
        let to = candidate.to();
        let reaches_target = match self.target {
            NamedPlace::Square(name) => {
                !candidate.is_capture()
                    && name.file.covers(to.file())
                    && side.relative_rank(name.rank) == to.rank()
            }
            NamedPlace::Victim(victim) => {
                candidate.capture() == Some(victim.role) && victim.stands_on(to, side)
            }
        };
        // Old books take it as read that a pawn becomes a queen.
        let promotes_as_written = candidate.promotion()
            == self.promotion.or(candidate.promotion().and(Some(Role::Queen)));
        reaches_target
            && promotes_as_written
            && !candidate.is_castle()
            && candidate.role() == self.mover.role
            && self.mover.stands_on(from, side)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::CastlingMode;

    use super::*;
    use crate::chess::Written;

    fn replay(moves: &[&str]) -> String {
        let mut board = Chess::new();
        let mut origins = Origins::of(board.board());
        let mut played = Vec::new();
        for text in moves {
            let (written, length) = Written::parse_descriptive(text).expect(text);
            assert_eq!(text[length..].trim_matches('.'), "", "{text}");
            let [only] = written.candidates(&board, &origins)[..] else { panic!("{text}") };
            origins = origins.after(only, board.turn());
            played.push(only.to_uci(CastlingMode::Standard).to_string());
            board.play_unchecked(only);
        }
        played.join(" ")
    }

    #[test]
    fn three_spellings_give_one_game() {
        let exchange = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 d8d6";
        for moves in [
            "P-K4|P-K4|Kt-KB3|N-QB3|B-Kt5|P-QR3|BxKt|QPxB|Castles|Q-Q3",
            "P - K 4|P - K 4|Kt - K B 3|Kt - Q B 3|B - Kt 5|P - Q R 3|B x Kt|Q P x \
             B|Castles K R|Q - Q 3",
            "P. to K's 4th.|P. to K's 4th.|K. Kt. to B's 3d.|Q. Kt. to B's 3d.|K. B. to Q. Kt's \
             5th.|P. to Q. R's 3d.|B. takes Kt.|Q. P. takes B.|Castles.|Q. to her 3d.",
        ] {
            assert_eq!(replay(&moves.split('|').collect::<Vec<_>>()), exchange);
        }
    }

    #[test]
    fn a_knight_keeps_the_name_of_its_wing() {
        let moves = ["Kt-KB3", "P-QR3", "Kt-Q4", "P-QR4", "Kt-QB3", "P-R5", "KKt-Kt5"];
        assert!(replay(&moves).ends_with("d4b5"));
    }

    #[test]
    fn words_after_a_pawn_move_belong_to_it() {
        let moves = [
            "P-K4",
            "P-QR3",
            "P-K5",
            "P-Q4",
            "P. takes P. en passant",
            "P-QR4",
            "P. takes B. P.",
            "P-R5",
            "P. takes Kt., becoming a Rook",
        ];
        assert!(replay(&moves).ends_with("e5d6 a6a5 d6c7 a5a4 c7b8r"));
    }

    #[test]
    fn a_move_ends_where_the_next_begins() {
        for (text, first) in
            [("B x Kt P x B", "B x Kt"), ("RxQ R-KI", "RxQ"), ("Q-R5ch K-Bl", "Q-R5ch")]
        {
            assert_eq!(&text[..Written::parse_descriptive(text).unwrap().1], first);
        }
    }
}
