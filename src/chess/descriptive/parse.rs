//! Reads `Kt-KB3`, `Kt - K B 3` and `K. Kt. to K. B's 3d.` with one grammar.
//!
//! Every function takes the text and returns what it read with the text that is left.

use shakmaty::san::Suffix;
use shakmaty::{CastlingSide, Rank, Role};

use super::{Descriptive, FileName, Man, NamedPlace, SquareName};
use crate::chess::symbols::{self, DASHES, is_word_part};
use crate::chess::vague::Vague;
use crate::chess::written::{Form, Written};

/// The move at the start of `text`, and its length.
pub(in crate::chess) fn parse(text: &str) -> Option<(Written, usize)> {
    let Some((form, rest)) = castling(text).or_else(|| ordinary(text)) else { return vague(text) };
    let (suffix, rest) = suffix(without_en_passant(rest));
    let rest = symbols::without_en_passant(rest);
    (!rest.starts_with(is_word_part)).then_some((Written { form, suffix }, text.len() - rest.len()))
}

/// In `P. takes P. en passant`, the dot belongs to the pawn.
fn without_en_passant(text: &str) -> &str {
    let undotted = text.strip_prefix('.').unwrap_or(text);
    let rest = symbols::without_en_passant(undotted);
    if rest.len() < undotted.len() { rest } else { text }
}

/// The square or man that is named at the start of `text`, outside any move, and its length. A
/// single letter could be anything, so it names no man.
pub(crate) fn place(text: &str) -> Option<(NamedPlace, usize)> {
    let (roles, rests) = initials(text);
    let square = square_name(text, man_named(roles.get(..1)?)?, false)
        .map(|(name, rest)| (NamedPlace::Square(name), rest));
    let man = || {
        let count = (1..=roles.len()).rev().find(|&count| man_named(&roles[..count]).is_some())?;
        (count > 1 || text.starts_with("Kt"))
            .then_some((NamedPlace::Victim(man_named(&roles[..count])?), rests[count - 1]))
    };
    let (target, rest) =
        square.filter(|(_, rest)| !rest.starts_with(char::is_alphanumeric)).or_else(man)?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((target, text.len() - rest.len()))
}

/// Skips what may stand between the parts of one move. Two spaces part the columns of a score.
fn gap(text: &str) -> &str {
    let text = text.strip_prefix('.').unwrap_or(text);
    let text = ["'s", "’s", "'S"].iter().find_map(|owner| text.strip_prefix(owner)).unwrap_or(text);
    text.strip_prefix([' ', '\n', '\u{a0}']).unwrap_or(text)
}

/// One of `words`, whole, after a gap.
fn word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = gap(text);
    words
        .iter()
        .filter_map(|word| text.strip_prefix(word))
        .find(|rest| !rest.starts_with(char::is_alphabetic))
}

fn initial(text: &str) -> Option<(Role, &str)> {
    // Scanning often gives the knight a small `k`.
    if let Some(rest) = ["Kt", "KT", "kt", "kKt"].iter().find_map(|own| text.strip_prefix(own)) {
        return Some((Role::Knight, rest));
    }
    let role = Role::from_char(text.chars().next().filter(char::is_ascii_uppercase)?)?;
    let rest = &text[1..];
    // The letter must not start a word, but may be followed by parts of a move.
    let is_word = rest.starts_with(char::is_lowercase)
        && !["x", "ch", "sq", "ep", "e.p", "mate", "dis", "dbl"]
            .iter()
            .any(|part| rest.starts_with(part))
        && rank(rest).is_none();
    (!is_word).then_some((role, rest))
}

/// Up to three initials, each with the text after it.
fn initials(text: &str) -> (Vec<Role>, Vec<&str>) {
    std::iter::successors(initial(text), |(_, rest)| initial(gap(rest))).take(3).unzip()
}

fn wing(role: Role) -> Option<CastlingSide> {
    match role {
        Role::King => Some(CastlingSide::KingSide),
        Role::Queen => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

fn file_name(roles: &[Role]) -> Option<FileName> {
    match *roles {
        [officer] if officer != Role::Pawn => Some(FileName { officer, wing: None }),
        [royal, officer @ (Role::Rook | Role::Knight | Role::Bishop)] => {
            Some(FileName { officer, wing: Some(wing(royal)?) })
        }
        _ => None,
    }
}

fn man_named(roles: &[Role]) -> Option<Man> {
    let plain = |role| Man { role, wing: None, file: None, rank: None };
    match roles {
        [role] => Some(plain(*role)),
        [file @ .., Role::Pawn] => Some(Man { file: Some(file_name(file)?), ..plain(Role::Pawn) }),
        _ => file_name(roles).map(|name| Man { wing: name.wing, ..plain(name.officer) }),
    }
}

/// A rank. Scanning turns the digit 1 into `l` or `I`.
fn rank(text: &str) -> Option<(Rank, &str)> {
    if let Some(rest) = text.strip_prefix(['l', 'I']) {
        return (!rest.starts_with(char::is_alphabetic) || rest.starts_with("ch"))
            .then_some((Rank::First, rest));
    }
    let text = gap(word(text, &["own"]).unwrap_or(text));
    if let Some(rest) = ["square", "sq"].iter().find_map(|first| text.strip_prefix(first)) {
        return Some((Rank::First, rest));
    }
    let rank = Rank::from_char(text.chars().next()?)?;
    let rest = &text[1..];
    let ordinal = ["st", "nd", "rd", "th", "d"].iter().find_map(|ending| {
        rest.strip_prefix(ending).filter(|rest| !rest.starts_with(char::is_alphabetic))
    });
    Some((rank, ordinal.unwrap_or(rest)))
}

fn square_name(text: &str, mover: Man, is_target: bool) -> Option<(SquareName, &str)> {
    let (file, rest) = match word(text, &["his", "her", "its"]) {
        Some(rest) if initial(gap(rest)).is_none() => {
            (FileName { officer: mover.role, wing: mover.wing }, rest)
        }
        owned => {
            let (roles, rests) = initials(gap(owned.unwrap_or(text)));
            let named = file_name(&roles)?;
            (FileName { wing: named.wing.or(owned.and(wing(mover.role))), ..named }, *rests.last()?)
        }
    };
    // Some books write `K-B` for `K-B1`. Before a word, it could be anything.
    let is_complete = mover.role != Role::Pawn
        && (rest.is_empty() || rest.starts_with([',', ';']) || rest.starts_with("  "));
    let (rank, rest) = rank(rest).or((is_complete && is_target).then_some((Rank::First, rest)))?;
    Some((SquareName { file, rank }, rest))
}

/// Adds the `(B1)`, `(1)` or `/1` that tells two men of a kind apart.
fn with_place(man: Man, text: &str) -> (Man, &str) {
    let place = || {
        let bracketed = gap(text).strip_prefix('(');
        let inner = bracketed.or_else(|| text.strip_prefix('/'))?;
        let (roles, rests) = initials(inner);
        let rest = rests.last().copied().unwrap_or(inner);
        let (rank, rest) = rank(rest).map_or((None, rest), |(rank, rest)| (Some(rank), rest));
        let file = file_name(&roles).filter(|_| rank.is_some() || man.role != Role::Pawn);
        let rest = if bracketed.is_some() { gap(rest).strip_prefix(')')? } else { rest };
        (file.is_some() || rank.is_some())
            .then_some((Man { file: file.or(man.file), rank, ..man }, rest))
    };
    place().unwrap_or((man, text))
}

/// Whether the move captures, from the sign or word after the mover.
fn verb(text: &str) -> Option<(bool, &str)> {
    let sign = gap(text);
    (sign
        .strip_prefix(['x', 'X', '×'])
        .or_else(|| word(text, &["takes", "tks"]))
        .map(|rest| (true, rest)))
    .or_else(|| Some((false, sign.strip_prefix("--").or_else(|| sign.strip_prefix(DASHES))?)))
    .or_else(|| Some((false, sign.strip_prefix('·')?)))
    .or_else(|| Some((false, word(text, &["to", "checks at", "mates at"])?)))
}

/// The longest name that does not take the first letters of the next move.
fn victim(text: &str) -> Option<(Man, &str)> {
    let text =
        word(text, &["doubled", "advanced", "passed", "gambit", "Gambit", "the"]).unwrap_or(text);
    let (roles, rests) = initials(gap(text));
    (1..=roles.len()).rev().find_map(|count| {
        let (man, rest) = (man_named(&roles[..count])?, rests[count - 1]);
        let starts_next =
            count > 1 && verb(rest).is_some_and(|(_, after)| initial(gap(after)).is_some());
        (!starts_next && man.role != Role::King).then(|| with_place(man, rest))
    })
}

fn ordinary(text: &str) -> Option<(Form, &str)> {
    initial(text)?;
    let (roles, rests) = initials(text);
    let (mover, rest) = with_place(man_named(&roles)?, rests.last()?);
    let (captures, rest) = verb(rest)?;
    // The place may also follow the dash: `R-(B5)B7`.
    let (mover, rest) = with_place(mover, rest);
    let (target, rest) = match (captures, rest) {
        (true, rest) => victim(rest).map(|(man, rest)| (NamedPlace::Victim(man), rest))?,
        (false, rest) => {
            square_name(rest, mover, true).map(|(name, rest)| (NamedPlace::Square(name), rest))?
        }
    };
    let promoted = promotion(rest).filter(|_| mover.role == Role::Pawn);
    let (promotion, rest) = promoted.map_or((None, rest), |(role, rest)| (Some(role), rest));
    Some((Form::Descriptive(Descriptive { mover, target, promotion }), rest))
}

/// A man and what it does, with no square: `Q. checks`.
fn vague(text: &str) -> Option<(Written, usize)> {
    initial(text)?;
    let (roles, rests) = initials(text);
    let (any, rest) = (Vague::of(man_named(&roles)?.role), *rests.last()?);
    if let Some((role, rest)) = promotion_in_full(word(rest, &["one"]).unwrap_or(rest)) {
        let (suffix, rest) = suffix(rest);
        let form = Form::Vague(Vague { promotion: Some(role), ..any });
        return Some((Written { form, suffix }, text.len() - rest.len()));
    }
    let deeds: [(&[&str], Vague, Option<Suffix>); 5] = [
        (&["checks"], any, Some(Suffix::Check)),
        (&["mates", "checkmates"], any, Some(Suffix::Checkmate)),
        (&["moves", "interposes", "covers", "retreats", "any"], any, None),
        (&["retakes", "takes"], Vague { captures: true, ..any }, None),
        (&["queens", "Queens"], Vague { promotion: Some(Role::Queen), ..any }, None),
    ];
    let (vague, said, rest) = deeds
        .into_iter()
        .find_map(|(words, vague, said)| Some((vague, said, word(rest, words)?)))?;
    let (sign, rest) = suffix(rest);
    Some((Written { form: Form::Vague(vague), suffix: said.or(sign) }, text.len() - rest.len()))
}

fn promotion(text: &str) -> Option<(Role, &str)> {
    if let Some(rest) = word(text, &["(queens)", "queens", "Queens"]) {
        return Some((Role::Queen, rest));
    }
    if let Some(promoted) = symbols::promotion_in_words(text).or_else(|| promotion_in_full(text)) {
        return Some(promoted);
    }
    let opened = gap(text);
    let (role, rest) = initial(gap(opened.strip_prefix(['(', '=', '/'])?))?;
    let rest = if opened.starts_with('(') { rest.strip_prefix(')')? } else { rest };
    (!matches!(role, Role::King | Role::Pawn)).then_some((role, rest))
}

/// `, becoming a Queen` or ` (becomes a Q.)`.
fn promotion_in_full(text: &str) -> Option<(Role, &str)> {
    const NAMES: [(&str, Role); 4] = [
        ("Queen", Role::Queen),
        ("Rook", Role::Rook),
        ("Bishop", Role::Bishop),
        ("Knight", Role::Knight),
    ];
    let opened = gap(text).trim_start_matches([',', ' ', '\n']);
    let bracketed = opened.strip_prefix('(');
    let man = word(word(bracketed.unwrap_or(opened), &["becoming", "becomes"])?, &["a"])?;
    let named = NAMES.iter().find_map(|&(name, role)| Some((role, word(man, &[name])?)));
    let (role, rest) = named.or_else(|| initial(gap(man)))?;
    let rest = if bracketed.is_some() { gap(rest).strip_prefix(')')? } else { rest };
    (!matches!(role, Role::King | Role::Pawn)).then_some((role, rest))
}

fn castling(text: &str) -> Option<(Form, &str)> {
    let rest = text.strip_prefix("Castles").or_else(|| text.strip_prefix("castles"))?;
    let named = || {
        let opened = gap(word(rest, &["on", "with"]).unwrap_or(rest));
        let (roles, rests) = initials(opened.strip_prefix('(').unwrap_or(opened));
        let ([royal] | [royal, Role::Rook]) = roles[..] else { return None };
        let after = *rests.last()?;
        let after = word(after, &["side"]).or_else(|| after.strip_prefix("-side")).unwrap_or(after);
        let after = if opened.starts_with('(') { after.strip_prefix(')')? } else { after };
        verb(after).is_none().then_some((Form::Castle(Some(wing(royal)?)), after))
    };
    Some(named().unwrap_or((Form::Castle(None), rest)))
}

fn suffix(text: &str) -> (Option<Suffix>, &str) {
    if let Some(rest) = word(text, &["checkmate", "mate", "Mate", "(mate)"]) {
        return (Some(Suffix::Checkmate), rest);
    }
    let kind = word(text, &["dis", "dbl", "double", "disc", "db", "dble"]).unwrap_or(text);
    match word(
        kind,
        &[
            "check",
            "ch",
            "(ch.)",
            "(ch)",
            "(check)",
            "(dis. ch.)",
            "(dis ch)",
            "(dble. ch.)",
            "(dbl. ch.)",
            "(double ch.)",
            "disch",
            "dblch",
        ],
    ) {
        Some(rest) => (Some(Suffix::Check), rest),
        None => symbols::suffix(text),
    }
}
