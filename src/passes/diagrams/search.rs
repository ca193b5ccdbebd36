//! Runs the recognisers over a text, and over a whole document.

mod additions;

use super::found::{Content, Found, Haystack};
use super::transcript::transcripts;
use super::{bare, men, text_board, wrapper};
use crate::chess::Letters;
use crate::document::Document;

/// Everything in the text that is a diagram or a game, in order and without overlaps.
pub(super) fn find(haystack: Haystack<'_>) -> Vec<Found> {
    let mut all = Vec::new();
    for recognise in [
        bare::descriptions,
        wrapper::find,
        bare::games,
        text_board::find,
        bare::rotn_blocks,
        bare::fens,
        bare::marks,
        men::find,
    ] {
        all.extend(recognise(haystack));
    }
    // The sort is stable, so of two that start together the earlier recogniser wins.
    all.sort_by_key(|found| found.range.start);
    let mut end = 0;
    all.retain(|found| {
        found.range.start >= end && {
            end = found.range.end;
            true
        }
    });
    all
}

/// Everything in a document that is a diagram or a game, sorted and without overlaps.
///
/// The decoded text is searched, joined across its runs. What a person typed is searched as typed
/// too, and first: Markdown takes the stars of a text board for emphasis, and the moves inside a
/// shortcode for a list.
pub(super) fn find_in_document(document: &Document, letters: Letters) -> Vec<Found> {
    let haystack = |source| Haystack { source, letters };
    let texts = transcripts(document);
    let decoded = texts.iter().map(|text| haystack(text.excerpt()));
    if !document.is_typed {
        let mut all: Vec<Found> = decoded.flat_map(find).collect();
        all.sort_by_key(|found| found.span);
        return additions::with_additions(all, document, &texts);
    }
    let mut all: Vec<Found> = document.sources.excerpts().map(haystack).flat_map(find).collect();
    let mut hidden = Vec::new();
    for mut fen in decoded.flat_map(bare::fens) {
        // Markup in the middle of it could not be replaced safely.
        if let Content::Block(block) = &mut fen.content {
            block
                .diagrams_mut()
                .into_iter()
                .flat_map(|diagram| &mut diagram.origins)
                .for_each(|origin| origin.is_plain = false);
        }
        let next = all.partition_point(|typed| typed.span.after() <= fen.span.before());
        match all.get_mut(next).filter(|typed| typed.span.overlaps(fen.span)) {
            Some(typed) if typed.span.end() < fen.span.end() => *typed = fen,
            Some(_) => {}
            None => hidden.push(fen),
        }
    }
    all.append(&mut hidden);
    all.sort_by_key(|found| found.span);
    all
}
