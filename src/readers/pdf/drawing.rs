//! Draws a part of a page as a picture file.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color};
use hayro::{RenderCache, RenderSettings, render_into};
use image::{GrayImage, ImageFormat, RgbImage};
use kurbo::{Affine, Rect};

use super::file::PdfFile;
use crate::document::DocPicture;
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
    let pixmap = rendered(file, page, transform, area, scale)?;
    let pixels = pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels)?
        .write_to(&mut bytes, ImageFormat::Png)
        .ok()?;
    Some(bytes.into_inner().into())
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
    let pixmap = catch_unwind(AssertUnwindSafe(|| rendered(file, page, transform, bounds, scale)))
        .ok()??;
    let pixels =
        pixmap.data().iter().map(|pixel| pixel.r.midpoint(pixel.b).midpoint(pixel.g)).collect();
    GrayImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels)
}

fn rendered(
    file: &PdfFile,
    page: usize,
    transform: Affine,
    area: Rect,
    scale: f64,
) -> Option<Pixmap> {
    let (page, size) = (file.pdf.pages().get(page)?, area.size());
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
