//! Gives each board a picture of its own, where one picture has several.

use std::collections::HashSet;

use crate::book::{Block, Inline, Picture, walk_mut};
use crate::vision::{Bitmap, board_areas};

/// Where the boards cover less of a picture, it may hold captions too, and so stays before them.
const NOTHING_ELSE: f64 = 0.75;

/// `keys` are those of the pictures that show more than one whole board.
pub(super) fn part_boards(blocks: &mut [Block], keys: &HashSet<String>) {
    walk_mut(blocks, &mut |block| {
        if let Block::Paragraph(_, content) = block {
            part_in(content, keys);
        }
    });
}

fn part_in(content: &mut Vec<Inline>, keys: &HashSet<String>) {
    for mut inline in std::mem::take(content) {
        if let Some(children) = inline.children_mut() {
            part_in(children, keys);
        }
        match &inline {
            Inline::Picture(picture)
                if keys.contains(&picture.key)
                    && let Some(parts) = parts_of(picture) =>
            {
                content.extend(parts.into_iter().map(|part| Inline::Picture(Box::new(part))));
            }
            _ => content.push(inline),
        }
    }
}

fn parts_of(picture: &Picture) -> Option<Vec<Picture>> {
    let asset = picture.asset.as_ref()?;
    let bitmap = Bitmap::decode(&asset.as_seen().ok()?).ok()?;
    let [width, height] = bitmap.size().map(f64::from);
    let (mut parts, mut covered) = (Vec::new(), 0.0);
    for area in board_areas(&bitmap) {
        let [left, top, right, bottom] = area.map(f64::from);
        covered += (right - left) * (bottom - top);
        let crop = [left / width, top / height, 1.0 - right / width, 1.0 - bottom / height];
        let (key, part) = asset.part(&picture.key, crop).ok()?;
        let (source, span) = (picture.source.clone(), picture.span);
        parts.push(Picture { source, key, span, asset: Some(part), ..Picture::default() });
    }
    if parts.len() < 2 {
        return None;
    }
    if covered < NOTHING_ELSE * width * height || !picture.alt.is_empty() {
        parts.insert(0, picture.clone());
    }
    Some(parts)
}
