//! Draws a page, or a part of one, as a picture file.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color};
use hayro::{RenderCache, RenderSettings, render_into};
use image::{GrayImage, ImageFormat, RgbImage};
use kurbo::{Affine, Rect};

use super::file::PdfFile;
use crate::document::DocPicture;
use crate::error::{Doing, Error, Result};
use crate::limits::PDF_BYTES;
use crate::source::{Drawing, Location};

/// Enough for the picture reader, and for a look with a magnifier.
const SHORTER_SIDE: f64 = 480.0;
const LONGER_SIDE: f64 = 1600.0;
const LEAST_SCALE: f64 = 1.5;
/// In points, around a figure.
const MARGIN: f64 = 2.0;

/// The picture with this number on a page, whose own coordinates `transform` makes those of `area`.
/// Unless there is a `ready` file, it is drawn when it is first needed.
pub(super) fn picture_of(
    file: &Arc<PdfFile>,
    page: usize,
    transform: Affine,
    number: usize,
    area: Rect,
    ready: Option<Arc<[u8]>>,
) -> DocPicture {
    let name =
        format!("page-{}-{number}.{}", page + 1, if ready.is_some() { "jpg" } else { "png" });
    let (path, file, area) = (file.path.clone(), Arc::clone(file), area.inflate(MARGIN, MARGIN));
    let draw = move || {
        ready.clone().or_else(|| {
            catch_unwind(AssertUnwindSafe(|| png(&file, page, transform, area))).ok()?
        })
    };
    let location = Location::Drawn(Arc::new(Drawing::new(path, name.clone(), draw)));
    DocPicture { source: name, location: Some(location), ..DocPicture::default() }
}

fn png(file: &PdfFile, page: usize, transform: Affine, area: Rect) -> Option<Arc<[u8]>> {
    let size = area.size();
    let scale =
        (SHORTER_SIDE / size.min_side()).max(LEAST_SCALE).min(LONGER_SIDE / size.max_side());
    encoded(&rendered(&file.pdf, page, transform, area, scale)?).map(Arc::from)
}

/// A whole sheet as a PNG file, to be seen beside the text that was read from it. `sheet` counts
/// from 1.
pub(crate) fn draw_sheet(path: &Path, sheet: usize) -> Result<Vec<u8>> {
    /// In pixels: enough to tell a `c` from an `e` in the notes of a magazine.
    const SHEET_SIDE: f64 = 1800.0;
    let bytes = Location::File(path.to_owned()).read(PDF_BYTES).doing("read", path)?;
    let draw = || {
        let (pdf, index) = (Pdf::new(bytes).ok()?, sheet.checked_sub(1)?);
        let page = pdf.pages().get(index)?;
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        encoded(&rendered(&pdf, index, transform, area, SHEET_SIDE / area.size().max_side())?)
    };
    catch_unwind(AssertUnwindSafe(draw)).ok().flatten().ok_or_else(|| {
        Error::input(format!("{} has no page {sheet} that can be drawn", path.display()))
    })
}

fn encoded(pixmap: &Pixmap) -> Option<Vec<u8>> {
    let pixels = pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels)?
        .write_to(&mut bytes, ImageFormat::Png)
        .ok()?;
    Some(bytes.into_inner())
}

/// A whole page, finely enough for its text to be recognised.
pub(super) fn grey_page(
    file: &PdfFile,
    page: usize,
    transform: Affine,
    bounds: Rect,
) -> Option<GrayImage> {
    /// 300 dots an inch.
    const PIXELS_PER_POINT: f64 = 300.0 / 72.0;
    const MOST_PIXELS: f64 = 4200.0;
    let scale = PIXELS_PER_POINT.min(MOST_PIXELS / bounds.size().max_side());
    let pixmap =
        catch_unwind(AssertUnwindSafe(|| rendered(&file.pdf, page, transform, bounds, scale)))
            .ok()??;
    let pixels =
        pixmap.data().iter().map(|pixel| pixel.r.midpoint(pixel.b).midpoint(pixel.g)).collect();
    GrayImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels)
}

fn rendered(pdf: &Pdf, page: usize, transform: Affine, area: Rect, scale: f64) -> Option<Pixmap> {
    let (page, size) = (pdf.pages().get(page)?, area.size());
    let [width, height] =
        [size.width, size.height].map(|side| ((side * scale).ceil() as u16).max(1));
    let transform = Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()) * transform;
    let (mut context, mut pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
    render_into(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings::default(),
        &mut context,
        transform,
    );
    context.flush();
    let on_white = RasterizerSettings {
        target_init: TargetInit::Clear(color::palette::css::WHITE),
        ..RasterizerSettings::default()
    };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    Some(pixmap)
}
