//! Under "Solutions", a table with rows such as `7. | 1. Ng5!` is a numbered list. A PDF's hanging
//! numbers look like such a table too. As a list, each answer is tied to its exercise.

use super::solutions::note_in_scope;
use crate::book::{Block, Inline, plain_text_of};
use crate::follow::SolutionsScope;
use crate::structure::{Cell, Container, Item, List, Table};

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

/// Whether each row but the heads of the columns is a number and its text.
fn has_numbered_answers(table: &Table<Block>) -> bool {
    let is_head = |row: &&Vec<Cell<Block>>| row.iter().all(|cell| cell.is_header);
    let mut body = table.rows.iter().skip_while(is_head).peekable();
    body.peek().is_some() && body.all(|row| number_of(row).is_some())
}

/// The `7`, `7.` or `7)` that is all of the first of a row's two cells.
fn number_of(row: &[Cell<Block>]) -> Option<u32> {
    let [first, second] = row else { return None };
    let [Block::Paragraph(_, content)] = &first.blocks[..] else { return None };
    let is_spanned = first.extra_span != (0, 0) || second.extra_span != (0, 0);
    if is_spanned || !content.iter().all(is_mere_text) {
        return None;
    }
    plain_text_of(content).trim_end_matches(['.', ')']).parse().ok()
}

/// A link or an anchor would be lost with its cell.
fn is_mere_text(inline: &Inline) -> bool {
    match inline {
        Inline::Styled(_, content) => content.iter().all(is_mere_text),
        _ => matches!(inline, Inline::Text(_) | Inline::Space),
    }
}
