//! Which paragraphs are headings: those that a bookmark names, and those in large type.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::blocks::PageBlock;

const MOST_LINES: usize = 3;
const LONGEST: usize = 160;
/// Type is large from this many times the usual size.
const LARGE: f64 = 1.12;
/// A line that is indented by more ems than this is set apart.
const SET_APART: f64 = 2.0;

fn letters(text: &str) -> String {
    text.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The level of each block that is a heading.
pub(super) fn heading_levels(
    blocks: &[PageBlock],
    outline: &[(usize, String)],
    body_size: f64,
) -> Vec<Option<u8>> {
    let depths: HashMap<String, usize> =
        outline.iter().rev().map(|(depth, title)| (letters(title), *depth)).collect();
    let rank = |block: &PageBlock| {
        let PageBlock::Paragraph(lines) = block else { return None };
        let (_, first) = lines.first().filter(|_| lines.len() <= MOST_LINES)?;
        let text: String = lines.iter().map(|(_, line)| letters(&line.text())).collect();
        let is_large = first.size > LARGE * body_size
            && text.len() < LONGEST
            && text.contains(char::is_alphabetic);
        // A bookmark may lack the number that its heading has.
        let depth = depths
            .get(&text)
            .or_else(|| depths.get(text.trim_start_matches(|sign: char| sign.is_ascii_digit())));
        let depth = depth.filter(|_| {
            !text.is_empty()
                && (is_large
                    || first.is_bold()
                    || first.words[0].look.is_italic
                    || first.indent() > SET_APART)
        });
        (is_large || depth.is_some())
            .then(|| (Reverse(first.size.round() as i64), depth.copied().unwrap_or(0)))
    };
    let ranks: Vec<_> = blocks.iter().map(rank).collect();
    let all: Vec<_> = ranks.iter().flatten().collect::<BTreeSet<_>>().into_iter().collect();
    ranks
        .iter()
        .map(|rank| Some(all.binary_search(&rank.as_ref()?).ok()?.min(200) as u8 + 1))
        .collect()
}
