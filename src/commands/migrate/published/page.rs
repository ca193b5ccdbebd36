//! The changes to one page: each diagram gains its addition, or has it renewed.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::markup::AdditionStyle;
use super::tree::{BoardPart, PageTree};
use crate::book::{Diagram, Origin, OriginKind};
use crate::commands::migrate::plan::left_alone;
use crate::diagnostic::Finding;
use crate::rotn::{self, Addition, Dialect, additions_in};
use crate::source::Edit;
use crate::words::Cues;

const HIDDEN: &str = " aria-hidden=\"true\"";

pub(super) struct PageEditor<'a> {
    /// `None` on the way back, when additions are only taken away.
    pub(super) style: Option<&'a AdditionStyle<'a>>,
    /// The dialect that the publisher's own blocks are to get.
    pub(super) stated_dialect: Option<Dialect>,
    /// EPUB 2 has no attribute that hides text from a screen reader.
    pub(super) may_hide: bool,
}

#[derive(Default)]
pub(super) struct PageChanges {
    /// In order. There are none if the page stays as it is.
    pub(super) edits: Vec<Edit>,
    pub(super) diagrams: usize,
    pub(super) findings: Vec<Finding>,
}

impl PageEditor<'_> {
    pub(super) fn changes(&self, page: &str, diagrams: &[&Diagram]) -> PageChanges {
        let old = additions_in(page);
        // Places are found as if nothing had been added, so that every run finds the same ones.
        let blank =
            |own: &Addition| Edit { range: own.range.clone(), text: " ".repeat(own.range.len()) };
        let bare = Edit::applied(page, &Vec::from_iter(old.iter().map(blank)));
        let tree = PageTree::of(&bare);
        let mut changes = PageChanges::default();
        let mut new = NewAdditions::new();
        for diagram in diagrams {
            let origins = own_origins(diagram, &old);
            let Some((first, last)) = origins.first().zip(origins.last()) else { continue };
            let place =
                tree.place_after(&last.whole.range(), &(first.whole.start()..last.whole.end()));
            let own_rotn = origins.iter().find(|origin| origin.kind == OriginKind::Rotn);
            if let Some(block) = own_rotn {
                self.edit_own_rotn(page, block, &mut changes);
            }
            let has_addition = additions_at(place, &old, &bare).next().is_some();
            let boards =
                origins.iter().filter(|origin| self.may_hide && is_in_chess_font(origin, page));
            for part in boards.flat_map(|board| tree.parts_of(&board.span.range(), place)) {
                match self.style {
                    Some(_) => changes.edits.extend(hiding(page, part)),
                    None if has_addition => changes.edits.extend(showing(page, part)),
                    None => {}
                }
            }
            // What a person has changed is theirs, and nothing is put beside it.
            let is_taken_over = additions_at(place, &old, &bare).any(|own| own.is_changed);
            if !is_taken_over && let Some(style) = self.style {
                let addition = style.addition(diagram, own_rotn.is_some(), page);
                new.entry(place).or_default().extend(addition);
            }
        }
        let is_kept = |own: &Addition| {
            own.is_changed || self.style.is_some() && is_beside_changed(own, &old, &bare)
        };
        let outdated = old.iter().filter(|own| !is_kept(own)).map(|own| own.range.clone());
        changes.renew(page, outdated.collect(), new);
        changes.edits = in_order(changes.edits);
        if Edit::applied(page, &changes.edits) == page {
            changes.edits.clear();
        }
        changes
    }

    /// Deals with a block that the publisher has written.
    fn edit_own_rotn(&self, page: &str, block: &Origin, changes: &mut PageChanges) {
        if self.style.is_none() {
            let hint = "replace it by hand, with the FEN from rotnbook convert --to fen";
            changes.findings.push(left_alone(
                block.span,
                "its ROTN was not added by migrate",
                hint,
            ));
        } else if let Some(edit) =
            self.stated_dialect.and_then(|dialect| translation(page, block, dialect))
        {
            changes.edits.push(edit);
            changes.diagrams += 1;
        }
    }
}

/// The text of each addition, by the offset at which it goes.
type NewAdditions = BTreeMap<usize, Vec<String>>;

impl PageChanges {
    /// Takes out the `old` additions and puts in the `new`. One that is in both does not count.
    fn renew(&mut self, page: &str, old: Vec<Range<usize>>, new: NewAdditions) {
        let old_texts: HashSet<&str> = old.iter().map(|range| &page[range.clone()]).collect();
        let new_texts = Vec::from_iter(new.values().flatten());
        let differing = new_texts.iter().filter(|text| !old_texts.contains(text.as_str())).count();
        self.diagrams += differing.max(old.len().abs_diff(new_texts.len()));
        for range in old {
            self.edits.push(Edit { range, text: String::new() });
        }
        for (at, texts) in new {
            self.edits.push(Edit { range: at..at, text: texts.concat() });
        }
    }
}

/// Boards side by side share their rows, and so ask for the same edits.
fn in_order(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    edits.dedup_by(|later, earlier| later == earlier || later.range.start < earlier.range.end);
    edits
}

/// The places in the publisher's own text that give `diagram`, in order.
fn own_origins<'a>(diagram: &'a Diagram, additions: &[Addition]) -> Vec<&'a Origin> {
    let is_added = |origin: &Origin| {
        let next = additions.partition_point(|own| own.range.end <= origin.span.start());
        additions.get(next).is_some_and(|own| own.range.contains(&origin.span.start()))
    };
    let page = diagram.origins.last().map(|last| last.span.source());
    let is_own = |origin: &&Origin| Some(origin.span.source()) == page && !is_added(origin);
    let mut origins = Vec::from_iter(diagram.origins.iter().filter(is_own));
    origins.sort_by_key(|origin| origin.span);
    origins
}

/// The additions that follow `place`, with only space before and between them.
fn additions_at<'a>(
    place: usize,
    additions: &'a [Addition],
    bare: &str,
) -> impl Iterator<Item = &'a Addition> + use<'a> {
    let end = bare.len() - bare[place..].trim_ascii_start().len();
    let first = additions.partition_point(|own| own.range.start < place);
    additions[first..].iter().take_while(move |own| own.range.end <= end)
}

fn is_beside_changed(addition: &Addition, all: &[Addition], bare: &str) -> bool {
    let place = bare[..addition.range.start].trim_ascii_end().len();
    additions_at(place, all, bare).any(|own| own.is_changed)
}

/// A list of men such as "White: Ke1" is meant to be heard, and a board in plain letters is of use
/// in braille. No chess font has the `|` with which many of those are ruled.
pub(super) fn is_in_chess_font(origin: &Origin, page: &str) -> bool {
    const SHORTEST_SIDE_NAME: usize = 4;
    if origin.kind != OriginKind::TextBoard || origin.is_plain {
        return false;
    }
    let source = page.get(origin.span.range()).unwrap_or_default();
    let first_word = source.split(|sign: char| !sign.is_alphabetic()).next().unwrap_or_default();
    let is_list = first_word.len() >= SHORTEST_SIDE_NAME && Cues::of(first_word).side().is_some();
    !is_list && !source.contains('|')
}

fn hiding(page: &str, part: BoardPart) -> Option<Edit> {
    match part {
        BoardPart::Element(tag) if page[tag.clone()].contains("aria-hidden") => None,
        BoardPart::Element(tag) => {
            let at = tag.end - ">".len();
            Some(Edit { range: at..at, text: HIDDEN.into() })
        }
        BoardPart::Text(range) => {
            Some(Edit { text: format!("<span{HIDDEN}>{}</span>", &page[range.clone()]), range })
        }
    }
}

fn showing(page: &str, part: BoardPart) -> Option<Edit> {
    let BoardPart::Element(tag) = part else { return None };
    let kept = page[tag.clone()].strip_suffix('>')?.strip_suffix(HIDDEN)?;
    Some(Edit { range: tag.start + kept.len()..tag.end - ">".len(), text: String::new() })
}

fn translation(page: &str, block: &Origin, dialect: Dialect) -> Option<Edit> {
    let Range { start, end } = block.span.range();
    Some(Edit { text: rotn::translated(page.get(start..end)?, dialect)?, range: start..end })
}
