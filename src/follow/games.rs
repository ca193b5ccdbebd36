//! What following a book has shown.

use std::sync::Arc;

use shakmaty::{Board, Chess, Color, Move, Piece, Role};

use super::outline::Offsets;
use super::tree::{BoardCache, Edge, NodeId, Tree};
use crate::book::{DiagramId, MoveId};
use crate::chess::{GivenPosition, Outcome, Ply, Printed, Written};

#[derive(Debug, Default)]
pub(crate) struct Games {
    pub(super) tree: Tree,
    /// By the id of each move, and of each diagram.
    pub(super) moves: Vec<Option<Printed>>,
    pub(super) rulings: Vec<Ruling>,
    pub(super) diagrams: Vec<Option<DiagramVerdict>>,
    pub(super) main_lines: Vec<MainLine>,
    /// Each move at which the board loses its game, with the ply at which a diagram picks that up.
    pub(super) losses: Vec<(MoveId, Option<Ply>)>,
    pub(super) habits: Habits,
}

/// How a book writes its moves.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Habits {
    /// What its piece symbols stand for, where that is not what their language says.
    pub(super) men: Vec<(char, Role)>,
    /// Whether every letter is taken as unknown, to learn what each means.
    pub(super) doubts_letters: bool,
    /// Whether it prints its main lines in bold, so that other moves alone on a line are notes.
    pub(super) main_is_bold: bool,
    /// Whether `12. Nf6` may as well be Black's move.
    pub(super) numbers_both_sides: bool,
}

impl Habits {
    /// The move that is printed, unless its man is not known.
    pub(super) fn written(&self, printed: Printed) -> Option<Written> {
        let Some(symbol) = printed.symbol else { return Some(printed.written) };
        match self.men.iter().find(|(own, _)| *own == symbol) {
            Some(&(_, role)) => Some(printed.with_man(role)),
            None => (printed.is_known && !self.doubts_letters).then_some(printed.written),
        }
    }
}

/// One stretch of a game's main line.
#[derive(Debug, Clone, Copy)]
pub(super) struct MainLine {
    pub(super) end: NodeId,
    /// The index of its game's title among the titles of the book.
    pub(super) title: Option<u32>,
    pub(super) outcome: Option<Outcome>,
}

/// What was decided about one move, and why.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ruling {
    /// Why it is not played, if it is not.
    pub(crate) objection: Option<Objection>,
    /// The node that it leads to, on one of the boards that it may be played on.
    pub(super) node: Option<NodeId>,
    /// Whether there is only one such board and only one move, be that a guess for a misprint.
    pub(super) is_settled: bool,
    /// What gave its run its position.
    pub(crate) basis: Basis,
    pub(crate) is_main: bool,
    /// Who makes it, if the board or the text says so.
    pub(crate) side: Option<Color>,
}

impl Default for Ruling {
    fn default() -> Self {
        Self {
            objection: Some(Objection::NoNumber),
            node: None,
            is_settled: false,
            basis: Basis::Nothing,
            is_main: false,
            side: None,
        }
    }
}

/// What in the text gives a run its position. Each is a row of the table in `starts`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Nothing,
    Pin,
    Doubt,
    NamedDiagram,
    SideToMove,
    Threat,
    Sentence,
    Enclosure,
    NewDiagram,
    MainLine,
    Gap,
    FirstMove,
    LinesInPlay,
    EarlierGame,
    NearbyDiagram,
    Misnumbered,
    Opening,
    EarlierOpening,
    UnspokenMove,
    Moment,
    Retrospect,
}

/// Why a move was not played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objection {
    NoNumber,
    /// Nothing in the text has a position with its number.
    NoPosition,
    /// It may start from a picture, from a position that words have changed, or from a lost line.
    UnknownPosition,
    /// Its pin names a diagram that the book lacks, or from which no move can be played.
    VoidPin,
    /// It does not fit where its run may start, which may be the wrong place.
    Misfit,
    /// It does not fit where it surely belongs. The author should check it.
    Slip(Ply),
    /// Moves are missing before it, from this ply on. The author should check that too.
    Missing(Ply),
    /// A move before it was not followed.
    AfterLoss,
    /// Too few legal moves bear out a doubtful start or a misprint.
    Unproven,
    Ambiguous,
    Unreadable,
}

/// What the moves show of a diagram.
#[derive(Debug, Clone)]
pub(crate) enum DiagramVerdict {
    /// The moves lead to it. That proves a reading of its picture only if none of them is a guess.
    Replayed { position: Box<GivenPosition>, is_proof: bool },
    /// The moves go on from it with this ply.
    Starts(Ply),
    /// The moves lead to this position, which it nearly is.
    NearMiss(Box<GivenPosition>),
    /// The moves from it need this man, so its picture has been misread.
    Lacks(Piece),
}

impl Games {
    pub(super) fn with_moves(self, moves: Vec<Option<Printed>>) -> Self {
        Self { moves, ..self }
    }

    /// How many moves the text has, played or not.
    pub(crate) fn move_count(&self) -> usize {
        self.rulings.len()
    }

    /// The men of each diagram that moves lead to.
    pub(crate) fn replayed_boards(&self) -> impl Iterator<Item = &Board> {
        self.diagrams.iter().filter_map(|verdict| match verdict {
            Some(DiagramVerdict::Replayed { position, .. }) => Some(position.board()),
            _ => None,
        })
    }

    /// The meaning that has been learnt for each piece symbol, or that the user has stated.
    pub(crate) fn men(&self) -> &[(char, Role)] {
        &self.habits.men
    }
}

/// The games as one part of a book sees them, by the ids that its own outline gave out.
#[derive(Debug, Clone, Default)]
pub(crate) struct GamesView {
    pub(crate) games: Arc<Games>,
    pub(crate) offsets: Offsets,
}

impl GamesView {
    /// The man that the author or the games have shown a symbol to stand for.
    pub(crate) fn man_of(&self, symbol: char) -> Option<Role> {
        self.games.men().iter().find(|(own, _)| *own == symbol).map(|(_, role)| *role)
    }

    pub(crate) fn ruling(&self, id: MoveId) -> Ruling {
        let index = self.offsets.of_move(id).0 as usize;
        self.games.rulings.get(index).copied().unwrap_or_default()
    }

    /// What can be read of a move, if anything can.
    pub(crate) fn printed(&self, id: MoveId) -> Option<Printed> {
        *self.games.moves.get(self.offsets.of_move(id).0 as usize)?
    }

    /// The same, unless the symbol for its man is still unknown.
    pub(crate) fn written(&self, id: MoveId) -> Option<Written> {
        self.games.habits.written(self.printed(id)?)
    }

    pub(crate) fn verdict(&self, id: DiagramId) -> Option<&DiagramVerdict> {
        self.games.diagrams.get((id.0 + self.offsets.diagrams) as usize)?.as_ref()
    }

    /// If the board loses the game at this move, the ply at which a diagram picks it up again.
    pub(crate) fn loss(&self, id: MoveId) -> Option<Option<Ply>> {
        let id = self.offsets.of_move(id);
        let index = self.games.losses.binary_search_by_key(&id, |(own, _)| *own).ok()?;
        Some(self.games.losses[index].1)
    }
}

/// A move that is played.
pub(crate) struct PlayedMove {
    pub(crate) before: Chess,
    pub(crate) chosen: Move,
    pub(crate) after: Chess,
    /// False where the move is the same on several boards, of which `before` is only one.
    pub(crate) is_only_board: bool,
}

/// Makes the boards of played moves. It is quickest for moves in the order of the text.
pub(crate) struct Replayer {
    view: GamesView,
    cache: BoardCache,
}

impl Replayer {
    pub(crate) fn new(view: GamesView) -> Self {
        Self { view, cache: BoardCache::for_replaying() }
    }

    pub(crate) fn played(&mut self, id: MoveId) -> Option<PlayedMove> {
        let (ruling, tree) = (self.view.ruling(id), &self.view.games.tree);
        let node = ruling.node.filter(|_| ruling.objection.is_none())?;
        let Edge::Move(parent, chosen) = tree[node].edge else { return None };
        let before = self.cache.state(tree, parent);
        let after = before.after(chosen);
        self.cache.keep(node, after.clone());
        Some(PlayedMove {
            before: before.board,
            chosen,
            after: after.board,
            is_only_board: ruling.is_settled,
        })
    }
}
