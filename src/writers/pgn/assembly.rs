//! Makes games of the follower's trees, with the author's text as their comments.

use std::collections::VecDeque;

use foldhash::HashMap;
use shakmaty::Chess;

use super::export::game_text;
use super::pieces::{PgnPiece, Pieces};
use crate::book::{Game, GameTitle, Inline, Line, MoveId, Step};
use crate::chess::{Annotation, GivenPosition};
use crate::follow::{Branch, GameTree};

/// The index of a tree, and of one of its branches.
type BranchAt = (usize, usize);

/// What the author says before and after one move.
#[derive(Default)]
struct Remarks {
    before: String,
    annotations: Vec<Annotation>,
    after: String,
}

/// A game that waits for its turn to be written.
enum Queued {
    Ready(String),
    /// With the heading under which it starts.
    Tree(usize, String),
}

#[derive(Default)]
pub(super) struct Assembly {
    trees: Vec<GameTree>,
    /// How many moves of each tree are still to come, and whether it is in the queue.
    progress: Vec<(usize, bool)>,
    places: HashMap<MoveId, BranchAt>,
    remarks: HashMap<BranchAt, Remarks>,
    titles: Vec<(String, GameTitle)>,
    heading: String,
    queue: VecDeque<Queued>,
    /// The last move, unless a heading has come since.
    last: Option<BranchAt>,
    /// Whether that is the very last thing that has come.
    is_at_move: bool,
    /// The text since then.
    text: String,
    /// An exercise, which takes the text that follows it.
    exercise: Option<Chess>,
}

impl Assembly {
    /// Takes the next part of the book, and returns the games that are complete.
    pub(super) fn add(&mut self, pieces: Pieces) -> String {
        if self.trees.is_empty()
            && let Some(games) = pieces.games
        {
            self.plant(games.trees());
        }
        for piece in pieces.list {
            self.take(piece);
        }
        self.written(false)
    }

    pub(super) fn finish(&mut self) -> String {
        self.end_topic();
        self.written(true)
    }

    fn plant(&mut self, trees: Vec<GameTree>) {
        for (tree, own) in trees.iter().enumerate() {
            let places = own.tokens.iter().map(|&(token, branch)| (token, (tree, branch as usize)));
            self.places.extend(places);
            self.progress.push((own.tokens.len(), false));
        }
        self.trees = trees;
    }

    fn take(&mut self, piece: PgnPiece) {
        let is_at_move = std::mem::take(&mut self.is_at_move);
        match piece {
            PgnPiece::Heading(heading) => {
                self.end_topic();
                self.text.clear();
                self.heading = heading;
            }
            PgnPiece::Title(title) => self.titles.push((self.heading.clone(), title)),
            PgnPiece::Text(text) => {
                self.is_at_move = is_at_move && text.trim().is_empty();
                self.text.push_str(&text);
            }
            PgnPiece::Move(id, source) => match self.places.get(&id) {
                Some(&place) => self.reach(place),
                None => self.text.push_str(&source),
            },
            PgnPiece::Annotation(annotation, source) => match self.last.filter(|_| is_at_move) {
                Some(last) if matches!(annotation, Annotation::Nag(_)) => {
                    self.remarks.entry(last).or_default().annotations.push(annotation);
                    self.is_at_move = true;
                }
                _ => self.text.push_str(&source),
            },
            PgnPiece::Position(position) => self.position(&position),
            PgnPiece::Game(text) => {
                self.end_topic();
                self.queue.push_back(Queued::Ready(text));
            }
        }
    }

    /// PGN must name a side to move, so a position without one can only be mentioned.
    fn position(&mut self, position: &GivenPosition) {
        match position.playable().filter(|_| position.turn_known) {
            Some(board) => {
                self.end_topic();
                self.exercise = Some(board);
            }
            None => self.text.push_str(&format!("{} ", position.to_fen())),
        }
    }

    /// Gives the text so far to the last move or exercise.
    fn end_topic(&mut self) {
        if let Some(last) = self.last.take() {
            self.remarks.entry(last).or_default().after.push_str(&std::mem::take(&mut self.text));
        } else if let Some(start) = self.exercise.take() {
            let line = Vec::from_iter(comment(&std::mem::take(&mut self.text)));
            let tags = vec![("Event".into(), self.heading.as_str().into())];
            self.queue.push_back(Queued::Ready(game_text(&Game {
                tags,
                start: Some(start),
                line,
                ..Game::default()
            })));
        }
    }

    fn reach(&mut self, place: BranchAt) {
        let (tree, branch) = place;
        let (own, (left, is_queued)) = (&self.trees[tree], self.progress[tree]);
        let goes_on = self.last.is_some_and(|(last_tree, last)| {
            last_tree == tree && own.branches[branch].parent() == last
        });
        // The last sentence before a variation or a new game leads into it.
        let leads_in = !is_queued || !own.branches[branch].is_main && !goes_on;
        if self.exercise.as_ref() == Some(&own.start) {
            self.exercise = None;
        }
        let has_earlier_owner = self.last.is_some() || self.exercise.is_some();
        let sentence = self.text.trim_end().rfind(". ").map_or(0, |stop| stop + 2);
        let lead = match (has_earlier_owner, leads_in) {
            (false, _) => std::mem::take(&mut self.text),
            (true, true) => self.text.split_off(sentence),
            (true, false) => String::new(),
        };
        self.end_topic();
        if !is_queued {
            self.queue.push_back(Queued::Tree(tree, self.heading.clone()));
        }
        if lead.contains(char::is_alphanumeric) {
            self.remarks.entry(place).or_default().before.push_str(&lead);
        }
        self.progress[tree] = (left.saturating_sub(1), true);
        self.last = Some(place);
        self.is_at_move = true;
    }

    /// The games at the front of the queue to which nothing more can be added.
    fn written(&mut self, is_end: bool) -> String {
        let mut text = String::new();
        while let Some(front) = self.queue.pop_front() {
            match front {
                Queued::Ready(game) => text.push_str(&game),
                Queued::Tree(tree, _)
                    if !is_end
                        && (self.progress[tree].0 > 0
                            || self.last.is_some_and(|(own, _)| own == tree)) =>
                {
                    self.queue.push_front(front);
                    break;
                }
                Queued::Tree(tree, heading) => text.push_str(&game_text(&self.game(tree, heading))),
            }
        }
        text
    }

    fn game(&mut self, tree: usize, heading: String) -> Game {
        let title = self.trees[tree].title.and_then(|index| self.titles.get(index)).cloned();
        let (heading, title) = title.unwrap_or((heading, GameTitle::default()));
        let mut tags = vec![("Event".into(), title.event.unwrap_or(heading).into())];
        let players = title.players.into_iter().flatten().map(Into::into);
        tags.extend(["White".into(), "Black".into()].into_iter().zip(players));
        let branches = std::mem::take(&mut self.trees[tree].branches);
        let mut line = Line::new();
        self.line(tree, &branches, 0, 0, &mut line);
        let GameTree { start, outcome, .. } = &self.trees[tree];
        Game { tags, start: Some(start.clone()), outcome: *outcome, line, ..Game::default() }
    }

    /// Adds all that comes after the branch `at`, which is inside `depth` variations.
    fn line(
        &mut self,
        tree: usize,
        branches: &[Branch],
        mut at: usize,
        depth: usize,
        line: &mut Line,
    ) {
        while let Some(first) = branches[at].replies(branches).next() {
            let choices = branches[at].replies(branches);
            let main = choices.clone().find(|&next| branches[next].is_main);
            // What might have followed the end of the game is a variation that repeats
            // its last move.
            if let (None, true, Some(last)) =
                (main, branches[at].is_main && depth == 0, branches[at].chosen)
            {
                let mut variation = vec![Step::Move(last)];
                self.line(tree, branches, at, 1, &mut variation);
                return line.push(Step::Variation(variation));
            }
            let next = main.unwrap_or(first);
            self.step((tree, next), &branches[next], line);
            for other in choices.filter(|&other| other != next && depth < crate::limits::NESTING) {
                let mut variation = Line::new();
                self.step((tree, other), &branches[other], &mut variation);
                self.line(tree, branches, other, depth + 1, &mut variation);
                line.push(Step::Variation(variation));
            }
            at = next;
        }
    }

    fn step(&mut self, place: BranchAt, branch: &Branch, line: &mut Line) {
        let Remarks { before, mut annotations, after } =
            self.remarks.remove(&place).unwrap_or_default();
        annotations.dedup();
        line.extend(comment(&before));
        line.extend(branch.chosen.map(Step::Move));
        line.extend(annotations.into_iter().map(Step::Annotation));
        line.extend(comment(&after));
    }
}

/// Brackets and commas between moves are no comment.
fn comment(text: &str) -> Option<Step> {
    let text =
        text.trim_start_matches(|symbol: char| symbol.is_whitespace() || ".,;:)]".contains(symbol));
    let text =
        text.trim_end_matches(|symbol: char| symbol.is_whitespace() || "([".contains(symbol));
    (text.contains(char::is_alphanumeric) || text.contains("[#]"))
        .then(|| Step::Comment(vec![Inline::literal(text)]))
}
