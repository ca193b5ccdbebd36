//! Makes links of "Diagram 90", "Game No. 12" and "p. 37", where the book has just one such place.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use super::exercises::Exercises;
use super::solutions::find_solutions;
use crate::book::{Block, DiagramName, Inline, Link, plain_text_of, text_length, walk_mut};
use crate::pattern::pattern;
use crate::source::DIGITS;
use crate::structure::{Run, Target};
use crate::words::{Cue, Cues};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Reference {
    Diagram(DiagramName),
    Game(u32),
    Page(u32),
}

/// "Pages" counts as "page" does.
fn cues_of_either_number(word: &str) -> Cues {
    Cues::of(word).with(word.strip_suffix('s').map(Cues::of).unwrap_or_default())
}

/// Each word of `text` that may start a reference, with its offset.
fn referring_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word)).filter(|&(at, word)| {
        // The `d` of `d4` names no diagram.
        if matches!(text.as_bytes()[at..], [b'a'..=b'z', b'0'..=b'9', ..]) {
            return false;
        }
        let cues = cues_of_either_number(word);
        [Cue::Page, Cue::Diagram, Cue::Problem, Cue::Game].into_iter().any(|cue| cues.has(cue))
    })
}

/// Each reference in `text`, with its range.
fn references_in(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, Reference)> {
    static NUMBER: LazyLock<Regex> =
        pattern!(r"^(\.?)[ \n\xa0]?((?:N[OoRr]?[.°]|no\.|#)[ \n]?)?([0-9]{1,4})(?-u:\b)");
    referring_words(text).filter_map(|(at, word)| {
        let is = |cue: Cue| cues_of_either_number(word).has(cue);
        let found = NUMBER.captures(&text[at + word.len()..])?;
        let (number, range) = (found[3].parse().ok()?, at..at + word.len() + found[0].len());
        // "In this game 3 pawns fell" and "the position 12. Nf3 reaches" name nothing.
        let is_name = word.starts_with(char::is_uppercase) || found.get(2).is_some();
        let reference = match word.len() {
            1.. if is(Cue::Page) && (word.len() > 3 || !found[1].is_empty()) => {
                Reference::Page(number)
            }
            _ if !is_name && !word.starts_with("diag") => return None,
            _ if is(Cue::Diagram) => Reference::Diagram(DiagramName::Diagram(number)),
            _ if is(Cue::Problem) => Reference::Diagram(DiagramName::Problem(number)),
            _ if is(Cue::Game) => Reference::Game(number),
            _ => return None,
        };
        Some((range, reference))
    })
}

/// The game that a heading starts by naming.
fn game_of(heading: &[Inline]) -> Option<Reference> {
    let text = plain_text_of(heading);
    Cue::Game.is(text.split(|sign: char| !sign.is_alphabetic()).next()?).then_some(())?;
    let (range, reference) = references_in(&text).next()?;
    (range.start == 0 && matches!(reference, Reference::Game(_))).then_some(reference)
}

/// The file and id of every place that a reference may mean.
#[derive(Debug, Default)]
pub(crate) struct ReferenceTargets {
    places: HashMap<Reference, Vec<(usize, String)>>,
    exercises: Exercises,
}

impl ReferenceTargets {
    pub(super) fn exercises(&self) -> &Exercises {
        &self.exercises
    }

    /// Takes the files of the book in order.
    pub(crate) fn add(&mut self, file: usize, blocks: &[Block]) {
        find_solutions(&mut self.exercises, file, blocks);
        let mut add = |reference, id: &str| {
            self.places.entry(reference).or_default().push((file, id.to_owned()))
        };
        for block in blocks {
            block.walk(&mut |block| {
                match block {
                    Block::Diagram(diagram) if diagram.position().is_some() => diagram
                        .names
                        .iter()
                        .for_each(|&name| add(Reference::Diagram(name), &diagram.id)),
                    Block::Heading(heading) => game_of(&heading.content)
                        .into_iter()
                        .for_each(|game| add(game, &heading.id)),
                    _ => {}
                }
                for inline in block.inlines() {
                    inline.walk(&mut |inline| {
                        if let Inline::PrintPage(page) = inline
                            && let Ok(number) = page.label.parse()
                        {
                            add(Reference::Page(number), &page.id);
                        }
                    });
                }
            });
        }
    }

    /// Forgets the diagrams that might have been exercises, if no solution has come for any.
    pub(crate) fn finish(mut self) -> Self {
        if self.exercises.starts.is_empty() {
            self.exercises = Exercises::default();
        }
        self
    }

    /// A book that counts anew in each file means the one in the same file.
    fn find(&self, reference: Reference, file: usize) -> Option<Target> {
        let all = self.places.get(&reference)?;
        let own = &all[all.partition_point(|(own, _)| *own < file)
            ..all.partition_point(|(own, _)| *own <= file)];
        match (own, &all[..]) {
            ([(_, id)], _) => Some(Target::Here(id.clone())),
            ([], [(other, id)]) => Some(Target::File(*other, id.clone())),
            _ => None,
        }
    }
}

pub(super) fn link(blocks: &mut [Block], targets: &ReferenceTargets, file: usize) {
    if targets.places.is_empty() {
        return;
    }
    walk_mut(blocks, &mut |block| {
        if let Block::Paragraph(_, content) = block
            && !is_label(content)
        {
            link_within(content, &|reference| targets.find(reference, file));
        }
    });
}

/// Whether a paragraph is only the name of the diagram beside it.
fn is_label(content: &[Inline]) -> bool {
    const LONGEST: usize = 48;
    content.len() <= 2 && text_length(content) < LONGEST && {
        let text = plain_text_of(content);
        let is_all = |(range, _): (std::ops::Range<usize>, _)| range.len() + 2 >= text.len();
        references_in(&text).next().is_some_and(is_all)
    }
}

fn link_within(content: &mut Vec<Inline>, find: &impl Fn(Reference) -> Option<Target>) {
    let mut has_reference = false;
    for inline in content.iter_mut() {
        match inline {
            Inline::Text(run) if DIGITS.is_any_in(run.text.as_str()) => {
                has_reference = has_reference || references_in(run.text.as_str()).next().is_some();
            }
            Inline::Styled(_, inner) => link_within(inner, find),
            Inline::Notated(notated) => link_within(&mut notated.content, find),
            _ => {}
        }
    }
    if !has_reference {
        return;
    }
    for inline in std::mem::take(content) {
        match inline {
            Inline::Text(run) => link_run(&run, find, content),
            other => content.push(other),
        }
    }
}

fn link_run(run: &Run, find: &impl Fn(Reference) -> Option<Target>, content: &mut Vec<Inline>) {
    let (text, mut done) = (run.text.excerpt(), 0);
    for (range, reference) in references_in(text.text) {
        let Some(target) = find(reference) else { continue };
        content.push(Inline::Text(run.with(text.slice(done..range.start))));
        done = range.end;
        content.push(Inline::Link(Box::new(Link {
            address: String::new(),
            is_by_name: false,
            target: Some(target),
            span: text.span(range.clone()),
            content: vec![Inline::Text(run.with(text.slice(range)))],
        })));
    }
    content.push(Inline::Text(run.with(text.skip(done))));
}
