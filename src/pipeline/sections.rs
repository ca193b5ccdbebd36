//! Cuts a long manuscript into units. Its moves take many times more room as tokens and as words
//! than as text, so only a few sections may be in that state at once.

use std::sync::Arc;

use rayon::prelude::*;

use super::unit::{BookPlaces, Section, Unit, UnitBody};
use crate::book::{Block, Inline, plain_text};
use crate::games::Conventions;
use crate::passes::{Manuscript, continues_a_game};
use crate::span::Span;

/// A manuscript with no more text than this is one unit.
const WHOLE_BYTES: usize = 768 << 10;

/// A section ends at the next heading once it has the first of these sizes, and at any block with
/// the second.
const SECTION_BYTES: [usize; 2] = [32 << 10, 96 << 10];

/// Longer than the notes to nearly any game.
const LEAD_IN_BYTES: usize = 32 << 10;

pub(super) fn sections(
    manuscript: Manuscript,
    file: usize,
    conventions: Conventions,
    places: &Arc<BookPlaces>,
) -> Vec<Unit> {
    let Manuscript { blocks, sources, mut findings, allowances, .. } = manuscript;
    let (sources, allowances) = (Arc::new(sources), Arc::<[_]>::from(allowances));
    let mut chapter = None;
    let mut units = Vec::new();
    let mut sections = cut(blocks).into_iter().peekable();
    while let Some(blocks) = sections.next() {
        let next = sections.peek().map(|next| start_of(next));
        let findings = findings
            .extract_if(.., |own| own.span.is_nowhere() || next.is_none_or(|next| own.span < next))
            .collect();
        let last_title = blocks
            .iter()
            .rfind(|block| matches!(block, Block::Heading(heading) if heading.level == 1));
        let next_chapter = last_title.map(|title| plain_text(title.inlines())).or(chapter.clone());
        let body = UnitBody::Section(Section {
            blocks,
            chapter: std::mem::replace(&mut chapter, next_chapter),
            lead_in: Vec::new(),
            places: Arc::clone(places),
            allowances: Arc::clone(&allowances),
        });
        units.push(Unit {
            index: units.len(),
            findings,
            ..Unit::new(file, Arc::clone(&sources), body, conventions)
        });
    }
    units
}

/// Gives each section that starts in the middle of a game a copy of the text before it, so that it
/// can follow that game again by itself. `units` are those of manuscripts that follow each other.
pub(super) fn add_lead_ins(units: &mut [&mut Unit]) {
    fn section(unit: &Unit) -> Option<&Section> {
        if let UnitBody::Section(section) = &unit.body { Some(section) } else { None }
    }
    let lead_in = |index: usize| {
        let unit = &units[index];
        if !section(unit)
            .is_some_and(|own| index > 0 && continues_a_game(&own.blocks, unit.conventions))
        {
            return Vec::new();
        }
        let before = units[..index]
            .iter()
            .rev()
            .map_while(|unit| section(unit))
            .flat_map(|earlier| earlier.blocks.iter().rev());
        let mut size = 0;
        let is_near = |block: &&Block| {
            size += size_of(block) + 1;
            size <= LEAD_IN_BYTES
        };
        let mut blocks: Vec<Block> = before
            .take_while(is_near)
            .filter(|block| !matches!(block, Block::Note(..)))
            .cloned()
            .collect();
        blocks.reverse();
        blocks
    };
    let lead_ins: Vec<Vec<Block>> = (0..units.len()).into_par_iter().map(lead_in).collect();
    for (unit, lead_in) in units.iter_mut().zip(lead_ins) {
        if let UnitBody::Section(section) = &mut unit.body {
            section.lead_in = lead_in;
        }
    }
}

fn cut(blocks: Vec<Block>) -> Vec<Vec<Block>> {
    let sizes: Vec<usize> = blocks.iter().map(size_of).collect();
    if sizes.iter().sum::<usize>() <= WHOLE_BYTES {
        return vec![blocks];
    }
    let (mut sections, mut section, mut filled) = (Vec::new(), Vec::new(), 0);
    for (block, size) in blocks.into_iter().zip(sizes) {
        let limit = SECTION_BYTES[usize::from(!matches!(block, Block::Heading(_)))];
        if filled >= limit && !matches!(section.last(), Some(Block::Heading(_))) {
            sections.push(std::mem::take(&mut section));
            filled = 0;
        }
        filled += size;
        section.push(block);
    }
    sections.push(section);
    sections
}

/// About how many bytes it would take to type a block.
fn size_of(block: &Block) -> usize {
    const DIAGRAM_BYTES: usize = 70;
    const MOVE_BYTES: usize = 6;
    let mut size = 0;
    block.walk(&mut |block| {
        block
            .inlines()
            .iter()
            .for_each(|inline| inline.walk(&mut |inline| size += inline.own_text().len()));
        size += match block {
            Block::Diagram(_) => DIAGRAM_BYTES,
            Block::Game(game) => MOVE_BYTES * game.line.len(),
            _ => 0,
        };
    });
    size
}

fn start_of(blocks: &[Block]) -> Span {
    let span =
        |inline: &Inline| if let Inline::Text(run) = inline { Some(run.text.span()) } else { None };
    blocks.iter().flat_map(Block::inlines).find_map(span).unwrap_or_default()
}
