//! Elements whose content is taken as a whole, and does not become running text.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use regex::Regex;

use super::tags::StartTag;
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::{CodeBlock, DocBlock, DocInline, DocPicture};
use crate::pattern::pattern;
use crate::readers::builder::Builder;
use crate::source::{Excerpt, Text, squeeze};
use crate::span::Span;
use crate::words::Cue;

#[derive(Debug)]
pub(super) enum CaptureKind {
    /// Nothing is lost with it.
    Ignored,
    Unsupported,
    Hidden,
    PrintPage,
    /// With its language.
    Code(String),
    /// An `svg` element, with the addresses of the pictures in it.
    Drawing {
        addresses: Vec<String>,
        /// Whether anything is drawn after one of them, or one has no place of its own.
        is_overlaid: bool,
    },
}

#[derive(Debug)]
pub(super) struct Capture {
    pub(super) kind: CaptureKind,
    pub(super) tag: StartTag,
    pub(super) text: Text,
}

impl Capture {
    /// Notes an element inside it.
    pub(super) fn add_element(&mut self, tag: &StartTag, builder: &mut Builder) {
        match (&mut self.kind, &*tag.name) {
            (CaptureKind::Drawing { addresses, is_overlaid }, "image" | "svg:image") => {
                *is_overlaid |=
                    !addresses.is_empty() && tag.attribute("x").or(tag.attribute("y")).is_none();
                addresses.extend(
                    tag.attribute("href").or(tag.attribute("xlink:href")).map(str::to_owned),
                );
            }
            (CaptureKind::Drawing { addresses, is_overlaid }, name) => {
                *is_overlaid |= !addresses.is_empty() && !["title", "desc"].contains(&name);
            }
            (CaptureKind::Code(_), "br") => self.text.push("\n", tag.span),
            (CaptureKind::Hidden, "img") => {
                self.text.push(tag.attribute("src").unwrap_or_default(), tag.span)
            }
            (CaptureKind::PrintPage | CaptureKind::Hidden, _) => {
                tag.anchors().for_each(|id| builder.marker(DocInline::Anchor(id.to_owned())));
            }
            _ => {}
        }
    }

    /// `page` is the whole source, where that is HTML.
    pub(super) fn finish(self, end_tag: Span, page: Option<Excerpt<'_>>, builder: &mut Builder) {
        let Self { kind, tag, text } = self;
        let (span, words) = (tag.span.to(text.span()).to(end_tag), squeeze(text.as_str()));
        match kind {
            CaptureKind::Unsupported => {
                let name = &*tag.name;
                let message = format!("this {name} element is left out, as a book cannot hold it");
                let hint = "if it shows something, say that in the text";
                let finding = Finding::new(span, Code::DroppedContent, message, hint);
                let shows_nothing = ["script", "style", "template"].contains(&name);
                builder.findings.push(if shows_nothing { finding.harmless() } else { finding });
            }
            CaptureKind::Hidden => {
                builder.findings.extend(hidden_text(&words, span, page.is_some()))
            }
            CaptureKind::Ignored => {}
            CaptureKind::PrintPage => print_page(&tag, &words, span, builder),
            CaptureKind::Code(info) => {
                builder.block(DocBlock::Code(Box::new(CodeBlock {
                    info,
                    code: text,
                    format: builder.format.clone(),
                    span,
                    is_indented: false,
                })));
            }
            CaptureKind::Drawing { mut addresses, is_overlaid } => {
                if addresses.is_empty() {
                    addresses.push(svg_address(
                        page.and_then(|page| page.text.get(span.range())).unwrap_or_default(),
                    ));
                }
                let mut alt = tag.attribute("aria-label").map_or(words, str::to_owned);
                for source in addresses {
                    let alt = std::mem::take(&mut alt);
                    let picture =
                        DocPicture { source, alt, is_overlaid, span, ..DocPicture::default() };
                    builder.inline(DocInline::Picture(Box::new(picture)));
                }
            }
        }
    }
}

/// Tells the author of text that is left out, unless it is only space.
pub(super) fn hidden_text(text: &str, span: Span, is_page: bool) -> Option<Finding> {
    // A page may hide a solution until it is asked for. Markdown has no such script.
    let code = if is_page { Code::DroppedContent } else { Code::PrivateContent };
    let words = squeeze(text);
    let message = format!("{} is left out, as the page hides it", quoted(&words));
    let hint = "if it belongs to the book, let the page show it";
    (!words.is_empty()).then(|| Finding::new(span, code, message, hint).harmless())
}

fn svg_address(svg: &str) -> String {
    // HTML needs no namespace, but a file does.
    let svg = &svg.replace("<svg:", "<").replace("</svg:", "</");
    let namespace =
        if svg.contains("xmlns=") { "<svg" } else { "<svg xmlns=\"http://www.w3.org/2000/svg\"" };
    format!(
        "data:image/svg+xml;base64,{}",
        BASE64_STANDARD.encode(svg.replacen("<svg", namespace, 1))
    )
}

/// Adds the marker, and keeps any text in it that is more than its number.
fn print_page(tag: &StartTag, words: &str, span: Span, builder: &mut Builder) {
    static NUMBER: LazyLock<Regex> =
        pattern!(r"(?i-u)^[-._\s]*([a-z]?-?[0-9]+[a-z]?|[ivxlc]+)[\]}).\s]*$");
    let number = |text: &str| {
        let letters = text.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
        let word = letters.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
        let rest = if Cue::Page.is(word) { &letters[word.len()..] } else { letters };
        NUMBER.captures(rest).map(|found| found[1].to_owned())
    };
    let stated = ["aria-label", "title"].into_iter().find_map(|name| tag.attribute(name));
    let label = stated.map(|label| number(label).unwrap_or_else(|| squeeze(label)));
    let label = label.or_else(|| number(words)).or_else(|| number(tag.id()?)).unwrap_or_default();
    if number(words).is_none() && words != label {
        builder.text(words, span);
    }
    builder.marker(DocInline::PrintPage(label));
}
