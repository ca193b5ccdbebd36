//! The narrator, and what it does with the blocks that hold no chess.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use shakmaty::{CastlingMode, Chess, Move, Position as _};

use super::charting::Charter;
use super::labels::VariationLabels;
use crate::book::{Block, Inline, MoveId, NoteLabel};
use crate::chess::GivenPosition;
use crate::follow::{GamesView, Replayer};
use crate::language::Direction;
use crate::rotn::Dialect;
use crate::script::{Aside, Figure, ScriptBlock, ScriptInline, SpokenMove};
use crate::speech::{Played, Register, Speaker};
use crate::structure::{Container, GameListing, Grouping, Heading, ParagraphRole, Target};

/// How a whole book is narrated.
#[derive(Debug, Clone)]
pub(crate) struct NarrationOptions {
    pub(crate) speaker: Speaker,
    /// `None` leaves ROTN out.
    pub(crate) dialect: Option<Dialect>,
    pub(crate) has_solutions_at_end: bool,
    /// Whether moves and figures carry their FEN, for the explorable board.
    pub(crate) with_fens: bool,
    /// The primary language of the book and its direction, which no passage need repeat.
    pub(crate) language: String,
    pub(crate) direction: Direction,
}

/// Narrates the blocks of one file, or of one part of a file, in order.
pub(crate) struct Narrator<'a> {
    pub(super) options: &'a NarrationOptions,
    pub(super) speaker: &'a Speaker,
    /// The level of the last heading.
    pub(super) depth: u8,
    last_id: usize,
    /// The title of the file, and how many puzzles with no number of their own it has had.
    pub(super) title: &'a str,
    pub(super) puzzles: usize,
    /// What is to go at the back of the book, until the caller takes it.
    pub(crate) solutions: Vec<ScriptBlock>,
    pub(super) has_solutions_heading: bool,
    pub(super) labels: VariationLabels,
    /// What has become of the moves in the prose that is being narrated.
    pub(super) games: GamesView,
    pub(super) replayer: RefCell<Replayer>,
    /// The move in prose that comes next.
    pub(super) next_token: Cell<MoveId>,
    /// The last move in prose that stood in no variation.
    pub(super) last_outer_move: Option<MoveId>,
    /// How many variations the text is in.
    pub(super) nesting: u32,
    /// The given game that is being narrated, if there is to be a board for it.
    pub(super) charter: RefCell<Option<Charter>>,
    pub(super) charted_games: usize,
    /// For how many more blocks "□" and "■" stand for the colours of a game's players.
    pub(super) player_lines: usize,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(options: &'a NarrationOptions, title: &'a str) -> Self {
        Self {
            options,
            speaker: &options.speaker,
            depth: 1,
            title,
            puzzles: 0,
            solutions: Vec::new(),
            has_solutions_heading: false,
            labels: VariationLabels::default(),
            last_id: 0,
            games: GamesView::default(),
            replayer: RefCell::default(),
            next_token: Cell::new(MoveId(0)),
            last_outer_move: None,
            nesting: 0,
            charter: RefCell::default(),
            charted_games: 0,
            player_lines: 0,
        }
    }

    pub(crate) fn set_games(&mut self, games: GamesView) {
        self.replayer = RefCell::new(Replayer::new(games.clone()));
        self.games = games;
        self.last_outer_move = None;
    }

    /// Appends what `block` becomes to `script`.
    pub(crate) fn narrate(&mut self, block: Block, script: &mut Vec<ScriptBlock>) {
        let narrated = match block {
            Block::Heading(heading) => {
                let Heading { level, id, content } = *heading;
                self.depth = level;
                self.labels = VariationLabels::default();
                ScriptBlock::Heading(Heading { level, id, content: self.speak(content) })
            }
            Block::Paragraph(role, content) => {
                let paragraph = self.paragraph(role, content);
                return self.set_variations_apart(vec![paragraph], script);
            }
            Block::Container(container) => match *container {
                Container::Group(grouping, inner) => return self.group(*grouping, inner, script),
                other => ScriptBlock::Container(other.map(|inner| self.narrate_all(inner))),
            },
            Block::Note(label, inner) => self.note(&label, inner),
            Block::Code(code) => ScriptBlock::Code(code),
            Block::Rule => ScriptBlock::Rule,
            Block::Diagram(diagram) => {
                let Some(figure) = self.figure(*diagram, None) else { return };
                ScriptBlock::Figure(Box::new(Figure { is_listed: true, ..figure }))
            }
            Block::GameTitle(title) => {
                self.expect_players(&title);
                let mut listing = GameListing::default();
                if let Some([white, black]) = title.players {
                    if !title.is_in_heading {
                        listing.after = format!(": {}", self.speaker.players(&white, &black));
                    }
                    listing.players = vec![white, black];
                }
                ScriptBlock::Listing(Box::new(listing))
            }
            Block::Game(game) => return self.game(*game, script),
            Block::Unreadable(source) => self.unreadable(source),
        };
        script.push(narrated);
    }

    fn paragraph(&mut self, role: ParagraphRole, content: Vec<Inline>) -> ScriptBlock {
        let mut content = self.speak(content);
        self.name_colours(&mut content);
        ScriptBlock::Paragraph(role, content)
    }

    fn group(&mut self, grouping: Grouping, inner: Vec<Block>, script: &mut Vec<ScriptBlock>) {
        match grouping {
            Grouping::Exercise { solution } => self.exercise(inner, solution, script),
            Grouping::Solution(links) => self.solution_in_prose(inner, links, script),
            Grouping::Bracketed => {
                let mut blocks = Vec::new();
                for block in inner {
                    match block {
                        Block::Paragraph(role, content) => {
                            blocks.push(self.paragraph(role, content))
                        }
                        other => self.narrate(other, &mut blocks),
                    }
                }
                self.set_variations_apart(blocks, script);
            }
        }
    }

    pub(super) fn narrate_all(&mut self, blocks: Vec<Block>) -> Vec<ScriptBlock> {
        let mut script = Vec::with_capacity(blocks.len());
        blocks.into_iter().for_each(|block| self.narrate(block, &mut script));
        script
    }

    fn note(
        &mut self,
        &NoteLabel { number, is_linked_back, .. }: &NoteLabel,
        inner: Vec<Block>,
    ) -> ScriptBlock {
        let words = &self.speaker.pack.book;
        let mut script = vec![ScriptBlock::Paragraph(
            ParagraphRole::Title,
            vec![ScriptInline::Words(words.note.numbered(number))],
        )];
        script.append(&mut self.narrate_all(inner));
        let back =
            ScriptInline::link(Target::NoteCall(number), ScriptInline::words(&words.back_to_text));
        script.extend(is_linked_back.then(|| signpost(back)));
        ScriptBlock::Aside(Aside::Note { number }, script)
    }

    pub(super) fn unreadable(&self, source: String) -> ScriptBlock {
        let words = &self.speaker.pack.position;
        let blocks = if source.is_empty() {
            vec![signpost(ScriptInline::words(&words.left_out))]
        } else {
            vec![signpost(ScriptInline::words(&words.unreadable)), ScriptBlock::Code(source)]
        };
        ScriptBlock::Aside(Aside::Unreadable, blocks)
    }

    /// An id that no other in this part of the book has.
    pub(super) fn fresh_id(&mut self, kind: &str) -> String {
        self.last_id += 1;
        format!("{kind}.{}", self.last_id)
    }

    /// A move that has been played on a board.
    pub(super) fn played(
        &self,
        before: &Chess,
        chosen: Move,
        after: &Chess,
        register: Register,
    ) -> SpokenMove {
        let played = Played::leading_to(after, before, chosen);
        let mut words = String::with_capacity(96);
        self.speaker.write_played(&mut words, played, register);
        let mode =
            if chosen.is_castle() { before.castles().mode() } else { CastlingMode::Standard };
        SpokenMove { uci: Some(chosen.to_uci(mode)), fen: self.fen(after), ..unplayed(words) }
    }

    pub(super) fn fen(&self, board: &Chess) -> Option<Arc<str>> {
        self.options.with_fens.then(|| GivenPosition::fen_of(board).into())
    }
}

pub(super) fn signpost(inline: ScriptInline) -> ScriptBlock {
    ScriptBlock::Paragraph(ParagraphRole::Signpost, vec![inline])
}

pub(super) fn unplayed(words: String) -> SpokenMove {
    SpokenMove { words, ..SpokenMove::default() }
}
