//! Makes whole games of the follower's trees. A tree ends where the board loses its game, and the
//! next one starts at the diagram that takes it up.

use shakmaty::{Chess, Move, Position as _};

use crate::book::MoveId;
use crate::chess::{Outcome, Ply};
use crate::follow::{Branch, GameTree, Games};

pub(super) struct ProseGame {
    /// Each comes after its parent. The first is the start.
    pub(super) stops: Vec<ProseStop>,
    pub(super) outcome: Option<Outcome>,
    pub(super) has_button: bool,
    /// The last stop of its main line.
    pub(super) end: usize,
    title: Option<usize>,
    set_ups: Vec<Chess>,
    /// Each place where the text gives one of its moves, after the stop that this leads to. They
    /// are sorted.
    pub(super) tokens: Vec<(u32, MoveId)>,
}

#[derive(Clone, Copy)]
pub(super) struct ProseStop {
    parent: u32,
    pub(super) arrival: Arrival,
    pub(super) is_main: bool,
}

impl ProseStop {
    pub(super) fn parent(&self) -> usize {
        self.parent as usize
    }
}

/// How a stop is reached.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Move(Move),
    /// At the start, or after moves that have no board. With the index among the game's set-ups.
    SetUp(u32),
}

pub(super) fn prose_games(games: &Games) -> Vec<ProseGame> {
    let trees = games.trees_and_loose_lines();
    let mut all: Vec<ProseGame> = Vec::with_capacity(trees.len());
    // The last game that has a main line, and the board at the end of that.
    let mut unfinished: Option<(usize, Chess)> = None;
    for tree in trees {
        let has_main = tree.branches.iter().any(|branch| branch.is_main);
        let earlier = unfinished
            .as_ref()
            .filter(|(index, end)| has_main && all[*index].goes_on_in(&tree, end));
        let (index, root) = match earlier {
            Some((index, end)) if *end == tree.start => (*index, all[*index].end),
            Some((index, _)) => (*index, all[*index].set_up(tree.start.clone())),
            None => {
                let has_button = has_main || !tree.is_loose && tree.branches.len() > 2;
                let mut game = ProseGame {
                    stops: Vec::with_capacity(1),
                    set_ups: Vec::with_capacity(1),
                    tokens: Vec::new(),
                    outcome: None,
                    has_button,
                    end: 0,
                    title: tree.title,
                };
                game.set_up(tree.start.clone());
                all.push(game);
                (all.len() - 1, 0)
            }
        };
        // An example within a game does not end that game.
        let is_inside = tree.title.is_some()
            && unfinished
                .as_ref()
                .is_some_and(|(own, _)| *own != index && all[*own].title == tree.title);
        let end = all[index].graft(tree, root);
        if has_main && !is_inside {
            unfinished = Some((index, end));
        }
    }
    all
}

impl ProseGame {
    /// Whether `tree` is more of this game, whose main line has reached `end`.
    fn goes_on_in(&self, tree: &GameTree, end: &Chess) -> bool {
        let is_later = self.title.is_some() && Ply::of(&tree.start) > Ply::of(end);
        self.outcome.is_none() && self.title == tree.title && (is_later || *end == tree.start)
    }

    /// Goes on from the end of the main line with a position. Returns its stop.
    fn set_up(&mut self, board: Chess) -> usize {
        let arrival = Arrival::SetUp(self.set_ups.len() as u32);
        self.set_ups.push(board);
        self.stops.push(ProseStop { parent: self.end as u32, arrival, is_main: true });
        self.stops.len() - 1
    }

    /// Adds the moves of a tree that starts at the stop `root`. Returns the board at the end of
    /// its main line.
    fn graft(&mut self, tree: GameTree, root: usize) -> Chess {
        let GameTree { start: mut board, branches, tokens, outcome, .. } = tree;
        let offset = self.stops.len() - 1;
        let stop_of = |branch: usize| if branch == 0 { root } else { branch + offset };
        self.end = root;
        self.outcome = outcome;
        // The stops take the room that the branches had. The first stands for the root.
        let (first, mut index) = (self.stops[0], 0);
        let stop_for = |branch: Branch| {
            let Some(chosen) = branch.chosen else { return first };
            let parent = stop_of(branch.parent());
            index += 1;
            // Of two main lines from one position, the first is the game.
            let is_main = branch.is_main && parent == self.end;
            if is_main {
                board.play_unchecked(chosen);
                self.end = stop_of(index);
            }
            ProseStop { parent: parent as u32, arrival: Arrival::Move(chosen), is_main }
        };
        let stops: Vec<ProseStop> = branches.into_iter().map(stop_for).collect();
        if offset == 0 {
            self.stops = stops;
        } else {
            self.stops.extend(&stops[1..]);
        }
        let mut tokens: Vec<_> =
            tokens.into_iter().map(|(token, branch)| (branch + offset as u32, token)).collect();
        tokens.sort_unstable();
        if self.tokens.is_empty() {
            self.tokens = tokens;
        } else {
            self.tokens.append(&mut tokens);
        }
        board
    }

    /// The places where the text gives the move that leads to `stop` or to any later one.
    pub(super) fn tokens_from(&self, stop: usize) -> &[(u32, MoveId)] {
        &self.tokens[self.tokens.partition_point(|(own, _)| (*own as usize) < stop)..]
    }

    /// The places where the text gives the move that leads to `stop`.
    pub(super) fn tokens_of(&self, stop: usize) -> impl Iterator<Item = MoveId> + Clone {
        let own = self.tokens_from(stop).iter().take_while(move |(own, _)| *own as usize == stop);
        own.map(|(_, token)| *token)
    }

    /// The board at the start, and after each stretch of moves that have none.
    pub(super) fn set_ups(&self) -> &[Chess] {
        &self.set_ups
    }

    /// The board at each stop.
    pub(super) fn boards(&self) -> Vec<Chess> {
        let mut boards: Vec<Chess> = Vec::with_capacity(self.stops.len());
        for stop in &self.stops {
            boards.push(match stop.arrival {
                Arrival::SetUp(index) => self.set_ups[index as usize].clone(),
                Arrival::Move(chosen) => {
                    let mut board = boards[stop.parent()].clone();
                    board.play_unchecked(chosen);
                    board
                }
            });
        }
        boards
    }
}
