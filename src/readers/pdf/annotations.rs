//! What is stuck on a page: links, comments, files, and marks that strike text out.

use hayro::hayro_interpret::RectExt;
use hayro::hayro_syntax::object::{self, Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, Rect};

use super::strings::text_at;
use crate::layout::{Graphic, GraphicKind, Marks, SheetFault};

/// Adds to `marks` what bears on the text, and returns what is left out. `transform` leads from
/// the page's own coordinates to those of `marks`.
pub(super) fn add_annotations(
    page: &Page<'_>,
    transform: Affine,
    marks: &mut Marks,
) -> Vec<SheetFault> {
    const HIDDEN_FLAG: u32 = 1 << 1;
    let mut faults = Vec::new();
    let Some(all) = page.raw().get::<Array<'_>>("Annots") else { return faults };
    for annotation in all.iter::<Dict<'_>>() {
        let (Some(kind), Some(area)) =
            (annotation.get::<Name<'_>>("Subtype"), annotation.get::<object::Rect>("Rect"))
        else {
            continue;
        };
        if annotation.get::<u32>("F").unwrap_or(0) & HIDDEN_FLAG != 0 {
            continue;
        }
        let area = transform.transform_rect_bbox(area.to_kurbo());
        let is_drawn = annotation.contains_key("AP");
        match kind.as_str() {
            "Link" => {
                let address = annotation.get("A").and_then(|action| text_at(&action, "URI"));
                marks.links.extend(address.map(|address| (area, address.into())));
                continue;
            }
            "Popup" | "Widget" => continue,
            "FreeText" if is_drawn => continue,
            "FileAttachment" | "Sound" | "Movie" | "RichMedia" => {
                faults.push(SheetFault::Attachment)
            }
            "Redact" => add_black(area, marks),
            "StrikeOut" if !is_drawn => {
                add_black(Rect::new(area.x0, area.center().y, area.x1, area.center().y), marks);
            }
            _ => {}
        }
        let comment = text_at(&annotation, "Contents").filter(|text| !text.is_empty());
        faults.extend(comment.map(SheetFault::Comment));
    }
    faults
}

fn add_black(bounds: Rect, marks: &mut Marks) {
    marks.graphics.push(Graphic {
        bounds,
        kind: GraphicKind::Area,
        colour: [0; 3],
        is_opaque: true,
        segments: 0,
        identity: 0,
        order: marks.letters.len(),
    });
}
