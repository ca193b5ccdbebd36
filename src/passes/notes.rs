//! Footnotes.

use std::collections::{HashMap, HashSet};

use super::manuscript::Manuscript;
use crate::book::{Block, Inline, walk_inlines_mut, walk_mut};

/// Numbers the notes in the order of their calls. Those of a typed text go to its end.
pub(super) fn number(manuscript: &mut Manuscript) {
    let blocks = &mut manuscript.blocks;
    let mut labels = HashSet::new();
    walk_mut(blocks, &mut |block| {
        if let Block::Note(note) = block {
            labels.insert(note.label.written.clone());
        }
    });
    let mut notes = Vec::new();
    if manuscript.is_typed && !labels.is_empty() {
        take_notes(blocks, &mut notes);
    }
    let first_note = blocks.len();
    blocks.append(&mut notes);
    let mut numbers: HashMap<String, usize> = HashMap::new();
    walk_inlines_mut(blocks, &mut |inline| {
        let Inline::NoteCall(label) = inline else { return };
        if !labels.contains(&label.written) {
            return *inline = Inline::literal(format!("[{}]", label.written));
        }
        let next = numbers.len() + 1;
        label.number = *numbers.entry(label.written.clone()).or_insert(next);
        label.is_linked_back = label.number == next;
    });
    if labels.is_empty() {
        return;
    }
    let mut last = numbers.len();
    walk_mut(blocks, &mut |block| {
        let Block::Note(note) = block else { return };
        let label = &mut note.label;
        let called = numbers.remove(&label.written);
        last += usize::from(called.is_none());
        label.number = called.unwrap_or(last);
        label.is_linked_back = called.is_some();
    });
    blocks[first_note..]
        .sort_by_key(|block| if let Block::Note(note) = block { note.label.number } else { 0 });
}

fn take_notes(blocks: &mut Vec<Block>, notes: &mut Vec<Block>) {
    blocks
        .iter_mut()
        .flat_map(Block::children_mut)
        .for_each(|children| take_notes(children, notes));
    notes.extend(blocks.extract_if(.., |block| matches!(block, Block::Note(_))));
}
