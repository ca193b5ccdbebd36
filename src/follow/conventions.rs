//! Learns how a book writes its moves, once, from all of it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use shakmaty::{Color, Role};

use super::games::{Games, Habits, Objection};
use super::outline::{MoveRun, Outline, Prominence};
use super::tree::Edge;
use crate::chess::Form;
use crate::document::likely_man;

/// Fewer runs than this show no habit.
const FEWEST_RUNS: usize = 12;

/// The habits that the look of a book shows, before any of its moves has been played.
pub(super) fn apparent_habits(outline: &Outline, stated_men: &[(char, Role)]) -> Habits {
    let (men, main_is_bold) = (stated_men.to_vec(), is_main_bold(outline));
    let mut habits = Habits { men, main_is_bold, ..Habits::default() };
    habits.numbers_both_sides = !has_more_to_learn(outline, &habits) && is_descriptive(outline);
    habits
}

/// `games` are those of a book with its apparent habits. Only if they show any others is it
/// followed again.
pub(super) fn with_learnt_habits(
    outline: &mut Outline,
    games: Games,
    follow: impl Fn(&mut Outline, Habits) -> Games,
) -> Games {
    if !has_more_to_learn(outline, &games.habits) {
        return games;
    }
    let mut habits = games.habits.clone();
    habits.numbers_both_sides = numbers_both_sides(outline, &games);
    // A letter may mean another man than it seems to, as `K` is a rook in Turkish.
    let doubting = is_mostly_illegal(outline, &games)
        .then(|| follow(outline, Habits { doubts_letters: true, ..habits.clone() }));
    habits.men.extend(solve_symbols(outline, doubting.as_ref().unwrap_or(&games)));
    if habits == games.habits {
        return games;
    }
    drop((games, doubting));
    follow(outline, habits)
}

/// Whether a book has enough runs to show a habit, or any symbol whose man is not known.
fn has_more_to_learn(outline: &Outline, habits: &Habits) -> bool {
    let mut prose = outline.runs.iter().filter(|run| run.prominence != Prominence::Remark);
    prose.nth(FEWEST_RUNS - 1).is_some()
        || outline.moves.iter().flatten().any(|printed| habits.written(*printed).is_none())
}

fn is_descriptive(outline: &Outline) -> bool {
    outline
        .moves
        .iter()
        .flatten()
        .any(|printed| matches!(printed.written.form, Form::Descriptive(_)))
}

/// Whether most of the runs that have a line to themselves are bold.
fn is_main_bold(outline: &Outline) -> bool {
    let alone = || outline.runs.iter().filter(|run| run.prominence == Prominence::Alone);
    let bold = alone().filter(|run| run.is_bold).count();
    bold >= FEWEST_RUNS && 4 * bold >= 3 * alone().count()
}

/// Whether more than one in ten of the lone moves with a plain number have turned out to
/// be Black's.
fn numbers_both_sides(outline: &Outline, games: &Games) -> bool {
    let lone = outline.runs.iter().filter(|run| run.number.is_some() && run.side.is_none());
    let rulings = lone.map(|run| games.rulings[run.moves.start as usize]);
    let sides: Vec<_> =
        rulings.filter(|ruling| ruling.objection.is_none()).map(|ruling| ruling.side).collect();
    let black = sides.iter().filter(|&&side| side == Some(Color::Black)).count();
    black >= 2 && 10 * black > sides.len()
}

/// Whether more of the numbered moves fail where they belong than are played.
fn is_mostly_illegal(outline: &Outline, games: &Games) -> bool {
    let (mut played, mut failed) = (0, 0);
    for id in outline.runs.iter().filter(|run| run.number.is_some()).flat_map(MoveRun::ids) {
        match games.rulings[id.0 as usize].objection {
            None => played += 1,
            Some(Objection::Slip(_) | Objection::Misfit | Objection::AfterLoss) => failed += 1,
            Some(_) => {}
        }
    }
    failed > played
}

/// A move with an unknown symbol has been tried with every man, and only the right one lets the
/// game go on. So each such move that is played says what its symbol means.
fn solve_symbols(outline: &Outline, games: &Games) -> Vec<(char, Role)> {
    /// One move may be a misprint.
    const FEWEST_VOTES: usize = 2;
    let mut votes: HashMap<char, [usize; Role::ALL.len()]> = HashMap::default();
    let mut usual: HashMap<char, Role> = HashMap::default();
    for (printed, ruling) in outline.moves.iter().zip(&games.rulings) {
        let Some(printed) = printed.filter(|own| games.habits.written(*own).is_none()) else {
            continue;
        };
        // U+FFFD stands for any symbol that was lost, so it has no one meaning.
        let symbol = printed.symbol.filter(|&symbol| symbol != char::REPLACEMENT_CHARACTER);
        if let (Some(symbol), Some(node), None) = (symbol, ruling.node, ruling.objection)
            && let Edge::Move(_, chosen) = games.tree[node].edge
        {
            let role = chosen.promotion().unwrap_or(chosen.role());
            votes.entry(symbol).or_default()[role as usize - 1] += 1;
            usual.extend(printed.man().filter(|_| printed.is_known).map(|role| (symbol, role)));
        }
    }
    let mut solved = Vec::new();
    // Where the games say too little, a symbol is what it looks like,
    // unless one of them denies that.
    let mut symbols = BTreeSet::new();
    symbols.extend(outline.moves.iter().flatten().filter_map(|own| own.symbol));
    for symbol in
        symbols.into_iter().filter(|own| games.habits.men.iter().all(|(stated, _)| stated != own))
    {
        let counts = votes.get(&symbol).copied().unwrap_or_default();
        if let Some(role) = likely_man(symbol)
            && counts[role as usize - 1] * 10 >= counts.iter().sum::<usize>() * 9
        {
            votes.remove(&symbol);
            solved.push((symbol, role));
        }
    }
    for (symbol, counts) in votes {
        let total: usize = counts.iter().sum();
        let winner = Role::ALL
            .into_iter()
            .zip(counts)
            .find(|&(_, count)| count >= FEWEST_VOTES && 10 * count >= 9 * total);
        solved.extend(
            winner
                .map(|(role, _)| (symbol, role))
                .filter(|(_, role)| usual.get(&symbol) != Some(role)),
        );
    }
    solved.sort();
    solved
}
