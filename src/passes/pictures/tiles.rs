//! Boards that old web pages make of 64 small pictures, one for each square.

use std::collections::HashMap;
use std::io::Cursor;

use image::imageops::{overlay, thumbnail};
use image::{ImageFormat, RgbaImage};

use crate::document::{
    DocBlock, DocInline, DocPicture, Document, Paragraph, doc_text, each_block_mut,
};
use crate::source::{Location, Resources, Sources};
use crate::span::Span;

const SQUARES: usize = 64;
/// In pixels.
const SQUARE_SIDE: u32 = 48;

/// Puts one picture in the place of each table or paragraph that holds 64 and no words.
pub(in crate::passes) fn join_tiled_boards(document: &mut Document, resources: &Resources) {
    let sources = &document.sources;
    each_block_mut(&mut document.blocks, &mut |block| {
        let mut tiles = Vec::new();
        if collect_tiles(block, &mut tiles)
            && tiles.len() == SQUARES
            && let Some(bytes) = joined(&tiles, sources, resources)
        {
            let span = tiles.iter().map(|tile| tile.span).reduce(Span::to).unwrap_or_default();
            let location = Some(Location::Data(bytes.into()));
            let picture =
                DocPicture { source: "data:".to_owned(), location, span, ..DocPicture::default() };
            let content = vec![DocInline::Picture(Box::new(picture))];
            *block = DocBlock::Paragraph(Paragraph { content, span: block.span(), is_html: true });
        }
    });
}

/// Returns whether `block` has nothing but pictures, and no more than a board has. Coordinates in
/// text would be lost from the picture, and with them the side from which it is seen.
fn collect_tiles<'a>(block: &'a DocBlock, tiles: &mut Vec<&'a DocPicture>) -> bool {
    if let Some(paragraph) = block.paragraph() {
        let before = tiles.len();
        for inline in &paragraph.content {
            inline.walk(&mut |inline| {
                if let DocInline::Picture(picture) = inline {
                    tiles.push(picture);
                }
            });
        }
        return tiles.len() > before
            && tiles.len() <= SQUARES
            && doc_text(&paragraph.content).is_empty();
    }
    block.children().flatten().all(|inner| collect_tiles(inner, tiles))
}

/// A PNG file of the whole board.
fn joined(tiles: &[&DocPicture], sources: &Sources, resources: &Resources) -> Option<Vec<u8>> {
    let mut squares: HashMap<&str, RgbaImage> = HashMap::new();
    let mut board = RgbaImage::new(8 * SQUARE_SIDE, 8 * SQUARE_SIDE);
    for (place, tile) in (0..).zip(tiles) {
        if !squares.contains_key(tile.source.as_str()) {
            let base = sources[tile.span.source()].location.as_ref();
            let location = resources.locate_picture(base, &tile.source, tile.is_by_name)?;
            let (_, asset) = resources.picture(location, tile.framing).ok()?;
            let square = image::load_from_memory(&asset.as_seen().ok()?).ok()?.into_rgba8();
            // A gallery of photographs is no board, and has more than its 26 kinds of square.
            if square.width() != square.height() || squares.len() >= SQUARES / 2 {
                return None;
            }
            squares.insert(&tile.source, thumbnail(&square, SQUARE_SIDE, SQUARE_SIDE));
        }
        let [column, row] = [place % 8, place / 8].map(|count| count * i64::from(SQUARE_SIDE));
        overlay(&mut board, &squares[tile.source.as_str()], column, row);
    }
    let mut file = Cursor::new(Vec::new());
    board.write_to(&mut file, ImageFormat::Png).ok()?;
    Some(file.into_inner())
}
