//! The narrator, which hands each block to the part that knows its kind.

use std::sync::Arc;

use super::charting::Charter;
use super::exercise::SolutionPlacer;
use super::facts::{facts, listing, take_title};
use super::figure::figure;
use super::ids::FreshIds;
use super::inline::TextNarrator;
use super::labels::VariationLabels;
use super::line::{Cursor, LineNarrator};
use super::notation::NotationNarrator;
use super::options::NarrationOptions;
use super::players::ColourSigns;
use super::side_lines::SideLines;
use super::signposts::{signpost, unreadable};
use super::variation::VariationState;
use crate::book::{Block, Game, Inline, Line, Note, NoteLabel, Step};
use crate::chess::Outcome;
use crate::follow::GamesView;
use crate::script::{Aside, Figure, ScriptBlock, ScriptInline, script_text};
use crate::speech::{Speaker, sentence};
use crate::structure::{Container, GameListing, Grouping, Heading, ParagraphRole, Target};

/// Narrates the blocks of one file, or of one part of a file, in order.
pub(crate) struct Narrator<'a> {
    options: &'a NarrationOptions,
    speaker: &'a Speaker,
    notation: NotationNarrator<'a>,
    solutions: SolutionPlacer<'a>,
    colour_signs: ColourSigns<'a>,
    variations: VariationState,
    ids: FreshIds,
    /// The level of the last heading.
    depth: u8,
    charted_games: usize,
}

/// What a solution needs to know of its puzzle.
struct Puzzle {
    id: String,
    name: String,
}

impl<'a> Narrator<'a> {
    /// `title` is that of the file.
    pub(crate) fn new(options: &'a NarrationOptions, title: &'a str) -> Self {
        Self {
            options,
            speaker: &options.speaker,
            notation: NotationNarrator::new(options),
            solutions: SolutionPlacer::new(options, title),
            colour_signs: ColourSigns::new(&options.speaker),
            variations: VariationState::default(),
            ids: FreshIds::default(),
            depth: 1,
            charted_games: 0,
        }
    }

    /// Says what has become of the moves in the blocks that come next.
    pub(crate) fn set_games(&mut self, games: GamesView) {
        self.notation.set_games(games);
        self.variations.last_outer_move = None;
    }

    /// The solutions that have been kept for the back of the book since the last call.
    pub(crate) fn take_back_matter(&mut self) -> Vec<ScriptBlock> {
        self.solutions.take_back_matter()
    }

    /// Appends what `block` becomes to `script`.
    pub(crate) fn narrate(&mut self, block: Block, script: &mut Vec<ScriptBlock>) {
        let narrated = match block {
            Block::Heading(heading) => {
                let Heading { level, id, content } = *heading;
                self.depth = level;
                self.variations.labels = VariationLabels::default();
                ScriptBlock::Heading(Heading { level, id, content: self.speak(content) })
            }
            Block::Paragraph(role, content) => {
                let paragraph = self.paragraph(role, content);
                let start = script.len();
                script.push(paragraph);
                return self.set_variations_apart(script, start);
            }
            Block::Container(container) => match *container {
                Container::Group(grouping, inner) => return self.group(*grouping, inner, script),
                other => ScriptBlock::Container(other.map(|inner| self.narrate_all(inner))),
            },
            Block::Note(note) => self.note(*note),
            Block::Code(code) => ScriptBlock::Code(code),
            Block::Rule => ScriptBlock::Rule,
            Block::Diagram(diagram) => {
                let Some(figure) = figure(&self.notation, &mut self.ids, *diagram, None) else {
                    return;
                };
                ScriptBlock::Figure(Box::new(Figure { is_listed: true, ..figure }))
            }
            Block::GameTitle(title) => {
                self.colour_signs.expect_players(&title);
                let mut listing = GameListing::default();
                if let Some([white, black]) = title.players {
                    if !title.is_in_heading {
                        listing.after = format!(": {}", self.speaker.players(&white, &black));
                    }
                    listing.players = smallvec::smallvec![white.into(), black.into()];
                }
                ScriptBlock::Listing(Arc::new(listing))
            }
            Block::Game(game) => return self.game(*game, script),
            Block::Unreadable(source) => unreadable(self.speaker, source),
        };
        script.push(narrated);
    }

    fn paragraph(&mut self, role: ParagraphRole, content: Vec<Inline>) -> ScriptBlock {
        let mut content = self.speak(content);
        self.colour_signs.name_colours(&mut content);
        ScriptBlock::Paragraph(role, content)
    }

    fn group(&mut self, grouping: Grouping, inner: Vec<Block>, script: &mut Vec<ScriptBlock>) {
        match grouping {
            Grouping::Exercise { solution } => {
                script.append(&mut self.narrate_all(inner));
                script.push(self.solutions.link_to(solution));
            }
            Grouping::Solution(links) => {
                let solution = self.narrate_all(inner);
                self.solutions.solution_in_prose(solution, links, script);
            }
            Grouping::Bracketed => {
                let start = script.len();
                for block in inner {
                    match block {
                        Block::Paragraph(role, content) => {
                            script.push(self.paragraph(role, content))
                        }
                        other => self.narrate(other, script),
                    }
                }
                self.set_variations_apart(script, start);
            }
        }
    }

    fn narrate_all(&mut self, blocks: Vec<Block>) -> Vec<ScriptBlock> {
        let mut script = Vec::with_capacity(blocks.len());
        for block in blocks {
            self.narrate(block, &mut script);
        }
        script
    }

    fn note(&mut self, Note { label, blocks }: Note) -> ScriptBlock {
        let NoteLabel { number, is_linked_back, .. } = label;
        let words = &self.speaker.pack.book;
        let mut script = vec![ScriptBlock::Paragraph(
            ParagraphRole::Title,
            vec![ScriptInline::words(words.note.numbered(number))],
        )];
        script.append(&mut self.narrate_all(blocks));
        let back =
            ScriptInline::link(Target::NoteCall(number), ScriptInline::words(&words.back_to_text));
        if is_linked_back {
            script.push(signpost(back));
        }
        ScriptBlock::Aside(Aside::Note { number }, script)
    }

    fn game(&mut self, game: Game, blocks: &mut Vec<ScriptBlock>) {
        if self.options.with_fens
            && let Some(start) = &game.start
        {
            self.charted_games += 1;
            *self.notation.charter() = Some(Charter::new(self.charted_games, start));
        }
        let result = game.outcome.map(|outcome| sentence(self.speaker.outcome(outcome)));
        let is_lost = game.line.iter().any(|step| matches!(step, Step::Unplayed(_)));
        self.game_in_words(game, blocks);
        let chart =
            self.notation.charter().take().and_then(|charter| charter.finish(result, is_lost));
        blocks.extend(chart.map(|chart| ScriptBlock::Chart(Box::new(chart))));
    }

    fn game_in_words(&mut self, mut game: Game, blocks: &mut Vec<ScriptBlock>) {
        self.variations.labels = VariationLabels::default();
        let start = blocks.len();
        let mut puzzle = self.introduce(&mut game, blocks);
        let [leading, trailing] = facts(self.speaker, &game);
        blocks.extend(leading);

        let mut cursor = Cursor::at(game.start);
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
        let id = self.ids.next("solution");
        let target = Target::Here(puzzle.id);
        self.solutions.given_solution(id, self.depth, target, &puzzle.name, moves, blocks);
    }

    /// Adds the heading of a game in a collection, or the title of one in a chapter.
    fn introduce(&mut self, game: &mut Game, blocks: &mut Vec<ScriptBlock>) -> Puzzle {
        let words = &self.speaker.pack.game;
        let listing = game.number.map(|_| listing(self.speaker, game));
        let mut content = take_title(self.speaker, game).unwrap_or_default();
        let id = self.ids.next("game");
        let is_puzzle = game.solution.is_some();
        let number = match game.number {
            None if is_puzzle => self.solutions.number_puzzle(),
            number => number,
        };
        let says_number = number.filter(|_| content.is_empty() || is_puzzle);
        if let Some(number) = says_number {
            let kind = match game.line[..] {
                _ if is_puzzle => &words.puzzle,
                [Step::Diagram(_)] => &words.position,
                _ => &words.untitled,
            };
            let separator = if content.is_empty() { "" } else { ": " };
            content.insert(0, ScriptInline::words(kind.numbered(number) + separator));
        }
        let name = if is_puzzle { script_text(&content) } else { String::new() };
        if let Some(mut listing) = listing {
            if says_number.is_some() {
                listing.before.clear();
            }
            self.depth = 1;
            blocks.push(ScriptBlock::Heading(Heading { level: 1, id: id.clone(), content }));
            blocks.push(ScriptBlock::Listing(Arc::new(listing)));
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
                vec![ScriptInline::words(sentence(self.speaker.outcome(outcome)))],
            )
        });
        // The result belongs with the last move, and not behind a long description.
        let final_figure =
            blocks.pop_if(|last| result.is_some() && matches!(last, ScriptBlock::Figure(_)));
        blocks.extend([result, final_figure, facts].into_iter().flatten());
    }

    fn speak(&self, content: Vec<Inline>) -> Vec<ScriptInline> {
        TextNarrator::new(&self.notation).speak(content)
    }

    fn line(&mut self, steps: Line, cursor: &mut Cursor, blocks: &mut Vec<ScriptBlock>) {
        LineNarrator::new(&self.notation, &mut self.ids, &mut self.variations)
            .line(steps, cursor, blocks);
    }

    fn set_variations_apart(&mut self, script: &mut Vec<ScriptBlock>, start: usize) {
        SideLines::new(&self.notation, &mut self.ids, &mut self.variations)
            .set_variations_apart(script, start);
    }
}
