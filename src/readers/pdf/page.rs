//! Reads one page, as far as that needs no other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, RectExt, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::{self, Array, Dict};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Rect;
use hayro_font::FontCache;
use rayon::prelude::*;

use super::content::{Collector, GraphicKind, PageContent};
use super::drawing::picture_of;
use super::figures::find_figures;
use super::file::{PdfFile, text_at};
use super::fonts::PageFonts;
use super::grids::{GlyphGrid, find_grids};
use super::word::{PlacedWord, words};
use crate::document::DocPicture;
use crate::limits::PICTURE_BYTES;
use crate::progress::Progress;
use crate::readers::runs::RunLook;
use crate::source::Location;

#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub(super) bounds: Rect,
    pub(super) words: Vec<PlacedWord>,
    /// Those that are not upright, in the order of drawing.
    pub(super) sideways: Vec<PlacedWord>,
    pub(super) figures: Vec<PlacedFigure>,
    /// Lines across the page, which part what is above them from what is below.
    pub(super) rules: Vec<Rect>,
    pub(super) fault: Option<SheetFault>,
    /// Its number as printed.
    pub(super) label: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SheetFault {
    Damaged,
    Overfull,
    /// It is a picture, with no text.
    Scan,
    /// It is a picture, with text that a program has recognised.
    RecognisedScan,
}

#[derive(Debug)]
pub(super) struct PlacedFigure {
    pub(super) bounds: Rect,
    pub(super) order: usize,
    pub(super) picture: DocPicture,
    pub(super) grid: Option<(GlyphGrid, Arc<RunLook>)>,
    pub(super) caption: Vec<PlacedWord>,
}

pub(super) fn read_sheets(file: &Arc<PdfFile>, progress: &Progress) -> Vec<Sheet> {
    progress.expect(file.pdf.pages().len());
    let numbers: Vec<usize> = (0..file.pdf.pages().len()).collect();
    // Each batch loads its fonts anew, so there are few.
    let batches = numbers.par_chunks(numbers.len().div_ceil(rayon::current_num_threads()).max(1));
    let read_batch = |batch: &[usize]| {
        let caches = (InterpreterCache::new(), FontCache::new());
        let read = |&index: &usize| {
            let read = AssertUnwindSafe(|| {
                Sheet::new(file, index, content(&file.pdf.pages()[index], &caches))
            });
            catch_unwind(read)
                .unwrap_or_else(|_| Sheet { fault: Some(SheetFault::Damaged), ..Sheet::default() })
        };
        batch.iter().map(|index| progress.counted(read(index))).collect::<Vec<_>>()
    };
    batches.flat_map_iter(read_batch).collect()
}

/// Draws the pictures on all cores. A grid is drawn only if it turns out to be needed.
pub(super) fn draw_pictures(sheets: &[Sheet], progress: &Progress) {
    let figures =
        sheets.iter().flat_map(|sheet| &sheet.figures).filter(|figure| figure.grid.is_none());
    let pictures: Vec<&Location> =
        figures.filter_map(|figure| figure.picture.location.as_ref()).collect();
    progress.expect(pictures.len());
    // A failure is reported when the picture is used.
    pictures.par_iter().for_each(|picture| drop(progress.counted(picture.open(PICTURE_BYTES))));
}

fn bounds_of(page: &Page<'_>) -> Rect {
    let (width, height) = page.render_dimensions();
    Rect::new(0.0, 0.0, width.into(), height.into())
}

fn content<'a>(
    page: &Page<'a>,
    (cache, fonts): &(InterpreterCache<'a>, FontCache<'a>),
) -> PageContent {
    let settings = InterpreterSettings::default();
    let mut collector =
        Collector::new(PageFonts::new(page.resources(), fonts, &settings), bounds_of(page));
    let mut context = Context::new(
        page.initial_transform(true).to_kurbo(),
        bounds_of(page),
        cache,
        page.xref(),
        settings,
    );
    interpret_page(page, &mut context, &mut collector);
    collector.content
}

impl Sheet {
    fn new(file: &Arc<PdfFile>, index: usize, content: PageContent) -> Self {
        let PageContent { letters, looks, mut graphics, invisible, is_overfull } = content;
        let page = &file.pdf.pages()[index];
        let mut sheet = Self { bounds: bounds_of(page), ..Self::default() };
        let (grids, is_taken) = find_grids(&letters);
        let free = |is_sideways| {
            letters
                .iter()
                .copied()
                .enumerate()
                .filter(move |(_, letter)| letter.is_sideways == is_sideways)
                .filter(|(index, _)| !is_taken[*index])
        };
        (sheet.words, sheet.sideways) = (words(free(false), &looks), words(free(true), &looks));
        let mut add = |bounds: Rect, order, ready, grid| {
            let (source, location) =
                picture_of(file, index, sheet.figures.len() + 1, bounds.inflate(2.0, 2.0), ready);
            let picture = DocPicture { source, location: Some(location), ..DocPicture::default() };
            sheet.figures.push(PlacedFigure { bounds, order, picture, grid, caption: Vec::new() });
        };
        for mut grid in grids {
            grid.take_graphics(&mut graphics);
            grid.take_labels(&mut sheet.words);
            let look = Arc::clone(&looks[grid.look]);
            add(grid.bounds, grid.order, None, Some((grid, look)));
        }
        let images =
            graphics.iter().filter(|graphic| matches!(graphic.kind, GraphicKind::Image(_)));
        let is_picture =
            images.map(|image| image.bounds.area()).sum::<f64>() > 0.6 * sheet.bounds.area();
        sheet.fault = match letters.len() {
            _ if is_overfull => Some(SheetFault::Overfull),
            0 if page.raw().contains_key("Contents") && page.page_stream().is_none() => {
                Some(SheetFault::Damaged)
            }
            0 if is_picture => Some(SheetFault::Scan),
            count if is_picture && invisible * 2 > count => Some(SheetFault::RecognisedScan),
            _ => None,
        };
        find_figures(&graphics, &mut sheet.words)
            .into_iter()
            .for_each(|group| add(group.bounds, group.order, group.file, None));
        let is_rule = |rule: &Rect| {
            rule.height() < 2.5
                && rule.width() > sheet.bounds.width() / 2.0
                && !sheet.figures.iter().any(|figure| figure.bounds.overlaps(*rule))
        };
        sheet.rules = graphics.iter().map(|graphic| graphic.bounds).filter(is_rule).collect();
        sheet.add_links(page);
        sheet
    }

    fn add_links(&mut self, page: &Page<'_>) {
        let link = |note: Dict<'_>| {
            Some((note.get::<object::Rect>("Rect")?, text_at(&note.get("A")?, "URI")?))
        };
        let Some(notes) = page.raw().get::<Array<'_>>("Annots") else { return };
        for (area, address) in notes.iter::<Dict<'_>>().filter_map(link) {
            let (area, address) = (
                page.initial_transform(true).to_kurbo().transform_rect_bbox(area.to_kurbo()),
                Arc::<str>::from(address),
            );
            self.words
                .iter_mut()
                .filter(|word| area.contains(word.bounds().center()))
                .for_each(|word| word.link = Some(Arc::clone(&address)));
        }
    }
}
