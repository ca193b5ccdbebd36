//! What the board is told of a game. `book.d.ts` declares the same for the script.
//!
//! A game is a tree of stops, each a position, of which the first is the start. Its page names the
//! elements that show them. The plan of a game that lies on one page is in that page, and takes its
//! words from those elements. Any other is in a file, so that the board never has to turn a page.

use std::collections::BTreeMap;

use serde::Serialize;

use super::folder::SiteFolder;
use crate::error::{Error, Result};
use crate::script::StopRank;
use crate::writers::escape::in_single_quotes;
use crate::writers::pages::Page;

#[derive(Debug, Default, Serialize)]
pub(super) struct GamePlan {
    /// The FEN of the first stop.
    start: String,
    /// For each stop, the one before it.
    parents: Vec<usize>,
    /// For each stop, a digit for its rank.
    ranks: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(rename = "isLost", skip_serializing_if = "std::ops::Not::not")]
    is_lost: bool,
    /// For each stop, unless the edition leaves its move out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) texts: Vec<Option<StopText>>,
}

impl GamePlan {
    pub(super) fn new(start: String, stops: usize, result: Option<String>, is_lost: bool) -> Self {
        let (parents, ranks) = (Vec::with_capacity(stops), String::with_capacity(stops));
        Self { start, parents, ranks, result, is_lost, texts: Vec::new() }
    }

    pub(super) fn add_stop(&mut self, parent: usize, rank: StopRank) {
        self.parents.push(parent);
        self.ranks.push(match rank {
            StopRank::Main => '0',
            StopRank::Variation => '1',
            StopRank::Remark => '2',
        });
    }
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct StopText {
    pub(super) fen: String,
    /// Empty where the game leaps over moves that have no board.
    pub(super) uci: String,
    pub(super) words: String,
    /// The address of its move in the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) href: Option<String>,
}

/// The address of the move with this index among those of its page.
pub(super) fn move_href(page: &str, index: usize) -> String {
    [page, "#move.", itoa::Buffer::new().format(index)].concat()
}

/// One game, as a page knows it.
#[derive(Debug, Default, Serialize)]
pub(super) struct PageGame {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) plan: Option<GamePlan>,
    /// The script that has its plan, and its key there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<(String, usize)>,
    /// The index of the move before which its button goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) opens: Option<usize>,
    /// The index of each of its moves among those of the page, with its stop.
    pub(super) moves: Vec<(usize, usize)>,
    /// The same for its diagrams.
    pub(super) diagrams: Vec<(usize, usize)>,
}

/// Adds to the games that a page tells its script of.
pub(super) fn tell_page(page: &mut Page, games: BTreeMap<usize, PageGame>) -> Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    if !page.games.is_empty() {
        page.games.push(',');
    }
    let list = serde_json::to_string(&Vec::from_iter(games.values())).map_err(Error::internal)?;
    page.games.push_str(&in_single_quotes(&list[1..list.len() - 1]));
    Ok(())
}

/// A page that is opened from a folder may load a script, but not JSON.
pub(super) fn write_plans(
    folder: &SiteFolder<'_>,
    file: &str,
    plans: &BTreeMap<usize, GamePlan>,
) -> Result<()> {
    let json = serde_json::to_string(plans).map_err(Error::internal)?;
    folder.write(file, format!("receivePlans({json});\n").as_bytes())
}
