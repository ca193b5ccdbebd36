//! Counts of what a book holds, for its summary and for honest metadata.

use super::block::Block;
use super::diagram::Diagram;
use super::game::Step;
use super::inline::Inline;
use super::picture::Picture;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) diagrams: usize,
    /// Pictures with neither a position nor a text alternative.
    pub(crate) undescribed: usize,
    pub(crate) unreadable: usize,
    pub(crate) unchecked: usize,
    pub(crate) animations: usize,
    /// Places where text could not be read, which U+FFFD marks.
    pub(crate) gaps: usize,
}

impl Tally {
    pub(crate) fn count(&mut self, blocks: &[Block]) {
        for block in blocks {
            block.walk(&mut |block| self.count_one(block));
        }
    }

    fn count_one(&mut self, block: &Block) {
        match block {
            Block::Diagram(diagram) => self.count_diagram(diagram),
            Block::Game(game) => {
                self.games += usize::from(game.line.iter().any(Step::is_move));
                self.unreadable += game
                    .line
                    .iter()
                    .take_while(|step| !step.is_move())
                    .filter(|step| matches!(step, Step::Unreadable(_)))
                    .count();
                game.diagrams().into_iter().for_each(|diagram| self.count_diagram(diagram));
            }
            Block::Unreadable(_) => self.unreadable += 1,
            _ => {}
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| {
                if let Inline::Text(run) = inline {
                    self.gaps +=
                        usize::from(run.text.as_str().contains(char::REPLACEMENT_CHARACTER));
                }
                if let Inline::Picture(picture) = inline {
                    self.undescribed += usize::from(!picture.has_alternative);
                    self.count_file(picture);
                }
            });
        }
    }

    fn count_diagram(&mut self, diagram: &Diagram) {
        self.diagrams += 1;
        self.unchecked += usize::from(diagram.provenance.is_unchecked());
        diagram.picture.iter().for_each(|picture| self.count_file(picture));
    }

    fn count_file(&mut self, picture: &Picture) {
        self.animations += usize::from(picture.asset.as_ref().is_some_and(|asset| asset.may_move));
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.diagrams += other.diagrams;
        self.undescribed += other.undescribed;
        self.unreadable += other.unreadable;
        self.unchecked += other.unchecked;
        self.animations += other.animations;
        self.gaps += other.gaps;
    }
}
