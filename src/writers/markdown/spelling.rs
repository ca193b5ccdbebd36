//! Makes the text of a book such as a person would type it: with piece letters in its moves, and
//! with the numbers of its lists where Markdown has them.

use std::collections::HashSet;
use std::ops::Range;

use shakmaty::Role;

use crate::book::{Block, Flat, Flattening, Inline, Notated, Step, Token, plain_text};
use crate::chess::{Letters, figurine, is_private_symbol, role_index, white_figurine};
use crate::follow::GamesView;
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Container, List};
use crate::words::BOUNDARY;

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

/// What is to change in one paragraph, by offsets in its text.
#[derive(Default)]
struct Respelling {
    /// Where a letter can take the place of a figurine.
    men: HashSet<usize>,
    /// The space in `12. Nf3` at the start of a paragraph, with which it would be a list.
    list_space: Option<usize>,
    /// Where a move touches the number before it, as in `20♗d5`. With a letter, it must not.
    touch_numbers: Vec<usize>,
    /// How much of the text has been passed.
    passed: usize,
}

impl Speller<'_> {
    pub(crate) fn respell(&self, blocks: &mut Vec<Block>) {
        self.blocks(blocks, true);
    }

    /// `may_start_list` is whether Markdown would take a number at the start of a
    /// paragraph for a list.
    fn blocks(&self, blocks: &mut Vec<Block>, may_start_list: bool) {
        split_interrupted_paragraphs(blocks);
        for block in blocks {
            match block {
                Block::Paragraph(_, content) => self.text(content, may_start_list),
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
            let is_table =
                matches!(block, Block::Container(own) if matches!(**own, Container::Table(_)));
            for children in block.children_mut() {
                self.blocks(children, !is_table);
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

    fn text(&self, content: &mut Vec<Inline>, may_start_list: bool) {
        let mut moves = Respelling::default();
        if let [Inline::Notated(notated)] = &mut content[..] {
            moves = Respelling::of(notated, may_start_list);
            *content = std::mem::take(&mut notated.content);
        }
        self.inlines(content, &mut moves);
    }

    fn inlines(&self, content: &mut [Inline], moves: &mut Respelling) {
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
                    _ => self.inlines(children, &mut Respelling::default()),
                }
            }
        }
    }

    fn spelt(&self, text: &str, moves: &mut Respelling) -> String {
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
            let letter = letter_of(role, self.letters)
                .filter(|&letter| self.games.man_of(letter).is_none_or(|own| own == role));
            match letter {
                Some(letter) if moves.men.contains(&place) => {
                    if moves.touch_numbers.contains(&place) {
                        spelt.push(' ');
                    }
                    spelt.push(letter);
                }
                _ if is_private_symbol(sign) => spelt.push(white_figurine(role)),
                _ => spelt.push(sign),
            }
        }
        moves.passed += text.len();
        spelt
    }
}

impl Respelling {
    fn of(notated: &Notated, may_start_list: bool) -> Self {
        let flat = Flat::of(&notated.content);
        let (mut men, mut touch_numbers) = (HashSet::new(), Vec::new());
        for lexeme in notated.lexemes.iter().filter(|lexeme| lexeme.move_id().is_some()) {
            let Range { start, end } = lexeme.range();
            let (before, written) = (&flat.text[..start], &flat.text[start..end]);
            let touches_number = before.ends_with(|last: char| last.is_ascii_digit());
            if touches_number {
                touch_numbers.push(flat.shortenings.original(start));
            }
            // A figurine is a man wherever it stands.
            // A letter must be set apart, and have a square.
            let is_apart = before.chars().next_back().is_none_or(is_before_move);
            for (at, sign) in written.char_indices().filter(|(_, sign)| !sign.is_ascii()) {
                let has_square = written[at + sign.len_utf8()..].starts_with(
                    |next: char| matches!(next, 'a'..='h' | '1'..='8' | 'x' | ':' | '×'),
                );
                let is_promotion = written[..at].ends_with(['1', '8', '=']);
                if is_promotion || at == 0 && has_square && (is_apart || touches_number) {
                    men.insert(flat.shortenings.original(start + at));
                }
            }
        }
        let mut list_space = None;
        let first_shown = notated.content.iter().find(|inline| !inline.is_marker());
        if let [number, first, ..] = &notated.lexemes[..]
            && may_start_list
            && matches!(first_shown, Some(Inline::Text(_)))
            && let (Token::Number(count), Token::Move(_)) = (number.token, first.token)
            && flat.text[..first.range().start].trim_start() == format!("{count}. ")
            && flat.text[first.range()].starts_with(|sign: char| !sign.is_ascii_digit())
        {
            list_space = Some(flat.shortenings.original(first.range().start - 1));
        }
        Self { men, list_space, touch_numbers, passed: 0 }
    }
}

fn is_before_move(sign: char) -> bool {
    sign.is_whitespace() || sign == BOUNDARY || ".…([{,;".contains(sign)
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
    Some(Notated {
        content: notated.content.split_off(index),
        lexemes,
        later_move: notated.later_move,
    })
}
