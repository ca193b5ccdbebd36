//! FEN with one to six fields, and messages that say what is wrong with it.

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{Board, Setup};

use super::{GivenPosition, usual_fen};
use crate::diagnostic::quoted;
use crate::source::is_blank;

impl GivenPosition {
    /// Reads a FEN. The error says why it is none.
    pub(crate) fn from_fen(text: &str) -> Result<Self, String> {
        usual_fen::parse(text).map_or_else(|| Self::from_loose_fen(text), |setup| Ok(setup.into()))
    }

    fn from_loose_fen(text: &str) -> Result<Self, String> {
        let text = text.replace(['\u{2010}', '\u{2011}', '–', '—', '−'], "-");
        let mut fields: Vec<String> =
            text.split(is_blank).filter(|field| !field.is_empty()).map(str::to_owned).collect();
        let Some(placement) = fields.first_mut() else { return Err("it is empty".into()) };
        *placement = placement.trim_end_matches('/').to_owned();
        let board = Board::from_ascii_board_fen(placement.as_bytes())
            .map_err(|_| placement_fault(placement))?;
        let mut position = Self::from_placement(board);
        // Lichess adds a count of checks for one of its variants.
        fields.retain(|field| !field.starts_with('+'));
        if let Some(extra) = fields.get(6) {
            return Err(format!("{} follows its six fields", quoted(extra)));
        }
        for field in fields.iter_mut().skip(1).step_by(2) {
            field.make_ascii_lowercase();
        }
        let parsed = Fen::from_ascii(fields.join(" ").as_bytes());
        let setup = parsed.map_err(|error| field_fault(&error, &fields))?.into_setup();
        if fields.len() > 2 {
            position = Self { number_known: fields.len() > 5, ..setup.into() };
        } else if fields.len() > 1 {
            position.set_turn(setup.turn);
        }
        Ok(position)
    }

    /// The FEN, with only the placement when the side to move is not known.
    pub(crate) fn to_fen(&self) -> String {
        let placement = || self.board().to_string();
        if !self.turn_known {
            return placement();
        }
        if !self.castling_known {
            return format!("{} {}", placement(), self.setup.turn.char());
        }
        let setup = Setup {
            castling_rights: self.usable_rights(),
            ep_square: self.en_passant().and(self.setup.ep_square),
            ..self.setup.clone()
        };
        Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore()).to_string()
    }
}

fn placement_fault(placement: &str) -> String {
    let is_man = |symbol: char| "kqrbnpKQRBNP".contains(symbol);
    if let Some(odd) = placement.chars().find(|&c| !is_man(c) && !matches!(c, '1'..='9' | '/')) {
        return format!("\"{odd}\" is not a piece letter or a count of empty squares");
    }
    let ranks: Vec<&str> = placement.split('/').collect();
    if ranks.len() != 8 {
        return format!("it has {} ranks instead of 8", ranks.len());
    }
    let width = |rank: &str| rank.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum::<u32>();
    match ranks.iter().zip((1..=8).rev()).find(|(rank, _)| width(rank) != 8) {
        Some((rank, number)) => format!("rank {number} has {} squares instead of 8", width(rank)),
        None => "its first field is not a board".into(),
    }
}

fn field_fault(error: &ParseFenError, fields: &[String]) -> String {
    let (index, expected) = match error {
        ParseFenError::InvalidTurn => (1, "a side to move, w or b"),
        ParseFenError::InvalidCastling => (2, "castling rights such as KQkq, or a dash"),
        ParseFenError::InvalidEpSquare => (3, "an en passant square or a dash"),
        ParseFenError::InvalidHalfmoveClock => (4, "a half-move clock"),
        _ => (fields.len() - 1, "a move number"),
    };
    format!("{} is not {expected}", quoted(fields.get(index).map_or("", String::as_str)))
}

/// The length of what was surely meant as a FEN placement at the start of `text`. A faulty one
/// counts too, so that it can be reported.
pub(crate) fn placement_length(text: &str) -> Option<usize> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'/';
    let length = text.bytes().take_while(is_part).count();
    let placement = text[..length].trim_end_matches('/');
    let ranks = placement.split('/');
    let odd = placement.bytes().filter(|byte| !b"kqrbnpKQRBNP12345678/".contains(byte)).count();
    let has_men = placement.bytes().any(|byte| byte.is_ascii_alphabetic());
    let is_meant = (7..=9).contains(&ranks.clone().count())
        && ranks.clone().all(|rank| (1..=10).contains(&rank.len()))
        && odd <= 2
        && (has_men || placement == "8/8/8/8/8/8/8/8");
    is_meant.then_some(placement.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_are_named() {
        for (fen, cause) in [
            ("4k3/8/8/8/8/8/9/R3K3 w - - 0 1", "rank 2 has 9 squares"),
            ("4k3/8/8/8/8/8/R3K3 w - - 0 1", "7 ranks"),
            ("4k3/8/8/8/8/8/8/T3K3", "\"T\" is not a piece letter"),
            ("4k3/8/8/8/8/8/8/R3K3 x - - 0 1", "\"x\" is not a side to move"),
            ("4k3/8/8/8/8/8/8/R3K3 w - e9 0 1", "\"e9\" is not an en passant square"),
        ] {
            let fault = GivenPosition::from_fen(fen).unwrap_err();
            assert!(fault.contains(cause), "{fault}");
        }
    }

    #[test]
    fn what_is_not_given_is_not_invented() {
        for fen in ["4k3/8/8/8/8/8/8/R3K3", "4k3/8/8/8/8/8/8/R3K3 b"] {
            assert_eq!(GivenPosition::from_fen(fen).unwrap().to_fen(), fen);
        }
    }

    #[test]
    fn typeset_fen_is_read() {
        let position = GivenPosition::from_fen(" 4k3/8/8/8/8/8/8/R3K3\u{a0}B – –\t3  7").unwrap();
        assert_eq!(position.to_fen(), "4k3/8/8/8/8/8/8/R3K3 b - - 3 7");
    }
}
