//! The names of diagrams, by which a text may mean one that stands anywhere in the book.

use std::sync::LazyLock;

use regex::Regex;

use crate::book::{Block, Diagram, DiagramName, Flat, Inline, first_text, first_word, plain_text};
use crate::pattern::pattern;
use crate::words::{Cue, Cues, ordinal};

/// A line that is longer than this is about more than the diagram beside it.
const LONGEST_TITLE: usize = 80;

/// Each name in `text`, with its offset.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = (usize, DiagramName)> {
    static NAME: LazyLock<Regex> =
        pattern!(r"([A-Za-zÀ-ÿ]+)[.°]? {0,2}(?:(?:[Nn][or]?[.°] ?|#))?([0-9]{1,5})(?-u:\b)");
    NAME.captures_iter(text).filter_map(|found| {
        let (cues, number) = (Cues::of(&found[1]), found[2].parse().ok()?);
        // In "in this position 12. Nf3 wins", the number is the move's.
        let after = &text[found.get_match().end()..];
        let is_moves = after.strip_prefix('.').is_some_and(|rest| {
            rest.starts_with(['.', 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'])
                || cues.has(Cue::Solution) && rest.starts_with(char::is_alphabetic)
        });
        let is_name =
            !is_moves && (found[1].starts_with(char::is_uppercase) || !after.starts_with('.'));
        let name = if cues.has(Cue::Diagram) {
            DiagramName::Diagram(number)
        } else if cues.has(Cue::Problem) {
            DiagramName::Problem(number)
        } else if cues.has(Cue::Solution)
            || cues.has(Cue::Number)
                && (found[0].contains(['.', '°'])
                    || found[1].len() > 1 && found[1].starts_with('N'))
        {
            DiagramName::Number(number)
        } else {
            return None;
        };
        is_name.then_some((found.get_match().start(), name))
    })
}

fn starts_name(word: &str) -> bool {
    let cues = Cues::of(word);
    [Cue::Diagram, Cue::Problem, Cue::Solution, Cue::Number].into_iter().any(|cue| cues.has(cue))
}

/// Whether some text may start with a name or an ordinal. A word that changes its style after a
/// letter or two, as with a drop capital, may be any.
pub(super) fn may_start_with_name(content: &[Inline]) -> bool {
    let word = first_word(content);
    starts_name(word)
        || content.len() > 1 && word.starts_with(char::is_alphabetic) && word.len() < 3
        || leading_ordinal(first_text(content)).is_some()
}

/// The "Second example" or "2nd ex." with which `text` starts, and its number. "First study the
/// position" goes on as a sentence, and is none.
///
/// This is no name, since a note may as well start with "Second problem: the king is open".
pub(super) fn leading_ordinal(text: &str) -> Option<(&str, u32)> {
    let space = text.bytes().position(|byte| byte == b' ')?;
    let (count, rest) = (&text[..space], &text[space + 1..]);
    // Nearly every paragraph comes here, and most have a third word straight after the second.
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if matches!(rest.as_bytes()[letters..], [b' ', b'a'..=b'z', ..] | [b'0'..=b'9', ..]) {
        return None;
    }
    let after = rest.trim_start_matches(char::is_alphabetic);
    if after.trim_start().starts_with(char::is_alphanumeric) {
        return None;
    }
    let word = &rest[..rest.len() - after.len()];
    // An abbreviation may be listed with its stop, as the Italian `es.` is.
    let is_abbreviated = after.starts_with('.') && Cue::Problem.is(&rest[..=word.len()]);
    if !is_abbreviated && !Cue::Problem.is(word) {
        return None;
    }
    let length = text.len() - after.len() + usize::from(is_abbreviated);
    Some((&text[..length], ordinal(count)?))
}

/// The name with which a text starts.
pub(super) fn leading_name(text: &str) -> Option<DiagramName> {
    text.split(|sign: char| !sign.is_alphabetic()).next().filter(|word| starts_name(word))?;
    names_in(&text[..text.floor_char_boundary(LONGEST_TITLE)])
        .next()
        .filter(|(at, _)| *at == 0)
        .map(|(_, name)| name)
}

/// Names each diagram after its caption, and after a heading or short line that is beside it.
pub(super) fn name_diagrams(blocks: &mut [Block]) {
    let (mut of_heading, mut of_line) = (None, None);
    let mut unnamed: Option<&mut Diagram> = None;
    for block in blocks {
        let above = unnamed.take();
        match block {
            Block::Diagram(diagram) => {
                let own = diagram.caption.as_deref().and_then(name_in_caption);
                diagram.names =
                    [own, of_line.take(), of_heading.take()].into_iter().flatten().collect();
                diagram.names.dedup();
                let is_unnamed = diagram.names.is_empty() && diagram.introduced_as.is_none();
                unnamed = is_unnamed.then_some(diagram);
            }
            Block::Heading(heading) => {
                of_heading = name_of(&heading.content).or(bare_number(&heading.content, true));
                of_line = None;
            }
            Block::Paragraph(_, content)
                if content.iter().any(|inline| matches!(inline, Inline::Picture(_))) =>
            {
                (of_heading, of_line) = (None, None)
            }
            Block::Paragraph(_, content) => {
                let is_short = is_short(content);
                let name = is_short.then(|| name_of(content)).flatten();
                // A line between two diagrams could belong to either, so both get the name.
                let number = is_short.then(|| bare_number(content, false)).flatten();
                if !is_short || matches!(of_line, Some(DiagramName::Diagram(_))) {
                    of_line = None;
                }
                of_line = name.or(number).or(of_line);
                if let Some(diagram) = above {
                    diagram.names.extend(name);
                }
            }
            _ => {}
        }
    }
}

/// A caption starts with its name, or is nothing but a number.
fn name_in_caption(caption: &str) -> Option<DiagramName> {
    let number = caption.trim_end_matches(['.', ')']).parse().ok();
    number.map(DiagramName::Number).or_else(|| leading_name(caption))
}

fn name_of(content: &[Inline]) -> Option<DiagramName> {
    may_start_with_name(content).then(|| leading_name(&plain_text(content)))?
}

pub(super) fn is_short(content: &[Inline]) -> bool {
    let mut length = 0;
    for inline in content {
        inline.walk(&mut |inline| length += inline.own_text().trim().len());
    }
    length <= LONGEST_TITLE
}

/// The `7` of a heading or a bold line that is no more than that.
fn bare_number(content: &[Inline], is_heading: bool) -> Option<DiagramName> {
    let is_styled = content.iter().any(|inline| !inline.children().is_empty());
    if !(is_heading || is_styled) || !first_word(content).starts_with(char::is_numeric) {
        return None;
    }
    let flat = Flat::of(content);
    let number = flat.text.trim().trim_end_matches(['.', ')']).parse().ok()?;
    (is_heading || flat.is_all_bold()).then_some(DiagramName::Number(number))
}
