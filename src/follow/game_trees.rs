//! The games of a book as trees of moves, for whoever lists or exports them.

use std::num::NonZeroU32;

use foldhash::HashSet;
use shakmaty::{Chess, Move};

use super::games::{Games, Objection};
use super::tree::{BoardCache, Edge, NodeId};
use crate::book::MoveId;
use crate::chess::Outcome;

/// A game, a study or a line from one known position. A move that nothing settles ends it, and
/// what comes after is a tree of its own.
#[derive(Debug)]
pub(crate) struct GameTree {
    pub(crate) start: Chess,
    /// The index of its title among the titles of the book.
    pub(crate) title: Option<usize>,
    pub(crate) outcome: Option<Outcome>,
    /// Whether it is a side line that hangs on no known move, as a threat does.
    pub(crate) is_loose: bool,
    /// The first entry stands for the start, and has no move. Each comes after its parent.
    pub(crate) branches: Vec<Branch>,
    /// Each token that stands for one of its moves, with the index of that branch, in the order of
    /// the text. A text may repeat a move.
    pub(crate) tokens: Vec<(MoveId, u32)>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Branch {
    pub(crate) chosen: Option<Move>,
    pub(crate) is_main: bool,
    parent: u32,
    /// The first move that may come after it, and the next that may be played in its place.
    first_reply: Option<NonZeroU32>,
    next_choice: Option<NonZeroU32>,
}

impl Branch {
    pub(crate) fn parent(self) -> usize {
        self.parent as usize
    }

    /// The indexes among `all` of the moves that may come next, in the order of the text.
    pub(crate) fn replies(self, all: &[Self]) -> impl Iterator<Item = usize> + Clone {
        let indexes =
            std::iter::successors(self.first_reply, |own| all[own.get() as usize].next_choice);
        indexes.map(|own| own.get() as usize)
    }
}

impl Games {
    /// Every tree, in the order of their first moves.
    pub(crate) fn trees(&self) -> Vec<GameTree> {
        self.grow(false)
    }

    /// The same, with a tree for each loose line too.
    pub(crate) fn trees_and_loose_lines(&self) -> Vec<GameTree> {
        self.grow(true)
    }

    /// Whether a move only stands in for one that is misprinted or unreadable.
    pub(crate) fn is_inferred(&self, id: MoveId) -> bool {
        self.rulings.get(id.0 as usize).is_some_and(|ruling| ruling.objection.is_some())
    }

    /// Whether the text gives a move as one of the game itself.
    pub(crate) fn is_in_main_line(&self, id: MoveId) -> bool {
        self.rulings.get(id.0 as usize).is_some_and(|ruling| ruling.is_main)
    }

    /// Whether the main line goes on after the move `last` with one that has no board.
    pub(crate) fn is_lost_after(&self, last: MoveId) -> bool {
        let rulings = self.rulings.get(last.0 as usize + 1..).unwrap_or_default();
        let mut later = (last.0 + 1..).map(MoveId).zip(rulings);
        let Some((id, next)) = later.find(|(_, ruling)| ruling.is_main) else { return false };
        let is_loss = self.losses.binary_search_by_key(&id, |(own, _)| *own).is_ok();
        is_loss
            || matches!(
                next.objection,
                Some(
                    Objection::Slip(_)
                        | Objection::Missing(_)
                        | Objection::Ambiguous
                        | Objection::Unreadable
                )
            )
    }

    fn grow(&self, keeps_loose_lines: bool) -> Vec<GameTree> {
        let mut grower = Grower {
            games: self,
            keeps_loose_lines,
            trees: Vec::with_capacity(self.main_lines.len()),
            places: vec![None; self.tree.len()],
            cache: BoardCache::for_replaying(),
        };
        // By node, the number from 1 of the main line that it is on.
        let mut on_main: Vec<Option<NonZeroU32>> = vec![None; self.tree.len()];
        for (number, line) in (1..).zip(&self.main_lines) {
            for node in self.tree.ancestry(line.end) {
                if on_main[node.index()].is_some() {
                    break;
                }
                on_main[node.index()] = NonZeroU32::new(number);
            }
        }
        let mut started: HashSet<usize> = HashSet::default();
        for (id, ruling) in (0..).map(MoveId).zip(&self.rulings) {
            let Some(node) = ruling.node.filter(|_| ruling.is_settled) else { continue };
            let title =
                on_main[node.index()].map(|line| self.main_lines[line.get() as usize - 1].title);
            let Some((tree, branch)) = grower.place(node, title.is_some()) else { continue };
            let own = &mut grower.trees[tree];
            own.tokens.push((id, branch as u32));
            own.branches[branch].is_main |= title.is_some();
            if let Some(title) = title.filter(|_| started.insert(tree)) {
                own.title = title.map(|title| title as usize);
            }
        }
        for line in self.main_lines.iter().filter(|line| line.outcome.is_some()) {
            if let Some((tree, _)) = grower.place_of(line.end) {
                grower.trees[tree].outcome = grower.trees[tree].outcome.or(line.outcome);
            }
        }
        grower.trees
    }
}

/// Room for a short line, so that most trees never grow.
const USUAL_BRANCHES: usize = 8;

struct Grower<'a> {
    games: &'a Games,
    keeps_loose_lines: bool,
    trees: Vec<GameTree>,
    /// By node, the number from 1 of its tree and the index of its branch, if it has them.
    places: Vec<Option<(NonZeroU32, u32)>>,
    cache: BoardCache,
}

impl Grower<'_> {
    fn place_of(&self, node: NodeId) -> Option<(usize, usize)> {
        self.places[node.index()].map(|(tree, branch)| (tree.get() as usize - 1, branch as usize))
    }

    fn set_place(&mut self, node: NodeId, tree: usize, branch: usize) -> (usize, usize) {
        self.places[node.index()] =
            Some((NonZeroU32::MIN.saturating_add(tree as u32), branch as u32));
        (tree, branch)
    }

    /// Adds the move that leads to `node`.
    fn place(&mut self, node: NodeId, is_main: bool) -> Option<(usize, usize)> {
        let Edge::Move(parent, chosen) = self.games.tree[node].edge else { return None };
        let (tree, before) = match self.place_of(parent) {
            Some(place) => place,
            None if is_main || self.games.tree[parent].parent().is_none() => {
                self.start_tree(parent, false)
            }
            None if self.keeps_loose_lines => self.start_tree(parent, true),
            None => return None,
        };
        let branches = &mut self.trees[tree].branches;
        let is_same = |&reply: &usize| branches[reply].chosen == Some(chosen);
        let branch = branches[before].replies(branches).find(is_same).unwrap_or(branches.len());
        if branch == branches.len() {
            match branches[before].replies(branches).last() {
                Some(last) => branches[last].next_choice = NonZeroU32::new(branch as u32),
                None => branches[before].first_reply = NonZeroU32::new(branch as u32),
            }
            branches.push(Branch {
                chosen: Some(chosen),
                parent: before as u32,
                ..Branch::default()
            });
        }
        Some(self.set_place(node, tree, branch))
    }

    fn start_tree(&mut self, node: NodeId, is_loose: bool) -> (usize, usize) {
        let start = self.cache.state(&self.games.tree, node).board;
        // A tree seldom grows once the next has started, and a copy has no room to spare.
        if let Some(last) = self.trees.last_mut().filter(|_| !is_loose) {
            last.branches = last.branches.to_vec();
            last.tokens = last.tokens.to_vec();
        }
        let mut branches = Vec::with_capacity(USUAL_BRANCHES);
        branches.push(Branch::default());
        self.trees.push(GameTree {
            start,
            title: None,
            outcome: None,
            is_loose,
            branches,
            tokens: Vec::with_capacity(USUAL_BRANCHES),
        });
        self.set_place(node, self.trees.len() - 1, 0)
    }
}
