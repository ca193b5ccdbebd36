//! What kind of thing a path or an image is.

use std::sync::Arc;

use hayro::hayro_interpret::DrawMode;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Name, Stream};
use kurbo::{Affine, BezPath, PathEl, Shape};

use crate::layout::GraphicKind;

/// `None` if it draws nothing.
pub(super) fn kind_of(path: &BezPath, transform: Affine, mode: &DrawMode) -> Option<GraphicKind> {
    let elements = path.elements();
    let first = elements.first()?.end_point()?;
    let last = elements.iter().rfind(|element| !matches!(element, PathEl::MoveTo(_)))?;
    let is_curved =
        elements.iter().any(|own| matches!(own, PathEl::CurveTo(..) | PathEl::QuadTo(..)));
    Some(match (mode, last.end_point()) {
        (DrawMode::Invisible, _) => return None,
        _ if is_curved => GraphicKind::Curved,
        (DrawMode::Stroke(_), Some(end)) if end != first => {
            GraphicKind::Stroke(transform * first, transform * end)
        }
        (DrawMode::Stroke(_), _) => GraphicKind::Outline,
        _ => GraphicKind::Area,
    })
}

/// Whether a filled path leaves next to nothing of its bounds free,
/// as a bar with round corners does.
pub(super) fn fills_its_bounds(path: &BezPath) -> bool {
    const SHARE: f64 = 0.9;
    let parts = path.elements().iter().filter(|own| matches!(own, PathEl::MoveTo(_))).count();
    parts == 1 && path.area().abs() > SHARE * path.control_box().area()
}

/// A number that is equal for paths of one shape, wherever they are and however large.
pub(super) fn identity_of(path: &BezPath) -> u32 {
    /// Points count by the cell that they are in, of so many across and down.
    const CELLS: f64 = 5.0;
    let bounds = path.control_box();
    let mut hasher = crc32fast::Hasher::new();
    for point in path.elements().iter().filter_map(PathEl::end_point) {
        let offset = point - bounds.origin();
        let cell = |along: f64, length: f64| (CELLS * along / length).round() as u8;
        hasher.update(&[cell(offset.x, bounds.width()), cell(offset.y, bounds.height())]);
    }
    hasher.finalize()
}

pub(super) fn has_mask(image: &Stream<'_>) -> bool {
    ["SMask", "Mask", "SMaskInData"].iter().any(|key| image.dict().contains_key(key))
}

/// A JPEG file that any program shows just as the page does. A page ignores its EXIF, which may
/// tell other programs to turn it.
pub(super) fn plain_jpeg(image: &Stream<'_>) -> Option<Arc<[u8]>> {
    let space = image.dict().get::<Name<'_>>("ColorSpace")?;
    let is_plain = !has_mask(image)
        && !image.dict().contains_key("Decode")
        && ["DeviceRGB", "DeviceGray"].contains(&space.as_str())
        && image.filters()[..] == [Filter::DctDecode];
    let bytes = is_plain.then(|| image.raw_data())?;
    memchr::memmem::find(&bytes, b"Exif\0\0").is_none().then(|| bytes.into())
}
