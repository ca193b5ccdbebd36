//! The page on which an author confirms or corrects the positions read from pictures.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;
use shakmaty::{Bitboard, Board, Color, Square};

use super::edition::asset_bytes;
use super::svg;
use crate::error::{Error, Result};
use crate::source::Asset;

const SCRIPT: &str = concat!(
    include_str!("../../templates/site/elements.js"),
    include_str!("../../templates/review/entries.js"),
    include_str!("../../templates/review/editor.js"),
    include_str!("../../templates/review/review.js"),
);

/// In the order of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReviewState {
    Unread,
    Read,
    Confirmed,
}

#[derive(Debug)]
pub(crate) struct ReviewedPicture {
    pub(crate) key: String,
    pub(crate) asset: Asset,
    pub(crate) state: ReviewState,
    /// Of an unread picture, the best guess.
    pub(crate) board: Board,
    pub(crate) view: Color,
    pub(crate) is_view_assumed: bool,
    pub(crate) doubts: Bitboard,
    /// Why it is unread.
    pub(crate) cause: String,
}

/// A stretch of `positions.toml`.
#[derive(Debug, Default, Serialize)]
pub(crate) struct FilePiece {
    pub(crate) text: String,
    /// The picture whose keys and values these are, with its caption and what goes between them.
    pub(crate) key: Option<String>,
    pub(crate) caption: Option<String>,
    pub(crate) separator: String,
}

#[derive(Template)]
#[template(path = "review/review.html")]
struct Review {
    data: String,
    script: &'static str,
}

/// The page holds its pictures and the present `positions.toml`, so that it can be sent on.
pub(crate) fn review_page(
    mut pictures: Vec<ReviewedPicture>,
    file: &[FilePiece],
) -> Result<String> {
    pictures.sort_by_key(|picture| picture.state);
    let describe = |picture: &ReviewedPicture| {
        let bytes = asset_bytes(&picture.asset).unwrap_or_default();
        json!({
            "key": picture.key,
            "address": format!("data:{};base64,{}", picture.asset.media_type.name(), BASE64_STANDARD.encode(bytes)),
            "state": picture.state,
            "men": Vec::from(Square::ALL.map(|square| picture.board.piece_at(square).map_or(String::new(), |man| man.char().into()))),
            "isFromBlack": picture.view.is_black(),
            "doubts": picture.doubts.into_iter().map(Square::to_usize).collect::<Vec<_>>(),
            "cause": picture.cause,
        })
    };
    let data = json!({ "pictures": pictures.iter().map(describe).collect::<Vec<_>>(), "file": file, "drawings": svg::drawings() });
    // No text of the author's may end the script.
    Review { data: data.to_string().replace('<', "\\u003c"), script: SCRIPT }
        .render()
        .map_err(Error::internal)
}
