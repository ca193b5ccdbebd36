//! Exercises and their solutions, with links both ways.

use super::options::NarrationOptions;
use super::signposts::signpost;
use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::speech::Speaker;
use crate::structure::{Heading, ParagraphRole, SolutionLinks, Target};

/// Puts each solution after its exercise, or keeps it for the back of the book.
pub(super) struct SolutionPlacer<'a> {
    speaker: &'a Speaker,
    has_solutions_at_end: bool,
    /// The title of the file, and how many puzzles with no number of their own it has had.
    title: &'a str,
    puzzles: usize,
    /// What is to go at the back of the book, until it is taken.
    at_back: Vec<ScriptBlock>,
    has_solutions_heading: bool,
}

impl<'a> SolutionPlacer<'a> {
    pub(super) fn new(options: &'a NarrationOptions, title: &'a str) -> Self {
        Self {
            speaker: &options.speaker,
            has_solutions_at_end: options.has_solutions_at_end,
            title,
            puzzles: 0,
            at_back: Vec::new(),
            has_solutions_heading: false,
        }
    }

    pub(super) fn take_back_matter(&mut self) -> Vec<ScriptBlock> {
        std::mem::take(&mut self.at_back)
    }

    /// Counts a puzzle that has no number of its own. It gets one if its solution is at the back,
    /// because where there are no links, only that number leads there.
    pub(super) fn number_puzzle(&mut self) -> Option<usize> {
        self.puzzles += 1;
        self.has_solutions_at_end.then_some(self.puzzles)
    }

    /// The end of an exercise in prose whose solution is somewhere else.
    pub(super) fn link_to(&self, solution: Target) -> ScriptBlock {
        link(solution, &self.speaker.pack.game.to_solution)
    }

    pub(super) fn solution_in_prose(
        &mut self,
        mut solution: Vec<ScriptBlock>,
        SolutionLinks { id, exercise, name, is_apart }: SolutionLinks,
        script: &mut Vec<ScriptBlock>,
    ) {
        let words = &self.speaker.pack.game;
        solution.push(link(exercise, &words.to_puzzle));
        let here = Target::Here(id.clone());
        if self.has_solutions_at_end {
            let name = name.unwrap_or_else(|| {
                self.puzzles += 1;
                let name = words.puzzle.numbered(self.puzzles);
                // Where there are no links, only this number leads to the solution.
                script.push(title(vec![ScriptInline::words(&name)]));
                name
            });
            let text =
                if is_apart { words.solution_to.with(&name) } else { words.to_solution.clone() };
            script.push(link(here, &text));
            return self.put_at_back(id, &name, solution);
        }
        if !is_apart {
            script.push(link(here, &words.to_solution));
        }
        // A screen reader follows a link only to an element that has text.
        let anchor = ScriptInline::Anchor(id);
        match solution.first_mut() {
            Some(ScriptBlock::Paragraph(_, content)) => content.insert(0, anchor),
            _ => solution.insert(0, title(vec![anchor, ScriptInline::words(&words.solution)])),
        }
        script.push(ScriptBlock::Aside(Aside::Solution(name.filter(|_| is_apart)), solution));
    }

    /// Puts the solution of a puzzle from PGN after it, or at the back. `level` is that of the
    /// heading above the puzzle.
    pub(super) fn given_solution(
        &mut self,
        id: String,
        level: u8,
        puzzle: Target,
        name: &str,
        mut solution: Vec<ScriptBlock>,
        script: &mut Vec<ScriptBlock>,
    ) {
        let words = &self.speaker.pack.game;
        script.push(link(Target::Here(id.clone()), &words.to_solution));
        solution.push(link(puzzle, &words.to_puzzle));
        if self.has_solutions_at_end {
            return self.put_at_back(id, name, solution);
        }
        solution.insert(0, heading((level + 1).min(6), id, words.solution.clone()));
        script.push(ScriptBlock::Aside(Aside::Solution(None), solution));
    }

    fn put_at_back(&mut self, id: String, name: &str, solution: Vec<ScriptBlock>) {
        let words = &self.speaker.pack.game;
        if !self.has_solutions_heading {
            self.has_solutions_heading = true;
            let text = words.solutions.with(self.title);
            self.at_back.push(heading(1, "all.solutions".into(), text));
        }
        self.at_back.push(heading(2, id, words.solution_to.with(name)));
        self.at_back.push(ScriptBlock::Aside(Aside::Solution(None), solution));
    }
}

fn link(target: Target, text: &str) -> ScriptBlock {
    signpost(ScriptInline::link(target, ScriptInline::words(text)))
}

fn title(content: Vec<ScriptInline>) -> ScriptBlock {
    ScriptBlock::Paragraph(ParagraphRole::Title, content)
}

fn heading(level: u8, id: String, text: String) -> ScriptBlock {
    ScriptBlock::Heading(Heading { level, id, content: vec![ScriptInline::words(text)] })
}
