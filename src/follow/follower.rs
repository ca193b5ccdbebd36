//! Takes the outline of a book part by part, and follows each while the next is being made.
//!
//! How a book writes its moves is known only at its end. The follower therefore guesses that from
//! the first parts, and starts anew if the guess was wrong. The games are thus the same however
//! the book is cut.

use shakmaty::Role;

use super::conclusions::conclude;
use super::conventions::{apparent_habits, with_learnt_habits};
use super::games::{DiagramVerdict, Games, Habits, Ruling};
use super::outline::{Event, Later, Offsets, Outline, OutlineDiagram, Sight};
use super::placing::place;
use super::scene::Scene;

/// The habits are guessed once there are this many runs, which nearly always show them rightly.
const TELLING_RUNS: usize = 200;

pub(crate) struct Follower<'a> {
    diagrams: &'a [OutlineDiagram],
    stated_men: &'a [(char, Role)],
    /// The parts so far, as one.
    outline: Outline,
    /// The way through them with the habits that have been guessed.
    head_start: Option<Traversal<'a>>,
    /// How many events have already been searched for a heading.
    searched: usize,
}

impl<'a> Follower<'a> {
    /// `diagrams` are those of the whole book, and `stated_men` are the piece symbols whose meaning
    /// the user has stated.
    pub(crate) fn new(diagrams: &'a [OutlineDiagram], stated_men: &'a [(char, Role)]) -> Self {
        Self { diagrams, stated_men, outline: Outline::default(), head_start: None, searched: 0 }
    }

    /// Adds the next part, and returns what makes its ids those of the whole.
    pub(crate) fn add(&mut self, part: Outline) -> Offsets {
        self.outline.append(part)
    }

    /// Follows as much as can be followed without the later parts. The whole book is about `times`
    /// as long as the parts so far.
    pub(crate) fn catch_up(&mut self, times: usize) {
        let outline = &mut self.outline;
        if outline.runs.len() < TELLING_RUNS {
            return;
        }
        let traversal = self.head_start.get_or_insert_with(|| {
            // A list that outgrows its room is copied whole, so a quarter more is reserved.
            outline.reserve_times(times + times / 4 + 1);
            Traversal::new(outline, self.diagrams, apparent_habits(outline, self.stated_men))
        });
        // Where a run is placed depends on the events after it, up to the next heading.
        let is_heading = |event: &Event| matches!(event, Event::Heading { .. } | Event::Title);
        let start = std::mem::replace(&mut self.searched, outline.events.len());
        if let Some(count) = outline.events[start..].iter().rposition(is_heading) {
            traversal.advance(outline, start + count);
        }
    }

    pub(crate) fn finish(self) -> Games {
        let Self { diagrams, stated_men, mut outline, head_start, .. } = self;
        let habits = apparent_habits(&outline, stated_men);
        let games = match head_start.filter(|own| own.scene.player.habits == habits) {
            Some(traversal) => traversal.finish(&mut outline),
            None => follow(&mut outline, diagrams, habits),
        };
        let again = |outline: &mut Outline, habits| follow(outline, diagrams, habits);
        let games = with_learnt_habits(&mut outline, games, again);
        without_misreadings(&mut outline, diagrams, games).with_moves(outline.moves)
    }
}

fn follow(outline: &mut Outline, diagrams: &[OutlineDiagram], habits: Habits) -> Games {
    Traversal::new(outline, diagrams, habits).finish(outline)
}

/// If the moves have shown a picture to be misread, none may be played on it after all.
fn without_misreadings(outline: &mut Outline, diagrams: &[OutlineDiagram], games: Games) -> Games {
    let is_misread = |verdict: &Option<_>| matches!(verdict, Some(DiagramVerdict::Lacks(_)));
    if !games.diagrams.iter().any(is_misread) {
        return games;
    }
    let misread = || games.diagrams.iter().enumerate().filter(|(_, own)| is_misread(own));
    let mut diagrams = diagrams.to_vec();
    for (index, _) in misread() {
        diagrams[index].sight = Sight::Guesses(Vec::new());
        diagrams[index].turned = None;
    }
    let mut again = follow(outline, &diagrams, games.habits.clone());
    for (index, verdict) in misread() {
        again.diagrams[index].clone_from(verdict);
    }
    again
}

/// One way through an outline, with certain habits.
struct Traversal<'a> {
    scene: Scene<'a>,
    /// How many events it has taken in.
    passed: usize,
}

impl<'a> Traversal<'a> {
    fn new(outline: &Outline, diagrams: &'a [OutlineDiagram], habits: Habits) -> Self {
        Self { scene: Scene::new(outline, diagrams, habits), passed: 0 }
    }

    /// Takes in the events before the index `end`.
    fn advance(&mut self, outline: &mut Outline, end: usize) {
        let scene = &mut self.scene;
        scene.rulings.resize(outline.moves.len(), Ruling::default());
        scene.player.moves = std::mem::take(&mut outline.moves);
        let mut later = Later { events: &outline.events[self.passed..end], runs: &outline.runs };
        while let [event, rest @ ..] = later.events {
            later.events = rest;
            match event {
                Event::Run(index) => {
                    let score = outline.runs[*index].with_next_rows(&mut later);
                    place(scene, &score, later);
                }
                other => scene.note(other),
            }
        }
        outline.moves = std::mem::take(&mut scene.player.moves);
        self.passed = end;
    }

    fn finish(mut self, outline: &mut Outline) -> Games {
        self.advance(outline, outline.events.len());
        self.scene.player.moves = std::mem::take(&mut outline.moves);
        let mut games = conclude(self.scene);
        outline.moves = std::mem::take(&mut games.moves);
        games
    }
}
