//! Tries a run at the starts that the table gives it, and picks the row that fits best.

use shakmaty::Color;
use smallvec::SmallVec;

use super::games::Basis;
use super::line::{Attempt, CONVINCING_PLIES, Proof, Readings};
use super::outline::MoveRun;
use super::scene::Scene;
use super::starts::{Query, RULES, Start, Starts};
use crate::chess::Ply;

/// What one row of the table has made of a run.
pub(super) struct Trial {
    /// The index of the row.
    rank: usize,
    /// The starts from which the run gets furthest, each with how far that is.
    pub(super) attempts: SmallVec<[(Start, Attempt); 1]>,
    pub(super) fit: Fit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Whole,
    /// A move of the run is illegal from every start.
    Part,
    /// One of the starts is a position that is not known.
    Unknown,
}

impl Trial {
    pub(super) fn basis(&self) -> Basis {
        RULES[self.rank].basis
    }

    pub(super) fn reach(&self) -> usize {
        self.attempts.first().map_or(0, |(_, attempt)| attempt.reach)
    }

    /// What the run owes, given the likeliest of the starts that are left.
    pub(super) fn proof(&self) -> Proof {
        let is_all_fallback = self.attempts.iter().all(|(start, _)| start.is_fallback());
        let likeliest =
            self.attempts.iter().filter(|(start, _)| is_all_fallback || !start.is_fallback());
        // A rival that is only a guess asks for no proof of its own. It keeps the board in doubt.
        let is_guess = |start: &Start| start.is_guess || start.proof == Proof::Continuation;
        let starts = likeliest.map(|(start, _)| start);
        let of_others = starts.clone().filter(|start| !is_guess(start)).map(|own| own.proof).max();
        of_others.or(starts.map(|own| own.proof).min()).unwrap_or(Proof::Continuation)
    }

    pub(super) fn is_proven(&self) -> bool {
        self.fit == Fit::Whole && self.attempts[0].1.support.pays(self.proof())
    }
}

/// Whether the book or the words allow that a move with a plain number is Black's.
pub(super) fn may_be_blacks(scene: &Scene<'_>, run: &MoveRun) -> bool {
    scene.player.habits.numbers_both_sides || run.lead.side == Some(Color::Black)
}

/// `12. Nf6` with no dots and no reply is White's move, unless the book or the words allow Black's.
pub(super) fn try_numbered(scene: &mut Scene<'_>, query: Query<'_>, number: u32) -> Option<Trial> {
    let [white, black] = [Color::White, Color::Black].map(|side| Ply::new(number, side));
    if let Some(side) = query.run.side {
        return try_rows(scene, query, Some(Ply::new(number, side)));
    }
    let as_white = try_rows(scene, query, Some(white));
    // In `1. Kt-R2` and then `2. K-B7`, either Black's move is missing or this is it.
    let lacks_reply =
        query.is_main && query.run.len() == 1 && query.main_resumes == Some(black.next());
    let is_old_style = query
        .run
        .ids()
        .filter_map(|id| scene.player.printed(id))
        .any(|own| own.written.is_old_style());
    let is_open = may_be_blacks(scene, query.run) || lacks_reply && is_old_style;
    let is_blacks_turn =
        query.is_main && scene.flow.main.is_some_and(|main| scene.line(main).end == black);
    let fits = |trial: &Option<Trial>| trial.as_ref().is_some_and(|own| own.fit != Fit::Part);
    // "4. d5 was Black's best" has lost its dots, and so is not White's if Black could play it too.
    let suggests_black = query.run.lead.suggests_black || follows_lone_reply(scene, query, black);
    if fits(&as_white) && !is_open && !is_blacks_turn && !suggests_black {
        return as_white;
    }
    let as_black = try_rows(scene, query, Some(black)).filter(|trial| trial.fit != Fit::Part);
    match (as_white, as_black) {
        (Some(white), Some(black)) if white.fit != Fit::Part && white.rank <= black.rank => {
            // Either side could play it, and the same row offers it to both.
            let fit = if white.rank == black.rank { Fit::Unknown } else { white.fit };
            Some(Trial { fit, ..white })
        }
        // A misprint of White's move may happen to be legal for Black.
        (Some(white), Some(black))
            if !is_open && white.rank < black.rank && white.proof() == Proof::Given =>
        {
            Some(white)
        }
        (_, Some(mut black)) if black.fit == Fit::Whole => {
            // One move does not show that a book which writes `8... Bxc5` has left out the dots.
            let is_lone_remark = !query.is_main && query.run.len() == 1;
            let least = if is_lone_remark { Proof::Long } else { Proof::Telling };
            for (start, _) in black
                .attempts
                .iter_mut()
                .filter(|(start, _)| !is_open && start.proof > Proof::Given)
            {
                start.proof = start.proof.max(least);
            }
            Some(black)
        }
        (white, black) => black.filter(|_| is_blacks_turn).or(white),
    }
}

/// Whether the note is on a run that is nothing but Black's move at `reply`, as in "4... h6? Better
/// was 4. d5". A note on White's move would have come before that run. Move 1 may be that of
/// the next problem.
fn follows_lone_reply(scene: &Scene<'_>, query: Query<'_>, reply: Ply) -> bool {
    let [(_, after)] = scene.last_run[..] else { return false };
    !query.is_main
        && reply.number() > 1
        && after.ply == reply.next()
        && scene.focus() == Some(after)
        && scene.new_diagrams().is_empty()
}

/// Goes down the table. `ply` is that of the run's first move, if it has a number.
pub(super) fn try_rows(scene: &mut Scene<'_>, query: Query<'_>, ply: Option<Ply>) -> Option<Trial> {
    let mut owner: Option<Trial> = None;
    for (rank, rule) in RULES.iter().enumerate() {
        let is_unknown = owner.as_ref().is_some_and(|owner| owner.fit == Fit::Unknown);
        let is_after_gap = owner.as_ref().is_some_and(|owner| owner.basis() == Basis::Gap);
        // Nothing but its number ties the run to a line, and it goes on with no lost game.
        let is_adrift = owner.as_ref().is_some_and(|owner| owner.basis() == Basis::LinesInPlay)
            && scene
                .near_main()
                .is_none_or(|main| scene.title.is_none() || scene.line(main).is_certain());
        let may_overrule = [Basis::Opening, Basis::Misnumbered].contains(&rule.basis)
            || rule.basis == Basis::EarlierOpening && is_adrift
            || is_after_gap && rule.basis == Basis::EarlierGame;
        if is_unknown && !may_overrule {
            continue;
        }
        let mut starts = match ply {
            Some(ply) => (rule.numbered)(scene, query, ply),
            None => (rule.unnumbered)(scene, query),
        };
        if starts.is_empty() {
            continue;
        }
        starts.retain(|start| {
            query.run.side.is_none_or(|side| side == start.ply.side()) || start.readings.is_empty()
        });
        // A game at odds does not start as any other does, not even as the game before it.
        if scene.flow.is_at_odds {
            starts.retain(|start| {
                start.ply > Ply::default() || !start.is_from_initial_position(scene)
            });
        }
        if starts.is_empty() {
            continue;
        }
        let mut trial = try_starts(scene, query, rank, starts);
        let Some(earlier) = &owner else {
            let is_final = trial.fit == Fit::Whole && trial.is_proven() && rule.basis != Basis::Gap
                || [Basis::Pin, Basis::Doubt].contains(&rule.basis);
            if is_final {
                return Some(trial);
            }
            owner = Some(trial);
            continue;
        };
        if rule.basis == Basis::Misnumbered && trial.fit == Fit::Whole {
            return Some(trial);
        }
        // Among so many boards, a few moves and a misprint may well fit one by chance.
        let is_far_fetched = [Basis::EarlierOpening, Basis::UnspokenMove].contains(&rule.basis);
        if is_far_fetched
            && query.run.len() < 2 * usize::from(CONVINCING_PLIES)
            && (trial.fit != Fit::Whole || has_one_misprint(scene, query, earlier))
        {
            continue;
        }
        // The text points elsewhere, so the run must prove much more to belong here.
        let least = if rule.basis == Basis::EarlierGame && query.is_main {
            Proof::Fits
        } else {
            Proof::Long
        };
        for (start, _) in
            trial.attempts.iter_mut().filter(|(start, _)| start.proof != Proof::Continuation)
        {
            start.proof = start.proof.max(least);
        }
        let is_better = match (earlier.fit, trial.fit) {
            (Fit::Whole, _) | (_, Fit::Unknown) => false,
            (_, Fit::Whole) => {
                trial.is_proven()
                    || earlier.fit == Fit::Part
                        && earlier.proof() > Proof::Given
                        && earlier.reach() == 0
            }
            (_, Fit::Part) => {
                // An illegal move speaks against this start too, so twice as many must fit.
                earlier.fit == Fit::Part
                    && trial.reach() >= earlier.reach() + 2 * usize::from(CONVINCING_PLIES)
            }
        };
        if is_better {
            owner = Some(trial);
        }
    }
    owner
}

/// Whether the run would fit where `trial` has tried it, if one of its moves were another.
fn has_one_misprint(scene: &mut Scene<'_>, query: Query<'_>, trial: &Trial) -> bool {
    let mut rest = query.run.ids().skip(trial.reach());
    let Some(misprint) = rest.next().filter(|_| trial.fit == Fit::Part) else { return false };
    let after = query.run.len() - trial.reach() - 1;
    trial.attempts.iter().any(|(_, attempt)| {
        let guesses = scene.player.play_any(&attempt.readings, Some(misprint));
        scene.player.attempt(guesses, rest.clone(), false).reach == after
    })
}

fn try_starts(scene: &mut Scene<'_>, query: Query<'_>, rank: usize, starts: Starts) -> Trial {
    let mut attempts = SmallVec::<[(Start, Attempt); 1]>::new();
    if let Some(unknown) = starts.iter().find(|start| start.readings.is_empty()) {
        let attempt = scene.player.attempt(Readings::new(), std::iter::empty(), false);
        attempts.push((unknown.clone(), attempt));
        return Trial { rank, attempts, fit: Fit::Unknown };
    }
    // One legal move does not tell what an unknown symbol means, or even that it is a move.
    let is_lone_riddle = query.run.len() == 1
        && !query.is_main
        && query.run.ids().any(|id| {
            scene.player.printed(id).is_some_and(|own| scene.player.habits.written(own).is_none())
        });
    for mut start in starts {
        if is_lone_riddle {
            start.proof = start.proof.max(Proof::Long);
        }
        // Two lines may share the position, as a variation does with its game.
        if attempts.iter().all(|(other, _)| other.readings != start.readings) {
            let attempt =
                scene.player.attempt(start.readings.clone(), query.run.ids(), query.is_main);
            attempts.push((start, attempt));
        }
    }
    let reach = attempts.iter().map(|(_, attempt)| attempt.reach).max().unwrap_or(0);
    let is_whole = reach == query.run.len();
    // A run that fits nowhere is repaired where it most likely belongs.
    let is_near_enough = |(start, attempt): &(Start, Attempt)| {
        !start.is_fallback() && attempt.reach + usize::from(CONVINCING_PLIES) > reach
    };
    if !is_whole && attempts.iter().any(is_near_enough) {
        attempts.retain(|(start, _)| !start.is_fallback());
    }
    let reach = attempts.iter().map(|(_, attempt)| attempt.reach).max().unwrap_or(0);
    attempts.retain(|(_, attempt)| attempt.reach == reach);
    Trial { rank, attempts, fit: if is_whole { Fit::Whole } else { Fit::Part } }
}
