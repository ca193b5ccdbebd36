//! What the name and the attributes of an element say that it is.

use html5ever::{Attribute, LocalName};

use crate::span::Span;
use crate::structure::Style;

#[derive(Debug, Clone)]
pub(in crate::readers) struct StartTag {
    pub(super) name: LocalName,
    pub(super) attributes: Vec<Attribute>,
    pub(super) span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ElementKind {
    Styled(Style),
    Heading(u8),
    /// Holds blocks in a way that a book keeps.
    Structure,
    /// Only parts one paragraph from the next.
    Divider,
    /// Any other standard element that stands in running text.
    Phrasing,
    /// Goes with all that is inside it, since a book cannot hold it.
    Unsupported,
    /// Holds nothing that a browser shows as text.
    Invisible,
    Unknown,
}

pub(super) fn kind_of(name: &str) -> ElementKind {
    use ElementKind::*;
    // XHTML may write `svg:svg` and `m:mfrac`.
    let name = ["svg:", "m:", "mml:"].iter().find_map(|own| name.strip_prefix(own)).unwrap_or(name);
    match name {
        "em" | "i" | "cite" | "dfn" | "var" => Styled(Style::Emphasis),
        "strong" | "b" => Styled(Style::Strong),
        "code" | "tt" | "kbd" | "samp" => Styled(Style::Code),
        "del" | "s" | "strike" => Styled(Style::Deleted),
        "ins" | "u" => Styled(Style::Inserted),
        "mark" => Styled(Style::Marked),
        "sub" => Styled(Style::Subscript),
        "sup" => Styled(Style::Superscript),
        _ if let [b'h', level @ b'1'..=b'6'] = name.as_bytes() => Heading(level - b'0'),
        "blockquote" | "ul" | "ol" | "li" | "table" | "caption" | "tr" | "td" | "th" | "figure"
        | "figcaption" | "dl" | "dt" | "dd" => Structure,
        "p" | "div" | "center" | "section" | "article" | "main" | "header" | "footer" | "nav"
        | "aside" | "address" | "details" | "summary" | "thead" | "tbody" | "tfoot"
        | "colgroup" | "col" | "pre" | "html" | "head" | "body" | "title" | "noscript" | "form"
        | "hr" | "hgroup" | "fieldset" | "legend" | "option" | "dialog" => Divider,
        "a" | "br" | "img" | "q" | "span" | "font" | "small" | "big" | "abbr" | "acronym"
        | "time" | "label" | "nobr" | "wbr" | "picture" | "source" | "meta" | "link" | "input"
        | "button" | "bdi" | "bdo" | "ruby" => Phrasing,
        "script" | "style" | "iframe" | "object" | "embed" | "video" | "audio" | "svg"
        | "canvas" | "template" => Unsupported,
        // As running text, ten to the power of two would be 102.
        "msup" | "msub" | "msubsup" | "mfrac" | "msqrt" | "mroot" => Unsupported,
        "annotation" | "annotation-xml" | "noframes" | "noembed" => Invisible,
        _ => Unknown,
    }
}

/// Whether an element never has content or an end tag.
pub(super) fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "param"
            | "source"
            | "track"
            | "wbr"
    )
}

impl StartTag {
    pub(in crate::readers) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|own| &*own.name.local == name).map(|own| &*own.value)
    }

    pub(super) fn number(&self, name: &str) -> Option<u32> {
        self.attribute(name)?.trim().parse().ok()
    }

    pub(super) fn id(&self) -> Option<&str> {
        self.attribute("id").filter(|id| !id.is_empty())
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &str> + Clone {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    /// Every name by which a link may lead here.
    pub(super) fn anchors(&self) -> impl Iterator<Item = &str> {
        let name = self
            .attribute("name")
            .filter(|&name| &*self.name == "a" && !name.is_empty() && Some(name) != self.id());
        self.id().into_iter().chain(name)
    }

    pub(super) fn language(&self) -> Option<&str> {
        self.attribute("lang").or(self.attribute("xml:lang"))
    }

    /// Whether its role, EPUB type or class is one of `names`. Roles count without their `doc-`.
    pub(in crate::readers) fn is_any(&self, names: &[&str]) -> bool {
        let lists =
            ["role", "epub:type", "class"].into_iter().filter_map(|name| self.attribute(name));
        lists.flat_map(str::split_whitespace).any(|word| {
            names.iter().any(|name| name.eq_ignore_ascii_case(word.trim_start_matches("doc-")))
        })
    }

    /// A class called `pagebreak` only turns the page in print, and gives no number.
    pub(super) fn marks_print_page(&self) -> bool {
        let has = |name, word| self.attribute(name).is_some_and(|words| words.contains(word));
        has("role", "doc-pagebreak")
            || has("epub:type", "pagebreak")
            || self.is_any(&["pagenum", "pageno", "x-ebookmaker-pageno"])
    }

    pub(super) fn is_hidden_from_speech(&self) -> bool {
        self.attribute("aria-hidden") == Some("true")
            || matches!(self.attribute("role"), Some("presentation" | "none"))
    }

    /// Whether an attribute other than an address or a style is long enough to hold data.
    pub(super) fn may_hold_data(&self) -> bool {
        let is_data = |own: &Attribute| {
            own.value.len() > 8
                && !["class", "id", "style", "href", "src", "role", "epub:type", "xmlns"]
                    .contains(&&*own.name.local)
        };
        !["a", "img"].contains(&&*self.name) && self.attributes.iter().any(is_data)
    }
}
