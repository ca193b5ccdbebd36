//! The diagrams of a book: which the text has in view, and where moves may start from them.

use foldhash::HashMap;
use shakmaty::{Board, Color, Piece};
use smallvec::SmallVec;

use super::line::LineId;
use super::outline::{OutlineDiagram, Sight};
use super::tree::{NodeId, Tree};
use crate::book::{DiagramId, DiagramName};
use crate::chess::{GivenPosition, Ply, differing_squares};

/// How many diagrams back a solution is looked for that does not name its own, and how many ahead.
const DIAGRAMS_BACK: u32 = 32;
const DIAGRAMS_AHEAD: u32 = 6;

/// What the text has shown of one diagram so far.
#[derive(Debug, Default)]
pub(super) struct DiagramUse {
    /// The nodes that have been made of it, each at a ply of its own.
    pub(super) roots: SmallVec<[NodeId; 2]>,
    /// The ply at which the first line that fits it has started.
    pub(super) started: Option<Ply>,
    /// The ply at which a remark such as "Position after 23. Qd1" has put it.
    pub(super) reached_at: Option<Ply>,
    /// The first lines that have started from it. Its solution may go on from one of them.
    pub(super) lines: SmallVec<[LineId; 2]>,
    /// The positions of a line that it shows. A mark may have several, of which one is right.
    pub(super) shows: SmallVec<[NodeId; 2]>,
    /// The end of the main line, of which it seems a misprint.
    pub(super) nearly_shows: Option<NodeId>,
    /// The same for a node from which a move or two would lead to it, which may yet be given.
    pub(super) is_ahead_of: Option<NodeId>,
    /// Whether a stipulation says that its solution starts at move 1.
    pub(super) is_problem: bool,
    /// Whether its solution has Black's moves in the place of White's.
    pub(super) is_helpmate: bool,
    /// Whether the moves have shown that it is seen from the other side.
    pub(super) is_turned: bool,
    /// A man with which its main line moves, though the reading of its picture has none.
    pub(super) lacks: Option<Piece>,
}

pub(super) struct Boards<'a> {
    diagrams: &'a [OutlineDiagram],
    pub(super) uses: Vec<DiagramUse>,
    by_name: HashMap<DiagramName, Vec<DiagramId>>,
    /// How many diagrams the text has passed.
    passed: u32,
}

impl<'a> Boards<'a> {
    pub(super) fn new(diagrams: &'a [OutlineDiagram]) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        for (id, diagram) in (0..).zip(diagrams) {
            for &name in &diagram.names {
                by_name.entry(name).or_default().push(DiagramId(id));
            }
        }
        let uses = diagrams.iter().map(|_| DiagramUse::default()).collect();
        Self { diagrams, uses, by_name, passed: 0 }
    }

    pub(super) fn sight(&self, id: DiagramId) -> &'a Sight {
        &self.diagrams[id.0 as usize].sight
    }

    pub(super) fn position(&self, id: DiagramId) -> Option<&'a GivenPosition> {
        match self.sight(id) {
            _ if self.use_of(id).is_turned => self.turned(id),
            Sight::Position(position) => Some(position),
            Sight::Guesses(_) | Sight::AfterMoves => None,
        }
    }

    pub(super) fn turned(&self, id: DiagramId) -> Option<&'a GivenPosition> {
        self.diagrams[id.0 as usize].turned.as_deref()
    }

    pub(super) fn is_named(&self, id: DiagramId) -> bool {
        !self.diagrams[id.0 as usize].names.is_empty() || self.introduced_as(id).is_some()
    }

    pub(super) fn introduced_as(&self, id: DiagramId) -> Option<u32> {
        self.diagrams[id.0 as usize].introduced_as
    }

    /// Whether the next diagram is that of the exercise called `name`.
    pub(super) fn is_next_introduced_as(&self, name: DiagramName) -> bool {
        let number = self.ahead().next().and_then(|id| self.introduced_as(id));
        number.map(DiagramName::Problem) == Some(name)
    }

    /// Whether it is "Problem 3" or just "3". "Diagram 3" may as well stand within a game.
    pub(super) fn has_problem_number(&self, id: DiagramId) -> bool {
        let names = &self.diagrams[id.0 as usize].names;
        names.iter().any(|name| !matches!(name, DiagramName::Diagram(_)))
            || self.introduced_as(id).is_some()
    }

    pub(super) fn use_of(&self, id: DiagramId) -> &DiagramUse {
        &self.uses[id.0 as usize]
    }

    pub(super) fn use_mut(&mut self, id: DiagramId) -> &mut DiagramUse {
        &mut self.uses[id.0 as usize]
    }

    pub(super) fn pass(&mut self, id: DiagramId) {
        self.passed = id.0 + 1;
    }

    /// Whether no moves have led to it or started from it.
    pub(super) fn is_new(&self, id: DiagramId) -> bool {
        let own = self.use_of(id);
        own.started.is_none() && own.shows.is_empty() && own.nearly_shows.is_none()
    }

    /// The new diagrams that the text has passed, the latest first.
    pub(super) fn waiting(&self) -> impl Iterator<Item = DiagramId> {
        let ids = self.passed.saturating_sub(DIAGRAMS_BACK)..self.passed;
        ids.rev().map(DiagramId).filter(|&id| self.is_new(id))
    }

    /// The diagrams that are soon to come, which a typesetter may have let float.
    pub(super) fn ahead(&self) -> impl Iterator<Item = DiagramId> + use<> {
        (self.passed..(self.passed + DIAGRAMS_AHEAD).min(self.diagrams.len() as u32)).map(DiagramId)
    }

    /// The diagrams that the text has lately passed, and those that are soon to come.
    pub(super) fn near(&self) -> impl Iterator<Item = DiagramId> + use<> {
        (self.passed.saturating_sub(DIAGRAMS_BACK)..self.passed).map(DiagramId).chain(self.ahead())
    }

    /// Whether so many half-moves could lead to it, if none of them is castling.
    pub(super) fn is_within_reach(&self, id: DiagramId, ply: Ply) -> bool {
        self.position(id).is_some_and(|own| changed_squares(own.board()) <= 2 * plies_before(ply))
    }

    /// Every diagram that `name` may mean. Books that count anew in each chapter have several.
    pub(super) fn named(&self, name: DiagramName) -> Vec<DiagramId> {
        /// A name that more diagrams have tells nothing.
        const MOST_OF_ONE_NAME: usize = 32;
        let (likely, otherwise) = match name {
            DiagramName::Number(number) => {
                (DiagramName::Problem(number), DiagramName::Diagram(number))
            }
            DiagramName::Problem(number) | DiagramName::Diagram(number) => {
                (name, DiagramName::Number(number))
            }
        };
        let of = |name| self.by_name.get(&name).map_or(&[][..], Vec::as_slice);
        // The nearest come first, since the others count only if a book repeats its numbers.
        let near = |all: &[DiagramId]| {
            let here = all.partition_point(|id| id.0 < self.passed);
            let (start, end) = (here.saturating_sub(MOST_OF_ONE_NAME), here + MOST_OF_ONE_NAME);
            all[start..end.min(all.len())].to_vec()
        };
        let mut found = near(of(name));
        if likely != name {
            found.extend(near(of(likely)));
        }
        if found.is_empty() {
            found = near(of(otherwise));
        }
        found.sort();
        found.dedup();
        found
    }

    /// The side that the diagram itself, or a king in check, has to move.
    pub(super) fn turn(&self, id: DiagramId, tree: &Tree) -> Option<Color> {
        let own = self.use_of(id);
        let mut position = self.position(id).cloned();
        position.iter_mut().for_each(GivenPosition::infer_turn);
        let shown = own.shows.first().map(|&node| tree[node].ply.side());
        position
            .and_then(|own| own.turn())
            .or(shown)
            .or(own.started.or(own.reached_at).map(Ply::side))
    }

    /// The node from which a run at `ply` starts at this diagram, unless what is known of the
    /// diagram denies that ply.
    pub(super) fn start(&mut self, id: DiagramId, ply: Ply, tree: &mut Tree) -> Option<NodeId> {
        let own = self.use_of(id);
        if let [shown] = own.shows[..]
            && tree[shown].ply == ply
        {
            return Some(shown);
        }
        let position = self.position(id).filter(|_| !own.is_helpmate)?;
        // Many programs write move 1 into every FEN, and any diagram may be counted from 1 again.
        let stated = position.number_known.then(|| position.ply()).filter(|own| own.number() > 1);
        let expected = own
            .shows
            .first()
            .map(|&node| tree[node].ply)
            .or(stated)
            .or(own.started)
            .or(own.reached_at);
        let number_fits = ply.number() == 1
            || match expected {
                Some(expected) => expected == ply,
                None => !own.is_problem && could_arise(position.board(), ply),
            };
        let side_fits = self.turn(id, tree).is_none_or(|side| side == ply.side());
        if number_fits && side_fits { self.root(id, ply, tree) } else { None }
    }

    /// The node of this diagram with the move at `ply`, whatever else is known of it.
    pub(super) fn root(&mut self, id: DiagramId, ply: Ply, tree: &mut Tree) -> Option<NodeId> {
        if let Some(&root) = self.use_of(id).roots.iter().find(|&&root| tree[root].ply == ply) {
            return Some(root);
        }
        let mut position = self.position(id)?.clone();
        position.set_turn(ply.side());
        position.set_number(ply.number());
        let root = tree.add_root(position.playable()?, ply, position.castling_known);
        self.use_mut(id).roots.push(root);
        Some(root)
    }

    /// Notes that the main line from `root` moves `man`, if that is the root of a picture that has
    /// been read without one.
    pub(super) fn note_mover(&mut self, root: NodeId, man: Piece) {
        let lacks_man = |&id: &DiagramId| {
            self.diagrams[id.0 as usize].is_read
                && self.use_of(id).roots.contains(&root)
                && self.position(id).is_some_and(|own| own.board().by_piece(man).is_empty())
        };
        if let Some(id) = self.near().find(lacks_man) {
            self.use_mut(id).lacks = Some(man);
        }
    }

    /// Whether only the run's own number says that the diagram is at `ply`.
    pub(super) fn assumes(&self, id: DiagramId, ply: Ply) -> bool {
        let is_stated = self.position(id).is_some_and(|own| own.turn_known && own.ply() == ply);
        ply != Ply::default() && !is_stated && self.is_new(id)
    }
}

/// Whether a game could have come to `board` by `ply`. A half-move changes two squares, and
/// castling, once for each side, two more.
fn could_arise(board: &Board, ply: Ply) -> bool {
    changed_squares(board) <= 2 * plies_before(ply) + 4
}

fn changed_squares(board: &Board) -> usize {
    differing_squares(board, &Board::new()).count()
}

fn plies_before(ply: Ply) -> usize {
    ply.since(Ply::default()).unwrap_or(0)
}
