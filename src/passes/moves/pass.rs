//! The pass itself: lists a text's events, follows them, and hands out what is certain.

use super::conclusions::RulingAssigner;
use super::events::Event;
use super::flat::Flat;
use super::follower::Follower;
use super::names::NamedPositions;
use super::passage::EventList;
use super::prominence::Setting;
use super::run::{Scanned, Scanner};
use super::tree::NodeId;
use super::walk::EventWalker;
use crate::book::{self, Block, Game, Inline, Step};
use crate::chess::{Form, Ply, Written};
use crate::diagnostic::Finding;
use crate::games::{Conventions, Notation};
use crate::source::Text;

/// A text with this many descriptive moves names its squares and men that way too.
const DESCRIPTIVE_EVIDENCE: usize = 5;

/// What a section may know of the rest of the book.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BookView<'a> {
    pub(crate) named: &'a NamedPositions,
    /// The text just before it, if a game goes on from there.
    pub(crate) lead_in: &'a [Block],
}

fn scanner(conventions: Conventions, is_comment: bool) -> Scanner {
    Scanner {
        letters: conventions.letters,
        letters_are_fixed: conventions.notation != Notation::Auto,
        is_descriptive: conventions.notation == Notation::Descriptive,
        is_comment,
        black_column: None,
    }
}

/// Finds the notation in a manuscript, and plays the moves that are certain.
pub(in crate::passes) fn follow(
    blocks: &mut Vec<Block>,
    book: BookView<'_>,
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) {
    blocks.splice(..0, book.lead_in.iter().cloned());
    let mut scanner = scanner(conventions, false);
    scanner.is_descriptive |= is_descriptive(blocks);
    let mut list = EventWalker::list(blocks, scanner);
    let mut follower = Follower::new(book.named, list.slots, false);
    follower.follow(&list.events);
    let mut assigner = RulingAssigner::new(follower.finish());
    let (lead_in, own) = blocks.split_at_mut(book.lead_in.len());
    assigner.blocks(lead_in, &mut Vec::new());
    assigner.blocks(own, findings);
    blocks.drain(..book.lead_in.len());
    findings.append(&mut list.findings);
    book::walk_mut(blocks, &mut |block| {
        if let Block::Game(game) = block {
            follow_game(game, conventions);
        }
    });
}

/// The same for games or positions, and any preface before them.
pub(in crate::passes) fn follow_collection(
    blocks: &mut Vec<Block>,
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) {
    if let [Block::Game(game)] = &mut blocks[..] {
        return follow_game(game, conventions);
    }
    follow(
        blocks,
        BookView { named: &NamedPositions::default(), lead_in: &[] },
        conventions,
        findings,
    );
}

/// Whether the first numbered moves of a text come in the middle of a game.
pub(crate) fn continues_a_game(blocks: &[Block], conventions: Conventions) -> bool {
    /// A game that goes on does so soon.
    const PARAGRAPHS_ASKED: usize = 40;
    let scanner = scanner(conventions, false);
    let (mut asked, mut first) = (0, None);
    for block in blocks.iter().take(PARAGRAPHS_ASKED) {
        block.walk(&mut |block| {
            asked += 1;
            if first.is_some() || asked > PARAGRAPHS_ASKED {
                return;
            }
            let mut flat = Flat::default();
            flat.push(block.inlines());
            let start = |item| {
                if let Scanned::Run(run) = item {
                    Some(run.start.unwrap_or(Ply::default().next())).filter(|_| run.move_count > 0)
                } else {
                    None
                }
            };
            first = scanner.scan(&flat.text).into_iter().find_map(start);
        });
    }
    first.is_some_and(|ply| ply != Ply::default())
}

/// Each comment of a game starts from its place in the game.
fn follow_game(game: &mut Game, conventions: Conventions) {
    let conventions = Conventions { letters: game.letters, ..conventions };
    if game.is_record
        && let Some(Step::Diagram(diagram)) = game.line.first_mut()
        && let Some(caption) = &diagram.caption
    {
        diagram.title = vec![Text::new(caption, diagram.at()).into()];
        EventList::default().read(
            &mut [&mut diagram.title],
            scanner(conventions, false),
            Setting::Remark,
            None,
        );
        if diagram.title.iter().all(|inline| matches!(inline, Inline::Text(_))) {
            game.tags.insert(0, ("Title".to_owned(), caption.clone()));
        }
    }
    let (mut list, mut comments) = (EventList::default(), Vec::new());
    each_comment(&mut game.line, &mut |content| {
        list.read(&mut [content], scanner(conventions, true), Setting::Remark, None);
        comments.push(std::mem::take(&mut list.events));
    });
    if list.slots == 0 {
        return;
    }
    let named = NamedPositions::default();
    let mut follower = Follower::new(&named, list.slots, true);
    let root = game
        .start
        .clone()
        .map(|start| follower.scene.tree.add_root(start.clone(), Ply::of(&start), true));
    follow_comments(&game.line, root, &mut follower, &mut comments.into_iter());
    let mut assigner = RulingAssigner::new(follower.finish());
    each_comment(&mut game.line, &mut |content| assigner.inlines(content, &mut Vec::new()));
}

fn each_comment(line: &mut book::Line, visit: &mut impl FnMut(&mut Vec<Inline>)) {
    for step in line {
        match step {
            Step::Comment(content) => visit(content),
            Step::Variation(variation) => each_comment(variation, visit),
            _ => {}
        }
    }
}

fn follow_comments(
    line: &book::Line,
    mut node: Option<NodeId>,
    follower: &mut Follower<'_>,
    comments: &mut impl Iterator<Item = Vec<Event>>,
) {
    let mut branch = node;
    for step in line {
        let tree = &mut follower.scene.tree;
        match step {
            Step::Variation(variation) => follow_comments(variation, branch, follower, comments),
            Step::Comment(_) => {
                follower.resume_at(node);
                follower.follow(&comments.next().unwrap_or_default());
            }
            Step::Move(chosen) => {
                (branch, node) = (node, node.map(|node| tree.add_child(node, *chosen)))
            }
            Step::Pass => (branch, node) = (node, node.and_then(|node| tree.after_pass(node))),
            Step::Unplayed(_) => (branch, node) = (node, None),
            _ => {}
        }
    }
}

fn is_descriptive(blocks: &[Block]) -> bool {
    let mut texts = Vec::new();
    blocks.iter().for_each(|block| {
        block.walk(&mut |block| texts.extend(block.inlines().iter().map(Inline::own_text)))
    });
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
    texts.into_iter().flat_map(pawn_moves).nth(DESCRIPTIVE_EVIDENCE - 1).is_some()
}
