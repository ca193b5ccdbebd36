//! The exercises of a book with their solutions, and the groups that their blocks become.
//!
//! A solution may be in another file than its exercise, and a long file is cut into sections. So
//! `solutions` only notes where each starts, and every section is then grouped by itself.

use std::collections::{BTreeMap, BTreeSet};

use crate::book::{Block, DiagramName, Inline};
use crate::span::Span;
use crate::structure::{Container, Grouping, SolutionLinks, Target};

/// Where a group starts in its file. A list and its first item start at the same text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GroupStart {
    Diagram(Span),
    Text(Span),
    Item(Span),
}

impl GroupStart {
    pub(super) fn of(block: &Block) -> Option<Self> {
        match block {
            Block::Diagram(diagram) if !diagram.at().is_nowhere() => {
                Some(Self::Diagram(diagram.at()))
            }
            _ => first_text(block).map(Self::Text),
        }
    }

    pub(super) fn of_item(blocks: &[Block]) -> Option<Self> {
        blocks.iter().find_map(first_text).map(Self::Item)
    }
}

fn first_text(block: &Block) -> Option<Span> {
    let mut first = None;
    block.walk(&mut |block| {
        for inline in block.inlines() {
            inline.walk(&mut |inline| {
                if let (None, Inline::Text(run)) = (first, inline)
                    && !run.text.span().is_nowhere()
                    && !inline.is_blank()
                {
                    first = Some(run.text.span().before());
                }
            });
        }
    });
    first
}

/// A diagram, which is an exercise if it turns out to have a solution.
#[derive(Debug)]
pub(super) struct Posed {
    pub(super) file: usize,
    pub(super) start: GroupStart,
    /// How many blocks it and its task are.
    pub(super) length: usize,
    pub(super) id: String,
    pub(super) names: Vec<DiagramName>,
    pub(super) label: Option<String>,
    pub(super) solved: Option<Solved>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Solved {
    pub(super) file: usize,
    /// How many blocks the solution is.
    pub(super) length: usize,
    pub(super) is_apart: bool,
}

#[derive(Debug, Default)]
pub(super) struct Exercises {
    /// Every diagram so far, in order.
    pub(super) posed: Vec<Posed>,
    /// The indexes of those that have each number in a name, and no solution yet.
    pub(super) unsolved: BTreeMap<u32, Vec<usize>>,
    /// The numbers of the problems that have a heading.
    pub(super) problems: BTreeSet<u32>,
    /// By the file and the start of each exercise and of each solution, the index of its diagram.
    pub(super) starts: BTreeMap<(usize, GroupStart), usize>,
}

/// Makes a group of each exercise and each solution among `blocks`.
pub(super) fn group(blocks: &mut Vec<Block>, exercises: &Exercises, file: usize) {
    if !exercises.starts.is_empty() {
        Grouper { exercises, file }.blocks(blocks, true);
    }
}

struct Grouper<'a> {
    exercises: &'a Exercises,
    file: usize,
}

impl Grouper<'_> {
    fn blocks(&self, blocks: &mut Vec<Block>, is_outermost: bool) {
        let mut rest = std::mem::take(blocks).into_iter();
        while let Some(mut block) = rest.next() {
            let start = GroupStart::of(&block)
                .filter(|start| is_outermost || matches!(start, GroupStart::Diagram(_)));
            let Some((index, posed, solved)) = self.find(start) else {
                self.inside(&mut block);
                blocks.push(block);
                continue;
            };
            let (grouping, length) = match &mut block {
                Block::Diagram(diagram) if start == Some(posed.start) => {
                    diagram.id.clone_from(&posed.id);
                    diagram.is_exercise = true;
                    if !solved.is_apart {
                        blocks.push(block);
                        continue;
                    }
                    let solution = self.target(solved.file, solution_id(index));
                    (Grouping::Exercise { solution }, posed.length)
                }
                _ => (self.solution(index, posed, solved), solved.length),
            };
            let mut members = vec![block];
            members.extend(rest.by_ref().take(length - 1));
            blocks.push(Block::group(grouping, members));
        }
    }

    fn inside(&self, block: &mut Block) {
        for inner in block.children_mut() {
            self.blocks(inner, false);
        }
        let Block::Container(container) = block else { return };
        let Container::List(list) = &mut **container else { return };
        for item in &mut list.items {
            if let Some((index, posed, solved)) = self.find(GroupStart::of_item(&item.blocks)) {
                let members = std::mem::take(&mut item.blocks);
                item.blocks.push(Block::group(self.solution(index, posed, solved), members));
            }
        }
    }

    fn find(&self, start: Option<GroupStart>) -> Option<(usize, &Posed, Solved)> {
        let index = *self.exercises.starts.get(&(self.file, start?))?;
        let posed = &self.exercises.posed[index];
        Some((index, posed, posed.solved?))
    }

    fn solution(&self, index: usize, posed: &Posed, solved: Solved) -> Grouping {
        Grouping::Solution(SolutionLinks {
            id: solution_id(index),
            exercise: self.target(posed.file, posed.id.clone()),
            name: posed.label.clone(),
            is_apart: solved.is_apart,
        })
    }

    fn target(&self, file: usize, id: String) -> Target {
        if file == self.file { Target::Here(id) } else { Target::File(file, id) }
    }
}

fn solution_id(index: usize) -> String {
    format!("answer.{}", index + 1)
}
