//! Exercises and their solutions, with links both ways.

use super::narrator::{Narrator, signpost};
use crate::book::Block;
use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::structure::{Heading, ParagraphRole, SolutionLinks, Target};

impl Narrator<'_> {
    /// An exercise in prose whose solution is somewhere else.
    pub(super) fn exercise(
        &mut self,
        blocks: Vec<Block>,
        solution: Target,
        script: &mut Vec<ScriptBlock>,
    ) {
        script.append(&mut self.narrate_all(blocks));
        script.push(link(solution, &self.speaker.pack.game.to_solution));
    }

    pub(super) fn solution_in_prose(
        &mut self,
        blocks: Vec<Block>,
        SolutionLinks { id, exercise, name, is_apart }: SolutionLinks,
        script: &mut Vec<ScriptBlock>,
    ) {
        let words = &self.speaker.pack.game;
        let mut solution = self.narrate_all(blocks);
        solution.push(link(exercise, &words.to_puzzle));
        let here = Target::Here(id.clone());
        if self.options.has_solutions_at_end {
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

    /// Puts the solution of a puzzle from PGN after it, or at the back.
    pub(super) fn given_solution(
        &mut self,
        puzzle: Target,
        name: &str,
        mut solution: Vec<ScriptBlock>,
        script: &mut Vec<ScriptBlock>,
    ) {
        let (words, id) = (&self.speaker.pack.game, self.fresh_id("solution"));
        script.push(link(Target::Here(id.clone()), &words.to_solution));
        solution.push(link(puzzle, &words.to_puzzle));
        if self.options.has_solutions_at_end {
            return self.put_at_back(id, name, solution);
        }
        solution.insert(0, heading((self.depth + 1).min(6), id, words.solution.clone()));
        script.push(ScriptBlock::Aside(Aside::Solution(None), solution));
    }

    fn put_at_back(&mut self, id: String, name: &str, solution: Vec<ScriptBlock>) {
        let words = &self.speaker.pack.game;
        if !std::mem::replace(&mut self.has_solutions_heading, true) {
            let text = words.solutions.with(self.title);
            self.solutions.push(heading(1, "all.solutions".into(), text));
        }
        self.solutions.push(heading(2, id, words.solution_to.with(name)));
        self.solutions.push(ScriptBlock::Aside(Aside::Solution(None), solution));
    }
}

fn link(target: Target, text: &str) -> ScriptBlock {
    signpost(ScriptInline::link(target, ScriptInline::words(text)))
}

fn title(content: Vec<ScriptInline>) -> ScriptBlock {
    ScriptBlock::Paragraph(ParagraphRole::Title, content)
}

fn heading(level: u8, id: String, text: String) -> ScriptBlock {
    ScriptBlock::Heading(Heading { level, id, content: vec![ScriptInline::Words(text)] })
}
