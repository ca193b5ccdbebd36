//! The plans of the games in prose. One may run over any number of pages and files, so the plans
//! are written once every page has been seen.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use shakmaty::{Board, Chess, Position as _};

use super::folder::SiteFolder;
use super::plan::{GamePlan, PageGame, StopText, move_href, tell_page, write_plans};
use super::prose_lines::{Arrival, ProseGame, prose_games};
use crate::book::MoveId;
use crate::chess::{PlayedFen, Ply};
use crate::error::Result;
use crate::follow::{Games, GamesView};
use crate::script::{FigureTie, StopRank};
use crate::speech::{Register, Speaker, sentence};
use crate::writers::pages::Page;
use crate::writers::xhtml::{ShownFigure, ShownMove};

const GAMES_A_FILE: usize = 16;

/// The index of a game, and of one of its stops.
type StopAt = (u32, u32);

/// A stop, as a diagram may look for it. These sort by their men, and then as the text has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    men: u64,
    /// Whether moves start from it, and no move leads to it.
    is_set_up: bool,
    /// The move that leads to it, or else the first from it.
    token: MoveId,
    at: StopAt,
}

pub(super) struct ProsePlans {
    followed: Arc<Games>,
    games: Vec<ProseGame>,
    /// By the id of each move. No move leads to the first stop of a game, so that one means none.
    stops: Vec<StopAt>,
    sightings: Vec<Sighting>,
    /// Whether each game has yet to get its button.
    needs_button: Vec<bool>,
    /// The games whose plans some page looks for in a file, in order, and the file of each.
    filed: Vec<usize>,
    files: HashMap<usize, usize>,
    page_names: Vec<String>,
    /// The number from 1 of the page of each move that has been shown, and its index there.
    shown: Vec<Option<(NonZeroU32, u32)>>,
}

impl ProsePlans {
    pub(super) fn new(followed: Arc<Games>) -> Self {
        let games = prose_games(&followed);
        let mut stops = vec![(0, 0); followed.move_count()];
        let shown: HashSet<u64> = followed.replayed_boards().map(digest).collect();
        let mut sightings = Vec::new();
        for (game, own) in (0..).zip(&games) {
            for &(stop, token) in &own.tokens {
                stops[token.0 as usize] = (game, stop);
            }
            for (stop, board) in own.boards().iter().enumerate() {
                let men = digest(board.board());
                let is_set_up = matches!(own.stops[stop].arrival, Arrival::SetUp(_));
                if (is_set_up || shown.contains(&men))
                    && let Some(&(_, token)) = own.tokens_from(stop).first()
                {
                    sightings.push(Sighting { men, is_set_up, token, at: (game, stop as u32) });
                }
            }
        }
        sightings.sort_unstable();
        let needs_button = games.iter().map(|game| game.has_button).collect();
        Self {
            filed: Vec::new(),
            files: HashMap::default(),
            shown: vec![None; stops.len()],
            followed,
            games,
            stops,
            sightings,
            needs_button,
            page_names: Vec::new(),
        }
    }

    /// Tells a page of its games. `view` is that of the page's part of the book.
    pub(super) fn add(
        &mut self,
        page: &mut Page,
        view: &GamesView,
        speaker: &Speaker,
    ) -> Result<()> {
        let page_number = NonZeroU32::MIN.saturating_add(self.page_names.len() as u32);
        let mut games: BTreeMap<usize, PageGame> = BTreeMap::new();
        for (index, shown) in page.moves.iter().enumerate() {
            let ShownMove::InProse { token, .. } = shown else { continue };
            let token = view.offsets.of_move(*token);
            let Some(&(game, stop @ 1..)) = self.stops.get(token.0 as usize) else { continue };
            let (game, stop) = (game as usize, stop as usize);
            self.shown[token.0 as usize] = Some((page_number, index as u32));
            let own = games.entry(game).or_default();
            own.moves.push((index, stop));
            if std::mem::take(&mut self.needs_button[game]) {
                own.opens = Some(index);
            }
        }
        for (index, figure) in page.figures.iter().enumerate() {
            if let Some((game, stop)) =
                figure.as_ref().and_then(|figure| self.shown_by(figure, view))
            {
                games.entry(game as usize).or_default().diagrams.push((index, stop as usize));
            }
        }
        for (&key, game) in &mut games {
            if self.is_all_on(page, key, game) {
                game.plan = Some(self.bare_plan(&self.games[key], speaker));
            } else {
                let file = *self.files.entry(key).or_insert_with(|| {
                    self.filed.push(key);
                    (self.filed.len() - 1) / GAMES_A_FILE
                });
                game.file = Some((file_name(file), key));
            }
        }
        self.page_names.push(page.name.clone());
        tell_page(page, games)
    }

    /// Whether `page` has a sentence and a position for every move of a game, so that its plan
    /// needs no texts.
    fn is_all_on(&self, page: &Page, game: usize, shown: &PageGame) -> bool {
        let game = &self.games[game];
        let is_whole = |&(index, _): &(usize, usize)| {
            matches!(page.moves[index], ShownMove::InProse { is_whole: true, .. })
        };
        game.set_ups().len() == 1
            && game.tokens.len() == shown.moves.len()
            && shown.moves.iter().all(is_whole)
    }

    /// Of the stops with the men of a diagram, the nearest in the text.
    fn shown_by(&self, figure: &ShownFigure, view: &GamesView) -> Option<StopAt> {
        let (is_set_up, next) = match figure.tie {
            FigureTie::Starts(next) => (true, next),
            FigureTie::Reached(next) => (false, next),
            FigureTie::Charted(_) => return None,
        };
        let wanted = Sighting {
            men: digest(&figure.board),
            is_set_up,
            token: view.offsets.of_move(next),
            at: (0, 0),
        };
        let (before, after) =
            self.sightings.split_at(self.sightings.partition_point(|own| *own < wanted));
        let [earlier, later] = [before.last(), after.first()]
            .map(|own| own.filter(|own| own.men == wanted.men && own.is_set_up == is_set_up));
        let nearest = if is_set_up {
            later.or(earlier)
        } else {
            earlier.into_iter().chain(later).min_by_key(|own| own.token.0.abs_diff(wanted.token.0))
        };
        nearest.map(|own| own.at)
    }

    pub(super) fn finish(self, folder: &SiteFolder<'_>) -> Result<()> {
        self.filed.par_chunks(GAMES_A_FILE).enumerate().try_for_each(|(file, keys)| {
            let plan = |&key: &usize| (key, self.plan(&self.games[key], folder.edition.speaker));
            write_plans(folder, &file_name(file), &keys.iter().map(plan).collect())
        })
    }

    /// A plan with no texts.
    fn bare_plan(&self, game: &ProseGame, speaker: &Speaker) -> GamePlan {
        let result = game.outcome.map(|outcome| sentence(speaker.outcome(outcome)));
        let last = game.tokens_of(game.end).last();
        let is_lost =
            result.is_none() && last.is_some_and(|last| self.followed.is_lost_after(last));
        let start = PlayedFen::of(&game.set_ups()[0]).as_str().to_owned();
        let mut plan = GamePlan::new(start, game.stops.len(), result, is_lost);
        for stop in &game.stops {
            let rank = if stop.is_main { StopRank::Main } else { StopRank::Variation };
            plan.add_stop(stop.parent(), rank);
        }
        plan
    }

    fn plan(&self, game: &ProseGame, speaker: &Speaker) -> GamePlan {
        let (boards, mut plan) = (game.boards(), self.bare_plan(game, speaker));
        plan.texts.reserve_exact(boards.len());
        for (index, (stop, board)) in game.stops.iter().zip(&boards).enumerate() {
            // A note may name a move before the game has come to it.
            let places = game
                .tokens_of(index)
                .filter_map(|token| Some((token, self.shown[token.0 as usize]?)));
            let place = places.min_by_key(|(token, _)| !self.followed.is_in_main_line(*token));
            let href = place.map(|(_, (page, index))| {
                move_href(&self.page_names[page.get() as usize - 1], index as usize)
            });
            let is_inferred = game.tokens_of(index).all(|token| self.followed.is_inferred(token));
            let is_kept = href.is_some() || stop.is_main || is_inferred;
            let (uci, words) =
                arrival_text(stop.arrival, [&boards[stop.parent()], board], is_inferred, speaker);
            plan.texts.push(is_kept.then(|| StopText {
                fen: PlayedFen::of(board).as_str().to_owned(),
                uci,
                words,
                href,
            }));
        }
        plan
    }
}

/// The UCI and the words for the step from one board to the next.
fn arrival_text(
    arrival: Arrival,
    [before, after]: [&Chess; 2],
    is_inferred: bool,
    speaker: &Speaker,
) -> (String, String) {
    let phrases = &speaker.pack.explorer;
    match arrival {
        Arrival::SetUp(_) => (String::new(), phrases.resumed.numbered(Ply::of(after).number())),
        Arrival::Move(chosen) => {
            let mut words = speaker.played(before, chosen, Register::Sentence);
            if is_inferred {
                words = format!("{}. {}", words.trim_end_matches('.'), phrases.inferred);
            }
            (chosen.to_uci(before.castles().mode()).to_string(), words)
        }
    }
}

fn file_name(index: usize) -> String {
    format!("games/{}.js", index + 1)
}

/// The script compares the positions themselves, so two that share a digest do no harm.
fn digest(board: &Board) -> u64 {
    foldhash::quality::FixedState::default().hash_one(board)
}
