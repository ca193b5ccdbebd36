//! Draws a whole sheet of a PDF, to be seen beside the text that was read from it.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color};
use hayro::{RenderCache, RenderSettings, render_into};
use image::{ImageFormat, RgbImage};
use kurbo::Affine;

use crate::error::{Doing, Error, Result};
use crate::limits::PDF_BYTES;
use crate::source::Location;

/// In pixels: enough to tell a `c` from an `e` in the notes of a magazine.
const LONGER_SIDE: f64 = 1800.0;

/// `sheet` counts from 1.
pub(super) fn draw_sheet(path: &Path, sheet: usize) -> Result<Vec<u8>> {
    let bytes = Location::File(path.to_owned()).read(PDF_BYTES).doing("read", path)?;
    let drawn = catch_unwind(AssertUnwindSafe(|| png(&Pdf::new(bytes).ok()?, sheet)));
    drawn.ok().flatten().ok_or_else(|| {
        Error::input(format!("{} has no page {sheet} that can be drawn", path.display()))
    })
}

fn png(pdf: &Pdf, sheet: usize) -> Option<Vec<u8>> {
    let page = pdf.pages().get(sheet.checked_sub(1)?)?;
    let (width, height) = page.render_dimensions();
    let scale = LONGER_SIDE / f64::from(width.max(height));
    let [width, height] = [width, height].map(|side| ((f64::from(side) * scale) as u16).max(1));
    let transform = Affine::scale(scale) * page.initial_transform(true).to_kurbo();
    let (mut context, mut pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
    let (cache, settings) = (RenderCache::new(), InterpreterSettings::default());
    render_into(page, &cache, &settings, &RenderSettings::default(), &mut context, transform);
    context.flush();
    let on_white = RasterizerSettings {
        target_init: TargetInit::Clear(color::palette::css::WHITE),
        ..RasterizerSettings::default()
    };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    let pixels = pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbImage::from_raw(width.into(), height.into(), pixels)?;
    picture.write_to(&mut bytes, ImageFormat::Png).ok()?;
    Some(bytes.into_inner())
}
