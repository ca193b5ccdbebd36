//! Takes a PDF through the steps of layout, in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::blocks::blocks_of;
use super::book::{BlockWriter, RECOGNISE};
use super::captions::attach_captions;
use super::columns::reading_order;
use super::file::PdfFile;
use super::headings::heading_levels;
use super::hyphens::Vocabulary;
use super::margins::strip_margins;
use super::notes::take_notes;
use super::page::{Sheet, SheetFault, draw_pictures, read_sheets};
use crate::diagnostic::{Code, Finding};
use crate::document::Document;
use crate::progress::Progress;

/// `name` is that of the file in diagnostics. Fails if the file is refused as a whole.
pub(crate) fn read_pdf(path: &Path, name: &str, progress: &Progress) -> Result<Document, Finding> {
    let file = Arc::new(PdfFile::open(path)?);
    let mut sheets = read_sheets(&file, progress);
    if sheets.iter().all(|sheet| sheet.words.is_empty() && sheet.sideways.is_empty())
        && sheets.iter().any(|sheet| sheet.fault == Some(SheetFault::Scan))
    {
        return Err(Finding::of_file(
            Code::UnreadableFile,
            "this PDF is only a scan: from page 1 on, it has pictures and no text",
            RECOGNISE,
        ));
    }
    draw_pictures(&sheets, progress);
    let body_size = body_size(&sheets);
    strip_margins(&mut sheets, body_size);
    let vocabulary = Vocabulary::of(sheets.iter().flat_map(|sheet| &sheet.words));
    let lay_out = |(page, sheet): (usize, &mut Sheet)| {
        attach_captions(sheet, body_size);
        let mut flow = reading_order(sheet, body_size);
        let notes = take_notes(&mut flow, page, body_size);
        (flow, notes)
    };
    let (flows, notes): (Vec<_>, Vec<_>) = sheets.par_iter_mut().enumerate().map(lay_out).unzip();
    let blocks = blocks_of(flows);
    let levels = heading_levels(&blocks, &file.outline(), body_size);

    let mut writer = BlockWriter::new(sheets, notes, vocabulary);
    blocks.into_iter().zip(levels).for_each(|(block, level)| writer.block(block, level));
    Ok(Document { metadata: file.metadata(), ..writer.finish(name, file.is_cut_short()) })
}

/// The size of most of the text.
fn body_size(sheets: &[Sheet]) -> f64 {
    let mut lengths: BTreeMap<i64, usize> = BTreeMap::new();
    for word in sheets.iter().flat_map(|sheet| &sheet.words) {
        *lengths.entry((word.size * 4.0).round() as i64).or_default() += word.text.len();
    }
    lengths
        .into_iter()
        .max_by_key(|(_, length)| *length)
        .map_or(10.0, |(size, _)| (size as f64 / 4.0).max(1.0))
}
