//! Takes the sheets of a book through the steps of layout, in order.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::blocks::{PageBlock, blocks_of};
use super::captions::attach_captions;
use super::columns::{Flow, reading_order};
use super::direction::mirror_if_right_to_left;
use super::headings::heading_levels;
use super::hyphens::Vocabulary;
use super::line::lines_of;
use super::margins::strip_margins;
use super::notes::{PageNote, take_notes};
use super::sheet::Sheet;
use super::spreads::part_spreads;

/// A book in reading order.
pub(crate) struct PagedLayout {
    /// Each with its level, if it is a heading.
    pub(crate) blocks: Vec<(PageBlock, Option<u8>)>,
    /// What is left of each page: its number and its faults.
    pub(crate) sheets: Vec<Sheet>,
    /// For each page, its footnotes, and the paragraphs that are not upright.
    pub(crate) notes: Vec<Vec<PageNote>>,
    pub(crate) asides: Vec<Vec<PageBlock>>,
    pub(crate) running_heads: Vec<String>,
    pub(crate) vocabulary: Vocabulary,
}

/// `outline` has the depth and title of each bookmark.
pub(crate) fn lay_out(sheets: Vec<Sheet>, outline: &[(usize, String)]) -> PagedLayout {
    let mut sheets = part_spreads(sheets);
    let body_size = body_size(&sheets);
    let running_heads = strip_margins(&mut sheets, body_size);
    let vocabulary = Vocabulary::of(sheets.iter().flat_map(|sheet| &sheet.words));
    let order_page = |(page, sheet): (usize, &mut Sheet)| {
        mirror_if_right_to_left(sheet);
        attach_captions(sheet, body_size);
        let mut flow = reading_order(sheet, body_size);
        let notes = take_notes(&mut flow, page, body_size);
        (flow, notes)
    };
    let (flows, notes): (Vec<_>, Vec<_>) =
        sheets.par_iter_mut().enumerate().map(order_page).unzip();
    let blocks = blocks_of(flows);
    let levels = heading_levels(&blocks, outline, body_size);
    let asides = sheets.iter_mut().map(turned_blocks).collect();
    let blocks = blocks.into_iter().zip(levels).collect();
    PagedLayout { blocks, sheets, notes, asides, running_heads, vocabulary }
}

fn turned_blocks(sheet: &mut Sheet) -> Vec<PageBlock> {
    let blocks_at_angle =
        |words| blocks_of(vec![lines_of(words).into_iter().map(Flow::Line).collect()]);
    sheet.turned.drain(..).flat_map(blocks_at_angle).collect()
}

/// The size of most of the text, in points.
fn body_size(sheets: &[Sheet]) -> f64 {
    /// Sizes are counted to a quarter of a point.
    const STEPS_PER_POINT: f64 = 4.0;
    const WITHOUT_TEXT: f64 = 10.0;
    let mut lengths: BTreeMap<i64, usize> = BTreeMap::new();
    for word in sheets.iter().flat_map(|sheet| &sheet.words) {
        *lengths.entry((word.size * STEPS_PER_POINT).round() as i64).or_default() +=
            word.text.len();
    }
    let commonest = lengths.into_iter().max_by_key(|(_, length)| *length);
    commonest.map_or(WITHOUT_TEXT, |(size, _)| (size as f64 / STEPS_PER_POINT).max(1.0))
}
