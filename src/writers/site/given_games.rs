//! The plans of games whose moves were given. Each lies within one part of the book.

use std::collections::BTreeMap;

use super::plan::{GamePlan, PageGame, StopText, move_href, tell_page};
use crate::error::Result;
use crate::script::{FigureTie, GameChart};
use crate::writers::pages::Page;
use crate::writers::xhtml::ShownMove;

/// The plans that go into one file, by their keys.
pub(super) type PlanFile = (String, BTreeMap<usize, GamePlan>);

/// Tells the pages of one part of their games, and returns the plans that need a file.
pub(super) fn plan_given_games(pages: &mut [Page]) -> Result<Vec<PlanFile>> {
    let mut on_pages: Vec<BTreeMap<usize, PageGame>> = pages.iter().map(games_on).collect();
    let mut pages_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, games) in on_pages.iter().enumerate() {
        for &key in games.keys() {
            pages_of.entry(key).or_default().push(index);
        }
    }
    let charts: Vec<GameChart> =
        pages.iter_mut().flat_map(|page| std::mem::take(&mut page.charts)).collect();
    let mut files = Vec::new();
    for chart in charts {
        let (key, stop_count) = (chart.key, chart.stops.len());
        let Some(own_pages) = pages_of.get(&key) else { continue };
        let mut plan = plan_of(chart);
        if let [only] = own_pages[..] {
            let game = on_pages[only].entry(key).or_default();
            game.opens = game.moves.first().map(|(index, _)| *index);
            game.plan = Some(plan);
            continue;
        }
        let file = format!("games/{}.{key}.js", pages[own_pages[0]].name);
        plan.texts = vec![None; stop_count];
        let mut has_button = false;
        for &index in own_pages {
            let game = on_pages[index].entry(key).or_default();
            game.file = Some((file.clone(), key));
            if !has_button {
                game.opens = game.moves.first().map(|(index, _)| *index);
                has_button = game.opens.is_some();
            }
            take_texts(&mut plan, game, &pages[index]);
        }
        files.push((file, BTreeMap::from([(key, plan)])));
    }
    for (page, mut games) in pages.iter_mut().zip(on_pages) {
        // A diagram with no moves after it has no chart.
        games.retain(|_, game| game.plan.is_some() || game.file.is_some());
        tell_page(page, games)?;
    }
    Ok(files)
}

fn games_on(page: &Page) -> BTreeMap<usize, PageGame> {
    let mut games: BTreeMap<usize, PageGame> = BTreeMap::new();
    for (index, shown) in page.moves.iter().enumerate() {
        if let ShownMove::Charted { at, .. } = shown {
            games.entry(at.game()).or_default().moves.push((index, at.stop()));
        }
    }
    for (index, shown) in page.figures.iter().enumerate() {
        if let Some(FigureTie::Charted(at)) = shown.as_ref().map(|own| own.tie) {
            games.entry(at.game()).or_default().diagrams.push((index, at.stop()));
        }
    }
    games
}

fn plan_of(GameChart { start, stops, result, is_lost, .. }: GameChart) -> GamePlan {
    let mut plan = GamePlan::new(start, stops.len(), result, is_lost);
    for (parent, rank) in stops {
        plan.add_stop(parent, rank);
    }
    plan
}

fn take_texts(plan: &mut GamePlan, game: &PageGame, page: &Page) {
    for &(index, stop) in &game.moves {
        if let ShownMove::Charted { fen, uci, words, .. } = &page.moves[index] {
            plan.texts[stop].get_or_insert_with(|| StopText {
                fen: fen.to_string(),
                uci: uci.to_string(),
                words: words.clone(),
                href: Some(move_href(&page.name, index)),
            });
        }
    }
}
