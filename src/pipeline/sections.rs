//! Cuts a long manuscript into units, which are outlined and narrated in parallel. Its words take
//! many times more room than its text, so only a few sections may be in that state at once.

use std::sync::Arc;

use rayon::prelude::*;
use shakmaty::Role;

use super::unit::{SECTIONS_WITH_TOKENS, Section, Unit, UnitBody};
use crate::book::{Block, Inline, plain_text, text_length};
use crate::follow::{GamesView, Outline, follow};
use crate::games::Conventions;
use crate::passes::{self, Manuscript, NotationStyle, ReferenceTargets};
use crate::span::Span;

/// A manuscript with no more text than this is one unit.
const WHOLE_BYTES: usize = 768 << 10;

/// A section of this size ends at the next heading.
const SECTION_BYTES: usize = 32 << 10;

/// A section of this size ends at any block.
const LONGEST_SECTION_BYTES: usize = 96 << 10;

/// How many sections each thread outlines before the results are joined.
const OUTLINED_AT_ONCE: usize = 8;

pub(super) fn sections(
    manuscript: Manuscript,
    file: usize,
    conventions: Conventions,
    style: NotationStyle,
    targets: &Arc<ReferenceTargets>,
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
            style,
            games: GamesView::default(),
            targets: Arc::clone(targets),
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

/// Follows the moves of all sections among `units` as one text, so that a cut changes nothing.
/// `men` are the piece symbols that the user has stated.
pub(super) fn follow_sections(units: &mut [&mut Unit], men: &[(char, Role)]) {
    let styles: Vec<NotationStyle> =
        units.iter_mut().filter_map(|unit| Some(section_of(unit)?.style)).collect();
    let book_style = NotationStyle::default().with_numbers_of(styles.iter());
    let outline_of = |unit: &mut &mut Unit| match &mut unit.body {
        UnitBody::Section(Section { blocks, style, .. }) => {
            *style = style.with_numbers_of([book_style].iter());
            let blocks =
                if unit.index < SECTIONS_WITH_TOKENS { blocks } else { &mut blocks.clone() };
            passes::outline(blocks, unit.conventions, *style, &mut unit.findings)
        }
        _ => Outline::default(),
    };
    let mut whole = Outline::default();
    whole.stated_men = men.to_vec();
    let (mut offsets, count) = (Vec::new(), units.len());
    // A few at a time, so that the parts and the whole never take room side by side.
    for some in units.chunks_mut(OUTLINED_AT_ONCE * rayon::current_num_threads()) {
        let parts: Vec<Outline> = some.par_iter_mut().map(outline_of).collect();
        offsets.extend(whole.join(parts, count));
    }
    let games = Arc::new(follow(whole));
    if let Some(first) = units.first_mut() {
        first.findings.extend(passes::learnt_notation(&games, men));
    }
    for (unit, offsets) in units.iter_mut().zip(offsets) {
        if let Some(section) = section_of(unit) {
            section.games = GamesView { games: Arc::clone(&games), offsets };
        }
    }
}

fn section_of(unit: &mut Unit) -> Option<&mut Section> {
    if let UnitBody::Section(section) = &mut unit.body { Some(section) } else { None }
}

fn cut(blocks: Vec<Block>) -> Vec<Vec<Block>> {
    let sizes: Vec<usize> = blocks.iter().map(size_of).collect();
    if sizes.iter().sum::<usize>() <= WHOLE_BYTES {
        return vec![blocks];
    }
    let (mut sections, mut section, mut filled) = (Vec::new(), Vec::new(), 0);
    for (block, size) in blocks.into_iter().zip(sizes) {
        let limit = match block {
            Block::Heading(_) => SECTION_BYTES,
            _ => LONGEST_SECTION_BYTES,
        };
        if filled >= limit && !matches!(section.last(), Some(Block::Heading(_))) {
            section.shrink_to_fit();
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
        size += text_length(block.inlines());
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
