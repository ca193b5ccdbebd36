//! Makes the text of a book such as a person would type it: with piece letters in its moves, and
//! with the numbers of its lists where Markdown has them.

use std::ops::Range;

use shakmaty::Role;

use crate::book::{Block, Flat, Flattening, Inline, Notated, Step, Token, plain_text};
use crate::chess::{Letters, figurine, is_private_symbol, role_index, white_figurine};
use crate::follow::GamesView;
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Container, List};

/// The Latin letter of a man. A pawn has none, and nor have most men in Russian.
pub(super) fn letter_of(role: Role, letters: Letters) -> Option<char> {
    let has_letter = role != Role::Pawn && letters != Letters::Russian;
    has_letter.then(|| char::from(letters.alphabet()[role_index(role)]))
}

pub(crate) struct Speller<'a> {
    pub(crate) games: &'a GamesView,
    /// The letters that the text has already, or else those of its language.
    pub(crate) letters: Letters,
}

/// The moves of one paragraph, by their offsets in its text.
#[derive(Default)]
struct MoveRanges {
    ranges: Vec<Range<usize>>,
    /// The space in `12. Nf3` at the start of a paragraph, with which it would be a list.
    list_space: Option<usize>,
    /// How much of the text has been passed.
    passed: usize,
}

impl Speller<'_> {
    pub(crate) fn respell(&self, blocks: &mut Vec<Block>) {
        split_interrupted_paragraphs(blocks);
        for block in blocks {
            match block {
                Block::Paragraph(_, content) => self.text(content, true),
                Block::Heading(heading) => self.text(&mut heading.content, false),
                Block::Diagram(diagram) if !diagram.title.is_empty() => {
                    self.text(&mut diagram.title, false);
                    diagram.caption = Some(plain_text(&diagram.title));
                }
                Block::Game(game) => self.comments(&mut game.line),
                Block::Container(container) => {
                    if let Container::List(list) = &mut **container
                        && list.is_bare
                    {
                        self.take_back_numbers(list);
                    }
                }
                _ => {}
            }
            for children in block.children_mut() {
                self.respell(children);
            }
        }
    }

    fn comments(&self, line: &mut [Step]) {
        for step in line {
            match step {
                Step::Comment(content) => self.text(content, false),
                Step::Variation(inner) => self.comments(inner),
                _ => {}
            }
        }
    }

    /// In a list of moves, the passes have made the number of each item a part of its text.
    fn take_back_numbers(&self, list: &mut List<Block>) {
        for item in &mut list.items {
            let Some(Block::Paragraph(_, content)) = item.blocks.first_mut() else { continue };
            self.text(content, false);
            if let Some(Inline::Text(label)) = content.first()
                && label.text.span().is_nowhere()
                && let Ok(number) = label.text.as_str().trim_end_matches(['.', ' ']).parse()
            {
                item.number = Some(number);
                content.remove(0);
            }
        }
    }

    fn text(&self, content: &mut Vec<Inline>, is_paragraph: bool) {
        let mut moves = MoveRanges::default();
        if let [Inline::Notated(notated)] = &mut content[..] {
            moves = MoveRanges::of(notated, is_paragraph);
            *content = std::mem::take(&mut notated.content);
        }
        self.inlines(content, &mut moves);
    }

    fn inlines(&self, content: &mut [Inline], moves: &mut MoveRanges) {
        for inline in content {
            let flattening = Flattening::of(inline);
            if let Flattening::Sign(sign) = flattening {
                moves.passed += sign.len_utf8();
            }
            if let Inline::Text(run) = inline {
                run.text = Text::new(self.spelt(run.text.as_str(), moves), run.text.span());
            } else if let Some(children) = inline.children_mut() {
                match flattening {
                    Flattening::Text => self.inlines(children, moves),
                    _ => self.inlines(children, &mut MoveRanges::default()),
                }
            }
        }
    }

    fn spelt(&self, text: &str, moves: &mut MoveRanges) -> String {
        let mut spelt = String::with_capacity(text.len());
        for (at, sign) in text.char_indices() {
            let place = moves.passed + at;
            if moves.list_space == Some(place) {
                continue;
            }
            let solved = if is_private_symbol(sign) { self.games.man_of(sign) } else { None };
            let Some(role) = figurine(sign).or(solved) else {
                spelt.push(sign);
                continue;
            };
            // A letter would be lost in a word that it touches, and would be a word before a space.
            let is_apart = !spelt.ends_with(char::is_alphabetic)
                && (spelt.ends_with(['=', '1', '8'])
                    || !text[at + sign.len_utf8()..].starts_with(' '));
            let letter = letter_of(role, self.letters)
                .filter(|&letter| self.games.man_of(letter).is_none_or(|own| own == role));
            spelt.push(match letter {
                Some(letter) if is_apart && moves.has(place) => letter,
                _ if is_private_symbol(sign) => white_figurine(role),
                _ => sign,
            });
        }
        moves.passed += text.len();
        spelt
    }
}

impl MoveRanges {
    fn of(notated: &Notated, is_paragraph: bool) -> Self {
        let flat = Flat::of(&notated.content);
        let moves = notated.lexemes.iter().filter(|lexeme| lexeme.move_id().is_some());
        let original = |range: Range<usize>| flat.original(range.start)..flat.original(range.end);
        let ranges: Vec<_> = moves.map(|lexeme| original(lexeme.range())).collect();
        let mut list_space = None;
        let first_shown = notated.content.iter().find(|inline| !inline.is_marker());
        if let [number, first, ..] = &notated.lexemes[..]
            && is_paragraph
            && matches!(first_shown, Some(Inline::Text(_)))
            && let (Token::Number(count), Token::Move(_)) = (number.token, first.token)
            && flat.text[..first.range().start].trim_start() == format!("{count}. ")
            && flat.text[first.range()].starts_with(|sign: char| !sign.is_ascii_digit())
        {
            list_space = Some(flat.original(first.range().start - 1));
        }
        Self { ranges, list_space, passed: 0 }
    }

    fn has(&self, place: usize) -> bool {
        let next = self.ranges.partition_point(|range| range.end <= place);
        self.ranges.get(next).is_some_and(|range| range.contains(&place))
    }
}

/// A diagram that interrupts a paragraph has been put after it, though the later moves go on from
/// it. In a manuscript only its place can say so, so it goes back between the two halves.
fn split_interrupted_paragraphs(blocks: &mut Vec<Block>) {
    let mut index = 1;
    while index < blocks.len() {
        if let [Block::Paragraph(role, content), Block::Diagram(diagram)] =
            &mut blocks[index - 1..=index]
            && let [Inline::Notated(notated)] = &mut content[..]
            && let Some(rest) = split_at(notated, diagram.at())
        {
            let rest = Block::Paragraph(*role, vec![Inline::Notated(Box::new(rest))]);
            blocks.insert(index + 1, rest);
        }
        index += 1;
    }
}

/// Takes the text after `place` out of a paragraph, if that has any move.
fn split_at(notated: &mut Notated, place: Span) -> Option<Notated> {
    let is_later = |inline: &Inline| {
        let mut is_later = false;
        inline.walk(&mut |inline| {
            if let Inline::Text(run) = inline {
                is_later |= run.text.span().source() == place.source() && run.text.span() > place;
            }
        });
        is_later
    };
    let index = notated.content.iter().position(is_later).filter(|_| !place.is_nowhere())?;
    let cut = Flat::of(&notated.content[..index]).text.len();
    let first = notated.lexemes.partition_point(|lexeme| lexeme.range().end <= cut);
    let later = &notated.lexemes[first..];
    later.iter().find(|lexeme| lexeme.move_id().is_some())?;
    let lexemes = later.iter().map(|lexeme| lexeme.within(cut..usize::MAX)).collect();
    notated.lexemes = notated.lexemes[..first].into();
    Some(Notated { content: notated.content.split_off(index), lexemes })
}
