//! Pictures, text boxes and embedded objects.

use super::relationships::Relationships;
use super::xml::{Element, attribute, child, name};
use crate::diagnostic::Code;
use crate::document::DocPicture;
use crate::readers::runs::RunBuilder;
use crate::source::{Corners, Framing};
use crate::structure::RunLook;

/// Adds the pictures of a `drawing`, `pict` or `object`, and returns its text boxes.
pub(super) fn add_drawing<'a>(
    drawing: Element<'a>,
    relationships: &Relationships,
    out: &mut RunBuilder,
) -> Vec<Element<'a>> {
    if drawing.descendants().any(is_hidden) {
        let hint = "if it belongs to the book, let Word show it";
        out.report_unseen("a picture is left out, as it is hidden", hint);
    }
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
    let targets: Vec<(&str, Option<Framing>)> = named(&["blip", "imagedata"])
        .filter_map(|part| Some((relationships.target(id_of(part)?)?, framing_of(part))))
        .collect();
    let boxes: Vec<_> = named(&["txbxContent"]).collect();
    for word_art in named(&["textpath"]).filter_map(|path| attribute(path, "string")) {
        out.text(word_art, &RunLook::default());
    }
    let mut add = |source: &str, framing: Framing, unusable: Option<&str>| {
        if !picture.is_decorative
            && let Some(kind) = unusable
        {
            let hint =
                "save the document as PDF and convert that, or put the FEN after the picture";
            out.report(
                Code::MissingPicture,
                format!("{kind} is left out, as a book cannot show it"),
                hint,
            );
        }
        out.picture(DocPicture {
            source: if unusable.is_some() { String::new() } else { source.to_owned() },
            framing,
            ..picture.clone()
        });
    };
    for &(target, framing) in &targets {
        let ending = target.rsplit('.').next().unwrap_or_default().to_uppercase();
        let kind = match ending.as_str() {
            "EMF" | "WMF" | "EMZ" | "WMZ" if name(drawing) == "object" => {
                Some("this OLE object".to_owned())
            }
            "EMF" | "WMF" | "EMZ" | "WMZ" => Some(format!("this {ending} picture")),
            // Its whole rectangle would show what the author has hidden.
            _ if framing.is_none() => Some("this picture, which is cropped to a shape,".to_owned()),
            _ => None,
        };
        add(target, framing.unwrap_or_default(), kind.as_deref());
    }
    // A single shape with no text is a rule or a frame.
    let is_figure = name(drawing) == "object"
        || named(&["chart", "relIds", "wgp", "wpc", "group"]).next().is_some();
    if targets.is_empty() && boxes.is_empty() && is_figure {
        add(
            "",
            Framing::default(),
            Some(if name(drawing) == "object" { "this OLE object" } else { "this drawing" }),
        );
    }
    boxes
}

/// Its elements in order, without what is hidden,
/// is inside its text boxes or is a second form of something.
fn own_parts(drawing: Element<'_>) -> Vec<Element<'_>> {
    let (mut parts, mut pending) = (Vec::new(), vec![drawing]);
    while let Some(part) = pending.pop() {
        if is_hidden(part) {
            continue;
        }
        parts.push(part);
        if !["txbxContent", "Fallback"].contains(&name(part)) {
            pending.extend(part.children().rev());
        }
    }
    parts
}

/// Whether Word shows nothing of a drawing, or of one shape in a group.
fn is_hidden(shape: Element<'_>) -> bool {
    let is_properties = |part: &Element<'_>| ["docPr", "cNvPr"].contains(&name(*part));
    // A picture has its properties one level down, in `nvPicPr`.
    let inner = shape.children().filter(|part| name(*part).starts_with("nv"));
    let mut properties =
        shape.children().chain(inner.flat_map(|part| part.children())).filter(is_properties);
    properties.any(|part| matches!(attribute(part, "hidden"), Some("1" | "true")))
        || old_style(shape, "visibility") == Some("hidden")
}

/// A property of a shape in the markup of Word 2003.
fn old_style<'a>(shape: Element<'a>, property: &str) -> Option<&'a str> {
    let mut pairs = attribute(shape, "style")?.split(';').filter_map(|pair| pair.split_once(':'));
    pairs.find(|(own, _)| own.trim() == property).map(|(_, value)| value.trim())
}

/// ECMA-376 counts shares in thousandths of a percent, and angles in 60,000ths of a degree.
const WHOLE: f64 = 100_000.0;
const DEGREE: f64 = 60_000.0;

/// How Word shows the picture that a `blip` or an `imagedata` names, unless we cannot do the same.
fn framing_of(image: Element<'_>) -> Option<Framing> {
    let Some(parent) = image.parent() else { return Some(Framing::default()) };
    // A picture has its shape beside it, and a shape that a picture fills has it around it.
    let is_shape = |part: &Element<'_>| name(*part) == "spPr";
    let shape =
        parent.parent().and_then(|outer| child(outer, "spPr").or(Some(outer).filter(is_shape)));
    let (crop, is_mirrored, is_upside_down, degrees) = if name(image) == "imagedata" {
        let sides = ["cropleft", "croptop", "cropright", "cropbottom"];
        let flip = old_style(parent, "flip").unwrap_or_default();
        let degrees = amount(old_style(parent, "rotation"), 1.0);
        (
            sides.map(|side| amount(attribute(image, side), 1.0)),
            flip.contains('x'),
            flip.contains('y'),
            degrees,
        )
    } else {
        let shown = child(parent, "srcRect");
        let placing = shape.and_then(|shape| child(shape, "xfrm"));
        let placed = |key| attribute(placing?, key);
        let crop = ["l", "t", "r", "b"]
            .map(|side| amount(shown.and_then(|own| attribute(own, side)), WHOLE));
        let is_on = |key| matches!(placed(key), Some("1" | "true"));
        (crop, is_on("flipH"), is_on("flipV"), amount(placed("rot"), DEGREE))
    };
    Some(Framing {
        corners: shape.map_or_else(|| old_corners_of(parent), corners_of)?,
        // A share below zero only adds a margin.
        crop: crop.map(|share| share.clamp(0.0, 1.0)),
        is_mirrored,
        is_upside_down,
        quarter_turns: (degrees / 90.0).round().rem_euclid(4.0) as u8,
    })
}

/// The corners of a shape, unless it is neither a rectangle nor an oval.
fn corners_of(shape: Element<'_>) -> Option<Corners> {
    const USUAL_RADIUS: f64 = 1.0 / 6.0;
    let Some(preset) = child(shape, "prstGeom") else {
        return child(shape, "custGeom").is_none().then_some(Corners::Square);
    };
    match attribute(preset, "prst").unwrap_or("rect") {
        "rect" | "flowChartProcess" => Some(Corners::Square),
        "ellipse" | "flowChartConnector" => Some(Corners::Oval),
        // Where only some corners are rounded, we round all, which shows no more than Word does.
        kind @ ("roundRect" | "round1Rect" | "round2SameRect" | "round2DiagRect") => {
            let stated = preset
                .descendants()
                .filter_map(|part| attribute(part, "fmla")?.strip_prefix("val "));
            let radii: Vec<f64> = stated.map(|radius| amount(Some(radius), WHOLE)).collect();
            let is_complete = radii.len() >= if kind.starts_with("round2") { 2 } else { 1 };
            let least = if is_complete { 0.0 } else { USUAL_RADIUS };
            Some(Corners::Rounded(radii.into_iter().fold(least, f64::max).min(0.5)))
        }
        _ => None,
    }
}

/// The same in the markup of Word 2003.
fn old_corners_of(shape: Element<'_>) -> Option<Corners> {
    match name(shape) {
        "oval" => Some(Corners::Oval),
        "roundrect" | "polyline" | "curve" | "arc" => None,
        _ => attribute(shape, "path").is_none().then_some(Corners::Square),
    }
}

/// A number in which `unit` means one, or one written as `12.5%` or, in 65,536ths, as `8192f`.
fn amount(written: Option<&str>, unit: f64) -> f64 {
    let written = written.unwrap_or_default();
    let digits = written.trim_end_matches(['%', 'f', 'd']);
    let unit = match &written[digits.len()..] {
        "" => unit,
        "%" => 100.0,
        _ => 65_536.0,
    };
    digits.parse::<f64>().ok().filter(|number| number.is_finite()).unwrap_or(0.0) / unit
}
