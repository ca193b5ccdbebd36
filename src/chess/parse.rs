//! Reads a move in any notation.

use shakmaty::{CastlingSide, Role};

use super::algebraic::Algebraic;
use super::letters::Letters;
use super::plain;
use super::symbols::{
    DASHES, file, is_word_part, piece, promotion, square, suffix, without_en_passant,
};
use super::vague::Vague;
use super::written::{Form, Written};

impl Written {
    /// The algebraic move at the start of `text`, and its length. No letter or digit follows it.
    pub(crate) fn parse(text: &str, letters: Letters) -> Option<(Self, usize)> {
        if let Some((read, length)) = plain::parse(text.as_bytes(), letters) {
            return Some((Self { form: Form::Algebraic(read), suffix: None }, length));
        }
        let (form, rest) = match text.as_bytes().first()? {
            b'O' | b'0' | b'o' => castling(text)?,
            _ if let Some(rest) =
                text.strip_prefix(['♔', '♚']).filter(|rest| rest.starts_with(['O', '0'])) =>
            {
                castling(rest)?
            }
            _ if text.bytes().take(2).any(|byte| byte == b'@') => drop_move(text, letters)?,
            _ if let Some(capture) = capture_by_square(text, letters) => capture,
            _ => match Algebraic::parse(text, letters) {
                Some((read, rest)) => (Form::Algebraic(read), rest),
                None => capture_by_files(text, letters)?,
            },
        };
        let (suffix, rest) = suffix(rest);
        // ChessBase glues the N of a novelty to its move.
        let after_novelty = rest.strip_prefix('N').unwrap_or(rest);
        // The next number may touch a check, as in `Qh3+17.Ke2`.
        let is_number_next =
            suffix.is_some() && rest.starts_with(|next: char| next.is_ascii_digit());
        if after_novelty.starts_with(is_word_part) && !is_number_next {
            return None;
        }
        Some((Self { form, suffix }, text.len() - rest.len()))
    }

    /// The descriptive move at the start of `text`, and its length.
    pub(crate) fn parse_descriptive(text: &str) -> Option<(Self, usize)> {
        super::descriptive::parse(text)
    }
}

/// A pawn's capture by its own square and its victim: `c7xN`.
fn capture_by_square(text: &str, letters: Letters) -> Option<(Form, &str)> {
    let (from, rest) = square(text)?;
    let (victim, rest) = piece(rest.strip_prefix(['x', '×'])?, letters)?;
    let vague =
        Vague { from: Some(from), captures: true, victim: Some(victim), ..Vague::of(Role::Pawn) };
    square(rest).is_none().then_some((Form::Vague(vague), rest))
}

/// A pawn's capture by its two files: `exd` or `bxa=Q`.
fn capture_by_files(text: &str, letters: Letters) -> Option<(Form, &str)> {
    let (from, rest) = file(text)?;
    let (to, rest) = file(rest.strip_prefix(['x', '×'])?)?;
    let promoted = promotion(rest, letters).filter(|_| !rest.starts_with(char::is_lowercase));
    let (promotion, rest) = promoted.map_or((None, rest), |(role, rest)| (Some(role), rest));
    let vague =
        Vague { files: Some((from, to)), captures: true, promotion, ..Vague::of(Role::Pawn) };
    (from.distance(to) == 1).then_some((Form::Vague(vague), without_en_passant(rest)))
}

/// A drop of Crazyhouse: `N@f3`, or `@e4` for a pawn.
fn drop_move(text: &str, letters: Letters) -> Option<(Form, &str)> {
    let (role, rest) = piece(text, letters).unwrap_or((Role::Pawn, text));
    let (to, rest) = square(rest.strip_prefix('@')?)?;
    Some((Form::Drop(role, to), rest))
}

fn castling(text: &str) -> Option<(Form, &str)> {
    fn another(text: &str) -> Option<&str> {
        // Old books set spaces round the dash.
        let spaced = text
            .strip_prefix([' ', '\n'])
            .and_then(|rest| rest.strip_prefix(DASHES)?.strip_prefix([' ', '\n']));
        spaced
            .or_else(|| text.strip_prefix("--"))
            .or_else(|| text.strip_prefix(DASHES))
            .and_then(|rest| rest.strip_prefix(['O', '0', 'o']))
            .or_else(|| text.strip_prefix('O'))
    }
    let short = another(&text[1..])?;
    Some(match another(short) {
        Some(rest) => (Form::Castle(Some(CastlingSide::QueenSide)), rest),
        None => (Form::Castle(Some(CastlingSide::KingSide)), short),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{GivenPosition, Origins};

    fn meanings(text: &str, letters: Letters) -> Vec<String> {
        let fen = "r3k2r/1P6/8/3pP3/8/1N3N2/8/R3K2R w KQkq d6 0 20";
        let board = GivenPosition::from_fen(fen).unwrap().playable().unwrap();
        let (written, length) = Written::parse(text, letters).unwrap();
        assert_eq!(length, text.len(), "{text}");
        let moves = written.candidates(&board, &Origins::default());
        moves.iter().map(|m| m.to_uci(shakmaty::CastlingMode::Standard).to_string()).collect()
    }

    #[test]
    fn every_spelling_names_the_same_move() {
        for (uci, spellings) in [
            (
                "f3g5",
                &[
                    "Ng5", "Nf3-g5", "Nf3–g5", "f3g5", "♘g5", "♞g5", "Kt-g5", "N3g5", "Nf-g5",
                    "N(f3)g5", "N/fg5",
                ][..],
            ),
            ("e1g1", &["O-O", "0-0", "o-o", "0–0", "OO", "e1g1", "e1h1"]),
            ("b7a8q", &["bxa8=Q+", "bxa8Q", "b:a8(Q)", "b7a8q", "ba8=Q", "Pxa8=Q", "bxa=Q"]),
            ("e5d6", &["exd6", "exd6 e.p.", "exd6ep", "e5xd6", "exd", "éxd6"]),
        ] {
            for spelling in spellings {
                assert_eq!(meanings(spelling, Letters::English), [uci], "{spelling}");
            }
        }
    }

    #[test]
    fn r_is_a_king_in_italian() {
        assert_eq!(meanings("Rd1", Letters::English), ["a1d1"]);
        assert_eq!(meanings("Rd1", Letters::Italian), ["e1d1"]);
    }

    #[test]
    fn an_ambiguous_move_keeps_both_meanings() {
        assert_eq!(meanings("Nd4", Letters::English).len(), 2);
    }

    #[test]
    fn words_are_not_moves() {
        for word in ["Be", "B12", "bad", "a1b", "e44", "face", "0-1", "a-b1", "x", "axe", "N(f3)"] {
            assert_eq!(Written::parse(word, Letters::English), None, "{word}");
        }
    }
}
