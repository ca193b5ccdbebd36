//! Cuts a book into the files of its manuscript.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::places::{LinkedPlaces, place_of};
use crate::book::{Block, Inline, plain_text};
use crate::document::RECOGNISED_FONT;
use crate::slug::file_stem;
use crate::structure::Run;

const LONGEST_NAME: usize = 40;

/// A chapter with more text than this is cut again at its own headings, down to this level.
const LONGEST_CHAPTER_BYTES: usize = 64 << 10;
const DEEPEST_CUT: u8 = 4;

/// A block of the book, with what comments are to say before it.
#[derive(Debug)]
pub(crate) struct RemarkedBlock {
    pub(crate) remarks: Vec<String>,
    pub(crate) block: Block,
}

/// One file of a manuscript.
#[derive(Debug)]
pub(crate) struct ChapterFile {
    /// The index of the input that it comes from.
    pub(crate) input: usize,
    pub(crate) name: String,
    /// Whether it starts with a heading below the top level.
    pub(crate) is_subchapter: bool,
    pub(super) blocks: Vec<RemarkedBlock>,
}

impl ChapterFile {
    /// Whether a machine has recognised some of its text,
    /// whose moves are then read with more doubt.
    pub(super) fn is_recognised(&self) -> bool {
        let mut is_recognised = false;
        for own in &self.blocks {
            each_inline(&own.block, |inline| {
                if let Inline::Text(Run { format: Some(format), .. }) = inline {
                    is_recognised |= format.font.as_deref() == Some(RECOGNISED_FONT);
                }
            });
        }
        is_recognised
    }
}

/// The chapters of the manuscripts in `inputs`, and where links lead. `others` has the file names
/// of those inputs that are not written as Markdown.
pub(crate) fn cut_into_chapters(
    inputs: BTreeMap<usize, Vec<RemarkedBlock>>,
    others: &BTreeMap<usize, String>,
) -> (Vec<ChapterFile>, LinkedPlaces) {
    // Where one title heads the whole book, its chapters are the headings under that.
    let titles = inputs.values().flatten().filter(|own| is_own_title(&own.block)).count();
    let mut chapters = Vec::new();
    for (input, blocks) in inputs {
        let mut own = Vec::new();
        for blocks in cut(blocks, 1, titles <= 1) {
            let level = blocks.iter().find_map(|own| level_of(&own.block));
            let is_subchapter = level.is_some_and(|level| level > 1);
            own.push(ChapterFile { input, name: String::new(), is_subchapter, blocks });
        }
        share_out_notes(&mut own);
        chapters.append(&mut own);
    }
    let digits = chapters.len().to_string().len().max(2);
    for (number, chapter) in (1..).zip(&mut chapters) {
        let heading = chapter.blocks.iter().find(|own| level_of(&own.block).is_some());
        let title = heading.map(|own| plain_text(own.block.inlines())).unwrap_or_default();
        let stem = file_stem(&title, LONGEST_NAME, "chapter");
        chapter.name = format!("{number:0digits$}-{stem}.md");
    }
    let mut places = linked_places(&chapters);
    places.extend(others.iter().map(|(&input, name)| ((input, String::new()), name.clone())));
    (chapters, places)
}

fn level_of(block: &Block) -> Option<u8> {
    if let Block::Heading(heading) = block { Some(heading.level) } else { None }
}

/// Whether it is a heading of the top level, and not one that the passes have made of a
/// file's name.
fn is_own_title(block: &Block) -> bool {
    level_of(block) == Some(1) && !matches!(block.inlines(), [Inline::Literal(_)])
}

/// Cuts at the headings of `level`. With `goes_deeper`, even short pieces are cut at the next.
fn cut(blocks: Vec<RemarkedBlock>, level: u8, goes_deeper: bool) -> Vec<Vec<RemarkedBlock>> {
    let mut chapters = Vec::new();
    for piece in cut_at_level(blocks, level) {
        if level < DEEPEST_CUT && (goes_deeper || text_bytes(&piece) > LONGEST_CHAPTER_BYTES) {
            chapters.append(&mut cut(piece, level + 1, false));
        } else if !piece.is_empty() {
            chapters.push(piece);
        }
    }
    chapters
}

fn cut_at_level(blocks: Vec<RemarkedBlock>, level: u8) -> Vec<Vec<RemarkedBlock>> {
    let (mut pieces, mut open) = (Vec::new(), Vec::<RemarkedBlock>::new());
    let is_text = |own: &RemarkedBlock| level_of(&own.block).is_none() && !own.block.is_marker();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(own) = blocks.next() {
        let is_game = blocks.peek().is_some_and(|next| matches!(next.block, Block::GameTitle(_)));
        let first_level = open.iter().find_map(|earlier| level_of(&earlier.block));
        let starts_piece = match level_of(&own.block) {
            Some(1) => true,
            // No heading of a file may rank above its first.
            Some(own) if first_level.is_some_and(|first| own < first) => true,
            // A game is no chapter, and a title that is printed as several headings stays together.
            Some(own) => own == level && !is_game && open.iter().any(is_text),
            None => false,
        };
        if starts_piece
            && let Some(last) = open.iter().rposition(|earlier| !earlier.block.is_marker())
        {
            // The number of the page on which a chapter starts belongs to that chapter.
            let next = open.split_off(last + 1);
            pieces.push(std::mem::replace(&mut open, next));
        }
        open.push(own);
    }
    pieces.push(open);
    pieces
}

fn text_bytes(blocks: &[RemarkedBlock]) -> usize {
    let mut bytes = 0;
    for own in blocks {
        each_inline(&own.block, |inline| bytes += inline.own_text().len());
    }
    bytes
}

/// A note counts only in its own file, so each goes to the end of every chapter that calls it.
fn share_out_notes(chapters: &mut [ChapterFile]) {
    let mut notes = BTreeMap::new();
    for (index, chapter) in chapters.iter_mut().enumerate() {
        let mut found = Vec::new();
        for own in &mut chapter.blocks {
            take_notes(&mut own.block, &mut found);
        }
        notes.extend(found.into_iter().map(|(number, note)| (number, (index, note))));
    }
    for (index, chapter) in chapters.iter_mut().enumerate() {
        let mut wanted = Vec::new();
        for own in &chapter.blocks {
            add_calls(&own.block, &mut wanted);
        }
        for (&number, (home, note)) in &notes {
            if *home == index && matches!(note, Block::Note(own) if !own.label.is_linked_back) {
                wanted.push(number);
            }
        }
        let mut numbers = BTreeSet::new();
        while let Some(number) = wanted.pop() {
            if let Some((_, note)) = notes.get(&number)
                && numbers.insert(number)
            {
                add_calls(note, &mut wanted);
            }
        }
        for (_, note) in numbers.iter().filter_map(|number| notes.get(number)) {
            chapter.blocks.push(RemarkedBlock { remarks: Vec::new(), block: note.clone() });
        }
    }
}

/// Takes out each note with its number, and leaves an empty paragraph in its place.
fn take_notes(block: &mut Block, notes: &mut Vec<(usize, Block)>) {
    for inner in block.children_mut().flatten() {
        take_notes(inner, notes);
    }
    if let Block::Note(note) = block {
        let number = note.label.number;
        notes.push((number, std::mem::replace(block, Block::prose(Vec::new()))));
    }
}

fn add_calls(block: &Block, numbers: &mut Vec<usize>) {
    each_inline(block, |inline| {
        if let Inline::NoteCall(label) = inline {
            numbers.push(label.number);
        }
    });
}

fn each_inline(block: &Block, mut visit: impl FnMut(&Inline)) {
    block.walk(&mut |block| {
        for inline in block.inlines() {
            inline.walk(&mut visit);
        }
    });
}

fn linked_places(chapters: &[ChapterFile]) -> LinkedPlaces {
    let (mut places, mut wanted) = (LinkedPlaces::new(), HashSet::new());
    for chapter in chapters {
        let mut ids = vec![String::new()];
        for RemarkedBlock { block, .. } in &chapter.blocks {
            block.walk(&mut |block| {
                if let Block::Heading(heading) = block {
                    ids.push(heading.id.clone());
                }
            });
            each_inline(block, |inline| match inline {
                Inline::Anchor(id) => ids.push(id.clone()),
                Inline::PrintPage(page) => ids.push(page.id.clone()),
                Inline::Link(link) => {
                    let target = link.target.as_ref();
                    wanted.extend(target.and_then(|target| place_of(target, chapter.input)));
                }
                _ => {}
            });
        }
        for id in ids {
            places.entry((chapter.input, id)).or_insert_with(|| chapter.name.clone());
        }
    }
    places.retain(|place, _| wanted.contains(place));
    places
}
