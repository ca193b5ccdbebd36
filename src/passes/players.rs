//! The players of a game in prose, for the contents and the index.

use std::sync::LazyLock;

use regex::Regex;

use super::cues::Cues;
use crate::book::{Block, plain_text};
use crate::pattern::pattern;

/// Notes the players after each heading that is soon followed by "White: A. Black: B."
pub(super) fn note_players(blocks: &mut Vec<Block>) {
    /// The event and the opening may come first.
    const PARAGRAPHS_ASKED: usize = 4;
    let players_after = |index: usize| {
        let Block::Heading(heading) = &blocks[index] else { return None };
        let lines = blocks[index + 1..]
            .iter()
            .take(PARAGRAPHS_ASKED)
            .take_while(|block| matches!(block, Block::Paragraph(..)));
        let is_short = |block: &&Block| {
            block.inlines().len() < 12
                && block.inlines().iter().all(|inline| inline.own_text().len() < 120)
        };
        let text = Vec::from_iter(lines.filter(is_short).map(|line| plain_text(line.inlines())))
            .join("\n");
        players_in(&text)
            .filter(|[white, _]| !plain_text(&heading.content).contains(white.as_str()))
    };
    let found: Vec<_> = (0..blocks.len()).map(players_after).collect();
    if found.iter().any(Option::is_some) {
        let with_players = |(block, players): (Block, Option<_>)| {
            [Some(block), players.map(Box::new).map(Block::Players)]
        };
        *blocks = std::mem::take(blocks)
            .into_iter()
            .zip(found)
            .flat_map(with_players)
            .flatten()
            .collect();
    }
}

fn players_in(text: &str) -> Option<[String; 2]> {
    static PLAYERS: LazyLock<Regex> =
        pattern!(r"(?m)^(\w+) ?: ([^:\n]+?)[.,;]?\s(\w+) ?: ([^:\n]+?)\.?$");
    let found = text.contains(':').then(|| PLAYERS.captures(text))??;
    let sides = [1, 3].map(|group| Cues::of(&found[group]).side());
    let names = [2, 4].map(|group| found[group].to_owned());
    let is_name = |name: &String| {
        name.len() <= 40 && name.starts_with(char::is_uppercase) && !name.contains(char::is_numeric)
    };
    (sides == [Some(shakmaty::Color::White), Some(shakmaty::Color::Black)]
        && names.iter().all(is_name))
    .then_some(names)
}
