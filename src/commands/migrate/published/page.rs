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
        let blanks = old
            .iter()
            .map(|own| Edit { range: own.range.clone(), text: " ".repeat(own.range.len()) });
        let bare = Edit::applied(page, &Vec::from_iter(blanks));
        let tree = PageTree::of(&bare);
        let mut changes = PageChanges::default();
        let mut new: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        let mut altered = 0;
        for diagram in diagrams {
            let origins = own_origins(diagram, &old);
            let Some((first, last)) = origins.first().zip(origins.last()) else { continue };
            let whole = first.whole.start()..last.whole.end();
            let place = tree.place_after(&last.whole.range(), &whole);
            let own_rotn = origins.iter().find(|origin| origin.kind == OriginKind::Rotn);
            if let Some(block) = own_rotn {
                let edit =
                    self.stated_dialect.and_then(|dialect| translation(page, block, dialect));
                altered += usize::from(edit.is_some());
                changes.edits.extend(edit);
                if self.style.is_none() {
                    let hint = "replace it by hand, with the FEN from rotnbook convert --to fen";
                    changes.findings.push(left_alone(
                        block.span,
                        "its ROTN was not added by migrate",
                        hint,
                    ));
                }
            }
            let has_addition = additions_at(place, &old, &bare).next().is_some();
            for board in
                origins.iter().filter(|origin| self.may_hide && is_in_chess_font(origin, page))
            {
                for part in tree.parts_of(&board.span.range(), place) {
                    match self.style {
                        Some(_) => changes.edits.extend(hiding(page, part)),
                        None if has_addition => changes.edits.extend(showing(page, part)),
                        None => {}
                    }
                }
            }
            // What a person has changed is theirs, and nothing is put beside it.
            let is_taken_over = additions_at(place, &old, &bare).any(|own| own.is_changed);
            if let Some(style) = self.style.filter(|_| !is_taken_over) {
                new.entry(place).or_default().extend(style.addition(
                    diagram,
                    own_rotn.is_some(),
                    page,
                ));
            }
        }
        let kept = |own: &&Addition| {
            own.is_changed || self.style.is_some() && is_beside_changed(own, &old, &bare)
        };
        let removed = Vec::from_iter(old.iter().filter(|own| !kept(own)));
        let old_texts: HashSet<&str> = removed.iter().map(|own| &page[own.range.clone()]).collect();
        let renewed =
            new.values().flatten().filter(|text| !old_texts.contains(text.as_str())).count();
        changes.diagrams =
            altered + renewed.max(removed.len().abs_diff(new.values().flatten().count()));
        changes.edits.extend(
            removed.iter().map(|own| Edit { range: own.range.clone(), text: String::new() }),
        );
        changes.edits.extend(
            new.into_iter().map(|(at, texts)| Edit { range: at..at, text: texts.concat() }),
        );
        changes.edits = in_order(changes.edits);
        if Edit::applied(page, &changes.edits) == page {
            changes.edits.clear();
        }
        changes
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

/// A board that is drawn in plain letters is of use in braille, and so is a list of men such as
/// "White: Ke1".
pub(super) fn is_in_chess_font(origin: &Origin, page: &str) -> bool {
    let names_side = |word: &str| word.len() > 3 && Cues::of(word).side().is_some();
    let first_word =
        || page.get(origin.span.range())?.split(|sign: char| !sign.is_alphabetic()).next();
    origin.kind == OriginKind::TextBoard
        && !origin.is_plain
        && !first_word().is_some_and(names_side)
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
