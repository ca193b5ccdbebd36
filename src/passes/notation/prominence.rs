//! Whether a run stands out as the main line does, or is a part of a sentence.

use smallvec::SmallVec;

use super::scanner::{Scanned, TokenRun};
use super::statements::ending_in;
use crate::chess::is_private_symbol;
use crate::follow::Prominence;
use crate::stand_ins::BOARD_SIGN;
use crate::words::{BOUNDARY, OBSTACLE, is_space};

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
    run: &TokenRun,
    text: &str,
    setting: Setting,
    is_score: bool,
) -> Prominence {
    let leads_item = setting == Setting::Listing && text[..run.span().start].chars().all(is_space);
    match (setting, run.start) {
        (Setting::Heading, Some(_)) if is_score => Prominence::Heading,
        (Setting::Remark | Setting::Heading, _) => Prominence::Remark,
        (Setting::Listing, None) if run.move_count <= 2 && !run.starts_black => {
            Prominence::InSentence
        }
        _ if is_score => Prominence::Alone,
        (_, Some(_)) if leads_item => Prominence::Alone,
        _ => Prominence::InSentence,
    }
}

/// For each run outside brackets, whether its line or cell holds nothing but runs and brackets.
pub(super) fn scores(text: &str, found: &[Scanned], start: usize) -> SmallVec<[Option<bool>; 16]> {
    // A sign of a chess font, such as the small board after `7. d4+ Kxd4`, makes no sentence.
    let is_sign = |own: char| {
        matches!(own, '.' | ',' | ';' | '*' | OBSTACLE | BOARD_SIGN) || is_private_symbol(own)
    };
    // Nor does the `N` of a novelty, or the `D` of a diagram.
    let is_gap = |text: &str| {
        let mut rest = text.chars().filter(|&symbol| !is_space(symbol) && !is_sign(symbol));
        matches!((rest.next(), rest.next()), (None | Some('N' | 'D'), None))
    };
    let mut scores = smallvec::smallvec![None; found.len()];
    if found.is_empty() {
        return scores;
    }
    let (mut line, mut is_clean, mut depth) = (SmallVec::<[usize; 8]>::new(), true, 0_usize);

    let mut done = start;
    let ends = found.iter().map(Some).chain([None]);
    for (index, item) in ends.enumerate() {
        let span = item.map_or(text.len()..text.len(), Scanned::span);
        let between = &text[done.min(span.start)..span.start];
        let parts = (depth == 0 && !between.is_empty()).then(|| between.split([BOUNDARY]));
        for (count, part) in parts.into_iter().flatten().enumerate() {
            if count > 0 {
                line.drain(..).for_each(|index| scores[index] = Some(is_clean));
                is_clean = true;
            }
            is_clean &= is_gap(part) || !line.is_empty() && ending_in(part).is_some();
        }
        done = span.end;
        match item {
            Some(Scanned::Run(_)) if depth == 0 => line.push(index),
            Some(Scanned::Open(_)) => depth += 1,
            // The moves before it are the end of a variation from an earlier paragraph.
            Some(Scanned::Close(_)) if depth == 0 => is_clean = false,
            Some(Scanned::Close(_)) => depth -= 1,
            _ => {}
        }
    }
    line.into_iter().for_each(|index| scores[index] = Some(is_clean));
    scores
}
