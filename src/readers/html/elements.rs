//! What each element adds to a document. No tag is ever copied: only what is known here is kept.

use std::sync::Arc;

use html5ever::LocalName;

use super::appearance::{Appearance, Inherited};
use super::capture::{Capture, CaptureKind, hidden_text};
use super::generated::{add_generated, icon_of};
use super::tags::{ElementKind, StartTag, is_void, kind_of};
use super::tree::{Dom, NodeRef};
use crate::document::{DocBlock, DocInline, DocLink, DocPicture};
use crate::language::{Direction, language_tag};
use crate::limits::ELEMENT_NESTING;
use crate::readers::builder::{Builder, Level, Opener, Wrapper};
use crate::readers::css::{Cascade, Look};
use crate::readers::runs::in_capitals;
use crate::source::{Excerpt, Framing, Text};
use crate::span::Span;
use crate::structure::{Cell, List, RunFormat, Style, Table};

/// What the HTML stands in.
#[derive(Debug, Clone, Copy)]
pub(in crate::readers) enum Host<'a> {
    /// A page with this source, whose tree has been mended as a browser would.
    Page(Excerpt<'a>),
    /// Markdown, in which end tags may be missing and `<Kasparov>` is text.
    Markdown,
}

#[derive(Debug)]
struct OpenElement {
    name: LocalName,
    kind: ElementKind,
    opener: Opener,
    outer_format: Option<Arc<RunFormat>>,
    /// How many styles and links it has opened.
    wrappers: usize,
    /// For a numbered list, the number of its next item, and whether it counts down.
    counter: Option<(u32, bool)>,
    /// Whether its items are footnotes.
    holds_notes: bool,
    /// The language of the code in it.
    code_info: String,
    inherited: Inherited,
    /// What its styles show after its content.
    after: Option<Box<(Look, StartTag)>>,
    /// Its index in the tree of the HTML in Markdown.
    node: usize,
}

pub(in crate::readers) struct Elements<'a> {
    host: Host<'a>,
    cascade: Cascade,
    /// The elements in Markdown so far, if there is a stylesheet to match them against.
    fragments: Dom,
    open: Vec<OpenElement>,
    /// With the index in `open` of its element.
    capture: Option<(usize, Capture)>,
    count: usize,
    follows_space: bool,
}

impl<'a> Elements<'a> {
    pub(in crate::readers) fn new(host: Host<'a>, cascade: Cascade) -> Self {
        let (open, capture, count, follows_space) = Default::default();
        Self { host, cascade, fragments: Dom::empty(), open, capture, count, follows_space }
    }

    /// Takes on the look of an element that stands around all that is read, and is not read itself.
    pub(super) fn inherit_from(&mut self, outer: NodeRef<'_>, builder: &mut Builder) {
        let Some(tag) = outer.tag() else { return };
        let look = Appearance::of(tag, Some(outer), &mut self.cascade).own;
        if look.font.is_some() {
            Arc::make_mut(builder.format.get_or_insert_default()).font.clone_from(&look.font);
        }
        // A page that hides all of itself has a script that shows it once it has loaded.
        let look = Look { is_invisible: None, ..look };
        let inherited = self.inherited().with(&look);
        let element = self.element(tag, ElementKind::Phrasing, builder);
        self.open.push(OpenElement { inherited, ..element });
    }

    fn inherited(&self) -> Inherited {
        self.open.last().map(|open| open.inherited).unwrap_or_default()
    }

    fn page(&self) -> Option<Excerpt<'a>> {
        if let Host::Page(page) = self.host { Some(page) } else { None }
    }

    /// Whether what comes next is not running text.
    pub(in crate::readers) fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    fn innermost(&self, name: &str) -> Option<&OpenElement> {
        self.open.iter().rfind(|open| &*open.name == name)
    }

    pub(in crate::readers) fn text(&mut self, text: &str, span: Span, builder: &mut Builder) {
        let is_shown = self.inherited().shows_text();
        match &mut self.capture {
            Some((_, capture)) => capture.text.push(text, span),
            None if !is_shown => builder.findings.extend(hidden_text(text, span, false)),
            None => builder.text(text, span),
        }
    }

    /// Adds the text of a page, in which line ends count only inside `pre`.
    pub(super) fn page_text(&mut self, text: &Text, builder: &mut Builder) {
        if let Some((_, capture)) = &mut self.capture {
            return capture.text.append(text.excerpt());
        }
        let inherited = self.inherited();
        if !inherited.shows_text() && !text.as_str().trim().is_empty() {
            return builder.findings.extend(hidden_text(text.as_str(), text.span(), true));
        }
        if inherited.is_in_capitals
            && let Some(capitals) = in_capitals(text.as_str())
        {
            self.follows_space = false;
            return builder.text(&capitals, text.span());
        }
        let keeps_lines = inherited.keeps_lines;
        for (part, span) in text.parts() {
            let part = Excerpt::new(part, span);
            let mut start = 0;
            let is_space = |byte: &u8| byte.is_ascii_whitespace();
            for chunk in part.text.as_bytes().chunk_by(|one, next| {
                is_space(one) == is_space(next) && !(keeps_lines && [one, next].contains(&&b'\n'))
            }) {
                let chunk = part.slice(start..start + chunk.len());
                start += chunk.text.len();
                let is_gap = chunk.text.as_bytes().iter().all(is_space);
                match chunk.text {
                    "\n" if keeps_lines => builder.inline(DocInline::Break(chunk.whole_span())),
                    _ if keeps_lines || !is_gap => builder.verbatim(chunk),
                    _ if self.follows_space || !builder.has_content() => {}
                    _ => builder.text(" ", chunk.whole_span()),
                }
                self.follows_space = is_gap;
            }
        }
    }

    /// `node` is its place in a page, and `source` is the tag as it was typed.
    pub(in crate::readers) fn open(
        &mut self,
        tag: &StartTag,
        node: Option<NodeRef<'_>>,
        source: Excerpt<'_>,
        builder: &mut Builder,
    ) {
        let kind = kind_of(&tag.name);
        if let Some((_, capture)) = &mut self.capture {
            capture.add_element(tag, builder);
        } else if self.page().is_none() {
            if kind == ElementKind::Unknown {
                return builder.inline(DocInline::UnknownTag(source.to_text()));
            }
            self.close_implied(tag, kind, builder);
        }
        let mut element = self.element(tag, kind, builder);
        if self.capture.is_none() {
            if node.is_none() && !self.cascade.is_empty() {
                let parent = self.open.last().map_or(0, |parent| parent.node);
                element.node = self.fragments.append(parent, tag.clone());
            }
            let in_tree = node.or((element.node > 0).then(|| self.fragments.node(element.node)));
            let appearance = Appearance::of(tag, in_tree, &mut self.cascade);
            let is_bare = node.is_some_and(|node| node.children().next().is_none())
                && appearance.before.content.is_none()
                && appearance.after.content.is_none();
            if is_bare
                && !appearance.is_hidden()
                && let Some(icon) = icon_of(tag)
            {
                builder.inline(icon);
            }
            self.begin(tag, source, appearance, &mut element, builder);
        }
        self.open.push(element);
        // Markdown may leave any number of elements open.
        if is_void(&tag.name) || self.open.len() > 2 * ELEMENT_NESTING {
            self.close_from(self.open.len() - 1, tag.span, builder);
        }
    }

    fn element(&mut self, tag: &StartTag, kind: ElementKind, builder: &Builder) -> OpenElement {
        self.count += 1;
        let is_in_notes =
            self.open.last().is_some_and(|parent| parent.holds_notes && &*parent.name != "li");
        OpenElement {
            name: tag.name.clone(),
            kind,
            opener: Opener::Element(self.count),
            outer_format: builder.format.clone(),
            wrappers: 0,
            counter: None,
            holds_notes: is_in_notes || tag.is_any(&["footnotes", "endnotes", "rearnotes"]),
            code_info: if &*tag.name == "pre" { code_language(tag) } else { String::new() },
            inherited: self.inherited(),
            after: None,
            node: 0,
        }
    }

    fn begin(
        &mut self,
        tag: &StartTag,
        source: Excerpt<'_>,
        appearance: Appearance,
        element: &mut OpenElement,
        builder: &mut Builder,
    ) {
        let note = self.note_label(tag, element);
        let is_hidden = appearance.is_hidden();
        let Appearance { own: mut look, before, after } = appearance;
        if &*tag.name == "body" || note.is_some() {
            look.is_invisible = Some(false);
        }
        element.inherited = element.inherited.with(&look);
        element.kind = as_displayed(tag, element.kind, &look);
        let is_hidden = is_hidden || &*tag.name == "img" && !element.inherited.shows_pictures();
        if let Some(purpose) =
            self.capture_kind(tag, element.kind, is_hidden && note.is_none(), builder)
        {
            self.add_anchors(tag, None, builder);
            self.capture = Some((
                self.open.len(),
                Capture { kind: purpose, tag: tag.clone(), text: Text::default() },
            ));
            return;
        }
        let own_id = match (note, element.kind) {
            (Some(label), _) => {
                builder.open(Level::Note(label.to_owned()), element.opener, tag.span);
                element.kind = ElementKind::Structure;
                Some(label)
            }
            (None, ElementKind::Heading(level)) => {
                builder.open_heading(level, tag.id().unwrap_or_default().to_owned());
                tag.id().filter(|_| builder.is_in_heading())
            }
            (None, ElementKind::Structure) => {
                let level = self.level_of(tag, &look, element);
                builder.open(level, element.opener, tag.span);
                None
            }
            (None, ElementKind::Divider) => {
                builder.end_paragraph();
                None
            }
            _ => None,
        };
        self.add_anchors(tag, own_id, builder);
        set_format(tag, &look, builder);
        for wrapper in wrappers_of(tag, element.kind, &look, builder) {
            builder.wrap(wrapper, element.opener, tag.span);
            element.wrappers += 1;
        }
        if element.kind == ElementKind::Unknown || tag.may_hold_data() {
            builder.inline(DocInline::Tag(source.to_text()));
        }
        if element.inherited.shows_text() && &*tag.name != "q" {
            add_generated(&before, tag, tag.span, builder);
            element.after = after.content.is_some().then(|| Box::new((after, tag.clone())));
        }
        match &*tag.name {
            "br" => builder.inline(DocInline::Break(tag.span)),
            "hr" => builder.block(DocBlock::Rule(tag.span)),
            "q" => builder.text(if self.innermost("q").is_some() { "‘" } else { "“" }, tag.span),
            "img" => builder.inline(DocInline::Picture(Box::new(picture(
                tag,
                look.is_positioned == Some(true),
            )))),
            _ => return,
        }
        self.follows_space = &*tag.name != "img";
    }

    fn add_anchors(&self, tag: &StartTag, except: Option<&str>, builder: &mut Builder) {
        for id in tag.anchors().filter(|&id| Some(id) != except) {
            let anchor = DocInline::Anchor(id.to_owned());
            if self.page().is_some() { builder.marker(anchor) } else { builder.inline(anchor) }
        }
    }

    fn note_label<'t>(&self, tag: &'t StartTag, element: &OpenElement) -> Option<&'t str> {
        let is_block = matches!(&*tag.name, "aside" | "div" | "p" | "li" | "section");
        let is_note = tag.is_any(&["footnote", "endnote", "rearnote"])
            || &*tag.name == "li" && element.holds_notes;
        tag.id().filter(|_| is_block && is_note && self.page().is_some())
    }

    fn capture_kind(
        &self,
        tag: &StartTag,
        kind: ElementKind,
        is_hidden: bool,
        builder: &Builder,
    ) -> Option<CaptureKind> {
        let is_page = self.page().is_some();
        Some(match &*tag.name {
            _ if tag.marks_print_page() => CaptureKind::PrintPage,
            "style" | "title" if is_page => CaptureKind::Ignored,
            "svg" if is_page && tag.is_hidden_from_speech() => CaptureKind::Ignored,
            "svg" | "svg:svg" if is_page && !is_hidden => {
                CaptureKind::Drawing { addresses: Vec::new(), is_overlaid: false }
            }
            // The narrator adds its own way back.
            "a" if is_page && tag.is_any(&["backlink", "footnote-back", "footnote-backref"]) => {
                CaptureKind::Ignored
            }
            _ if kind == ElementKind::Invisible => CaptureKind::Ignored,
            _ if kind == ElementKind::Unsupported && !is_hidden => CaptureKind::Unsupported,
            _ if is_hidden && !tag.is_any(&["footnotes", "endnotes"]) && &*tag.name != "body" => {
                CaptureKind::Hidden
            }
            "code" if is_page && !builder.has_content() => {
                let of_block = &self.innermost("pre")?.code_info;
                CaptureKind::Code(if of_block.is_empty() {
                    code_language(tag)
                } else {
                    of_block.clone()
                })
            }
            _ => return None,
        })
    }

    fn level_of(&mut self, tag: &StartTag, look: &Look, element: &mut OpenElement) -> Level {
        let extra = |name| tag.number(name).map_or(0, |span| span.clamp(1, 1000) as u16 - 1);
        match &*tag.name {
            "ul" => Level::List(List::new(None)),
            "ol" => {
                let counts_down =
                    tag.attribute("reversed").is_some() && tag.number("start").is_some();
                element.counter = Some((tag.number("start").unwrap_or(1), counts_down));
                Level::List(List::new(look.counter.flatten()))
            }
            "li" => {
                let list = self.open.iter_mut().rfind(|open| ["ol", "ul"].contains(&&*open.name));
                Level::Item(list.and_then(|list| list.counter.as_mut()).map(
                    |(next, counts_down)| {
                        let number = tag.number("value").unwrap_or(*next);
                        *next = number.saturating_add_signed(if *counts_down { -1 } else { 1 });
                        number
                    },
                ))
            }
            "table" => Level::Table(Table { caption: Vec::new(), rows: Vec::new() }),
            "tr" => Level::Row(Vec::new()),
            name @ ("td" | "th") => Level::Cell(Cell {
                is_header: name == "th",
                alignment: None,
                extra_span: (extra("colspan"), extra("rowspan")),
                blocks: Vec::new(),
            }),
            "figure" => Level::Figure(Vec::new()),
            "caption" | "figcaption" => Level::Caption,
            "dl" => Level::Definitions(Vec::new()),
            "dt" => Level::Term,
            "dd" => Level::Meaning,
            _ => Level::Quote,
        }
    }

    /// HTML lets the next item, cell, row or paragraph close the last.
    fn close_implied(&mut self, tag: &StartTag, kind: ElementKind, builder: &mut Builder) {
        let (closed, bounds): (&[&str], &[&str]) = match &*tag.name {
            "li" => (&["li"], &["ul", "ol"]),
            "dt" | "dd" => (&["dt", "dd"], &["dl"]),
            "td" | "th" => (&["td", "th", "caption"], &["tr", "table"]),
            "tr" => (&["tr", "caption"], &["table"]),
            "a" => (&["a"], &[]),
            _ if is_block(kind) => (&["p"], &["td", "th", "li"]),
            _ => return,
        };
        let found = self
            .open
            .iter()
            .rposition(|open| closed.contains(&&*open.name) || bounds.contains(&&*open.name));
        if let Some(index) = found.filter(|&index| closed.contains(&&*self.open[index].name)) {
            self.close_from(index, Span::NOWHERE, builder);
        }
    }

    /// `source` is the end tag as it was typed, which is empty if there is none.
    pub(in crate::readers) fn close(
        &mut self,
        name: &str,
        source: Excerpt<'_>,
        builder: &mut Builder,
    ) {
        if kind_of(name) == ElementKind::Unknown
            && self.capture.is_none()
            && !source.text.is_empty()
        {
            let tag = if self.page().is_some() { DocInline::Tag } else { DocInline::UnknownTag };
            builder.inline(tag(source.to_text()));
        }
        if let Some(index) = self.open.iter().rposition(|open| &*open.name == name) {
            self.close_from(index, source.whole_span(), builder);
        }
    }

    /// Closes what cannot outlast a paragraph of the host's.
    pub(in crate::readers) fn end_paragraph(&mut self, builder: &mut Builder) {
        let blocks =
            self.open.iter().rposition(|open| is_block(open.kind)).map_or(0, |last| last + 1);
        // A hidden `div` goes on hiding the paragraphs after it, up to its end tag.
        let captured = match &self.capture {
            Some((_, Capture { kind: CaptureKind::Hidden, .. })) | None => blocks,
            Some((index, _)) => *index,
        };
        self.close_from(blocks.min(captured), Span::NOWHERE, builder);
    }

    /// Ends a hidden element that is still open at the end of a Markdown file.
    pub(in crate::readers) fn end_hidden(&mut self, builder: &mut Builder) {
        self.end_paragraph(builder);
        if let Some((index, _)) = self.capture {
            self.close_from(index, Span::NOWHERE, builder);
        }
    }

    /// Whether what comes next is hidden, whatever markup it has.
    pub(in crate::readers) fn is_hiding(&self) -> bool {
        matches!(self.capture, Some((_, Capture { kind: CaptureKind::Hidden, .. })))
    }

    fn close_from(&mut self, index: usize, end_tag: Span, builder: &mut Builder) {
        while self.open.len() > index
            && let Some(element) = self.open.pop()
        {
            if let Some((_, capture)) = self.capture.take_if(|(own, _)| *own == self.open.len()) {
                capture.finish(end_tag, self.page(), builder);
            } else if self.capture.is_none() {
                self.end(element, end_tag, builder);
            }
        }
    }

    fn end(&mut self, element: OpenElement, end_tag: Span, builder: &mut Builder) {
        if let Some((look, tag)) = element.after.as_deref() {
            add_generated(
                look,
                tag,
                if end_tag.is_nowhere() { tag.span } else { end_tag },
                builder,
            );
        }
        if &*element.name == "q" {
            builder.text(if self.innermost("q").is_some() { "’" } else { "”" }, end_tag);
        }
        (0..element.wrappers).for_each(|_| builder.end_wrapper(element.opener, end_tag));
        match element.kind {
            ElementKind::Heading(_) => builder.end_heading(),
            ElementKind::Structure => builder.close(element.opener),
            ElementKind::Divider => builder.end_paragraph(),
            _ => {}
        }
        builder.format = element.outer_format;
    }
}

fn is_block(kind: ElementKind) -> bool {
    matches!(kind, ElementKind::Heading(_) | ElementKind::Structure | ElementKind::Divider)
}

/// A stylesheet may set a `span` on a line of its own, or the `div`s of a move list in one line.
fn as_displayed(tag: &StartTag, kind: ElementKind, look: &Look) -> ElementKind {
    match (&*tag.name, look.is_block) {
        ("span", Some(true)) => ElementKind::Divider,
        ("div" | "p", Some(false)) => ElementKind::Phrasing,
        _ => kind,
    }
}

fn set_format(tag: &StartTag, look: &Look, builder: &mut Builder) {
    let language = tag.language().and_then(language_tag);
    let direction = tag.attribute("dir").and_then(Direction::named);
    if language.is_some() || direction.is_some() || look.font.is_some() {
        let outer = builder.format.as_deref().cloned().unwrap_or_default();
        builder.format = Some(Arc::new(RunFormat {
            font: look.font.clone().or(outer.font),
            direction: direction.or(outer.direction.filter(|_| language.is_none())),
            language: language.or(outer.language),
            shade: None,
        }));
    }
}

fn wrappers_of(tag: &StartTag, kind: ElementKind, look: &Look, builder: &Builder) -> Vec<Wrapper> {
    // A heading or header cell stands out already.
    let may_stress = !builder.is_in_heading() && &*tag.name != "th";
    let mut styles = Vec::from_iter(match kind {
        ElementKind::Styled(Style::Strong) if look.is_bold == Some(false) => None,
        ElementKind::Styled(style) => Some(style),
        _ => None,
    });
    if may_stress && look.is_bold == Some(true) {
        styles.push(Style::Strong);
    }
    if may_stress && look.is_italic == Some(true) {
        styles.push(Style::Emphasis);
    }
    if look.is_struck == Some(true) {
        styles.push(Style::Deleted);
    }
    styles.extend(look.shift.flatten().filter(|_| &*tag.name == "span"));
    styles.sort_by_key(|&style| style as u8);
    styles.dedup();
    let address = tag.attribute("href").filter(|_| &*tag.name == "a");
    let link = address.map(|address| Wrapper::Link(DocLink::new(address, tag.span)));
    let styles = styles.into_iter().filter(|&style| !builder.has_style(style));
    link.into_iter().chain(styles.map(Wrapper::Styled)).collect()
}

fn picture(tag: &StartTag, is_overlaid: bool) -> DocPicture {
    let [source, alt, title] =
        ["src", "alt", "title"].map(|name| tag.attribute(name).unwrap_or_default().to_owned());
    let data = tag.attributes.iter().filter(|own| own.name.local.starts_with("data-"));
    DocPicture {
        framing: Framing::default(),
        is_overlaid,
        location: None,
        // An empty `alt` alone proves nothing: converters write it for every picture.
        is_decorative: alt.trim().is_empty() && tag.is_hidden_from_speech(),
        data: data.map(|own| (own.name.local.to_string(), own.value.to_string())).collect(),
        span: tag.span,
        source,
        alt,
        title,
        is_by_name: false,
    }
}

/// The language that highlighters give as a class.
fn code_language(tag: &StartTag) -> String {
    let mut classes = tag.classes();
    let named = classes.clone().find_map(|class| class.strip_prefix("language-"));
    let is_language = |class: &&str| {
        !["sourceCode", "highlight", "hljs", "programlisting", "code"].contains(class)
            && class.chars().all(char::is_alphabetic)
    };
    named.or_else(|| classes.find(is_language)).unwrap_or_default().to_owned()
}
