//! An SVG drawing, written anew with only what draws something.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use data_url::DataUrl;
use image::ImageFormat;
use roxmltree::{Document, Node, ParsingOptions};

use super::css::addresses_in;
use super::framing::Framing;
use super::pixels;
use crate::limits::NESTING;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// The elements that draw, besides the parts of filters, whose names all start with `fe`.
const DRAWING: &str = "svg g defs symbol use switch path rect circle ellipse line polyline polygon \
    text tspan textPath image style marker pattern mask clipPath linearGradient radialGradient \
    stop filter animateTransform animateMotion mpath";

/// The elements that only tell an editor or a person about the drawing.
const REMARKS: [&str; 3] = ["metadata", "title", "desc"];

const NOT_A_PICTURE: &str = "it is not a PNG, JPEG, GIF, WebP, TIFF, BMP or SVG picture";
const NOT_HARMLESS: &str = "it holds a script or refers to something outside itself";

/// The drawing without its comments, hidden layers and editor's data. One that would run or fetch
/// something is refused, since without that it might show some other position.
pub(super) fn cleaned(bytes: &[u8]) -> Result<String, &'static str> {
    let text = std::str::from_utf8(bytes).map_err(|_| NOT_A_PICTURE)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text.trim_start(), options).map_err(|_| NOT_A_PICTURE)?;
    if !document.root_element().has_tag_name((SVG, "svg")) {
        return Err(NOT_A_PICTURE);
    }
    let ends_name = |sign: char| sign.is_whitespace() || "\"'(){},;&>".contains(sign);
    let names = text.split('#').skip(1).filter_map(|rest| rest.split(ends_name).next());
    // In a selector, `#board.dark` and `#board:hover` refer to `board`.
    let used_ids = names.flat_map(|name| name.split(['.', ':']).take(1).chain([name])).collect();
    let mut cleaner = Cleaner { used_ids, out: String::new() };
    cleaner.element(document.root_element(), 0)?;
    Ok(cleaner.out)
}

/// The drawing as pixels. One with text or pictures in it is refused: they would be left out, and
/// a board would then lack its men or its coordinates.
#[cfg(feature = "pictures")]
pub(super) fn as_png(bytes: &[u8]) -> Result<Vec<u8>, &'static str> {
    use resvg::tiny_skia::{Color, Pixmap, Transform};
    use resvg::usvg;

    const LONGER_SIDE: f32 = 1024.0;
    let drawing = cleaned(bytes)?;
    if drawing.contains("<text") || drawing.contains("<image") {
        return Err("it is a drawing with text or pictures in it");
    }
    let tree =
        usvg::Tree::from_str(&drawing, &usvg::Options::default(), &usvg::Resolvers::default())
            .map_err(|_| NOT_A_PICTURE)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = LONGER_SIDE / width.max(height);
    let mut pixels = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
        .ok_or(NOT_A_PICTURE)?;
    pixels.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|_| NOT_A_PICTURE)
}

#[cfg(not(feature = "pictures"))]
pub(super) fn as_png(_: &[u8]) -> Result<Vec<u8>, &'static str> {
    Err("this rotnbook was compiled without the feature \"pictures\"")
}

struct Cleaner<'a> {
    /// The ids that something refers to. Any other may be the name of a layer or of a file.
    used_ids: HashSet<&'a str>,
    out: String,
}

impl Cleaner<'_> {
    fn element(&mut self, element: Node<'_, '_>, depth: usize) -> Result<(), &'static str> {
        let name = element.tag_name().name();
        let is_foreign = element.tag_name().namespace() != Some(SVG);
        if is_foreign || REMARKS.contains(&name) || depth > 0 && self.is_unseen(element) {
            return Ok(());
        }
        // A link cannot be followed in a picture, so it only groups what it holds.
        let is_link = name == "a";
        let name = if is_link { "g" } else { name };
        let draws = DRAWING.split_whitespace().any(|known| known == name) || name.starts_with("fe");
        if !draws || depth > NESTING {
            return Err(NOT_HARMLESS);
        }
        self.out.extend(["<", name]);
        if depth == 0 {
            self.out.push_str(&format!(r#" xmlns="{SVG}" xmlns:xlink="{XLINK}""#));
        }
        for attribute in element.attributes().filter(|own| !is_link || own.name() != "href") {
            self.attribute(attribute)?;
        }
        self.out.push('>');
        if name == "style" {
            let css: String =
                element.children().filter(Node::is_text).filter_map(|own| own.text()).collect();
            self.push_escaped(&harmless_css(&css)?);
        } else {
            for child in element.children() {
                if child.is_element() {
                    self.element(child, depth + 1)?;
                } else if child.is_text() && ["text", "tspan", "textPath"].contains(&name) {
                    self.push_escaped(child.text().unwrap_or_default());
                }
            }
        }
        self.out.extend(["</", name, ">"]);
        Ok(())
    }

    fn attribute(&mut self, attribute: roxmltree::Attribute<'_, '_>) -> Result<(), &'static str> {
        let (name, value) = (attribute.name(), attribute.value());
        let (prefix, value) = match (attribute.namespace(), name) {
            (None, "href") => ("", harmless_address(value)?),
            (Some(XLINK), "href") => ("xlink:", harmless_address(value)?),
            (Some(roxmltree::NS_XML_URI), "space") => ("xml:", value.to_owned()),
            (Some(_), _) => return Ok(()),
            (None, "id") if !self.used_ids.contains(value) => return Ok(()),
            _ if name.starts_with("data-") || name.starts_with("aria-") => return Ok(()),
            _ if name.to_ascii_lowercase().starts_with("on") => return Err(NOT_HARMLESS),
            _ => ("", harmless_css(value)?),
        };
        self.out.extend([" ", prefix, name, "=\""]);
        self.push_escaped(&value);
        self.out.push('"');
        Ok(())
    }

    /// Whether it is hidden, and holds nothing that is drawn elsewhere, as a set of pieces does.
    fn is_unseen(&self, element: Node<'_, '_>) -> bool {
        let style = element.attribute("style").unwrap_or_default().replace(' ', "");
        let has = |property: &str, value: &str| {
            element.attribute(property) == Some(value)
                || style.split(';').any(|own| own.split_once(':') == Some((property, value)))
        };
        let is_used = |node: Node<'_, '_>| {
            node.has_tag_name("style")
                || node.attribute("visibility") == Some("visible")
                || node.attribute("id").is_some_and(|id| self.used_ids.contains(id))
        };
        let is_hidden =
            has("display", "none") || has("visibility", "hidden") || has("opacity", "0");
        is_hidden && !element.descendants().any(is_used)
    }

    fn push_escaped(&mut self, text: &str) {
        self.out.push_str(&text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
    }
}

/// `css` without its comments, if it fetches nothing.
fn harmless_css(css: &str) -> Result<String, &'static str> {
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    let after_comments = parts.filter_map(|part| Some(part.split_once("*/")?.1));
    let css = [first].into_iter().chain(after_comments).collect::<Vec<_>>().join(" ");
    let is_inside = |address: &String| {
        address.starts_with('#') || address.starts_with("data:") && !address.contains("text/css")
    };
    if addresses_in(&css).iter().all(is_inside) { Ok(css) } else { Err(NOT_HARMLESS) }
}

/// A place in the same drawing, or an embedded picture, which is cleaned like any other.
fn harmless_address(address: &str) -> Result<String, &'static str> {
    if address.trim_start().starts_with('#') {
        return Ok(address.to_owned());
    }
    let data = DataUrl::process(address).map_err(|_| NOT_HARMLESS)?;
    let (bytes, _) = data.decode_to_vec().map_err(|_| NOT_A_PICTURE)?;
    let (media_type, bytes) = match image::guess_format(&bytes) {
        Ok(format) => {
            let format = if format == ImageFormat::WebP { ImageFormat::Png } else { format };
            let shown = pixels::shown(&bytes, Framing::default(), format).ok_or(NOT_A_PICTURE)?;
            (format.to_mime_type(), shown)
        }
        // A drawing inside a drawing may not hold a third, which bounds the recursion.
        Err(_) if memchr::memmem::find(&bytes, b"data:").is_some() => return Err(NOT_HARMLESS),
        Err(_) => ("image/svg+xml", cleaned(&bytes)?.into_bytes()),
    };
    Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clean(inner: &str) -> Result<String, &'static str> {
        cleaned(format!(r#"<svg xmlns="{SVG}" xmlns:e="urn:editor">{inner}</svg>"#).as_bytes())
    }

    #[test]
    fn what_runs_or_fetches_is_refused() {
        for inner in [
            r#"<iframe src="https://example.org"/>"#,
            r#"<rect fill="URL(https://example.org/a)"/>"#,
            r#"<style>@import <!-- -->"a.css";</style>"#,
            r#"<rect ONCLICK="x()"/>"#,
            r#"<use href="pieces.svg#king"/>"#,
        ] {
            assert_eq!(clean(inner), Err(NOT_HARMLESS), "{inner}");
        }
    }

    #[test]
    fn what_is_not_drawn_goes_and_hidden_pieces_that_are_used_stay() {
        let svg = clean(
            r##"<!-- SECRET --><metadata>SECRET</metadata><g id="SECRET" e:file="SECRET"/>
            <text display="none">SECRET</text><style>/* SECRET */</style>
            <g display="none"><path id="king" d="M0 0"/></g><use href="#king"/>"##,
        )
        .unwrap();
        assert!(!svg.contains("SECRET") && svg.contains(r#"<path id="king" d="M0 0">"#), "{svg}");
    }
}
