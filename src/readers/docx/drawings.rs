//! Pictures, text boxes and embedded objects.

use super::relationships::Relationships;
use super::xml::{Element, attribute, name};
use crate::diagnostic::Code;
use crate::document::DocPicture;
use crate::readers::runs::RunBuilder;

/// Adds the pictures of a `drawing`, `pict` or `object`, and returns its text boxes.
pub(super) fn add_drawing<'a>(
    drawing: Element<'a>,
    relationships: &Relationships,
    out: &mut RunBuilder,
) -> Vec<Element<'a>> {
    let parts = own_parts(drawing);
    let named = |wanted: &'static [&str]| {
        parts.iter().copied().filter(move |part| wanted.contains(&name(*part)))
    };
    let stated = |key| named(&["docPr", "shape"]).find_map(|part| attribute(part, key));
    let picture = DocPicture {
        alt: stated("descr").or(stated("alt")).unwrap_or_default().to_owned(),
        title: stated("title").unwrap_or_default().to_owned(),
        is_decorative: named(&["decorative"]).any(|mark| attribute(mark, "val") == Some("1")),
        ..DocPicture::default()
    };
    let id_of =
        |part| ["embed", "link", "id", "relid"].into_iter().find_map(|key| attribute(part, key));
    let targets: Vec<&str> = named(&["blip", "imagedata"])
        .filter_map(|part| relationships.target(id_of(part)?))
        .collect();
    let boxes: Vec<_> = named(&["txbxContent"]).collect();
    let mut add = |source: &str, unusable: Option<&str>| {
        if let Some(kind) = unusable.filter(|_| !picture.is_decorative) {
            let hint = "in Word, copy it and paste it as a PNG picture, or put its FEN after it";
            out.report(
                Code::MissingPicture,
                format!("{kind} is left out, as a book cannot show it"),
                hint,
            );
        }
        out.picture(DocPicture {
            source: if unusable.is_some() { String::new() } else { source.to_owned() },
            ..picture.clone()
        });
    };
    for target in &targets {
        let ending = target.rsplit('.').next().unwrap_or_default().to_uppercase();
        let kind = match ending.as_str() {
            "EMF" | "WMF" | "EMZ" | "WMZ" if name(drawing) == "object" => {
                Some("this OLE object".to_owned())
            }
            "EMF" | "WMF" | "EMZ" | "WMZ" | "TIF" | "TIFF" | "BMP" => {
                Some(format!("this {ending} picture"))
            }
            _ => None,
        };
        add(target, kind.as_deref());
    }
    // A single shape with no text is a rule or a frame.
    let is_figure = name(drawing) == "object"
        || named(&["chart", "relIds", "wgp", "wpc", "group"]).next().is_some();
    if targets.is_empty() && boxes.is_empty() && is_figure {
        add("", Some(if name(drawing) == "object" { "this OLE object" } else { "this drawing" }));
    }
    boxes
}

/// Its elements in order, without what is inside its text boxes or is a second form of something.
fn own_parts(drawing: Element<'_>) -> Vec<Element<'_>> {
    let (mut parts, mut pending) = (Vec::new(), vec![drawing]);
    while let Some(part) = pending.pop() {
        parts.push(part);
        if !["txbxContent", "Fallback"].contains(&name(part)) {
            pending.extend(part.children().rev());
        }
    }
    parts
}
