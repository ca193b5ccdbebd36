//! What a font is used for. Its name is weak evidence: a PDF may call any font `Unknown`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::families::plain;
use crate::document::{DocBlock, DocInline, each_block_mut};
use crate::pattern::pattern;

/// Fewer examples show no habit.
const FEWEST: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Usage {
    runs: usize,
    /// Runs that are one small letter before a square in another font, like the `d` of `dxd1`.
    small_men: usize,
    /// Runs that have more than two letters in a row.
    words: usize,
    /// Numbered moves that are all in this font.
    moves: usize,
}

impl Usage {
    /// Whether its digits, files and signs are what their codes say, as its moves show.
    pub(super) fn sets_whole_moves(self) -> bool {
        self.moves >= FEWEST
    }

    /// Whether its letters draw men, which would otherwise be taken for the files of pawns.
    pub(super) fn draws_men(self) -> bool {
        self.small_men >= FEWEST && self.words == 0 && self.small_men * 5 >= self.runs
    }
}

pub(super) fn usage_by_font(blocks: &mut [DocBlock]) -> HashMap<String, Usage> {
    static MOVE: LazyLock<Regex> = pattern!(r"[0-9]\.+ ?\S?[a-h]?[x:]?[a-h][1-8]");
    static TARGET: LazyLock<Regex> = pattern!(r"^[a-h]?x?[a-h][1-8]");
    /// The start of a book shows how a font is used as well as all of it.
    const ENOUGH_RUNS: usize = 300;
    let mut all: HashMap<String, Usage> = HashMap::new();
    each_block_mut(blocks, &mut |block| {
        let mut runs = Vec::new();
        for inline in block.paragraph().iter().flat_map(|paragraph| &paragraph.content) {
            inline.walk(&mut |inline| {
                if let DocInline::Text(run) = inline {
                    runs.push(run);
                }
            });
        }
        for (index, run) in runs.iter().enumerate() {
            let Some(font) = run.format.as_ref().and_then(|format| format.font.as_ref()) else {
                continue;
            };
            if all.get(font).is_some_and(|usage| usage.runs >= ENOUGH_RUNS) {
                continue;
            }
            let usage = all.entry(font.clone()).or_default();
            let text = run.text.as_str().trim();
            let text: Cow<'_, str> =
                if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() };
            let is_before_square =
                runs.get(index + 1).is_some_and(|next| TARGET.is_match(next.text.as_str()));
            usage.runs += 1;
            usage.small_men +=
                usize::from(is_before_square && text.parse().is_ok_and(char::is_lowercase));
            usage.words += usize::from(text.split(|own: char| !own.is_alphabetic()).any(is_word));
            usage.moves += MOVE.find_iter(&text).take(FEWEST).count();
        }
    });
    all
}

/// Whether some letters in a row are more than the `Nbxd` of a move.
pub(super) fn is_word(letters: &str) -> bool {
    letters.chars().count() > 2
        && letters.chars().skip(1).any(|own| !matches!(own, 'a'..='h' | 'x'))
}
