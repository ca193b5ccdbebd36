//! Headings and other places: their ids, and how they nest.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use super::manuscript::Manuscript;
use crate::book::{Block, DiagramName, Inline, plain_text_of, walk_mut};
use crate::pattern::pattern;
use crate::slug::slug;
use crate::structure::Heading;

pub(super) fn id_of(name: &str) -> String {
    let id = slug(&percent_encoding::percent_decode_str(name).decode_utf8_lossy());
    if id.starts_with(|first: char| first.is_ascii_alphabetic()) { id } else { format!("_{id}") }
}

/// Gives every heading and anchor an id of its own.
pub(super) fn assign_ids(manuscript: &mut Manuscript) {
    static EXPLICIT: LazyLock<Regex> = pattern!(r" *\{ *#([^ {}]+)[^{}]*\} *$");
    let Manuscript { blocks, ids, .. } = manuscript;
    let mut repeats: HashMap<String, usize> = HashMap::default();
    let mut claim = |name: &str| {
        let mut id = id_of(name);
        if ids.contains(&id) {
            let (length, count) = (id.len(), repeats.entry(id.clone()).or_default());
            while ids.contains(&id) {
                *count += 1;
                id.truncate(length);
                id.extend(["-", itoa::Buffer::new().format(*count)]);
            }
        }
        ids.insert(id.clone());
        id
    };
    walk_mut(blocks, &mut |block| {
        if let Block::Heading(heading) = block {
            if let Some(Inline::Text(last)) = heading.content.last_mut()
                && last.text.as_str().contains('{')
                && let Some(explicit) = EXPLICIT.captures(last.text.as_str())
            {
                heading.id = explicit[1].to_owned();
                *last = last.with(last.text.excerpt().slice(0..explicit.get_match().start()));
            }
            heading.id = if heading.id.is_empty() {
                claim(&plain_text_of(&heading.content))
            } else {
                claim(&heading.id)
            };
        }
        if let Block::Diagram(diagram) = block
            && let Some(name) = diagram.names.first()
        {
            let (DiagramName::Diagram(number)
            | DiagramName::Problem(number)
            | DiagramName::Number(number)) = name;
            // A full stop keeps it from taking the id of a heading.
            diagram.id = format!("named.{}", claim(&format!("board-{number}")));
        }
        for inline in block.inlines_mut().into_iter().flatten() {
            inline.walk_mut(&mut |inline| match inline {
                Inline::Anchor(name) => *name = claim(name),
                Inline::PrintPage(page) => page.id = claim(&format!("page-{}", page.label)),
                _ => {}
            });
        }
    });
}

/// Puts `title` before blocks that start with no heading of their own.
pub(crate) fn add_title(blocks: &mut Vec<Block>, title: &str) {
    let has_heading = |first: &Block| {
        matches!(first, Block::Heading(_))
            || matches!(first, Block::Game(game) if game.number.is_some())
    };
    if blocks.iter().find(|block| !block.is_marker()).is_some_and(|first| !has_heading(first)) {
        let heading =
            Heading { level: 1, id: "file.title".into(), content: vec![Inline::literal(title)] };
        blocks.insert(0, Block::Heading(Box::new(heading)));
    }
}

/// Gives each heading the level of its depth, since a listener takes a skipped level for a gap.
pub(super) fn nest_headings(blocks: &mut [Block]) {
    let mut open: Vec<u8> = Vec::new();
    walk_mut(blocks, &mut |block| {
        if let Block::Heading(heading) = block {
            open.retain(|&outer| outer < heading.level);
            open.push(heading.level);
            heading.level = open.len().min(6) as u8;
        }
    });
}
