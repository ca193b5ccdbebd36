//! Short cuts for moves such as `Nf3` and `exd5`, which are nearly all of a database. Together they
//! save a third of the time of replaying one. Whatever they turn down takes the general way.
//!
//! [`parse`] and [`meaning`] are always inlined, so that a move stays in registers. Otherwise it is
//! written to memory byte by byte and read back whole, which makes the processor wait. `perf` shows
//! that cost, and callgrind does not.

use shakmaty::{Bitboard, Chess, Color, File, Move, Position as _, Rank, Role, Square, attacks};

use super::algebraic::Algebraic;
use super::letters::Letters;

/// [`parse`] and [`meaning`] at once, with the length of the move.
#[inline]
pub(crate) fn plain_move(text: &[u8], letters: Letters, position: &Chess) -> Option<(Move, usize)> {
    let (written, length) = parse(text, letters)?;
    Some((meaning(&written, position)?, length))
}

/// A move that ends the text or a bracket, or after which comes a word that can be no part of it.
#[inline(always)]
pub(super) fn parse(text: &[u8], letters: Letters) -> Option<(Algebraic, usize)> {
    let (role, rest) = match text {
        [letter @ b'A'..=b'Z', rest @ ..] => (Some(letters.mover(*letter)?), rest),
        _ => (None, text),
    };
    let file_of = |letter: &u8| File::from_char((*letter).into());
    let (file, captures, rest) = match (role, rest) {
        (Some(_), [b'x', rest @ ..]) => (None, true, rest),
        (None, [file, b'x', rest @ ..]) => (Some(file_of(file)?), true, rest),
        _ => (None, false, rest),
    };
    let (to_file, to_rank, next) = match rest {
        [to_file, to_rank, b' ' | b'\n', next, ..] | [to_file, to_rank, b',', b' ', next, ..] => {
            (to_file, to_rank, next)
        }
        [to_file, to_rank] | [to_file, to_rank, b')', ..] => (to_file, to_rank, &b' '),
        _ => return None,
    };
    let to = Square::from_coords(file_of(to_file)?, Rank::from_char((*to_rank).into())?);
    let written = Algebraic { role, file, rank: None, captures, victim: None, to, promotion: None };
    // After a pawn's move, a word that starts so may say "en passant".
    (role.is_some_and(|role| role != Role::Pawn) || !b"ei(".contains(next))
        .then_some((written, text.len() - rest.len() + 2))
}

/// The move, if only one man of its kind can go there,
/// and it is no promotion and no capture en passant.
#[inline(always)]
pub(super) fn meaning(written: &Algebraic, position: &Chess) -> Option<Move> {
    let (board, side, to) = (position.board(), position.turn(), written.to);
    let (role, occupied, capture) =
        (written.role.unwrap_or(Role::Pawn), board.occupied(), board.role_at(to));
    if written.rank.is_some()
        || written.promotion.or(written.victim).is_some()
        || board.by_color(side).contains(to)
    {
        return None;
    }
    let behind = |square: Square| square.offset(side.fold_wb(-8, 8));
    let origins = match role {
        Role::Pawn if Bitboard::BACKRANKS.contains(to) || written.captures != capture.is_some() => {
            return None;
        }
        Role::Pawn if !written.captures => {
            let next = behind(to)?;
            let is_double =
                to.rank() == side.relative_rank(Rank::Fourth) && !occupied.contains(next);
            Bitboard::from(if is_double { behind(next)? } else { next })
        }
        _ => attacks::attacks(to, role.of(!side), occupied),
    };
    let from = (origins
        & board.by_piece(role.of(side))
        & written.file.map_or(Bitboard::FULL, Bitboard::from_file))
    .single_square()?;
    let king = if role == Role::King { to } else { board.king_of(side)? };
    let is_safe =
        board.attacks_to(king, !side, occupied.without(from).with(to)).without(to).is_empty();
    is_safe.then_some(Move::Normal { role, from, capture, to, promotion: None })
}

/// Whether no man that a move may name is near enough to its square. A king may castle, so nothing
/// is said of him.
pub(super) fn is_out_of_reach(written: &Algebraic, position: &Chess) -> bool {
    let (board, side, to) = (position.board(), position.turn(), written.to);
    // With both squares and no letter, as in `g1f3`, the man may be any.
    let Some(role) = written.role.or(written.rank.is_none().then_some(Role::Pawn)) else {
        return false;
    };
    let origins = match role {
        Role::King => return false,
        Role::Pawn if written.captures || written.file.is_some() => {
            attacks::pawn_attacks(!side, to) | behind_pawn(to, side)
        }
        Role::Pawn => behind_pawn(to, side),
        _ => attacks::attacks(to, role.of(side), board.occupied()),
    };
    board.by_color(side).contains(to) || origins.is_disjoint(board.by_piece(role.of(side)))
}

/// The two squares from which a pawn of `side` might advance to `to`.
fn behind_pawn(to: Square, side: Color) -> Bitboard {
    let step = side.fold_wb(-8, 8);
    Bitboard::from(to).shift(step) | Bitboard::from(to).shift(2 * step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Origins, Written};

    #[test]
    fn the_short_cuts_agree_with_the_general_way() {
        let (mut random, mut agreed) = (fastrand::Rng::with_seed(1858), 0);
        for _ in 0..20 {
            let mut position = Chess::new();
            while let Some(chosen) =
                random.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 60)
            {
                let start = |random: &mut fastrand::Rng| {
                    ["", "", "N", "Bx", "R", "Qx", "K", "Kx", "cx", "ex", "P"][random.usize(..11)]
                };
                for text in (0..30).map(|_| {
                    format!("{}{} 2.", start(&mut random), Square::ALL[random.usize(..64)])
                }) {
                    let (quick, length) = parse(text.as_bytes(), Letters::English).unwrap();
                    // A full stop after the move keeps it off the short cut.
                    let ended = format!("{}.", &text[..length]);
                    let (general, _) = Written::parse(&ended, Letters::English).unwrap();
                    assert_eq!(general.form, crate::chess::Form::Algebraic(quick), "{text}");
                    if is_out_of_reach(&quick, &position) {
                        assert!(general.candidates(&position, &Origins::default()).is_empty());
                    }
                    if let Some(only) = meaning(&quick, &position) {
                        assert_eq!(
                            general.candidates(&position, &Origins::default())[..],
                            [only],
                            "{text}"
                        );
                        agreed += 1;
                    }
                }
                position.play_unchecked(chosen);
            }
        }
        assert!(agreed > 1000, "{agreed}");
    }
}
