//! The page on which an author compares pictures with the positions read from them.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::edition::asset_bytes;
use super::svg;
use crate::book::Diagram;
use crate::error::{Error, Result};
use crate::source::Asset;
use crate::speech::Speaker;

struct Row<'a> {
    key: &'a str,
    /// Both are `data:` addresses, so that the page can be moved or sent on.
    picture: String,
    drawing: String,
    description: Vec<String>,
}

#[derive(Template)]
#[template(path = "review.html")]
struct Review<'a> {
    rows: Vec<Row<'a>>,
    language: &'a str,
}

/// `readings` has the key, the file and the position of each picture.
pub(crate) fn review_page(
    readings: &[(String, Asset, Diagram)],
    speaker: &Speaker,
) -> Result<String> {
    let address = |media_type: &str, bytes: &[u8]| {
        format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
    };
    let mut rows = Vec::new();
    for (key, asset, diagram) in readings {
        rows.push(Row {
            key,
            picture: address(asset.media_type.name(), &asset_bytes(asset)?),
            drawing: address(
                "image/svg+xml",
                svg::draw(diagram.position.board(), diagram.view, &[]).as_bytes(),
            ),
            description: speaker.describe(&diagram.position, diagram.view, &[]).lines(),
        });
    }
    Review { rows, language: speaker.language }.render().map_err(Error::internal)
}
