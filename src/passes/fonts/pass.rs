//! Finds the boards of a document, and then turns its figurines into Unicode.

use std::collections::HashMap;

use rayon::prelude::*;
use shakmaty::Color;

use super::families::{Typeface, Typefaces};
use super::figurines::in_unicode;
use super::glyphs::Glyphs;
use super::lines::stretches;
use super::search::{FontDiagrams, find_boards};
use super::usage::usage_by_font;
use crate::document::{
    DocBlock, DocInline, Document, Facsimile, Paragraph, each_block_mut, each_content_mut,
};
use crate::span::{Span, first_overlapping};
use crate::structure::Run;

/// Returns the boards in order. Their text stays in the document, for them to take its place.
pub(in crate::passes) fn decode(document: &mut Document, usual_view: Color) -> Vec<FontDiagrams> {
    let mut typefaces = Typefaces::default();
    let mut facsimiles = std::mem::take(&mut document.facsimiles);
    let mut boards: Vec<FontDiagrams> = stretches(document, &mut typefaces)
        .par_iter()
        .flat_map_iter(|lines| find_boards(lines, &facsimiles, usual_view))
        .collect();
    boards.sort_by_key(|board| board.span);
    boards.retain(|board| board.read.is_ok() || Facsimile::at(&facsimiles, board.span).is_none());
    facsimiles.retain(|facsimile| board_at(&boards, facsimile.picture.span).is_none());
    if !boards.is_empty() || !facsimiles.is_empty() {
        each_block_mut(&mut document.blocks, &mut |block| {
            prepare_block(block, &mut boards, &facsimiles)
        });
    }
    decode_runs(document, &boards, &mut typefaces);
    boards
}

fn board_at(boards: &[FontDiagrams], span: Span) -> Option<usize> {
    first_overlapping(boards, span, |board| board.span)
}

/// Puts its picture in the place of a board that does not decode, and makes running text of code
/// that holds a board.
fn prepare_block(block: &mut DocBlock, boards: &mut [FontDiagrams], undecoded: &[Facsimile]) {
    match block {
        DocBlock::Paragraph(paragraph)
            if let Some(own) = Facsimile::at(undecoded, paragraph.span) =>
        {
            paragraph.content.retain(DocInline::is_marker);
            paragraph.content.push(DocInline::Picture(Box::new(own.picture.clone())));
        }
        DocBlock::Code(code) if let Some(first) = board_at(boards, code.span) => {
            let inside =
                boards[first..].iter_mut().take_while(|board| board.span.overlaps(code.span));
            for origin in inside
                .flat_map(|board| &mut board.read)
                .flatten()
                .flat_map(|diagram| &mut diagram.origins)
            {
                origin.after = code.span.after();
            }
            let content = vec![DocInline::Text(Run {
                text: std::mem::take(&mut code.code),
                format: code.format.take(),
            })];
            *block = DocBlock::Paragraph(Paragraph { content, span: code.span, is_html: false });
        }
        _ => {}
    }
}

fn decode_runs(document: &mut Document, boards: &[FontDiagrams], typefaces: &mut Typefaces) {
    // Markdown and plain text name hardly any fonts.
    let usage =
        if document.is_typed { HashMap::new() } else { usage_by_font(&mut document.blocks) };
    let mut glyphs = Glyphs::new(std::mem::take(&mut document.glyphs));
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            let DocInline::Text(run) = inline else { continue };
            let Some(font) = run.format.as_ref().and_then(|format| format.font.as_deref()) else {
                continue;
            };
            if board_at(boards, run.text.span()).is_some() {
                continue;
            }
            let usage = usage.get(font).copied().unwrap_or_default();
            let typeface = match typefaces.named(Some(font)) {
                Typeface::Ordinary if usage.draws_men() => Typeface::UnknownChess,
                named => named,
            };
            if let Some(decoded) = in_unicode(&run.text, font, typeface, usage, &mut glyphs) {
                run.text = decoded;
            }
        }
    });
}
