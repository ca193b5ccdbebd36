//! Whether a run stands out as the main line does, or is a part of a sentence.

use super::events::Prominence;
use super::flat::Flat;
use super::run::{MoveRun, Scanned};
use super::words::{BOUNDARY, OBSTACLE, is_space};
use crate::passes::cues::{Cue, Cues};

/// What some text is, which decides whether its moves can be the main line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Paragraph,
    /// A list item or a table row, which may as well list alternatives.
    Listing,
    Heading,
    /// A caption, a footnote or a PGN comment.
    Remark,
}

pub(super) fn prominence(
    run: &MoveRun,
    flat: &Flat,
    setting: Setting,
    is_score: bool,
) -> Prominence {
    let is_bold = run.moves().next().is_some_and(|(_, first)| flat.is_bold(first.start));
    let leads_item =
        setting == Setting::Listing && flat.text[..run.span().start].chars().all(is_space);
    match (setting, run.start) {
        (Setting::Heading, Some(_)) if is_score => Prominence::Heading,
        (Setting::Remark | Setting::Heading, _) => Prominence::Aside,
        (Setting::Listing, None) if run.move_count <= 2 && !run.starts_black => Prominence::Aside,
        _ if is_score => Prominence::Alone,
        (_, Some(_)) if leads_item => Prominence::Alone,
        _ if is_bold && (run.start.is_some() || run.starts_black) => Prominence::Stressed,
        _ => Prominence::Aside,
    }
}

/// For each run outside brackets, whether its line or cell holds nothing but runs and brackets.
pub(super) fn scores(text: &str, found: &[Scanned], start: usize) -> Vec<Option<bool>> {
    let is_gap = |text: &str| {
        text.chars().all(|symbol| is_space(symbol) || ".,;*".contains(symbol) || symbol == OBSTACLE)
    };
    let mut scores = vec![None; found.len()];
    let (mut line, mut is_clean, mut depth): (Vec<usize>, bool, usize) = (Vec::new(), true, 0);

    let mut done = start;
    let ends = found.iter().map(Some).chain([None]);
    for (index, item) in ends.enumerate() {
        let span = item.map_or(text.len()..text.len(), Scanned::span);
        for (count, part) in text[done.min(span.start)..span.start]
            .split(BOUNDARY)
            .enumerate()
            .filter(|_| depth == 0)
        {
            if count > 0 {
                line.drain(..).for_each(|index| scores[index] = Some(is_clean));
                is_clean = true;
            }
            is_clean &= is_gap(part) || !line.is_empty() && is_ending(part);
        }
        done = span.end;
        match item {
            Some(Scanned::Run(_)) if depth == 0 => line.push(index),
            Some(Scanned::Open(_)) => depth += 1,
            Some(Scanned::Close(_)) => depth -= 1,
            _ => {}
        }
    }
    line.into_iter().for_each(|index| scores[index] = Some(is_clean));
    scores
}

/// "Resigns", "and White wins" and the like, which old scores give in the column of the move.
pub(super) fn is_ending(text: &str) -> bool {
    let words = || {
        text.split(|symbol: char| !symbol.is_alphabetic())
            .filter(|word| !word.is_empty())
            .map(Cues::of)
    };
    text.len() < 40
        && words().any(|cues| cues.has(Cue::Ending))
        && words().all(|cues| {
            cues.has(Cue::Ending)
                || cues.has(Cue::Joining)
                || cues.has(Cue::Article)
                || cues.side().is_some()
        })
}
