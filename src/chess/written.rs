//! A move as it is written, before any board gives it a meaning.

use shakmaty::san::Suffix;
use shakmaty::{CastlingSide, Chess, File, Move, MoveList, Position as _, Rank, Role, Square};

use super::letters::cyrillic_man;
use super::plain;
use super::{Annotation, Descriptive, KING_TO_PAWN, Letters, NamedPlace, Origins, Vague};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) form: Form,
    /// The check or mate that the source claims.
    pub(crate) suffix: Option<Suffix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Algebraic(Algebraic),
    Descriptive(Descriptive),
    Vague(Vague),
    /// Old books write "Castles" without the wing.
    Castle(Option<CastlingSide>),
    Drop(Role, Square),

    Null,
}

/// Short or long algebraic notation, or UCI.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Algebraic {
    pub(crate) role: Option<Role>,
    pub(crate) file: Option<File>,
    pub(crate) rank: Option<Rank>,
    pub(crate) captures: bool,
    /// The man taken, as in `BxNd5`.
    pub(crate) victim: Option<Role>,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
}

/// The last is Cyrillic.
const CAPTURES: [char; 5] = ['x', ':', '×', 'X', 'х'];

pub(super) const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', '‐'];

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
            _ => capture_by_square(text, letters).or_else(|| {
                Algebraic::parse(text, letters).map(|(read, rest)| (Form::Algebraic(read), rest))
            })?,
        };
        let (suffix, rest) = suffix(rest);
        // ChessBase glues the N of a novelty to its move.
        let after_novelty = rest.strip_prefix('N').unwrap_or(rest);
        if after_novelty.starts_with(is_word_part) {
            return None;
        }
        Some((Self { form, suffix }, text.len() - rest.len()))
    }

    /// The descriptive move at the start of `text`, and its length.
    pub(crate) fn parse_descriptive(text: &str) -> Option<(Self, usize)> {
        super::descriptive::parse(text)
    }

    /// Whether it is only a square, like `e4`, and so may name a place.
    pub(crate) fn is_bare_square(&self) -> bool {
        let Form::Algebraic(written) = self.form else { return false };
        (written.role, written.file, written.promotion, self.suffix) == (None, None, None, None)
    }

    /// Whether it names a piece by the wing that it started on.
    pub(crate) fn names_a_wing(&self) -> bool {
        let Form::Descriptive(written) = self.form else { return false };
        written.mover.wing.is_some()
            || matches!(written.target, NamedPlace::Victim(victim) if victim.wing.is_some())
    }

    /// Whether the notation says that the move captures.
    pub(crate) fn captures(&self) -> bool {
        match self.form {
            Form::Algebraic(written) => written.captures,
            Form::Descriptive(written) => written.captures(),
            Form::Vague(written) => written.captures,
            Form::Castle(_) | Form::Drop(..) | Form::Null => false,
        }
    }

    /// Every legal move that the notation can mean. A missing or false capture or check sign is
    /// forgiven here; callers that have less to go on can ask [`Self::claims_hold`] as well.
    pub(crate) fn candidates(&self, board: &Chess, origins: &Origins) -> MoveList {
        let mut moves = match self.form {
            Form::Algebraic(written) => written.candidates(board),
            Form::Descriptive(written) => written.candidates(board, origins),
            Form::Vague(written) => written.candidates(board),
            Form::Castle(Some(wing)) => board.castling_moves(wing),
            Form::Castle(None) => {
                board.legal_moves().into_iter().filter(|m| m.is_castle()).collect()
            }
            Form::Drop(..) | Form::Null => MoveList::new(),
        };
        // Writers leave out what a check, or the lack of one, already settles.
        if moves.len() > 1 && (self.suffix.is_some() || !matches!(self.form, Form::Vague(_))) {
            let fits = |m: &Move| gives_check(board, *m) == self.suffix.is_some();
            if moves.iter().any(fits) {
                moves.retain(|m| fits(m));
            }
        }
        moves
    }

    /// The move, where that is quickly told. Otherwise there are the [`Self::candidates`].
    pub(crate) fn plain_meaning(&self, board: &Chess) -> Option<Move> {
        let Form::Algebraic(written) = &self.form else { return None };
        plain::meaning(written, board)
    }

    /// Whether `chosen` captures, checks and mates as the notation says.
    pub(crate) fn claims_hold(&self, board: &Chess, chosen: Move) -> bool {
        let ends_as_said = |suffix| {
            let mut after = board.clone();
            after.play_unchecked(chosen);
            if suffix == Suffix::Checkmate { after.is_checkmate() } else { after.is_check() }
        };
        (chosen.is_capture() || !self.captures()) && self.suffix.is_none_or(ends_as_said)
    }

    /// Whether `chosen` captures, though the notation would say so and does not.
    pub(crate) fn omits_capture(&self, chosen: Move) -> bool {
        chosen.is_capture()
            && matches!(self.form, Form::Algebraic(written) if !written.captures && written.from().is_none())
    }
}

/// Whether a character goes on with the word before it. Chinese and Japanese set no spaces, so
/// their characters do not.
pub(crate) fn is_word_part(symbol: char) -> bool {
    symbol.is_alphanumeric() && symbol < '\u{2e80}'
}

/// A pawn's capture by its own square and its victim: `c7xN`.
fn capture_by_square(text: &str, letters: Letters) -> Option<(Form, &str)> {
    let (from, rest) = square(text)?;
    let (victim, rest) = piece(rest.strip_prefix(['x', '×'])?, letters)?;
    let vague =
        Vague { from: Some(from), captures: true, victim: Some(victim), ..Vague::of(Role::Pawn) };
    square(rest).is_none().then_some((Form::Vague(vague), rest))
}

fn gives_check(board: &Chess, chosen: Move) -> bool {
    let mut after = board.clone();
    after.play_unchecked(chosen);
    after.is_check()
}

impl Algebraic {
    fn parse(text: &str, letters: Letters) -> Option<(Self, &str)> {
        let (role, rest) =
            piece(text, letters).map_or((None, text), |(role, rest)| (Some(role), rest));
        let (mut file, rest) = file(rest).map_or((None, rest), |(file, rest)| (Some(file), rest));
        let (mut rank, rest) = take(rest, Rank::from_char);
        let captures = rest.starts_with(CAPTURES);
        let joined = rest.strip_prefix(CAPTURES).or_else(|| rest.strip_prefix(DASHES));
        // A line may end at the dash.
        let joined = joined.map(|rest| {
            rest.strip_prefix(['\n', ' ']).filter(|_| !captures && role.is_some()).unwrap_or(rest)
        });
        let named = joined
            .filter(|_| captures)
            .and_then(|rest| piece(rest, letters))
            .filter(|(_, rest)| square(rest).is_some());
        let (victim, joined) =
            named.map_or((None, joined), |(victim, rest)| (Some(victim), Some(rest)));
        // A dash joins a piece or a whole square to the target; `a-b1` is no move.
        let may_join = captures || file.is_some() == rank.is_some();
        let (to, captures, rest) = match square(joined.unwrap_or(rest)) {
            Some((to, rest))
                if (may_join || joined.is_none()) && (role.is_some() || file.is_some()) =>
            {
                (to, captures, rest)
            }
            _ => (Square::from_coords(file.take()?, rank.take()?), false, rest),
        };
        let is_pawn = role.is_none_or(|role| role == Role::Pawn);
        let promoted = promotion(rest, letters).filter(|_| {
            // Only UCI, which gives both squares, has the new piece in lower case.
            is_pawn && is_back_rank(to) && (rank.is_some() || !rest.starts_with(char::is_lowercase))
        });
        let (promotion, rest) = promoted.map_or((None, rest), |(role, rest)| (Some(role), rest));
        let rest = if is_pawn { without_en_passant(rest) } else { rest };
        Some((Self { role, file, rank, captures, victim, to, promotion }, rest))
    }

    pub(crate) fn from(&self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    fn mover(&self, board: &Chess) -> Role {
        self.role.or_else(|| board.board().role_at(self.from()?)).unwrap_or(Role::Pawn)
    }

    fn fits(&self, role: Role, candidate: &Move) -> bool {
        // A pawn named by no file stays on its own, unless the move says that it captures.
        let own_file = (role == Role::Pawn && !self.captures).then(|| self.to.file());
        candidate.promotion() == self.promotion
            && self.victim.is_none_or(|victim| candidate.capture() == Some(victim))
            && candidate.from().is_some_and(|from| {
                self.file.or(own_file).is_none_or(|file| file == from.file())
                    && self.rank.is_none_or(|rank| rank == from.rank())
            })
    }

    fn candidates(&self, board: &Chess) -> MoveList {
        let role = self.mover(board);
        let mut moves = board.san_candidates(role, self.to);
        moves.retain(|candidate| self.fits(role, candidate));
        if moves.is_empty()
            && role == Role::King
            && self.from() == board.board().king_of(board.turn())
        {
            let lands_here = |m: &Move| {
                m.castling_side()
                    .is_some_and(|wing| m.to() == self.to || wing.king_to(board.turn()) == self.to)
            };
            moves.extend(board.legal_moves().into_iter().filter(lands_here));
        }
        moves
    }
}

fn is_back_rank(square: Square) -> bool {
    matches!(square.rank(), Rank::First | Rank::Eighth)
}

fn take<T>(text: &str, read: impl Fn(char) -> Option<T>) -> (Option<T>, &str) {
    match text.as_bytes().first().filter(|byte| byte.is_ascii()).and_then(|&byte| read(byte.into()))
    {
        Some(value) => (Some(value), &text[1..]),
        None => (None, text),
    }
}

fn square(text: &str) -> Option<(Square, &str)> {
    let (file, rest) = file(text)?;
    let (rank, rest) = take(rest, Rank::from_char);
    Some((Square::from_coords(file, rank?), rest))
}

/// Russian keyboards give Cyrillic letters that look like `a`, `c` and `e`.
fn file(text: &str) -> Option<(File, &str)> {
    match text.as_bytes() {
        [letter @ b'a'..=b'h', ..] => Some((File::new(u32::from(letter - b'a')), &text[1..])),
        [0xd0 | 0xd1, ..] => [('а', File::A), ('с', File::C), ('е', File::E)]
            .into_iter()
            .find_map(|(letter, file)| Some((file, text.strip_prefix(letter)?))),
        _ => None,
    }
}

/// A drop of Crazyhouse: `N@f3`, or `@e4` for a pawn.
fn drop_move(text: &str, letters: Letters) -> Option<(Form, &str)> {
    let (role, rest) = piece(text, letters).unwrap_or((Role::Pawn, text));
    let (to, rest) = square(rest.strip_prefix('@')?)?;
    Some((Form::Drop(role, to), rest))
}

/// The man that a figurine shows. ChessBase's font has its own six.
pub(crate) fn figurine(symbol: char) -> Option<Role> {
    let index = match symbol {
        '♔'..='♟' => (symbol as usize - '♔' as usize) % 6,
        '\u{e024}'..='\u{e029}' => symbol as usize - 0xe024,
        _ => return None,
    };
    Some(KING_TO_PAWN[index])
}

fn piece(text: &str, letters: Letters) -> Option<(Role, &str)> {
    match *text.as_bytes().first()? {
        b'K' if text.starts_with("Kt") => Some((Role::Knight, &text[2..])),
        b'K' if letters == Letters::Russian && text.starts_with("Kp") => {
            Some((Role::King, &text[2..]))
        }
        b'K' if text.as_bytes().get(1) == Some(&0xd1)
            && let Some(king) = cyrillic_man(text) =>
        {
            Some(king)
        }
        letter @ b'A'..=b'Z' => Some((letters.mover(letter)?, &text[1..])),
        0xd0 => cyrillic_man(text),
        0x80.. => {
            let mut symbols = text.chars();
            let role = figurine(symbols.next()?)?;
            Some((role, symbols.as_str().trim_start_matches(['\u{fe0e}', '\u{fe0f}'])))
        }
        _ => None,
    }
}

/// `=Q`, `Q`, `(Q)`, `/Q`, or the `q` of UCI.
fn promotion(text: &str, letters: Letters) -> Option<(Role, &str)> {
    let named = text.strip_prefix(['=', '(', '/']).unwrap_or(text);
    let (role, rest) = piece(named, letters).or_else(|| match take(named, Role::from_char) {
        (Some(role), rest) => Some((role, rest)),
        (None, _) => None,
    })?;
    let rest = if text.starts_with('(') { rest.strip_prefix(')')? } else { rest };
    (!matches!(role, Role::King | Role::Pawn)).then_some((role, rest))
}

/// Whether a move, as its author wrote it, says that it takes en passant.
pub(crate) fn says_en_passant(source: &str) -> bool {
    source
        .char_indices()
        .any(|(at, _)| at > 2 && without_en_passant(&source[at..]).len() < source.len() - at)
}

pub(super) fn without_en_passant(text: &str) -> &str {
    let spaced = text
        .strip_prefix(", ")
        .or_else(|| text.strip_prefix([' ', '\n', '\u{a0}']))
        .unwrap_or(text);
    if !matches!(
        spaced.as_bytes(),
        [b'e', b'.' | b'p' | b'n', ..] | [b'i', b'n', ..] | [b'(', b'e' | b'i', ..]
    ) {
        return text;
    }
    [
        "(e.p.)",
        "e.p.",
        "e. p.",
        "e.p",
        "ep",
        "en passant",
        "(en passant)",
        "in passing",
        "(in passing)",
    ]
    .iter()
    .find_map(|mark| spaced.strip_prefix(mark))
    .filter(|rest| !rest.starts_with(char::is_alphabetic))
    .unwrap_or(text)
}

fn castling(text: &str) -> Option<(Form, &str)> {
    fn another(text: &str) -> Option<&str> {
        // Old books set spaces round the dash.
        let spaced = text
            .strip_prefix([' ', '\n'])
            .and_then(|rest| rest.strip_prefix(DASHES)?.strip_prefix([' ', '\n']));
        spaced
            .or_else(|| text.strip_prefix("--"))
            .or_else(|| text.strip_prefix(DASHES))?
            .strip_prefix(['O', '0', 'o'])
    }
    let short = another(&text[1..])?;
    Some(match another(short) {
        Some(rest) => (Form::Castle(Some(CastlingSide::QueenSide)), rest),
        None => (Form::Castle(Some(CastlingSide::KingSide)), short),
    })
}

/// The check or mate sign at the start of `text`. The plus of `+-` is none.
pub(super) fn suffix(text: &str) -> (Option<Suffix>, &str) {
    let is_evaluation = |text: &str| Annotation::parse(text).is_some();
    match text.as_bytes() {
        [b'#', ..] => (Some(Suffix::Checkmate), &text[1..]),
        [b'+', b'+', ..] if !is_evaluation(&text[1..]) => (Some(Suffix::Check), &text[2..]),
        [b'+'] | [b'+', b' ' | b'\n', ..] => (Some(Suffix::Check), without_en_passant(&text[1..])),
        [b'+', ..] if !is_evaluation(text) => (Some(Suffix::Check), &text[1..]),
        [b'c', b'h', ..] => (Some(Suffix::Check), &text[2..]),
        [0xe2, 0x80, 0xa0, ..] => (Some(Suffix::Check), &text['†'.len_utf8()..]),
        _ => (None, text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::GivenPosition;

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
            ("f3g5", &["Ng5", "Nf3-g5", "Nf3–g5", "f3g5", "♘g5", "♞g5", "Kt-g5", "N3g5"][..]),
            ("e1g1", &["O-O", "0-0", "o-o", "0–0", "e1g1", "e1h1"]),
            ("b7a8q", &["bxa8=Q+", "bxa8Q", "b:a8(Q)", "b7a8q", "ba8=Q", "Pxa8=Q"]),
            ("e5d6", &["exd6", "exd6 e.p.", "exd6ep", "e5xd6"]),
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
        for word in ["Be", "B12", "bad", "a1b", "e44", "face", "0-1", "a-b1", "x"] {
            assert_eq!(Written::parse(word, Letters::English), None, "{word}");
        }
    }
}
