//! A game: its tags and a tree of steps in the order written.

use compact_str::CompactString;
use shakmaty::{Chess, Move, Position as _};

use super::diagram::Diagram;
use super::inline::Inline;
use crate::chess::{Annotation, Letters, Mark, Outcome, Ply, Written, after_passing};

#[derive(Debug, Clone, Default)]
pub(crate) struct Game {
    /// The tags that say something to a reader, in the order written.
    pub(crate) tags: Vec<(CompactString, CompactString)>,
    /// Its place in a collection, from 1. A game inside a chapter has none, and gets no heading.
    pub(crate) number: Option<usize>,
    /// `None` when no move can be played: another variant, or an impossible set-up.
    pub(crate) start: Option<Chess>,
    pub(crate) line: Line,
    pub(crate) outcome: Option<Outcome>,
    /// The index in `line` at which a puzzle's solution starts.
    pub(crate) solution: Option<usize>,
    /// The piece letters of its moves, and so of those in its comments.
    pub(crate) letters: Letters,
    /// Whether it is an entry in a list of positions, which goes by its diagram's caption.
    pub(crate) is_record: bool,
}

/// What the title of a game in prose, and the lines under it, say of that game.
#[derive(Debug, Clone, Default)]
pub(crate) struct GameTitle {
    /// White and Black.
    pub(crate) players: Option<[String; 2]>,
    /// Whether the heading itself names them.
    pub(crate) is_in_heading: bool,
    pub(crate) event: Option<String>,
    /// Whether the lines under it tell the players' colours by signs, as in "□ Tal".
    pub(crate) has_colour_signs: bool,
}

pub(crate) type Line = Vec<Step>;

#[derive(Debug, Clone)]
pub(crate) enum Step {
    /// A legal move on the board that the steps before it lead to.
    Move(Move),
    /// A null move on that board.
    Pass,
    /// A move with no board. So are all that follow it in its line.
    Unplayed(Box<Unplayed>),
    Annotation(Annotation),
    Comment(Vec<Inline>),
    /// Arrows and marked squares that belong to no diagram.
    Marks(Vec<Mark>),
    Diagram(Box<Diagram>),
    /// The source of a set-up position that could not be read.
    Unreadable(String),
    /// Other moves in place of the last one.
    Variation(Line),
}

#[derive(Debug, Clone)]
pub(crate) struct Unplayed {
    pub(crate) ply: Ply,
    /// `None` for a token that stands for a move but names none.
    pub(crate) written: Option<Written>,
    pub(crate) source: String,
    /// Whether there was a board, and the move does not fit it.
    pub(crate) is_illegal: bool,
}

impl Step {
    pub(crate) fn is_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pass | Self::Unplayed(_))
    }

    /// The board after this step, if there still is one.
    pub(crate) fn played_on(&self, mut board: Chess) -> Option<Chess> {
        match self {
            Self::Move(chosen) => board.play_unchecked(*chosen),
            Self::Pass => return after_passing(&board),
            Self::Unplayed(_) => return None,
            _ => {}
        }
        Some(board)
    }
}

impl Game {
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    pub(crate) fn take_tag(&mut self, name: &str) -> Option<CompactString> {
        let index = self.tags.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(self.tags.remove(index).1)
    }

    pub(crate) fn has_comments(&self) -> bool {
        fn in_line(line: &Line) -> bool {
            line.iter().any(|step| match step {
                Step::Variation(inner) => in_line(inner),
                _ => matches!(step, Step::Comment(_)),
            })
        }
        in_line(&self.line)
    }

    /// Calls `visit` with the board after each move of the main line, and that move's index.
    pub(crate) fn replay(&self, mut visit: impl FnMut(usize, &Chess)) {
        let mut board = self.start.clone();
        for (index, step) in self.line.iter().enumerate().filter(|(_, step)| step.is_move()) {
            board = board.and_then(|board| step.played_on(board));
            if let Some(board) = &board {
                visit(index, board);
            }
        }
    }

    /// Shows the position after `plies` half-moves in place of any automatic diagram.
    pub(crate) fn show_after(&mut self, plies: usize) {
        self.line.retain(|step| !matches!(step, Step::Diagram(diagram) if diagram.is_automatic));
        let mut boards = Vec::from_iter(self.start.clone().map(|start| (0, start)));
        self.replay(|index, board| boards.push((index + 1, board.clone())));
        if let Some((index, board)) = boards.get(plies).or(boards.last())
            && !matches!(self.line.get(*index), Some(Step::Diagram(_)))
        {
            self.line.insert(*index, Step::Diagram(Box::new(Diagram::new(board.into()))));
        }
    }

    /// Drops the variations that are nested more than `levels` deep.
    pub(crate) fn keep_variations(&mut self, levels: u32) {
        fn prune(line: &mut Line, levels: u32) {
            line.retain_mut(|step| match (step, levels.checked_sub(1)) {
                (Step::Variation(inner), Some(fewer)) => {
                    prune(inner, fewer);
                    true
                }
                (step, _) => !matches!(step, Step::Variation(_)),
            });
        }
        let mut solution =
            self.solution.map(|start| self.line.split_off(start)).unwrap_or_default();
        prune(&mut self.line, levels);
        prune(&mut solution, levels);
        self.solution = self.solution.map(|_| self.line.len());
        self.line.append(&mut solution);
    }

    pub(crate) fn diagrams(&self) -> Vec<&Diagram> {
        fn collect<'a>(line: &'a Line, found: &mut Vec<&'a Diagram>) {
            for step in line {
                match step {
                    Step::Diagram(diagram) => found.push(diagram),
                    Step::Variation(line) => collect(line, found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.line, &mut found);
        found
    }

    pub(crate) fn diagrams_mut(&mut self) -> Vec<&mut Diagram> {
        fn collect<'a>(line: &'a mut Line, found: &mut Vec<&'a mut Diagram>) {
            for step in line {
                match step {
                    Step::Diagram(diagram) => found.push(diagram),
                    Step::Variation(line) => collect(line, found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&mut self.line, &mut found);
        found
    }
}
