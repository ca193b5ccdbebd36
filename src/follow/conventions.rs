//! Learns how a book writes its moves, once, from all of it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use shakmaty::{Color, Role};

use super::games::{Games, Habits, Objection};
use super::outline::{Event, MoveRun, Outline, Prominence};
use super::tree::Edge;
use crate::chess::Form;
use crate::document::likely_man;

/// The opening pages of a book show its habits as well as all of it would.
const SAMPLE_MOVES: u32 = 6000;

/// Fewer runs than this show no habit.
const FEWEST_RUNS: usize = 12;

type Follow = fn(&Outline, usize, Habits) -> Games;

/// `follow` follows so many events of the outline with some habits.
pub(super) fn learn(outline: &Outline, follow: Follow) -> Habits {
    let mut habits = Habits {
        men: outline.stated_men.clone(),
        main_is_bold: is_main_bold(outline),
        ..Habits::default()
    };
    let is_prose = |run: &MoveRun| run.prominence != Prominence::Remark;
    let has_unknown_men =
        outline.moves.iter().flatten().any(|printed| habits.written(*printed).is_none());
    if runs(&outline.events).filter(|run| is_prose(run)).take(FEWEST_RUNS).count() < FEWEST_RUNS
        && !has_unknown_men
    {
        habits.numbers_both_sides = is_descriptive(outline);
        return habits;
    }
    let is_past_sample =
        |event: &Event| matches!(event, Event::Run(run) if run.moves.start > SAMPLE_MOVES);
    let sample = outline.events.iter().position(is_past_sample).unwrap_or(outline.events.len());
    let mut games = follow(outline, sample, habits.clone());
    habits.numbers_both_sides = numbers_both_sides(&outline.events[..sample], &games);
    // A letter may mean another man than it seems to, as `K` is a rook in Turkish.
    if is_mostly_illegal(&outline.events[..sample], &games) {
        games = follow(outline, sample, Habits { doubts_letters: true, ..habits.clone() });
    } else if has_unknown_men && sample < outline.events.len() {
        // A symbol may come only late in a book, as one author's `S` does in a magazine.
        games = follow(outline, outline.events.len(), habits.clone());
    }
    habits.men.extend(solve_symbols(outline, &games));
    habits
}

fn runs(events: &[Event]) -> impl Iterator<Item = &MoveRun> {
    events.iter().filter_map(|event| if let Event::Run(run) = event { Some(run) } else { None })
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
    let alone = || runs(&outline.events).filter(|run| run.prominence == Prominence::Alone);
    let bold = alone().filter(|run| run.is_bold).count();
    bold >= FEWEST_RUNS && 4 * bold >= 3 * alone().count()
}

/// Whether more than one in ten of the lone moves with a plain number have turned out to
/// be Black's.
fn numbers_both_sides(events: &[Event], games: &Games) -> bool {
    let lone = runs(events).filter(|run| run.number.is_some() && run.side.is_none());
    let rulings = lone.map(|run| games.rulings[run.moves.start as usize]);
    let sides: Vec<_> =
        rulings.filter(|ruling| ruling.objection.is_none()).map(|ruling| ruling.side).collect();
    let black = sides.iter().filter(|&&side| side == Some(Color::Black)).count();
    black >= 2 && 10 * black > sides.len()
}

/// Whether more of the numbered moves fail where they belong than are played.
fn is_mostly_illegal(events: &[Event], games: &Games) -> bool {
    let (mut played, mut failed) = (0, 0);
    for id in runs(events).filter(|run| run.number.is_some()).flat_map(MoveRun::ids) {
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
    let symbols: BTreeSet<char> =
        outline.moves.iter().flatten().filter_map(|own| own.symbol).collect();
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
