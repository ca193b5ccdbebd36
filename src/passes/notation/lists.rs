//! Markdown takes the `12.` of `12. Nf3` for the mark of a list. This gives it back.

use compact_str::CompactString;
use shakmaty::{Chess, Position as _};
use smallvec::SmallVec;

use super::scanner::Scanner;
use crate::book::{Block, Flat, text_length};
use crate::chess::{Origins, Written};
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Item, List};
use crate::words::word_after;

/// What the numbers of a list are, where the author has typed `1.` for every item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemNumbers {
    AsTyped,
    /// 1, 2, 3, as Markdown shows them.
    Counted,
    /// The same, but the items may as well be a choice of first moves.
    InDoubt,
}

type ItemMoves = SmallVec<[Written; 2]>;

/// Settles the numbers of `list`, and makes those that are move numbers a part of its text.
pub(super) fn number_items(
    list: &mut List<Block>,
    scanner: Scanner,
    is_in_solutions: bool,
) -> ItemNumbers {
    let moves_of = |item| leading_moves(item, scanner).unwrap_or_default();
    let all_moves = || Vec::from_iter(list.items.iter().map(moves_of));
    // In `1. Ra8#` and `2. Qb8#` under "Answers", Black has no move, so each is an exercise.
    let lacks_reply =
        |item: &ItemMoves| item.len() == 1 || item.last().is_some_and(Written::claims_mate);
    let is_answers = is_in_solutions && all_moves().iter().rev().skip(1).any(lacks_reply);
    let is_bare = list.counter.is_none()
        && !is_answers
        && list.items.iter().any(|item| !moves_of(item).is_empty());
    let numbering = match list.items.iter().all(|item| item.number == Some(1)) {
        false => ItemNumbers::AsTyped,
        true if is_bare && list.items.len() == 1 => ItemNumbers::AsTyped,
        true if is_bare => numbering_of(&all_moves()),
        true => ItemNumbers::Counted,
    };
    list.is_bare = is_bare;
    for (count, item) in (1..).zip(&mut list.items) {
        if numbering != ItemNumbers::AsTyped {
            item.number = Some(count);
        }
        let Some(number) = item.number.take_if(|_| list.is_bare) else { continue };
        let label = Text::new(label_of(number), Span::NOWHERE).into();
        match item.blocks.first_mut() {
            Some(Block::Paragraph(_, content)) => {
                let rest = std::mem::replace(content, Vec::with_capacity(content.len() + 1));
                content.push(label);
                content.extend(rest);
            }
            _ => item.blocks.insert(0, Block::prose(vec![label])),
        }
    }
    numbering
}

fn label_of(number: u32) -> CompactString {
    let mut label = CompactString::new(itoa::Buffer::new().format(number));
    label.push_str(". ");
    label
}

/// The moves with which an item starts, if its number can be theirs.
fn leading_moves(item: &Item<Block>, scanner: Scanner) -> Option<ItemMoves> {
    let mut flat = Flat::default();
    let (label, content) = (label_of(item.number?), item.blocks.first()?.inlines());
    flat.text.reserve(label.len() + text_length(content));
    flat.text.push_str(&label);
    flat.push(content);
    let run = scanner.run(&flat.text, 0)?;
    let is_place = run.items.len() == 2
        && run.moves().all(|(written, _)| written.is_bare_square())
        && !flat.is_bold(run.span().end - 1);
    let is_subject = word_after(&flat.text, run.span().end).starts_with(char::is_lowercase);
    (!is_place || !is_subject).then(|| run.moves().map(|(written, _)| written).collect())
}

/// Whether `items` are the moves of one game, or each a way to start one.
fn numbering_of(items: &[ItemMoves]) -> ItemNumbers {
    let is_shaped_like_a_game = items.split_last().is_some_and(|(last, rest)| {
        !rest.is_empty() && rest.iter().all(|item| item.len() == 2) && matches!(last.len(), 1 | 2)
    });
    if !is_shaped_like_a_game {
        return ItemNumbers::AsTyped;
    }
    match (opens_a_game(items.iter().flatten()), items.iter().all(opens_a_game)) {
        (true, false) => ItemNumbers::Counted,
        (false, true) => ItemNumbers::AsTyped,
        _ => ItemNumbers::InDoubt,
    }
}

fn opens_a_game<'a>(moves: impl IntoIterator<Item = &'a Written>) -> bool {
    let mut board = Chess::new();
    for written in moves {
        let Some(&chosen) = written.candidates(&board, &Origins::default()).first() else {
            return false;
        };
        board.play_unchecked(chosen);
    }
    true
}
