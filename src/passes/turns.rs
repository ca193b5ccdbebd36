//! Whose move it is, where only the text beside a diagram says so.

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Color;

use crate::book::{Block, OriginKind, plain_text};
use crate::pattern::pattern;

/// Gives a placement the side to move that its caption, or a short line beside it, names.
pub(super) fn take_from_text(blocks: &mut [Block]) {
    /// A longer paragraph may be about some other position.
    const LONGEST_CAPTION: usize = 60;
    const BARE_SENTENCE: usize = 24;
    const LONGEST_SERIES: usize = 400;
    let is_diagram = |blocks: &[Block], index: Option<usize>| {
        matches!(index.and_then(|index| blocks.get(index)), Some(Block::Diagram(_)))
    };
    for index in 0..blocks.len() {
        blocks[index].children_mut().into_iter().for_each(|children| take_from_text(children));
        let Block::Diagram(diagram) = &blocks[index] else { continue };
        if diagram.position.turn_known
            || diagram.is_pending
            || diagram.origin(OriginKind::Rotn).is_some()
        {
            continue;
        }
        // A line between two diagrams could belong to either, unless the series of them has such a
        // line at one end only.
        let has_line_at_end = |step: isize| {
            let mut at = index;
            while let Some(next) = at.checked_add_signed(2 * step).filter(|&next| {
                is_diagram(blocks, Some(next)) && at.abs_diff(index) < LONGEST_SERIES
            }) {
                at = next;
            }
            let line = at.checked_add_signed(step).and_then(|at| blocks.get(at));
            // The end of a very long series is out of reach, and may have one.
            at.abs_diff(index) >= LONGEST_SERIES
                || line.is_some_and(|line| side_named_in(&plain_text(line.inlines())).is_some())
        };
        let beside = |step: isize| {
            let neighbour = blocks
                .get(index.checked_add_signed(step)?)
                .filter(|block| step < 0 || matches!(block, Block::Paragraph(..)))?;
            let text = plain_text(neighbour.inlines());
            let leads_on = matches!(neighbour, Block::Heading(_)) || text.ends_with(':');
            let is_ours = if leads_on {
                step < 0
            } else {
                !is_diagram(blocks, index.checked_add_signed(2 * step))
                    || has_line_at_end(step) && !has_line_at_end(-step)
            };
            // A paragraph after a diagram may start with a sentence that says no more than that.
            let first = text
                .split_inclusive(". ")
                .next()
                .filter(|first| step > 0 && first.len() <= BARE_SENTENCE);
            let text = if text.len() > LONGEST_CAPTION { first? } else { &text };
            is_ours.then(|| side_named_in(text))?
        };
        let around = || match (beside(-1), beside(1)) {
            (Some(above), Some(below)) if above != below => None,
            (above, below) => above.or(below),
        };
        let side = diagram.caption.as_deref().and_then(side_named_in).or_else(around);
        if let (Some(side), Block::Diagram(diagram)) = (side, &mut blocks[index]) {
            diagram.position.set_turn(side);
        }
    }
}

/// The side that `text` says is to move, if it names only one.
fn side_named_in(text: &str) -> Option<Color> {
    static TO_MOVE: LazyLock<Regex> = pattern!(
        r"(?xi) (white|black) (?:\x20is)? \x20 (?: to\x20(?:move|play|mate|win) | mates\x20in | moves\x20and | plays\x20and )
        | (?: muove\x20il | tratto\x20al | mossa\x20al ) \x20 (bianco|nero) | (bianco|nero) \x20 muove
        | (wei(?:ß|ss)|schwarz) \x20 (?: am\x20zug | zieht ) | juegan (?:\x20las)? \x20 (blancas|negras)
        | trait\x20aux \x20 (blancs|noirs) | (blancs|noirs) \x20 jouent"
    );
    let side = |found: regex::Captures<'_>| {
        let name = found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map_or(String::new(), |name| name.as_str().to_lowercase());
        Color::from_black(name == "black" || name.starts_with(['n', 's']))
    };
    let supposes = |word: &str| {
        ["if", "would", "were", "but", "se", "wenn", "si"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let mut sides =
        TO_MOVE.captures_iter(text).map(side).filter(|_| !text.split(' ').any(supposes));
    sides.next().filter(|&first| sides.all(|other| other == first))
}
