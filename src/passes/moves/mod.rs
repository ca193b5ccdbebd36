//! Moves in running text. One pass finds them and follows the game; a second hands out what the
//! whole text has made certain.

mod aside;
mod diagrams;
mod follower;
mod main_line;
mod rewrite;
mod scan;
mod signs;
mod tree;

use crate::book::{self, Block, Diagram, Game, Inline, Step, Token, mismatch};
use crate::chess::{Form, Ply, Written, side_name};
use crate::diagnostic::{Code, Finding, quoted};
use crate::games::{Conventions, Notation};
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Cell, Container, Item, List, Role};
use diagrams::Learnt;
use follower::{Follower, RunLine};
use rewrite::{Flat, Rewriter};
use scan::{BOUNDARY, MoveRun, Scanner};
use tree::NodeId;

/// A text with this many descriptive moves names its squares and men that way too.
const DESCRIPTIVE_EVIDENCE: usize = 5;

/// What some text is, which decides whether its moves can be the main line.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Setting {
    Paragraph,
    /// A list item or a table row, which may as well list alternatives.
    Listing,
    /// A heading, a caption, a footnote or a PGN comment.
    Remark,
}

struct Prose {
    scanner: Scanner,
    follower: Follower,
    /// The source offset of each move, by its slot.
    offsets: Vec<Span>,
    conventions: Conventions,
    /// Whether the last text ended with the moves of an aside.
    ends_with_aside: bool,
}

/// Finds the notation in a manuscript, and plays the moves that are certain.
pub(super) fn follow(blocks: &mut [Block], conventions: Conventions, findings: &mut Vec<Finding>) {
    let mut prose = Prose::new(conventions, false);
    prose.scanner.is_descriptive |= is_descriptive(blocks);
    prose.blocks(blocks, Setting::Paragraph);
    prose.follower.commit();

    let mut learnt = std::mem::take(&mut prose.follower.shown.learnt).into_iter();
    let mut slips = std::mem::take(&mut prose.follower.slips).into_iter().peekable();
    let mut slots = 0..;
    book::walk_mut(blocks, &mut |block| {
        if let Block::Diagram(diagram) = block {
            complete(diagram, learnt.next().unwrap_or_default(), findings);
        }
        each_move(block.inlines_mut().into_iter().flatten(), |notation| {
            let slot = slots.next().unwrap_or_default();
            prose.hand_out(slot, notation);
            if let Some(slip) = slips.next_if(|slip| slip.slot == slot) {
                let (side, number) = (side_name(slip.ply.side()), slip.ply.number());
                let message = format!(
                    "{} cannot be played as {side}'s move {number} of this line",
                    quoted(&notation.source)
                );
                let hint = "check this move and those before it; what is not certain is spoken without a board";
                findings.push(Finding::new(
                    prose.offsets[slot],
                    Code::UnresolvedMove,
                    message,
                    hint,
                ));
            }
        });
    });
}

/// The same for games or positions, and any preface before them.
pub(super) fn follow_collection(
    blocks: &mut [Block],
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) {
    for block in blocks
        .chunk_by_mut(|one, next| ![one, next].iter().any(|block| matches!(block, Block::Game(_))))
    {
        match block {
            [Block::Game(game)] => follow_game(game, conventions),
            preface => follow(preface, conventions, findings),
        }
    }
}

/// Each comment of a game starts from its place in the game.
fn follow_game(game: &mut Game, conventions: Conventions) {
    let conventions = Conventions { letters: game.letters, ..conventions };
    if game.is_record
        && let Some(Step::Diagram(diagram)) = game.line.first_mut()
        && let Some(caption) = &diagram.caption
    {
        diagram.title = vec![Text::new(caption, diagram.at()).into()];
        Prose::new(conventions, false).text(&mut [&mut diagram.title], Setting::Remark);
        if diagram.title.iter().all(|inline| matches!(inline, Inline::Text(_))) {
            game.tags.insert(0, ("Title".to_owned(), caption.clone()));
        }
    }
    if game.line.iter().any(|step| matches!(step, Step::Comment(_) | Step::Variation(_))) {
        let mut prose = Prose::new(conventions, true);
        prose.follower.start_is_doubtful = true;
        let root = game.start.clone().map(|start| prose.follower.plant(start));
        prose.comments(&mut game.line, root);
    }
}

impl Prose {
    fn new(conventions: Conventions, is_comment: bool) -> Self {
        let scanner = Scanner {
            letters: conventions.letters,
            letters_are_fixed: conventions.notation != Notation::Auto,
            is_descriptive: conventions.notation == Notation::Descriptive,
            is_comment,
        };
        Self {
            scanner,
            follower: Follower::default(),
            offsets: Vec::new(),
            conventions,
            ends_with_aside: false,
        }
    }

    fn hand_out(&mut self, slot: usize, notation: &mut book::NotationToken) {
        if let Token::Move(_, meaning) = &mut notation.token {
            *meaning = self.follower.meanings.get_mut(slot).and_then(Option::take);
        }
    }

    fn comments(&mut self, line: &mut book::Line, mut node: Option<NodeId>) {
        let mut branch = node;
        for step in line {
            match step {
                Step::Variation(variation) => self.comments(variation, branch),
                Step::Comment(content) => {
                    let mut slots = self.offsets.len()..;
                    self.follower.settle_on(Vec::from_iter(node));
                    self.text(&mut [content], Setting::Remark);
                    each_move(content.iter_mut(), |notation| {
                        self.hand_out(slots.next().unwrap_or_default(), notation)
                    });
                }
                _ if step.is_move() => {
                    (branch, node) =
                        (node, node.and_then(|node| self.follower.after_step(node, step)))
                }
                _ => {}
            }
        }
    }

    fn blocks(&mut self, blocks: &mut [Block], setting: Setting) {
        for block in blocks {
            match block {
                Block::Heading(heading) => {
                    // An opening book's headings are its main line.
                    let is_numbered =
                        heading.content.iter().find(|inline| !inline.is_marker()).is_some_and(
                            |first| !first.own_text().starts_with(char::is_alphabetic),
                        );
                    let text = if is_numbered {
                        book::plain_text(&heading.content)
                    } else {
                        String::new()
                    };
                    let is_line = self.scanner.run(&text, 0).is_some_and(|run| {
                        run.start.is_some() && scan::is_alone(&text, run.span())
                    });
                    if !is_line {
                        self.follower.heading();
                    }
                    self.text(
                        &mut [&mut heading.content],
                        if is_line { setting } else { Setting::Remark },
                    );
                }
                Block::Paragraph(role, content) => {
                    if self.text(&mut [content], setting) {
                        *role = Role::Score;
                    }
                }
                Block::Diagram(diagram) => {
                    if diagram.is_pending {
                        self.follower.mark(self.ends_with_aside)
                    } else {
                        self.follower.diagram(&diagram.position)
                    }
                    diagram.title = Vec::from_iter(
                        diagram
                            .caption
                            .as_ref()
                            .map(|caption| Text::new(caption, diagram.at()).into()),
                    );
                    self.text(&mut [&mut diagram.title], Setting::Remark);
                }
                Block::Game(game) => {
                    follow_game(game, self.conventions);
                    let root = game.start.clone().map(|start| self.follower.plant(start));
                    let mut moves = game.line.iter().filter(|step| step.is_move());
                    let end = root.and_then(|root| {
                        moves.try_fold(root, |node, step| self.follower.after_step(node, step))
                    });
                    self.follower.shown.boards.extend(
                        game.diagrams().iter().map(|diagram| diagram.position.board().clone()),
                    );
                    self.follower.heading();
                    self.follower.start_is_doubtful = false;
                    self.follower.settle_on(Vec::from_iter(end));
                }
                Block::Container(container) => match &mut **container {
                    Container::List(list) => {
                        self.number_items(list);
                        list.items
                            .iter_mut()
                            .for_each(|item| self.blocks(&mut item.blocks, setting.listed()));
                    }
                    Container::Table(table) => {
                        self.blocks(&mut table.caption, Setting::Remark);
                        table.rows.iter_mut().for_each(|row| self.row(row, setting.listed()))
                    }
                    other => other
                        .children_mut()
                        .into_iter()
                        .for_each(|inner| self.blocks(inner, setting)),
                },
                Block::Note(_, inner) => {
                    self.follower.heading();
                    self.blocks(inner, Setting::Remark);
                }
                Block::Code(_) | Block::Rule | Block::Unreadable(_) => {}
            }
        }
    }

    /// A run goes on from cell to cell, so a row of simple cells is one text.
    fn row(&mut self, row: &mut [Cell<Block>], setting: Setting) {
        if !row.iter().all(|cell| matches!(cell.blocks[..], [] | [Block::Paragraph(..)])) {
            return row.iter_mut().for_each(|cell| self.blocks(&mut cell.blocks, setting));
        }
        let mut cells: Vec<_> = row
            .iter_mut()
            .flat_map(|cell| &mut cell.blocks)
            .filter_map(Block::inlines_mut)
            .collect();
        self.text(&mut cells, setting);
    }

    /// Markdown takes the `12.` of `12. Nf3` for the mark of a list. This gives it back.
    fn number_items(&self, list: &mut List<Block>) {
        let starts_with_move = |item: &Item<Block>| {
            let mut flat = Flat::default();
            flat.text = format!("{}. ", item.number?);
            flat.push(item.blocks.first()?.inlines());
            let run = self.scanner.run(&flat.text, 0)?;
            let is_place = run.tokens.len() == 2
                && run.moves().all(|(written, _)| written.is_bare_square())
                && !flat.is_bold(run.span().end - 1);
            let is_subject =
                scan::word_after(&flat.text, run.span().end).starts_with(char::is_lowercase);
            Some(!is_place || !is_subject)
        };
        list.is_bare = list.counter.is_none()
            && list.items.iter().any(|item| starts_with_move(item) == Some(true));
        // Any other list whose items are all numbered 1 leaves the counting to Markdown.
        let is_counted = !list.is_bare && list.items.iter().all(|item| item.number == Some(1));
        for (count, item) in (1..).zip(&mut list.items) {
            item.number = if is_counted { Some(count) } else { item.number };
            let Some(number) = item.number.take_if(|_| list.is_bare) else { continue };
            let label = Text::new(format!("{number}. "), Span::NOWHERE).into();
            match item.blocks.first_mut() {
                Some(Block::Paragraph(_, content)) => content.insert(0, label),
                _ => item.blocks.insert(0, Block::prose(vec![label])),
            }
        }
    }

    /// Reads one paragraph, or the cells of one row. Returns whether it is nothing but moves.
    fn text(&mut self, cells: &mut [&mut Vec<Inline>], setting: Setting) -> bool {
        let mut flat = Flat::default();
        for (index, cell) in cells.iter().enumerate() {
            flat.text.extend((index > 0).then_some(BOUNDARY));
            flat.push(cell);
        }
        let runs = self.scanner.for_passage(&flat.text).runs(&flat.text);
        let scores =
            if self.scanner.is_comment { vec![false; runs.len()] } else { flat.scores(&runs) };
        self.ends_with_aside = false;
        let mut rewriter = Rewriter::default();
        let mut last_run = None;
        let has_moves = runs.iter().any(|run| run.move_count > 0);
        for (run, &is_score) in runs.into_iter().zip(&scores) {
            // In `10. Re1 and 11. Nd2`, the reply between the two is left open.
            let skips_reply =
                |next: Option<Ply>| next.is_none_or(|next| Some(next.next()) == run.start);
            let after_loose = last_run.is_some_and(|(end, next)| {
                skips_reply(next) && !flat.text[end..run.span().start].contains(['.', BOUNDARY])
            });
            self.follow_run(&run, &flat, is_score, setting, after_loose);
            if run.move_count > 0 && !is_score {
                let next =
                    run.start.filter(|_| !after_loose).map(|start| start.plus(run.move_count));
                last_run = Some((run.span().end, next));
            }
            rewriter.add(run, &flat.text, is_score && has_moves);
        }
        if !scores.is_empty() {
            for cell in cells {
                rewriter.rewrite(cell);
                rewriter.pass_boundary();
            }
        }
        if flat.has_picture {
            self.follower.picture();
        }
        has_moves && scores.iter().all(|&is_score| is_score)
    }

    /// `after_loose` says that the sentence has already passed over a move, or played one with no number.
    fn follow_run(
        &mut self,
        run: &MoveRun,
        flat: &Flat,
        is_score: bool,
        setting: Setting,
        after_loose: bool,
    ) {
        let Some((_, first)) = run.moves().next() else { return };
        let moves: Vec<Written> = run.moves().map(|(written, _)| written).collect();
        let line = RunLine {
            moves: &moves,
            first_slot: self.offsets.len(),
            start: run.start,
            starts_black: run.starts_black,
        };
        self.offsets.extend(run.moves().map(|(_, span)| flat.source_offset(span.start)));
        let stands_out = is_score
            || flat.is_bold(first.start)
            || setting == Setting::Listing && run.span().start == 0;
        let is_main = match (run.start, setting) {
            (_, Setting::Remark) => false,
            (Some(_), _) => stands_out,
            (None, Setting::Paragraph) => is_score || stands_out && run.starts_black,
            (None, Setting::Listing) => is_score && (moves.len() > 2 || run.starts_black),
        };
        if is_main {
            self.follower.main_line(&line);
        } else if after_loose {
            self.follower.skip(&line);
        } else {
            self.follower.aside(&line);
        }
        self.ends_with_aside = !is_main
            && run.start.is_some()
            && !flat.text[run.span().end..].contains(char::is_alphabetic);
    }
}

impl Setting {
    fn listed(self) -> Self {
        if self == Self::Remark { self } else { Self::Listing }
    }
}

impl Follower {
    fn plant(&mut self, board: shakmaty::Chess) -> NodeId {
        let ply = Ply::of(&board);
        self.tree.plant(board, ply)
    }

    /// The node after a move of a game, if it still has a board.
    fn after_step(&mut self, node: NodeId, step: &Step) -> Option<NodeId> {
        match step {
            Step::Move(chosen) => Some(self.tree.grow(node, *chosen)),
            _ => step.played_on(self.tree[node].board.clone()).map(|board| self.plant(board)),
        }
    }
}

fn each_move<'a>(
    inlines: impl Iterator<Item = &'a mut Inline>,
    mut visit: impl FnMut(&mut book::NotationToken),
) {
    for inline in inlines {
        inline.walk_mut(&mut |inline| match inline {
            Inline::Notation(notation) if matches!(notation.token, Token::Move(..)) => {
                visit(notation)
            }
            _ => {}
        });
    }
}

/// Gives a diagram what the moves around it have shown, without overruling its source.
fn complete(diagram: &mut Diagram, learnt: Learnt, findings: &mut Vec<Finding>) {
    let position = &mut diagram.position;
    match learnt {
        Learnt::Replayed(replayed)
            if diagram.is_pending || !position.turn_known || !position.castling_known =>
        {
            (*position, diagram.is_pending) = (replayed, false);
        }
        Learnt::Ply(ply) if !position.turn_known => {
            position.set_turn(ply.side());
            if ply.number() > 1 {
                position.set_number(ply.number());
            }
        }
        Learnt::NearMiss(replayed) => {
            findings.extend(mismatch(
                diagram.at(),
                "this diagram",
                &diagram.position,
                "the position after the moves before it",
                &replayed,
            ));
        }
        _ => {}
    }
}

fn is_descriptive(blocks: &[Block]) -> bool {
    let texts = blocks.iter().flat_map(Block::inlines).map(Inline::own_text);
    let is_descriptive_move = |text: &str| {
        matches!(
            Written::parse_descriptive(text),
            Some((Written { form: Form::Descriptive(_), .. }, _))
        )
    };
    let pawn_moves = |text| {
        memchr::memchr_iter(b'P', str::as_bytes(text))
            .filter(move |&at| is_descriptive_move(&text[at..]))
    };
    texts.flat_map(pawn_moves).nth(DESCRIPTIVE_EVIDENCE - 1).is_some()
}
