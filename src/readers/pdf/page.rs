//! Reads each page, as far as that needs no other.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, TransformExt,
    interpret_page,
};
use hayro::hayro_syntax::object::{Array, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Page;
use hayro_font::FontCache;
use kurbo::{Affine, BezPath, Rect};
use rayon::prelude::*;

use super::annotations::add_annotations;
use super::content::{Collector, Overfull};
use super::drawing::picture_of;
use super::file::PdfFile;
use super::fonts::{PageFonts, mend_nonsense};
use super::tags::TagOrder;
use crate::layout::{Graphic, Letter, Marks, Sheet, SheetFault};
use crate::progress::Progress;

#[derive(Default)]
pub(super) struct ReadPage {
    pub(super) sheet: Sheet,
    /// As in a `Document`.
    pub(super) glyphs: HashMap<(String, char), BezPath>,
    /// If it is only a picture, which has yet to be read.
    pub(super) scan: Option<ScannedPage>,
}

pub(super) struct ScannedPage {
    /// With any text that another program has recognised.
    pub(super) marks: Marks,
    pub(super) transform: Affine,
}

impl From<SheetFault> for ReadPage {
    fn from(fault: SheetFault) -> Self {
        Self { sheet: Sheet::faulty(fault), ..Self::default() }
    }
}

/// Reads the first `most` pages. `damaged` are the streams that fail their checksums.
pub(super) fn read_pages(
    file: &Arc<PdfFile>,
    most: usize,
    damaged: &HashSet<ObjectIdentifier>,
    progress: &Progress,
) -> Vec<ReadPage> {
    let numbers: Vec<usize> = (0..file.pdf.pages().len()).take(most).collect();
    progress.expect(numbers.len());
    let tags = TagOrder::of(file);
    // Each batch loads its fonts anew, so there are few.
    let batches = numbers.par_chunks(numbers.len().div_ceil(rayon::current_num_threads()).max(1));
    let read_batch = |batch: &[usize]| {
        let reader = PageReader {
            file,
            tags: &tags,
            cache: InterpreterCache::new(),
            fonts: FontCache::new(),
        };
        let read = |&index: &usize| {
            if is_damaged(&file.pdf.pages()[index], damaged) {
                return ReadPage::from(SheetFault::Damaged);
            }
            catch_unwind(AssertUnwindSafe(|| reader.read(index))).unwrap_or_else(|cause| {
                ReadPage::from(if cause.is::<Overfull>() {
                    SheetFault::Overfull
                } else {
                    SheetFault::Damaged
                })
            })
        };
        batch.iter().map(|index| progress.counted(read(index))).collect::<Vec<_>>()
    };
    batches.flat_map_iter(read_batch).collect()
}

/// One wrong bit may turn a digit of a move into another, so nothing on such a page is trusted.
fn is_damaged(page: &Page<'_>, damaged: &HashSet<ObjectIdentifier>) -> bool {
    let entry = page.raw();
    let streams: Vec<Stream<'_>> = match entry.get::<Array<'_>>("Contents") {
        Some(several) if several.raw_iter().next().is_none() => return false,
        Some(several) => several.iter().collect(),
        None => entry.get("Contents").into_iter().collect(),
    };
    streams.iter().any(|stream| damaged.contains(&stream.obj_id()))
        || entry.contains_key("Contents") && page.page_stream().is_none()
}

struct PageReader<'a> {
    file: &'a Arc<PdfFile>,
    tags: &'a TagOrder,
    cache: InterpreterCache<'a>,
    fonts: FontCache<'a>,
}

impl PageReader<'_> {
    fn read(&self, index: usize) -> ReadPage {
        let page = &self.file.pdf.pages()[index];
        let mut transform = page.initial_transform(true).to_kurbo();
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let mut glyphs = HashMap::new();
        let (mut marks, mut is_sound) = self.marks(index, transform, bounds, &mut glyphs);
        // A reader turns a page whose text is set sideways, and so do we.
        if let Some(degrees) = main_turn(&marks.letters) {
            let turn = Affine::rotate(-f64::from(degrees).to_radians());
            let turned = turn.transform_rect_bbox(bounds);
            let exact = (Affine::translate(-turned.origin().to_vec2()) * turn).as_coeffs();
            transform = Affine::new(exact.map(f64::round)) * transform;
            (marks, is_sound) = self.marks(index, transform, turned.size().to_rect(), &mut glyphs);
        }
        if !is_sound {
            return ReadPage::from(SheetFault::Damaged);
        }
        let mut faults = add_annotations(page, transform, &mut marks);
        if marks.is_picture() && is_text_layer(&marks) {
            marks.graphics.clear();
            let sheet = Sheet { faults, ..Sheet::default() };
            return ReadPage { sheet, glyphs, scan: Some(ScannedPage { marks, transform }) };
        }
        let mut sheet = Sheet::new(marks, |number, area, ready| {
            picture_of(self.file, index, transform, number, area, ready)
        });
        mend_nonsense(&mut sheet.words);
        sheet.faults.append(&mut faults);
        ReadPage { sheet, glyphs, scan: None }
    }

    /// Also says whether all its fonts could be loaded.
    fn marks(
        &self,
        index: usize,
        transform: Affine,
        bounds: Rect,
        glyphs: &mut HashMap<(String, char), BezPath>,
    ) -> (Marks, bool) {
        let page = &self.file.pdf.pages()[index];
        let lacks_font = Arc::new(AtomicBool::new(false));
        let noted = Arc::clone(&lacks_font);
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                noted.fetch_or(
                    matches!(warning, InterpreterWarning::UnsupportedFont),
                    Ordering::Relaxed,
                );
            }),
            ..InterpreterSettings::default()
        };
        let mut collector = Collector::new(PageFonts::new(page, &self.fonts, &settings), bounds);
        let mut context = Context::new(transform, bounds, &self.cache, page.xref(), settings);
        interpret_page(page, &mut context, &mut collector);
        let Collector { mut marks, tags, glyphs: own_glyphs, .. } = collector;
        glyphs.extend(own_glyphs);
        if let Some(id) = page.raw().obj_id() {
            let ranked = |(start, mark)| Some((start, self.tags.rank(id, mark)?));
            marks.ranks = tags.into_iter().filter_map(ranked).collect();
        }
        (marks, !lacks_font.load(Ordering::Relaxed))
    }
}

/// Whether the letters of a page, if it has any, leave no ink or lie under its picture.
fn is_text_layer(marks: &Marks) -> bool {
    let is_page =
        |graphic: &&Graphic| graphic.is_opaque && graphic.bounds.area() > marks.bounds.area() / 2.0;
    let covered = marks
        .graphics
        .iter()
        .filter(is_page)
        .filter(|own| own.is_image())
        .map(|own| own.order)
        .max();
    let shown = marks.letters[covered.unwrap_or(0).min(marks.letters.len())..].iter();
    shown.filter(|letter| letter.colour.is_some()).count() * 2 <= marks.letters.len()
}

/// The right angle by which most of the letters are turned, if they are.
fn main_turn(letters: &[Letter]) -> Option<i16> {
    let count = |degrees: i16| letters.iter().filter(|letter| letter.degrees == degrees).count();
    if count(0) * 2 >= letters.len() {
        return None;
    }
    [90, -90, 180, -180].into_iter().find(|&degrees| count(degrees) * 2 > letters.len())
}
