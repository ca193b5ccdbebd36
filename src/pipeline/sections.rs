//! Cuts a long manuscript into units, which are outlined and narrated in parallel. Its words take
//! many times more room than its text, so only a few sections may be in that state at once.

use std::sync::Arc;

use super::unit::{Section, Unit, UnitBody};
use crate::book::{Block, Inline, plain_text, text_length};
use crate::follow::{GamesView, SolutionsScope};
use crate::games::Conventions;
use crate::passes::{self, Manuscript, NotationStyle, ReferenceTargets};
use crate::span::Span;

/// A manuscript with no more text than this is one unit.
const WHOLE_BYTES: usize = 768 << 10;

/// A section of this size ends at the next heading.
const SECTION_BYTES: usize = 32 << 10;

/// A section of this size ends at any block that is not among solutions.
const LONGEST_SECTION_BYTES: usize = 96 << 10;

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
    while let Some((blocks, size)) = sections.next() {
        let next = sections.peek().map(|(next, _)| start_of(next));
        let findings = findings
            .extract_if(.., |own| own.span.is_nowhere() || next.is_none_or(|next| own.span < next))
            .collect();
        let last_title = blocks
            .iter()
            .rfind(|block| matches!(block, Block::Heading(heading) if heading.level == 1));
        let next_chapter = last_title.map(|title| plain_text(title.inlines())).or(chapter.clone());
        let body = UnitBody::Section(Section {
            diagrams: passes::outline_diagrams(&blocks),
            blocks,
            size,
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

/// The blocks of each section, with their size.
fn cut(blocks: Vec<Block>) -> Vec<(Vec<Block>, usize)> {
    let sizes: Vec<usize> = blocks.iter().map(size_of).collect();
    let whole = sizes.iter().sum();
    if whole <= WHOLE_BYTES {
        return vec![(blocks, whole)];
    }
    let (mut sections, mut section, mut filled) = (Vec::new(), Vec::new(), 0);
    let mut solutions = SolutionsScope::default();
    for (block, size) in blocks.into_iter().zip(sizes) {
        let limit = match block {
            Block::Heading(_) => SECTION_BYTES,
            // Only their title tells a section that the `12.` of `12. 1. Qh7+` names an exercise.
            _ if solutions.is_open() => usize::MAX,
            _ => LONGEST_SECTION_BYTES,
        };
        passes::note_in_scope(&mut solutions, &block);
        if filled >= limit && !matches!(section.last(), Some(Block::Heading(_))) {
            section.shrink_to_fit();
            sections.push((std::mem::take(&mut section), std::mem::take(&mut filled)));
        }
        filled += size;
        section.push(block);
    }
    sections.push((section, filled));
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
