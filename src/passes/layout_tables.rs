//! A table that only lays out diagrams and their captions is read as those.

use super::manuscript::Manuscript;
use crate::book::{Block, Inline, plain_text};
use crate::structure::{Cell, Container, Table};

/// More text than this is no caption.
const LONGEST_CAPTION: usize = 120;

pub(super) fn take_apart(manuscript: &mut Manuscript) {
    if !manuscript.is_typed {
        take_apart_in(&mut manuscript.blocks);
    }
}

fn take_apart_in(blocks: &mut Vec<Block>) {
    for mut block in std::mem::take(blocks) {
        block.children_mut().for_each(take_apart_in);
        if let Block::Container(container) = &mut block
            && let Container::Table(table) = &mut **container
            && only_lays_out(table)
        {
            blocks.append(&mut table.caption);
            blocks.append(&mut in_reading_order(std::mem::take(&mut table.rows)));
        } else {
            blocks.push(block);
        }
    }
}

fn is_figure(block: &Block) -> bool {
    let mut has_picture = false;
    for inline in block.inlines() {
        inline.walk(&mut |inline| has_picture |= matches!(inline, Inline::Picture(_)))
    }
    matches!(block, Block::Diagram(_) | Block::Unreadable(_))
        || has_picture && plain_text(block.inlines()).is_empty()
}

fn has_figure(row: &[Cell<Block>]) -> bool {
    row.iter().flat_map(|cell| &cell.blocks).any(is_figure)
}

/// Each row has a diagram, or is next to one that has.
fn only_lays_out(table: &Table<Block>) -> bool {
    let rows: Vec<_> =
        table.rows.iter().filter(|row| row.iter().any(|cell| !cell.blocks.is_empty())).collect();
    let is_near_figure = |index: usize| {
        rows[index.saturating_sub(1)..rows.len().min(index + 2)].iter().any(|row| has_figure(row))
    };
    !rows.is_empty()
        && (0..rows.len()).all(is_near_figure)
        && !rows.iter().copied().flatten().any(|cell| cell.is_header)
}

/// Rows of text go with the diagrams below them if the table starts with one,
/// and else with those above.
fn in_reading_order(mut rows: Vec<Vec<Cell<Block>>>) -> Vec<Block> {
    rows.retain(|row| row.iter().any(|cell| !cell.blocks.is_empty()));
    let starts_with_text = rows.first().is_some_and(|row| !has_figure(row));
    let mut groups: Vec<(Vec<Vec<Block>>, bool)> = Vec::new();
    let mut rows = rows.into_iter().peekable();
    while let Some(row) = rows.next() {
        let is_text = !has_figure(&row);
        let is_label =
            is_text && starts_with_text && rows.peek().is_some_and(|next| has_figure(next));
        let cells: Vec<Vec<Block>> = row.into_iter().map(|cell| cell.blocks).collect();
        match groups.last_mut() {
            Some((above, has_figures))
                if above.len() == cells.len() && *has_figures == is_text && !is_label =>
            {
                above.iter_mut().zip(cells).for_each(|(column, mut cell)| column.append(&mut cell));
                *has_figures = true;
            }
            _ => groups.push((cells, !is_text)),
        }
    }
    groups.into_iter().flat_map(|(columns, _)| columns).flat_map(captioned).collect()
}

/// One figure, if the blocks are a diagram and a few words.
fn captioned(blocks: Vec<Block>) -> Vec<Block> {
    let words = || blocks.iter().filter(|block| !is_figure(block));
    let length: usize = words().map(|block| plain_text(block.inlines()).len()).sum();
    if words().count() + 1 != blocks.len()
        || !(1..=LONGEST_CAPTION).contains(&length)
        || !words().all(|block| matches!(block, Block::Paragraph(..)))
    {
        return blocks;
    }
    let (body, lines): (Vec<_>, Vec<_>) = blocks.into_iter().partition(is_figure);
    let caption =
        lines.iter().map(|line| line.inlines().to_vec()).collect::<Vec<_>>().join(&Inline::Space);
    vec![Block::Container(Box::new(Container::Figure {
        body,
        caption: vec![Block::prose(caption)],
    }))]
}
