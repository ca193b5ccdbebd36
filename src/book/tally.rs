//! Counts of what a book holds, for its summary and for honest metadata.

use super::block::Block;
use super::diagram::{Diagram, Provenance};
use super::game::Step;
use super::inline::Inline;
use super::notation::Token;
use super::picture::Picture;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) diagrams: usize,
    /// Pictures with neither a position nor a text alternative.
    pub(crate) undescribed: usize,
    pub(crate) unreadable: usize,
    /// These two are diagrams that were read from pictures.
    pub(crate) unchecked: usize,
    pub(crate) confirmed: usize,
    /// These three are moves: on a board, without one, and left as they were written.
    pub(crate) played: usize,
    pub(crate) spoken: usize,
    pub(crate) raw: usize,
    pub(crate) animations: usize,
    /// Places where text could not be read, which U+FFFD marks.
    pub(crate) gaps: usize,
    /// Pages, drawings and the like that the source shows and the book lacks.
    pub(crate) losses: usize,
}

impl Tally {
    /// Whether the book's text says all that its source shows.
    pub(crate) fn is_text_complete(&self) -> bool {
        self.undescribed + self.unreadable + self.gaps + self.losses == 0
    }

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
                self.count_line(&game.line);
            }
            Block::Unreadable(_) => self.unreadable += 1,
            _ => {}
        }
        self.count_text(block.inlines());
    }

    fn count_line(&mut self, line: &[Step]) {
        for step in line {
            match step {
                Step::Move(_) => self.played += 1,
                Step::Unplayed(unplayed) if unplayed.written.is_some() => self.spoken += 1,
                Step::Unplayed(_) => self.raw += 1,
                Step::Comment(content) => self.count_text(content),
                Step::Diagram(diagram) => self.count_diagram(diagram),
                Step::Variation(line) => self.count_line(line),
                _ => {}
            }
        }
    }

    fn count_text(&mut self, content: &[Inline]) {
        for inline in content {
            inline.walk(&mut |inline| match inline {
                Inline::Text(run) => {
                    let text = run.text.as_str();
                    self.gaps +=
                        usize::from(!text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER));
                    self.raw += lookalike_moves(text.as_bytes());
                }
                Inline::Picture(picture) => {
                    self.undescribed += usize::from(!picture.has_alternative);
                    self.count_file(picture);
                }
                Inline::Notation(notation) => match &notation.token {
                    Token::Move(_, Some(ruling)) if ruling.meaning.is_ok() => self.played += 1,
                    Token::Move(..) => self.spoken += 1,
                    Token::Unread => self.raw += 1,
                    _ => {}
                },
                _ => {}
            });
        }
    }

    fn count_diagram(&mut self, diagram: &Diagram) {
        self.count_text(&diagram.title);
        self.confirmed += usize::from(diagram.provenance == Provenance::Confirmed);
        self.diagrams += 1;
        self.unchecked += usize::from(diagram.provenance.is_unchecked());
        diagram.picture.iter().for_each(|picture| self.count_file(picture));
    }

    fn count_file(&mut self, picture: &Picture) {
        self.animations += usize::from(picture.asset.as_ref().is_some_and(|asset| asset.may_move));
    }
}

/// How often a number and its dots come before a short word with a square in it, as in `12. Zf3`
/// or a misread `12. Rel`.
fn lookalike_moves(text: &[u8]) -> usize {
    let is_move = |&dot: &usize| {
        let after = &text[dot..text.len().min(dot + 12)];
        let start = after.iter().take_while(|byte| matches!(byte, b'.' | b' ')).count();
        let word = after[start..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        text[..dot].last().is_some_and(u8::is_ascii_digit)
            && word.windows(2).take(6).any(|pair| {
                matches!(pair, [b'a'..=b'h', b'1'..=b'8'])
                    || matches!(word, [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h', b'l'])
            })
    };
    memchr::memchr_iter(b'.', text).filter(is_move).count()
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
        self.losses += other.losses;
        self.confirmed += other.confirmed;
        self.played += other.played;
        self.spoken += other.spoken;
        self.raw += other.raw;
    }
}
