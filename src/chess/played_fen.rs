//! Writes the FEN of a board in play. A site has one for every move, and shakmaty's own writer
//! takes several times as long, as it looks each square up.

use std::sync::LazyLock;

use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess, EnPassantMode, Position as _, Role, Square};

/// More than any FEN needs, and enough for any byte to be an index.
const ROOM: usize = 256;

/// A FEN that needs no allocation.
pub(crate) struct PlayedFen {
    bytes: [u8; ROOM],
    length: usize,
}

/// How a rank is written if men stand on certain files, as `?2?4` for the files a and d.
struct RankPattern {
    bytes: [u8; 8],
    length: usize,
    /// Where the letter for each file goes, a byte each.
    places: u64,
}

impl RankPattern {
    /// `occupied` has a bit for each file.
    fn new(occupied: usize) -> Self {
        let mut pattern = Self { bytes: [0; 8], length: 0, places: 0 };
        for file in 0..8 {
            match &mut pattern.bytes[..pattern.length] {
                _ if occupied & 1 << file != 0 => {
                    pattern.places |= (pattern.length as u64) << (8 * file);
                    pattern.length += 1;
                }
                [.., count @ b'1'..=b'7'] => *count += 1,
                _ => {
                    pattern.bytes[pattern.length] = b'1';
                    pattern.length += 1;
                }
            }
        }
        pattern
    }
}

impl PlayedFen {
    pub(crate) fn of(board: &Chess) -> Self {
        let mut fen = Self { bytes: [0; ROOM], length: 0 };
        if board.castles().mode() == CastlingMode::Chess960 {
            fen.push(&Fen::from_position(board, EnPassantMode::PseudoLegal).to_string());
            return fen;
        }
        fen.write_placement(board.board());
        fen.push(board.turn().fold_wb(" w ", " b "));
        let rights = board.castles().castling_rights();
        let rooks = [(Square::H1, "K"), (Square::A1, "Q"), (Square::H8, "k"), (Square::A8, "q")];
        for (rook, letter) in rooks {
            if rights.contains(rook) {
                fen.push(letter);
            }
        }
        if rights.is_empty() {
            fen.push("-");
        }
        match board.ep_square(EnPassantMode::PseudoLegal) {
            Some(square) => {
                fen.push_bytes(&[b' ', square.file().char() as u8, square.rank().char() as u8])
            }
            None => fen.push(" -"),
        }
        for count in [board.halfmoves(), board.fullmoves().get()] {
            match u8::try_from(count) {
                Ok(digit @ ..10) => fen.push_bytes(&[b' ', b'0' + digit]),
                Ok(count @ ..100) => fen.push_bytes(&[b' ', b'0' + count / 10, b'0' + count % 10]),
                _ => fen.push(&format!(" {count}")),
            }
        }
        fen
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline]
    fn push_bytes(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn write_placement(&mut self, board: &Board) {
        static PATTERNS: LazyLock<[RankPattern; 256]> =
            LazyLock::new(|| std::array::from_fn(RankPattern::new));
        let patterns = &*PATTERNS;
        let (mut places, mut length) = ([[0; 8]; 8], 0_u8);
        let ranks = board.occupied().0.to_le_bytes();
        for (places, occupied) in places.iter_mut().zip(ranks).rev() {
            let pattern = &patterns[usize::from(occupied)];
            // One addition moves all eight places.
            *places = (pattern.places + u64::from_le_bytes([length; 8])).to_le_bytes();
            self.bytes[usize::from(length)..][..8].copy_from_slice(&pattern.bytes);
            length += pattern.length as u8;
            self.bytes[usize::from(length)] = b'/';
            length += 1;
        }
        self.length = usize::from(length) - "/".len();
        let places = places.as_flattened();
        for (role, letter) in Role::ALL.into_iter().zip(*b"PNBRQK") {
            for square in board.by_role(role) & board.white() {
                self.bytes[usize::from(places[square as usize])] = letter;
            }
            for square in board.by_role(role) & board.black() {
                self.bytes[usize::from(places[square as usize])] = letter.to_ascii_lowercase();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fen_of_a_board_is_that_of_shakmaty() {
        let mut random = fastrand::Rng::with_seed(1883);
        for _ in 0..20 {
            let mut board = Chess::new();
            while let Some(chosen) =
                random.choice(board.legal_moves()).filter(|_| board.fullmoves().get() < 80)
            {
                board.play_unchecked(chosen);
                let expected = Fen::from_position(&board, EnPassantMode::PseudoLegal);
                assert_eq!(PlayedFen::of(&board).as_str(), expected.to_string());
            }
        }
    }
}
