//! A game or a puzzle as a whole: its heading, its moves, its result and its solution.

use super::charting::Charter;
use super::labels::VariationLabels;
use super::line::Cursor;
use super::narrator::Narrator;
use crate::book::{Game, Line, Step};
use crate::chess::Outcome;
use crate::script::{ScriptBlock, ScriptInline, script_text};
use crate::speech::sentence;
use crate::structure::{Heading, ParagraphRole, Target};

/// What a solution needs to know of its puzzle.
struct Puzzle {
    id: String,
    name: String,
}

impl Narrator<'_> {
    pub(super) fn game(&mut self, game: Game, blocks: &mut Vec<ScriptBlock>) {
        if let Some(start) = game.start.as_ref().filter(|_| self.options.with_fens) {
            self.charted_games += 1;
            let charter = Charter::new(self.charted_games, start);
            self.charter.replace(Some(charter));
        }
        let result = game.outcome.map(|outcome| sentence(self.speaker.outcome(outcome)));
        let is_lost = game.line.iter().any(|step| matches!(step, Step::Unplayed(_)));
        self.game_in_words(game, blocks);
        let chart = self.charter.take().and_then(|charter| charter.finish(result, is_lost));
        blocks.extend(chart.map(|chart| ScriptBlock::Chart(Box::new(chart))));
    }

    fn game_in_words(&mut self, mut game: Game, blocks: &mut Vec<ScriptBlock>) {
        blocks.reserve(game.line.len() / 2 + 8);
        self.labels = VariationLabels::default();
        let start = blocks.len();
        let mut puzzle = self.introduce(&mut game, blocks);
        let [leading, trailing] = self.facts(&game);
        blocks.extend(leading);

        let mut cursor = Cursor { board: game.start, ..Cursor::default() };
        let Some(solution) = game.solution.map(|start| game.line.split_off(start)) else {
            return self.play_out(game.line, &mut cursor, game.outcome, trailing, blocks);
        };
        self.line(game.line, &mut cursor, blocks);
        for block in &mut blocks[start..] {
            let ScriptBlock::Figure(figure) = block else { continue };
            figure.is_exercise = true;
            if game.number.is_none() {
                figure.is_listed = true;
                puzzle.id.clone_from(&figure.id);
            }
        }
        let mut moves = Vec::new();
        self.play_out(solution, &mut cursor, game.outcome, trailing, &mut moves);
        self.given_solution(Target::Here(puzzle.id), &puzzle.name, moves, blocks);
    }

    /// Adds the heading of a game in a collection, or the title of one in a chapter.
    fn introduce(&mut self, game: &mut Game, blocks: &mut Vec<ScriptBlock>) -> Puzzle {
        let words = &self.speaker.pack.game;
        let listing = game.number.map(|_| self.listing(game));
        let (mut content, id) = (self.take_title(game).unwrap_or_default(), self.fresh_id("game"));
        let is_puzzle = game.solution.is_some();
        // Where there are no links, only its number leads to a solution at the back.
        let number = game.number.or_else(|| {
            self.puzzles += usize::from(is_puzzle);
            (is_puzzle && self.options.has_solutions_at_end).then_some(self.puzzles)
        });
        let says_number = number.filter(|_| content.is_empty() || is_puzzle);
        if let Some(number) = says_number {
            let kind = match game.line[..] {
                _ if is_puzzle => &words.puzzle,
                [Step::Diagram(_)] => &words.position,
                _ => &words.untitled,
            };
            let separator = if content.is_empty() { "" } else { ": " };
            content.insert(0, ScriptInline::Words(kind.numbered(number) + separator));
        }
        let name = if is_puzzle { script_text(&content) } else { String::new() };
        if let Some(mut listing) = listing {
            says_number.into_iter().for_each(|_| listing.before.clear());
            self.depth = 1;
            blocks.push(ScriptBlock::Heading(Heading { level: 1, id: id.clone(), content }));
            blocks.push(ScriptBlock::Listing(Box::new(listing)));
        } else if !content.is_empty() {
            blocks.push(ScriptBlock::Paragraph(ParagraphRole::Title, content));
        }
        Puzzle { id, name }
    }

    fn play_out(
        &mut self,
        moves: Line,
        cursor: &mut Cursor,
        outcome: Option<Outcome>,
        facts: Option<ScriptBlock>,
        blocks: &mut Vec<ScriptBlock>,
    ) {
        self.line(moves, cursor, blocks);
        let result = outcome.map(|outcome| {
            ScriptBlock::Paragraph(
                ParagraphRole::Result,
                vec![ScriptInline::Words(sentence(self.speaker.outcome(outcome)))],
            )
        });
        // The result belongs with the last move, and not behind a long description.
        let final_figure =
            blocks.pop_if(|last| result.is_some() && matches!(last, ScriptBlock::Figure(_)));
        blocks.extend([result, final_figure, facts].into_iter().flatten());
    }
}
