//! Whether alt text tells a blind reader what a picture shows.

use std::sync::LazyLock;

use regex::Regex;

use crate::address::is_remote;
use crate::book::Picture;
use crate::pattern::pattern;
use crate::source::Asset;
use crate::vision;
use crate::words::{Cue, Cues, phrases_in, words as words_of};

/// Whether `alt` says nothing at all: a file name, "image", "Diagram 3".
pub(super) fn is_placeholder(alt: &str) -> bool {
    static FILE_NAME: LazyLock<Regex> = pattern!(r"(?i-u)\.(?:png|jpe?g|gif|webp|svg)$");
    let is_filler = |word: &str| {
        let cues = Cues::of(word);
        word.is_empty()
            || [Cue::Placeholder, Cue::Diagram, Cue::Number].iter().any(|&cue| cues.has(cue))
    };
    FILE_NAME.is_match(alt.trim())
        || alt.split(|symbol: char| !symbol.is_alphabetic()).all(is_filler)
}

/// Whether `alt` is worth keeping as a caption. The text may refer to "Diagram 3".
pub(super) fn is_caption(alt: &str) -> bool {
    !is_placeholder(alt)
        || alt.contains(' ') && alt.trim_end().ends_with(|last: char| last.is_ascii_digit())
}

/// Whether the alt text of a picture with no position is a real alternative.
pub(super) fn is_real(picture: &Picture) -> bool {
    static SQUARE: LazyLock<Regex> = pattern!(r"(?-u)[a-h][1-8]\b");
    /// Even the barest position has two kings and one more man.
    const FEWEST_SQUARES: usize = 3;

    let alt = &picture.alt;
    let words = alt.split_whitespace().count();
    if is_placeholder(alt) || picture.source.contains(&format!("{}.", alt.trim())) {
        return false;
    }
    if words > 2 * FEWEST_SQUARES
        && SQUARE.find_iter(alt).count() >= FEWEST_SQUARES
        && words_of(alt).any(|word| Cue::King.is(word.trim_end_matches('s')))
    {
        return true;
    }
    let names_a_board =
        |word: &str| Cue::Board.is(word) || Cue::Board.is(word.trim_end_matches('s'));
    if words_of(alt).any(names_a_board) || !phrases_in(alt).is_empty() {
        return false;
    }
    // What cannot be looked at might be a board, and for a board a title is not enough.
    let Some(asset) = picture.asset.as_ref().filter(|asset| asset.can_be_seen()) else {
        // A missing file has a diagnostic of its own.
        let is_missing =
            picture.asset.is_none() && !picture.source.is_empty() && !is_remote(&picture.source);
        return words > if is_missing { 3 } else { 5 };
    };
    let is_squarish =
        asset.size.is_none_or(|(width, height)| width.abs_diff(height) < width.max(height) / 5 + 1);
    (words > 1 || !is_squarish) && !shows_board(asset)
}

pub(in crate::passes) fn shows_board(asset: &Asset) -> bool {
    asset.as_seen().is_ok_and(|bytes| {
        vision::Bitmap::decode(&bytes).is_ok_and(|picture| vision::shows_board(&picture))
    })
}
