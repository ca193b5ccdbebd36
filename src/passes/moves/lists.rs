//! Markdown takes the `12.` of `12. Nf3` for the mark of a list. This gives it back.

use shakmaty::Chess;

use super::certainty::fits;
use super::events::HalfMove;
use super::flat::Flat;
use super::run::Scanner;
use super::tree::Tree;
use super::words::word_after;
use crate::book::Block;
use crate::chess::Ply;
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Item, List};

/// What the numbers of a list are, where the author has typed `1.` for every item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemNumbers {
    AsTyped,
    /// 1, 2, 3, as Markdown shows them.
    Counted,
    /// The same, but the items may as well be a choice of first moves.
    InDoubt,
}

/// Settles the numbers of `list`, and makes those that are move numbers a part of its text.
pub(super) fn number_items(list: &mut List<Block>, scanner: Scanner) -> ItemNumbers {
    let moves_of = |item| leading_moves(item, scanner);
    list.is_bare = list.counter.is_none() && list.items.iter().any(|item| moves_of(item).is_some());
    let numbering = match list.items.iter().all(|item| item.number == Some(1)) {
        false => ItemNumbers::AsTyped,
        true if list.is_bare => numbering_of(&Vec::from_iter(
            list.items.iter().map(|item| moves_of(item).unwrap_or_default()),
        )),
        true => ItemNumbers::Counted,
    };
    for (count, item) in (1..).zip(&mut list.items) {
        if numbering != ItemNumbers::AsTyped {
            item.number = Some(count);
        }
        let Some(number) = item.number.take_if(|_| list.is_bare) else { continue };
        let label = Text::new(format!("{number}. "), Span::NOWHERE).into();
        match item.blocks.first_mut() {
            Some(Block::Paragraph(_, content)) => {
                content.reserve_exact(1);
                content.insert(0, label);
            }
            _ => item.blocks.insert(0, Block::prose(vec![label])),
        }
    }
    numbering
}

/// The moves with which an item starts, if its number can be theirs.
fn leading_moves(item: &Item<Block>, scanner: Scanner) -> Option<Vec<HalfMove>> {
    let mut flat = Flat::default();
    flat.text = format!("{}. ", item.number?);
    flat.push(item.blocks.first()?.inlines());
    let run = scanner.run(&flat.text, 0)?;
    let is_place = run.tokens.len() == 2
        && run.moves().all(|(written, _)| written.is_bare_square())
        && !flat.is_bold(run.span().end - 1);
    let is_subject = word_after(&flat.text, run.span().end).starts_with(char::is_lowercase);
    (!is_place || !is_subject).then(|| run.moves().map(|(written, _)| Some((written, 0))).collect())
}

/// Whether `items` are the moves of one game, or each a way to start one.
fn numbering_of(items: &[Vec<HalfMove>]) -> ItemNumbers {
    let is_shaped_like_a_game = items.split_last().is_some_and(|(last, rest)| {
        !rest.is_empty() && rest.iter().all(|item| item.len() == 2) && matches!(last.len(), 1 | 2)
    });
    if !is_shaped_like_a_game {
        return ItemNumbers::AsTyped;
    }
    let mut tree = Tree::default();
    let start = [tree.add_root(Chess::new(), Ply::default(), true)];
    let mut opens = |moves: &[HalfMove]| fits(&mut tree, &start, moves, true);
    match (opens(&items.concat()), items.iter().all(|item| opens(item))) {
        (true, false) => ItemNumbers::Counted,
        (false, true) => ItemNumbers::AsTyped,
        _ => ItemNumbers::InDoubt,
    }
}
