//! The names of diagrams, by which a text may mean one that stands anywhere in the book.

use std::sync::LazyLock;

use regex::Regex;

use crate::book::{Block, Diagram, DiagramName, Flat, Inline, plain_text};
use crate::pattern::pattern;
use crate::words::{Cue, Cues};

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

/// The name with which a text starts.
pub(super) fn leading_name(text: &str) -> Option<DiagramName> {
    let cues = Cues::of(text.split(|sign: char| !sign.is_alphabetic()).next()?);
    [Cue::Diagram, Cue::Problem, Cue::Solution, Cue::Number]
        .into_iter()
        .find(|&cue| cues.has(cue))?;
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
                let own = diagram.caption.as_deref().and_then(leading_name);
                diagram.names =
                    [own, of_line.take(), of_heading.take()].into_iter().flatten().collect();
                diagram.names.dedup();
                unnamed = diagram.names.is_empty().then_some(diagram);
            }
            Block::Heading(heading) => {
                of_heading = leading_name(&plain_text(&heading.content))
                    .or(bare_number(&heading.content, true));
                of_line = None;
            }
            Block::Paragraph(_, content)
                if content.iter().any(|inline| matches!(inline, Inline::Picture(_))) =>
            {
                (of_heading, of_line) = (None, None)
            }
            Block::Paragraph(_, content) => {
                let is_short = content.iter().map(|inline| inline.own_text().len()).sum::<usize>()
                    <= LONGEST_TITLE;
                let text = is_short
                    .then(|| plain_text(content))
                    .filter(|text| text.len() <= LONGEST_TITLE);
                let name = text.as_deref().and_then(leading_name);
                // A line between two diagrams could belong to either, so both get the name.
                let number = text.as_ref().and_then(|_| bare_number(content, false));
                if text.is_none() || matches!(of_line, Some(DiagramName::Diagram(_))) {
                    of_line = None;
                }
                of_line = name.or(number).or(of_line);
                if let Some(diagram) = above {
                    diagram.names.extend(name);
                }
            }
            _ => block.children_mut().into_iter().for_each(|inner| name_diagrams(inner)),
        }
    }
}

/// The `7` of a heading or a bold line that is no more than that.
fn bare_number(content: &[Inline], is_heading: bool) -> Option<DiagramName> {
    let flat = Flat::of(content);
    let number = flat.text.trim().trim_end_matches(['.', ')']).parse().ok()?;
    (is_heading || flat.is_all_bold()).then_some(DiagramName::Number(number))
}
