//! A line of moves, with every way to read it that nothing has contradicted.
//!
//! An illegal move contradicts a reading, and so does a capture,
//! check or mate that the board denies.

use shakmaty::{File, Move, Position as _, Role, Square};
use smallvec::SmallVec;

use super::games::Habits;
use super::tree::{BoardCache, Edge, LONGEST_GAME, NodeId, State, Tree};
use crate::book::MoveId;
use crate::chess::{
    Algebraic, Form, Origins, Outcome, Ply, Printed, Written, after_passing, is_private_symbol,
};

/// So many legal half-moves are most unlikely from the wrong position.
pub(super) const CONVINCING_PLIES: u16 = 4;

/// A misprint might have its cause in an earlier move, so much more must follow it.
const PLIES_AFTER_MISPRINT: u16 = 8;

/// How many readings of one line are kept: enough for two unknown moves in a row.
const MOST_READINGS: usize = 1600;

/// Readings may cost this many nodes, and so many more for each move of the text. Past that, only
/// a few are kept, so that time and memory stay linear whatever the text.
const FREE_NODES: usize = 400_000;
const NODES_PER_MOVE: usize = 8;

/// The penalty of a start that counts only when all likelier ones have failed.
pub(super) const FALLBACK: u8 = 64;

/// One way to read a line, by the node at which it ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct LineReading {
    pub(super) node: NodeId,
    /// How often it departs a little from the text, as by taking `KR` for the rook that started as
    /// `QR`. Such a reading counts only when all closer ones have failed.
    pub(super) penalty: u8,
}

pub(super) type Readings = SmallVec<[LineReading; 2]>;

pub(super) fn only(node: NodeId) -> Readings {
    smallvec::smallvec![LineReading { node, penalty: 0 }]
}

/// Those readings that keep closest to the text.
pub(super) fn closest(readings: &[LineReading]) -> impl Iterator<Item = LineReading> + Clone {
    let least = readings.iter().map(|reading| reading.penalty).min();
    readings.iter().copied().filter(move |reading| Some(reading.penalty) == least)
}

/// What a line must show before its moves count. The less the text says, the more that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// Nothing. A move straight under its diagram needs no further evidence.
    Given,
    /// That all of its run is legal.
    Fits,
    /// A check or a capture that the board confirms, or four legal half-moves.
    Telling,
    /// Four legal half-moves.
    Long,
    /// The same, with a move that a race of pawns would not share: a piece's, or `1. e4`.
    Opening,
    AfterMisprint,
    /// That a numbered move goes on from it, as in "After Kxh7 and then 2. Ng5+".
    Continuation,
}

/// What the legal moves of a line have shown so far.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Support {
    plies: u16,
    is_telling: bool,
    has_opening_move: bool,
}

impl Support {
    pub(super) fn plies(self) -> u16 {
        self.plies
    }

    pub(super) fn and(self, more: Self) -> Self {
        Self {
            plies: self.plies.saturating_add(more.plies),
            is_telling: self.is_telling || more.is_telling,
            has_opening_move: self.has_opening_move || more.has_opening_move,
        }
    }

    pub(super) fn pays(self, proof: Proof) -> bool {
        let is_long = self.plies >= CONVINCING_PLIES;
        match proof {
            Proof::Given | Proof::Fits => true,
            Proof::Telling => is_long || self.is_telling,
            Proof::Long => is_long,
            Proof::Opening => is_long && self.has_opening_move,
            Proof::AfterMisprint => self.plies >= PLIES_AFTER_MISPRINT,
            Proof::Continuation => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineId(pub(super) u32);

#[derive(Debug)]
pub(super) struct TextLine {
    /// The ply of its first move, and the one after its last.
    pub(super) start: Ply,
    pub(super) end: Ply,
    /// None are left once the line is lost. It still counts its plies, so that no later run of it
    /// can slip on to another line.
    pub(super) readings: Readings,
    /// The readings as they were when it last owed nothing.
    pub(super) proven: Readings,
    pub(super) owes: Proof,
    pub(super) support: Support,
    /// The first of its moves that come after those.
    pub(super) first_unproven: Option<MoveId>,
    pub(super) is_main: bool,
    /// Whether the words call it a mere possibility.
    pub(super) is_supposed: bool,
    /// Whether any of its moves has a number.
    pub(super) is_numbered: bool,
    /// Whether the words point to its start, though its first move fits elsewhere too.
    pub(super) is_hinted: bool,
    /// Whether it starts from a diagram at a ply that nothing but its own number gives.
    pub(super) assumes_ply: bool,
    /// Whether the author has said where it starts.
    pub(super) is_pinned: bool,
    pub(super) title: Option<u32>,
    pub(super) outcome: Option<Outcome>,
}

impl TextLine {
    pub(super) fn new(start: Ply, readings: Readings) -> Self {
        Self {
            start,
            end: start,
            readings,
            proven: Readings::new(),
            owes: Proof::Given,
            support: Support::default(),
            first_unproven: None,
            is_main: false,
            is_supposed: false,
            is_numbered: false,
            is_hinted: false,
            assumes_ply: false,
            is_pinned: false,
            title: None,
            outcome: None,
        }
    }

    /// Whether all of it has been proven.
    pub(super) fn is_certain(&self) -> bool {
        self.owes == Proof::Given && !self.readings.is_empty()
    }

    /// Whether it is a move with no number that may or may not belong here.
    pub(super) fn is_guess(&self) -> bool {
        self.owes == Proof::Continuation
    }

    /// The ply of its last move.
    pub(super) fn last_move(&self) -> Option<Ply> {
        self.end.minus(1).filter(|&ply| ply >= self.start)
    }

    /// Whether it is a threat or a plan, before which the other side has not moved.
    pub(super) fn starts_with_pass(&self, tree: &Tree) -> bool {
        let start = self.readings.first().and_then(|own| tree.at(own.node, self.start));
        start.is_some_and(|node| matches!(tree[node].edge, Edge::Pass(_)))
    }

    pub(super) fn owe(&mut self, proof: Proof) {
        if self.owes == Proof::Given {
            self.support = Support::default();
        }
        self.owes = self.owes.max(proof);
    }

    /// Takes all of it as proven if it has shown enough.
    pub(super) fn settle_debt(&mut self) {
        let is_fallback = closest(&self.readings).any(|reading| reading.penalty >= FALLBACK);
        let proof = if is_fallback { self.owes.max(Proof::Long) } else { self.owes };
        if self.support.pays(proof) {
            self.prove();
        } else {
            self.owes = proof;
        }
    }

    pub(super) fn prove(&mut self) {
        if self.readings.is_empty() {
            return;
        }
        if closest(&self.readings).any(|reading| reading.penalty >= FALLBACK) {
            for reading in &mut self.readings {
                reading.penalty -= FALLBACK;
            }
        }
        self.proven.clone_from(&self.readings);
        self.owes = Proof::Given;
        self.first_unproven = None;
    }

    /// Its positions at `ply`: `None` if it has no such ply, and none if they are not known.
    pub(super) fn at(&self, tree: &Tree, ply: Ply) -> Option<Readings> {
        if ply > self.end {
            return None;
        }
        if ply == self.end {
            return Some(self.readings.clone());
        }
        let is_proven = self.proven.first().is_some_and(|own| tree[own.node].ply >= ply);
        let mut found = Readings::new();
        for reading in closest(if is_proven { &self.proven } else { &self.readings }) {
            let earlier = tree.at(reading.node, ply).map(|node| LineReading { node, penalty: 0 });
            if let Some(earlier) = earlier.filter(|earlier| found.last() != Some(earlier)) {
                found.push(earlier);
            }
        }
        (!found.is_empty() || self.start <= ply).then_some(found)
    }
}

/// How far some moves could be played.
pub(super) struct Attempt {
    /// The readings after the last move that could be played.
    pub(super) readings: Readings,
    pub(super) reach: usize,
    pub(super) support: Support,
}

/// Plays what is printed, and adds the positions to the tree.
pub(super) struct Player {
    pub(super) tree: Tree,
    pub(super) habits: Habits,
    /// The outline's moves. They are moved here while it is followed, and back when it must grow.
    pub(super) moves: Vec<Option<Printed>>,
    cache: BoardCache,
    /// The id of the last move that has been tried, which is how many have been read.
    moves_read: usize,
}

impl Player {
    pub(super) fn new(tree: Tree, habits: Habits) -> Self {
        Self { tree, habits, moves: Vec::new(), cache: BoardCache::for_readings(), moves_read: 0 }
    }

    pub(super) fn printed(&self, id: MoveId) -> Option<Printed> {
        self.moves[id.0 as usize]
    }

    /// Whether a machine has read any of these moves in a picture.
    pub(super) fn has_recognised(&self, moves: impl Iterator<Item = MoveId>) -> bool {
        moves.filter_map(|id| self.printed(id)).any(|printed| printed.is_recognised)
    }

    pub(super) fn state(&mut self, node: NodeId) -> State {
        self.cache.state(&self.tree, node)
    }

    /// With `is_lenient`, a piece may be called by the wrong wing, and a capture may lack its sign.
    pub(super) fn attempt(
        &mut self,
        readings: Readings,
        moves: impl Iterator<Item = MoveId>,
        is_lenient: bool,
    ) -> Attempt {
        let mut attempt = Attempt { readings, reach: 0, support: Support::default() };
        for id in moves {
            self.moves_read = id.0 as usize;
            let printed = self.printed(id);
            let next = match printed {
                Some(printed) => self.play(&attempt.readings, printed, id, is_lenient),
                None => self.play_any(&attempt.readings, Some(id)),
            };
            let Some(first) = next.first() else { break };
            if let Some(Printed { written, .. }) = printed {
                let is_opening_move = match self.tree[first.node].edge {
                    Edge::Move(_, chosen) => {
                        let opens_centre = self.tree[first.node].ply == Ply::default().next()
                            && [Square::D4, Square::E4].contains(&chosen.to());
                        opens_centre || !matches!(chosen.role(), Role::Pawn | Role::King)
                    }
                    _ => false,
                };
                attempt.support = attempt.support.and(Support {
                    plies: 1,
                    is_telling: written.suffix.is_some() || written.captures(),
                    has_opening_move: is_opening_move,
                });
            }
            attempt.readings = next;
            attempt.reach += 1;
        }
        attempt
    }

    fn play(
        &mut self,
        from: &[LineReading],
        printed: Printed,
        id: MoveId,
        is_lenient: bool,
    ) -> Readings {
        let known = self.habits.written(printed);
        let rivals = known.map(|written| look_alikes(printed, written)).unwrap_or_default();
        let mut next = Readings::new();
        for &reading in from {
            let state = self.state(reading.node);
            let mut add = |written: Written, is_guess: bool| {
                for &(chosen, penalty) in &meanings(written, &state, is_lenient) {
                    if let Some(step) =
                        self.step(reading, &state, chosen, Some(id), penalty, is_guess)
                    {
                        next.push(step);
                    }
                }
            };
            match known {
                Some(written) => add(written, false),
                None => printed.possible_men().for_each(|role| add(printed.with_man(role), false)),
            }
            // A rival is never played. It holds the move in doubt until later moves rule it out.
            for &rival in &rivals {
                add(rival, true);
            }
        }
        self.bounded(next)
    }

    /// Plays every legal move in the place of one that is missing, or of the token `id`. Where that
    /// would be legal but for its signs, it is the likeliest.
    pub(super) fn play_any(&mut self, from: &[LineReading], id: Option<MoveId>) -> Readings {
        let misprint = id.and_then(|id| self.habits.written(self.printed(id)?));
        let mut next = Readings::new();
        for reading in closest(from) {
            let state = self.state(reading.node);
            let meant = misprint.map(|written| written.candidates(&state.board, &state.origins));
            for chosen in state.board.legal_moves() {
                let penalty = meant.as_ref().is_some_and(|meant| !meant.contains(&chosen));
                if let Some(step) = self.step(reading, &state, chosen, id, penalty.into(), true) {
                    next.push(step);
                }
            }
            if next.len() > self.most_readings() {
                return Readings::new();
            }
        }
        next
    }

    /// Plays a move that is given, and so needs no token.
    pub(super) fn play_given(&mut self, from: &[LineReading], chosen: Move) -> Readings {
        let step = |reading: &LineReading| {
            let state = self.state(reading.node);
            self.step(*reading, &state, chosen, None, 0, false)
        };
        from.iter().filter_map(step).collect()
    }

    /// The same positions with the other side to move. A side that is in check cannot pass.
    pub(super) fn pass(&mut self, from: &[LineReading]) -> Readings {
        let pass = |reading: LineReading| {
            let mut state = self.state(reading.node);
            state.board = after_passing(&state.board)?;
            let node = self.tree.add_pass(reading.node, &state.board);
            self.cache.keep(node, state);
            Some(LineReading { node, ..reading })
        };
        closest(from).filter_map(pass).collect()
    }

    fn step(
        &mut self,
        from: LineReading,
        state: &State,
        chosen: Move,
        token: Option<MoveId>,
        penalty: u8,
        is_guess: bool,
    ) -> Option<LineReading> {
        // Numbers start below 1000, so only a text of endless legal moves gets this far.
        if self.tree[from.node].ply > Ply::default().plus(2000 + LONGEST_GAME) {
            return None;
        }
        let after = state.after(chosen);
        let node = self.tree.add_child(from.node, chosen, &after.board, token, is_guess);
        self.cache.keep(node, after);
        Some(LineReading { node, penalty: from.penalty.saturating_add(penalty) })
    }

    /// With too many readings, a line is as good as unknown.
    fn bounded(&self, mut readings: Readings) -> Readings {
        if readings.len() > self.most_readings() {
            readings = closest(&readings).collect();
        }
        if readings.len() > self.most_readings() { Readings::new() } else { readings }
    }

    fn most_readings(&self) -> usize {
        if self.tree.len() < FREE_NODES + NODES_PER_MOVE * self.moves_read {
            MOST_READINGS
        } else {
            4
        }
    }
}

/// `Rc2` for `Re2`. A machine often reads the `c` after a piece as an `e`, and both may be legal.
/// After a figurine it may read a `g` so too.
fn look_alikes(printed: Printed, written: Written) -> SmallVec<[Written; 2]> {
    let Form::Algebraic(read) = written.form else { return SmallVec::new() };
    if !printed.is_recognised || read.role.is_none() || read.to.file() != File::E {
        return SmallVec::new();
    }
    let has_figurine = printed.symbol.is_some_and(is_private_symbol);
    let files: &[File] = if has_figurine { &[File::C, File::G] } else { &[File::C] };
    let to_file = |&file: &File| {
        let to = Square::from_coords(file, read.to.rank());
        Written { form: Form::Algebraic(Algebraic { to, ..read }), ..written }
    };
    files.iter().map(to_file).collect()
}

/// Each move that `written` may mean and that the board does not deny, with its penalty.
fn meanings(written: Written, state: &State, is_lenient: bool) -> SmallVec<[(Move, u8); 2]> {
    let State { board, origins } = state;
    let is_as_written =
        |chosen| written.claims_hold(board, chosen) && !written.omits_capture(chosen);
    if let Some(only) = written.plain_meaning(board).filter(|&only| is_as_written(only)) {
        return smallvec::smallvec![(only, 0)];
    }
    if written.is_out_of_reach(board) {
        return SmallVec::new();
    }
    let strict = written.candidates(board, origins);
    if !is_lenient {
        return strict
            .iter()
            .copied()
            .filter(|&chosen| is_as_written(chosen))
            .map(|chosen| (chosen, 0))
            .collect();
    }
    let is_held = |chosen: &&Move| written.claims_hold(board, **chosen);
    if !matches!(written.form, Form::Descriptive(_)) {
        let held = strict.iter().filter(is_held);
        return held.map(|&chosen| (chosen, written.omits_capture(chosen).into())).collect();
    }
    let by_place = written.candidates(board, &Origins::by_place(board.board()));
    let penalty = |chosen: Move| {
        let is_other_wing = !strict.contains(&chosen);
        u8::from(is_other_wing || written.omits_capture(chosen))
            + u8::from(is_other_wing && !by_place.contains(&chosen))
    };
    let all = written.candidates(board, &Origins::default());
    all.iter().filter(is_held).map(|&chosen| (chosen, penalty(chosen))).collect()
}
