//! A title page sets its author and its publisher as large as any heading. They are no chapters, so
//! they become paragraphs.

use std::sync::LazyLock;

use regex::Regex;

use super::chapter_titles::append_title;
use super::labels::leading_label;
use super::titles::{numbers_a_game, starts_with_move};
use crate::book::{Block, Inline, plain_text};
use crate::pattern::pattern;
use crate::slug::slug;
use crate::structure::ParagraphRole;
use crate::words::{Cue, Phrase, word_after};

/// With no notice of copyright, it takes this many headings with no text to make a title page.
const FEWEST_HEADINGS: usize = 4;

/// A line of a title page is no longer than this, unless it is about rights.
const LONGEST_LINE: usize = 120;
const LONGEST_NOTICE: usize = 1200;

/// `title` is what the book is called if it starts with no heading.
pub(super) fn demote_headings(blocks: &mut Vec<Block>, title: &str) {
    let Some(first) = blocks.iter().position(|block| block.heading_level().is_some()) else {
        return;
    };
    let mut front = front_headings(blocks, first);
    if front.is_empty() {
        return;
    }
    while let [_, second, ..] = front[..]
        && second == first + 1
        && blocks[first].heading_level() == blocks[second].heading_level()
    {
        let line = blocks.remove(second);
        append_title(&mut blocks[first], " ", line);
        front.remove(1);
        for index in &mut front[1..] {
            *index -= 1;
        }
    }
    let own_title = slug(&plain_text(blocks[first].inlines()));
    let is_titled_above =
        blocks[..first].iter().any(|block| !block.is_marker()) && slug(title).ends_with(&own_title);
    // The title may come once more, on a page of its own before the first chapter.
    let half_titles: Vec<usize> = (first + 1..blocks.len())
        .filter(|&index| blocks[index].heading_level().is_some())
        .filter(|&index| slug(&plain_text(blocks[index].inlines())) == own_title)
        .filter(|&index| section_text(blocks, index) == (Vec::new(), true))
        .collect();
    for &index in front[usize::from(!is_titled_above)..].iter().chain(&half_titles) {
        demote(&mut blocks[index]);
    }
}

/// The indexes of the headings of the title page, which starts at `first` if there is one.
fn front_headings(blocks: &[Block], first: usize) -> Vec<usize> {
    static NOTICE: LazyLock<Regex> = pattern!(r"©|(?i-u:copyright|\bISBN\b|rights reserved)");
    let (mut front, mut has_notice) = (Vec::new(), false);
    for index in (first..blocks.len()).filter(|&index| blocks[index].heading_level().is_some()) {
        let heading = plain_text(blocks[index].inlines());
        let (lines, is_all) = section_text(blocks, index);
        // A frontispiece may follow the notice.
        let is_notice = (is_all || !front.is_empty())
            && lines.iter().map(String::len).sum::<usize>() <= LONGEST_NOTICE
            && lines.iter().chain([&heading]).any(|line| NOTICE.is_match(line));
        let is_bare = is_all && !lines.iter().any(|line| is_sentence(line));
        if (is_notice || is_bare) && !starts_the_book(&heading) {
            has_notice |= is_notice;
            front.push(index);
            continue;
        }
        // A heading straight above a lesser one is that of a part of the book.
        front.pop_if(|last| {
            *last + 1 == index && blocks[*last].heading_level() < blocks[index].heading_level()
        });
        if has_notice || front.len() >= FEWEST_HEADINGS {
            return front;
        }
        break;
    }
    Vec::new()
}

/// The paragraphs under the heading at `index` up to any diagram, moves or table, and whether they
/// are all that is under it.
fn section_text(blocks: &[Block], index: usize) -> (Vec<String>, bool) {
    let mut lines = Vec::new();
    for block in blocks[index + 1..].iter().take_while(|block| block.heading_level().is_none()) {
        if block.is_marker() || matches!(block, Block::Rule) {
            continue;
        }
        let line = plain_text(block.inlines());
        if !matches!(block, Block::Paragraph(..)) || starts_with_move(&line) {
            return (lines, false);
        }
        lines.push(line);
    }
    (lines, true)
}

fn starts_the_book(heading: &str) -> bool {
    Phrase::Contents.is_all_of(heading)
        || Cue::Division.is(word_after(heading, 0))
        || numbers_a_game(heading)
        || leading_label(heading).is_some()
}

fn is_sentence(line: &str) -> bool {
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    line.len() > LONGEST_LINE && line.contains(char::is_lowercase)
        || line.ends_with(['.', '!', '?']) && last_word.starts_with(char::is_lowercase)
}

fn demote(block: &mut Block) {
    let Block::Heading(heading) = block else { return };
    let mut content = std::mem::take(&mut heading.content);
    if !heading.id.is_empty() {
        content.insert(0, Inline::Anchor(std::mem::take(&mut heading.id)));
    }
    *block = Block::Paragraph(ParagraphRole::Title, content);
}
