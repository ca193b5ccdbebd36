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

const MEN: &[u8; 12] = b"PNBRQKpnbrqk";

/// The kinds of byte in a placement that are no men. The kind of a man is his index in [`MEN`].
const DIGIT: u8 = 12;
const SLASH: u8 = 13;
const STRAY: u8 = 14;

/// It is a multiple of 64, so `wrapping_shl` ignores it, while the sum still counts the slashes.
const SLASH_WIDTH: u8 = 128;

/// The kind of each byte, and how many squares it stands for.
const MEANINGS: [(u8, u8); 256] = {
    let mut meanings = [(STRAY, 0); 256];
    meanings[b'/' as usize] = (SLASH, SLASH_WIDTH);
    let mut index = 0;
    while index < MEN.len() {
        meanings[MEN[index] as usize] = (index as u8, 1);
        index += 1;
    }
    let mut count = 1;
    while count <= 8 {
        meanings[(b'0' + count) as usize] = (DIGIT, count);
        count += 1;
    }
    meanings
};

/// The board with which `text` starts, and what comes after the space that ends it.
fn placement(text: &[u8]) -> Option<(Board, &[u8])> {
    /// A slash stands before the first square of each rank but the first.
    const RANK_STARTS: u64 = 0x0101_0101_0101_0100;
    const LONGEST: usize = 64 + 7;
    let length = memchr::memchr(b' ', text).filter(|&length| length <= LONGEST)?;
    // The squares are collected by their kind, in the order of the text. Nothing is checked until
    // the end, since a processor cannot foresee whether a digit or a man comes next.
    let (mut squares_of, mut done) = ([0_u64; 16], 0_u32);
    for &byte in &text[..length] {
        let (kind, width) = MEANINGS[usize::from(byte)];
        squares_of[usize::from(kind)] |= 1_u64.wrapping_shl(done);
        done += u32::from(width);
    }
    if done != 64 + 7 * u32::from(SLASH_WIDTH)
        || squares_of[usize::from(SLASH)] != RANK_STARTS
        || squares_of[usize::from(STRAY)] != 0
    {
        return None;
    }
    let (mut by_role, mut by_colour) =
        (ByRole::<Bitboard>::default(), ByColor::<Bitboard>::default());
    for (&letter, squares) in MEN.iter().zip(squares_of) {
        let (man, squares) = (Piece::from_char(letter.into())?, Bitboard(squares).flip_vertical());
        *by_role.get_mut(man.role) |= squares;
        *by_colour.get_mut(man.color) |= squares;
    }
    Some((Board::try_from_bitboards(by_role, by_colour).ok()?, &text[length + 1..]))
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
