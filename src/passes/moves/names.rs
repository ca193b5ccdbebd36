//! The names of diagrams, by which a text may mean one that stands anywhere in the book.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use crate::book::{Block, Diagram, DiagramName, Inline, plain_text};
use crate::chess::GivenPosition;
use crate::passes::cues::{Cue, Cues};
use crate::pattern::pattern;

/// A line that is longer than this is about more than the diagram beside it.
const LONGEST_TITLE: usize = 80;

/// Each name in `text`, with its offset.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = (usize, DiagramName)> {
    static NAME: LazyLock<Regex> =
        pattern!(r"([A-Za-zÀ-ÿ]+)[.°]? {0,2}(?:(?:[Nn][or]?[.°] ?|#))?([0-9]{1,4})(?-u:\b)");
    NAME.captures_iter(text).filter_map(|found| {
        let (cues, number) = (Cues::of(&found[1]), found[2].parse().ok()?);
        // In "in this position 12. Nf3 wins", the number is the move's.
        let is_name = found[1].starts_with(char::is_uppercase)
            || !text[found.get_match().end()..].starts_with('.');
        let name = if cues.has(Cue::Diagram) {
            DiagramName::Diagram(number)
        } else if cues.has(Cue::Problem) {
            DiagramName::Problem(number)
        } else if cues.has(Cue::Solution) || cues.has(Cue::Number) && found[0].contains(['.', '°'])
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
pub(in crate::passes) fn name_diagrams(blocks: &mut [Block]) {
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
                (of_heading, of_line) = (leading_name(&plain_text(&heading.content)), None)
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
                of_line = name.or(of_line.filter(|_| {
                    text.is_some() && !matches!(of_line, Some(DiagramName::Diagram(_)))
                }));
                above.into_iter().for_each(|diagram| diagram.names.extend(name));
            }
            _ => block.children_mut().into_iter().for_each(|inner| name_diagrams(inner)),
        }
    }
}

/// The position of every diagram that has a name, in the whole book.
#[derive(Debug, Default)]
pub(crate) struct NamedPositions(HashMap<DiagramName, Vec<GivenPosition>>);

impl NamedPositions {
    pub(crate) fn add(&mut self, blocks: &[Block]) {
        for block in blocks {
            block.walk(&mut |block| {
                if let Block::Diagram(diagram) = block
                    && !diagram.is_pending
                {
                    diagram.names.iter().for_each(|&name| {
                        self.0.entry(name).or_default().push(diagram.position.clone())
                    });
                }
            });
        }
    }

    /// Every position that `name` may mean. Books that count anew in each chapter have several.
    pub(super) fn find(&self, name: DiagramName) -> Vec<&GivenPosition> {
        let (likely, otherwise) = match name {
            DiagramName::Number(number) => {
                ([name, DiagramName::Problem(number)], DiagramName::Diagram(number))
            }
            DiagramName::Problem(number) | DiagramName::Diagram(number) => {
                ([name; 2], DiagramName::Number(number))
            }
        };
        let of = |name| self.0.get(name).into_iter().flatten();
        let found: Vec<_> =
            of(&likely[0]).chain(of(&likely[1]).filter(|_| likely[0] != likely[1])).collect();
        if found.is_empty() { of(&otherwise).collect() } else { found }
    }
}
