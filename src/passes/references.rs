//! Makes links of "Diagram 90", "Game No. 12" and "p. 37", where the book has just one such place.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use super::exercises::Exercises;
use super::solutions::find_solutions;
use crate::book::{Block, DiagramName, Inline, Link, plain_text, walk_mut};
use crate::pattern::pattern;
use crate::structure::{Run, Target};
use crate::words::Cue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Reference {
    Diagram(DiagramName),
    Game(u32),
    Page(u32),
}

/// Each reference in `text`, with its range.
fn references_in(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, Reference)> {
    static NUMBERED: LazyLock<Regex> = pattern!(
        r"([A-Za-zÀ-ÿ]+)(\.?)[ \n\xa0]?((?:N[OoRr]?[.°]|no\.|#)[ \n]?)?([0-9]{1,4})(?-u:\b)"
    );
    NUMBERED.find_iter(text).filter_map(|whole| {
        let word = whole.as_str().split(|sign: char| !sign.is_alphabetic()).next()?;
        let is = |cue: Cue| cue.is(word) || word.strip_suffix('s').is_some_and(|one| cue.is(one));
        // Most matches are moves, such as `Nf3`, and taking a match apart is slow.
        if ![Cue::Page, Cue::Diagram, Cue::Problem, Cue::Game].into_iter().any(is) {
            return None;
        }
        let found = NUMBERED.captures(whole.as_str())?;
        let (number, range) = (found[4].parse().ok()?, whole.range());
        // "In this game 3 pawns fell" and "the position 12. Nf3 reaches" name nothing.
        let is_name = word.starts_with(char::is_uppercase) || found.get(3).is_some();
        let reference = match word.len() {
            1.. if is(Cue::Page) && (word.len() > 3 || !found[2].is_empty()) => {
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
    let text = plain_text(heading);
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
    content.len() <= 2 && content.iter().all(|inline| inline.own_text().len() < 24) && {
        let text = plain_text(content);
        let is_all = |(range, _): (std::ops::Range<usize>, _)| range.len() + 2 >= text.len();
        references_in(&text).next().is_some_and(is_all)
    }
}

fn link_within(content: &mut Vec<Inline>, find: &impl Fn(Reference) -> Option<Target>) {
    for inline in std::mem::take(content) {
        match inline {
            Inline::Text(run) if run.text.as_str().bytes().any(|byte| byte.is_ascii_digit()) => {
                link_run(&run, find, content)
            }
            Inline::Styled(style, mut inner) => {
                link_within(&mut inner, find);
                content.push(Inline::Styled(style, inner));
            }
            Inline::Notated(mut notated) => {
                link_within(&mut notated.content, find);
                content.push(Inline::Notated(notated));
            }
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
