//! Tells a FEN or PGN from other text.

use std::sync::LazyLock;

use regex::Regex;

use super::fen::placement_length;
use crate::pattern::pattern;

/// The length of the FEN that starts `text`, with as many fields as follow. It may be wrapped.
pub(crate) fn fen_length(text: &str) -> Option<usize> {
    static FIELDS: LazyLock<Regex> = pattern!(
        &r"(?x) ^ /? GAP [wbWB] (?-u:\b) (?:
            GAP (?: [KQkqA-Ha-h]{1,4} | DASH ) GAP (?: [a-h][1-8] (?-u:\b) | DASH )
            (?: GAP [0-9]+ GAP [0-9]+ (?: \x20 \+[0-3]\+[0-3] )? (?-u:\b) | \x20 [0-9]+ $ )?
          | GAP (?: [KQkq]{1,4} (?-u:\b) | - $ )
        )?"
        .replace("GAP", r"(?: [\x20\t\xa0]+ | [\x20\t]* \n [\x20\t>]* )")
        .replace("DASH", "[-–—−]")
    );
    let placement = placement_length(text)?;
    Some(placement + FIELDS.find(&text[placement..]).map_or(0, |fields| fields.end()))
}

/// Whether `text` starts like PGN: with a tag, or with a numbered move after any comment.
pub(crate) fn looks_like_pgn(text: &str) -> bool {
    static START: LazyLock<Regex> = pattern!(concat!(
        // Any comments.
        r"(?-u)^[\s>]*(?:\{(?u:[^}])*\}\s*)*",
        // The start of a tag: `[Event "`.
        r#"(?:\[\w+\s+(?u:["“”„″])"#,
        // Or a numbered move: `1. e4`.
        r"|\d{1,3}\s*\.+\s*(?:[A-Za-z0][-\w]|(?u:[♔-♟])))",
    ));
    START.is_match(text)
}
