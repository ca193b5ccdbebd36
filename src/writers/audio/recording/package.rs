//! What the package document must say about the overlays.

use roxmltree::{Document, Node};

use super::smil::{Overlay, clock};
use crate::error::{Error, Result};

/// `templates/epub/narration.css` styles it.
const ACTIVE_CLASS: &str = "-epub-media-overlay-active";

pub(super) fn with_overlays(package: &str, overlays: &[Overlay]) -> Result<String> {
    let document = parse_xml(package)?;
    let end_of = |name: &str| {
        let element = find(&document, name, |node| node.has_tag_name(name))?;
        Ok::<_, Error>(element.range().end - format!("</{name}>").len())
    };
    let (metadata, manifest) = (end_of("metadata")?, end_of("manifest")?);
    let total = clock(overlays.iter().map(Overlay::duration).sum());
    let mut additions = vec![
        (metadata, format!("<meta property=\"media:active-class\">{ACTIVE_CLASS}</meta>\n")),
        (metadata, format!("<meta property=\"media:duration\">{total}</meta>\n")),
    ];
    for (index, overlay) in overlays.iter().enumerate() {
        let page = find(&document, &overlay.page, |node| {
            node.has_tag_name("item") && node.attribute("href") == Some(&overlay.page)
        })?;
        let (id, duration) = (format!("overlay-{index}"), clock(overlay.duration()));
        let item = |media_type: &str, id: &str, extension: &str| {
            let href = overlay.file(extension);
            (manifest, format!("<item media-type=\"{media_type}\" id=\"{id}\" href=\"{href}\"/>\n"))
        };
        additions.extend([
            (page.range().start + "<item".len(), format!(" media-overlay=\"{id}\"")),
            (
                metadata,
                format!("<meta property=\"media:duration\" refines=\"#{id}\">{duration}</meta>\n"),
            ),
            item("application/smil+xml", &id, "smil"),
            item("audio/mpeg", &format!("audio-{index}"), "mp3"),
        ]);
    }
    Ok(insert_all(package, additions))
}

fn find<'a>(
    document: &'a Document<'a>,
    what: &str,
    is_it: impl Fn(&Node<'a, 'a>) -> bool,
) -> Result<Node<'a, 'a>> {
    let found = document.descendants().find(is_it);
    found.ok_or_else(|| Error::internal(format!("the EPUB package lacks {what}")))
}

fn parse_xml(text: &str) -> Result<Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(text, options).map_err(Error::internal)
}

/// `text` with each addition at its offset. Those at one offset keep their order.
fn insert_all(text: &str, mut additions: Vec<(usize, String)>) -> String {
    additions.sort_by_key(|(offset, _)| *offset);
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (offset, addition) in additions {
        result.extend([&text[copied..offset], &addition]);
        copied = offset;
    }
    result + &text[copied..]
}
