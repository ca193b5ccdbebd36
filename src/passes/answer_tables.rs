//! Under "Solutions", a table with rows such as `7. | 1. Ng5!` is a numbered list. A PDF's hanging
//! numbers look like such a table too. As a list, each answer is tied to its exercise.

use super::solutions::note_in_scope;
use crate::book::{Block, Inline, plain_text_of};
use crate::follow::SolutionsScope;
use crate::structure::{Cell, Container, Item, List, Table};
use crate::words::{Cue, Cues, words};

pub(super) fn make_lists(blocks: &mut Vec<Block>) {
    if !blocks.iter().any(is_table) {
        return;
    }
    let mut solutions = SolutionsScope::default();
    for mut block in std::mem::take(blocks) {
        note_in_scope(&mut solutions, &block);
        if solutions.is_open()
            && let Block::Container(container) = &mut block
            && let Container::Table(table) = &mut **container
            && has_numbered_answers(table)
        {
            blocks.append(&mut table.caption);
            let mut list = List::new(None);
            for row in std::mem::take(&mut table.rows) {
                let number = number_of(&row);
                let mut cells = row.into_iter().map(|cell| cell.blocks);
                match number {
                    Some(_) => {
                        list.items.push(Item { number, blocks: cells.nth(1).unwrap_or_default() })
                    }
                    // The heads of the columns stay, as lines above the list.
                    None => blocks.extend(cells.flatten()),
                }
            }
            **container = Container::List(list);
        }
        blocks.push(block);
    }
}

fn is_table(block: &Block) -> bool {
    matches!(block, Block::Container(own) if matches!(**own, Container::Table(_)))
}

/// Whether each row but the heads of the columns is a number and its text, in rising order.
fn has_numbered_answers(table: &Table<Block>) -> bool {
    let is_head = |row: &&Vec<Cell<Block>>| row.iter().all(|cell| cell.is_header);
    let (heads, body) = table.rows.split_at(table.rows.iter().take_while(is_head).count());
    let numbers: Option<Vec<u32>> = body.iter().map(|row| number_of(row)).collect();
    heads.iter().filter_map(|row| row.first()).all(may_head_exercises)
        && numbers.is_some_and(|all| !all.is_empty() && all.is_sorted_by(|one, next| one < next))
}

/// The numbers under "Exercise" or "No." are those of exercises, and those under "Points" are not.
fn may_head_exercises(cell: &Cell<Block>) -> bool {
    cell.blocks.iter().all(|block| {
        words(&plain_text_of(block.inlines())).map(Cues::of).all(|cues| {
            [Cue::Problem, Cue::Diagram, Cue::Number].into_iter().any(|cue| cues.has(cue))
        })
    })
}

/// The `7`, `7.` or `7)` that is all of the first of a row's two cells.
fn number_of(row: &[Cell<Block>]) -> Option<u32> {
    let [first, second] = row else { return None };
    let [Block::Paragraph(_, content)] = &first.blocks[..] else { return None };
    let is_spanned = first.extra_span != (0, 0) || second.extra_span != (0, 0);
    if is_spanned || !content.iter().all(is_mere_text) {
        return None;
    }
    let text = plain_text_of(content);
    text.trim_end_matches(['.', ')']).parse().ok().filter(|_| !text.starts_with('+'))
}

/// A link or an anchor would be lost with its cell.
fn is_mere_text(inline: &Inline) -> bool {
    match inline {
        Inline::Styled(_, content) => content.iter().all(is_mere_text),
        _ => matches!(inline, Inline::Text(_) | Inline::Space),
    }
}
