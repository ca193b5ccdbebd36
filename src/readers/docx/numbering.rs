//! The numbers that Word works out for lists and headings. They often are those of the moves.

use std::collections::{HashMap, HashSet};

use super::xml::{Element, attribute, child, children, number, value};
use crate::structure::counted_label;

const LEVELS: usize = 9;

/// What Word shows before a paragraph.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ListLabel {
    Bullet,
    /// A number and a full stop, with the first label of a list that does not count in digits.
    Number(u32, Option<char>),
    /// Anything else, such as `2.1`, `B)`, `12...` or `Problem 3`.
    Text(String),
    /// Nothing: the paragraph goes on with the item before it.
    Blank,
}

#[derive(Debug, Default)]
pub(super) struct Numbering<'a> {
    lists: HashMap<u32, Element<'a>>,
    definitions: HashMap<u32, Element<'a>>,
    /// For each definition, the last number on each level.
    counts: HashMap<u32, [Option<u32>; LEVELS]>,
    /// Each list and level that has had a paragraph.
    started: HashSet<(u32, usize)>,
}

impl<'a> Numbering<'a> {
    pub(super) fn new(root: Element<'a>) -> Self {
        let by_id = |kind, id| {
            children(root, kind)
                .filter_map(|own| Some((attribute(own, id)?.parse().ok()?, own)))
                .collect()
        };
        Self {
            lists: by_id("num", "numId"),
            definitions: by_id("abstractNum", "abstractNumId"),
            ..Self::default()
        }
    }

    /// The level that a list gives to the paragraphs in some style.
    pub(super) fn level_of_style(&self, list_id: u32, style: &str) -> Option<u32> {
        let (_, definition) =
            self.definition(number(*self.lists.get(&list_id)?, "abstractNumId")?)?;
        let level = children(definition, "lvl").find(|own| value(*own, "pStyle") == Some(style))?;
        attribute(level, "ilvl")?.parse().ok()
    }

    /// Counts one more paragraph.
    pub(super) fn next(&mut self, list_id: u32, level: u32) -> Option<ListLabel> {
        let (list, level) = (*self.lists.get(&list_id)?, (level as usize).min(LEVELS - 1));
        let (id, definition) = self.definition(number(list, "abstractNumId")?)?;
        let at_level = |parent, kind, level: usize| {
            children(parent, kind)
                .find(|own| attribute(*own, "ilvl").and_then(|own| own.parse().ok()) == Some(level))
        };
        let format = |level| {
            at_level(list, "lvlOverride", level)
                .and_then(|own| child(own, "lvl"))
                .or_else(|| at_level(definition, "lvl", level))
        };
        let start = |level| format(level).and_then(|format| number(format, "start")).unwrap_or(1);
        let restart =
            at_level(list, "lvlOverride", level).and_then(|own| number(own, "startOverride"));
        // Only the first item of a list restarts the count.
        let is_first = restart.is_some() && self.started.insert((list_id, level));
        let restart = if is_first { restart } else { None };
        let counts = self.counts.entry(id).or_default();
        let count = restart
            .unwrap_or_else(|| counts[level].map_or(start(level), |last| last.saturating_add(1)));
        counts[level] = Some(count);
        for (deeper, count) in counts.iter_mut().enumerate().skip(level + 1) {
            // A level starts again after so many levels from the top, which may be none.
            let restarts_after = format(deeper).and_then(|format| number(format, "lvlRestart"));
            if restarts_after.is_none_or(|levels| level < levels as usize) {
                *count = None;
            }
        }

        let (kind, pattern) =
            (value(format(level)?, "numFmt"), value(format(level)?, "lvlText").unwrap_or_default());
        Some(match kind {
            _ if pattern.trim().is_empty() => ListLabel::Blank,
            Some("bullet") => ListLabel::Bullet,
            _ if pattern.trim() == format!("%{}.", level + 1) => {
                ListLabel::Number(count, counter(kind))
            }
            _ => ListLabel::Text((0..LEVELS).fold(pattern.to_owned(), |text, level| {
                let kind = format(level).and_then(|format| value(format, "numFmt"));
                let label =
                    counted_label(counts[level].unwrap_or_else(|| start(level)), counter(kind));
                text.replace(
                    &format!("%{}", level + 1),
                    if kind == Some("none") { "" } else { &label },
                )
            })),
        })
    }

    /// A definition may only name a list style, for which another one has the levels.
    fn definition(&self, id: u32) -> Option<(u32, Element<'a>)> {
        let own = *self.definitions.get(&id)?;
        let Some(style) = value(own, "numStyleLink") else { return Some((id, own)) };
        let linked =
            self.definitions.iter().filter(|(_, other)| value(**other, "styleLink") == Some(style));
        linked.map(|(&id, &other)| (id, other)).min_by_key(|(id, _)| *id)
    }
}

fn counter(kind: Option<&str>) -> Option<char> {
    match kind? {
        "lowerLetter" => Some('a'),
        "upperLetter" => Some('A'),
        "lowerRoman" => Some('i'),
        "upperRoman" => Some('I'),
        _ => None,
    }
}
