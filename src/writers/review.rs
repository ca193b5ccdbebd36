//! The page on which an author confirms or corrects the positions read from pictures.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;
use shakmaty::{Bitboard, Color, Square};

use super::edition::asset_bytes;
use super::markdown::{known_fields, mark_text};
use super::svg;
use crate::chess::{GivenPosition, Mark};
use crate::error::{Error, Result};
use crate::source::{Asset, digest};

const SCRIPT: &str = concat!(
    include_str!("../../templates/site/elements.js"),
    include_str!("../../templates/review/answers.js"),
    include_str!("../../templates/review/entries.js"),
    include_str!("../../templates/review/editor.js"),
    include_str!("../../templates/review/section.js"),
    include_str!("../../templates/review/saving.js"),
    include_str!("../../templates/review/review.js"),
);

/// In the order of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReviewState {
    Unread,
    Read,
    /// It was read earlier, and is written down with `checked = false`.
    Listed,
    /// The moves before it lead to what was read.
    Confirmed,
    /// `positions.toml` has the author's answer.
    Answered,
}

#[derive(Debug, Clone)]
pub(crate) struct ReviewedPicture {
    pub(crate) key: String,
    pub(crate) asset: Asset,
    pub(crate) state: ReviewState,
    /// Of an unread picture, the best guess.
    pub(crate) position: GivenPosition,
    pub(crate) view: Color,
    pub(crate) is_view_assumed: bool,
    pub(crate) marks: Vec<Mark>,
    /// Whether the reader is told that arrows or the like are drawn on it.
    pub(crate) is_drawn_on: bool,
    pub(crate) doubts: Bitboard,
    /// Why it is unread.
    pub(crate) cause: String,
    /// What it shows, if the author has said that it is no diagram.
    pub(crate) description: Option<String>,
    /// Its caption, and the text on either side of it.
    pub(crate) caption: String,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// A stretch of `positions.toml`: one field of an entry, or else text that is never changed.
#[derive(Debug, Default, Serialize)]
pub(crate) struct FilePiece {
    /// The picture whose field this is, and the field's name.
    pub(crate) key: Option<String>,
    pub(crate) name: String,
    /// All up to the value, with the line end or comma before the field.
    pub(crate) head: String,
    pub(crate) value: String,
    /// The comment on the rest of its line.
    pub(crate) tail: String,
    /// The value, if it is a string.
    pub(crate) text: Option<String>,
    /// What goes before another field of the same entry.
    pub(crate) separator: String,
}

/// What the page knows of the book, beyond its pictures.
pub(crate) struct ReviewBook<'a> {
    /// Where `positions.toml` belongs, and what it holds.
    pub(crate) path: String,
    pub(crate) file: &'a [FilePiece],
    /// What lets the page save through the server that shows it.
    pub(crate) secret: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "review/review.html")]
struct Review<'a> {
    book: &'a ReviewBook<'a>,
    data: String,
    script: &'static str,
}

/// The page holds its pictures and the present `positions.toml`, so that it can be sent on.
pub(crate) fn review_page(pictures: &[ReviewedPicture], book: &ReviewBook<'_>) -> Result<String> {
    let mut pictures = Vec::from_iter(pictures);
    pictures.sort_by_key(|picture| picture.state);
    let data = json!({
        "pictures": pictures.into_iter().map(picture_data).collect::<Vec<_>>(),
        "path": book.path,
        "file": book.file,
        "secret": book.secret,
        "drawings": svg::drawings(),
    });
    // No text of the author's may end the script.
    let data = data.to_string().replace('<', "\\u003c");
    Review { book, data, script: SCRIPT }.render().map_err(Error::internal)
}

fn picture_data(picture: &ReviewedPicture) -> serde_json::Value {
    let bytes = asset_bytes(&picture.asset).unwrap_or_default();
    let media_type = picture.asset.media_type.name();
    let man_on = |square| {
        picture.position.board().piece_at(square).map_or(String::new(), |man| man.char().into())
    };
    json!({
        "key": picture.key,
        "digest": digest(&bytes),
        "address": format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(&bytes)),
        "state": picture.state,
        "men": Vec::from(Square::ALL.map(man_on)),
        "fen": known_fields(&picture.position),
        "isFromBlack": picture.view.is_black(),
        "marks": picture.marks.iter().map(|&mark| mark_text(mark)).collect::<Vec<_>>(),
        "isDrawnOn": picture.is_drawn_on,
        "doubts": picture.doubts.into_iter().map(Square::to_usize).collect::<Vec<_>>(),
        "cause": picture.cause,
        "description": picture.description,
        "caption": picture.caption,
        "before": picture.before,
        "after": picture.after,
    })
}
