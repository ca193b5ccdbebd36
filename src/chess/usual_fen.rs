//! Reads a FEN as programs write it, more quickly than shakmaty does. Bulk conversion lives on
//! this path, and whatever it turns down takes the general way.

use std::num::NonZeroU32;

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Piece, Setup, Square};

/// All six fields with one space between them, and no castling but that of ordinary chess.
pub(super) fn parse(text: &str) -> Option<Setup> {
    let (board, rest) = placement(text.as_bytes())?;
    let mut fields = rest.split(|&byte| byte == b' ');
    let turn = match fields.next()? {
        b"w" => Color::White,
        b"b" => Color::Black,
        _ => return None,
    };
    let castling_rights = castling(fields.next()?, &board)?;
    let ep_square = match fields.next()? {
        b"-" => None,
        name => Some(Square::from_ascii(name).ok()?),
    };
    let halfmoves = count(fields.next()?)?;
    let fullmoves = NonZeroU32::new(count(fields.next()?)?)?;
    let setup =
        Setup { board, turn, castling_rights, ep_square, halfmoves, fullmoves, ..Setup::empty() };
    fields.next().is_none().then_some(setup)
}

/// The board with which `text` starts, and what comes after the space that ends it.
fn placement(text: &[u8]) -> Option<(Board, &[u8])> {
    // The squares are collected by their letter, and in the order of the text.
    let (mut squares_of, mut done, mut ranks) = ([0_u64; 128], 0_u32, 1);
    let mut bytes = text.iter();
    loop {
        match *bytes.next()? {
            digit @ b'1'..=b'8' => done += u32::from(digit - b'0'),
            b'/' if done == 8 * ranks => ranks += 1,
            b' ' if (done, ranks) == (64, 8) => break,
            letter @ b'A'..=b'z' if done < 64 => {
                squares_of[usize::from(letter)] |= 1 << done;
                done += 1;
            }
            _ => return None,
        }
    }
    let (mut by_role, mut by_colour) =
        (ByRole::<Bitboard>::default(), ByColor::<Bitboard>::default());
    for letter in *b"PNBRQKpnbrqk" {
        let man = Piece::from_char(letter.into())?;
        let squares =
            Bitboard(std::mem::take(&mut squares_of[usize::from(letter)])).flip_vertical();
        *by_role.get_mut(man.role) |= squares;
        *by_colour.get_mut(man.color) |= squares;
    }
    let has_other_letter =
        squares_of[usize::from(b'A')..].iter().fold(0, |all, own| all | own) != 0;
    let board = Board::try_from_bitboards(by_role, by_colour).ok().filter(|_| !has_other_letter)?;
    Some((board, bytes.as_slice()))
}

fn castling(field: &[u8], board: &Board) -> Option<Bitboard> {
    if field == b"-" {
        return Some(Bitboard::EMPTY);
    }
    let mut rights = Bitboard::EMPTY;
    for letter in field {
        let (side, rook, king) = match letter {
            b'K' => (Color::White, Square::H1, Square::E1),
            b'Q' => (Color::White, Square::A1, Square::E1),
            b'k' => (Color::Black, Square::H8, Square::E8),
            b'q' => (Color::Black, Square::A8, Square::E8),
            _ => return None,
        };
        let is_usual =
            board.by_piece(side.rook()).contains(rook) && board.king_of(side) == Some(king);
        let is_repeated = !rights.insert(rook);
        if !is_usual || is_repeated {
            return None;
        }
    }
    rights.any().then_some(rights)
}

fn count(field: &[u8]) -> Option<u32> {
    let is_number = (1..=4).contains(&field.len()) && field.iter().all(u8::is_ascii_digit);
    is_number.then(|| field.iter().fold(0, |count, digit| 10 * count + u32::from(digit - b'0')))
}

#[cfg(test)]
mod tests {
    use shakmaty::fen::Fen;
    use shakmaty::{Chess, EnPassantMode, Position as _};

    use super::*;

    #[test]
    fn it_reads_what_shakmaty_reads_or_nothing() {
        let mut random = fastrand::Rng::with_seed(1883);
        for _ in 0..20 {
            let mut board = Chess::new();
            while let Some(chosen) =
                random.choice(board.legal_moves()).filter(|_| board.fullmoves().get() < 60)
            {
                board.play_unchecked(chosen);
                let fen = Fen::from_position(&board, EnPassantMode::Always);
                let mut text = fen.to_string().into_bytes();
                assert_eq!(parse(str::from_utf8(&text).unwrap()).as_ref(), Some(fen.as_setup()));
                let at = random.usize(..text.len());
                text[at] = *random.choice(b"pRkKQxH0189/ -~[").unwrap();
                if let Some(setup) = parse(str::from_utf8(&text).unwrap()) {
                    assert_eq!(setup, Fen::from_ascii(&text).unwrap().into_setup());
                }
            }
        }
    }
}
