//! Small pictures that stand for the men in moves, as in `2.<img src="knight.png">f3`.
//!
//! Each becomes the man that its alt text names, or else a symbol for the follower to solve. Left
//! as a picture, it would make a pawn's move of `f3`.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::pictures::shows_board;
use crate::chess::{figurine, white_figurine};
use crate::document::{
    DocInline, DocPicture, Document, each_block_mut, each_content_mut, symbol_like,
};
use crate::pattern::pattern;
use crate::source::{Resources, Sources, Text};
use crate::span::Span;
use crate::stand_ins::OBJECT;
use crate::vision::{Bitmap, Network, sure_man};
use crate::words::{Cues, words};

pub(super) fn replace_with_symbols(document: &mut Document, resources: &Resources) {
    let mut in_moves: BTreeSet<Span> = BTreeSet::new();
    each_block_mut(&mut document.blocks, &mut |block| {
        if let Some(paragraph) = block.paragraph() {
            for span in pictures_in_moves(&paragraph.content) {
                in_moves.insert(span);
            }
        }
    });
    if in_moves.is_empty() {
        return;
    }
    // Once a picture is known for a man, it is that in "the ♘ is strong" too.
    let mut men: HashMap<String, Option<char>> = HashMap::new();
    let sources = &document.sources;
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content.iter().filter(|inline| in_moves.contains(&inline.span())) {
            if let DocInline::Picture(picture) = inline {
                let man = || man_in(picture, sources, resources);
                men.entry(picture.source.clone()).or_insert_with(man);
            }
        }
    });
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            let symbol = match inline {
                DocInline::Icon(symbol, span) if in_moves.contains(span) => Some(*symbol),
                DocInline::Picture(picture) => men.get(&picture.source).copied().flatten(),
                _ => None,
            };
            if let Some(symbol) = symbol {
                *inline = DocInline::Text(Text::new(symbol.to_string(), inline.span()).into());
            }
        }
    });
}

/// The pictures and icons that touch a square: `?f3`, `?bxd7` or `e8=?`.
fn pictures_in_moves(content: &[DocInline]) -> Vec<Span> {
    static MOVER: LazyLock<Regex> = pattern!(r"^[\u{2009}\u{200a}]?[a-h]?[1-8]?[x:×]?[a-h][1-8]");
    static PROMOTION: LazyLock<Regex> = pattern!(r"[a-h][18]=?$");
    let is_picture =
        |inline: &DocInline| matches!(inline, DocInline::Picture(_) | DocInline::Icon(..));
    let mut has_any = false;
    for inline in content {
        inline.walk(&mut |inline| has_any |= is_picture(inline));
    }
    if !has_any {
        return Vec::new();
    }
    let (mut text, mut places) = (String::new(), Vec::new());
    for inline in content {
        inline.walk(&mut |inline| {
            if is_picture(inline) {
                places.push((text.len(), inline.span()));
                text.push_str(OBJECT);
            }
            text.push_str(inline.own_text());
        });
    }
    places.retain(|&(at, _)| {
        let before = &text[text.floor_char_boundary(at.saturating_sub("e8=".len()))..at];
        MOVER.is_match(&text[at + OBJECT.len()..]) || PROMOTION.is_match(before)
    });
    places.into_iter().map(|(_, span)| span).collect()
}

/// What stands in the text for a picture. A diagram that happens to touch a move is no man.
fn man_in(picture: &DocPicture, sources: &Sources, resources: &Resources) -> Option<char> {
    let base = sources[picture.span.source()].location.as_ref();
    let location = resources.locate_picture(base, &picture.source, picture.is_by_name);
    let asset = location.and_then(|own| Some(resources.picture(own, picture.framing).ok()?.1));
    if asset.as_ref().is_some_and(shows_board) {
        return None;
    }
    let alt = picture.alt.trim();
    let letter =
        alt.parse().ok().filter(|&own: &char| own.is_uppercase() || figurine(own).is_some());
    let named = words(alt).take(2).find_map(|word| Cues::of(word).role()).map(white_figurine);
    // Word stores each copy of a picture under a name of its own.
    let identity = || {
        let bytes = asset.and_then(|asset| asset.as_seen().ok());
        let look = bytes.as_deref().and_then(|bytes| Bitmap::decode(bytes).ok());
        let man = look.and_then(|look| sure_man(look.around_its_ink()?, &Network::load().ok()?));
        symbol_like(bytes.as_deref().unwrap_or(picture.source.as_bytes()), man)
    };
    Some(letter.or(named).unwrap_or_else(identity))
}
