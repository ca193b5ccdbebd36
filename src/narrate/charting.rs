//! Charts a given game while it is narrated.

use std::sync::Arc;

use shakmaty::Chess;

use crate::chess::PlayedFen;
use crate::script::{ChartStop, GameChart, StopRank};

/// A comment is about a position at most this many stops back.
const REACH: usize = 1024;

pub(super) struct Charter {
    chart: GameChart,
    /// The FEN at each stop.
    fens: Vec<Arc<str>>,
}

impl Charter {
    pub(super) fn new(key: usize, start: &Chess) -> Self {
        let start = PlayedFen::of(start).as_str().to_owned();
        let fens = vec![start.as_str().into()];
        let stops = vec![(0, StopRank::Main)];
        Self { chart: GameChart { key, start, stops, ..GameChart::default() }, fens }
    }

    pub(super) fn at(&self, stop: usize) -> ChartStop {
        ChartStop::new(self.chart.key, stop)
    }

    /// Adds the move from `parent` to `fen`. A comment may have named it already.
    pub(super) fn add(&mut self, parent: usize, fen: &Arc<str>, rank: StopRank) -> ChartStop {
        let stops = &mut self.chart.stops;
        let is_same = |&stop: &usize| {
            let (own_parent, own_rank) = stops[stop];
            own_parent == parent
                && (rank == StopRank::Remark || own_rank == StopRank::Remark)
                && self.fens[stop] == *fen
        };
        let Some(known) = (parent + 1..stops.len()).take(REACH).find(is_same) else {
            stops.push((parent, rank));
            self.fens.push(Arc::clone(fen));
            return self.at(self.fens.len() - 1);
        };
        if rank != StopRank::Remark {
            stops[known].1 = rank;
        }
        self.at(known)
    }

    /// Adds a move of a comment, if the game has had the position that it is played in.
    pub(super) fn add_remark(&mut self, before: &Chess, fen: &Arc<str>) -> Option<ChartStop> {
        let before = PlayedFen::of(before);
        let mut recent = (0..self.fens.len()).rev().take(REACH);
        let parent = recent.find(|&stop| *self.fens[stop] == *before.as_str())?;
        Some(self.add(parent, fen, StopRank::Remark))
    }

    /// A game with no moves needs no chart.
    pub(super) fn finish(self, result: Option<String>, is_lost: bool) -> Option<GameChart> {
        (self.fens.len() > 1).then_some(GameChart { result, is_lost, ..self.chart })
    }
}
