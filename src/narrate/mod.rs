//! Games, diagrams and notation become paragraphs, lists and figures: once, for every writer.

mod facts;
mod figure;
mod game;
mod notation;

use std::cell::Cell;
use std::sync::Arc;

use shakmaty::{CastlingMode, Chess, Move, Position as _};

use crate::book::{Block, GroupKind, Heading, Inline, Role, SpokenMove, Target};
use crate::chess::Position;
use crate::rotn::Dialect;
use crate::speech::{Played, Register, Speaker};

/// How a whole book is narrated.
#[derive(Debug, Clone)]
pub(crate) struct Manner {
    pub(crate) speaker: Speaker,
    pub(crate) dialect: Dialect,
    /// Whether moves and figures carry their FEN, for the explorable board.
    pub(crate) with_fens: bool,
}

/// Narrates the blocks of one file, or of one part of a collection, in order.
pub(crate) struct Narrator<'a> {
    manner: &'a Manner,
    speaker: &'a Speaker,
    /// The source's levels of the headings that are open, outermost first.
    outline: Vec<u8>,
    last_id: usize,
    /// The board after the last move and its FEN, from which the next move most likely starts.
    last_fen: Cell<Option<(Chess, Arc<str>)>>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(manner: &'a Manner) -> Self {
        Self {
            manner,
            speaker: &manner.speaker,
            outline: Vec::new(),
            last_id: 0,
            last_fen: Cell::new(None),
        }
    }

    pub(crate) fn narrate(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut narrated = Vec::with_capacity(blocks.len());
        for mut block in blocks {
            block.inlines_mut().into_iter().for_each(|content| self.speak(content));
            for children in block.children_mut() {
                match &mut children[..] {
                    [Block::Paragraph(_, content)] => self.speak(content),
                    _ => *children = self.narrate(std::mem::take(children)),
                }
            }
            match block {
                Block::Heading(heading) => narrated.push(self.heading(heading)),
                Block::Diagram(diagram) => narrated.push(self.figure(*diagram)),
                Block::Game(game) => self.game(*game, &mut narrated),
                Block::Group(mut group) => {
                    self.introduce(&group.kind, &mut group.blocks);
                    narrated.push(Block::Group(group));
                }
                block => narrated.push(block),
            }
        }
        narrated
    }

    /// Gives a heading the level of its depth, since a listener takes a skipped level for a gap.
    fn heading(&mut self, heading: Heading) -> Block {
        self.outline.retain(|&open| open < heading.level);
        self.outline.push(heading.level);
        Block::Heading(Heading { level: self.depth(), ..heading })
    }

    fn depth(&self) -> u8 {
        self.outline.len().min(6) as u8
    }

    fn introduce(&self, kind: &GroupKind, blocks: &mut Vec<Block>) {
        let pack = self.speaker.pack;
        match *kind {
            GroupKind::Unreadable => {
                blocks.insert(0, signpost(Inline::words(&pack.position.unreadable)))
            }
            GroupKind::NumberedNote { number, is_called } => {
                blocks.insert(
                    0,
                    Block::Paragraph(
                        Role::Title,
                        vec![Inline::Words(pack.book.note.numbered(number))],
                    ),
                );
                let back =
                    Inline::link(Target::NoteCall(number), Inline::words(&pack.book.back_to_text));
                blocks.extend(is_called.then(|| signpost(back)));
            }
            GroupKind::Quote | GroupKind::Variation | GroupKind::Note(_) => {}
        }
    }

    /// An id that no other in this part of the book has.
    fn fresh_id(&mut self, kind: &str) -> String {
        self.last_id += 1;
        format!("{kind}.{}", self.last_id)
    }

    /// A move that has been played on a board.
    fn played(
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
        SpokenMove { words, uci: Some(chosen.to_uci(mode)), fens: self.fens(before, after) }
    }

    fn fens(&self, before: &Chess, after: &Chess) -> Option<Box<[Arc<str>; 2]>> {
        if !self.manner.with_fens {
            return None;
        }
        let after_fen: Arc<str> = Position::fen_of(after).into();
        let last = self.last_fen.replace(Some((after.clone(), Arc::clone(&after_fen))));
        let is_same = |board: &Chess| {
            board == before
                && (board.halfmoves(), board.fullmoves())
                    == (before.halfmoves(), before.fullmoves())
        };
        let before_fen = last
            .filter(|(board, _)| is_same(board))
            .map_or_else(|| Position::fen_of(before).into(), |(_, fen)| fen);
        Some(Box::new([before_fen, after_fen]))
    }
}

fn signpost(inline: Inline) -> Block {
    Block::Paragraph(Role::Signpost, vec![inline])
}

fn unplayed(words: String) -> SpokenMove {
    SpokenMove { words, uci: None, fens: None }
}
