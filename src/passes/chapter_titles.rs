//! Print sets "CHAPTER I" on a line of its own, and breaks a long title over two. Each becomes one
//! heading.

use super::labels::{OPENING_BYTES, leading_label, opening_words};
use super::titles::{numbers_a_game, starts_with_move};
use crate::book::{Block, Inline, plain_text};
use crate::words::{Cue, Cues, is_division, is_numeral, words};

/// A line that is longer than this is no title.
const LONGEST_TITLE: usize = 2 * OPENING_BYTES;

pub(super) fn join(blocks: &mut Vec<Block>) {
    let mut rest = std::mem::take(blocks).into_iter();
    while let Some(mut block) = rest.next() {
        while let Some(separator) = separator(&block, rest.as_slice())
            && let Some(next) = rest.next()
        {
            append_title(&mut block, separator, next);
        }
        blocks.push(block);
    }
}

/// On a printed page, two large lines at the very start of a book are its title, unless the second
/// is the smaller.
pub(super) fn join_first_lines(blocks: &mut Vec<Block>) {
    let Some(first) = blocks.iter().position(|block| !block.is_marker()) else { return };
    if let [Block::Heading(one), Block::Heading(other), ..] = &mut blocks[first..]
        && one.level >= other.level
        && !other.content.iter().any(Inline::is_marker)
        && !starts_something_else(&opening_words(&other.content))
    {
        one.level = other.level;
        let line = blocks.remove(first + 1);
        append_title(&mut blocks[first], " ", line);
    }
}

/// Adds the words of `next` to a heading. Links to `next` then lead there.
pub(super) fn append_title(heading: &mut Block, separator: &str, mut next: Block) {
    let Some(content) = heading.inlines_mut() else { return };
    content.push(Inline::literal(separator));
    if let Block::Heading(joined) = &next
        && !joined.id.is_empty()
    {
        content.push(Inline::Anchor(joined.id.clone()));
    }
    if let Some(title) = next.inlines_mut() {
        content.append(title);
    }
}

/// What is to stand between a heading and the first of the `later` blocks,
/// if the two are one title.
fn separator(block: &Block, later: &[Block]) -> Option<&'static str> {
    let (Block::Heading(heading), Some(next)) = (block, later.first()) else { return None };
    let (first, second) = (plain_text(&heading.content), opening_words(next.inlines()));
    if !second.starts_with(|first: char| first.is_alphabetic() || "\"“'‘".contains(first))
        || starts_something_else(&second)
    {
        return None;
    }
    if !is_division(&first) {
        let is_level = matches!(next, Block::Heading(own) if own.level == heading.level);
        return (is_level && runs_on(&first, &second)).then_some(" ");
    }
    let is_title = match next {
        // One of several sections is not the title of their chapter.
        Block::Heading(title) if title.level > heading.level => {
            let mut levels = later[1..].iter().filter_map(Block::heading_level);
            levels.find(|&level| level <= title.level) != Some(title.level)
        }
        Block::Heading(_) => true,
        Block::Paragraph(_, content) => is_title_line(content),
        _ => false,
    };
    is_title.then_some(if first.ends_with(['.', ':']) { " " } else { ": " })
}

/// Whether a line is that of another chapter, a numbered section, a game or a diagram.
fn starts_something_else(line: &str) -> bool {
    let first = words(line).next().unwrap_or_default();
    Cue::Division.is(first)
        || is_numeral(first) && line[first.len()..].starts_with(['.', ')'])
        || numbers_a_game(line)
        || leading_label(line).is_some()
        || starts_with_move(line)
}

/// Whether the first line of a title cannot be all of it, or the second cannot start one.
fn runs_on(first: &str, second: &str) -> bool {
    let last = Cues::of(words(first).next_back().unwrap_or_default());
    let opening = Cues::of(words(second).next().unwrap_or_default());
    let is_open = first.ends_with(char::is_alphabetic)
        && [Cue::Article, Cue::Of, Cue::ListFiller].into_iter().any(|cue| last.has(cue));
    let is_address = second.contains("://");
    is_open
        || first.ends_with(',')
        || !first.ends_with(['.', '!', '?', ':'])
            && !is_address
            && (second.starts_with(char::is_lowercase) || opening.has(Cue::Of))
}

/// Whether a paragraph is short, and has the capitals of a title or lacks the stop of a sentence.
fn is_title_line(content: &[Inline]) -> bool {
    let text = plain_text(content);
    let has_picture = content.iter().any(|inline| matches!(inline, Inline::Picture(_)));
    let is_capitalised =
        words(&text).all(|word| word.len() <= 4 || !word.starts_with(char::is_lowercase));
    let has_stop = text.ends_with(['.', '!', '?', ':', ',', ';']);
    !has_picture
        && text.len() <= LONGEST_TITLE
        && (!has_stop && is_capitalised || !text.contains(char::is_lowercase))
}
