//! Gives the diagrams what the moves have shown of them, and tells the author what cannot be right.

use shakmaty::{Position as _, Role};

use crate::book::{
    Block, Diagram, Flat, Inline, Notated, Provenance, Shown, Token, mismatch, walk_mut,
};
use crate::chess::{
    Annotation, GivenPosition, Ply, differing_squares, is_private_symbol, role_name, side_name,
};
use crate::diagnostic::{Code, Finding, listed, quoted};
use crate::follow::{DiagramVerdict, Games, GamesView, Objection, Replayer};
use crate::passes::turns::{is_view_assumed, turn_round};
use crate::vision::{Doubt, Verdict};

pub(in crate::passes) fn apply_verdicts(
    blocks: &mut [Block],
    games: &GamesView,
    findings: &mut Vec<Finding>,
) {
    walk_mut(blocks, &mut |block| {
        if let Some([Inline::Notated(notated)]) = block.inlines_mut().map(Vec::as_mut_slice) {
            part_checks_from_signs(notated, games);
            report_moves(notated, games, findings);
        }
        if let Block::Diagram(diagram) = block
            && let Some(verdict) = diagram.outline_id.and_then(|id| games.verdict(id))
        {
            findings.extend(complete(diagram, verdict));
        }
    });
}

/// Completes a diagram, without overruling its source.
fn complete(diagram: &mut Diagram, verdict: &DiagramVerdict) -> Option<Finding> {
    match verdict {
        DiagramVerdict::Replayed { position, is_proof } => {
            take_replayed(diagram, position, *is_proof)
        }
        DiagramVerdict::Starts(ply) => {
            let position = diagram.position_mut().filter(|own| !own.turn_known)?;
            position.set_turn(ply.side());
            if ply.number() > 1 {
                position.set_number(ply.number());
            }
        }
        DiagramVerdict::NearMiss(replayed) => {
            let squares = differing_squares(diagram.position()?.board(), replayed.board());
            if diagram.provenance != Provenance::Read || squares.is_empty() {
                let other = "the position after the moves before it";
                return mismatch(
                    diagram.at(),
                    "this diagram",
                    diagram.position()?,
                    other,
                    replayed,
                );
            }
            diagram.withdraw_reading(Doubt::Moves(squares));
        }
        DiagramVerdict::Lacks(man) => diagram.withdraw_reading(Doubt::Lacks(*man)),
    }
    None
}

fn take_replayed(diagram: &mut Diagram, position: &GivenPosition, is_proof: bool) {
    if diagram.position().is_some_and(|own| own.board() != position.board())
        && is_view_assumed(diagram)
    {
        turn_round(diagram);
    }
    if is_proof && diagram.provenance.is_unchecked() {
        let guesses = diagram.verdict().map(Verdict::guesses).unwrap_or_default();
        if let Some(guess) = guesses.iter().find(|guess| guess.board == *position.board()) {
            diagram.take_reading(guess);
        }
        diagram.provenance = Provenance::Confirmed;
    }
    let may_take = match &diagram.shown {
        Shown::Position(own) => !own.turn_known || !own.castling_known,
        Shown::AfterMoves => true,
        Shown::Guesses | Shown::Nothing => false,
    };
    if may_take {
        diagram.shown = Shown::Position(position.clone());
    } else if let Some(own) = diagram.position_mut()
        && !own.number_known
        && position.number_known
    {
        // A caption such as "White to move" leaves the number to the moves that lead here.
        own.set_number(position.ply().number());
    }
}

/// If `Rd2+=` gives check, its plus is that of the check, and the position is equal.
fn part_checks_from_signs(notated: &mut Notated, games: &GamesView) {
    const SLIGHTLY_BETTER: Token = Token::Annotation(Annotation::Nag(14));
    const EQUAL: Token = Token::Annotation(Annotation::Nag(10));
    for index in 1..notated.lexemes.len() {
        let [.., before, sign] = &mut notated.lexemes[..=index] else { continue };
        if sign.token == SLIGHTLY_BETTER
            && sign.range() == (before.range().end..before.range().end + "+=".len())
            && let Some(id) = before.move_id()
            && games.written(id).is_some_and(|written| written.suffix.is_none())
            && Replayer::new(games.clone()).played(id).is_some_and(|own| own.after.is_check())
        {
            sign.token = EQUAL;
        }
    }
}

fn report_moves(notated: &Notated, games: &GamesView, findings: &mut Vec<Finding>) {
    let name = |ply: Ply| format!("{}'s move {}", side_name(ply.side()), ply.number());
    let mut flat = None;
    for (lexeme, id) in notated.lexemes.iter().filter_map(|own| Some((own, own.move_id()?))) {
        let ruling = games.ruling(id);
        let (before, after) = match ruling.objection {
            Some(_) if ruling.is_main && games.printed(id).is_none() => {
                ("", "stands where a move is due, and cannot be read".to_owned())
            }
            Some(Objection::Slip(ply)) => {
                ("", format!("cannot be played as {} of this line", name(ply)))
            }
            Some(Objection::VoidPin) => {
                ("the rotnbook:from comment before ", "gives no position to play from".to_owned())
            }
            Some(Objection::Missing(ply)) => {
                ("the number of ", format!("does not follow: {} was due", name(ply)))
            }
            _ => continue,
        };
        let flat = flat.get_or_insert_with(|| Flat::of(&notated.content));
        let message = format!("{before}{} {after}", quoted(&flat.text[lexeme.range()]));
        let hint =
            "check this move and those before it; what is not certain is spoken without a board";
        findings.push(Finding::new(
            flat.place(lexeme.range().start),
            Code::UnresolvedMove,
            message,
            hint,
        ));
    }
}

/// Tells the author what the moves have shown of the book's symbols, beyond the `stated` ones.
pub(crate) fn learnt_notation(games: &Games, stated: &[(char, Role)]) -> Option<Finding> {
    let learnt: Vec<_> = games.men().iter().filter(|man| !stated.contains(man)).collect();
    let spelt = |symbol: char| {
        if is_private_symbol(symbol) {
            format!("U+{:04X}", u32::from(symbol))
        } else {
            symbol.to_string()
        }
    };
    let meanings =
        learnt.iter().map(|(symbol, role)| format!("{} is a {}", spelt(*symbol), role_name(*role)));
    let setting: Vec<_> = learnt
        .iter()
        .map(|(symbol, role)| format!("{}={}", spelt(*symbol), role.upper_char()))
        .collect();
    let message =
        format!("the games replay only if {}, so the moves are read that way", listed(meanings));
    let hint = format!("to state or correct that, add --pieces {}", setting.join(","));
    (!learnt.is_empty()).then(|| Finding::of_file(Code::LearntNotation, message, hint))
}
