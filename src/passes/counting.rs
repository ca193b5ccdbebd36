//! Counts what the blocks of a book hold, once all about them is known.

use crate::book::{Block, Diagram, Inline, Picture, Provenance, Step, Tally};
use crate::document::is_symbol;
use crate::follow::GamesView;

pub(crate) fn count(blocks: &[Block], games: &GamesView) -> Tally {
    let mut counter = Counter { tally: Tally::default(), games };
    for block in blocks {
        block.walk(&mut |block| counter.block(block));
    }
    counter.tally
}

struct Counter<'a> {
    tally: Tally,
    games: &'a GamesView,
}

impl Counter<'_> {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Diagram(diagram) => self.diagram(diagram),
            Block::Game(game) => {
                self.tally.games += usize::from(game.line.iter().any(Step::is_move));
                let set_up = game.line.iter().take_while(|step| !step.is_move());
                self.tally.unreadable +=
                    set_up.filter(|step| matches!(step, Step::Unreadable(_))).count();
                self.line(&game.line);
            }
            Block::GameTitle(_) => self.tally.games += 1,
            Block::Unreadable(_) => self.tally.unreadable += 1,
            _ => self.text(block.inlines()),
        }
    }

    fn line(&mut self, line: &[Step]) {
        for step in line {
            match step {
                Step::Move(_) => self.tally.played += 1,
                Step::Unplayed(unplayed) if unplayed.written.is_some() => self.tally.spoken += 1,
                Step::Unplayed(_) => self.tally.raw += 1,
                Step::Comment(content) => self.text(content),
                Step::Diagram(diagram) => self.diagram(diagram),
                Step::Variation(line) => self.line(line),
                _ => {}
            }
        }
    }

    fn text(&mut self, content: &[Inline]) {
        for inline in content {
            inline.walk(&mut |inline| self.inline(inline));
        }
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(run) => {
                let text = run.text.as_str();
                let is_gap = |symbol| {
                    symbol == char::REPLACEMENT_CHARACTER
                        || is_symbol(symbol) && self.games.man_of(symbol).is_none()
                };
                self.tally.gaps += usize::from(!text.is_ascii() && text.contains(is_gap));
            }
            Inline::Picture(picture) => {
                self.tally.undescribed += usize::from(!picture.has_alternative);
                self.file(picture);
            }
            Inline::Notated(notated) => {
                for id in notated.lexemes.iter().filter_map(|lexeme| lexeme.move_id()) {
                    match (self.games.ruling(id).objection, self.games.written(id)) {
                        (None, _) => self.tally.played += 1,
                        (Some(_), Some(_)) => self.tally.spoken += 1,
                        (Some(_), None) => self.tally.raw += 1,
                    }
                }
            }
            _ => {}
        }
    }

    fn diagram(&mut self, diagram: &Diagram) {
        self.text(&diagram.title);
        self.tally.diagrams += 1;
        self.tally.confirmed += usize::from(diagram.provenance == Provenance::Confirmed);
        self.tally.unchecked += usize::from(diagram.provenance.is_unchecked());
        if let Some(picture) = &diagram.picture {
            self.file(picture);
        }
    }

    fn file(&mut self, picture: &Picture) {
        self.tally.animations +=
            usize::from(picture.asset.as_ref().is_some_and(|asset| asset.may_move));
    }
}
