//! What a game's tags say about how to read it.

use compact_str::CompactString;
use shakmaty::{Color, Setup};

use super::lexer::{Lexer, PgnToken};
use crate::chess::{GivenPosition, Outcome};
use crate::source::{Excerpt, is_blank};
use crate::span::Span;

/// The tags of a game, sorted into those that steer reading and those for the reader.
#[derive(Default)]
pub(super) struct Header {
    pub(super) tags: Vec<(CompactString, CompactString)>,
    pub(super) fen: Option<(String, Span)>,
    /// Any other tag that holds a position, with its name.
    pub(super) positions: Vec<(String, GivenPosition, Span)>,
    /// The prose that Chess Forge keeps in tags.
    pub(super) preamble: Vec<(String, Span)>,
    /// A variant that is not chess, and where its tag starts.
    pub(super) other_variant: Option<(String, Span)>,
    /// The name and place of each tag that holds a way to reach a person.
    pub(super) private: Vec<(String, Span)>,
    pub(super) view: Option<Color>,
    pub(super) outcome: Option<Outcome>,
    /// Where the last tag ends.
    pub(super) end: Span,
}

impl Header {
    /// Reads the tags, and leaves `lexer` where it was if there are comments among them.
    pub(super) fn read(lexer: &mut Lexer<'_>, pgn: Excerpt<'_>) -> Self {
        let mut header =
            Self { tags: Vec::with_capacity(16), end: pgn.at(lexer.at), ..Self::default() };
        let mut is_unbroken = true;
        for (token, span) in lexer.clone() {
            match token {
                PgnToken::Tag(tag) => {
                    let place = pgn.span(span.clone());
                    header.end = place.after();
                    lexer.at = if is_unbroken { span.end } else { lexer.at };
                    header.add(tag.name, &tag.value(), place);
                }
                PgnToken::Comment { .. } => is_unbroken = false,
                _ => break,
            }
        }
        header
    }

    fn add(&mut self, name: &str, value: &str, span: Span) {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if value.chars().all(|symbol| is_blank(symbol) || "?.-*".contains(symbol))
            || is("SetUp")
            || is("PlyCount")
        {
            return;
        }
        if is_private(name, value) {
            self.private.push((name.to_owned(), span));
        } else if is("FEN") {
            self.fen = Some((value.to_owned(), span));
        } else if value.bytes().filter(|&byte| byte == b'/').count() == 7
            && let Ok(position) = GivenPosition::from_fen(value)
        {
            self.positions.push((name.to_owned(), position, span));
        } else if is("Preamble") {
            self.preamble.push((value.to_owned(), span));
        } else if is("Orientation") {
            self.view = Some(Color::from_black(value.eq_ignore_ascii_case("black")));
        } else if is("Result")
            && let Some((outcome, _)) = Outcome::parse(value)
        {
            self.outcome = Some(outcome);
        } else if !is("Variant") || self.note_variant(value, span) {
            self.tags.push((name.into(), value.into()));
        }
    }

    /// Returns whether the variant is worth telling the reader.
    fn note_variant(&mut self, value: &str, at: Span) -> bool {
        match value.to_lowercase().replace([' ', '-'], "").as_str() {
            "standard" | "normal" | "regular" | "chess" | "fromposition" => return false,
            "chess960" | "fischerandom" | "fischerrandom" | "freestyle" | "freestylechess" => {}
            _ => self.other_variant = Some((value.to_owned(), at)),
        }
        true
    }

    /// The position that the game starts from, or why its FEN cannot be read. Where the FEN and
    /// the first move number disagree on the number, the reader will hear the latter.
    pub(super) fn start(&self, lexer: &Lexer<'_>) -> Result<GivenPosition, String> {
        let Some((fen, _)) = &self.fen else { return Ok(Setup::initial().into()) };
        let mut position = GivenPosition::from_fen(fen)?;
        let first = lexer
            .clone()
            .find(|(token, _)| matches!(token, PgnToken::Number { .. } | PgnToken::Move(_)));
        if let Some((PgnToken::Number { number, is_black }, _)) = first {
            if !position.turn_known {
                position.set_turn(Color::from_black(is_black));
            }
            if position.setup.fullmoves.get() == 1 {
                position.set_number(number);
            }
        }
        position.infer_turn();
        Ok(position)
    }
}

/// The PGN standard has `WhiteNA` and `BlackNA` for network addresses, and programs for
/// correspondence chess add tags such as `WhiteAddress`.
fn is_private(name: &str, value: &str) -> bool {
    const ENDINGS: [&str; 7] = ["WhiteNA", "BlackNA", "mail", "Address", "Adress", "Phone", "Fax"];
    let ends_with = |ending: &str| {
        let start = name.len().saturating_sub(ending.len());
        name.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let is_mail_address = |word: &str| {
        word.split_once('@').is_some_and(|(user, host)| {
            !user.is_empty() && !user.contains('/') && host.trim_end_matches('.').contains('.')
        })
    };
    ENDINGS.into_iter().any(ends_with)
        || value.contains('@') && value.split(' ').any(is_mail_address)
}
